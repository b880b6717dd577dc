"""Live fairness: each corner's score, restarted after every stroke."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.art import CORNER_COLOURS
from taulinor.draw.controls import box, element, paragraph
from taulinor.errors import TaulinorError
from taulinor.experiments.compare import corner_changes
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.summary import headline, percent, with_interval
from taulinor.widgets.core.chooser import Chooser
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.study_options import TABLE_LABELS, TABLES, default_games
from taulinor.widgets.core.tasks import Task, TaskQueue


class LiveScores:
    """Studies the current board, then the pinned one, then any others that await a verdict."""

    def __init__(self, rules: Chooser[RuleSet], tasks: TaskQueue) -> None:
        self.table = "duel"
        self._rules, self._tasks = rules, tasks
        self._plans: list[Plan | None] = []
        self._playing: dict[Plan | None, Task[Study]] = {}

    def follow(self, boards: Sequence[Board]) -> None:
        """Study these boards: the current, the pinned, and others. With none, rest."""
        plans = [self._plan_for(board) for board in boards]
        if plans != self._plans:
            self._tasks.drop(*self._playing.values())
            self._playing = {p: self._playing.get(p) or self._task(p) for p in plans if p}
            self._plans = plans
            for task in self._playing.values():
                if task.state != "done":
                    self._tasks.add(task)

    def verdict_on(self, board: Board) -> str:
        """The verdict on one of the boards followed, with its basis; nothing until it is in."""
        if not (plan := self._plan_for(board)):
            return f"It cannot be played by {TABLE_LABELS[self.table]}."
        study = self._study(plan)
        return f"{headline(study)} {_basis(study)}" if study and not study.partial else ""

    def markup(self, pinned_name: str) -> Markup:
        """The verdict, a bar for each corner, and how sure it all is."""
        if not self._plans:
            return paragraph("The games start again when you lift the brush.", "tl-lead")
        current, pinned = self._plans[:2]
        if not current:
            table = TABLE_LABELS[self.table]
            return paragraph(
                f"This board cannot be played by {table} yet. See its problems.", "tl-lead"
            )
        study, waiting = self._study(current), progress(self._playing[current], stop=None)
        if not study:
            return waiting
        before = self._study(pinned) if pinned and pinned != current else None
        notes = ["A score is the share of games won; the green band is fair.", _basis(study)]
        if before:
            notes.append(f"▲▼ is the change in points from {pinned_name}; ≈ may be luck.")
        # A verdict read off a running study would be right less often than it claims.
        verdict = waiting if study.partial else paragraph(headline(study), "tl-lead")
        content = (
            box(verdict, style="tl-verdict"),
            _bars(study, before),
            paragraph(_worst_seat(study)),
            paragraph(" ".join([*notes, study.rules.note]), "tl-soft"),
        )
        return element("div", content, data_games=study.games, data_finished=not study.partial)

    def _plan_for(self, board: Board) -> Plan | None:
        """The live study of a board, whatever it is called; None if it cannot be played."""
        with suppress(TaulinorError):
            return Plan(Board(board.rows), self._rules.current, *TABLES[self.table])
        return None

    def _task(self, plan: Plan) -> Task[Study]:
        return Task("Playing games", lambda: [self._tasks.run(plan, default_games())])

    def _study(self, plan: Plan) -> Study | None:
        task = self._playing.get(plan)
        return (task and task.result) or self._tasks.so_far(plan, default_games())

    @on("table")
    def _on_table(self, command: Command) -> None:
        self.table = command.argument


def _basis(study: Study) -> str:
    return f"From {study.games:,} {study.plan.describe()} by the {study.bot} bot; 95% intervals."


def _bars(study: Study, before: Study | None) -> Markup:
    corners, even = study.corners, study.equal_share
    changes = corner_changes(before, study) if before else None
    reach = max(0.12, 1.1 * (corners["high"].max() - even), 1.1 * (even - corners["low"].min()))

    def across(share: float) -> str:
        return f"{50 + 50 * (share - even) / reach:.1f}%"

    rows = []
    for corner, score in corners.iterrows():
        colour, margin = CORNER_COLOURS[str(corner)], study.margin / 100
        bar = Markup(
            f'<svg><rect x="{across(even - margin)}" width="{100 * margin / reach:.1f}%" '
            'height="18" '
            'fill="#5fa85f" opacity=".28"/><line x1="50%" x2="50%" y2="18" stroke="#888"/>'
            f'<line x1="{across(score["low"])}" x2="{across(score["high"])}" y1="9" y2="9" '
            f'stroke="currentColor" stroke-width="2"/><circle cx="{across(score["score"])}" cy="9" '
            f'r="4" fill="{colour}" stroke="currentColor"/></svg>'
        )
        half = 100 * max(score["high"] - score["score"], score["score"] - score["low"])
        figure = element("b", f"{score['score']:.1%}") + controls.words(f" ±{half:.1f}", "tl-soft")
        cells = [controls.corner_tag(str(corner)), bar, figure]
        if changes is not None and corner in changes.index:
            cells.append(_change(changes.loc[str(corner)]))
        attributes = {"data_corner": corner, "data_score": score["score"], "data_half": half}
        rows.append(element("tr", (element("td", cell) for cell in cells), "", **attributes))
    return element("table", rows, "tl-scores", title=f"Shaded: near {percent(even)}")


def _change(row: Any) -> Markup:
    sign = "▲" if row["low"] > 0 else "▼" if row["high"] < 0 else "≈"
    half = controls.words(f" ±{100 * (row['high'] - row['change']):.1f}", "tl-soft")
    return controls.html(f"{sign} {100 * row['change']:+.1f}", half)


def _worst_seat(study: Study) -> str:
    """The corner that suits a nation least, measured against that nation's own average."""
    cells = study.corner_nations
    gaps = cells["score"].sub(study.nations["score"], level="nation")
    corner, nation = gaps.index[int(gaps.argmin())]
    return (
        f"{corner} suits {nation} least: they score {with_interval(cells.iloc[gaps.argmin()])}, "
        f"against {study.nations['score'][nation]:.1%} from all corners."
    )
