"""Balancing the nations: the fewest changes to the cards that even out every duel.

The bot's fastest form plays every unlocked number one higher and one lower. A forecast (a Gaussian
process) learns from all games what each step does, and points to the sets of steps that should be
most even. The fast form tries a few of those in each round, and a few little-known steps. The bot
itself plays the best, and the forecast trusts it most. Cards that are tuned against one bot come to
suit its faults, so a practice follows the cards, and only a fresh one confirms them.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT, MAX_BUDGET
from taulinor.errors import TaulinorError, located
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Whole
from taulinor.language import Message, tr
from taulinor.optimise.cards.aims import aims_of
from taulinor.optimise.cards.character import traits_of
from taulinor.optimise.cards.following import Following
from taulinor.optimise.cards.nudges import (
    LATER,
    Locks,
    Nudge,
    number_nudges,
    setting_nudges,
    stroke_nudges,
    trades,
)
from taulinor.optimise.cards.result import MAY, Balancing, needs_changes
from taulinor.optimise.cards.screening import ScoredChanges, Screening
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS
from taulinor.studies.plan import MAX_GAMES, Plan, plan_of
from taulinor.studies.practising import Practiser, practiser_for_call, runner_for_call
from taulinor.studies.runner import Runner, last_step
from taulinor.studies.study import Study
from taulinor.studies.tables import at_tables

DEFAULT_GAMES = 1_440

MAX_EFFORT = 8
ALSO = {
    "starter": Message("Even out the starter"),
    "setups": Message("Even out the set-ups"),
    "endings": Message("Keep every ending alive"),
    "character": Message("Keep each nation's character"),
}

_ROUNDS = 3  # of trials before each of the judge's two checks, at the least effort
_JUDGED_ROUNDS = 4  # that the judge itself screens, for each step of effort beyond that
_PRICE = 0.7  # of each step away from the designer's numbers, in points


def authors_numbers(rules: RuleSet) -> frozenset[tuple[str, str]]:
    """The numbers that the author's text states or implies; none in a designer's own game."""
    cards = () if rules.own else rules.cards.items()
    return frozenset((key, number) for key, card in cards for number in card.stated + card.inferred)


def duels_first(plans: Sequence[Plan], usual: Plan) -> list[Plan]:
    """Duels always count, since the matchups show what each change does."""
    duels = next((plan for plan in plans if plan.players == 2), usual)
    return [duels, *(plan for plan in plans if plan.players > 2)]


def balance_steps(
    plans: Sequence[Plan],
    judge: Callable[[Plan, str], Study],
    run: Runner,
    locked: Locks | None = None,
    games: int = DEFAULT_GAMES,
    *,
    also: Collection[str] = (),
    effort: int = 1,
    practise: Practiser | None = None,
    locked_fields: Collection[str] = (),
) -> Iterator[Balancing]:
    """The best proposal so far, whenever there is a new one; the last is final. `plans` has
    each table that counts, duels first. `judge` gives the study that the designer is shown of a
    plan, `run` plays the trials, and `practise` serves a bot that needs a practice. See `balance`
    for the rest."""
    original = plans[0].rules
    if plans[0].players != 2:
        raise TaulinorError(tr("The nations are balanced on duels, so there must be two players."))
    with located("locked"):
        pairs = authors_numbers(original) if locked is None else locked
        locks = {(original.card_id(card), Choice(CARD_NUMBERS)(number)) for card, number in pairs}
    with located("also"):
        also = set(map(Choice((*ALSO, *MAY)), also))
    with located("effort"):
        effort = Whole(1, MAX_EFFORT)(effort)
    with located("games"):
        games = Whole(1, MAX_GAMES)(games)
    if not (nudges := list(_nudges(plans, locks, locked_fields, also))):
        raise TaulinorError(
            tr("Every number is locked. Unlock some, so that there is room to balance.")
        )
    wishes = {key: key in also for key in ("starter", "endings", "setups")}
    aims = list(aims_of(plans, **wishes, corners="stroke" in also))
    practise = practise if plans[0].needs_practice else None
    traits = traits_of(original) if "character" in also else frozenset()
    studies = [judge(plan, tr("Playing the cards as they stand")) for plan in plans]
    screening = Screening(
        [study.plan for study in studies],
        *(aims, nudges, run, games, lambda rules: traits <= traits_of(rules), _PRICE / effort),
        Following(plans, practise) if practise else None,
    )
    before = after = screening.begin(studies)

    def result(after: ScoredChanges, is_final: bool = False) -> Balancing:
        duels, *tables = zip(before.studies, after.studies, strict=True)
        confirmed = is_final and practise is not None
        return Balancing(*duels, confirmed, tuple(tables), frozenset(also), not is_final)

    def confirm(table: int) -> Study:
        """By the very practice and games that `fairness` would give the changed design."""
        plan = screening.changed(best, table).played_by(plans[table].contender.style)
        plan = plan.with_practice(practise(plan, 0, 1, None)) if practise else plan
        return judge(plan, tr("Confirming the changes"))

    def improved(rounds: int) -> Iterator[Balancing]:
        for _ in range(rounds):
            has_hope = screening.improve()
            yield result(screening.best())
            if not has_hope:
                break

    yield result(before)
    if needs_changes(result(before)):
        screening.explore()
        yield from improved(_ROUNDS * min(effort, 2))
        best = screening.best().changes
        tried = screening.play(best, MAX_BUDGET, tr("Trying the best changes")) if best else before
        if effort > 1:
            screening.promote([before, tried])
            yield from improved(_JUDGED_ROUNDS * (effort - 1))
        elif tried.changes:
            yield from improved(_ROUNDS)
        if best := screening.best().changes:
            after = ScoredChanges(best, tuple(map(confirm, range(len(plans)))))
    yield result(after, is_final=True)


def _nudges(
    plans: Sequence[Plan], locks: Locks, locked_fields: Collection[str], also: Collection[str]
) -> Iterator[Nudge]:
    board, rules = plans[0].board, plans[0].rules
    yield from number_nudges(rules, locks, LATER * ("starter" in also))
    if "copies" in also:
        yield from trades(rules, locks)
    if "settings" in also:
        yield from setting_nudges(rules, any(plan.sides > 2 for plan in plans))
    if "stroke" in also:
        yield from stroke_nudges(board, locked_fields)


@public
def balance(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    locked: Locks | None = None,
    tables: Sequence[str] = (),
    games: int | None = None,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
    scheduler: str | None = None,
    also: Sequence[str] = (),
    effort: int = 1,
) -> Balancing:
    """Look for a few changes to the cards that even out the duels; it takes some minutes.

    `locked` holds (card, number) pairs such as ("smau-dnag", "cost"): by default those that go
    back to the author. Ctrl-C returns the best proposal so far, which is not `confirmed`.
    `tables` adds "teams", "three" or "four" to the duels, or with "across" narrows them.
    `also` asks for any of: an even "starter", by help for the others; even "setups"; all
    "endings" alive; and each nation's "character" kept. It can also let "copies" be traded within
    a deck, "settings" change, or one "stroke" be painted. With an `effort` above 1 the `bot` itself
    tries the changes: that takes far longer, changes more, and comes nearer to even.

    Practice follows the changes, and only the usual bot's fresh practice confirms them. The studies
    before and after are those that `fairness` gives, and `games` sets the size of those and of
    each trial.
    """
    plan, run = (
        plan_of(board, rules, 2, False, bot=bot, seed=seed),
        runner_for_call(jobs, progress, scheduler),
    )

    def judge(each: Plan, purpose: str) -> Study:
        return run(each, each.whole_blocks(games), purpose)

    plans, size = (
        duels_first(at_tables(plan, tables), plan),
        DEFAULT_GAMES if games is None else games,
    )
    practise = practiser_for_call(jobs, progress)
    return last_step(
        balance_steps(plans, judge, run, locked, size, also=also, effort=effort, practise=practise)
    )
