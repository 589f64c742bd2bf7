"""Pictures to boards: `read` at first sight, then `track` with a `Deck` cut from that reading."""

from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read
from assistant.vision.picture import Picture
from assistant.vision.reading import Layout, NoBoard, Reading
from assistant.vision.tracking.changes import differs, is_unchanged
from assistant.vision.tracking.corrections import corrected
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track

__all__ = [
    "CardTemplates",
    "Layout",
    "LearnedDeck",
    "NoBoard",
    "Picture",
    "Reading",
    "corrected",
    "differs",
    "is_unchanged",
    "read",
    "track",
]
