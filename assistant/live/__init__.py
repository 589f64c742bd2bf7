"""Follows a game over time, keeps a plan for it, and shows or plays the next move.

It knows the desktop only through protocols, so all of it runs without a display.
"""
