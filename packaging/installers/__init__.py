"""Builds and checks what a player downloads. `packaging/build` and `packaging/check` run it."""
