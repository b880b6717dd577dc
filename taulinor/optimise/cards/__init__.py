"""Balancing the nations by small changes to their cards."""
