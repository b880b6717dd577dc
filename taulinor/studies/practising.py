"""Letting the bots practise a design: by a call, or because a study's bot is "practised"."""

import dataclasses
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from itertools import product
from pathlib import Path

from taulinor.board.model import Board, load_board
from taulinor.bots import practice as learning
from taulinor.bots.fixtures import Fixture
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.learned.networks import WEIGHTS_FILE, read_weights
from taulinor.bots.practice.experience import arena_of
from taulinor.bots.practice.kernel import SELF_PLAY
from taulinor.bots.practice.model import (
    Practice,
    arrays_of,
    checked_effort,
    load_practice,
    weights_of,
)
from taulinor.bots.practice.session import Session
from taulinor.engine.chance import MAX_SEED
from taulinor.engine.layout import Layout, layout_of
from taulinor.engine.records import GOLD, LAST_STANDING, PLAYING, POWER
from taulinor.errors import TaulinorError, located
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Whole
from taulinor.language import Message, Words, tr
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.studies import practices
from taulinor.studies.batch_player import fixtures_of
from taulinor.studies.plan import Plan
from taulinor.studies.progress import PRACTISING, progress_bar, say
from taulinor.studies.runner import Runner, Stopped, runner_with_bar
from taulinor.studies.simulation import Progress, checked_jobs
from taulinor.studies.study import Study
from taulinor.studies.tables import SPECIALISTS, TABLES, practice_table

USUAL_EFFORT = 1.0  # of the practice behind the bot "practised"

# Going on from a practice takes this share of a whole one, up to a few changes to the design, and
# all of it after many.
_GOING_ON, _FEW_CHANGES, _MANY_CHANGES = 0.14, 12, 60

Report = Callable[[Progress], None]
# Practises a plan's design and table, given a seed, a share of the usual effort, and any start.
Practiser = Callable[[Plan, int, float, Practice | None], Practice]


class _StoppedEarly(Stopped):
    """Ctrl-C came during a practice, before any game of the study."""

    def __init__(self, so_far: Callable[[], Practice]) -> None:
        self.so_far = so_far


