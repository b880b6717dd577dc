"""Results as sentences, charts and HTML. Nothing here simulates or tests."""
