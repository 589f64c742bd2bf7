"""The compiled search: plain functions over packed records, which Numba makes machine code of.

Read it from the bottom up: `cards`, `columns`, `positions`, `moves` and `score`, then the two
searches, `best_first` and `beam`. Nothing here allocates; Python hands in all the memory.
"""
