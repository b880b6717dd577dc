"""A design with no screen: its board and rules, what the bots make of it, and the jobs on it."""
