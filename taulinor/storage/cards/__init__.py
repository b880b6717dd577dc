"""Cards in spreadsheets."""
