"""Where the cards lie, before any of them has a name."""
