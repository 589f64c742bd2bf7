"""Pictures to boards. These five names are public: see docs/api.md."""

from assistant.vision.first_sight import read
from assistant.vision.picture import PictureError
from assistant.vision.reading import Cause, NoBoard, Reading

__all__ = ["Cause", "NoBoard", "PictureError", "Reading", "read"]
