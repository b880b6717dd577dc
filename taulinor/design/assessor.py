"""Sharpening a design's assessment: a first look, rough studies, and then practised ones.

"learned" plays 288 duels and then 5,760, "quick-search" 1,440, and "practised" 2,016; other tables
get a third. If a design much like this one has been practised, the early stages play by that
practice, and the new one goes on from it. Where a block has thousands of games, the early stages
play a balanced part of it.
"""

import dataclasses
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, cast

from taulinor.bots.styles import FAST_BOT, STYLES, Style, at_most
from taulinor.design.assessment import Assessment, Comparison
from taulinor.design.coach import Coach
from taulinor.design.effort import scaled
from taulinor.design.games import Games
from taulinor.design.tasks import LOCK, Priority, Task, TaskQueue
from taulinor.language import tr
from taulinor.studies.doubt import distance
from taulinor.studies.plan import PRACTISED_DUELS, Plan
from taulinor.studies.practices import marks_of
from taulinor.studies.progress import PRACTISING
from taulinor.studies.study import Study

_FIRST_LOOK = 288  # games
_FAST_SHARE, _ROUGH_SHARE = 5_760 / PRACTISED_DUELS, 1_440 / PRACTISED_DUELS  # of a final study
_WORTH_SHOWING = 1.25  # times the games on show; tables are slow to make
_LUCK = 1.4  # about the luck of a nation's score, times the root of the games


class _Stage(NamedTuple):
    """So many games by one bot, and the same on the design that is pinned."""

    plan: Plan
    games: int
    pinned: Plan | None
    is_final: bool


class _Subject(NamedTuple):
    """One table: its plan, that of the pinned design, and its stages from the weakest bot up."""

    plan: Plan
    pinned: Plan | None
    stages: list[_Stage]