@public
def practise(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    tables: Iterable[str] | str = ("duel",),
    seed: int = 0,
    effort: float = 1,
    start: Practice | PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Practice:
    """Let the bots learn one design by playing it, for each of the `tables`: "duel", "teams",
    "three" or "four". Pass the result as the `bot` of any call.

    `effort=4` practises four times as long. With an earlier practice as `start`, it goes on from
    there, and the less the design has changed the sooner it is done. Ctrl-C returns what has been
    learned so far. The result is cached, and `jobs` does not change it.
    """
    if start is not None and not isinstance(start, Practice):
        start = load_practice(start)
    design = load_board(board), load_rules(rules)
    with practice_bar(progress) as report:
        try:
            return practice_of(*design, tables, seed, effort, start, jobs, report)
        except _StoppedEarly as stop:
            return stop.so_far()


def practice_of(
    board: Board,
    rules: RuleSet,
    tables: Iterable[str] | str,
    seed: int = 0,
    effort: float = 1,
    start: Practice | None = None,
    jobs: int | None = None,
    report: Report = lambda progress: None,
) -> Practice:
    """As `practise`, but Ctrl-C raises. `report` is called after each round, and may raise too."""
    plans, jobs = _plans_at(board, rules, tables), checked_jobs(jobs)
    with located("seed"):
        seed = Whole(0, MAX_SEED)(seed)
    with located("effort"):
        effort = checked_effort(effort)
    design, names = practices.marks_of(board, rules), tuple(plans)
    length = effort * (share := _share_needed(start, design, names))
    effort = min(effort, start.effort) if start and share < 1 else effort
    recipe = names, seed, length, effort, start and (start.digest, start.positions), _method_hash()
    path = practices.path_for(design, recipe)
    if kept := practices.fetch(path):
        return dataclasses.replace(kept, board=board.name, rules=rules.name)

    first = arrays_of(start) if start else read_weights(WEIGHTS_FILE)
    layout = layout_of(board, rules)
    arenas = [
        arena_of(layout, plan.players, plan.teams, _fixtures(name, plan, layout))
        for name, plan in plans.items()
    ]
    session = Session(arenas, first, seed, length, jobs)

    def result(partial: bool) -> Practice:
        positions = session.positions + (start.positions if start else 0)
        about = design, board.name, rules.name, names, positions
        learned = Practice(weights_of(session.weights), *about, partial=partial, effort=effort)
        contest = session.contest(arrays_of(learned))
        if contest.is_better:
            return dataclasses.replace(learned, score=contest.score, games=contest.games)
        return dataclasses.replace(learned, weights=weights_of(first))

    SELF_PLAY.build_in_background()
    for kernel in (PLAY_GAMES, SELF_PLAY):
        kernel.load(lambda: report(Progress(0, session.rounds, preparing=True)))
    try:
        report(Progress(0, session.rounds))
        with closing(session.run()) as rounds:
            for done, _ in enumerate(rounds, 1):
                report(Progress(done, session.rounds))
        practice = result(partial=False)
    except KeyboardInterrupt:
        raise _StoppedEarly(lambda: result(partial=True)) from None
    practices.keep(path, practice)
    return practice


def is_near(practice: Practice, design: bytes) -> bool:
    """Whether going on from a practice to a design with these marks beats starting afresh."""
    return _share_needed(practice, design, practice.tables) < 1


def practised(
    plan: Plan, games: int | None = None, jobs: int | None = None, progress: bool = True
) -> Plan:
    """The plan, with the practice of its own design for any bot that needs one. A bad number of
    `games` is refused before that wait."""
    plan.whole_blocks(games)
    if not plan.needs_practice:
        return plan
    with practice_bar(progress) as report:
        table = practice_table(plan.players, plan.teams)
        return plan.with_practice(
            practice_of(plan.board, plan.rules, table, 0, USUAL_EFFORT, jobs=jobs, report=report)
        )


def practiser(effort: float, jobs: int | None, report: Report) -> Practiser:
    """One for which this `effort` is the usual."""

    def practise_plan(plan: Plan, seed: int, share: float, start: Practice | None) -> Practice:
        table = practice_table(plan.players, plan.teams)
        return practice_of(plan.board, plan.rules, table, seed, share * effort, start, jobs, report)

    return practise_plan


def practiser_for_call(jobs: int | None, progress: bool) -> Practiser:
    """For a long call from Python. A whole practice shows its progress."""

    def practise_plan(plan: Plan, seed: int, share: float, start: Practice | None) -> Practice:
        with practice_bar(progress and not start) as report:
            return practiser(USUAL_EFFORT, jobs, report)(plan, seed, share, start)

    return practise_plan


def specialised(
    plan: Plan, start: Practice, jobs: int | None = None, report: Report = lambda progress: None
) -> Practice:
    """A practice of the plan's duels in which seats have one way to win. It goes on from `start`,
    at the same effort."""
    effort = min(start.effort, USUAL_EFFORT)
    return practice_of(plan.board, plan.rules, SPECIALISTS, 0, effort, start, jobs, report)


def runner_for_call(jobs: int | None, progress: bool, scheduler: str | None = None) -> Runner:
    """For a long call from Python: it practises where a bot needs that, and names each stage."""
    stage = ""

    def run(plan: Plan, games: int, purpose: str) -> Study:
        nonlocal stage
        plan = practised(plan, games, jobs, progress)
        if progress and stage != (stage := purpose):
            say(f"{stage}…")
        with runner_with_bar(plan.whole_blocks(games), jobs, progress, scheduler) as play:
            return play(plan, games, purpose)

    return run


def _plans_at(board: Board, rules: RuleSet, tables: Iterable[str] | str) -> dict[str, Plan]:
    if tables == SPECIALISTS:
        return {SPECIALISTS: Plan(board, rules)}
    with located("tables"):
        named = map(Choice(tuple(TABLES)), [tables] if isinstance(tables, str) else tables)
        wanted = {practice_table(*TABLES[name][:2]) for name in named}
        if not wanted:
            raise TaulinorError(tr('name at least one, such as "duel".'))
    return {name: Plan(board, rules, *TABLES[name]) for name in TABLES if name in wanted}


def _fixtures(table: str, plan: Plan, layout: Layout) -> list[Fixture]:
    """Among specialists, each seat has one way to win or all, and every pairing is as common."""
    fixtures, ways = fixtures_of(plan, layout), (PLAYING, POWER, GOLD, LAST_STANDING)
    if table != SPECIALISTS:
        return fixtures
    return [
        Fixture(
            each.first,
            [dataclasses.replace(e, wins_by=w) for e, w in zip(each.entries, pair, strict=True)],
        )
        for each in fixtures
        for pair in product(ways, repeat=2)
    ]


def _share_needed(start: Practice | None, design: bytes, tables: Sequence[str]) -> float:
    if not start or start.partial or not set(tables) <= set(start.tables):
        return 1.0
    beyond = max(practices.changes_between(start.design, design) - _FEW_CHANGES, 0)
    return min(_GOING_ON + (1 - _GOING_ON) * beyond / (_MANY_CHANGES - _FEW_CHANGES), 1.0)


@cache
def _method_hash() -> str:
    """The cache's folder stands for the compiled code, and this for the rest of the learning."""
    sources = sorted(Path(learning.__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


@contextmanager
def practice_bar(shown: bool, purpose: Words = PRACTISING) -> Iterator[Report]:
    """A bar that appears with the first report, so that a cached practice shows none."""
    with ExitStack() as stack:
        bars: list[Report] = []

        def report(progress: Progress) -> None:
            if not bars:
                if shown:
                    say(tr("{purpose}. What they learn is kept for next time.", purpose=purpose))
                bar = progress_bar(
                    progress.games, shown, unit=Message("rounds of practice", "5 of 100 …")
                )
                bars.append(stack.enter_context(bar))
            bars[0](progress)

        yield report
