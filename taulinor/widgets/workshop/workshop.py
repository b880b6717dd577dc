"""The card workshop: cards, nations and settings, and what they do to the game."""

import ipywidgets

from taulinor.draw import controls
from taulinor.draw.controls import button
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.reports.section import Section
from taulinor.reports.section_markup import above_chart, below_chart
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.storage.document import WorkDesk
from taulinor.storage.kinds import RULES
from taulinor.widgets.core.activity import activity_markup
from taulinor.widgets.core.chart import ChartBox
from taulinor.widgets.core.chooser import BoardChooser, BoardSource
from taulinor.widgets.core.file_bar import DESK_KEYS
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.tasks import TaskQueue
from taulinor.widgets.core.widget import Widget, row
from taulinor.widgets.workshop.balance_page import BalancePage
from taulinor.widgets.workshop.forms import gallery, nation_tabs
from taulinor.widgets.workshop.kills import flags_markup, kills_markup
from taulinor.widgets.workshop.rule_commands import RuleCommands
from taulinor.widgets.workshop.rulesbar import RulesBar
from taulinor.widgets.workshop.sweep_page import SweepPage
from taulinor.widgets.workshop.trial import Trial

_PAGES = {
    "cards": "Cards",
    "nations": "Nations",
    "settings": "Settings",
    "sweep": "Sweep a number",
    "balance": "Balance the nations",
}
_LOOKING = ("card", "nation", "page", "helped")
_STATUS = '<div class="tl-line tl-activity">{activity}{cancel}</div>'
_FIGHTS = '{title}<div class="tl-scroll">{flags}{table}</div>'


class CardWorkshop(Widget):
    """Edit a rule set, see who kills whom, sweep a number, and balance the nations. Games are
    played on `board`, which may be an `Editor`'s. Rule sets are saved under `folder`."""

    def __init__(
        self,
        rules: RuleSet | PathLike = "standard",
        board: BoardSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        self._desk = desk = WorkDesk(RULES, user_path(folder).absolute(), rules)
        chooser = BoardChooser(board, folder)
        super().__init__()
        self._page, self._helped = "cards", False
        self._shown: Section | None = None
        self._agenda = TaskQueue(self._lock, self._show_status, self._show_news, self._report)
        self._lay_out()
        self._files = RulesBar(desk, self._top, self.notify, self._on_dismiss)
        self._tinkering = RuleCommands(desk, self.notify)
        self._sweep = SweepPage(desk, chooser, self._agenda)
        balance = BalancePage(desk, chooser, self._agenda)
        self._trials: dict[str, Trial] = {"sweep": self._sweep, "balance": balance}
        self._sections = [self._files, self._tinkering, chooser, *self._trials.values()]
        self._files.offer_draft()
        with self._lock:
            self._refresh()

    def _lay_out(self) -> None:
        self._top, self._tabs, self._status = (self._surface() for _ in range(3))
        self._decks, self._form = self._surface(), self._surface()
        self._gallery, self._fights = self._surface("tl-board"), self._surface("tl-fights")
        self._choices, self._above, self._below = (self._surface() for _ in range(3))
        self._actions, self._chart = self._surface(), ChartBox()
        self._top.keys_wanted = list(DESK_KEYS)
        bench = ipywidgets.VBox([self._decks, self._gallery, self._form]).add_class("tl-bench")
        self._editing = row(bench, self._fights)
        answer = [self._above, self._actions, self._chart, self._below]
        self._trying = ipywidgets.VBox([self._choices, *answer])
        body = ipywidgets.VBox([self._editing, self._trying.add_class("tl-trying")])
        body.add_class("tl-body")
        self.children = [self._top, self._notice, self._tabs, self._status, body]
        self.add_class("tl-workshop")

    @property
    def rules(self) -> RuleSet:
        """The rule set as it is now. Assigning to it is one step that can be undone."""
        return self._desk.work

    @rules.setter
    def rules(self, rules: RuleSet | PathLike) -> None:
        with self._lock:
            self._desk.change(load_rules(rules))
            self._refresh()

    def close(self) -> None:
        """Stop playing, and remove the workshop from the page."""
        if hasattr(self, "_agenda"):  # also called on one that failed to open
            self._agenda.clear()
        super().close()

    def dispatch(self, command: Command) -> None:
        with self._lock:
            # An error goes with the next attempt, but not with the click that left a bad box.
            if "tl-error" in self._notice.markup and command.name not in _LOOKING:
                self._on_dismiss()
            super().dispatch(command)

    def _refresh(self) -> None:
        self._files.show()
        self._tabs.markup = controls.tabs(_PAGES, self._page, "page")
        self._show_status()
        trial = self._trials.get(self._page)
        self._editing.layout.display = "none" if trial else None
        self._trying.layout.display = None if trial else "none"
        if trial:
            self._show_trial(trial)
        else:
            self._show_forms()

    def _show_forms(self) -> None:
        rules, forms, on_cards = self.rules, self._tinkering.forms, self._page == "cards"
        card = self._tinkering.card if on_cards else ""
        self._decks.markup = nation_tabs(rules, self._tinkering.nation) if on_cards else ""
        self._gallery.markup = gallery(rules, card) if on_cards else ""
        other_form = forms.nations if self._page == "nations" else forms.settings
        self._form.markup = forms.card(card) if on_cards else other_form()
        tip = "Each stands beside a friend who gives strength and one who gives a shield"
        title = controls.line(
            controls.words("Hits needed to kill", "tl-lead tl-grow"),
            button("With Cooperation", "helped", pressed=self._helped, tip=tip),
        )
        table = kills_markup(rules, card, helped=self._helped)
        self._fights.show(_FIGHTS, title=title, flags=flags_markup(rules), table=table)

    def _show_trial(self, trial: Trial) -> None:
        self._choices.show("{form}", form=trial.form())
        self._actions.show("{actions}", actions=trial.actions())
        if trial.section is not self._shown:
            self._shown = section = trial.section
            self._above.markup = above_chart(section) if section else ""
            self._below.markup = below_chart(section) if section else ""
        self._chart.show(trial.section.figure if trial.section else None)

    def _show_news(self) -> None:
        with self._reporting():
            self._refresh()

    def _show_status(self) -> None:
        if activity := self._agenda.activity:
            cancel = button("Cancel", "cancel")
            self._status.show(_STATUS, activity=activity_markup(activity), cancel=cancel)
        else:
            self._status.show("")

    def _on_key(self, command: Command) -> None:
        self._route(DESK_KEYS[command.argument])

    def _on_page(self, command: Command) -> None:
        if (self._page, command.argument) == ("cards", "sweep"):
            self._sweep.follow(self._tinkering.card)
        self._page = command.argument

    def _on_helped(self, command: Command) -> None:
        self._helped = not self._helped

    def _on_cancel(self, command: Command) -> None:
        self._agenda.clear()
