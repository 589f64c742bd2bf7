"""Which card each one is."""
