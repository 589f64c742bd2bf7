"""The practice table: a small FreeCell of our own, run as `python -m assistant.table`.

The assistant knows it as it knows any other app, through the screen and the mouse alone.
"""
