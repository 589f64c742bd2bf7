"""A stand-in for macOS's Quartz, written from its documentation. It shows only that our own logic
holds, and nothing of how a Mac answers.
"""

from dataclasses import dataclass, field

MOVED, LEFT_DOWN, LEFT_DRAGGED, LEFT_UP, KEY_DOWN = 5, 1, 6, 2, 10
_NUMBERS = {
    **{"MouseButtonLeft": 0, "MouseButtonRight": 1, "MouseButtonCenter": 2},
    **{"EventMouseMoved": MOVED, "EventKeyDown": KEY_DOWN},
    **{"EventLeftMouseDown": 1, "EventLeftMouseUp": 2, "EventLeftMouseDragged": 6},
    **{"EventRightMouseDown": 3, "EventRightMouseUp": 4, "EventRightMouseDragged": 7},
    **{"EventOtherMouseDown": 25, "EventOtherMouseUp": 26, "EventOtherMouseDragged": 27},
    **{"EventFlagMaskShift": 1 << 17, "EventFlagMaskControl": 1 << 18},
    **{"EventFlagMaskAlternate": 1 << 19, "EventFlagMaskCommand": 1 << 20},
    **{"MouseEventClickState": 1, "MouseEventDeltaX": 4, "MouseEventDeltaY": 5},
    **{"KeyboardEventAutorepeat": 8, "KeyboardEventKeycode": 9},
    **{"WindowListOptionOnScreenOnly": 1, "WindowListExcludeDesktopElements": 16},
    **dict.fromkeys(("NullWindowID", "HIDEventTap", "EventSourceStateCombinedSessionState"), 0),
    **{"SessionEventTap": 1, "HeadInsertEventTap": 0, "EventTapOptionDefault": 0},
}


@dataclass
class Event:
    kind: int = 0
    place: tuple = (0, 0)
    button: int = 0
    flags: int = 0
    fields: dict = field(default_factory=dict)


class PaperQuartz:
    """A Retina monitor, and a plain one to its left and higher up."""

    def __init__(self):
        self.displays = {1: ((0, 0), (400, 300), 2), 2: ((-200, -50), (200, 100), 1)}
        self.may_look = self.may_post = True
        self.place, self.down, self.posted, self.windows = (0.5, 0.5), set(), [], []
        self.on_key, self.is_locked = None, False
        vars(self).update({f"kCG{name}": number for name, number in _NUMBERS.items()})
        vars(self).update(
            kCFRunLoopDefaultMode="default",
            CGPreflightScreenCaptureAccess=lambda: self.may_look,
            CGRequestScreenCaptureAccess=lambda: self.may_look,
            CGPreflightPostEventAccess=lambda: self.may_post,
            CGRequestPostEventAccess=lambda: self.may_post,
            CGGetActiveDisplayList=lambda *_: (0, tuple(self.displays), len(self.displays)),
            CGMainDisplayID=lambda: 1,
            CGDisplayIsAsleep=lambda _: False,
            CGSessionCopyCurrentDictionary=lambda: {"CGSSessionScreenIsLocked": self.is_locked},
            CGDisplayBounds=lambda display: self.displays[display][:2],
            CGDisplayCopyDisplayMode=self.displays.get,
            CGDisplayModeGetWidth=lambda mode: mode[1][0],
            CGDisplayModeGetPixelWidth=lambda mode: mode[1][0] * mode[2],
            CGWindowListCopyWindowInfo=lambda *_: self.windows,
            CGEventCreate=lambda _: Event(place=self.place),
            CGEventCreateMouseEvent=lambda _, *facts: Event(*facts),
            CGEventGetLocation=lambda event: event.place,
            CGEventGetFlags=lambda event: event.flags,
            CGEventGetIntegerValueField=lambda event, name: event.fields.get(name, 0),
            CGEventSetIntegerValueField=lambda event, name, n: event.fields.update({name: n}),
            CGEventSourceButtonState=lambda _, button: button in self.down,
            CGEventPost=self._post,
            CGEventTapCreate=self._tap,
        )
        for name in (
            *("CGEventTapEnable", "CFMachPortCreateRunLoopSource", "CFMachPortInvalidate"),
            *("CFRunLoopAddSource", "CFRunLoopGetCurrent", "CFRunLoopRunInMode"),
        ):
            setattr(self, name, lambda *_: None)

    def type(self, code, flags, is_repeat=False):
        """Whether the key reaches the app in front."""
        event = Event(KEY_DOWN, flags=flags, fields={9: code, 8: is_repeat})
        return self.on_key(None, KEY_DOWN, event, None) is not None

    def _post(self, tap, event):
        self.posted.append((event.kind, event.place))
        self.place = event.place
        if event.kind in (1, 3, 25):
            self.down.add(event.button)
        elif event.kind in (2, 4, 26):
            self.down.discard(event.button)

    def _tap(self, where, order, options, mask, on_key, extra):
        self.on_key = on_key
        return self if self.may_post else None
