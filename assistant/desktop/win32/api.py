"""The few functions of Windows that we call. Declared, so that no handle is cut to 32 bits."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable
from ctypes import Structure, c_int, c_size_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPARAM, POINT, SHORT, UINT, WPARAM
from functools import cache
from typing import Any

_OUT = c_void_p  # a place for the function to write to

_SIGNATURES: dict[str, dict[str, tuple[Any, ...]]] = {  # the result, then the arguments
    "user32": {
        "ClientToScreen": (BOOL, HWND, _OUT),
        "EnumDisplayMonitors": (BOOL, HANDLE, c_void_p, c_void_p, LPARAM),
        "EnumWindows": (BOOL, c_void_p, LPARAM),
        "FindWindowExW": (HWND, HWND, HWND, ctypes.c_wchar_p, ctypes.c_wchar_p),
        "GetAncestor": (HWND, HWND, UINT),
        "GetAsyncKeyState": (SHORT, c_int),
        "GetAwarenessFromDpiAwarenessContext": (c_int, HANDLE),
        "GetClassNameW": (c_int, HWND, _OUT, c_int),
        "GetClientRect": (BOOL, HWND, _OUT),
        "GetCursorPos": (BOOL, _OUT),
        "GetMessageW": (BOOL, _OUT, HWND, UINT, UINT),
        "GetSystemMetrics": (c_int, c_int),
        "GetThreadDpiAwarenessContext": (HANDLE,),
        "GetWindowLongW": (LONG, HWND, c_int),
        "GetWindowThreadProcessId": (DWORD, HWND, _OUT),
        "InternalGetWindowText": (c_int, HWND, _OUT, c_int),
        "IsIconic": (BOOL, HWND),
        "IsWindowVisible": (BOOL, HWND),
        "PeekMessageW": (BOOL, _OUT, HWND, UINT, UINT, UINT),
        "PostThreadMessageW": (BOOL, DWORD, UINT, WPARAM, LPARAM),
        "RegisterHotKey": (BOOL, HWND, c_int, UINT, UINT),
        "SendInput": (UINT, UINT, c_void_p, c_int),
        "SetProcessDpiAwarenessContext": (BOOL, HANDLE),
        "UnregisterHotKey": (BOOL, HWND, c_int),
        "WindowFromPoint": (HWND, POINT),
    },
    "kernel32": {
        "CloseHandle": (BOOL, HANDLE),
        "CreateMutexW": (HANDLE, c_void_p, BOOL, ctypes.c_wchar_p),
        "OpenProcess": (HANDLE, DWORD, BOOL, DWORD),
        "QueryFullProcessImageNameW": (BOOL, HANDLE, DWORD, _OUT, _OUT),
        "ReleaseMutex": (BOOL, HANDLE),
        "WaitForSingleObject": (DWORD, HANDLE, DWORD),
    },
    "ntdll": {},
    "dwmapi": {"DwmGetWindowAttribute": (LONG, HWND, DWORD, _OUT, DWORD)},
}


class MouseEvent(Structure):
    _fields_ = (
        ("x", LONG),
        ("y", LONG),
        ("wheel", DWORD),
        ("flags", DWORD),
        ("time", DWORD),
        ("extra", c_size_t),
    )


class MouseInput(Structure):
    """Windows' `INPUT`, of whose three forms this is the largest. Its kind is 0."""

    _fields_ = (("kind", DWORD), ("event", MouseEvent))


@cache
def library(name: str) -> ctypes.CDLL:
    """A copy of our own, whose declarations no other package shares."""
    loaded = _load(name)
    for function_name, (result, *arguments) in _SIGNATURES[name].items():
        function = getattr(loaded, function_name)
        function.restype, function.argtypes = result, arguments
    return loaded


def user32() -> ctypes.CDLL:
    return library("user32")


def kernel32() -> ctypes.CDLL:
    return library("kernel32")


def is_wine() -> bool:
    return hasattr(library("ntdll"), "wine_get_version")


if sys.platform == "win32":
    _load, _callback_type = ctypes.WinDLL, ctypes.WINFUNCTYPE
else:  # so that the arithmetic of this package can be tested anywhere
    _load, _callback_type = ctypes.CDLL, ctypes.CFUNCTYPE


def visitor(visit: Callable[..., None], *arguments: Any) -> object:
    """A callback for an enumeration, which goes on to the end."""

    def go_on(*values: Any) -> bool:
        visit(*values)
        return True

    return _callback_type(BOOL, *arguments)(go_on)
