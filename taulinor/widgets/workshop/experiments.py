"""The workshop's page that looks for better numbers: all at once, or one at several values."""

from collections.abc import Callable

from markupsafe import Markup

from taulinor.design.design import Design
from taulinor.design.tasks import Task
from taulinor.draw import controls
from taulinor.draw.controls import (
    Content,
    button,
    caveat,
    element,
    html,
    line,
    menu,
    paragraph,
    words,
)
from taulinor.draw.locks import locks_markup
from taulinor.experiments.changes import changed_parts
from taulinor.experiments.sweep import CARD_DIALS, MAX_VALUES, Dial, Sweep, dials_of
from taulinor.language import Message, cached_by_language, tr
from taulinor.optimise.cards.balance import ALSO
from taulinor.optimise.cards.result import MAY, Balancing
from taulinor.reports.section import Section
from taulinor.rules.parts import key_words
from taulinor.storage.choices import Choices
from taulinor.studies.tables import TABLE_LABELS
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.workshop.forms import SETTING_LABELS

_HELP = Message(
    "Balance looks for a few changes that even out the nations at every table that counts, and "
    "takes some minutes. Or try one number at several values. Nothing changes until you say so."
)
_LOCKS = Message("Click a number to lock or unlock it.")
_AUTHORS = Message("The author's stated and inferred ones start locked.")
_STALE = Message(
    "The rules or the board have changed since this was played, so its figures are put away. Play "
    "it again, or undo the change."
)
_THOROUGH, _EFFORT = "thorough", 4
_WISHES = ALSO | {_THOROUGH: Message("Search longer, and change more")}
_FIRST_DIAL = Dial("gold_needed")


