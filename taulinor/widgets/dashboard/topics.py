"""The dashboard's tabs, each worked out when it is first opened.

The modules that draw them are imported on the background thread, as they are slow to import.
"""

import dataclasses
from collections.abc import Callable, Iterator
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
    "findings": Topic("Findings", "What stands out from luck?", plays=False),
    "charts": Topic("Charts", "Every score, with its interval", plays=False),
    "ladder": Topic("Bot ladder", "Do the scores change as the bots get better?"),
    "choice": Topic("Corner choice", "Which corner should each nation pick?", plays=False),
    "health": Topic(
        "Health",
        "How do games go, and what does each card do?",
        doing="Following games move by move",
    ),
    "restricted": Topic("Restricted play", "What does it cost to do without something?"),
    "rulings": Topic("Rulings", "Which unclear rules matter most?"),
    "compare": Topic("Compare", "What have your changes to the board or the rules done?"),
}


class Topics:
    """The tabs of one study at a time. `sides` gives the before and after of Compare."""

    def __init__(
        self, tasks: TaskQueue, sides: Callable[[], tuple[Design, Design]], first: str
    ) -> None:
        self.open = first
        self._tasks, self._sides = tasks, sides
        self._study: Study | None = None
        self._outdated = False
        self._pages: dict[str, Task[Sections]] = {}
        self._chosen: dict[str, int] = {}
        self._compared: tuple[Design, ...] = ()

    @property
    def task(self) -> Task[Sections] | None:
        """That of the open tab. The findings need none, nor does a comparison of equals."""
        return self._pages.get(self.open)

    @property
    def section(self) -> Section | None:
        """The one on show."""
        return dict(enumerate(self._sections)).get(self._chosen.get(self.open, 0))

    def follow(self, study: Study | None, outdated: bool) -> None:
        """Forget what is about something else by now, and start on the open tab."""
        if study is not self._study:
            self._tasks.drop(*self._pages.values())
            self._study, self._outdated, self._pages, self._chosen = study, outdated, {}, {}
        if (sides := self._sides()) != self._compared:
            self._tasks.drop(self._pages.pop("compare", None))
            self._compared = sides
        if study and not self._offers(self.open):
            self.open = "findings"
        topic = self.open
        idle = topic == "findings" or (topic == "compare" and not changed_parts(*sides))
        if study and not self.task and not idle:
            task = Task(TOPICS[topic].doing, lambda: _work(topic, study, self._tasks, *sides))
            self._pages[topic] = self._tasks.add(task, first=True)

    def chapters(self) -> dict[str, Sections]:
        """For the report: what has been worked out besides the charts, which it always has."""
        return {
            topic.label if task.state == "done" else f"{topic.label} (unfinished)": task.result
            for key, topic in TOPICS.items()
            if key != "charts" and (task := self._pages.get(key)) and task.result
        }

    def menu(self) -> Markup:
        """A button for each tab."""
        return controls.html(
            controls.button(
                topic.label,
                "tab",
                key,
                style="tl-item",
                tip=topic.question,
                enabled=self._offers(key),
                pressed=key == self.open,
            )
            for key, topic in TOPICS.items()
        )

    def section_tabs(self) -> Markup | None:
        """A button for each of the open tab's sections."""
        titles = {str(number): section.title for number, section in enumerate(self._sections)}
        chosen = str(self._chosen.get(self.open, 0))
        return controls.tabs(titles, chosen, "section", "tl-sections") if len(titles) > 1 else None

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
