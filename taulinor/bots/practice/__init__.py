"""Teaching the networks by self-play: on one design for a practice, or on many in `training/`."""
