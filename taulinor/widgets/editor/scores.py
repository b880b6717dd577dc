"""Live fairness: each corner's score, restarted after every stroke."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.art import CORNER_COLOURS
from taulinor.draw.controls import element, paragraph
from taulinor.errors import TaulinorError, located
from taulinor.experiments.compare import corner_changes
from taulinor.files.values import Whole
from taulinor.rules.model import RuleSet
from taulinor.studies.fairness import DEFAULT_GAMES
from taulinor.studies.plan import MAX_GAMES, Plan
from taulinor.studies.progress import PREPARING
from taulinor.studies.simulation import usable_cores
from taulinor.studies.study import Study
from taulinor.studies.summary import headline, percent, with_interval
from taulinor.widgets.core.background import Background, Update
from taulinor.widgets.core.surface import Command

TABLES = {
    "2 players": (2, False),
    "3 players": (3, False),
    "4 players": (4, False),
    "2 teams of 2": (4, True),
}


def default_games() -> int:
    """The size of a widget's study. Tests shrink it with TAULINOR_GAMES."""
    with located("TAULINOR_GAMES"):
        return Whole(1, MAX_GAMES)(os.environ.get("TAULINOR_GAMES") or DEFAULT_GAMES)


class LiveScores:
    """Studies the current board, then the pinned one, then any others that await a verdict."""

    def __init__(
        self,
        rules: RuleSet,
        lock: AbstractContextManager[Any],
        on_news: Callable[[Update], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self.table = "2 players"
        self.rules, self._on_news, self._on_error = rules, on_news, on_error
        self._plans: list[Plan | None] = []
        self._updates: dict[Plan, Update] = {}
        self._trouble = ""
        # One core is left for painting.
        self.background = Background(self._receive, self._fail, lock, max(usable_cores() - 1, 1))

    def plan_for(self, board: Board) -> Plan | None:
        """The live study of a board, whatever it is called; None if it cannot be played."""
        with suppress(TaulinorError):
            return Plan(Board(board.rows), self.rules, *TABLES[self.table])
        return None

    def follow(self, boards: Sequence[Board]) -> None:
        """Study these boards: the current, the pinned, and others. With none, rest."""
        plans = [self.plan_for(board) for board in boards]
        if plans != self._plans:
            self._plans, self._trouble = plans, ""
            self._updates = {plan: news for plan, news in self._updates.items() if plan in plans}
            self.background.ask([plan for plan in plans if plan], default_games())

    def verdict_on(self, board: Board) -> str:
        """The verdict on one of the boards followed, with its basis; nothing until it is in."""
        plan = self.plan_for(board)
        if not plan:
            return f"It cannot be played by {self.table}."
        update = self._updates.get(plan)
        if not update or not update.finished or not update.study:
            return ""
        return f"{headline(update.study)} {_basis(update.study)}"

    def markup(self, pinned_name: str) -> str:
        """The verdict, a bar for each corner, and how sure it all is."""
        if not self._plans:
            return paragraph("The games start again when you lift the brush.", "tl-lead")
        current, pinned = (plan and self._updates.get(plan) for plan in self._plans[:2])
        if self._trouble or not self._plans[0]:
            reason = f"This board cannot be played by {self.table} yet. See its problems."
            return paragraph(self._trouble or reason, "tl-lead")
        if not current or not current.study:
            waiting = PREPARING if current and current.progress.preparing else "Playing games…"
            return paragraph(waiting, "tl-lead") + element("progress")
        study, progress = current.study, current.progress
        before = pinned.study if pinned and pinned is not current else None
        # A verdict read off a running study would be right less often than it claims.
        verdict = headline(study) if current.finished else "Playing games; the scores are settling…"
        basis = f"A score is the share of games won; the green band is fair. {_basis(study)}"
        if before:
            basis += f" ▲▼ is the change in points from {pinned_name}; ≈ may be luck."
        return element(
            "div",
            element("div", paragraph(verdict, "tl-lead"), "tl-verdict")
            + _bars(study, before)
            + element("progress", value=progress.played, max=progress.games)
            * (not current.finished)
            + paragraph(_worst_seat(study))
            + paragraph(f"{basis} {self.rules.note}", "tl-soft"),
            data_games=study.games,
            data_finished=current.finished,
        )

    def _receive(self, update: Update) -> None:
        self._updates[update.plan] = update
        self._on_news(update)

    def _fail(self, error: Exception) -> None:
        self._trouble = "The games could not be played."
        self._on_error(error)

    def _on_table(self, command: Command) -> None:
        self.table = command.argument


def _basis(study: Study) -> str:
    return f"From {study.games:,} {study.plan.describe()} by the {study.bot} bot; 95% intervals."


def _bars(study: Study, before: Study | None) -> str:
    corners, even = study.corners, study.equal_share
    changes = corner_changes(before, study) if before else None
    reach = max(0.12, 1.1 * (corners["high"].max() - even), 1.1 * (even - corners["low"].min()))

    def across(share: float) -> str:
        return f"{50 + 50 * (share - even) / reach:.1f}%"

    rows = []
    for corner, score in corners.iterrows():
        colour, margin = CORNER_COLOURS[str(corner)], study.margin / 100
        bar = (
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
        rows.append(element("tr", "".join(element("td", cell) for cell in cells), "", **attributes))
    return element("table", "".join(rows), "tl-scores", title=f"Shaded: near {percent(even)}")


def _change(row: Any) -> str:
    sign = "▲" if row["low"] > 0 else "▼" if row["high"] < 0 else "≈"
    half = controls.words(f" ±{100 * (row['high'] - row['change']):.1f}", "tl-soft")
    return f"{sign} {100 * row['change']:+.1f}{half}"


def _worst_seat(study: Study) -> str:
    """The corner that suits a nation least, measured against that nation's own average."""
    cells = study.corner_nations
    gaps = cells["score"].sub(study.nations["score"], level="nation")
    corner, nation = gaps.index[int(gaps.argmin())]
    return (
        f"{corner} suits {nation} least: they score {with_interval(cells.iloc[gaps.argmin()])}, "
        f"against {study.nations['score'][nation]:.1%} from all corners."
    )
