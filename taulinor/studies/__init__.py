"""Planning and playing a study's games, its results, and its file."""
