"""Suggestions in one call: on show, and safe to stop."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from taulinor.board.model import Board
from taulinor.board.shapes import new_board
from taulinor.bots.styles import DEFAULT_BOT, FAST_BOT
from taulinor.errors import located
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Whole
from taulinor.language import tr
from taulinor.optimise.boards.clock import DEFAULT_SECONDS, Clock, Status
from taulinor.optimise.boards.generate import Contents
from taulinor.optimise.boards.jobs import DEFAULT_COUNT, Generating, Improving, Job
from taulinor.optimise.boards.limits import DEFAULT_CHANGES, Limits
from taulinor.optimise.boards.results import MAX_SUGGESTIONS, Suggestions
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import USUAL_GAMES, plan_of
from taulinor.studies.practising import runner_for_call
from taulinor.studies.progress import PREPARING, say
from taulinor.studies.tables import at_tables

_LINE_SECONDS = 5.0


@public
def suggest(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    lock: Iterable[str] | str = (),
    max_changes: int = DEFAULT_CHANGES,
    keep_counts: bool = False,
    keep_symmetry: str = "off",
    distinct_starts: bool = False,
    swap_terrain: bool = False,
    setups: bool = False,
    players: int | None = None,
    teams: bool = False,
    tables: Sequence[str] = (),
    count: int = DEFAULT_COUNT,
    seconds: float = DEFAULT_SECONDS,
    games: int | None = None,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
) -> Suggestions:
    """Up to `count` different small edits that make a board fairer, the best first.

    The fields in `lock` stay as they are. `keep_symmetry` is "left-right", "top-bottom", "both"
    or "half turn". With `swap_terrain`, only forests and mountains trade places.
    With `setups`, it aims to even out each way of seating the nations too.
    The board is first studied as by `fairness`, and each edit is confirmed in up to as many fresh
    `games`. The search then takes at most `seconds`, and Ctrl-C returns what it has found.
    `tables` asks for several at once, in place of
    `players`: any of "duel", "across", "teams", "three" and "four".
    """
    plan = plan_of(board, rules, players, teams, bot=bot, seed=seed)
    plans, count = at_tables(plan, tables) or [plan], _checked_count(count)
    kept = keep_counts, keep_symmetry, distinct_starts
    limits = Limits(lock, max_changes, *kept, swap_terrain=swap_terrain, setups=setups)  # type: ignore[arg-type]
    clock = Clock(seconds, jobs, _reporter(progress))
    limits.require_fit(plan.board)
    run, sizes = runner_for_call(jobs, progress), {each: each.whole_blocks(games) for each in plans}
    try:
        before = [
            run(each, size, tr("Playing the board as it stands")) for each, size in sizes.items()
        ]
    except KeyboardInterrupt:
        return Suggestions((), tr("The search was stopped before it began."), stopped=True)
    racing = USUAL_GAMES if games is None else before[0].games
    return _carry_out(Improving(before, limits, clock, racing, count, plan.seed))


@public
def generate_boards(
    shape: str = "rectangle",
    width: int = 9,
    height: int = 9,
    *,
    houses: int = Contents.houses,
    gold: int = Contents.gold,
    gold_fields: int = Contents.gold_fields,
    power: int = Contents.power,
    forests: int = Contents.forests,
    mountains: int = Contents.mountains,
    distinct_starts: bool = False,
    rules: RuleSet | PathLike = "standard",
    players: int | None = None,
    teams: bool = False,
    count: int = DEFAULT_COUNT,
    seconds: float = DEFAULT_SECONDS,
    games: int = USUAL_GAMES,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
) -> Suggestions:
    """Up to `count` new boards of a shape, with exactly these contents, as fair as time allows.

    `gold` is the total, spread over `gold_fields`. The other arguments are those of `suggest`.
    There is no design to practise yet, so the bot "learned" plays.
    """
    plan = plan_of(new_board(shape, width, height), rules, players, teams, bot=FAST_BOT, seed=seed)
    contents = Contents(houses, gold, gold_fields, power, forests, mountains)
    clock = Clock(seconds, jobs, _reporter(progress))
    return _carry_out(
        Generating(plan, contents, distinct_starts, clock, games, _checked_count(count))
    )


def _checked_count(count: int) -> int:
    with located("count"):
        return Whole(1, MAX_SUGGESTIONS)(count)


def _carry_out(job: Job) -> Suggestions:
    try:
        job.run()
    except KeyboardInterrupt:
        job.clock.stop()
        with suppress(KeyboardInterrupt):
            job.wrap_up()
    return job.result()


def _reporter(shown: bool) -> Callable[[Status], None]:
    explained, lines = False, 0

    def report(status: Status) -> None:
        nonlocal explained, lines
        if shown and status.preparing and not explained:
            explained = True
            say(PREPARING)
        elif (
            shown
            and not status.preparing
            and status.spent >= _LINE_SECONDS * lines * (lines + 1) / 2
        ):
            say(
                status.sentence()
                if lines
                else tr("Searching for up to {seconds:g} seconds…", seconds=status.seconds)
            )
            lines += 1

    return report
