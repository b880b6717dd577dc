"""The limits that the designer sets on suggestions, and the fields that they have locked."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from taulinor.board.brushes import MIRRORINGS
from taulinor.board.model import Board
from taulinor.board.symmetry import symmetries_of
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.controls import button, line, menu, paragraph
from taulinor.draw.overlay import Overlay
from taulinor.language import Message, Words, tr
from taulinor.optimise.boards.clock import DEFAULT_SECONDS
from taulinor.optimise.boards.limits import Limits
from taulinor.rules.parts import key_words
from taulinor.storage.choices import Choices
from taulinor.widgets.core.commands import Command, on

_LOCKED = "#3d4a5c"
_CHANGES = {
    str(number): Message("{fields:# field|# fields}", fields=number)
    for number in (1, 2, 3, 4, 6, 8, 12)
}
_SECONDS = {
    "15": Message("15 seconds"),
    "60": Message("1 minute"),
    "180": Message("3 minutes"),
    "600": Message("10 minutes"),
}
_COUNTS = {
    "false": Message("may change"),
    "true": Message("keep their numbers"),
    "swap": Message("stay; swap terrain"),
}
_AIMS = {"": Message("the corners"), "setups": Message("the set-ups too")}
_DISTINCT = "distinct"


class LimitsForm:
    """While `locking`, a click on the board locks a field instead of painting it."""

    def __init__(self, design: Callable[[], Design], choices: Choices) -> None:
        self._design, self._choices = design, choices
        self.is_open = self.locking = False
        self._adding = True

    @property
    def limits(self) -> Limits:
        """What the design allows a suggestion to change."""
        return self._design().locks.limits

    @property
    def seconds(self) -> int:
        """How long a search may take."""
        return int(self._choices.among("seconds", [str(DEFAULT_SECONDS), *_SECONDS]))

    def fold(self) -> None:
        """Put the form away."""
        self.is_open = self.locking = False

    def touch(self, command: Command) -> None:
        """A press or drag on the board. One that starts on a locked field unlocks."""
        names, lock = (
            set(command.argument.split()) & self._design().board.fields.keys(),
            self.limits.lock,
        )
        if command.name == "press":
            self._adding = not names & lock
        self._set(lock=lock | names if self._adding else lock - names)

    def overlay(self) -> Overlay:
        """The locked fields."""
        lock = sorted(self.limits.lock)
        return Overlay(
            rings=dict.fromkeys(lock, _LOCKED),
            remarks=dict.fromkeys(lock, tr("Locked: suggestions leave it alone.")),
        )

    def markup(self) -> Markup:
        """The controls, while the form is open."""
        if not self.is_open:
            return Markup()
        limits, board = self.limits, self._design().board
        starts = {"off": tr("may be alike or not"), _DISTINCT: tr("must all differ")}
        starts |= {
            name: tr("keep symmetry: {name}", name=key_words(name)) for name in _symmetries(board)
        }
        chosen = _DISTINCT if limits.distinct_starts else limits.keep_symmetry
        counts = "swap" if limits.swap_terrain else str(limits.keep_counts).lower()
        rows = (
            _row("aim", tr("Even out"), _AIMS, "setups" * limits.setups, "aim"),
            _row(
                "changes", tr("Change at most"), _CHANGES, str(limits.max_changes), "most-changes"
            ),
            _row("counts", tr("Houses, gold, power"), _COUNTS, counts, "keep-counts"),
            _row("starts", tr("The starts"), starts, chosen, "starts"),
            _row("seconds", tr("Search for up to"), _SECONDS, str(self.seconds), "seconds"),
        )
        advice = tr("Click or drag on the board to lock or unlock.") if self.locking else None
        return controls.html(
            rows,
            line(
                controls.words(
                    tr("{fields:# field|# fields} locked", fields=len(limits.lock)), "tl-grow"
                ),
                button(tr("Lock fields"), "locking", pressed=self.locking),
                button(tr("Unlock all"), "unlock", enabled=bool(limits.lock)),
            ),
            paragraph(advice, "tl-soft"),
        )

    def _set(self, **values: object) -> None:
        self._design().locks.limit(**values)

    @on("limits", quiet=True)
    def _on_limits(self, command: Command) -> None:
        self.is_open, self.locking = not self.is_open, False

    @on("aim")
    def _on_aim(self, command: Command) -> None:
        self._set(setups=bool(command.argument))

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
        self._choices.set(seconds=command.argument)

    @on("locking")
    def _on_locking(self, command: Command) -> None:
        self.locking = not self.locking

    @on("unlock")
    def _on_unlock(self, command: Command) -> None:
        self._set(lock=())


def _symmetries(board: Board) -> list[str]:
    own = set(symmetries_of(board))
    return [name for name, needed in MIRRORINGS.items() if needed and own.issuperset(needed)]


def _row(name: str, label: str, choices: Mapping[str, Words], chosen: str, command: str) -> Markup:
    return line(controls.words(label, "tl-grow"), menu(name, label, choices, chosen, command))
