"""Balancing the nations: the fewest changes to the cards that even out every duel."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from math import comb, sqrt
from typing import Any

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT, MAX_BUDGET
from taulinor.errors import TaulinorError, located
from taulinor.experiments.changes import title_of
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Whole
from taulinor.optimise.cards.aims import LIVE_ENDING, aims_of
from taulinor.optimise.cards.character import traits_of
from taulinor.optimise.cards.nudges import LATER, Locks, differences, nudged, nudges_of
from taulinor.optimise.cards.screening import ScoredChanges, Screening
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS
from taulinor.stats.differences import Estimate, unpaired_change
from taulinor.studies.claims import uneven
from taulinor.studies.plan import MAX_GAMES, Plan, plan_of
from taulinor.studies.practising import runner_for_call
from taulinor.studies.runner import Runner, last_step
from taulinor.studies.setups import setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import furthest, nations_verdict, with_doubt
from taulinor.studies.tables import at_tables
from taulinor.words import bot_label, counted

DEFAULT_GAMES = 1_440

MAX_EFFORT = 8
ALSO = {
    "starter": "Even out the starter",
    "setups": "Even out the set-ups",
    "endings": "Keep every ending alive",
    "character": "Keep each nation's character",
}

_ROUNDS = 3  # of trials before each of the judge's two checks, at the least effort
_JUDGED_ROUNDS = 4  # that the judge itself screens, for each step of effort beyond that
_PRICE = 0.7  # of each step away from the designer's numbers, in points


@dataclass(frozen=True, repr=False, eq=False)
class Balancing:
    """Proposed `rules`, with duels `before` and `after`. It is `confirmed` when the judging bot
    has played both, and the games `after` had no part in choosing the changes."""

    before: Study
    after: Study
    confirmed: bool
    others: tuple[tuple[Study, Study], ...] = ()  # before and after, at each other table
    also: frozenset[str] = frozenset()  # what was asked for beside even nations

    @property
    def rules(self) -> RuleSet:
        """The rule set with the proposed changes."""
        return self.after.rules

    @property
    def changes(self) -> list[str]:
        """A sentence for each changed number."""
        old = self.before.rules
        return [
            f"{old.cards[each.card].name if each.card else 'Those who do not start'}: "
            f"{each.number.replace('later_', 'extra ')} {each.value - each.steps_from(old)} "
            f"becomes {each.value}."
            for each in differences(old, self.rules)
        ]

    def summary(self) -> str:
        """The answer in plain sentences, one to a line."""
        return "\n".join(balancing_sentences(self))

    def __repr__(self) -> str:
        return "\n".join([self.summary(), *self.changes])


def balancing_sentences(found: Balancing) -> list[str]:
    """The answer, the least even duel, and last what they rest on."""
    before, after = found.before, found.after
    old, new = (
        f"{' against '.join(row.name)}, {with_doubt(row)}"
        for row in map(_worst_matchup, (before, after))
    )
    changing = f"Changing {counted(len(found.changes), 'number')}"
    duels = f"The least even duel was {old}; now it is {new}."
    if not found.changes:
        duels = f"The least even duel is {old}."
        if not _needs_changes(found):
            answer = f"{nations_verdict(before)} No duel is shown to need a change."
        elif found.confirmed:
            answer = "No small change to the unlocked numbers made the nations more even."
        else:
            answer = "No change has been found yet."
    elif not found.confirmed:
        answer = f"{changing} looks promising, but is not yet confirmed."
    elif is_more_even(after, before) or _evens_another_table(found):
        answer = f"{changing} makes the nations more even."
    elif "starter" in found.also and _start_gap(after, "high") < _start_gap(before, "low"):
        answer = f"{changing} makes the start more even."
    else:
        answer = f"{changing} did not make the nations clearly more even when checked on new games."
    basis = (
        f"From {after.games:,} duels on the board “{title_of(after.board)}”, starting from the "
        f"rules “{title_of(before.rules)}”, by the {bot_label(after.bot)} bot; "
        "each ± holds 95% of the time."
    )
    tables = (
        f"In {old.plan.describe()} the least even nation was {_worst_nation(old)}; now it is "
        f"{_worst_nation(new)}, in {new.games:,} games."
        if found.changes
        else f"In {old.plan.describe()} the least even nation is {_worst_nation(old)}."
        for old, new in found.others
    )
    shares = (with_doubt(study.turn_order.iloc[0]) for study in (before, after))
    starter = "The starter won {}; now it is {}." if found.changes else "The starter wins {}."
    counts = (setups_of(study).lopsided for study in (before, after))
    setups = "{} of the {every} set-ups were lopsided; now {} are."
    setups = setups if found.changes else "{} of the {every} set-ups are lopsided."
    asked = {
        "starter": starter.format(*shares),
        "setups": setups.format(*counts, every=len(before.setups)),
    }
    return [answer, duels, *(asked[key] for key in asked if key in found.also), *tables, basis]


def _needs_changes(found: Balancing) -> bool:
    """Whether something that was asked for was shown to be amiss before."""
    before = found.before
    rarest = before.endings["high"].drop("unfinished").min()
    return bool(
        is_uneven(before)
        or any(len(uneven(each, each.nations)) for each, _ in found.others)
        or ("starter" in found.also and len(uneven(before, before.turn_order.iloc[:1])))
        or ("setups" in found.also and setups_of(before).lopsided)
        or ("endings" in found.also and rarest < LIVE_ENDING)
    )


def _start_gap(study: Study, bound: str) -> float:
    """The "low" or the "high" bound of the starter's distance from even."""
    row = study.turn_order.iloc[0]
    gap, luck = abs(row["score"] - 0.5), (row["high"] - row["low"]) / 2
    return float(gap + luck if bound == "high" else gap - luck)


