"""Fairer boards: small edits are forecast, raced by simulation, and confirmed on fresh seeds."""
