"""Rule sets: settings, abilities, nations and cards as data, and their file."""
