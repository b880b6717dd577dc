"""A study in plain sentences. Every screen, report and command words its verdicts here."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from taulinor.board.field import opposite
from taulinor.play.notes import notes_on
from taulinor.studies.claims import NEARLY, reach_of, stalls, uneven, verdict_on
from taulinor.studies.doubt import is_practised, luck_of, measured_like, unused_pieces
from taulinor.studies.setups import LOPSIDED, Setup, setups_of
from taulinor.words import bot_label, listed, plus_minus

if TYPE_CHECKING:
    import pandas as pd

    from taulinor.studies.plan import Plan
    from taulinor.studies.study import Study

ENDING_WORDS = {
    "power": "on power fields",
    "gold": "on gold",
    "last-standing": "with one side left standing",
    "unfinished": "unfinished",
}


def percent(share: float) -> str:
    """'50%', '33.3%'."""
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def with_doubt(row: Any, column: str = "score") -> str:
    """A row of one of a study's tables: '51% ±4'."""
    return f"{row[column]:.0%} {plus_minus(row['doubt'])}"


def with_interval(row: Any, column: str = "score") -> str:
    """A figure that is only about the bots that played, with its luck: '51.2% (49.9–52.5%)'."""
    return f"{row[column]:.1%} ({100 * row['low']:.1f}–{row['high']:.1%})"


def corner_name(plan: Plan, corner: object) -> str:
    """'NW', or in team games 'the NW–SE team'."""
    return f"the {corner}–{opposite(str(corner))} team" if plan.teams else str(corner)


def rival_corners(study: Study) -> pd.DataFrame:
    """The corners' scores. Of two partners, the first stands for both."""
    return study.corners.iloc[: 2 if study.plan.teams else None]


def furthest(study: Study, scores: pd.DataFrame) -> Any:
    """The row whose score is furthest from an equal share."""
    return scores.iloc[int((scores["score"] - study.equal_share).abs().argmax())]


def summarise(study: Study) -> Iterator[str]:
    """The verdict, then nations, set-ups, turn order and endings, then how far to trust it."""
    yield headline(study)
    if challenger := study.plan.challenger:
        score = with_interval(study.scores("role").loc["challenger"])
        name = bot_label(challenger.style.name)
        yield f"The {name} bot, taking each side in turn, scores {score}."
    yield nations_headline(study)
    yield setups_headline(study)
    yield starter_headline(study)
    endings = study.endings[study.endings["share"] > 0]
    shares = (
        f"{ENDING_WORDS[str(name)]} in {with_doubt(row, 'share')}"
        for name, row in endings.iterrows()
    )
    length = study.length
    yield (
        f"Games end {listed(shares)}. "
        f"Most last {length['short']:.0f} to {length['long']:.0f} rounds."
    )
    yield basis_of(study)
    if notes := notes_on(study.board, study.rules):
        yield notes


def corners_verdict(study: Study) -> str:
    """The verdict on the corners, without figures."""
    if len(found := uneven(study, rival_corners(study))):
        how = "often" if found["gap"].iloc[0] > 0 else "seldom"
        return f"The corners are unfair: {corner_name(study.plan, found.index[0])} wins too {how}."
    return _without_a_fault(study, study.corners, "corners", "fair")


def nations_verdict(study: Study) -> str:
    """The verdict on the nations, without figures."""
    claims = [nation_claim(name, row) for name, row in extreme_nations(study).iterrows()]
    if claims:
        return ", and ".join(claims) + "."
    return _without_a_fault(study, study.nations, "nations", "even")


def extreme_nations(study: Study) -> pd.DataFrame:
    """The nation that is furthest too strong and the one that is furthest too weak, if any is."""
    found = uneven(study, study.nations)
    return found[~(found["gap"] > 0).duplicated()]


def nation_claim(nation: object, row: Any) -> str:
    """'Tauredar are too strong', for a row of `uneven`."""
    return f"{nation} are too {'strong' if row['gap'] > 0 else 'weak'}"


def headline(study: Study) -> str:
    """The verdict on the corners, with the figures behind it."""
    corners, even = rival_corners(study), percent(study.equal_share)
    if not len(uneven(study, corners)):
        return f"{corners_verdict(study)} {_what_is_known(study, corners)}"
    best, worst = (corners.iloc[int(n)] for n in corners["score"].argsort().iloc[[-1, 0]])
    one, other = (corner_name(study.plan, row.name) for row in (best, worst))
    return (
        f"{corners_verdict(study)} {one[0].upper()}{one[1:]} scores {with_doubt(best)} and "
        f"{other} {with_doubt(worst)}, where even is {even}."
    )


