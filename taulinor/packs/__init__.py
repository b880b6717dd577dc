"""A whole design in one file, to send to somebody."""
