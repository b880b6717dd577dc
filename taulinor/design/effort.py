"""How thorough a design's studies and practices are."""

import os

from taulinor.errors import located
from taulinor.files.values import Whole
from taulinor.studies.plan import USUAL_GAMES


def usual_effort() -> float:
    """1, unless TAULINOR_GAMES shrinks the usual study to so many games, as the tests do."""
    with located("TAULINOR_GAMES"):
        return Whole(1, USUAL_GAMES)(os.environ.get("TAULINOR_GAMES") or USUAL_GAMES) / USUAL_GAMES


def scaled(games: int, effort: float) -> int:
    """So many games at an effort of 1, and at least one."""
    return max(round(games * effort), 1)
