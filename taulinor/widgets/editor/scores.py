"""Live fairness: each corner's score, restarted after every stroke."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.bots.styles import NATIONS_BOT
from taulinor.draw import controls
from taulinor.draw.art import CORNER_COLOURS
from taulinor.draw.controls import box, element, paragraph
from taulinor.errors import TaulinorError
from taulinor.experiments.compare import corner_changes
from taulinor.experiments.findings import plan_with_bot
from taulinor.rules.model import RuleSet
from taulinor.studies.doubt import plus_minus
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.summary import headline, percent, with_interval
from taulinor.widgets.core.chooser import Chooser
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.study_options import TABLE_LABELS, TABLES, default_games
from taulinor.widgets.core.tasks import Task, TaskQueue

_REFINING = "Refining with a stronger bot"


class LiveScores:
    """Studies the current board, then the pinned one, then any others that await a verdict. If the
    designer pauses for longer, a stronger bot plays the current board again."""

    def __init__(self, rules: Chooser[RuleSet], tasks: TaskQueue) -> None:
        self.table = "duel"
        self._rules, self._tasks = rules, tasks
        self._plans: list[Plan | None] = []
        self._playing: dict[Plan | None, Task[Study]] = {}

    def follow(self, boards: Sequence[Board]) -> None:
        """Study these boards: the current, the pinned, and others. With none, rest."""
        plans = [self._plan_for(board) for board in boards]
        plans += [plan and plan_with_bot(plan, NATIONS_BOT) for plan in plans[:1]]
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
        current, pinned, *_, stronger = self._plans
        if not current or not stronger:
            table = TABLE_LABELS[self.table]
            return paragraph(
                f"This board cannot be played by {table} yet. See its problems.", "tl-lead"
            )
        study, waiting = self._study(current), progress(self._playing[current], stop=None)
        if not study:
            return waiting
        before = self._study(pinned) if pinned and pinned != current else None
        refined = self._study(stronger)
        best = refined if refined and not refined.partial else study
        notes = [
            "A score is the share of games won; the green band is fair.",
            _basis(best),
            "The ± allows for luck, and for how far stronger play has been found to differ.",
        ]
        if before:
            notes.append(
                f"▲▼ is the change in points from {pinned_name}, by the {study.bot} bot; "
                "≈ may be luck."
            )
        # A verdict read off a running study would be right less often than it claims.
        verdict = waiting if best.partial else paragraph(headline(best), "tl-lead")
        content = [
            box(verdict, style="tl-verdict"),
            _bars(best, corner_changes(before, study) if before else None),
        ]
        if refined:
            content.append(_nations(refined))
        if best is study and not study.partial:
            content.append(progress(self._playing[stronger], stop=None))
        content.append(paragraph(" ".join([*notes, study.rules.note]), "tl-soft"))
        return element("div", content, data_games=best.games, data_finished=best is refined)

    def _plan_for(self, board: Board) -> Plan | None:
        """The live study of a board, whatever it is called; None if it cannot be played."""
        with suppress(TaulinorError):
            return Plan(Board(board.rows), self._rules.current, *TABLES[self.table])
        return None

    def _task(self, plan: Plan) -> Task[Study]:
        purpose = _REFINING if plan.contender.style.name == NATIONS_BOT else "Playing games"
        return Task(purpose, lambda: [self._tasks.run(plan, default_games(), purpose)])

    def _study(self, plan: Plan) -> Study | None:
        task = self._playing.get(plan)
        return (task and task.result) or self._tasks.so_far(plan, default_games())

    @on("table")
    def _on_table(self, command: Command) -> None:
        self.table = command.argument


def _basis(study: Study) -> str:
    return f"From {study.games:,} {study.plan.describe()} by the {study.bot} bot; 95% intervals."


def _bars(study: Study, changes: Any) -> Markup:
    corners, even = study.corners, study.equal_share
    halves = corners.apply(plus_minus, axis=1, subject="corners") / 100
    reach = max(0.12, 1.1 * ((corners["score"] - even).abs() + halves).max())

    def across(share: float) -> str:
        return f"{50 + 50 * (share - even) / reach:.1f}%"

    rows = []
    for corner, score in corners.iterrows():
        colour, margin = CORNER_COLOURS[str(corner)], study.margin / 100
        low, high = (score["score"] + way * halves[str(corner)] for way in (-1, 1))
        bar = Markup(
            f'<svg><rect x="{across(even - margin)}" width="{100 * margin / reach:.1f}%" '
            'height="18" '
            'fill="#5fa85f" opacity=".28"/><line x1="50%" x2="50%" y2="18" stroke="#888"/>'
            f'<line x1="{across(low)}" x2="{across(high)}" y1="9" y2="9" '
            f'stroke="currentColor" stroke-width="2"/><circle cx="{across(score["score"])}" cy="9" '
            f'r="4" fill="{colour}" stroke="currentColor"/></svg>'
        )
        half = 100 * halves[str(corner)]
        figure = element("b", f"{score['score']:.1%}") + controls.words(f" ±{half:.1f}", "tl-soft")
        cells = [controls.corner_tag(str(corner)), bar, figure]
        if changes is not None and corner in changes.index:
            cells.append(_change(changes.loc[str(corner)]))
        luck = 50 * (score["high"] - score["low"])
        attributes = {"data_corner": corner, "data_score": score["score"], "data_luck": luck}
        rows.append(element("tr", (element("td", cell) for cell in cells), "", **attributes))
    return element("table", rows, "tl-scores", title=f"Shaded: near {percent(even)}")


def _change(row: Any) -> Markup:
    sign = "▲" if row["low"] > 0 else "▼" if row["high"] < 0 else "≈"
    half = controls.words(f" ±{100 * (row['high'] - row['change']):.1f}", "tl-soft")
    return controls.html(f"{sign} {100 * row['change']:+.1f}", half)


def _nations(study: Study) -> Markup:
    """The nations' scores so far; and once all is played, the worst seat."""
    scores = ", ".join(
        f"{nation} {row['score']:.0%} ±{plus_minus(row, 'nations'):.0f}"
        for nation, row in study.nations.iterrows()
    )
    if study.partial:
        return paragraph(f"After {study.games:,} games by the {study.bot} bot: {scores}.")
    return paragraph(f"Nations: {scores}. {_worst_seat(study)}")


def _worst_seat(study: Study) -> str:
    """The corner that suits a nation least, measured against that nation's own average."""
    cells = study.corner_nations
    gaps = cells["score"].sub(study.nations["score"], level="nation")
    corner, nation = gaps.index[int(gaps.argmin())]
    return (
        f"{corner} suits {nation} least: they score {with_interval(cells.iloc[gaps.argmin()])}, "
        f"against {study.nations['score'][nation]:.1%} from all corners."
    )
