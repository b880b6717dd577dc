"""Scores that follow the designer's work, at the tables that count."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.bots.styles import NATIONS_BOT
from taulinor.draw.controls import button, details, line
from taulinor.errors import TaulinorError
from taulinor.rules.model import RuleSet
from taulinor.storage.bookmark import Bookmark
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.tables import TABLE_LABELS, TABLES
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.study_options import default_games
from taulinor.widgets.core.tasks import Task, TaskQueue
from taulinor.words import listed

_AUTHORS = ["duel", "teams"]  # what he drew his board for
_DUELS = {"duel", "across"}
_SLOWER_TABLES = 3  # a game of more players takes about so many times as long


class CountedTables:
    """The designer's choice, which every page on the folder shares."""

    def __init__(self, folder: Path) -> None:
        self._bookmark = Bookmark(folder, "tables")
        self._chosen = _AUTHORS

    @property
    def keys(self) -> list[str]:
        """Their ids, duels first."""
        chosen = self._bookmark.read()[0].split() or self._chosen
        return [key for key in TABLES if key in chosen] or _AUTHORS

    def plans(self, board: Board, rules: RuleSet) -> list[Plan]:
        """For those at which this can be played, whatever the board is called."""
        plans = []
        for key in self.keys:
            with suppress(TaulinorError):
                plans.append(Plan(Board(board.rows), rules, *TABLES[key]))
        return plans

    def markup(self) -> Markup:
        """The choice, folded away."""
        keys = self.keys
        toggles = (
            button(label, "table", key, pressed=key in keys) for key, label in TABLE_LABELS.items()
        )
        names = listed(TABLE_LABELS[key].lower() for key in keys)
        return details(f"Designed for {names}", line(toggles, style="tl-toggles"))

    @on("table")
    def _on_table(self, command: Command) -> None:
        key, keys = command.argument, set(self.keys)
        chosen = (
            keys - {key} if key in keys else keys - (_DUELS if key in _DUELS else set()) | {key}
        )
        self._chosen = sorted(chosen or keys)
        self._bookmark.write(" ".join(self._chosen), "")


class LiveStudies:
    """Plays some plans in order, in place of those that it followed before."""

    def __init__(self, tasks: TaskQueue) -> None:
        self._tasks = tasks
        self.playing: dict[Plan, Task[Study]] = {}

    def follow(self, plans: Sequence[Plan]) -> None:
        """With none, rest."""
        if list(dict.fromkeys(plans)) != list(self.playing):
            self._tasks.drop(*self.playing.values())
            self.playing = {plan: self.playing.get(plan) or self._task(plan) for plan in plans}
            for task in self.playing.values():
                if task.state != "done":
                    self._tasks.add(task)

    def study(self, plan: Plan) -> Study | None:
        """Its games so far."""
        task = self.playing.get(plan)
        return (task and task.result) or self._tasks.so_far(plan, _games(plan))

    def _task(self, plan: Plan) -> Task[Study]:
        is_strong = plan.contender.style.name == NATIONS_BOT
        purpose = "A stronger bot is checking" if is_strong else "Playing games"
        return Task(purpose, lambda: [self._tasks.run(plan, _games(plan), purpose)])


def _games(plan: Plan) -> int:
    return max(default_games() // (1 if plan.players == 2 else _SLOWER_TABLES), 1)
