"""Trains the first-sight nets on drawn decks and desktops: see docs/internals/reading.md.

Six scenes in seven use a drawn deck, often with scraps of Debian's courts for its figures, and the
rest use Debian's decks. The rare kinds of deck and table join in once the usual ones are learned.
A second round, at half the rate, has more of those, and more small cards and half-covered suits.
"""
