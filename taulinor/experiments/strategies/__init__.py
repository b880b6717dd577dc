"""How good players play a design: their openings, their plans, and when a game is decided."""
