"""Benchmarks, training and tuning. Nothing here ships in the wheel."""
