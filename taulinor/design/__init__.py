"""Editing boards: brushes, history, and keeping the designer's work safe. No widgets here."""
