"""The longer questions about a design, and the changes that their answers offer."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from taulinor.bots.styles import STYLES
from taulinor.design.effort import scaled
from taulinor.design.suggesting import Suggesting
from taulinor.design.tasks import Priority, Result, Task
from taulinor.diary.entry import DiaryEntry
from taulinor.diary.expectations import GAMES as LINE_UP_GAMES, Expectation, expectations
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import HasDesign, Variant, changed_parts
from taulinor.experiments.health import Health
from taulinor.experiments.rulings import ruling_rows
from taulinor.experiments.strategies.calls import (
    WATCHED_GAMES as STRATEGY_GAMES,
    WATCHING,
    Means,
    strategy_steps,
)
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.strategies.why import PROVING_GAMES, cause_of
from taulinor.experiments.strategies.wording import BadNews
from taulinor.experiments.sweep import Dial, Sweep, plans_along, sweep_steps
from taulinor.experiments.why.explain import EXPLAINING_GAMES, explanation_steps
from taulinor.experiments.why.results import Cause, Explanation
from taulinor.experiments.why.subjects import Family
from taulinor.language import tr
from taulinor.optimise.cards.balance import (
    DEFAULT_GAMES as TRIAL_GAMES,
    balance_steps,
    duels_first,
)
from taulinor.optimise.cards.result import Balancing
from taulinor.studies.plan import Plan
from taulinor.studies.practices import marks_of
from taulinor.studies.practising import practiser, specialised
from taulinor.studies.progress import PRACTISING, PREPARING
from taulinor.studies.runner import GAMES_EACH
from taulinor.studies.simulation import Progress
from taulinor.studies.study import Study
from taulinor.studies.tables import SPECIALISTS, TABLES

if TYPE_CHECKING:
    from taulinor.design.design import Design

Rows = list[dict[str, Any]]
Expectations = dict[DiaryEntry, Expectation | None]

_WATCHED_GAMES, _RULING_GAMES = 720, 1_440


@dataclass(eq=False)
class Experiment(Task[Result]):
    """A task that the designer has started, with the design that it was started on."""

    about: Variant | None = None


class Jobs:
    """Most methods give a question's one task, and start it when first asked. It is forgotten when
    the design changes, and done again once the study that it asks about is final.

    `sweeping` and `balancing` are the latest that the designer has started. They outlast a change,
    since Undo may bring their design back."""

    def __init__(self, design: Design) -> None:
        self._design, self._run = design, design.games.run
        self._about = Variant(design.board, design.rules)
        self._asked: dict[tuple[Hashable, ...], tuple[object, Task[Any]]] = {}
        self.suggesting = Suggesting(design)
        self.sweeping: Experiment[Sweep] | None = None
        self.balancing: Experiment[Balancing] | None = None

    def follow(self) -> None:
        """Forget the answers that are about something else by now."""
        if self._about != (now := Variant(self._design.board, self._design.rules)):
            self._about = now
            self.forget(*{key[0] for key in self._asked})
        self.suggesting.follow()

    def forget(self, *questions: Hashable) -> None:
        """Stop and forget these, each named as its method is."""
        for key in [key for key in self._asked if key[0] in questions]:
            self._design.tasks.drop(self._asked.pop(key)[1])

    def explain(self, study: Study, family: Family, subject: str) -> Task[Explanation]:
        """Why a study shows this subject to be uneven."""
        waiting = partial(self._design.tasks.tell, tr("Looking for suspects"))
        games = self._games(EXPLAINING_GAMES)
        steps = partial(explanation_steps, study, self._run, games, [family], waiting)
        return self._ask(("explain", subject), study, tr("Looking for the cause"), steps)

    def explanations(self, study: Study) -> list[tuple[Explanation, str]]:
        """Those that have been found for a study, each with the subject that was asked about."""
        asked = (
            (key, task.result) for key, (_, task) in self._asked.items() if key[0] == "explain"
        )
        return [
            (found, str(key[1])) for key, found in asked if found and key[2] == self._key_of(study)
        ]

    def mend(self, about: HasDesign, cause: Cause) -> None:
        """Take a cause out of the board or the rules, as one step to undo."""
        design = self._design
        if changed_parts(about, design):
            raise TaulinorError(tr("That was found for another board or other rules than yours."))
        if cause.fields:
            design.board = dataclasses.replace(design.board, rows=cause.board.rows)
        else:
            parts = {key: getattr(cause.rules, key) for key in ("cards", "nations", "settings")}
            design.rules = dataclasses.replace(design.rules, **parts)

    def health(self, study: Study) -> Task[Health]:
        """How the study's games go."""
        purpose = tr("Following games move by move")
        watch = partial(Health, study.plan, self._games(_WATCHED_GAMES), self._reporter(purpose))
        return self._ask(("health",), study, purpose, lambda: [watch()])

    def strategies(self, about: Plan, is_urgent: bool = True) -> Task[Strategies]:
        """How good players play the duels of a plan's design. Unless that `is_urgent`, it waits for
        all other work."""
        coach, seating = self._design.coach, about.seating if about.players == 2 else "all"
        plan = Plan(about.board, about.rules, seating=seating).played_by(STYLES["practised"])
        specialise = partial(coach.practice, plan, SPECIALISTS)

        def steps() -> Iterator[Strategies]:
            means = Means(self._run, self._reporter(WATCHING()), specialise)
            games = self._games(STRATEGY_GAMES)
            return strategy_steps(coach.practised(plan), games, means, task.result)

        priority = Priority.ASKED if is_urgent else Priority.PRACTICE
        key = "strategies", marks_of(plan.board, plan.rules), seating
        task: Task[Strategies] = self._ask(key, None, WATCHING(), steps, plan, priority)
        if task.priority != priority:
            task.priority = priority
            if task.state == "queued":
                self._design.tasks.add(task, first=is_urgent)
        return task

    def known_strategies(self, about: Plan) -> Strategies | None:
        """What has been found of how a plan's duels are played, without asking for more."""
        key = "strategies", marks_of(about.board, about.rules), about.seating, None
        _, task = self._asked.get(key, (None, None))
        return task.result if task and about.players == 2 else None

    def explain_plan(self, found: Strategies, news: BadNews) -> Task[list[Cause]]:
        """Why a plan dominates or cannot be stopped: one cause, or none."""
        go_on = partial(
            specialised, report=self._reporter(tr("The bots are practising the change"))
        )

        def steps() -> list[list[Cause]]:
            cause = cause_of(found, news, self._games(PROVING_GAMES), self._run, go_on)
            return [[cause] if cause else []]

        return self._ask(("explain_plan", news), None, tr("Looking for the cause"), steps, found)

    def ruling(self, setting: str) -> Task[Rows] | None:
        """What each other answer to one of the rule book's questions does, at the first table."""
        if not (study := next(iter(self._design.assessment.studies.values()), None)):
            return None

        def steps() -> list[Rows]:
            plan, games = self._strong(study.plan), self._games(_RULING_GAMES)
            return [list(ruling_rows(plan, games, self._run, setting))]

        return self._ask(
            ("ruling",), study, tr("Playing each answer"), steps, setting, Priority.UNASKED
        )

    def expectations(self, entries: Sequence[DiaryEntry]) -> Task[Expectations]:
        """What the bots expect of each game in a diary."""

        def steps() -> Iterator[Expectations]:
            games, strongest = self._games(LINE_UP_GAMES), self._design.assessor.strongest
            for done, found in enumerate(expectations(entries, self._run, games, strongest), 1):
                # Each result redraws the page, so they come ever more rarely.
                if done.bit_count() == 1 or done == len(entries):
                    yield dict(found)

        stage = list(entries), self._design.assessment.final
        return self._ask(("expectations",), None, tr("Playing your line-ups"), steps, stage)

    def sweep(
        self, dial: Dial, values: Iterable[object], table: str, scheduler: str | None = None
    ) -> None:
        """Start playing one number at several values."""
        design = self._design
        plan = Plan(design.board, design.rules, *TABLES[table]).played_by(STYLES["practised"])
        plans = plans_along(plan, dial, values)

        def steps() -> Iterator[Sweep]:
            practice, run = design.coach.practice(plan), partial(self._run, scheduler=scheduler)
            practised = {value: each.with_practice(practice) for value, each in plans.items()}
            return sweep_steps(plan.rules, dial, practised, self._games(), run)

        self.sweeping = self._start(tr("Trying each value"), steps, self.sweeping)

    @property
    def swept(self) -> Sweep | None:
        """The latest sweep, while nothing has changed since but its own number."""
        if not (self.sweeping and self.sweeping.about and (found := self.sweeping.result)):
            return None
        try:
            rules = found.dial.turned(found.rules, found.dial.value(self._design.rules))
        except (KeyError, TaulinorError):
            return None
        is_stale = changed_parts(Variant(self.sweeping.about.board, rules), self._design)
        return None if is_stale else found

    def balance(
        self, also: Collection[str] = (), effort: int = 1, scheduler: str | None = None
    ) -> None:
        """Start looking for changes to the unlocked numbers that even out the nations."""
        design, run = self._design, partial(self._run, scheduler=scheduler)
        tables = duels_first(list(design.plans().values()), Plan(design.board, design.rules))
        plans, locked = (
            [each.played_by(STYLES["practised"]) for each in tables],
            design.locks.numbers,
        )

        def judge(plan: Plan, purpose: str) -> Study:
            return run(design.coach.practised(plan), design.assessor.usual_games(plan), purpose)

        steps = partial(
            balance_steps,
            plans,
            judge,
            run,
            locked,
            self._games(TRIAL_GAMES),
            also=set(also),
            effort=effort,
            practise=practiser(design.effort, None, self._reporter(PRACTISING())),
            locked_fields=design.locks.limits.lock,
        )
        self.balancing = self._start(tr("Balancing the nations"), steps, self.balancing)

    @property
    def balanced(self) -> Balancing | None:
        """The latest proposal, while the design is as before it or as after it."""
        found = self.balancing and self.balancing.result
        if found and not all(changed_parts(s, self._design) for s in (found.before, found.after)):
            return found
        return None

    def apply_balance(self) -> None:
        """Make the proposed changes: one step to undo in the rules, and any stroke in the board."""
        if self.balancing and (found := self.balanced):
            self._design.tasks.drop(self.balancing)  # it would go on to propose other changes
            self.balancing.state = "done"
            parts: dict[str, Any] = {"cards": found.rules.cards, "settings": found.rules.settings}
            self._design.rules = dataclasses.replace(self._design.rules, **parts)
            if found.board.rows != self._design.board.rows:
                self._design.board = dataclasses.replace(self._design.board, rows=found.board.rows)

    def _games(self, usual: int = GAMES_EACH) -> int:
        return scaled(usual, self._design.effort)

    def _reporter(self, purpose: str) -> Callable[[Progress], None]:
        def report(progress: Progress) -> None:
            news = PREPARING() if progress.preparing else purpose
            self._design.tasks.tell(news, progress.played / progress.games)

        return report

    def _strong(self, plan: Plan) -> Plan:
        """An experiment on cards needs a bot that searches."""
        if plan.contender.style.searches:
            return plan.sampled()
        return plan.sampled().played_by(self._design.assessor.strongest(plan))

    def _key_of(self, study: Study | None) -> Hashable:
        """The assessment's studies grow, so each is known by its table."""
        tables = (key for key, live in self._design.assessment.studies.items() if live is study)
        return next(tables, study)

    def _ask(
        self,
        question: tuple[Hashable, ...],
        study: Study | None,
        purpose: str,
        work: Callable[[], Iterable[Result]],
        stage: object = None,
        priority: Priority = Priority.ASKED,
    ) -> Task[Result]:
        """The task for this question; a new one if its study has become final, or the `stage` is
        another."""
        key = *question, self._key_of(study)
        stage = stage, key[-1] in self._design.assessment.final
        old_stage, task = self._asked.get(key, (None, None))
        if not task or old_stage != stage:
            self._design.tasks.drop(task)
            task = self._design.tasks.add(
                Task(purpose, work, priority=priority), first=priority == Priority.ASKED
            )
            self._asked[key] = stage, task
        return task

    def _start(
        self, purpose: str, work: Callable[[], Iterable[Result]], old: Task[Result] | None
    ) -> Experiment[Result]:
        self._design.tasks.drop(old)
        experiment = Experiment(purpose, work, about=self._about)
        self._design.tasks.add(experiment, first=True)
        return experiment
