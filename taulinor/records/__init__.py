"""Game records: annotated trees of actions, their file, and their narration."""
