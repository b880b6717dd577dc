"""The few things about a game that most need a designer's attention.

A point's gravity is a corner's, nation's or starter's distance from even; half that of a lopsided
duel (over 8 points, where no nation is uneven) or of the median set-up; one nation's share of the
seats for a dominant plan; the share of games for rushes and stalls; and 3 points for a dead ending
or an unplayed card.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from taulinor.engine.records import VICTORIES
from taulinor.experiments.health import Health
from taulinor.experiments.strategies.plans import best_answers
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.strategies.wording import BadNews, bad_news
from taulinor.experiments.why.subjects import FIRST, uneven_subjects
from taulinor.geometry.problems import lack_of_power
from taulinor.language import Message, tr
from taulinor.stats.intervals import wilson
from taulinor.studies import summary
from taulinor.studies.claims import uneven
from taulinor.studies.doubt import doubted, is_practised
from taulinor.studies.setups import setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS, ending_label, percent, with_doubt

MAX_POINTS = 5
RUSH_ROUND = 3

# Shares of games: more rushes or stalls than these are a fault, as is a rarer ending or card.
_RUSHES, _STALLS, _DEAD_ENDING, _UNPLAYED = 0.05, 0.05, 0.02, 0.05
_LOPSIDED = 0.08  # a matchup's distance from even
_MILD = 0.03  # the gravity of something that is merely never used


class Point(NamedTuple):
    """`kind` is "corners", "nation", "matchup", "setups", "starter", "rush", "stall", "ending",
    "card", "dominant" or "unstoppable". `gravity` is about the share of games that it spoils.
    `rows` has a `score` and its `doubt` by label. `why` says what an explanation would be about and
    whom, if there can be one. For the last two kinds, that explains some bad `news` about a plan.
    """

    kind: str
    gravity: float
    sentence: str
    rows: pd.DataFrame
    why: tuple[str, str] | None = None
    news: BadNews | None = None


def points_of(
    study: Study, health: Health | None = None, played: Strategies | None = None
) -> list[Point]:
    """The gravest first. The verdicts on corners and nations are never crowded out."""
    found = [*_corners(study), *_nations(study)]
    others = [*_setups(study), *_starter(study), *_flow(study), *(_cards(health) if health else ())]
    others += _plans(played) if played else ()
    found += sorted(others, key=lambda point: -point.gravity)[: MAX_POINTS - len(found)]
    return sorted(found, key=lambda point: -point.gravity)


def _corners(study: Study) -> Iterator[Point]:
    for corner, row in uneven_subjects(study, "corner").head(1).iterrows():
        why = "corner", str(corner)
        yield Point("corners", abs(row["gap"]), summary.headline(study), study.corners, why)


def _nations(study: Study) -> Iterator[Point]:
    """The strongest and the weakest, each with its matchups; or else the most lopsided duel."""
    won = Message(
        "{claim}: {score} of games, where even is {even}.", even=percent(study.equal_share)
    )
    for nation, row in (nations := summary.extreme_nations(study)).iterrows():
        sentence = won(claim=summary.nation_claim(nation, row), score=with_doubt(row))
        why = "nation", str(nation)
        yield Point("nation", abs(row["gap"]), sentence, _duels(study, str(nation)), why)
    duels = uneven(study, study.matchups)
    if nations.empty and len(duels) and duels["gap"].iloc[0] > _LOPSIDED:
        worst: Any = duels.iloc[0]
        claim = tr("{nation} beat {rival} too often", nation=worst.name[0], rival=worst.name[1])
        sentence = won(claim=claim, score=with_doubt(worst))
        yield Point("matchup", worst["gap"] / 2, sentence, _duels(study, worst.name[0]))


def _duels(study: Study, nation: str) -> pd.DataFrame:
    if study.matchups.empty:
        return study.nations
    rivals = pd.DataFrame(study.matchups.loc[nation]).rename(index=_against)
    return pd.concat([study.nations.loc[[nation]], rivals])


def _against(rival: str) -> str:
    return tr("against {rival}", rival=rival)


def _setups(study: Study) -> Iterator[Point]:
    if (setups := setups_of(study)).are_lopsided:
        ranked = setups.ranked
        three = {
            tr("Fairest"): ranked[0],
            tr("Typical"): ranked[len(ranked) // 2],
            tr("Worst"): ranked[-1],
        }
        rows = pd.DataFrame(list(three.values()), list(three))
        yield Point(
            "setups", ranked[len(ranked) // 2].gap / 2, summary.setups_headline(study), rows
        )


def _starter(study: Study) -> Iterator[Point]:
    for gap in uneven_subjects(study, "first")["gap"]:
        labels = dict(enumerate((tr("Goes first"), tr("Second"), tr("Third"), tr("Fourth")), 1))
        rows = study.turn_order.rename(index=labels)
        yield Point("starter", abs(gap), summary.starter_headline(study), rows, ("first", FIRST))


def _flow(study: Study) -> Iterator[Point]:
    rounds, endings = study.results["rounds"], study.endings.rename(columns={"share": "score"})
    shares = pd.Series(
        {tr("By round {last}", last=last): (rounds <= last).mean() for last in (2, RUSH_ROUND, 5)}
    )
    low, high = wilson(shares, study.games)
    rushes = doubted(
        pd.DataFrame({"score": shares, "low": low, "high": high}), study.plan, "endings"
    )
    if (rush := rushes.iloc[1])["score"] - rush["doubt"] > _RUSHES:
        sentence = tr(
            "Too many games are over at once: {score} end by round {rush_round}.",
            score=with_doubt(rush),
            rush_round=RUSH_ROUND,
        )
        yield Point("rush", rush["score"], sentence, rushes)
    rows = endings.rename(index=ending_label)
    if (stall := endings.iloc[-1])["score"] - stall["doubt"] > _STALLS:
        sentence = tr("Too many games stall: {score} have no winner.", score=with_doubt(stall))
        yield Point("stall", stall["score"], sentence, rows)
    if lack := lack_of_power(study.board, study.rules, study.plan.sides == 2):
        yield Point("ending", _MILD, lack, rows)
    elif is_practised(study.plan):  # no ± is so narrow, so this speaks only of the bots
        # At a larger table, one side is seldom left standing on any board.
        names = VICTORIES[: 3 if study.plan.players == 2 else 2]
        for name in [each for each in names if endings["high"][each] < _DEAD_ENDING][:1]:
            sentence = tr(
                "Even after practice, next to no games end {ending}.",
                ending=ENDING_WORDS[name],
            )
            yield Point("ending", _MILD, sentence, rows)


def _plans(played: Strategies) -> Iterator[Point]:
    """Any of them spoils all of a nation's games, so they come before the milder points."""
    for news in bad_news(played):
        rows = pd.DataFrame(played.plans.loc[news.nation]).rename(index=ending_label)
        if news.kind == "unstoppable":
            rivals = best_answers(played.contests).xs((news.nation, news.plan))
            rows = pd.DataFrame(rivals).rename(index=_against)
        gravity = 1 / len(played.rules.nations)
        yield Point(news.kind, gravity, news.sentence, rows, (news.kind, news.nation), news)


def _cards(health: Health) -> Iterator[Point]:
    cards = health.cards[[card.copies > 0 for card in health.plan.rules.cards.values()]]
    if len(unplayed := cards[cards["played_high"] < _UNPLAYED].set_index("name")):
        rows = pd.DataFrame(
            {"score": unplayed["played"], "doubt": unplayed["played_high"] - unplayed["played"]}
        )
        yield Point(
            "card", _MILD, tr("The bots hardly ever play {card}.", card=rows.index[0]), rows
        )
