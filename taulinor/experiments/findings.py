"""What a study shows beyond luck, in plain words, and whether stronger play agrees."""

import math
from typing import Any

import numpy as np
import pandas as pd

from taulinor.bots.styles import LADDER, PRACTISED, STYLES
from taulinor.errors import TaulinorError
from taulinor.experiments.contrasts import LineupOutcomes
from taulinor.experiments.questions import Question, questions
from taulinor.files.arguments import public
from taulinor.language import tr, translatable
from taulinor.stats.corrections import holm
from taulinor.stats.differences import Estimate
from taulinor.stats.intervals import Z95, quantile
from taulinor.studies.doubt import distance
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.summary import percent
from taulinor.words import bot_label

HOLDS, DEPENDS, UNCHECKED = (
    translatable("holds under stronger play"),
    translatable("depends on the bot"),
    translatable("not yet checked"),
)
FALSE_ALARMS = 0.05

_COLUMNS = (
    *("kind", "subject", "finding", "figures", "status"),
    *("score", "expected", "size", "low", "high", "p", "games", "bot"),
    *("check_score", "check_size", "check_low", "check_high", "check_games", "check_bot"),
    *("doubt", "claimed"),
)
_SUBJECTS = {
    "corner": "corners",
    "corner × nation": "corner_nations",
    "seating": "matchups",
    "nation": "nations",
    "matchup": "matchups",
    "turn order": "order",
}


@public
def findings(study: Study, check: Study | None = None) -> pd.DataFrame:
    """A row for each finding, the largest first; `attrs["tested"]` counts the questions asked.

    `size` is the gap between `score` and `expected`, and `low` and `high` bound its luck.
    It is `claimed`, and told on screen, if it exceeds the margin by more than its `doubt`.
    `check` is a study of the same game by a stronger bot. Its `check_size` is negative where it
    points the other way.

    It asks of corners, nations, corner × nation, matchups, seating and turn order. Holm's
    correction covers them all, so at most one study in twenty has a finding that is only luck. That
    holds for a number of games chosen beforehand. Intervals are not widened, and a gap that only
    just made the list is probably overstated.

    A gap "holds" in the check if it is at least half as large there and differs from zero. It
    "depends on the bot" if it is under half as large and differs from the first gap. Both are at
    5%, and not corrected for their number. A search can check only if it tries as many turns as
    "quick-search" and twice the study's, and only such a search can check your own bot, which as a
    check is itself taken on trust. A practised bot can check any other, and is checked only by a
    longer search on a practice.
    """
    if check:
        require_comparable(study, check)
    tally, second = LineupOutcomes(study), LineupOutcomes(check) if check else None
    asked = _distinct(study.plan, tally)
    rows = []
    for (question, found), p in zip(asked, holm([each.p for _, each in asked]), strict=True):
        if p > FALSE_ALARMS:
            continue
        way, score = 1 if found.value > 0 else -1, tally.score(question.seats)
        expected = min(max(score - found.value, 0), 1)
        row: dict[str, Any] = {
            "kind": question.kind,
            "subject": question.subject,
            "finding": question.claim(way > 0) + ".",
            "figures": question.figures(score=percent(score), expected=percent(expected)),
            "status": UNCHECKED,
            "expected": expected,
            "p": p,
            **_measured("", study, question, score, found, way),
        }
        luck = max(row["high"] - row["size"], row["size"] - row["low"])
        row["doubt"] = math.hypot(luck, distance(study.plan, _SUBJECTS[question.kind]))
        row["claimed"] = row["size"] - row["doubt"] > study.margin / 100
        if check and second:
            again = second.estimate(question.weights)
            row |= _measured("check_", check, question, second.score(question.seats), again, way)
            if is_stronger(check.bot, study.bot):
                row["status"] = _status(found, again)
        rows.append(row)
    rows.sort(key=lambda row: -row["size"])
    table = pd.DataFrame(rows, columns=_COLUMNS)
    table.attrs["tested"] = len(asked)
    return table


def is_stronger(bot: str, than: str) -> bool:
    """By the ladder, above which stands practice. A search must try as many turns as quick-search,
    and twice as many as another search. Only a search is trusted to beat the designer's own bot;
    they may vouch for theirs."""
    (name, turns), (other, other_turns) = _name_and_budget(bot), _name_and_budget(than)
    if name not in STYLES:
        return bot != than
    if (name == "practised") != (other == "practised"):
        return name == "practised" and turns >= STYLES[name].budget
    if turns:
        enough = max(STYLES["quick-search"].budget, 2 * other_turns)
        return turns >= enough or other in ("random", "basic")
    return other in LADDER[: LADDER.index(name)]


def _name_and_budget(bot: str) -> tuple[str, int]:
    name, _, budget = bot.partition(":")
    if name not in STYLES:
        return name, 0
    return name, int(budget) if budget.isdecimal() else STYLES[name].budget


def require_comparable(study: Study, check: Study) -> None:
    """Refuse a check that is of another game, or by no stronger a bot. Any search may give a
    practised study a second opinion, which sets no status."""
    games = [
        (each.board.rows, each.rules, each.plan.sides, each.plan.lineups) for each in (study, check)
    ]
    if games[0] != games[1]:
        raise TaulinorError(tr("The check must be a study of the same board, rules and players."))
    if not is_stronger(check.bot, study.bot) and not (
        study.plan.contender.style.kind == PRACTISED and check.plan.contender.style.searches
    ):
        raise TaulinorError(
            tr(
                "The check needs a stronger bot than the study's {bot} bot.",
                bot=bot_label(study.bot),
            )
        )


def _distinct(plan: Plan, tally: LineupOutcomes) -> list[tuple[Question, Estimate]]:
    """That A beats B and that B loses to A is one question: counted once, and told upward."""
    kept: dict[int, tuple[Question, Estimate]] = {}
    for question in questions(plan):
        weights = question.weights
        values = np.rint(tally.values(weights) * 1e9).astype(np.int64).ravel()
        if not values.any():  # the schedule itself makes this difference nothing
            continue
        key = hash((values * np.sign(values[values.nonzero()[0][0]])).tobytes())
        found = tally.estimate(weights)
        if key not in kept or kept[key][1].value < 0 < found.value:
            kept[key] = question, found
    return list(kept.values())


def _measured(
    prefix: str, study: Study, question: Question, score: float, found: Estimate, way: int
) -> dict[str, Any]:
    size, half = way * found.value, quantile(freedom=found.freedom) * found.error
    games = question.lineups * study.games // len(question.seats)
    figures = {
        "score": score,
        "size": size,
        "low": max(size - half, -1),
        "high": min(size + half, 1),
    }
    return {prefix + k: v for k, v in {**figures, "games": games, "bot": study.bot}.items()}


def _status(found: Estimate, again: Estimate) -> str:
    """The check must lie nearer to one answer, the same gap or none, and rule the other out."""
    size, repeated = abs(found.value), again.value * np.sign(found.value)
    if repeated >= size / 2:
        return HOLDS if again.p < FALSE_ALARMS else UNCHECKED
    return DEPENDS if size - repeated > Z95 * np.hypot(found.error, again.error) else UNCHECKED
