"""95% intervals for scores from a balanced schedule.

They are Wilson's. The schedule is fixed, so only the luck within a line-up blurs a score: the
number of games is scaled by the ratio of a coin flip's variance to the pooled variance within
line-ups. Ten imagined coin flips join that pool, which makes a single block give exactly Wilson's
interval.
"""

from math import inf
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]

Z95 = NormalDist().inv_cdf(0.975)

# Imagined games that vary as much as coin flips. They keep a small study from claiming precision
# because its few repeats happened to agree.
CAUTIOUS_GAMES = 10.0


def quantile(among: int = 1, freedom: float = inf) -> float:
    """The standard errors within which so many figures all lie, 95 times in 100 (Bonferroni)."""
    from scipy.special import stdtrit  # slow to import, and a plain study does without

    return float(stdtrit(min(freedom, 1e9), 1 - 0.025 / among))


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


def ratio_of_batches(
    counts: ArrayLike, among: ArrayLike, clump: float = 1.0, *, is_share: bool = False
) -> tuple[float, float, float]:
    """A ratio of totals and its score interval, from its scatter over five or more like batches.

    Rare events show too little scatter, so one more is imagined, which counts as much as `clump`.
    """
    tops, bottoms = np.asarray(counts, float), np.asarray(among, float)
    if not bottoms.any():
        return np.nan, np.nan, np.nan
    count, total, t = tops.sum(), bottoms.sum(), quantile(freedom=len(tops) - 1)
    ratio = float(count / total)
    variance = len(tops) * (tops - ratio * bottoms).var(ddof=1) + clump**2
    # How many times more the count varies than one of independent events would.
    excess = variance / (count * (1 - ratio if is_share else 1) + clump)
    if is_share:
        low, high = wilson(ratio, total / excess, t)
        return ratio, float(low), float(high)
    centre, half = count + t * t * excess / 2, t * np.sqrt(excess * (count + t * t * excess / 4))
    return ratio, float(np.clip((centre - half) / total, 0, ratio)), float((centre + half) / total)
