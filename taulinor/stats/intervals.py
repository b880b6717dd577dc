"""95% intervals for scores from a balanced schedule. docs/method.md gives the reasoning."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]

Z95 = NormalDist().inv_cdf(0.975)

# Imagined games that vary as much as coin flips. They keep a small study from claiming precision
# because its few repeats happened to agree.
CAUTIOUS_GAMES = 10.0


def wilson(share: ArrayLike, games: ArrayLike, z: float = Z95) -> tuple[Numbers, Numbers]:
    """Wilson's interval for a share of independent games."""
    p, n = np.asarray(share, float), np.asarray(games, float)
    centre = (p + z * z / (2 * n)) / (1 + z * z / n)
    half = z * np.sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return np.clip(centre - half, 0, p), np.clip(centre + half, p, 1)


def effective_games(
    score: ArrayLike, games: ArrayLike, lineups: ArrayLike, scatter: ArrayLike
) -> Numbers:
    """How many coin flips these games are worth.

    Every line-up is played equally often, so only luck within a line-up blurs the score.
    `scatter` is the sum of squared differences between each game and its own line-up's mean.
    """
    p, n = np.asarray(score, float), np.asarray(games, float)
    coin = p * (1 - p)
    repeats = n - np.asarray(lineups, float)
    variance = (np.asarray(scatter, float) + CAUTIOUS_GAMES * coin) / (repeats + CAUTIOUS_GAMES)
    gain: Numbers = np.divide(coin, variance, out=np.ones_like(coin), where=coin > 0)
    return np.asarray(n * gain, float)


def ratio_of_batches(counts: ArrayLike, among: ArrayLike) -> tuple[float, float, float]:
    """A ratio of totals and its interval, from its scatter over five or more like batches."""
    tops, bottoms = np.asarray(counts, float), np.asarray(among, float)
    if not bottoms.any():
        return np.nan, np.nan, np.nan
    ratio, freedom = float(tops.sum() / bottoms.sum()), len(tops) - 1
    error = (tops - ratio * bottoms).std(ddof=1) / np.sqrt(len(tops)) / bottoms.mean()
    # Student's t, by the first terms of its series about the normal quantile.
    t = (
        Z95
        + (Z95**3 + Z95) / (4 * freedom)
        + (5 * Z95**5 + 16 * Z95**3 + 3 * Z95) / (96 * freedom**2)
    )
    # A count of nothing has no scatter, yet up to three could have been expected.
    half = float(t * error if tops.any() else 3 / bottoms.sum())
    return ratio, max(ratio - half, 0.0), ratio + half
