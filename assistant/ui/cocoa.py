"""What a floating window needs on macOS, and Qt has no word for."""

from __future__ import annotations

import ctypes
import os

import AppKit
import objc
from PySide6.QtGui import QWindow


def stay_in_the_background() -> None:
    """Before Qt starts. It would take the keyboard then, and again whenever a window is raised."""
    os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    os.environ["QT_MAC_SET_RAISE_PROCESS"] = "0"


def come_to_the_front() -> None:
    """For a window that the player has asked for, and will type in."""
    AppKit.NSApplication.sharedApplication().activateIgnoringOtherApps_(True)


def float_everywhere(window: QWindow) -> None:
    """While another app has the focus, in every Space, and over a game in full screen."""
    window.setProperty("_q_macAlwaysShowToolWindow", True)  # read as `winId` makes the panel
    panel = objc.objc_object(c_void_p=ctypes.c_void_p(window.winId())).window()
    panel.setStyleMask_(panel.styleMask() | AppKit.NSWindowStyleMaskNonactivatingPanel)
    if hasattr(panel, "_setPreventsActivation_"):  # that style is heeded only as a panel is made
        panel._setPreventsActivation_(True)
    panel.setCollectionBehavior_(
        AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces
        | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
    )
    panel.setHasShadow_(False)
    # Only an app with no place in the Dock may show itself in another's full-screen Space.
    AppKit.NSApplication.sharedApplication().setActivationPolicy_(
        AppKit.NSApplicationActivationPolicyAccessory
    )
