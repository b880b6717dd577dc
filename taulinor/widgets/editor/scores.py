"""Live fairness: each corner's score at each table that counts, restarted after every stroke."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.bots.styles import NATIONS_BOT
from taulinor.draw.controls import box, button, details, element, html, line, paragraph, words
from taulinor.experiments.compare import corner_changes
from taulinor.experiments.findings import plan_with_bot
from taulinor.reports.overview import basis_of, score_scale
from taulinor.rules.model import RuleSet
from taulinor.studies.doubt import plus_minus
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.summary import verdict
from taulinor.studies.tables import TABLE_LABELS, table_of
from taulinor.widgets.core.chooser import Chooser
from taulinor.widgets.core.live import CountedTables, LiveStudies
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.tasks import TaskQueue
from taulinor.words import bot_label

_changes = lru_cache(maxsize=8)(corner_changes)


class LiveScores:
    """Studies the current board, then the pinned one, then any others that await a verdict. If the
    designer pauses for longer, a stronger bot plays the current board again."""

    def __init__(self, rules: Chooser[RuleSet], tables: CountedTables, tasks: TaskQueue) -> None:
        self._rules, self._tables, self.studies = rules, tables, LiveStudies(tasks)
        self._current: list[Plan] | None = None
        self._pinned: dict[str, Plan] = {}

    def follow(self, board: Board, pinned: Board, others: Sequence[Board]) -> None:
        """Study these boards."""
        self._current, pins = self._plans(board), self._plans(pinned)
        self._pinned = {table_of(plan): plan for plan in pins}
        waiting = [plan for other in others for plan in self._plans(other)[:1]]
        self.studies.follow([*self._current, *pins, *waiting, *map(_stronger, self._current)])

    def rest(self) -> None:
        """Leave the computer to the brush."""
        self._current = None
        self.studies.follow([])

    def verdict_on(self, board: Board) -> str:
        """The verdict on one of the boards followed, with its basis; nothing until it is in."""
        if not (plans := self._plans(board)):
            return "It cannot be played yet."
        if not (study := self.studies.study(plans[0])) or study.partial:
            return ""
        games = f"{study.games:,} {study.plan.describe()}"
        return f"{verdict(study)} From {games} by the {bot_label(study.bot)} bot."

    def markup(self, pinned_name: str) -> Markup:
        """For each table a short verdict and the corners; then the nations, and how sure it is."""
        if self._current is None:
            return paragraph("The games start again when you lift the brush.", "tl-lead")
        if not self._current:
            return paragraph("This board cannot be played yet. See its problems.", "tl-lead")
        tables = {plan: self._best(plan) for plan in self._current}
        notes = [
            "The green band is fair.",
            f"▲▼ is the change in points from {pinned_name}, where it is more than luck.",
            *(basis_of(study) for study in tables.values() if study),
            self._rules.current.note,
        ]
        waiting = next(
            (task for task in self.studies.playing.values() if task.state != "done"), None
        )
        content = (
            [self._table(plan, study) for plan, study in tables.items()],
            _nations(self.studies.study(_stronger(self._current[0]))),
            progress(waiting, stop=None),
            details("How sure is this?", (paragraph(note, "tl-soft") for note in notes)),
        )
        return element("div", content, data_finished=not waiting)

    def _plans(self, board: Board) -> list[Plan]:
        return self._tables.plans(board, self._rules.current)

    def _best(self, plan: Plan) -> Study | None:
        refined = self.studies.study(_stronger(plan))
        return refined if refined and not refined.partial else self.studies.study(plan)

    def _table(self, plan: Plan, best: Study | None) -> Markup:
        key = table_of(plan)
        # A verdict read off a running study would be right less often than it claims.
        said = verdict(best) if best and not best.partial else "Playing…"
        heading = line(
            element(
                "span",
                [words(f"{TABLE_LABELS[key]}. ", "tl-soft"), words(said, "tl-lead")],
                "tl-grow",
            ),
            button("Why?", "why", key),
            style="tl-verdict",
        )
        if not best:
            return box(heading, style="tl-table")
        now, pinned = self.studies.study(plan), self._pinned.get(key)
        before = self.studies.study(pinned) if pinned and pinned != plan else None
        changes = _changes(before, now).iterrows() if before and now else ()
        rows, more = best.corners, {corner: _change(row) for corner, row in changes}
        if plan.teams:
            teams = {"NW": "NW–SE", "NE": "NE–SW"}
            rows, more = (
                rows.iloc[:2].rename(index=teams),
                {teams.get(str(c)): v for c, v in more.items()},
            )
        picture = score_scale(best, rows, "corners", more)
        luck = 50 * (rows["high"] - rows["low"]).max()
        return element(
            "div",
            [heading, picture],
            "tl-table",
            data_table=key,
            data_games=best.games,
            data_luck=luck,
        )


def _stronger(plan: Plan) -> Plan:
    return plan_with_bot(plan, NATIONS_BOT)


def _change(row: Any) -> str:
    if row["low"] <= 0 <= row["high"]:
        return ""
    return f" {'▲' if row['change'] > 0 else '▼'}{100 * abs(row['change']):.0f}"


def _nations(study: Study | None) -> Markup:
    if not study:
        return html()
    scores = ", ".join(
        f"{nation} {row['score']:.0%} ±{plus_minus(study.plan, row, 'nations'):.0f}"
        for nation, row in study.nations.iterrows()
    )
    return paragraph(f"Nations in {study.plan.describe()}: {scores}.", "tl-soft")
