"""The dashboard's five pages, each the answer to one of the designer's questions.

The modules that draw charts are imported when first wanted, as they are slow to import.
"""

from collections.abc import Callable, Iterator
from typing import Any, cast

from markupsafe import Markup

from taulinor.design.design import Design
from taulinor.design.tasks import Task
from taulinor.draw import controls
from taulinor.draw.controls import Content, button, element, html, line, paragraph, words
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import changed_parts, title_of
from taulinor.experiments.health import Health
from taulinor.experiments.points import Point
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.why.results import Cause
from taulinor.experiments.why.subjects import Family
from taulinor.language import Message, cached_by_language, tr
from taulinor.records.tree import Record
from taulinor.reports import pages
from taulinor.reports.overview import summary_sections
from taulinor.reports.section import Section
from taulinor.storage.choices import Choices
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.notable import notable_games
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.versions import is_outdated
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.progress import progress

_PAGES = {
    "summary": Message("What is wrong?"),
    "scores": Message("Who wins?"),
    "played": Message("How is it played?"),
    "games": Message("How do games go?"),
    "compare": Message("What changed?"),
}
_OUTDATED = Message(
    "Another version of the suite played this study, so no more games can be added to it."
)
_OF_DUELS = Message("This page is about duels.")
_NO_PLANS_YET = Message(
    "The plans come last, in a few minutes. The other two parts are there sooner."
)
_UNCHANGED = Message(
    "Nothing differs yet. Change the board or the cards, or choose another design above."
)

_summary = cached_by_language(2)(summary_sections)


