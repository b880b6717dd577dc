"""The dashboard's tabs, each worked out when it is first opened.

The modules that draw them are imported on the background thread, as they are slow to import.
"""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.experiments.changes import Design, changed_parts, title_of
from taulinor.experiments.findings import plan_for_nations
from taulinor.experiments.health import Health
from taulinor.experiments.ladder import ladder_steps, skill_contests
from taulinor.experiments.restricted import restricted_rows
from taulinor.experiments.rulings import ruling_rows
from taulinor.experiments.why.explain import explanation_steps
from taulinor.reports.overview import summary_sections
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.study_options import side_games
from taulinor.widgets.core.tasks import Task, TaskQueue

Sections = list[Section]


class Topic(NamedTuple):
    """A tab. One that `plays` needs today's engine to have played the study too."""

    label: str
    question: str
    plays: bool = True
    doing: str = "Working it out"


TOPICS = {
    "summary": Topic("Summary", "What needs attention most?", plays=False),
    "why": Topic("Why", "Which field or card is behind it?", doing="Looking for the causes"),
    "compare": Topic("Compare", "What have your changes to the board or the rules done?"),
    "charts": Topic("Every score", "Charts of corners, nations and endings", plays=False),
    "findings": Topic("All findings", "Everything that is more than luck", plays=False),
    "ladder": Topic("Stronger bots", "Do the scores change as the bots get better?"),
    "choice": Topic("Corner choice", "Which corner should each nation pick?", plays=False),
    "health": Topic(
        "How games go",
        "Are they tense, and what does each card do?",
        doing="Following games move by move",
    ),
    "restricted": Topic("Doing without", "What does it cost to do without something?"),
    "rulings": Topic("Unclear rules", "Which of them matter most?"),
}
_MAIN = ("summary", "why", "compare")  # the rest are under More


class Topics:
    """The tabs of one study at a time. `sides` gives the before and after of Compare."""

    def __init__(
        self, tasks: TaskQueue, sides: Callable[[], tuple[Design, Design]], first: str
    ) -> None:
        self.open = first
        self._tasks, self._sides = tasks, sides
        self._study: Study | None = None
        self._check: Study | None = None
        self._outdated = False
        self._pages: dict[str, Task[Sections]] = {}
        self._chosen: dict[str, int] = {}
        self._compared: tuple[Design, ...] = ()

    @property
    def task(self) -> Task[Sections] | None:
        """That of the open tab. The findings need none, nor does a comparison of equals."""
        return self._pages.get(self.open)

    @property
    def shown(self) -> Sections:
        """All of the summary, or else the chosen section."""
        chosen = self._chosen.get(self.open, 0)
        return self._sections if self.open == "summary" else self._sections[chosen : chosen + 1]

    def follow(self, study: Study | None, check: Study | None, outdated: bool) -> None:
        """Forget what is about something else by now, and start on the open tab."""
        if study is not self._study:
            self._tasks.drop(*self._pages.values())
            self._study, self._outdated, self._pages, self._chosen = study, outdated, {}, {}
        old = self._pages.pop("summary", None) if check is not self._check else None
        self._tasks.drop(old)
        self._check = check
        if (sides := self._sides()) != self._compared:
            self._tasks.drop(self._pages.pop("compare", None))
            self._compared = sides
        if study and not self._offers(self.open):
            self.open = "summary"
        topic = self.open
        idle = topic == "findings" or (topic == "compare" and not changed_parts(*sides))
        if study and not self.task and not idle:
            work = partial(_work, topic, study, self._tasks, *sides)
            if topic in ("summary", "why"):
                work = partial(
                    _summary if topic == "summary" else _why, study, check, outdated, self._tasks
                )
            task = Task(
                TOPICS[topic].doing, work, result=old.result if old and topic == "summary" else None
            )
            self._pages[topic] = self._tasks.add(task, first=True)

    def chapters(self, *, opening: bool) -> dict[str, Sections]:
        """For the report: what has been worked out for its opening, or for after the charts."""
        return {
            topic.label if task.state == "done" else f"{topic.label} (unfinished)": task.result
            for key, topic in TOPICS.items()
            if key != "charts" and opening == (key in _MAIN)
            if (task := self._pages.get(key)) and task.result
        }

    def menu(self) -> Markup:
        """A button for each main tab, and under More for the others."""
        buttons = {
            key: controls.button(
                topic.label,
                "tab",
                key,
                style="tl-item",
                tip=topic.question,
                enabled=self._offers(key),
                pressed=key == self.open,
            )
            for key, topic in TOPICS.items()
        }
        more = controls.box(
            (buttons[key] for key in TOPICS if key not in _MAIN), style="tl-more-tabs"
        )
        return controls.html(
            (buttons[key] for key in _MAIN),
            controls.button(
                "More", "tab", "charts", style="tl-item", enabled=self._offers("charts")
            ),
            None if self.open in _MAIN else more,
        )

    def section_tabs(self) -> Markup | None:
        """A button for each of the open tab's sections."""
        titles = {str(number): section.title for number, section in enumerate(self._sections)}
        chosen = str(self._chosen.get(self.open, 0))
        wanted = len(titles) > 1 and self.open != "summary"
        return controls.tabs(titles, chosen, "section", "tl-sections") if wanted else None

    @property
    def _sections(self) -> Sections:
        return (self.task and self.task.result) or []

    def _offers(self, topic: str) -> bool:
        return bool(self._study) and not (TOPICS[topic].plays and self._outdated)

    @on("tab", quiet=True)
    def _on_tab(self, command: Command) -> None:
        if self._offers(command.argument):
            self.open = command.argument
            if self.task and self.task.state == "queued":
                self._tasks.add(self.task, first=True)

    @on("section", quiet=True)
    def _on_section(self, command: Command) -> None:
        self._chosen[self.open] = int(command.argument)


