"""When a duel is decided, and how much of that is settled before anybody has moved.

The leader is the value network's favourite as a round begins, up to round 32. What the seats and
the deal settle is how often a regression on them tells the winner of a game that it has not seen; a
cleverer forecast might do better.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from taulinor.bots.observer import FAR_BEHIND
from taulinor.bots.traces import TRACED_ROUNDS
from taulinor.engine.records import NOBODY
from taulinor.stats.intervals import Numbers, wilson
from taulinor.studies.watching import SeenGame

SURE = 0.9  # how often the leader must win, for a game to count as decided
_RIDGE = 12.0  # each thing that is known begins as if so many games had shown it to do nothing
_COLUMNS = ["score", "low", "high", "games"]


def leaders_by_round(seen: Sequence[SeenGame]) -> pd.DataFrame:
    """See `Strategies.decided`."""
    won = [each for each in seen if each.winner != NOBODY]
    rows = {}
    for played in range(min(max((each.rounds for each in won), default=0), TRACED_ROUNDS)):
        going = [each for each in won if played < len(each.chances)]
        wrong = sum(each.chances[played].argmax() != each.winner for each in going)
        rows[played + 1] = *_share(len(won) - wrong, len(won)), len(going) / len(won)
    table = pd.DataFrame.from_dict(rows, "index", columns=[*_COLUMNS, "playing"])
    return table.rename_axis("round")


def decisive_round(decided: pd.DataFrame) -> int | None:
    """The round from which the leader wins nine times in ten, if there is one."""
    stays_sure = (decided["score"] >= SURE)[::-1].cummin()[::-1]
    return int(decided.index[stays_sure][0]) if stays_sure.any() else None


def fortunes_of(seen: Sequence[SeenGame]) -> pd.DataFrame:
    """See `Strategies.fortunes`."""
    won = [each for each in seen if each.winner != NOBODY]
    if not won:
        return pd.DataFrame(columns=_COLUMNS)
    comebacks = sum(bool((each.chances[1:, each.winner] < FAR_BEHIND / 2).any()) for each in won)
    outcomes = np.array([1.0 - 2 * each.winner for each in won])
    rows = {"comebacks": _share(comebacks, len(won))}
    for name, knows_hands in (("seats", False), ("deal", True)):
        known = pd.DataFrame([_known(each, knows_hands) for each in won]).fillna(0)
        rows[name] = _share(_called_right(known.to_numpy(float), outcomes), len(won))
    return pd.DataFrame.from_dict(rows, "index", columns=_COLUMNS)


def _share(count: float, games: int) -> tuple[float, float, float, int]:
    low, high = wilson(count / games, games)
    return count / games, float(low), float(high), games


def _known(game: SeenGame, knows_hands: bool) -> dict[str, int]:
    """What the first seat has before any move, less what the second has."""
    known = Counter(_facts(game, 0, knows_hands))
    known.subtract(_facts(game, 1, knows_hands))
    return dict(known)


def _facts(game: SeenGame, seat: int, knows_hands: bool) -> list[str]:
    (nation, rival), (corner, theirs) = (
        (each[seat], each[1 - seat]) for each in (game.lineup.nations, game.lineup.corners)
    )
    facts = [nation, corner, f"{nation} in {corner}", f"{nation} v {rival}", f"{corner} v {theirs}"]
    facts += ["starts"] * (seat == game.lineup.first)
    hand = game.hands[seat] * knows_hands
    return [*facts, *(f"one {card}" for card in hand), *(f"any {card}" for card in sorted({*hand}))]


def _called_right(known: Numbers, outcomes: Numbers) -> float:
    """How many games a ridge regression calls right, each from all the other games. So it cannot
    be flattered by having seen the answer."""
    inverse = np.linalg.inv(known.T @ known + _RIDGE * np.eye(known.shape[1]))
    leverage = ((known @ inverse) * known).sum(axis=1)
    calls = known @ (inverse @ (known.T @ outcomes)) - leverage * outcomes
    return float(((np.sign(calls.round(9) * outcomes) + 1) / 2).sum())
