"""The analysis board: a window in which to step through a game, and to try other moves."""
