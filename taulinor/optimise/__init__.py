"""Searching for fairer boards and more even cards."""
