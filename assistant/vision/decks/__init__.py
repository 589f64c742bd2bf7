"""Decks that are saved, and known again."""
