"""The designer's own folder, and the server that opens it."""
