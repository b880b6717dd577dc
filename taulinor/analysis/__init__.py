"""Holds `measures`, which released programs import from here."""
