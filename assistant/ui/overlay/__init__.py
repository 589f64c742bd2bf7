"""The overlay: a window over the game that shows the shapes of `hints.marks`."""
