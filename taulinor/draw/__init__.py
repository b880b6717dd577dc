"""SVG of boards, cards and games, and HTML controls."""
