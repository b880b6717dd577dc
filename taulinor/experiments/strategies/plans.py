"""Specialists in each way of winning, played against each other: which plans work for whom.

A specialist that only stalls has failed, so its score is the share of games that it wins. That is
against a free rival, or against one of their specialists if that clearly does better. Last standing
is the hardest to learn: its specialist is urged to attack once a game drags on, and its ± is twice
as wide.
"""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pandas as pd

from taulinor.engine.records import VICTORIES
from taulinor.language import tr
from taulinor.play.seating import Restriction
from taulinor.stats.intervals import Numbers, wilson
from taulinor.studies.doubt import luck_of
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import Runner
from taulinor.studies.study import DEFAULT_MARGIN, Study
from taulinor.studies.watching import SeenGame

ANY = "any"  # a rival for whom every ending counts
VIABLE = 2 / 3  # of the wins of the nation's best plan
HOPELESS = 0.1  # no plan works for a nation whose best wins less
# 19 in 20 scores lie this near to those of another practice, luck apart: a plan's, and that
# against one rival. Being left standing is the hardest to learn, so practices differ twice as much
# about that. `benchmarks.strategies` checks them.
_PLANS_DIFFER, _CONTESTS_DIFFER = 0.06, 0.08
_AGAINST_ANY = 0.22  # of the games, for each plan; the specialists' six pairings share the rest
_CONTEST = ["nation", "plan", "rival", "answer"]


def contest(plan: Plan, way: str, answer: str) -> Plan:
    """The plan's duels, in which a specialist in one `way` takes each side in turn."""
    style = plan.contender.style
    rival = Contender(style, Restriction(wins_by="" if answer == ANY else answer))
    specialist = Contender(style, Restriction(wins_by=way))
    return dataclasses.replace(plan, contender=rival, challenger=specialist, only=())


def specialists_wins(study: Study) -> Numbers:
    """1 for each game that the challenger won. A game without a winner is a plan that failed."""
    own = np.resize([each.challenging_side for each in study.plan.lineups], study.games)
    return np.asarray(study.results["winning_side"] == own, float)


def contests_of(plan: Plan, games: int, run: Runner) -> pd.DataFrame:
    """See `Strategies.contests`. About so many `games` are played in all."""
    pairs = [(way, ANY) for way in VICTORIES] + [*combinations_with_replacement(VICTORIES, 2)]
    rows = []
    for way, answer in pairs:
        # Where both are specialists in the same, each game counts for both.
        share = (
            _AGAINST_ANY if answer == ANY else (1 - 3 * _AGAINST_ANY) / 4.5 / (1 + (way == answer))
        )
        purpose = tr("Specialists are playing each other")
        study = run(contest(plan, way, answer), max(round(share * games), 1), purpose)
        lineups = study.plan.lineups * (study.games // len(study.plan.lineups))
        for lineup, winner in zip(lineups, study.results["winning_side"].tolist(), strict=True):
            seat = lineup.challenging_side or 0
            nation, rival = lineup.nations[seat], lineup.nations[1 - seat]
            rows.append((nation, way, rival, answer, winner == seat))
            rows += [(rival, answer, nation, way, winner == 1 - seat)] * (answer != ANY)
    won = pd.DataFrame(rows, columns=[*_CONTEST, "won"]).groupby(_CONTEST)["won"]
    return _bounded(pd.DataFrame({"score": won.mean(), "games": won.size()}), _CONTESTS_DIFFER)


def _bounded(scores: pd.DataFrame, drift: float) -> pd.DataFrame:
    low, high = wilson(scores["score"], scores["games"])
    scores = scores.assign(low=low, high=high)
    return scores.assign(doubt=np.hypot(luck_of(scores), drift * _unsteadiness(scores)))


def _unsteadiness(scores: pd.DataFrame) -> Numbers:
    return np.where(scores.index.get_level_values("plan") == "last-standing", 2.0, 1.0)


def best_answers(contests: pd.DataFrame) -> pd.DataFrame:
    """Each plan's score against each rival who answers it as well as they can. That is to play as
    they like, unless one of their own specialists clearly does better."""
    free = pd.DataFrame(contests.xs(ANY, level="answer"))
    at_most = contests["high"].groupby(_CONTEST[:3]).min()
    return _bounded(free.assign(score=free["score"].clip(upper=at_most)), _CONTESTS_DIFFER)


def plans_of(plan: Plan, contests: pd.DataFrame, seen: Sequence[SeenGame]) -> pd.DataFrame:
    """See `Strategies.plans`."""
    wins = Counter((each.lineup.nations[each.winner], each.ending) for each in seen)
    index = pd.MultiIndex.from_product([plan.rules.nation_names, VICTORIES], names=_CONTEST[:2])
    held = best_answers(contests)
    totals = held.groupby(_CONTEST[:2]).agg({"score": "mean", "games": "sum"}).reindex(index)
    plans = _bounded(totals, _PLANS_DIFFER)
    more = [
        {
            "used": wins[nation, way] / max(sum(wins[nation, each] for each in VICTORIES), 1),
            "verdict": verdict,
            **_answer(*(pd.DataFrame(each.xs((nation, way))) for each in (contests, held))),
        }
        for nation in plan.rules.nation_names
        for way, verdict in zip(VICTORIES, _verdicts(plans.loc[[nation]]), strict=True)
    ]
    return plans.join(pd.DataFrame(more, index))


def _verdicts(own: pd.DataFrame) -> Iterator[str]:
    """A plan fails only if it is clearly short of viable, and dominates if both others fail."""
    best = own.iloc[int(own["score"].argmax())]
    shortfalls = VIABLE * best["score"] - own["score"]
    # Practices differ least about a plan that hardly ever wins.
    drifts = _PLANS_DIFFER * _unsteadiness(own) * 2 * np.sqrt(own["high"] * (1 - own["high"]))
    doubts = np.hypot(luck_of(own), drifts)
    fails = shortfalls > np.hypot(doubts, VIABLE * doubts[best.name])
    for shortfall, has_failed in zip(shortfalls, fails, strict=True):
        if has_failed or best["score"] + doubts[best.name] < HOPELESS:
            yield "fails"
        elif fails.sum() == len(own) - 1:
            yield "dominant"
        else:
            yield "viable" if shortfall <= 0 and best["score"] >= HOPELESS else "unclear"


def _answer(cells: pd.DataFrame, held: pd.DataFrame) -> dict[str, Any]:
    """For one plan of one nation: the rival that holds it lowest, and who may be able to at all."""
    rival = str(held["score"].idxmin())
    is_beaten = (held["score"] - held["doubt"] > 0.5 + DEFAULT_MARGIN / 100) & (
        cells["low"].groupby("rival").min() > 0.5
    )
    theirs = pd.DataFrame(cells.loc[rival]).drop(ANY).sort_values("score")
    first, second = theirs.iloc[0], theirs.iloc[1]
    is_clear = second["score"] - first["score"] > math.hypot(first["doubt"], second["doubt"])
    return {
        "answer": rival,
        "answer_plan": first.name if is_clear else ANY,
        "held_to": held["score"][rival],
        "held_to_doubt": held["doubt"][rival],
        "can_answer": tuple(is_beaten.index[~is_beaten]),
    }