def nations_headline(study: Study) -> str:
    """The verdict on the nations, with the figures behind it."""
    scores = [f"{name} score {with_doubt(row)}" for name, row in extreme_nations(study).iterrows()]
    if not scores:
        return f"{nations_verdict(study)} {_what_is_known(study, study.nations)}"
    return f"{nations_verdict(study)} {listed(scores)}, where even is {percent(study.equal_share)}."


def setups_verdict(study: Study) -> str:
    """How many ways of seating the nations are lopsided."""
    setups, even = setups_of(study), study.equal_share
    band = f"{100 * (even - LOPSIDED):.0f}–{even + LOPSIDED:.0%}"
    ways = f"{setups.lopsided or 'none'} of the {len(setups.ranked):,} ways to seat the nations"
    said = f"{ways} {'lie' if setups.lopsided > 1 else 'lies'} outside {band}."
    if setups.are_lopsided:
        return f"Most set-ups are lopsided: {said}"
    return f"Set-ups: {said}" if is_practised(study.plan) else f"By these rough scores, {said}"


def setup_score(study: Study, setup: Setup) -> str:
    """'Tauredar in NW against Smaudim in SE, where SE scores 52% ±9'."""
    who = corner_name(study.plan, setup.most_uneven)
    score = f"{setup.score:.0%} {plus_minus(setup.doubt)}"
    return f"{setup.describe(study.plan.teams)}, where {who} scores {score}"


def setups_headline(study: Study) -> str:
    """The verdict on the set-ups, with the fairest and the worst."""
    ranked = setups_of(study).ranked
    fairest, worst = (setup_score(study, each) for each in (ranked[0], ranked[-1]))
    return f"{setups_verdict(study)} The fairest is {fairest}. The worst is {worst}."


def starter_headline(study: Study) -> str:
    """Whether it pays to start."""
    score = with_doubt(study.turn_order.iloc[0])
    if not len(found := uneven(study, study.turn_order.iloc[:1])):
        return f"Whoever starts scores {score}."
    how, even = "often" if found["gap"].iloc[0] > 0 else "seldom", percent(study.equal_share)
    return f"The starter wins too {how}: {score} of games, where even is {even}."


def basis_of(study: Study) -> str:
    """The games, the bot, and what the ± allows for."""
    plan, like = study.plan, measured_like(study.plan)
    allows = "luck and for stronger play, and holds 95% of the time. People may play differently."
    if not like:
        allows = "luck alone, and holds 95% of the time. Other players may differ a great deal."
    said = (
        f"From {study.games:,} {plan.describe()} played by the {bot_label(study.bot)} bot. "
        f"Each ± allows for {allows}",
        "It plays without aim, so this says little about people's games." * (like == "random"),
        unused_pieces(plan),
    )
    return " ".join(filter(None, said))


def _without_a_fault(study: Study, scores: pd.DataFrame, noun: str, good: str) -> str:
    reach = reach_of(study, scores)
    if stalls(study):
        return f"Too many games are unfinished to call the {noun} {good}."
    if verdict_on(study, scores) == "fair":
        return f"The {noun} are {good}."
    if reach <= study.margin + NEARLY:
        return f"The {noun} are nearly {good}: each is within {math.ceil(reach)} points of even."
    if is_practised(study.plan) and not study.partial:
        return f"The {noun} are too close to call."
    return f"It is too early to tell whether the {noun} are {good}."


def _what_is_known(study: Study, scores: pd.DataFrame) -> str:
    """Where nothing is uneven. It names nobody, since the order may well be wrong."""
    if stalls(study):
        return f"{with_doubt(study.endings.loc['unfinished'], 'share')} have no winner."
    spread = f"{scores['score'].min():.0%} to {scores['score'].max():.0%}"
    known = f"They score from {spread}, each {plus_minus(scores['doubt'].max())}."
    if verdict_on(study, scores) == "fair":
        return known
    if 2 * luck_of(scores).max() ** 2 > scores["doubt"].max() ** 2:
        return f"{known} More games would narrow that."
    return known if is_practised(study.plan) else f"{known} Practice would narrow that."
