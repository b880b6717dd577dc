"""A study in plain sentences."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from taulinor.board.field import opposite
from taulinor.play.notes import notes_on
from taulinor.stats.differences import is_clear_gap
from taulinor.studies.doubt import caution, unused_pieces, within_bot_error
from taulinor.words import bot_label, listed

if TYPE_CHECKING:
    from taulinor.studies.study import Study

MAX_UNFINISHED = 0.10

ENDING_WORDS = {
    "power": "on power fields",
    "gold": "on gold",
    "last-standing": "with one side left standing",
    "unfinished": "unfinished",
}


def percent(share: float) -> str:
    """'50%', '33.3%'."""
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def with_interval(row: Any, column: str = "score") -> str:
    """'51.2% (49.9–52.5%)'."""
    return f"{row[column]:.1%} ({100 * row['low']:.1f}–{row['high']:.1%})"


def _best_and_worst(table: Any) -> tuple[Any, Any]:
    return table.iloc[table["score"].argmax()], table.iloc[table["score"].argmin()]


def furthest_corner(study: Study) -> Any:
    """The row of the corner whose score is furthest from an equal share."""
    return study.corners.iloc[int((study.corners["score"] - study.equal_share).abs().argmax())]


def summarise(study: Study) -> Iterator[str]:
    """The verdict first, then nations, turn order and endings, then how far to trust it."""
    yield headline(study)
    if challenger := study.plan.challenger:
        score = with_interval(study.scores("role").loc["challenger"])
        name = bot_label(challenger.style.name)
        yield f"The {name} bot, taking each side in turn, scores {score}."
    yield nations_sentence(study)
    yield f"Whoever starts scores {with_interval(study.turn_order.iloc[0])}."
    endings = study.endings[study.endings["share"] > 0]
    shares = (
        f"{ENDING_WORDS[str(name)]} in {with_interval(row, 'share')}"
        for name, row in endings.iterrows()
    )
    length = study.length
    yield (
        f"Games end {listed(shares)}. "
        f"Most last {length['short']:.0f} to {length['long']:.0f} rounds."
    )
    yield (
        f"From {study.games:,} {study.plan.describe()} played by the {bot_label(study.bot)} bot; "
        f"ranges are 95% intervals. {caution(study.plan, study.bot)}"
    )
    if unused := unused_pieces(study.plan):
        yield unused
    if notes := notes_on(study.board, study.rules):
        yield notes


def nations_sentence(study: Study) -> str:
    """The best and the worst nation, unless luck could have set them so far apart."""
    best, worst = _best_and_worst(study.nations)
    if not is_clear_gap(worst, best, len(study.nations)):
        return "No nation is clearly ahead of another."
    if within_bot_error(study.plan, (best["score"] - worst["score"]) / 2, 0, study.bot, "nations"):
        return "It takes a stronger bot to tell whether a nation is ahead."
    return (
        f"Of the nations, {best.name} do best with {with_interval(best)} "
        f"and {worst.name} worst with {with_interval(worst)}."
    )


def verdict(study: Study) -> str:
    """The verdict on the corners in a few words."""
    corners, even = study.corners["score"], study.equal_share
    best, worst = str(corners.idxmax()), str(corners.idxmin())
    is_weakness = even - corners[worst] > corners[best] - even + 0.01
    who = worst if is_weakness else best
    who = f"{who}–{opposite(who)}" if study.plan.teams else who
    if study.endings["share"]["unfinished"] > MAX_UNFINISHED:
        return "Too many games have no winner."
    if study.verdict == "fair":
        return "The corners are fair."
    gap = float((corners - even).abs().max())
    if study.verdict == "unfair" and within_bot_error(
        study.plan, gap, study.margin, study.bot, "corners"
    ):
        return f"{who} may win too seldom." if is_weakness else f"{who} may win too often."
    if study.verdict == "unfair":
        return (
            f"Unfair: {who} wins too seldom." if is_weakness else f"Unfair: {who} wins too often."
        )
    if gap > 2 * study.margin / 100:
        return "It takes more games to tell."
    if is_weakness:
        return f"Nearly fair: {who} wins a little less."
    return f"Nearly fair: {who} wins a little more."


def headline(study: Study) -> str:
    """The verdict on the corners, after a warning if too many games had no winner."""
    corners, even, margin = study.corners, study.equal_share, f"{study.margin:g} points"
    furthest = furthest_corner(study)
    unfinished = study.endings.loc["unfinished"]
    warning = ""
    if unfinished["share"] > MAX_UNFINISHED:
        warning = (
            f"{with_interval(unfinished, 'share')} of the games were unfinished, "
            "too many to call this board fair. "
        )
    if study.verdict == "fair":
        return f"The corners are fair: each scores within {margin} of an even {percent(even)}."
    if study.verdict == "unfair":
        best, worst = _best_and_worst(corners)
        return (
            f"{warning}The corners are unfair: {best.name} scores {with_interval(best)} and "
            f"{worst.name} {with_interval(worst)}, where even is {percent(even)}."
        )
    if warning:
        return warning + "The verdict on the corners is undecided."
    return (
        f"The verdict is undecided: {furthest.name} scores {with_interval(furthest)}, which may or "
        f"may not be within {margin} of {percent(even)}. More games would tell."
    )
