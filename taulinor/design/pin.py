"""The earlier design that today's is compared with."""

from contextlib import suppress
from pathlib import Path

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, collected_warnings
from taulinor.experiments.changes import Variant
from taulinor.language import Message
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import on_offer
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.storage.kinds import BOARD, RULES, titled
from taulinor.storage.snapshots import Snapshot, read_snapshot
from taulinor.storage.versions import versions_in

_BOARD, _RULES = Message("the board “{name}”"), Message("the rules “{name}”")
AS_OPENED = Message("the design as opened")


class Pin:
    """At first, and whenever another board or rule set is opened, it is the design as it then is.
    A version or a file that is pinned takes the place of today's board or rules alone.

    `source` is a key of `offers`, and `name` is how a sentence calls it."""

    def __init__(
        self, boards: Document[Board], rule_sets: Document[RuleSet], choices: Choices
    ) -> None:
        self._boards, self._rule_sets, self._choices = boards, rule_sets, choices
        self._parts: dict[str, Board | RuleSet] = {}
        self._start()
        if choices.get("pinned_on", "") == boards.work.identity:
            with suppress(TaulinorError), collected_warnings():
                self.choose(choices.get("pinned", ""))

    def follow(self) -> Variant:
        """The pinned design, as it is now."""
        if self._openings != (self._boards.openings, self._rule_sets.openings):
            self._start()
            self.choose("")
        today = Variant(self._boards.work, self._rule_sets.work)
        return today._replace(**self._parts) if self._parts else self._opened  # type: ignore[arg-type]

    def offers(self) -> dict[str, str]:
        """A label for each source that may be pinned."""
        folder, identity = self._boards.folder, self._boards.work.identity
        versions = (each for each in versions_in(folder)[0] if each.work.identity == identity)
        offers = {"": AS_OPENED()} | {self.source_of(each): f"“{each.name}”" for each in versions}
        for kind in (BOARD, RULES):
            files = on_offer(kind, folder).items()
            offers |= {f"{kind.key}:{source}": titled(kind, label) for source, label in files}
        return offers | {self.source: offers.get(self.source, self.name)}

    def source_of(self, version: Snapshot[Board]) -> str:
        """That of a named version. It holds if the folder is moved."""
        return f"version:{version.path.relative_to(self._boards.folder).as_posix()}"

    def choose(self, source: str) -> None:
        """Pin another board or rule set, against which changes are then shown."""
        kind, _, file = source.partition(":")
        work: Board | RuleSet | None = None
        name = AS_OPENED()
        if kind == "version":
            version = read_snapshot(BOARD, self._boards.folder / Path(file), self._boards.folder)
            kind, work, name = BOARD.key, version.work, f"“{version.name}”"
        elif kind in (BOARD.key, RULES.key):
            work = (BOARD if kind == BOARD.key else RULES).load(file)
            name = (_BOARD if kind == BOARD.key else _RULES)(name=work.name)
        self.source, self.name, self._parts = source, name, {} if work is None else {kind: work}
        self._choices.set(pinned=source, pinned_on=self._boards.work.identity)

    def _start(self) -> None:
        self._openings = self._boards.openings, self._rule_sets.openings
        self._opened = Variant(self._boards.work, self._rule_sets.work)
        self._parts = {}
        self.source, self.name = "", AS_OPENED()
