"""Finding the best of many strokes, by giving ever more games to ever fewer of them."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np

from taulinor.experiments.preview.trials import TimeIsUp, Trials
from taulinor.stats.intervals import Numbers
from taulinor.studies.simulation import Progress

# By passes. Early effects point the right way, but may be too large or too small by this share.
_SLACK = {1: 0.5, 2: 0.2}


def race(
    trials: Trials,
    faults: Callable[[Numbers, Numbers], Numbers],
    heats: Iterable[tuple[int, int]],
    report: Callable[[Progress], None],
) -> list[int]:
    """The numbers of the strokes in the last heat, the best first. Each of the `heats` is a number
    of places, and the passes that those get. `faults` turns all strokes' effects and their
    standard errors into a figure for each, of which less is better. Once the time is up, the later
    heats play little or nothing."""
    order = list(range(len(trials.strokes)))
    for places, passes in heats:
        order = order[:places]
        with suppress(TimeIsUp):
            trials.play(passes, order, report)
        (change, error), slack = np.nan_to_num(trials.effects()), _SLACK.get(passes, 0.0)
        found = np.min([faults(change * (1 + slack * way), error) for way in (-1, 0, 1)], axis=0)
        order.sort(key=found.__getitem__)
    return order
