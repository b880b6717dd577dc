"""The playtest diary, and the pack that holds a whole design."""
