"""The few things about a game that most need a designer's attention."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from taulinor.experiments.health import Health
from taulinor.experiments.why.subjects import FIRST, uneven
from taulinor.experiments.why.wording import capitalised, name_of
from taulinor.geometry.problems import lack_of_power
from taulinor.stats.differences import Estimate
from taulinor.stats.intervals import Z95, wilson
from taulinor.studies.doubt import within_bot_error
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS

MAX_POINTS = 5
RUSH_ROUND = 3

# Shares of games: more rushes or stalls than these are a fault, as is a rarer ending or card.
_RUSHES, _STALLS, _DEAD_ENDING, _UNPLAYED = 0.05, 0.05, 0.02, 0.05
_LOPSIDED = 0.08  # a matchup's distance from even
_MILD = 0.03  # the gravity of something that is merely never used


class Point(NamedTuple):
    """`kind` is "corners", "nation", "starter", "rush", "stall", "ending" or "card". `gravity` is
    about the share of games that it spoils. `rows` has a `score`, `low` and `high` by label."""

    kind: str
    gravity: float
    sentence: str
    rows: pd.DataFrame
    study: Study | Health


def points_of(
    study: Study, strong: Study | None = None, health: Health | None = None
) -> list[Point]:
    """The gravest first. Only a `strong` study speaks about the nations; and about the corners
    and the starter too, if it clearly disagrees."""
    found = [
        *_corners(_judge(study, strong, "corners")),
        *(_nations(strong) if strong else ()),
        *_starter(_judge(study, strong, "turn_order")),
        *_flow(study),
        *(_cards(health) if health else ()),
    ]
    return sorted(found, key=lambda point: -point.gravity)[:MAX_POINTS]


def _judge(study: Study, strong: Study | None, table: str) -> Study:
    if not strong:
        return study
    one, other = getattr(study, table), getattr(strong, table)
    apart = (one["low"] > other["high"]) | (other["low"] > one["high"])
    return strong if apart.any() else study


def _corners(study: Study) -> Iterator[Point]:
    if gaps := uneven(study, "corner"):
        corner, gap = max(
            gaps.items(), key=lambda item: abs(item[1].value) + 0.01 * (item[1].value > 0)
        )
        who = name_of(study.plan, "corner", corner)
        opening = f"{who} wins too often" if gap.value > 0 else f"{who} wins too seldom"
        if within_bot_error(study.plan, gap.value, study.margin, study.bot, "corners"):
            opening = f"{who} may win too often" if gap.value > 0 else f"{who} may win too seldom"
        yield Point("corners", abs(gap.value), _scored(opening, study, gap), study.corners, study)


def _nations(study: Study) -> Iterator[Point]:
    """The strongest and the weakest, each with its matchups; or else the most lopsided duel."""
    gaps, even = uneven(study, "nation"), study.equal_share
    for sign, opening in ((1, "{} are too strong"), (-1, "{} are too weak")):
        if nation := next((name for name, gap in gaps.items() if sign * gap.value > 0), None):
            sentence = _scored(opening.format(nation), study, gaps[nation])
            yield Point("nation", abs(gaps[nation].value), sentence, _duels(study, nation), study)
    if not gaps and len(duels := study.matchups):
        worst: Any = duels.iloc[int(duels["score"].argmax())]
        gap = Estimate(worst["score"] - even, (worst["high"] - worst["low"]) / (2 * Z95))
        if gap.value > _LOPSIDED and gap.is_clear(len(duels) // 2):
            sentence = _scored("{} beat {} too often".format(*worst.name), study, gap)
            yield Point("nation", gap.value / 2, sentence, _duels(study, worst.name[0]), study)


def _duels(study: Study, nation: str) -> pd.DataFrame:
    if study.matchups.empty:
        return study.nations
    rivals = pd.DataFrame(study.matchups.loc[nation]).rename(index="against {}".format)
    return pd.concat([study.nations.loc[[nation]], rivals])


def _starter(study: Study) -> Iterator[Point]:
    if gap := uneven(study, "first").get(FIRST):
        opening = "The starter wins too often" if gap.value > 0 else "The starter wins too seldom"
        labels = dict(enumerate(("Goes first", "Second", "Third", "Fourth"), 1))
        rows = study.turn_order.rename(index=labels)
        yield Point("starter", abs(gap.value), _scored(opening, study, gap), rows, study)


def _scored(opening: str, study: Study, gap: Estimate) -> str:
    even = study.equal_share
    return capitalised(f"{opening}: {even + gap.value:.0%} of games, where even is {even:.0%}.")


def _flow(study: Study) -> Iterator[Point]:
    rounds, endings = study.results["rounds"], study.endings.rename(columns={"share": "score"})
    shares = pd.Series({f"By round {last}": (rounds <= last).mean() for last in (2, RUSH_ROUND, 5)})
    rushes = pd.DataFrame(
        dict(zip(("low", "high"), wilson(shares, study.games), strict=True)), shares.index
    )
    if rushes["low"].iloc[1] > _RUSHES:
        sentence = (
            f"Too many games are over at once: {shares.iloc[1]:.0%} end by round {RUSH_ROUND}."
        )
        yield Point("rush", shares.iloc[1], sentence, rushes.assign(score=shares), study)
    rows = endings.rename(index=lambda name: name.replace("-", " ").capitalize())
    if endings["low"]["unfinished"] > _STALLS:
        share = endings["score"]["unfinished"]
        yield Point(
            "stall", share, f"Too many games stall: {share:.0%} have no winner.", rows, study
        )
    # At a larger table, one side is seldom left standing on any board.
    for name in ("power", "gold", "last-standing")[: 3 if study.plan.players == 2 else 2]:
        if endings["high"][name] < _DEAD_ENDING:
            lack = name == "power" and lack_of_power(
                study.board, study.rules, study.plan.sides == 2
            )
            sentence = lack or f"Next to no games end {ENDING_WORDS[name]}."
            yield Point("ending", _MILD, sentence, rows, study)
            break


def _cards(health: Health) -> Iterator[Point]:
    rules = health.plan.rules
    cards = health.cards[[card.copies > 0 for card in rules.cards.values()]]
    if len(unplayed := cards[cards["played_high"] < _UNPLAYED]):
        columns = {"played": "score", "played_low": "low", "played_high": "high"}
        rows = unplayed.set_index("name").rename(columns=columns)
        yield Point("card", _MILD, f"{rows.index[0]} is hardly ever played.", rows, health)
