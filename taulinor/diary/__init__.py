"""Playtests with people: what was played, and how it compares with the bots."""
