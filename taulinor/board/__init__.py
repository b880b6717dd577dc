"""The board: a hex graph, and its file."""
