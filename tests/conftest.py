"""Under nbval the notebooks play small studies: their kernels inherit this environment."""

import os

os.environ.setdefault("TAULINOR_GAMES", "288")
