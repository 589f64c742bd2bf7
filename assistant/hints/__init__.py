"""A move as the player sees it: on the screen, in words and as marks."""
