"""What all widgets are built from."""
