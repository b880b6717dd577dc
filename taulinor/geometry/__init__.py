"""What a board's graph says without playing: its problems, distances and races."""
