"""The limits that the designer sets on suggestions, and the fields that they have locked."""

import dataclasses

from markupsafe import Markup

from taulinor.board.brushes import MIRRORINGS
from taulinor.board.model import Board
from taulinor.board.symmetry import symmetries_of
from taulinor.draw import controls
from taulinor.draw.controls import button, line, menu, paragraph
from taulinor.draw.overlay import Overlay
from taulinor.optimise.boards.clock import DEFAULT_SECONDS
from taulinor.optimise.boards.limits import Limits
from taulinor.widgets.core.commands import Command, on
from taulinor.words import counted

_LOCKED = "#3d4a5c"
_CHANGES = {str(number): counted(number, "field") for number in (1, 2, 3, 4, 6, 8, 12)}
_SECONDS = {"15": "15 seconds", "60": "1 minute", "180": "3 minutes", "600": "10 minutes"}
_COUNTS = {"false": "may change", "true": "keep their numbers", "swap": "stay; swap terrain"}
_DISTINCT = "distinct"


class LimitsForm:
    """While `locking`, a click on the board locks a field instead of painting it."""

    def __init__(self) -> None:
        self.limits, self.seconds = Limits(), DEFAULT_SECONDS
        self.locking = False
        self._adding = True
        self._names: frozenset[str] = frozenset()

    def follow(self, board: Board) -> None:
        """Drop what no longer applies: a new outline renames the fields."""
        if (names := frozenset(board.fields)) != self._names:
            self._names = names
            self.unlock()
        if self.limits.symmetries and self.limits.keep_symmetry not in _symmetries(board):
            self._set(keep_symmetry="off")

    def unlock(self) -> None:
        """Free every field."""
        self._set(lock=())

    def touch(self, command: Command) -> None:
        """A press or drag on the board. One that starts on a locked field unlocks."""
        names, lock = set(command.argument.split()) & self._names, self.limits.lock
        if command.name == "press":
            self._adding = not names & lock
        self._set(lock=lock | names if self._adding else lock - names)

    def overlay(self) -> Overlay:
        """The locked fields."""
        lock = sorted(self.limits.lock)
        return Overlay(
            rings=dict.fromkeys(lock, _LOCKED),
            remarks=dict.fromkeys(lock, "Locked: suggestions leave it alone."),
        )

    def markup(self, board: Board) -> Markup:
        """The controls."""
        limits = self.limits
        starts = {"off": "may be alike or not", _DISTINCT: "must all differ"}
        starts |= {name: f"keep symmetry: {name}" for name in _symmetries(board)}
        chosen = _DISTINCT if limits.distinct_starts else limits.keep_symmetry
        counts = "swap" if limits.swap_terrain else str(limits.keep_counts).lower()
        rows = {
            "Change at most": menu("changes", _CHANGES, str(limits.max_changes), "most-changes"),
            "Houses, gold, power": menu("counts", _COUNTS, counts, "keep-counts"),
            "The starts": menu("starts", starts, chosen, "starts"),
            "Search for up to": menu("seconds", _SECONDS, str(self.seconds), "seconds"),
        }
        advice = "Click or drag on the board to lock or unlock." if self.locking else None
        return controls.html(
            (line(controls.words(name, "tl-grow"), each) for name, each in rows.items()),
            line(
                controls.words(f"{counted(len(limits.lock), 'field')} locked", "tl-grow"),
                button("Lock fields", "locking", pressed=self.locking),
                button("Unlock all", "unlock", enabled=bool(limits.lock)),
            ),
            paragraph(advice, "tl-soft"),
        )

    def _set(self, **values: object) -> None:
        self.limits = dataclasses.replace(self.limits, **values)  # type: ignore[arg-type]

    @on("most-changes")
    def _on_most_changes(self, command: Command) -> None:
        self._set(max_changes=command.argument)

    @on("keep-counts")
    def _on_keep_counts(self, command: Command) -> None:
        self._set(keep_counts=command.argument == "true", swap_terrain=command.argument == "swap")

    @on("starts")
    def _on_starts(self, command: Command) -> None:
        distinct = command.argument == _DISTINCT
        self._set(distinct_starts=distinct, keep_symmetry="off" if distinct else command.argument)

    @on("seconds")
    def _on_seconds(self, command: Command) -> None:
        self.seconds = int(command.argument)

    @on("locking")
    def _on_locking(self, command: Command) -> None:
        self.locking = not self.locking

    @on("unlock")
    def _on_unlock(self, command: Command) -> None:
        self.unlock()


def _symmetries(board: Board) -> list[str]:
    own = set(symmetries_of(board))
    return [name for name, needed in MIRRORINGS.items() if needed and own.issuperset(needed)]
