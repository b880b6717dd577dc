"""The design in hand, which every screen draws and sends its commands to.

There is one for each pair of a board `Document` and one of rules, and every job can be done on it
without a widget. Its `tasks` are one thread; `games` stores plans by what the engine sees of them,
so a new name replays nothing; the `coach` practises; and the `assessor` publishes one study for
each table, which all views read.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from taulinor.board.model import Board
from taulinor.design.assessment import Assessment
from taulinor.design.assessor import Assessor
from taulinor.design.coach import Coach
from taulinor.design.effort import usual_effort
from taulinor.design.games import Games
from taulinor.design.history import History
from taulinor.design.jobs import Jobs
from taulinor.design.locks import Locks
from taulinor.design.pin import Pin
from taulinor.design.previewing import Brush, Previewing
from taulinor.design.tasks import LOCK, TaskQueue
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import HasDesign, changed_parts
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.storage.bookmark import Bookmark
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.storage.kinds import BOARD, RULES
from taulinor.studies.plan import Plan
from taulinor.studies.tables import TABLES

_AUTHORS_TABLES: tuple[str, ...] = ("duel", "teams")  # what he drew his board for
_DUELS = {"duel", "across"}
_DESIGNS: "WeakValueDictionary[tuple[int, int], Design]" = WeakValueDictionary()


class Design:
    """A board and rules with their history, the tables that count, and what the bots make of them.

    It has one queue of `tasks`, one store of `games` and one `coach`. Once asked to `assess`, it
    keeps its `assessment` and `history` up to date, and is `previewing` any brush that it is given
    to `hold`. `jobs` are the longer questions. Whoever changes one of its documents directly calls
    `follow` afterwards. An `effort` under 1 shrinks all its work."""

    def __init__(
        self, boards: Document[Board], rule_sets: Document[RuleSet], effort: float | None = None
    ) -> None:
        self.boards, self.rule_sets, self.folder = boards, rule_sets, boards.folder
        self.effort = effort or usual_effort()
        self.reopens = bool(boards.bookmark or rule_sets.bookmark)
        choices = Choices(self.folder if self.reopens else None, "design")
        self.locks, self.pin = Locks(boards, rule_sets, choices), Pin(boards, rule_sets, choices)
        self.tasks = TaskQueue()
        self.games, self.coach = Games(self.tasks, self._take_in), Coach(self.tasks, self.effort)
        self.assessor = Assessor(self.tasks, self.games, self.coach, self.effort, self._take_in)
        self.jobs, self.previewing, self.history = Jobs(self), Previewing(self), History(self)
        self._brush: Brush | None = None
        self._table_mark, self._tables = Bookmark(self.folder, "tables"), _AUTHORS_TABLES
        self._is_assessing = self._is_painting = False
        self._followed: object = None
        _DESIGNS[id(boards), id(rule_sets)] = self
        self.follow()

    @classmethod
    def of(cls, boards: Document[Board], rule_sets: Document[RuleSet]) -> "Design":
        """The one design that these two documents make."""
        return _DESIGNS.get((id(boards), id(rule_sets))) or cls(boards, rule_sets)

    @classmethod
    def open(
        cls,
        board: Board | PathLike = "standard",
        rules: RuleSet | PathLike = "standard",
        *,
        folder: PathLike = ".",
        reopen: bool = False,
        effort: float | None = None,
    ) -> "Design":
        """A design with documents of its own. With `reopen`, it is as it was left."""
        place = user_path(folder)
        documents: list[Document[Any]] = [Document(BOARD, place), Document(RULES, place)]
        for document, source in zip(documents, (board, rules), strict=True):
            document.open(source)
            if reopen:
                document.reopen()
        return cls(documents[0], documents[1], effort)

    @property
    def board(self) -> Board:
        """Assigning a board is one step that can be undone; a name or a path is opened."""
        return self.boards.work

    @board.setter
    def board(self, source: Board | Path | str) -> None:
        self._assign(self.boards, source)

    @property
    def rules(self) -> RuleSet:
        """The rule set, which is assigned as the board is."""
        return self.rule_sets.work

    @rules.setter
    def rules(self, source: RuleSet | Path | str) -> None:
        self._assign(self.rule_sets, source)

    @property
    def tables(self) -> tuple[str, ...]:
        """The ids of those that count, duels first. Every design in a folder shares them."""
        chosen = self._table_mark.read()[0].split() or self._tables
        return tuple(key for key in TABLES if key in chosen) or _AUTHORS_TABLES

    def toggle_table(self, key: str) -> None:
        """Let a table count, or no longer. One always does, and only one kind of duel."""
        with LOCK:
            now = set(self.tables)
            chosen = (
                now - {key} if key in now else now - (_DUELS if key in _DUELS else set()) | {key}
            )
            self._tables = tuple(sorted(chosen or now))
            self._table_mark.write(" ".join(self._tables), "")
            self.follow()

    def plans(self, variant: HasDesign | None = None) -> dict[str, Plan]:
        """For each table that counts, at which this design or a variant of it can be played."""
        plans, variant = {}, variant or self
        for key in self.tables:
            with suppress(TaulinorError):
                plans[key] = Plan(variant.board, variant.rules, *TABLES[key])
        return plans

    @property
    def assessment(self) -> Assessment:
        """The best evidence so far."""
        return self.assessor.assessment

    @property
    def is_settled(self) -> bool:
        """Whether every table has its final study, at no less than the usual effort. Only then are
        minutes spent on questions that nobody has asked."""
        return self.effort >= 1 and self.assessment.final == set(self.assessment.tables)

    def assess(self) -> None:
        """From now on, have games played unasked."""
        with LOCK:
            self._is_assessing = True
            self.follow()

    def hold(self, brush: Brush | None) -> None:
        """Find out what this brush would do on each field; or stop doing so."""
        with LOCK:
            if brush != self._brush:
                self._brush = brush
                self.previewing.follow(self.plans() if self.assessment.tables else {}, brush)

    def rest(self, is_painting: bool) -> None:
        """During a stroke there are no scores, and the computer is left to the brush."""
        self._is_painting = is_painting

    def follow(self) -> bool:
        """Catch up with the documents, and tell the listeners if that changes anything."""
        with LOCK:
            pinned, is_wanted = self.pin.follow(), self._is_assessing and not self._is_painting
            state = self.board, self.rules, self.tables, pinned, is_wanted
            if state == self._followed:
                return False
            self._followed = state
            self.jobs.follow()
            earlier = self.plans(pinned) if is_wanted and changed_parts(pinned, self) else {}
            self.assessor.follow(plans := self.plans() if is_wanted else {}, earlier)
            self.previewing.follow(plans, self._brush)
            self.tasks.announce()
            return True

    def wait(self) -> Assessment:
        """Return when all that was begun is done, or raise what went wrong."""
        self.tasks.wait()
        return self.assessment

    def close(self) -> None:
        """Stop all work. The documents stay open, since another design may have them too."""
        with LOCK:
            _DESIGNS.pop((id(self.boards), id(self.rule_sets)), None)
            self.tasks.close()
            self.coach.close()

    def _assign(self, document: Document[Any], source: object) -> None:
        with LOCK:
            try:
                document.assign(source)
            finally:
                self.follow()

    def _take_in(self) -> None:
        if self.assessor.update():
            self.history.take_in()
            self.tasks.announce()
