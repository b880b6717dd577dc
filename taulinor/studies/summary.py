"""A study in plain sentences. Every screen, report and command words its verdicts here."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from taulinor.board.field import opposite
from taulinor.language import Message, numeral, tr
from taulinor.play.notes import notes_on
from taulinor.studies.claims import NEARLY, reach_of, stalls, uneven, verdict_on
from taulinor.studies.doubt import is_practised, luck_of, measured_like, unused_pieces
from taulinor.studies.setups import LOPSIDED, Setup, setups_of
from taulinor.words import bot_label, capitalised, listed, plus_minus, share_and_doubt

if TYPE_CHECKING:
    import pandas as pd

    from taulinor.studies.plan import Plan
    from taulinor.studies.study import Study

_OF_CORNERS = {
    "stalled": Message("Too many games are unfinished to call the corners fair."),
    "fair": Message("The corners are fair."),
    "nearly": Message("The corners are nearly fair: each is within {points} points of even."),
    "close": Message("The corners are too close to call."),
    "early": Message("It is too early to tell whether the corners are fair."),
}
_OF_NATIONS = {
    "stalled": Message("Too many games are unfinished to call the nations even."),
    "fair": Message("The nations are even."),
    "nearly": Message("The nations are nearly even: each is within {points} points of even."),
    "close": Message("The nations are too close to call."),
    "early": Message("It is too early to tell whether the nations are even."),
}
_ENDING_LABELS = {
    "power": Message("Power"),
    "gold": Message("Gold"),
    "last-standing": Message("Last standing"),
    "unfinished": Message("Unfinished"),
}
ENDING_WORDS = {
    "power": Message("on power fields"),
    "gold": Message("on gold"),
    "last-standing": Message("with one side left standing"),
    "unfinished": Message("unfinished", "games end …"),
}


def ending_label(ending: str) -> str:
    """'Last standing'."""
    return _ENDING_LABELS[ending]()


def percent(share: float) -> str:
    """'50%', '33.3%'."""
    return numeral(share, ".0%" if f"{100 * share:.1f}".endswith(".0") else ".1%")


def with_doubt(row: Any, column: str = "score") -> str:
    """A row of one of a study's tables: '51% ±4'."""
    return share_and_doubt(row[column], row["doubt"])


def with_interval(row: Any, column: str = "score") -> str:
    """A figure that is only about the bots that played, with its luck: '51.2% (49.9–52.5%)'."""
    low, high = numeral(100 * row["low"], ".1f"), numeral(row["high"], ".1%")
    return f"{numeral(row[column], '.1%')} ({low}–{high})"


def corner_name(plan: Plan, corner: object) -> str:
    """'NW', or in team games 'the NW–SE team'."""
    return (
        tr("the {corner}–{opposite} team", corner=corner, opposite=opposite(str(corner)))
        if plan.teams
        else str(corner)
    )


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
        yield tr(
            "The {name} bot, taking each side in turn, scores {score}.", name=name, score=score
        )
    yield nations_headline(study)
    yield setups_headline(study)
    yield starter_headline(study)
    endings = study.endings[study.endings["share"] > 0]
    shares = (
        tr(
            "{ending} in {score}",
            ending=ENDING_WORDS[str(name)],
            score=with_doubt(row, "share"),
        )
        for name, row in endings.iterrows()
    )
    length = study.length
    yield tr(
        "Games end {shares}. Most last {short:.0f} to {long:.0f} rounds.",
        shares=listed(shares),
        short=length["short"],
        long=length["long"],
    )
    yield basis_of(study)
    if notes := notes_on(study.board, study.rules):
        yield notes


def corners_verdict(study: Study) -> str:
    """The verdict on the corners, without figures."""
    if len(found := uneven(study, rival_corners(study))):
        corner = corner_name(study.plan, found.index[0])
        if found["gap"].iloc[0] > 0:
            return tr("The corners are unfair: {corner} wins too often.", corner=corner)
        return tr("The corners are unfair: {corner} wins too seldom.", corner=corner)
    return _without_a_fault(study, study.corners, _OF_CORNERS)


def nations_verdict(study: Study) -> str:
    """The verdict on the nations, without figures."""
    claims = [nation_claim(name, row) for name, row in extreme_nations(study).iterrows()]
    if claims:
        return listed(claims, last="clause") + "."
    return _without_a_fault(study, study.nations, _OF_NATIONS)


def extreme_nations(study: Study) -> pd.DataFrame:
    """The nation that is furthest too strong and the one that is furthest too weak, if any is."""
    found = uneven(study, study.nations)
    return found[~(found["gap"] > 0).duplicated()]


def nation_claim(nation: object, row: Any) -> str:
    """'Tauredar are too strong', for a row of `uneven`."""
    if row["gap"] > 0:
        return tr("{nation} are too strong", nation=nation)
    return tr("{nation} are too weak", nation=nation)


