"""What the assistant keeps on disk. Every format carries a version."""

from assistant.store.decks import DeckError, DeckStore
from assistant.store.keeper import DeckKeeper
from assistant.store.profiles import ProfileError, load_profiles

__all__ = ["DeckError", "DeckKeeper", "DeckStore", "ProfileError", "load_profiles"]
