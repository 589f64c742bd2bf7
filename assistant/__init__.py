"""FreeCell Assistant: reads a FreeCell game from the screen, and shows or plays the next move."""