def _strong(study: Study, check: Study | None, tasks: TaskQueue) -> Study:
    """The best study at hand of those that may judge nations, or else a quick one."""
    if (plan := plan_for_nations(study.plan)) == study.plan:
        return study
    if check and not check.partial:
        return check
    return tasks.run(plan, -(-side_games() // 2), "A stronger bot plays the nations")


def _summary(
    study: Study, check: Study | None, outdated: bool, tasks: TaskQueue
) -> Iterator[Sections]:
    if not check:
        yield summary_sections(study)
    if not outdated:
        strong = _strong(study, check, tasks)
        yield summary_sections(study, strong)
        yield summary_sections(study, strong, Health(study.plan, -(-side_games() // 4), tasks.tell))


def _why(study: Study, check: Study | None, outdated: bool, tasks: TaskQueue) -> Iterator[Sections]:
    from taulinor.reports.why import why_sections

    strong = partial(_strong, study, check, tasks)
    for found in explanation_steps(study, tasks.run, side_games(), strong, tasks.tell):
        yield list(why_sections(found))


def _work(
    topic: str, study: Study, tasks: TaskQueue, before: Design, after: Design
) -> Iterator[Sections]:
    from taulinor.reports import (
        chart_sections,
        choice,
        comparison,
        health,
        ladder,
        restricted,
        rulings,
    )

    plan, games, run = study.plan, side_games(), tasks.run
    if topic == "compare":
        # Both keep the study's seed, so the same cards are dealt.
        old, new = (
            run(dataclasses.replace(plan, **side._asdict()), study.games, "Playing both versions")
            for side in (before, after)
        )
        yield list(comparison.comparison_sections(old, new, (_named(before), _named(after))))
    elif topic == "charts":
        yield list(chart_sections.chart_sections(study))
    elif topic == "ladder":
        for rungs in ladder_steps(study, games, run):
            yield list(ladder.rung_sections(study, rungs))
    elif topic == "choice":
        yield list(choice.choice_sections(study))
    elif topic == "health":
        sections = list(health.health_sections(Health(plan, games, tasks.tell)))
        yield sections
        yield [*sections, health.skill_section(skill_contests(plan, games, run))]
    elif topic == "restricted":
        rows = restricted_rows(plan_for_nations(plan), games, run)
        yield from accumulate([section] for section in restricted.restricted_sections(plan, rows))
    else:
        rows = ruling_rows(plan_for_nations(plan), games, run)
        for section in rulings.rulings_sections(plan, rows):
            yield [section]


def _named(design: Design) -> str:
    return f"the board “{title_of(design.board)}” with the rules “{title_of(design.rules)}”"
