"""Teaches the shipped networks, by self-play on random designs: python -m training --help."""
