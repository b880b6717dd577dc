"""Pictures: one SVG renderer for every board, and plotly charts."""
