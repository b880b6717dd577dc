"""Teaches the learned bots' networks by self-play: python -m training --help."""

import os

# Self-play fills the cores, and NumPy's own threads would only fight it for them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
