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
_WORTH_SHOWING = 1.25  # times the games on show
_SLOWER_TABLES = 3  # a game of more players takes about so many times as long
_MOST_STRONG = 4_320  # duels; with more, luck is far less than the bot's own error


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
        self._partial: dict[Plan, Study] = {}

    def follow(self, plans: Sequence[Plan]) -> None:
        """With none, rest."""
        if list(dict.fromkeys(plans)) != list(self.playing):
            self._tasks.drop(*self.playing.values())
            self._partial = {}
            self.playing = {
                plan: self.playing.get(plan) or self._task(plan, plans[0]) for plan in plans
            }
            for task in self.playing.values():
                if task.state != "done":
                    self._tasks.add(task)

    def study(self, plan: Plan) -> Study | None:
        """Its games so far. Their tables are slow to make, so a few more games are no news."""
        if (task := self.playing.get(plan)) and task.result:
            return task.result
        old, new = self._partial.get(plan), self._tasks.so_far(plan, _games(plan))
        if new and (not old or not new.partial or new.games >= _WORTH_SHOWING * old.games):
            self._partial[plan] = new
        return self._partial.get(plan)

    def _task(self, plan: Plan, first: Plan) -> Task[Study]:
        checks = _is_strong(plan) and not _is_strong(first)
        purpose = "A stronger bot is checking" if checks else "Playing games"
        return Task(purpose, lambda: [self._tasks.run(plan, _games(plan), purpose)])


def _is_strong(plan: Plan) -> bool:
    return plan.contender.style.name == NATIONS_BOT


def _games(plan: Plan) -> int:
    games = min(default_games(), _MOST_STRONG) if _is_strong(plan) else default_games()
    return max(games // (1 if plan.players == 2 else _SLOWER_TABLES), 1)
