"""Intervals, differences and corrections for many tests. Nothing here knows the game."""
