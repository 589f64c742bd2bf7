"""The search itself: plain functions over packed records, which `compiler` makes machine code of.

Read it from the bottom up: `cards`, `columns`, `foundations`, `positions`, `start`, `moves`,
`score`, `rivals` and `cycles`, then the three searches: `best_first`, `beam` and `depth_first`.
`entry` is the one way in. To "win" is to meet the goal, whatever that is.

Nothing here allocates or raises; Python hands in all the memory. Numba miscompiles `:=`, so the
kernel does without it.
"""
