"""The hand-written bot: it sizes up the table, recruits, sets goals, moves and attacks."""
