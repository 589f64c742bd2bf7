"""Plays with the mouse: look, move, and look again."""
