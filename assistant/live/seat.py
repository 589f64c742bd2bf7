"""What `watch` and `play` both work with."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from assistant.desktop.protocols import Desktop
from assistant.live.adviser import Adviser
from assistant.live.observer import Observer
from assistant.live.presenter import Presenter
from assistant.live.pupil import Pupil
from assistant.runtime.clock import Clock

# Takes the mouse from other copies of the assistant. The event is set by Esc.
Claim = Callable[[], AbstractContextManager[threading.Event]]


@dataclass(frozen=True, slots=True)
class Seat:
    """All that it takes to follow a game, and to tell of it."""

    desktop: Desktop
    lookout: Observer
    adviser: Adviser
    pupil: Pupil
    showing: Presenter
    clock: Clock
    claim: Claim