def headline(study: Study) -> str:
    """The verdict on the corners, with the figures behind it."""
    corners, even = rival_corners(study), percent(study.equal_share)
    if not len(uneven(study, corners)):
        return f"{corners_verdict(study)} {_what_is_known(study, corners)}"
    best, worst = (corners.iloc[int(n)] for n in corners["score"].argsort().iloc[[-1, 0]])
    one, other = (corner_name(study.plan, row.name) for row in (best, worst))
    return f"{corners_verdict(study)} " + tr(
        "{one} scores {best} and {other} {worst}, where even is {even}.",
        one=capitalised(one),
        best=with_doubt(best),
        other=other,
        worst=with_doubt(worst),
        even=even,
    )


def nations_headline(study: Study) -> str:
    """The verdict on the nations, with the figures behind it."""
    scores = [
        tr("{nation} score {score}", nation=name, score=with_doubt(row))
        for name, row in extreme_nations(study).iterrows()
    ]
    if not scores:
        return f"{nations_verdict(study)} {_what_is_known(study, study.nations)}"
    return f"{nations_verdict(study)} " + tr(
        "{scores}, where even is {even}.", scores=listed(scores), even=percent(study.equal_share)
    )


def setups_verdict(study: Study) -> str:
    """How many ways of seating the nations are lopsided."""
    setups, even = setups_of(study), study.equal_share
    band = f"{100 * (even - LOPSIDED):.0f}–{numeral(even + LOPSIDED, '.0%')}"
    facts = {"count": setups.lopsided, "ways": len(setups.ranked), "band": band}
    said = tr(
        "{count} of the {ways:,} ways to seat the nations {count:lies|lie} outside {band}.", **facts
    )
    if not setups.lopsided:
        said = tr("none of the {ways:,} ways to seat the nations lies outside {band}.", **facts)
    if setups.are_lopsided:
        return tr("Most set-ups are lopsided: {said}", said=said)
    return (
        tr("Set-ups: {said}", said=said)
        if is_practised(study.plan)
        else tr("By these rough scores, {said}", said=said)
    )


def setup_score(study: Study, setup: Setup) -> str:
    """'Tauredar in NW against Smaudim in SE, where SE scores 52% ±9'."""
    who = corner_name(study.plan, setup.most_uneven)
    score = share_and_doubt(setup.score, setup.doubt)
    return tr(
        "{table}, where {who} scores {score}",
        table=setup.describe(study.plan.teams),
        who=who,
        score=score,
    )


def setups_headline(study: Study) -> str:
    """The verdict on the set-ups, with the fairest and the worst."""
    ranked = setups_of(study).ranked
    fairest, worst = (setup_score(study, each) for each in (ranked[0], ranked[-1]))
    return tr(
        "{setups_verdict} The fairest is {fairest}. The worst is {worst}.",
        setups_verdict=setups_verdict(study),
        fairest=fairest,
        worst=worst,
    )


def starter_headline(study: Study) -> str:
    """Whether it pays to start."""
    score = with_doubt(study.turn_order.iloc[0])
    if not len(found := uneven(study, study.turn_order.iloc[:1])):
        return tr("Whoever starts scores {score}.", score=score)
    even = percent(study.equal_share)
    if found["gap"].iloc[0] > 0:
        return tr(
            "The starter wins too often: {score} of games, where even is {even}.",
            score=score,
            even=even,
        )
    return tr(
        "The starter wins too seldom: {score} of games, where even is {even}.",
        score=score,
        even=even,
    )


def basis_of(study: Study) -> str:
    """The games, the bot, and what the ± allows for."""
    plan, like = study.plan, measured_like(study.plan)
    allows = tr(
        "Each ± allows for luck and for stronger play, and holds 95% of the time. People may play "
        "differently."
    )
    if not like:
        allows = tr(
            "Each ± allows for luck alone, and holds 95% of the time. Other players may differ a "
            "great deal."
        )
    said = (
        tr(
            "From {games:,} {table} played by the {bot} bot.",
            games=study.games,
            table=plan.describe(),
            bot=bot_label(study.bot),
        ),
        allows,
        tr("It plays without aim, so this says little about people's games.") * (like == "random"),
        unused_pieces(plan),
    )
    return " ".join(filter(None, said))


def _without_a_fault(study: Study, scores: pd.DataFrame, verdicts: dict[str, Message]) -> str:
    reach = reach_of(study, scores)
    if stalls(study):
        return verdicts["stalled"]()
    if verdict_on(study, scores) == "fair":
        return verdicts["fair"]()
    if reach <= study.margin + NEARLY:
        return verdicts["nearly"](points=math.ceil(reach))
    return verdicts["close" if is_practised(study.plan) and not study.partial else "early"]()


def _what_is_known(study: Study, scores: pd.DataFrame) -> str:
    """Where nothing is uneven. It names nobody, since the order may well be wrong."""
    if stalls(study):
        return tr(
            "{score} have no winner.", score=with_doubt(study.endings.loc["unfinished"], "share")
        )
    known = tr(
        "They score from {least:.0%} to {most:.0%}, each {doubt}.",
        least=scores["score"].min(),
        most=scores["score"].max(),
        doubt=plus_minus(scores["doubt"].max()),
    )
    if verdict_on(study, scores) == "fair":
        return known
    if 2 * luck_of(scores).max() ** 2 > scores["doubt"].max() ** 2:
        return tr("{known} More games would narrow that.", known=known)
    return (
        known
        if is_practised(study.plan)
        else tr("{known} Practice would narrow that.", known=known)
    )
