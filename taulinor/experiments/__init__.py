"""Questions that are answered by one study or several."""
