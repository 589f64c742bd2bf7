"""What a desktop must be told to allow, for an app that walks the player through it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Permission:
    name: str  # as the system's settings have it
    purpose: str
    is_for_hints: bool  # nothing works without it
    is_granted: Callable[[], bool]
    request: Callable[[], object]  # brings up the system's own dialog, the first time only
    page: str  # the address of its page in the system's settings


def permissions() -> list[Permission]:
    """Those that are given beforehand. Wayland asks by itself, when the screen is opened."""
    if sys.platform == "darwin":
        from assistant.desktop.macos.permissions import MOUSE, SCREEN

        return [SCREEN, MOUSE]
    else:
        return []
