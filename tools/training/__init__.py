"""Trains the first-sight nets on drawn decks and desktops: see docs/reading.md."""
