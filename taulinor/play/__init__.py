"""Games for people and programs: checked actions, positions and explanations."""
