"""Writes each error that a widget catches to the test run's log. Kernels run this as they start."""

import logging
import os

logging.getLogger("taulinor").setLevel(logging.INFO)
logging.getLogger("taulinor").addHandler(
    logging.FileHandler(os.environ["TAULINOR_TEST_LOG"], encoding="utf-8", delay=True)
)
