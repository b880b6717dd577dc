"""The workshop's page for trying one number at several values."""

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import button, menu, words
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Design, changed_parts
from taulinor.experiments.findings import plan_for_nations
from taulinor.experiments.sweep import (
    CARD_DIALS,
    MAX_VALUES,
    Dial,
    Sweep,
    dials_of,
    plans_along,
    sweep_steps,
)
from taulinor.studies.plan import Plan
from taulinor.studies.tables import TABLE_LABELS, TABLES
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.study_options import side_games
from taulinor.widgets.workshop.experiment_page import ExperimentPage
from taulinor.widgets.workshop.forms import SETTING_LABELS

_HELP = (
    "Bots play the game with one number at several values, and a chart shows what that does to "
    "each nation and to how games end. Your cards stay as they are."
)


class SweepPage(ExperimentPage[Sweep]):
    """Which number to try, and what each value does."""

    _dial = Dial("gold_needed")
    _table = "duel"
    _typed = ""

    def follow(self, card_id: str) -> None:
        """Until a sweep has been started, suggest the card in hand."""
        if not self.task and self._dial.card != card_id:
            self._dial, self._typed = Dial(CARD_DIALS[0], card_id), ""

    def form(self) -> Markup:
        """Which number, which values, and in what kind of game."""
        rules = self._document.work
        if self._dial.card and self._dial.card not in rules.cards:
            self._dial, self._typed = SweepPage._dial, ""
        dial = self._dial
        subjects = {key: card.name for key, card in rules.cards.items()} | {"": "the settings"}
        numbers = {key: key for key in dials_of(rules, dial.card)} if dial.card else SETTING_LABELS
        values = self._typed or " ".join(map(str, dial.nearby(rules)))
        what = controls.line(
            words("Try"),
            menu("subject", subjects, dial.card or "", "dial"),
            menu("number", numbers, dial.number, "dial"),
            words("at"),
            controls.text_box("values", values, "sweep", hint=f"2 to {MAX_VALUES} values"),
            menu("table", TABLE_LABELS, self._table, "dial"),
        )
        form = controls.line(what, self._where("Try them", "sweep"), style="tl-trial")
        return form if self.task else form + controls.paragraph(_HELP)

    def _actions(self, found: Sweep) -> Markup:
        dial = found.dial
        place = dial.place(self._document.work)
        now = dial.value(self._document.work)
        buttons = (
            button(str(value), "put", f"{place}={value}", pressed=value == now)
            for value in found.studies
        )
        return controls.line(words(f"Set {dial.label(self._document.work)} to"), *buttons)

    def _is_current(self, found: Sweep) -> bool:
        """The swept number itself may change, since the sweep does not depend on it."""
        dial, (board, rules) = found.dial, self._design
        try:
            swept = dial.turned(found.rules, dial.value(rules))
        except (KeyError, TaulinorError):
            return False
        return not changed_parts(Design(self._played.board, swept), Design(board, rules))

    @on("dial")
    def _on_dial(self, command: Command) -> None:
        card, number = command.values["subject"] or None, command.values["number"]
        numbers = dials_of(self._document.work, card) if card else tuple(SETTING_LABELS)
        dial = Dial(number if number in numbers else numbers[0], card)
        self._typed = command.values["values"] if dial == self._dial else ""
        self._dial, self._table = dial, command.values["table"]

    @on("sweep")
    def _on_sweep(self, command: Command) -> None:
        from taulinor.reports.sweep import sweep_section  # slow to import

        self._typed, dial = command.values["values"], self._dial
        board, rules = self._design
        plan = plan_for_nations(Plan(board, rules, *TABLES[self._table]))
        plans = plans_along(plan, dial, self._typed.replace(",", " ").split())
        self._start(
            command,
            "Trying each value",
            lambda: sweep_steps(plan.rules, dial, plans, side_games(), self._tasks.run),
            sweep_section,
        )
