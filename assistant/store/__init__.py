"""What the assistant keeps on disk. Every format carries a version."""

from assistant.store.profiles import ProfileError, load_profiles

__all__ = ["ProfileError", "load_profiles"]
