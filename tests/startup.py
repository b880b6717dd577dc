"""Kernels run this as they start, and so do the tests. Each error that a widget catches goes to
the test run's log, and to save time `practised` tries fewer turns than it does for users."""

import dataclasses
import logging
import os

from taulinor.bots.styles import STYLES

STYLES["practised"] = dataclasses.replace(STYLES["practised"], budget=10)

logging.getLogger("taulinor").setLevel(logging.INFO)
logging.getLogger("taulinor").addHandler(
    logging.FileHandler(os.environ["TAULINOR_TEST_LOG"], encoding="utf-8", delay=True)
)
