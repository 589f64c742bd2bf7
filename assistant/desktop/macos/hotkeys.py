"""Hotkeys on macOS: a tap on the keyboard's events, which takes ours and passes on the rest."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import Quartz

from assistant.desktop.hotkeys import REMEDY, Chord
from assistant.desktop.macos.keys import CODES, MASKS, MODIFIERS
from assistant.desktop.macos.permissions import MOUSE, remedy

NAP_SECONDS = 0.2  # between looks at whether to stop; a key is answered at once


@contextmanager
def open_macos_hotkeys(
    bindings: Mapping[Chord, Callable[[], None]], warn: Callable[[str], None]
) -> Iterator[None]:
    actions: dict[tuple[int, int], Callable[[], None]] = {}
    for chord, action in bindings.items():
        if chord.key in CODES:
            actions[CODES[chord.key], chord.mask(MASKS)] = action
        else:
            warn(f"This keyboard has no key for the hotkey {chord}; {REMEDY}")

    def on_event(proxy: object, kind: int, event: object, extra: object) -> object:
        if kind != Quartz.kCGEventKeyDown:  # macOS has turned the tap off, as too slow
            Quartz.CGEventTapEnable(tap, True)
            return event
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        if not (action := actions.get((code, Quartz.CGEventGetFlags(event) & MODIFIERS))):
            return event
        if not Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventAutorepeat):
            action()
        return None

    tap = _tap(on_event) if actions else None
    if actions and not tap:
        warn(f"macOS does not allow hotkeys; {remedy(MOUSE)}")
    stop = threading.Event()
    thread = threading.Thread(target=_listen, args=(tap, stop), name="hotkeys", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _tap(on_event: Callable[..., object]) -> object:
    return Quartz.CGEventTapCreate(
        Quartz.kCGSessionEventTap,
        Quartz.kCGHeadInsertEventTap,
        Quartz.kCGEventTapOptionDefault,
        1 << Quartz.kCGEventKeyDown,
        on_event,
        None,
    )


def _listen(tap: object, stop: threading.Event) -> None:
    if not tap:
        return
    source, mode = Quartz.CFMachPortCreateRunLoopSource(None, tap, 0), Quartz.kCFRunLoopDefaultMode
    Quartz.CFRunLoopAddSource(Quartz.CFRunLoopGetCurrent(), source, mode)
    try:
        while not stop.is_set():
            Quartz.CFRunLoopRunInMode(mode, NAP_SECONDS, False)
    finally:  # a tap that nobody serves would stall the keyboard
        Quartz.CGEventTapEnable(tap, False)
        Quartz.CFMachPortInvalidate(tap)