def _worst_nation(study: Study) -> str:
    row = furthest(study, study.nations)
    return f"{row.name}, {with_doubt(row)}"


def _worst_matchup(study: Study) -> Any:
    return study.matchups.iloc[study.matchups["score"].argmax()]


def _is_beyond_luck(gap: float, *studies: Study) -> bool:
    """Luck helps to pick the least even of many duels, and blurs it at most as it does a coin."""
    error = sqrt(sum(0.25 / _worst_matchup(study)["games"] for study in studies))
    return gap > 0 and Estimate(gap, error).is_clear(comb(len(studies[0].rules.nations), 2))


def is_uneven(study: Study) -> bool:
    """Whether some nation or some duel is shown to be uneven."""
    return any(len(uneven(study, scores)) for scores in (study.nations, study.matchups))


def is_more_even(after: Study, before: Study) -> bool:
    """Whether the least even duel has clearly come nearer to even."""
    gain = _worst_matchup(before)["score"] - _worst_matchup(after)["score"]
    return bool(_is_beyond_luck(gain, before, after))


def _evens_another_table(found: Balancing) -> bool:
    """Whether some uneven nation is clearly nearer to even there, and the duels are no worse."""
    gains = (
        Estimate(
            abs(row["gap"]) - (new.nations["score"] - new.equal_share).abs().max(),
            unpaired_change(row, new.nations.loc[str(row.name)]).error,
        )
        for old, new in found.others
        for _, row in uneven(old, old.nations).head(1).iterrows()
    )
    helps = any(gain.value > 0 and gain.is_clear(len(found.rules.nations)) for gain in gains)
    return helps and not is_more_even(found.before, found.after)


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
) -> Iterator[Balancing]:
    """The best proposal so far, whenever there is a new one; the last is confirmed. `plans` has
    each table that counts, duels first. `judge` gives the study that the designer is shown of a
    plan, and `run` plays the trials. See `balance` for the rest."""
    original = plans[0].rules
    if plans[0].players != 2:
        raise TaulinorError("The nations are balanced on duels, so there must be two players.")
    with located("locked"):
        pairs = authors_numbers(original) if locked is None else locked
        locks = {(original.card_id(card), Choice(CARD_NUMBERS)(number)) for card, number in pairs}
    with located("also"):
        also = set(map(Choice(tuple(ALSO)), also))
    with located("effort"):
        effort = Whole(1, MAX_EFFORT)(effort)
    with located("games"):
        games = Whole(1, MAX_GAMES)(games)
    if not (nudges := list(nudges_of(original, locks, LATER * ("starter" in also)))):
        raise TaulinorError(
            "Every number is locked. Unlock some, so that there is room to balance."
        )
    aims = list(aims_of(plans, **{key: key in also for key in ("starter", "endings", "setups")}))
    traits = traits_of(original) if "character" in also else frozenset()
    studies = [judge(plan, "Playing the cards as they stand") for plan in plans]
    screening = Screening(
        [study.plan for study in studies],
        *(aims, nudges, run, games, lambda rules: traits <= traits_of(rules), _PRICE / effort),
    )
    before = after = screening.begin(studies)

    def result(before: ScoredChanges, after: ScoredChanges, confirmed: bool) -> Balancing:
        duels, *tables = zip(before.studies, after.studies, strict=True)
        return Balancing(*duels, confirmed, tuple(tables), frozenset(also))

    def improved(rounds: int) -> Iterator[Balancing]:
        for _ in range(rounds):
            has_hope = screening.improve()
            yield result(before, screening.best(), confirmed=False)
            if not has_hope:
                break

    yield result(before, before, confirmed=False)
    if _needs_changes(result(before, before, confirmed=True)):
        screening.explore()
        yield from improved(_ROUNDS * min(effort, 2))
        best = screening.best().changes
        tried = screening.play(best, MAX_BUDGET, "Trying the best changes") if best else before
        if effort > 1:
            screening.promote([before, tried])
            yield from improved(_JUDGED_ROUNDS * (effort - 1))
        elif tried.changes:
            yield from improved(_ROUNDS)
        if best := screening.best().changes:
            changed = (dataclasses.replace(plan, rules=nudged(original, best)) for plan in plans)
            after = ScoredChanges(
                best, tuple(judge(plan, "Confirming the changes") for plan in changed)
            )
    yield result(before, after, confirmed=True)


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
    "endings" alive; and each nation's "character" kept. With an `effort` above 1 the `bot` itself
    tries the changes: that takes far longer, changes more, and comes nearer to even. The studies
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
    return last_step(balance_steps(plans, judge, run, locked, size, also=also, effort=effort))
