"""What the assistant keeps on disk. Every format carries a version."""

from assistant.store.consents import ConsentFile
from assistant.store.deck_saver import DeckSaver
from assistant.store.decks import DeckError, DeckStore
from assistant.store.profiles import ProfileError, load_profiles
from assistant.store.settings import SettingsError, SettingsFile

__all__ = [
    "ConsentFile",
    "DeckError",
    "DeckSaver",
    "DeckStore",
    "ProfileError",
    "SettingsError",
    "SettingsFile",
    "load_profiles",
]
