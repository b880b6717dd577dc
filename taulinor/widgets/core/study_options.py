"""The sizes of study that widgets offer."""

import os

from taulinor.errors import located
from taulinor.files.values import Whole
from taulinor.studies.fairness import DEFAULT_GAMES
from taulinor.studies.plan import MAX_GAMES


def default_games() -> int:
    """The size of a widget's study. Tests shrink it with TAULINOR_GAMES."""
    with located("TAULINOR_GAMES"):
        return Whole(1, MAX_GAMES)(os.environ.get("TAULINOR_GAMES") or DEFAULT_GAMES)


def side_games() -> int:
    """The size of a check, and of each of the many studies that an experiment may need."""
    return max(default_games() // 5, 1)


def study_sizes() -> dict[str, str]:
    """The choices in a menu of sizes."""
    return {str(n): f"{n:,} games" for n in (default_games(), 72_000, 360_000, 1_008_000)}


def practice_effort() -> float:
    """How long a widget's bots practise. It shrinks with the studies."""
    return min(default_games() / DEFAULT_GAMES, 1.0)
