"""Our own cards and felt: for the practice table, the analysis board and `solve --draw`."""
