"""The dashboard's tabs, each worked out when it is first opened.

The modules that draw them are imported on the background thread, as they are slow to import.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from taulinor.draw import controls
from taulinor.experiments.health import Health
from taulinor.experiments.ladder import ladder_steps, skill_contests
from taulinor.experiments.restricted import restricted_rows
from taulinor.experiments.rulings import ruling_rows
from taulinor.reports.section import Section
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.tasks import Task, TaskQueue
from taulinor.widgets.dashboard.rivals import rival_menu, rival_plan
from taulinor.widgets.dashboard.study_run import StudyRun, side_games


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
        doing="Following games move by move. The first time, this takes half a minute longer",
    ),
    "restricted": Topic("Restricted play", "What does it cost to do without something?"),
    "rulings": Topic("Rulings", "Which unclear rules matter most?"),
    "compare": Topic("Compare", "What changes with another board or rule set?"),
}


class Page:
    """A tab's sections so far. A later one with the same title replaces the earlier."""

    def __init__(self, topic: str, study: Study, agenda: TaskQueue, rival: Plan | None) -> None:
        self.sections: dict[str, Section] = {}
        self.chosen, self.heading = "", TOPICS[topic].label
        if rival:
            other = f"the board “{rival.board.name}”"
            if rival.board == study.board:
                other = f"the rules “{rival.rules.name}”"
            self.heading = f"This study (before) against {other} (after)"
        work = partial(_sections, topic, study, agenda, rival)
        self.task = Task(TOPICS[topic].doing, work, self._add)

    def _add(self, section: Section) -> None:
        self.sections[section.title] = section
        self.chosen = self.chosen or section.title


class Topics:
    """The tabs of one inquiry: a section for the commands "tab", "section" and "rival"."""

    def __init__(self, inquiry: StudyRun, agenda: TaskQueue, folder: Path) -> None:
        self.open = "findings"
        self._inquiry, self._agenda, self._folder = inquiry, agenda, folder
        self._pages: dict[str, Page] = {}
        self._rival = ""

    @property
    def page(self) -> Page | None:
        """That of the open tab. The findings need none, and a comparison needs its rival first."""
        return self._pages.get(self.open)

    @property
    def section(self) -> Section | None:
        """The one on show."""
        if self.open == "findings":
            return self._inquiry.findings
        return self.page.sections.get(self.page.chosen) if self.page else None

    def chapters(self) -> dict[str, list[Section]]:
        """For the report: what has been worked out besides the charts, which it always has."""
        return {
            page.heading + " (unfinished)" * (not page.task.done): list(page.sections.values())
            for key in TOPICS
            if key != "charts" and (page := self._pages.get(key)) and page.sections
        }

    def menu(self) -> str:
        """A button for each tab."""
        return "".join(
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

    def choices(self) -> str:
        """The open tab's own controls."""
        markup = rival_menu(self._folder, self._rival) if self.open == "compare" else ""
        page = self.page
        if page and len(page.sections) > 1:
            buttons = (
                controls.button(title, "section", title, pressed=title == page.chosen)
                for title in page.sections
            )
            return markup + controls.line(*buttons, style="tl-sections")
        if self.open == "compare" and not page:
            markup += controls.paragraph(
                "Both versions are dealt the same cards, so small changes show. Your own boards "
                "are listed from the folder “boards”, and rule sets from the folder “rules”."
            )
        return markup

    def _offers(self, topic: str) -> bool:
        return bool(self._inquiry.study) and not (TOPICS[topic].plays and self._inquiry.outdated)

    def _begin(self, topic: str, rival: Plan | None = None) -> None:
        if study := self._inquiry.study:
            self._pages[topic] = page = Page(topic, study, self._agenda, rival)
            self._agenda.add(page.task, first=True)

    def _on_tab(self, command: Command) -> None:
        if not self._offers(command.argument):
            return
        self.open = command.argument
        if self.page and self.page.task in self._agenda:
            self._agenda.add(self.page.task, first=True)
        elif not self.page and self.open not in ("findings", "compare"):
            self._begin(self.open)

    def _on_section(self, command: Command) -> None:
        if self.page and command.argument in self.page.sections:
            self.page.chosen = command.argument

    def _on_rival(self, command: Command) -> None:
        if old := self._pages.pop("compare", None):
            self._agenda.drop(old.task)
        self._rival = command.argument
        if self._rival:
            self._begin("compare", rival_plan(self._inquiry.plan, self._rival))


def _sections(topic: str, study: Study, agenda: TaskQueue, rival: Plan | None) -> Iterator[Section]:
    from taulinor.reports import (
        chart_sections,
        choice,
        comparison,
        health,
        ladder,
        restricted,
        rulings,
    )

    plan, games, run = study.plan, side_games(), agenda.run
    if rival:
        other = run(rival, study.games, "Playing the other version")
        yield from comparison.comparison_sections(study, other)
    elif topic == "charts":
        yield from chart_sections.chart_sections(study)
    elif topic == "ladder":
        for rungs in ladder_steps(study, games, run):
            yield from ladder.rung_sections(study, rungs)
    elif topic == "choice":
        yield from choice.choice_sections(study)
    elif topic == "health":
        yield from health.health_sections(Health(plan, games, agenda.waiting))
        yield health.skill_section(skill_contests(plan, games, run))
    elif topic == "restricted":
        yield from restricted.restricted_sections(plan, restricted_rows(plan, games, run))
    else:
        yield from rulings.rulings_sections(plan, ruling_rows(plan, games, run))
