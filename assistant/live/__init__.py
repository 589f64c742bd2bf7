"""Follows a game over time, and shows or plays the next move. `session` is the loop.

It knows the desktop only through protocols, so all of it runs without a display.
"""
