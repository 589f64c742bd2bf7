"""The macOS back end against the real system, as far as it answers with no permission given."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    not (sys.platform == "darwin" and os.environ.get("FREECELL_ASSISTANT_TEST_DESKTOP")),
    reason="needs a macOS desktop that is nobody's",
)
OPEN_A_HINT_WINDOW = """
from assistant.ui.startup import start_qt
start_qt()
from assistant.ui.overlay.window import hint_window
hint_window().destroy()
"""


def test_monitors_windows_and_the_pointer_share_one_picture():
    from assistant.desktop.macos.pointer import MacPointer
    from assistant.desktop.macos.screen import open_screen
    from assistant.desktop.macos.windows import MacWindows

    with open_screen() as screen:
        pointer = MacPointer(screen.projection)
        assert any(pointer.position() in monitor for monitor in screen.monitors())
        assert not pointer.held()
        assert all(window.handle > 0 for window in MacWindows(screen).listed())


def test_a_floating_window_takes_its_native_settings():
    assert subprocess.run([sys.executable, "-c", OPEN_A_HINT_WINDOW], timeout=60).returncode == 0
