"""The workshop's page for trying one number at several values."""

from taulinor.draw import controls
from taulinor.draw.controls import button, element, menu, words
from taulinor.errors import TaulinorError
from taulinor.experiments.sweep import CARD_DIALS, MAX_VALUES, Dial, Sweep, plans_along, sweep_steps
from taulinor.studies.plan import Plan
from taulinor.widgets.core.surface import Command
from taulinor.widgets.dashboard.study_run import side_games
from taulinor.widgets.editor.scores import TABLES
from taulinor.widgets.workshop.forms import SETTING_LABELS
from taulinor.widgets.workshop.trial import Trial


class SweepPage(Trial):
    """A section for the commands "dial" and "sweep"."""

    sweep: Sweep | None = None
    _dial = Dial("gold_needed")
    _table = next(iter(TABLES))
    _typed = ""

    def follow(self, card_id: str) -> None:
        """Until a sweep has been started, suggest the card in hand."""
        if not self._task and self._dial.card != card_id:
            self._dial, self._typed = Dial(CARD_DIALS[0], card_id), ""

    def form(self) -> str:
        """Which number, which values, and in what kind of game."""
        rules = self._desk.work
        if self._dial.card and self._dial.card not in rules.cards:
            self._dial, self._typed = SweepPage._dial, ""
        dial = self._dial
        subjects = {key: card.name for key, card in rules.cards.items()} | {"": "the settings"}
        numbers = {key: key for key in CARD_DIALS} if dial.card else SETTING_LABELS
        values = self._typed or " ".join(map(str, dial.nearby(rules)))
        what = controls.line(
            words("Try"),
            menu("subject", subjects, dial.card or "", "dial"),
            menu("number", numbers, dial.number, "dial"),
            words("at"),
            controls.text_box("values", values, "sweep", hint=f"2 to {MAX_VALUES} values"),
            menu("table", list(TABLES), self._table, "dial"),
        )
        return element("div", what + self._where("Sweep", "sweep"), "tl-line tl-trial")

    def actions(self) -> str:
        """A button to take each value."""
        if not self._task:
            return controls.paragraph(
                "Bots play the game with one number at several values, and a chart shows what "
                "that does to each nation and to how games end. Your cards stay as they are."
            )
        if not (self.sweep and self.section) or self._is_outdated():
            return super().actions()
        dial = self.sweep.dial
        place = f"cards/{dial.card}/{dial.number}" if dial.card else f"settings//{dial.number}"
        now = dial.value(self._desk.work)
        buttons = (
            button(str(value), "put", f"{place}={value}", pressed=value == now)
            for value in self.sweep.studies
        )
        return controls.line(words(f"Set {dial.label(self._desk.work)} to"), *buttons)

    def _is_outdated(self) -> bool:
        """The swept number itself may change, since the sweep does not depend on it."""
        if not self.sweep:
            return False
        dial, swept, now = self.sweep.dial, self.sweep.rules, self._desk.work
        try:
            value = dial.value(now)
            ours, theirs = (dial.turned(dial.turned(r, value + 1), value) for r in (swept, now))
        except (KeyError, TaulinorError):
            return super()._is_outdated()
        return ours.renamed(theirs.name) != theirs

    def _on_dial(self, command: Command) -> None:
        card, number = command.values["subject"] or None, command.values["number"]
        numbers = CARD_DIALS if card else tuple(SETTING_LABELS)
        dial = Dial(number if number in numbers else numbers[0], card)
        self._typed = command.values["values"] if dial == self._dial else ""
        self._dial, self._table = dial, command.values["table"]

    def _on_sweep(self, command: Command) -> None:
        from taulinor.reports.sweep import sweep_section  # slow to import

        def deliver(sweep: Sweep) -> None:
            self.sweep, self.section = sweep, sweep_section(sweep)

        self._typed = command.values["values"]
        dial, rules, run = self._dial, self._desk.work, self._agenda.run
        plan = Plan(self._chooser.board, rules, *TABLES[self._table])
        plans = plans_along(plan, dial, self._typed.replace(",", " ").split())
        self.sweep = None
        self._start(
            command,
            plan,
            "Sweeping",
            lambda: sweep_steps(rules, dial, plans, side_games(), run),
            deliver,
        )
