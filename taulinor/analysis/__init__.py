"""Questions about a board: its problems, its distances, and how simulated games on it end."""
