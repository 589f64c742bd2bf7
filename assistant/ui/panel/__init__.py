"""The panel: how the game stands, the coming moves in words, and the player's buttons.

A page turns a `PanelState` into a `PanelLayout` of plain values. Those, the placement and the
controller need no Qt; only painting a layout and following the pointer do.
"""
