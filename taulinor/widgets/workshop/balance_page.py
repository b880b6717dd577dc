"""The workshop's page for balancing the nations."""

from taulinor.draw import controls
from taulinor.draw.controls import button, element, paragraph, words
from taulinor.optimise.cards.balance import Balancing, authors_numbers, balance_steps
from taulinor.rules.model import RuleSet
from taulinor.storage.document import WorkDesk
from taulinor.studies.plan import Plan
from taulinor.widgets.core.chooser import BoardChooser
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.tasks import TaskQueue
from taulinor.widgets.dashboard.study_run import side_games
from taulinor.widgets.workshop.locks import locks_markup
from taulinor.widgets.workshop.trial import Trial

_HELP = (
    "Bots look for a few changes that bring the duels nearer to even; it takes some minutes. "
    "Click a number to lock or unlock it. The author's stated and inferred ones start locked."
)


class BalancePage(Trial):
    """A section for the commands "lock", "locks", "balance" and "apply"."""

    def __init__(self, desk: WorkDesk[RuleSet], chooser: BoardChooser, agenda: TaskQueue) -> None:
        super().__init__(desk, chooser, agenda)
        self.found: Balancing | None = None
        self._clicked: dict[tuple[str, str], bool] = {}
        self._locks_shown = True

    @property
    def locked(self) -> set[tuple[str, str]]:
        """The (card id, number) pairs that may not change."""
        rules = self._desk.work
        wishes = dict.fromkeys(authors_numbers(rules), True) | self._clicked
        return {pair for pair, shut in wishes.items() if shut and pair[0] in rules.cards}

    def form(self) -> str:
        """The locks, which fold away to make room for a result."""
        locks = "" if self._locks_shown else button(f"Show locks ({len(self.locked)})", "locks")
        start = element("div", locks + self._where("Balance", "balance"), "tl-line tl-trial")
        if not self._locks_shown:
            return start
        return paragraph(_HELP) + locks_markup(self._desk.work, self.locked) + start

    def actions(self) -> str:
        """The changes, and the button that takes them."""
        found = self.found
        if found and found.changes and self._is_on_desk(found.rules):
            return paragraph("These changes are in your cards now.", "tl-caveat")
        if not (found and found.changes) or self._is_outdated():
            return super().actions()
        changes = element("ul", "".join(element("li", words(each)) for each in found.changes))
        apply = button("Apply these changes", "apply", style="tl-main" * found.confirmed)
        return changes + controls.line(apply, words("Undo takes them back.", "tl-soft"))

    def _on_lock(self, command: Command) -> None:
        card_id, number = command.argument.split("/")
        self._clicked[card_id, number] = (card_id, number) not in self.locked

    def _on_locks(self, command: Command) -> None:
        self._locks_shown = True

    def _on_balance(self, command: Command) -> None:
        from taulinor.reports.balancing import balancing_section  # slow to import

        def deliver(found: Balancing) -> None:
            self.found, self.section = found, balancing_section(found)

        plan, locked = Plan(self._chooser.board, self._desk.work), self.locked
        self.found, self._locks_shown = None, False
        self._start(
            command,
            plan,
            "Balancing the nations",
            lambda: balance_steps(plan, self._agenda.run, locked, side_games()),
            deliver,
        )

    def _on_apply(self, command: Command) -> None:
        if self.found and not self._is_outdated():
            if self._task in self._agenda:  # it would go on to propose other changes
                self._agenda.clear()
                self._task = None
            self._desk.change(self.found.rules.renamed(self._desk.work.name))
