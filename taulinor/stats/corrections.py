"""Allowing for the number of tests."""

import numpy as np

from taulinor.stats.intervals import Numbers


def holm(chances: list[float]) -> Numbers:
    """P-values raised so that, however many are tested, luck passes any only as often as one."""
    order = np.argsort(chances)
    raised = np.empty(len(chances))
    raised[order] = np.maximum.accumulate(np.sort(chances) * np.arange(len(chances), 0, -1))
    return np.minimum(raised, 1)
