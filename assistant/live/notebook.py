"""Writes down an app's ways in the settings, for the next time."""

from __future__ import annotations

from assistant.geometry import Side
from assistant.live.controls import Controls
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile, overruled
from assistant.vision import Reading


def remember(ways: Overrides, profile: Profile, controls: Controls) -> None:
    apps = controls.settings.apps
    saved = apps.get(profile.name, Overrides())
    if profile.name and (known := overruled(saved, ways)) != saved:
        controls.change(apps={**apps, profile.name: known})


def remember_sides(reading: Reading, profile: Profile, controls: Controls) -> None:
    """A new deal does not show which side is which, so it is worth keeping once known."""
    saved = controls.settings.apps.get(profile.name, Overrides()).foundations
    side = reading.layout.foundations_side
    if reading.tells_sides and side is not (saved or Side.RIGHT):
        remember(Overrides(foundations=side), profile, controls)
