"""The designer's files: documents with undo and safety copies, and the catalogue of them."""