class Assessor:
    """Keeps `assessment` up to date with the store of games, and has the missing ones played.
    `on_news` is called when an `update` is due."""

    def __init__(
        self,
        tasks: TaskQueue,
        games: Games,
        coach: Coach,
        effort: float,
        on_news: Callable[[], None],
    ) -> None:
        self._on_news = on_news
        self._queue, self._games, self._coach, self._effort = tasks, games, coach, effort
        self._subjects: dict[str, _Subject] = {}
        self._tasks: list[Task[None]] = []
        self.assessment = Assessment()

    @property
    def task(self) -> Task[None] | None:
        """The first part of the work that is not done."""
        return next((task for task in self._tasks if task.state != "done"), None)

    def follow(self, plans: Mapping[str, Plan], pinned: Mapping[str, Plan]) -> None:
        """Turn to these plans, by table. With none, rest."""
        self._queue.drop(*self._tasks)
        self._subjects = {key: _Subject(plan, pinned.get(key), []) for key, plan in plans.items()}
        self.assessment, subjects = Assessment(tuple(plans)), list(self._subjects.values())

        parts = (
            (tr("Playing the first games"), self._look, Priority.FIRST_LOOK),
            (tr("Playing games"), self._play_roughly, Priority.UNASKED),
            (PRACTISING(), self._practise, Priority.PRACTICE),
        )
        self._tasks = [
            self._queue.add(Task(purpose, partial(work, subjects), priority=priority), first=True)
            for purpose, work, priority in parts
            if subjects
        ]

    def strongest(self, plan: Plan) -> Style:
        """For the task under way: the best bot for a plan that needs no wait for a practice.
        Another design's practice gives only rough scores, so it gets the quicker search."""
        quick = STYLES["quick-search"]
        if not (practice := self._coach.nearest(plan)):
            return quick
        style = dataclasses.replace(STYLES["practised"], practice=practice)
        return style if _has_practised(style, plan) else at_most(style, quick.budget)

    def usual_games(self, plan: Plan) -> int:
        """The size of a final study at the plan's table."""
        return scaled(plan.played_by(STYLES["practised"]).usual_games, self._effort)

    def update(self) -> bool:
        """Take in the games that have been played, and say whether there is any news."""
        old, studies, comparisons, final = self.assessment, {}, {}, set()
        for table, subject in self._subjects.items():
            begun = [stage for stage in reversed(subject.stages) if self._played(stage.plan)]
            begun.sort(key=lambda stage: _doubt(stage, self._played(stage.plan)))
            for stage in begun[:1]:
                studies[table] = self._study(stage, old.studies.get(table))
                if stage.is_final and not studies[table].partial:
                    final.add(table)
            for stage in [each for each in begun if self._is_compared(each)][:1]:
                comparisons[table] = self._comparison(stage, old.comparisons.get(table))
        self.assessment = Assessment(old.tables, studies, comparisons, frozenset(final))
        return self.assessment != old

    def _played(self, plan: Plan) -> int:
        return 0 if (results := self._games.results(plan)) is None else len(results)

    def _is_compared(self, stage: _Stage) -> bool:
        plans = stage.plan, stage.pinned
        return all(plan and self._played(plan) >= stage.games for plan in plans)

    def _study(self, stage: _Stage, old: Study | None) -> Study:
        games = self._played(stage.plan)
        if old and old.plan is stage.plan:
            is_little_news = games < min(_WORTH_SHOWING * old.games, stage.games)
            if games == old.games or is_little_news:
                return old
        return cast(Study, self._games.so_far(stage.plan, max(games, stage.games)))

    def _comparison(self, stage: _Stage, old: Comparison | None) -> Comparison:
        if old and old.after.plan is stage.plan:
            return old
        pair = (
            self._games.so_far(plan, stage.games) for plan in (stage.pinned, stage.plan) if plan
        )
        return Comparison(*filter(None, pair))

    def _stage(self, subject: _Subject, style: Style, share: float = 1.0) -> _Stage:
        """A stage with the design's own practice is final. Any other plays a sample of a block
        that is very large."""
        is_final = style.budget > 1 and _has_practised(style, subject.plan)

        def played(plan: Plan) -> Plan:
            return (plan if is_final else plan.sampled()).played_by(style)

        plan, games = played(subject.plan), self.usual_games(subject.plan)
        games = plan.whole_blocks(games if is_final else scaled(games, share))
        return _Stage(plan, games, subject.pinned and played(subject.pinned), is_final)

    def _add(self, subject: _Subject, *stages: _Stage) -> None:
        with LOCK:
            subject.stages.extend(stages)
            self._on_news()

    def _is_settled(self, subject: _Subject) -> bool:
        last = subject.stages[-1]
        return last.is_final and self._played(last.plan) >= last.games

    def _play(self, stage: _Stage) -> None:
        kind = stage.plan.describe()
        purpose = (
            tr("Practised bots are playing {kind}", kind=kind)
            if stage.is_final
            else tr("Playing {kind}", kind=kind)
        )
        self._games.run(stage.plan, stage.games, purpose)
        if stage.pinned:
            self._games.run(stage.pinned, stage.games, tr("Playing the earlier design"))

    def _look(self, subjects: list[_Subject]) -> list[None]:
        for subject in subjects:
            if not subject.stages:
                search = self.strongest(subject.plan)
                fast = at_most(search, 1) if search.practice else STYLES[FAST_BOT]
                first = self._stage(subject, fast, _FAST_SHARE)
                self._add(subject, first, self._stage(subject, search, _ROUGH_SHARE))
            if not self._is_settled(subject):
                plan, games = subject.stages[0][:2]
                self._games.run(plan, min(games, _FIRST_LOOK), tr("Playing the first games"))
        return []

    def _play_roughly(self, subjects: list[_Subject]) -> list[None]:
        for subject in subjects:
            if subject.stages and not self._is_settled(subject):
                self._play(subject.stages[0])
                if subject is subjects[0] and not subject.stages[1].is_final:
                    self._play(subject.stages[1])
        return []

    def _practise(self, subjects: list[_Subject]) -> list[None]:
        for subject in subjects:
            if not subject.stages:  # the first look has failed, and has said why
                break
            if not subject.stages[-1].is_final:
                self._coach.practice(subject.plan)
                self._add(subject, self._stage(subject, self.strongest(subject.plan)))
            self._play(subject.stages[-1])
        return []


def _has_practised(style: Style, plan: Plan) -> bool:
    return bool(style.practice and style.practice.design == marks_of(plan.board, plan.rules))


def _doubt(stage: _Stage, games: int) -> float:
    """About a nation's ± after so many games. A finished final stage beats any other."""
    if stage.is_final and games >= stage.games:
        return 0.0
    return math.hypot(_LUCK / games**0.5, distance(stage.plan, "nations"))
