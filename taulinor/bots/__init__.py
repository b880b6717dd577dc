"""Bots. Like the rules, they are written once and run interpreted or compiled."""
