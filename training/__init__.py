"""Teaching the bots' networks by self-play: python -m training. See docs/bots.md."""
