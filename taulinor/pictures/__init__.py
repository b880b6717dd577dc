"""The designer's own pictures, for cards and under the board."""
