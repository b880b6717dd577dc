"""The author's twelve playtests, rebuilt and simulated.

Each version is the `standard` rule set with the author's later changes undone; `versions.toml` says
what is ours in each. He does not say which corners were used, so every pair is played. A field
holds one warrior, so a full corner takes no recruit even before he wrote that down. The limits of
the claims are ours too.
"""
