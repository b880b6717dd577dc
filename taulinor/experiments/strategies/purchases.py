"""Which cards good players buy when they can, and which they leave in the hand.

A chance to buy is a turn with the card in hand, the gold for it, and room in the army. "Never" and
"always" are clearly under one chance in ten, and over nine. A card is passed over for another if,
when just one of the two is bought, that is clearly the other nine times in ten.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from taulinor.stats.intervals import wilson
from taulinor.studies.plan import Plan
from taulinor.studies.watching import SeenGame

NEVER, ALWAYS = 0.1, 0.9  # shares of the chances to buy
_PASSED_OVER = 0.1  # of the choices between two cards


def purchases_of(plan: Plan, seen: Sequence[SeenGame]) -> pd.DataFrame:
    """See `Strategies.cards`."""
    cards, limit = plan.rules.cards, plan.rules.settings.army_limit
    offered, bought, games = Counter[str](), Counter[str](), Counter[str]()
    preferred = Counter[tuple[str, str]]()
    for game in seen:
        had = set()
        for turn in (each for each in game.turns if each.is_played):
            # A spell needs a warrior to be cast on, and a warrior needs room in the army.
            could = {
                card
                for card in turn.hand
                if cards[card].cost <= turn.purse
                if (turn.army_after if cards[card].spell else len(turn.army) < limit)
            }
            did = could.intersection(turn.played)
            offered.update(could)
            bought.update(did)
            preferred.update(product(did, could - did))
            had |= could
        games.update(had)
    rows = {}
    for card in (each for each in cards if offered[each]):
        # One game's turns are much alike, so the interval counts games.
        low, high = map(float, wilson(share := bought[card] / offered[card], games[card]))
        rows[card] = {
            "name": cards[card].name,
            "score": share,
            "low": low,
            "high": high,
            "games": games[card],
            "verdict": "never" if high < NEVER else "always" if low > ALWAYS else "sometimes",
            "passed_over_for": _better(card, preferred),
        }
    columns = ["name", "score", "low", "high", "games", "verdict", "passed_over_for"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("card")


def _better(card: str, preferred: Counter[tuple[str, str]]) -> str:
    """The card, if any, that is nearly always taken where just one of the two is."""
    highs = {
        other: float(np.asarray(wilson(won / (won + lost), won + lost)[1]))
        for (other, loser), lost in sorted(preferred.items())
        if loser == card
        for won in [preferred[card, other]]
    }
    return min(
        (each for each in highs if highs[each] < _PASSED_OVER), key=highs.__getitem__, default=""
    )
