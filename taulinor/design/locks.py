"""What the designer lets suggestions and Balance change."""

import dataclasses
import zlib
from contextlib import suppress

from taulinor.board.model import Board
from taulinor.board.symmetry import symmetries_of
from taulinor.errors import TaulinorError
from taulinor.optimise.boards.limits import Limits
from taulinor.optimise.cards.balance import authors_numbers
from taulinor.rules.model import RuleSet
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document


class Locks:
    """Kept with the design's other choices."""

    def __init__(
        self, boards: Document[Board], rule_sets: Document[RuleSet], choices: Choices
    ) -> None:
        self._boards, self._rule_sets, self._choices = boards, rule_sets, choices

    @property
    def limits(self) -> Limits:
        """Those on suggestions, as far as they apply to the board as it is now."""
        limits = Limits()
        with suppress(TaulinorError, TypeError):
            limits = Limits(**self._choices.get("limits", {}))
        if self._choices.get("limits_for", 0) != self._outline:
            limits = dataclasses.replace(limits, lock=frozenset())
        if limits.symmetries and not {*limits.symmetries} <= {*symmetries_of(self._boards.work)}:
            limits = dataclasses.replace(limits, keep_symmetry="off")
        return limits

    def limit(self, **values: object) -> None:
        """Change some of the limits."""
        limits = vars(dataclasses.replace(self.limits, **values))  # type: ignore[arg-type]
        self._choices.set(
            limits=limits | {"lock": sorted(limits["lock"])}, limits_for=self._outline
        )

    @property
    def numbers(self) -> set[tuple[str, str]]:
        """The (card id, number) pairs that Balance may not change; at first, the author's."""
        rules, clicked = self._rule_sets.work, self._choices.get("numbers", {})
        authors = authors_numbers(rules)
        pairs = ((key, number) for key, card in rules.cards.items() for number in card.numbers)
        return {pair for pair in pairs if clicked.get("/".join(pair), pair in authors)}

    def toggle_number(self, card_id: str, number: str) -> None:
        """Lock or unlock one."""
        clicked = {f"{card_id}/{number}": (card_id, number) not in self.numbers}
        self._choices.set(numbers=self._choices.get("numbers", {}) | clicked)

    @property
    def _outline(self) -> int:
        """Locked fields belong to one board, and a new outline renames them."""
        board = self._boards.work
        return zlib.crc32(" ".join([board.identity, *board.fields]).encode())
