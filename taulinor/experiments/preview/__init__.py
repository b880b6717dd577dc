"""What strokes on a board would do to the corners, found by playing a little on each."""
