"""Estimating many noisy figures together, so that luck does not pick the extremes.

Each figure is taken to be a sum of effects that it shares with others, and one of its own. How
large each kind of effect tends to be is learned from the figures themselves (empirical Bayes, by
the updates of MacKay, 1992). A figure is then drawn towards what the others foretell, the more so
the noisier it is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from taulinor.stats.intervals import Numbers

_UPDATES = 12
_GUESS_WEIGHT = 2.0  # a guess at an effect's size counts as so many effects that have been seen


class Shared(NamedTuple):
    """One kind of effect: a column of `loadings` for each, a row for each figure, and a guess at
    their `size`. An effect that `is_luck` is allowed for, but left out of the estimates."""

    loadings: Numbers
    size: float
    is_luck: bool = False


def pooled(
    seen: Numbers, noise: Numbers, shared: Sequence[Shared], own: Numbers
) -> tuple[Numbers, Numbers]:
    """The estimates and their variances. `noise` is the variance of each figure that was `seen`,
    infinite for one that was not, and `own` is a guess at the variance of its own effect."""
    loadings = np.hstack([each.loadings for each in shared])
    kind = np.repeat(np.arange(len(shared)), [each.loadings.shape[1] for each in shared])
    guesses = np.array([each.size**2 for each in shared])
    is_luck = np.array([each.is_luck for each in shared])
    sizes, own_scale = guesses, 1.0
    for _ in range(_UPDATES):
        own_now = own_scale * own
        weight = 1 / (own_now + noise)
        covariance = np.linalg.inv(loadings.T * weight @ loadings + np.diag(1 / sizes[kind]))
        effects = covariance @ (loadings.T @ (weight * seen))
        trust, surprise = own_now * weight, seen - loadings @ effects
        leverage = weight * (loadings @ covariance * loadings).sum(axis=1)
        known = np.bincount(kind, 1 - covariance.diagonal() / sizes[kind])
        squares = np.bincount(kind, effects**2)
        learned = (squares + _GUESS_WEIGHT * guesses) / (known + _GUESS_WEIGHT)
        sizes = np.where(is_luck, guesses, learned)
        own_scale = (((trust * surprise) ** 2 / own).sum() + _GUESS_WEIGHT) / (
            (trust * (1 - leverage)).sum() + _GUESS_WEIGHT
        )
    used = loadings * (~is_luck[kind] - trust[:, None])
    variances = own_now * (1 - trust) + (used @ covariance * used).sum(axis=1)
    return used @ effects + trust * seen, variances
