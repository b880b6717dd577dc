"""Why one plan dominates or cannot be stopped: the change that most puts an end to that."""

import dataclasses
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from taulinor.bots.practice.model import Practice
from taulinor.bots.styles import at_most
from taulinor.engine.records import VICTORIES
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Variant
from taulinor.experiments.strategies.plans import ANY, HOPELESS, contest, specialists_wins
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.strategies.wording import PLAYING_FOR, BadNews
from taulinor.experiments.why.results import Cause
from taulinor.experiments.why.suspects import Suspect, suspects
from taulinor.experiments.why.wording import cause_sentence
from taulinor.language import tr
from taulinor.stats.differences import paired_change
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.rounds import Rounds
from taulinor.studies.runner import Runner
from taulinor.terrain import TERRAINS
from taulinor.words import listed

PROVING_GAMES = 576
_MILD = 0.2  # what a later, larger change must do better by, to be named in place of an earlier one


class _Lead(NamedTuple):
    """A suspect, and the start of its sentence. Without one, Why's own words are used."""

    suspect: Suspect
    words: str = ""


def cause_of(
    found: Strategies,
    news: BadNews,
    games: int,
    run: Runner,
    go_on: Callable[[Plan, Practice], Practice] = lambda plan, start: start,
) -> Cause | None:
    """Suspects race under the specialists' fastest form. The winner is proved on new deals, after
    their practice has been made to `go_on` to the changed design. Its `effect` is the wins that it
    gives a plan that nobody can stop, or takes from the next best to a dominant one."""
    style, rounds = found.specialists or found.plan.contender.style, Rounds(found.plan, found.seen)
    ways = VICTORIES if news.kind == "dominant" else (news.plan,)

    def wins(suspect: Suspect, is_proof: bool) -> dict[str, Numbers]:
        design = suspect.neutralised(Variant(found.board, found.rules))._asdict()
        plan = dataclasses.replace(found.plan, **design, seed=found.plan.seed ^ (0x5EED + is_proof))
        bot, size, purpose = at_most(style, 1), max(games // 2, 1), tr("Trying each suspect")
        if is_proof:
            practice = style.practice and (
                go_on(plan, style.practice) if suspect.kind else style.practice
            )
            bot, size, purpose = (
                dataclasses.replace(style, practice=practice),
                games,
                tr("Proving it on new games"),
            )
        plans = {w: _of_nation(contest(plan.played_by(bot), w, ANY), news.nation) for w in ways}
        return {way: specialists_wins(run(each, size, purpose)) for way, each in plans.items()}

    best, least = None, math.inf
    for lead in _leads(found, news, rounds):
        with suppress(TaulinorError):  # the changed design may be unplayable
            if (fault := _fault(wins(lead.suspect, is_proof=False))) < least - _MILD:
                best, least = lead, fault
    if not best:
        return None
    before, after = (wins(each, is_proof=True) for each in (Suspect(""), best.suspect))
    effect = paired_change(after[news.plan], before[news.plan])
    for other in _next_best(after, news.plan):
        effect = paired_change(before[other], after[other])
    if effect.value <= 0 or not effect.is_clear(1) or _fault(after) >= _fault(before):
        return None
    suspect = best.suspect
    sentence = f"{best.words}, {_outcome(news, before, after)}"
    if not best.words:
        sentence = cause_sentence(rounds, "nation", news.nation, suspect, effect.value, True)
    return Cause(
        *(news.nation, tuple(suspect.fields), suspect.cards, effect.value, *effect.bounds()),
        *(sentence, *suspect.neutralised(Variant(found.board, found.rules))),
        *(_typical_win(found, news), len(before[news.plan]), style.name),
    )


def _of_nation(plan: Plan, nation: str) -> Plan:
    own = (each for each in plan.lineups if each.nations[each.challenging_side or 0] == nation)
    return dataclasses.replace(plan, only=tuple(own))


def _fault(wins: dict[str, Numbers]) -> float:
    """From 0 to 1: how far the best plan is ahead of the next, or a lone one from even.
    Since some games have no winner, even may be well under a half."""
    best, *others = sorted((float(each.mean()) for each in wins.values()), reverse=True)
    return 1 - others[0] / max(best, HOPELESS) if others else 2 * max(best - 0.5, 0.25 - best, 0)


def _next_best(wins: dict[str, Numbers], way: str) -> list[str]:
    """The best of the other plans, if any were played."""
    return sorted(wins.keys() - {way}, key=lambda other: (-wins[other].mean(), other))[:1]


def _outcome(news: BadNews, before: dict[str, Numbers], after: dict[str, Numbers]) -> str:
    scores = (
        tr(
            "{after:.0%} by {plan} (now {before:.0%})",
            after=after[way].mean(),
            plan=PLAYING_FOR[way],
            before=before[way].mean(),
        )
        for way in (news.plan, *_next_best(after, news.plan))
    )
    return tr("{nation} would win {scores}.", nation=news.nation, scores=listed(scores))


def _leads(found: Strategies, news: BadNews, rounds: Rounds) -> Iterator[_Lead]:
    """What makes the plan easy, and what makes the others hard; the mildest changes first."""
    board, rules = found.board, found.rules
    hoard, needed = rules.settings.gold_needed, rules.settings.power_needed_duel
    powers = sum(each.power for each in board.fields.values())
    for key, nation in rules.nations.items():
        for terrain in nation.may_not_enter if nation.name == news.nation else ():
            rest = [each for each in nation.may_not_enter if each != terrain]
            change = Suspect("barred", rules={"nations": {key: {"may_not_enter": rest}}})
            yield _Lead(
                change,
                tr(
                    "{nation} cannot enter a {terrain}. If they could",
                    nation=nation.name,
                    terrain=TERRAINS[terrain].word,
                ),
            )
    for terrain in sorted(
        {each.terrain for each in board.fields.values() if each.power} - {"plain"}
    ):
        hidden = [n for n, each in board.fields.items() if each.power and each.terrain == terrain]
        plain = {name: board[name].painted(terrain="plain") for name in hidden}
        words = tr(
            "Not everybody can enter the {terrain} on {fields}.",
            terrain=TERRAINS[terrain].word,
            fields=listed(map(board.label, hidden)),
        )
        yield _Lead(Suspect("terrain", plain), f"{words} " + tr("If those power fields were plain"))
    if news.plan == "gold":
        golds = sorted({each.gold for each in board.fields.values()}, reverse=True)
        mines = [name for name, each in board.fields.items() if each.gold == golds[0]]
        for gold in dict.fromkeys((golds[0] // 2, 1) if golds[0] > 1 else ()):
            poorer = {name: board[name].painted(gold=gold) for name in mines}
            words = tr(
                "The {gold} gold on {mines} fills a hoard fast.",
                gold=golds[0],
                mines=listed(map(board.label, mines)),
            )
            yield _Lead(
                Suspect("rich", poorer), f"{words} " + tr("With {gold} gold there", gold=gold)
            )
    for times in (1.5, 3) if news.plan == "gold" else (2 / 3, 1 / 3, 1 / 10):
        gold = round(max(hoard, 6) * times)
        words = (
            tr("The gold victory is too near.")
            if times > 1
            else tr("The gold victory is too far off.")
        )
        yield _Lead(
            _setting(gold_needed=gold), f"{words} " + tr("If it took {gold} gold", gold=gold)
        )
    counts = (needed + 1, needed + 2) if news.plan == "power" else (min(needed - 1, powers),)
    for count in (each for each in counts if 1 <= each <= powers):
        words = (
            tr("The power token comes too easily.")
            if count > needed
            else tr("The power token is too hard to get.")
        )
        yield _Lead(
            _setting(power_needed_duel=count),
            f"{words} " + tr("If it took {count} of the fields", count=count),
        )
    if news.kind == "unstoppable":
        yield from map(_Lead, suspects(rounds, "nation", {news.nation: 1.0}))


def _setting(**settings: int) -> Suspect:
    return Suspect("setting", rules={"settings": settings})


def _typical_win(found: Strategies, news: BadNews) -> int:
    """A watched game of middling length that the nation won by that plan, if there is one."""
    wins = [
        each
        for each in found.seen
        if (each.lineup.nations[each.winner], each.ending) == (news.nation, news.plan)
    ]
    return sorted(wins, key=lambda each: each.rounds)[len(wins) // 2].number if wins else 0
