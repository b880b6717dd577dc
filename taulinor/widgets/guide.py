"""The app's first visit: look around, or be led through entering one's own game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from markupsafe import Markup

from taulinor.board.shapes import new_board
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.controls import button, element, line, words
from taulinor.draw.questions import QUESTIONS
from taulinor.files.shipped import RULE_SETS
from taulinor.language import Message, tr
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.storage.bookmark import Bookmark
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices
from taulinor.widgets.core.widget import Widget

_WELCOME = Message("Welcome. The board and cards on show are stand-ins that we made up.")
_DONE, _LATER = "done", "later "


class _Step(NamedTuple):
    """What to do, on which tab, and the commands that bring that tab to it."""

    title: str
    advice: str
    tab: str
    commands: tuple[Command, ...] = ()


class Guide:
    """A line above the app's own tabs, where all the work is done. A reload finds it at its
    step."""

    def __init__(self, design: Design, turn_to: Callable[[str], Widget], notices: Notices) -> None:
        self._design, self._turn_to, self._notices = design, turn_to, notices
        self._bookmark = Bookmark(design.folder, "guide")
        # Nothing, _DONE, or a step's number, maybe after _LATER.
        self._at = self._bookmark.read()[0]

    def markup(self) -> Markup:
        """The line; nothing once the designer has chosen to look around, or is through."""
        if not self._at and not (self._design.boards.path or self._design.rule_sets.path):
            choices = (
                button(tr("Look around"), "guide-close"),
                button(tr("Enter my game"), "guide-start", style="tl-main"),
            )
            return line(words(_WELCOME, "tl-grow"), choices, style="tl-notice")
        if (number := self._number) is None:
            return Markup()
        steps = self._steps()
        step, own = steps[number], None
        if number == 0:
            own = controls.text_box(
                "designer",
                self._design.rules.designer,
                "guide-next",
                hint=tr("Your name"),
                focus=True,
            )
        elif number == 1:
            own = button(tr("Start from an empty board"), "guide-empty")
        return line(
            element("span", [element("b", f"{step.title}. "), step.advice], "tl-grow"),
            own,
            button(tr("Back"), "guide-back", enabled=number > 0),
            button(
                tr("Next") if steps[number + 1 :] else tr("Save my game"),
                "guide-next",
                style="tl-main",
            ),
            button(
                tr("Later"),
                "guide-close",
                tip=tr("Your work and this step are kept. Go on under My game."),
            ),
            style="tl-notice",
        )

    def way_in(self) -> Markup:
        """The button that starts the guide, or takes it up where Later left it."""
        is_put_off = self._at.startswith(_LATER)
        return button(
            tr("Go on entering my game") if is_put_off else tr("Enter my game"), "guide-start"
        )

    def show_step(self) -> None:
        """Turn the app to the step in hand."""
        if (number := self._number) is not None:
            step = self._steps()[number]
            page = self._turn_to(step.tab)
            for command in step.commands:
                page.dispatch(command)

    @property
    def _number(self) -> int | None:
        return min(int(self._at), len(self._steps()) - 1) if self._at.isdecimal() else None

    def _steps(self) -> list[_Step]:
        cards = self._design.rules.cards
        return [
            _Step(tr("Your game"), tr("Who is to be credited with it?"), "edit"),
            _Step(
                tr("Your board"),
                tr("Paint it. On the right you can change its size, or trace a photo."),
                "edit",
                (Command("page", "shape"),),
            ),
            *(
                _Step(
                    tr("Card {number} of {cards}", number=number, cards=len(cards)),
                    tr("Set its numbers, and drop a picture on it if you have one."),
                    "cards",
                    (Command("page", "cards"), Command("card", card)),
                )
                for number, card in enumerate(cards, 1)
            ),
            *(
                _Step(
                    tr("Question {number} of {questions}", number=number, questions=len(QUESTIONS)),
                    tr("The rule book can be read in several ways. Click how you play it."),
                    "cards",
                    (Command("page", "rules"), Command("ruling", setting)),
                )
                for number, setting in enumerate(QUESTIONS, 1)
            ),
        ]

    def _go(self, at: int | str) -> None:
        self._at = str(at)
        self._bookmark.write(self._at, "")
        self.show_step()

    def _save(self) -> None:
        """Under their own names, or else the first free ones."""
        documents: list[Document[Any]] = [self._design.boards, self._design.rule_sets]
        for document, usual in zip(documents, (tr("My board"), tr("My rules")), strict=True):
            document.save(None if document.path else document.free_name(usual))

    @on("guide-start")
    def _on_start(self, command: Command) -> None:
        rule_sets, at = self._design.rule_sets, self._at.removeprefix(_LATER)
        # Its help for the later player is ours, and no step of the guide asks about that.
        if rule_sets.shipped == "balanced" and not rule_sets.has_changes:
            self._design.rules = "standard"
            self._notices.notify(
                tr("You begin from the standard rules, which follow the rule book.")
            )
        elif not rule_sets.path and _has_our_help(rules := self._design.rules):
            self._design.rules = rules.changed(settings={"later_gold": 0})
            self._notices.notify(
                tr("Your changes stay. Our extra gold for those who do not start is gone.")
            )
        self._go(at if at.isdecimal() else 0)

    @on("guide-close")
    def _on_close(self, command: Command) -> None:
        rules = self._design.rules
        if (designer := command.values.get("designer", rules.designer)) != rules.designer:
            self._design.rules = rules.changed(designer=designer)
        if self._number is not None:
            self._go(f"{_LATER}{self._number}")
        elif not self._at:
            self._go(_DONE)

    @on("guide-back")
    def _on_back(self, command: Command) -> None:
        self._go(max((self._number or 0) - 1, 0))

    @on("guide-empty")
    def _on_empty(self, command: Command) -> None:
        self._design.board = new_board("rectangle", 9, 9).renamed(tr("My board"))

    @on("guide-next")
    def _on_next(self, command: Command) -> None:
        if (number := self._number) is None:
            return
        if number == 0:
            designer = command.values.get("designer", "")
            self._design.rules = self._design.rules.changed(own=True, designer=designer)
        if self._steps()[number + 1 :]:
            self._go(number + 1)
        else:
            self._save()
            self._go(_DONE)
            self._turn_to("diary")
            names = tr(
                "“{board}” and “{rules}”",
                board=self._design.board.name,
                rules=self._design.rules.name,
            )
            self._notices.notify(
                tr("Your game is saved, as {names}. This page is for its playtests.", names=names)
            )


def _has_our_help(rules: RuleSet) -> bool:
    """Whether these are the balanced rules, maybe edited, with their extra gold as we set it."""
    ours = load_rules(RULE_SETS / "balanced.toml")
    is_copy = rules.name == ours.name and not rules.own
    return is_copy and rules.settings.later_gold == ours.settings.later_gold
