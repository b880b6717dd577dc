"""The author's twelve playtests, rebuilt and simulated. docs/playtests.md gives the method."""