class ExperimentsPage:
    """The two forms, and under them the answer of whichever was started last."""

    def __init__(self, choices: Choices, design: Callable[[], Design]) -> None:
        self._choices, self._design = choices, design
        self._dial, self._typed, self._scheduler = _FIRST_DIAL, "", ""
        self._shows_sweep, self._shows_locks = False, True

    @property
    def task(self) -> Task[Sweep] | Task[Balancing] | None:
        """The one whose answer is on show."""
        jobs = self._design().jobs
        return jobs.sweeping if self._shows_sweep else jobs.balancing

    def suggest(self, card_id: str) -> None:
        """Until a sweep has been started, offer to try the card in hand."""
        if not self._design().jobs.sweeping and self._dial.card != card_id:
            self._dial, self._typed = Dial(CARD_DIALS[0], card_id), ""

    def markup(self) -> Markup:
        """The page with Balance and the sweep, and the answer of either."""
        design = self._design()
        locked, asked = design.locks.numbers, self._choices.get("wishes", [])
        hint = tr("Other computers (Dask), if any")
        balance = line(
            button(tr("Balance the nations"), "balance", style="tl-main"),
            button(
                tr("Hide the locks")
                if self._shows_locks
                else tr("Locks ({locked})", locked=len(locked)),
                "locks",
            ),
            (button(label, "wish", key, pressed=key in asked) for key, label in _WISHES.items()),
        )
        finer = line(
            words(tr("Where whole numbers are too coarse, it may also")),
            (button(label, "wish", key, pressed=key in asked) for key, label in MAY.items()),
        )
        where = element(
            "input",
            type="text",
            name="scheduler",
            value=self._scheduler,
            placeholder=hint,
            aria_label=hint,
        )
        locks = (
            paragraph(f"{_LOCKS} {_AUTHORS}" if not design.rules.own else _LOCKS),
            locks_markup(design.rules, locked),
        )
        return html(
            None if self.task else paragraph(_HELP),
            controls.box(balance, finer, line(self._sweep_form(design), where, style="tl-trial")),
            locks if self._shows_locks else None,
            self._answer(design),
        )

    def _sweep_form(self, design: Design) -> Content:
        rules = design.rules
        if self._dial.card and self._dial.card not in rules.cards:
            self._dial, self._typed = _FIRST_DIAL, ""
        dial, tables = self._dial, {key: TABLE_LABELS[key] for key in design.tables}
        subjects = {key: card.name for key, card in rules.cards.items()} | {"": tr("the settings")}
        numbers = (
            {key: key_words(key) for key in dials_of(rules, dial.card)}
            if dial.card
            else SETTING_LABELS
        )
        values = self._typed or " ".join(map(str, dial.nearby(rules)))
        return (
            words(tr("Or try")),
            menu("subject", tr("Card or rule"), subjects, dial.card or "", "dial"),
            menu("number", tr("Number to try"), numbers, dial.number, "dial"),
            words(Message("at", "try it at 2 3 4")),
            controls.text_box(
                "values",
                values,
                "sweep",
                hint=tr("2 to {limit} values", limit=MAX_VALUES),
            ),
            menu("table", tr("Kind of game"), tables, self._choices.among("table", tables), "dial"),
            button(tr("Try them"), "sweep"),
        )

    def _answer(self, design: Design) -> Content:
        if not (self.task and self.task.result):
            return None
        if not (found := design.jobs.swept if self._shows_sweep else design.jobs.balanced):
            return caveat(_STALE)
        section = _section_of(found)
        return section.answer, _actions(found, design), section.evidence

    def _take_scheduler(self, command: Command, shows_sweep: bool) -> str | None:
        self._scheduler = command.values.get("scheduler", "").strip()
        self._shows_sweep, self._shows_locks = shows_sweep, False
        return self._scheduler or None

    @on("lock")
    def _on_lock(self, command: Command) -> None:
        self._design().locks.toggle_number(*command.argument.split("/"))

    @on("wish", quiet=True)
    def _on_wish(self, command: Command) -> None:
        asked = self._choices.get("wishes", [])
        self._choices.set(wishes=sorted({*asked} ^ {command.argument}))

    @on("locks", quiet=True)
    def _on_locks(self, command: Command) -> None:
        self._shows_locks = not self._shows_locks

    @on("balance")
    def _on_balance(self, command: Command) -> None:
        asked = self._choices.get("wishes", [])
        also, effort = (
            [key for key in ALSO | MAY if key in asked],
            _EFFORT if _THOROUGH in asked else 1,
        )
        self._design().jobs.balance(also, effort, self._take_scheduler(command, False))

    @on("apply")
    def _on_apply(self, command: Command) -> None:
        self._design().jobs.apply_balance()

    @on("dial")
    def _on_dial(self, command: Command) -> None:
        card, number = command.values["subject"] or None, command.values["number"]
        numbers = dials_of(self._design().rules, card) if card else tuple(SETTING_LABELS)
        dial = Dial(number if number in numbers else numbers[0], card)
        self._typed, self._dial = command.values["values"] if dial == self._dial else "", dial
        self._choices.set(table=command.values["table"])

    @on("sweep")
    def _on_sweep(self, command: Command) -> None:
        design, self._typed = self._design(), command.values["values"]
        values, table = (
            self._typed.replace(",", " ").split(),
            self._choices.among("table", design.tables),
        )
        design.jobs.sweep(self._dial, values, table, self._take_scheduler(command, True))


@cached_by_language(2)
def _section_of(found: Sweep | Balancing) -> Section:
    # Slow to import.
    from taulinor.reports.balancing import balancing_section
    from taulinor.reports.sweep import sweep_section

    return sweep_section(found) if isinstance(found, Sweep) else balancing_section(found)


def _actions(found: Sweep | Balancing, design: Design) -> Markup | None:
    if isinstance(found, Sweep):
        dial, rules = found.dial, design.rules
        place, now = dial.place(rules), dial.value(rules)
        buttons = (button(str(v), "put", f"{place}={v}", pressed=v == now) for v in found.studies)
        return line(words(tr("Set {number} to", number=dial.label(rules))), buttons)
    if not found.changes:
        return None
    if not changed_parts(found.after, design):
        return caveat(tr("These changes are in your design now."))
    apply = button(tr("Apply these changes"), "apply", style="tl-main" if not found.partial else "")
    changes = element("ul", (element("li", each) for each in found.changes))
    return changes + line(apply, words(tr("Undo takes them back."), "tl-soft"))
