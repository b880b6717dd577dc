"""The dashboard's study as it is played and extended, and its check under stronger play."""

from functools import lru_cache

from markupsafe import Markup

from taulinor.draw.controls import button, caveat, html
from taulinor.experiments.findings import (
    UNCHECKED,
    checking_bot,
    findings,
    is_stronger,
    plan_with_bot,
)
from taulinor.reports.findings import findings_section
from taulinor.reports.section import Section
from taulinor.storage.document import Document
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.versions import version_of
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.study_options import default_games, side_games
from taulinor.widgets.core.tasks import Task, TaskQueue


class StudyRun:
    """The document holds the study. One of the usual size is quickly had again, so only a longer
    one counts as unsaved work."""

    def __init__(self, document: Document[Study], tasks: TaskQueue, checks_unasked: bool) -> None:
        self._document, self._tasks, self._checks_unasked = document, tasks, checks_unasked
        self.plan: Plan | None = None
        self.playing: Task[Study] | None = None
        self.check: Study | None = None
        self._checking: Task[Study] | None = None
        self._followed: Study | None = None
        self._is_short = True
        document.before_leaving = self._stop

    @property
    def outdated(self) -> bool:
        """Whether the study was played by another engine or bot than today's."""
        study = self._document.current
        return bool(study and study.version != version_of(study.plan))

    @property
    def is_quick(self) -> bool:
        """Whether nothing would be lost, or missed, if another study took its place."""
        return self._is_short and not self._document.path and not self._document.has_changes

    @property
    def findings(self) -> Section | None:
        """The findings, with the check as far as it has gone."""
        study = self._document.current
        return _findings(study, self.check)[0] if study else None

    def start(self, plan: Plan, games: int) -> None:
        """Play a study, or more games of the one in hand."""

        def ended() -> None:
            played, old = task.result or self._tasks.so_far(plan, games), self._document.current
            if not played:
                return
            if old:
                self._document.change(Study(played.plan, played.results, old.margin, played.wanted))
            elif played.games > plan.whole_blocks(default_games()):
                self._document.open_unsaved(played)
            else:
                self._document.open(played)

        task = Task("Playing games", lambda: [self._tasks.run(plan, games)], ended)
        self.plan, self._is_short = plan, games <= default_games()
        self.playing = self._tasks.add(task, first=True)

    def set_aside(self) -> None:
        """Hold no study. A long one stays among the unsaved work, even if it is unfinished."""
        self._document.clear()
        self.plan = None
        self.follow()

    def follow(self) -> None:
        """Take up the document's study, if it is another by now."""
        study = self._document.current
        if study is not self._followed:
            self._tasks.clear()
            self._followed, self.playing, self._checking, self.check = study, None, None, None
            if study:
                self.plan, self._is_short = (
                    study.plan,
                    study.wanted <= study.plan.whole_blocks(default_games()),
                )
                if not self.outdated:
                    self._tasks.remember(study.plan, study.results)
                if self._checks_unasked and not study.partial:
                    self._start_check(side_games())

    def caveats(self, about_check: bool) -> Markup:
        """What the study lacks, each with the button that mends it."""
        study, notes = self._document.current, []
        if study and study.partial and not self.playing:
            played = f"{study.games:,} of {study.wanted:,}"
            told = f"Stopped early. This is what the first {played} games say."
            notes.append(caveat(told, None if self.outdated else button("Carry on", "extend")))
        if self.outdated:
            notes.append(
                caveat(
                    "Another version of the suite or of its bot played this study, so it can be "
                    "read, but not extended or checked."
                )
            )
        if study and about_check and self._can_check() and not self._tasks.first:
            if not self.check:
                told = "The findings have not been checked under stronger play."
                notes.append(caveat(told, button("Check", "check")))
            elif self.check.partial:
                told = f"The check was stopped after {self.check.games:,} games."
                notes.append(caveat(told, button("Carry on", "check")))
            elif _findings(study, self.check)[1]:
                told = "Some gaps are too small for the check to judge so far."
                notes.append(caveat(told, button("Check with more games", "check")))
        return html(notes)

    def _stop(self) -> None:
        if self.playing and self.playing.state == "queued":
            self._tasks.drop(self.playing)
            self.playing.on_end()

    def _can_check(self) -> bool:
        study = self._document.current
        return bool(study and not self.outdated and is_stronger(checking_bot(study.bot), study.bot))

    def _start_check(self, games: int) -> None:
        def ended() -> None:
            self.check = task.result or self._tasks.so_far(plan, games)

        if self._can_check():
            study = self._document.work
            plan = plan_with_bot(study.plan, checking_bot(study.bot))
            purpose = "Checking the findings under stronger play"
            task = Task(purpose, lambda: [self._tasks.run(plan, games, purpose)], ended)
            self._tasks.drop(self._checking)
            self._checking = self._tasks.add(task)

    @on("extend")
    def _on_extend(self, command: Command) -> None:
        study = self._document.work
        if not self.outdated:
            self._tasks.drop(self.playing)
            self.start(study.plan, study.wanted if study.partial else study.games + default_games())

    @on("check")
    def _on_check(self, command: Command) -> None:
        check = self.check
        self._start_check(
            check.wanted
            if check and check.partial
            else side_games() + (check.games if check else 0)
        )


@lru_cache(maxsize=2)
def _findings(study: Study, check: Study | None) -> tuple[Section, bool]:
    """Their section, and whether any is still unchecked."""
    return findings_section(study, check), UNCHECKED in findings(study, check)["status"].array
