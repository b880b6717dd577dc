"""Kernels run this as they start, and so do the tests. Each error that a widget catches goes to
the test run's log, and to save time `practised` tries fewer turns than it does for users."""

import dataclasses
import logging
import os
import runpy
import sys
import tempfile
from pathlib import Path

from taulinor.bots.styles import STYLES
from taulinor.files.shipped import NOTEBOOKS

STYLES["practised"] = dataclasses.replace(STYLES["practised"], budget=10)

logging.getLogger("taulinor").setLevel(logging.INFO)
logging.getLogger("taulinor").addHandler(
    logging.FileHandler(os.environ["TAULINOR_TEST_LOG"], encoding="utf-8", delay=True)
)

# nbval's kernel must begin in a new folder, as a designer's does.
if "ipykernel" in sys.modules and Path.cwd().samefile(NOTEBOOKS):
    _folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    os.chdir(_folder.name)
    runpy.run_path(str(NOTEBOOKS.parent / "tests/notebooks.py"))["shorten_games"](setattr)