class Pages:
    """`markup` draws the open page, and notes the sections `shown` and the `task` awaited."""

    def __init__(self, choices: Choices, design: Callable[[], Design]) -> None:
        self._choices, self._design = choices, design
        self._why: tuple[str, str] | None = None  # a family, and a subject or else its first
        self._study: Study | None = None
        self._explained: tuple[Plan, Cause] | None = None  # on show, and the games that it is of
        self._played: Strategies | None = None
        self._open, self._tabs = "summary", Markup()
        self.shown: list[Section] = []
        self.task: Task[Any] | None = None

    def ask_why(self, family: str, subject: str = "") -> None:
        """Show the cause under a point of the summary."""
        self._choices.set(page="summary")
        self._why = family, subject

    def menu(self, can_compare: bool) -> Markup:
        """A button for each page."""
        offered = [key for key in _PAGES if can_compare or key != "compare"]
        self._open = self._choices.among("page", offered)
        return html(
            button(_PAGES[key], "tab", key, style="tl-item", pressed=key == self._open)
            for key in offered
        )

    @property
    def is_of_study(self) -> bool:
        """Whether the open page rests on the study's games, and not on others of its own."""
        return self._open != "played"

    def heading(self) -> Markup:
        """What stays above the page as it scrolls."""
        return html(progress(self.task), self._tabs)

    def markup(self, study: Study | None, table: str) -> Markup:
        """The open page. `table` is the assessment's, if the study is."""
        self._study, self.shown, self.task, self._tabs = study, [], None, Markup()
        self._explained = self._played = None
        content: Content
        if self._open == "compare":
            content = self._compare(table)
        elif not study:
            content = None
        elif self._open == "summary":
            content = list(self._points(study, self._health(study, table), table))
        elif self._open == "played":
            content = self._strategies(study)
        else:
            content = self._part(study)
        key = self._open + self._choices.get(self._open, "")
        return element("div", content, f"tl-{self._open}-tab", data_key=key)

    def report(self, study: Study, table: str) -> str:
        """The study as a web page, with all that has been found out about it."""
        design, more = self._design(), {}
        if causes := [pages.cause(*each) for each in design.jobs.explanations(study)]:
            more[tr("Why")] = causes
        if comparison := design.assessment.comparisons.get(table):
            more[tr("What changed")] = pages.comparison(comparison, design.pin.name)
        return pages.report(
            study, self._health(study, table), design.jobs.known_strategies(study.plan), more
        )

    def game_to_watch(self, argument: str) -> Record:
        """For a button that names a game of the study, or with nothing that of the cause."""
        if not self._study:
            raise TaulinorError(tr("That study is no longer on show."))
        if argument:
            game = self._study.replay(number := int(argument))
        else:
            plan, cause = self._cause()
            game = play_in_python(plan, number := cause.game)
        return Record(
            game,
            tr(
                "Game {number:,} of the study of {board}",
                number=number,
                board=title_of(game.board),
            )[:200],
        )

    def opening_to_watch(self, argument: str) -> Record:
        """For a button that names a corner, and a line of the nation on show."""
        if not (found := self._played):
            raise TaulinorError(tr("That opening is no longer on show."))
        corner, line = argument.split()
        return found.typical_game(
            self._choices.among("nation", found.rules.nation_names), corner, int(line)
        )

    def _await(self, task: Task[Any]) -> Any:
        self.task = None if task.state == "done" else task
        return task.result

    def _health(self, study: Study, table: str) -> Health | None:
        """The summary has a final study's games watched, for the sake of cards that lie unused."""
        design = self._design()
        return design.jobs.health(study).result if table in design.assessment.final else None

    def _points(self, study: Study, health: Health | None, table: str) -> Iterator[Markup]:
        design = self._design()
        if study.plan.players == 2 and design.is_settled and table:
            self._await(design.jobs.strategies(study.plan, is_urgent=False))
        played = design.jobs.known_strategies(study.plan)
        self.shown, asked = _summary(study, health, played), self._why
        for section in self.shown:
            point, cause = section.about, None
            if isinstance(point, Point) and point.why and asked in (point.why, (point.why[0], "")):
                asked, cause = None, self._explanation(study, played, point)
            step = _next_step(point, study, bool(cause)) if isinstance(point, Point) else None
            content = section.answer, step, section.evidence, cause
            yield element(
                "section", content, data_key=f"{section.title} {getattr(point, 'why', '')}"
            )

    def _explanation(self, study: Study, played: Strategies | None, point: Point) -> Markup:
        jobs, (kind, subject), section = self._design().jobs, point.why or ("", ""), None
        if played and point.news:
            causes, plan = self._await(jobs.explain_plan(played, point.news)), played.plan
            section = None if causes is None else pages.plan_cause(played, causes)
        elif is_outdated(study):
            return paragraph(_OUTDATED)
        elif found := self._await(jobs.explain(study, cast(Family, kind), subject)):
            section, plan = pages.cause(found, subject), found.study.plan
        if not section:
            return paragraph(tr("Bots are playing the game without each suspect…"), "tl-why")
        steps = None
        if isinstance(section.about, Cause):
            self._explained, tip = (
                (plan, section.about),
                tr("Makes that change, which Undo takes back"),
            )
            is_ours = not changed_parts(study, self._design())
            mend = button(tr("Mend it"), "mend", style="tl-main", tip=tip) if is_ours else None
            steps = line(mend, button(tr("Watch a typical game"), "watch"))
        return controls.box(section.answer, steps, section.evidence, style="tl-why")

    def _part(self, study: Study) -> Content:
        part = self._choose_part(pages.titles(study, self._open))
        if part not in pages.WATCHED:
            self.shown = pages.part(study, part)
        elif is_outdated(study):
            return paragraph(_OUTDATED)
        elif health := self._await(self._design().jobs.health(study)):
            self.shown = pages.health(health, part)
        return _sections(self.shown), _watch_buttons(study) if self._open == "games" else None

    def _strategies(self, study: Study) -> Content:
        part, nations = self._choose_part(pages.STRATEGIES), study.rules.nation_names
        nation, about = self._choices.among("nation", nations), None
        if part == "openings":
            menu = controls.menu("nation", tr("Nation"), nations, nation, "opening-nation")
            self._tabs = line(self._tabs, menu)
        if study.plan.players > 2:
            about = paragraph(_OF_DUELS, "tl-soft")
        self._played = self._await(self._design().jobs.strategies(study.plan))
        if self._played:
            self.shown = pages.strategies(self._played, part, nation)
        is_waiting = part == "plans" and not self.shown
        return about, paragraph(_NO_PLANS_YET) if is_waiting else _sections(self.shown)

    def _choose_part(self, titles: dict[str, Message]) -> str:
        part = self._choices.among(self._open, titles)
        self._tabs = controls.tabs(titles, part, "section", "tl-sections")
        return part

    def _compare(self, table: str) -> Content:
        design = self._design()
        label = tr("Compared with")
        earlier = controls.menu("before", label, design.pin.offers(), design.pin.source, "pin")
        self._tabs = line(words(label, "tl-lead"), earlier)
        if not changed_parts(pinned := design.pin.follow(), design):
            return paragraph(_UNCHANGED)
        if table not in design.plans(pinned):
            return paragraph(tr("That design cannot be played at this table."))
        if not (comparison := design.assessment.comparisons.get(table)):
            return paragraph(tr("Both designs are being played, with the same luck."))
        self.shown = pages.comparison(comparison, design.pin.name)
        return _sections(self.shown)

    def _cause(self) -> tuple[Plan, Cause]:
        if self._explained:
            return self._explained
        raise TaulinorError(tr("That cause was found for another board or other rules."))

    @on("tab", quiet=True)
    def _on_tab(self, command: Command) -> None:
        page, _, part = command.argument.partition(" ")
        self._choices.set(page=page, **{page: part} if part else {})

    @on("section", quiet=True)
    def _on_section(self, command: Command) -> None:
        self._on_tab(Command("tab", f"{self._open} {command.argument}"))

    @on("explain", quiet=True)
    def _on_explain(self, command: Command) -> None:
        family, _, subject = command.argument.partition(" ")
        self._why = (family, subject) if family else None

    @on("mend")
    def _on_mend(self, command: Command) -> None:
        plan, cause = self._cause()
        self._why = None
        self._design().jobs.mend(plan, cause)

    @on("opening-nation", quiet=True)
    def _on_opening_nation(self, command: Command) -> None:
        self._choices.set(nation=command.argument)

    @on("pin")
    def _on_pin(self, command: Command) -> None:
        self._design().pin.choose(command.argument)


def _sections(sections: list[Section]) -> Markup:
    return html(element("section", [each.answer, each.evidence]) for each in sections)


def _next_step(point: Point, study: Study, is_explained: bool) -> Markup:
    if is_explained:
        return line(button(tr("Hide why"), "explain"))
    if point.why:
        return line(button(tr("Why?"), "explain", " ".join(point.why), style="tl-main"))
    if point.kind in ("rush", "stall"):
        rounds = study.results["rounds"]
        game = rounds.argmin() if point.kind == "rush" else rounds.argmax()
        return line(button(tr("Watch one"), "watch", game))
    part = {"matchup": "scores matchups", "ending": "games endings", "card": "games cards"}
    part["setups"] = "scores setups"
    return line(button(tr("See more"), "tab", part[point.kind]))


@cached_by_language(1)
def _watch_buttons(study: Study) -> Markup:
    buttons = (button(label, "watch", number) for label, number in notable_games(study))
    return line(words(tr("Watch a game:"), "tl-lead"), buttons)
