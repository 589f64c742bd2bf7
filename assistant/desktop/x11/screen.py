"""Pictures of the X11 screen."""

from __future__ import annotations

from contextlib import suppress

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError
from numpy.typing import NDArray

from assistant.desktop.protocols import DesktopError
from assistant.desktop.x11.connection import Connection


class X11Screen:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._camera: mss.MSS | None = None
        self._camera_size = (0, 0)

    def capture(self) -> NDArray[np.uint8]:
        size = self._size()
        try:
            shot = self._camera_for(size).grab((0, 0, *size))
        except ScreenShotError as error:
            if self._size() != size:  # a monitor was unplugged at that very moment
                return self.capture()
            raise DesktopError(
                f"Cannot capture display {self._connection.name} ({error}); "
                "use a local X11 desktop with 24-bit colour."
            ) from error
        return np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), np.uint8)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with suppress(ScreenShotError):  # the display may be gone already
                camera.close()

    def _size(self) -> tuple[int, int]:
        with self._connection.talking() as display:
            root = display.screen().root.get_geometry()
        return root.width, root.height

    def _camera_for(self, size: tuple[int, int]) -> mss.MSS:
        """mss sizes its buffer once, so a change of monitors needs a new instance."""
        if self._camera is None or size != self._camera_size:
            self.close()
            self._camera = mss.MSS(display=self._connection.name)
            self._camera_size = size
        return self._camera
