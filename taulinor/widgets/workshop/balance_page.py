"""The workshop's page for balancing the nations."""

import dataclasses

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw.controls import button, caveat, element, html, line, paragraph, words
from taulinor.experiments.changes import Design, changed_parts
from taulinor.optimise.cards.balance import (
    ALSO,
    Balancing,
    authors_numbers,
    balance_steps,
    duels_and_others,
)
from taulinor.rules.model import RuleSet
from taulinor.storage.document import Document
from taulinor.studies.plan import Plan
from taulinor.widgets.core.chooser import Chooser
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.live import CountedTables
from taulinor.widgets.core.study_options import side_games
from taulinor.widgets.core.tasks import TaskQueue
from taulinor.widgets.workshop.experiment_page import ExperimentPage
from taulinor.widgets.workshop.locks import locks_markup

_HELP = (
    "Bots look for a few changes that even out the duels, and the other tables that the game is "
    "designed for; it takes some minutes. "
    "Click a number to lock or unlock it."
)
_LOCKED = " The author's stated and inferred ones start locked."
_THOROUGH, _EFFORT = "thorough", 4


class BalancePage(ExperimentPage[Balancing]):
    """The locks, the search, and the changes that it proposes."""

    def __init__(
        self, document: Document[RuleSet], boards: Chooser[Board], tasks: TaskQueue
    ) -> None:
        super().__init__(document, boards, tasks)
        self._clicked: dict[tuple[str, str], bool] = {}
        self._locks_shown = True
        self._asked: set[str] = set()

    @property
    def locked(self) -> set[tuple[str, str]]:
        """The (card id, number) pairs that may not change."""
        rules = self._document.work
        locks = dict.fromkeys(authors_numbers(rules), True) | self._clicked
        return {pair for pair, shut in locks.items() if shut and pair[0] in rules.cards}

    def form(self) -> Markup:
        """The locks, which fold away to make room for a result."""
        start = self._where("Balance", "balance")
        if not self._locks_shown:
            return line(
                button(f"Show locks ({len(self.locked)})", "locks"), start, style="tl-trial"
            )
        locks = locks_markup(self._document.work, self.locked)
        choices = ALSO | {_THOROUGH: "Search longer, and change more"}
        wishes = (
            button(label, "wish", k, pressed=k in self._asked) for k, label in choices.items()
        )
        return html(
            paragraph(_HELP if self._document.work.own else _HELP + _LOCKED),
            locks,
            line(wishes, style="tl-toggles"),
            line(start, style="tl-trial"),
        )

    def _actions(self, found: Balancing) -> Markup | None:
        if not found.changes:
            return None
        if self._is_applied(found):
            return caveat("These changes are in your cards now.")
        apply = button("Apply these changes", "apply", style="tl-main" if found.confirmed else "")
        changes = element("ul", (element("li", each) for each in found.changes))
        return changes + line(apply, words("Undo takes them back.", "tl-soft"))

    def _is_current(self, found: Balancing) -> bool:
        return super()._is_current(found) or self._is_applied(found)

    def _is_applied(self, found: Balancing) -> bool:
        return not changed_parts(Design(self._played.board, found.rules), self._design)

    @on("lock")
    def _on_lock(self, command: Command) -> None:
        card_id, number = command.argument.split("/")
        self._clicked[card_id, number] = (card_id, number) not in self.locked

    @on("wish", quiet=True)
    def _on_wish(self, command: Command) -> None:
        self._asked ^= {command.argument}

    @on("locks", quiet=True)
    def _on_locks(self, command: Command) -> None:
        self._locks_shown = True

    @on("balance")
    def _on_balance(self, command: Command) -> None:
        from taulinor.reports.balancing import balancing_section  # slow to import

        counted = CountedTables(self._document.folder).plans(*self._design)
        plan, others = duels_and_others(counted, Plan(*self._design))
        plan = dataclasses.replace(plan, board=self._design.board)
        locked, self._locks_shown = self.locked, False
        also, effort = self._asked - {_THOROUGH}, _EFFORT if _THOROUGH in self._asked else 1
        self._start(
            command,
            "Balancing the nations",
            lambda: balance_steps(
                plan, self._tasks.run, locked, side_games(), others=others, also=also, effort=effort
            ),
            balancing_section,
        )

    @on("apply")
    def _on_apply(self, command: Command) -> None:
        if self.task and self.task.result and self._is_current(found := self.task.result[0]):
            self._tasks.drop(self.task)  # it would go on to propose other changes
            self.task.state = "done"
            self._document.change(
                dataclasses.replace(
                    self._document.work, cards=found.rules.cards, settings=found.rules.settings
                )
            )
