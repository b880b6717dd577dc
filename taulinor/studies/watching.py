"""A plan's games turn by turn, as read from the engine's log."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from taulinor.bots.fixtures import Result
from taulinor.bots.traces import TRACED_ROUNDS, Trace
from taulinor.engine import events
from taulinor.engine.jit.packing import Packed, zeros_of
from taulinor.engine.layout import layout_of
from taulinor.engine.records import ENDINGS
from taulinor.errors import TaulinorError
from taulinor.language import tr
from taulinor.stats.intervals import Numbers
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Lineup, Plan
from taulinor.studies.simulation import Progress, checked_jobs

_GOLD_TAKEN = (events.FIELD_GOLD, events.WARRIOR_GOLD, events.RELIEF_GOLD)
_REPORT_EVERY = 8  # games


@dataclass(slots=True)
class SeenTurn:
    """One turn. `gold` and `army` are as it begins, and `army_after` as it ends; an army is its
    fields, the oldest warrior's first. `purse` and `hand` are what there is after income."""

    seat: int
    round: int
    gold: int
    purse: int
    army: tuple[str, ...]
    army_after: list[str]
    hand: list[str]
    is_played: bool = True  # unless the game ended as it began
    played: list[str] = field(default_factory=list)  # cards, recruited or cast
    moves: list[tuple[str, str]] = field(default_factory=list)
    kills: list[tuple[int, str]] = field(default_factory=list)  # by which seat, with which card


class SeenGame(NamedTuple):
    """`winner` is a side, or -1. `hands` are the seats' before anybody has moved. `chances` has a
    row of sides for the start of each early round, as the bots judge them. A very long game has
    `turns` only as far as its log reaches."""

    number: int
    lineup: Lineup
    winner: int
    ending: str
    rounds: int
    hands: list[list[str]]
    turns: list[SeenTurn]
    chances: Numbers


def watch(
    plan: Plan,
    numbers: Sequence[int],
    report: Callable[[Progress], None] = lambda progress: None,
    jobs: int | None = None,
) -> list[SeenGame]:
    """Play these games of a plan. `report` is called on this thread, and may raise."""
    player = BatchPlayer(plan, lambda: report(Progress(0, len(numbers), preparing=True)))
    pool, seen = ThreadPoolExecutor(checked_jobs(jobs), "taulinor-watching"), []
    try:
        for done, game in enumerate(pool.map(partial(_watch, plan, player), numbers)):
            if done % _REPORT_EVERY == 0:
                report(Progress(done, len(numbers)))
            seen.append(game)
    finally:
        pool.shutdown(cancel_futures=True)
    report(Progress(len(numbers), len(numbers)))
    return seen


def _watch(plan: Plan, player: BatchPlayer, number: int) -> SeenGame:
    result, trace = zeros_of(Result), zeros_of(Trace)
    if (table := player.play_logged(number, result, trace)) is None:
        raise TaulinorError(tr("Only games between built-in bots of one kind can be followed."))
    cards, lineup = tuple(plan.rules.cards), plan.lineups[number % len(plan.lineups)]
    hands = [[cards[card] for card in hand] for hand in player.opening_hands(number)]
    turns = list(_turns(plan, lineup, hands, table["log"]["events"][: table["log"]["count"]]))
    _, ending, winner, rounds, _ = result[0].tolist()
    chances = trace["chances"].reshape(TRACED_ROUNDS, -1)[:rounds, : plan.sides]
    chances = chances[chances.any(axis=1)]  # a game may end as a round begins
    return SeenGame(number, lineup, winner, str(ENDINGS[ending]), rounds, hands, turns, chances)


def _turns(plan: Plan, lineup: Lineup, dealt: list[list[str]], log: Packed) -> Iterator[SeenTurn]:
    layout, settings = layout_of(plan.board, plan.rules), plan.rules.settings
    names, cards, hands = layout.field_names, layout.card_ids, [list(hand) for hand in dealt]
    seats = range(plan.players)
    gold = [settings.start_gold + settings.later_gold * (seat != lineup.first) for seat in seats]
    armies: list[list[str]] = [[] for _ in seats]
    turn, striker, is_first = SeenTurn(0, 0, 0, 0, (), [], []), (0, ""), True
    for kind, seat, card, place, amount in log.tolist():
        if kind == events.MOVED:
            armies[seat][armies[seat].index(names[amount])] = names[place]
            turn.moves.append((names[amount], names[place]))
        elif kind in (events.RECRUITED, events.SPELL_CAST):
            armies[turn.seat] += [names[place]] * (kind == events.RECRUITED)
            gold[turn.seat] -= amount
            hands[turn.seat].remove(cards[card])
            turn.played.append(cards[card])
        elif kind in _GOLD_TAKEN:
            turn.purse = gold[seat] = gold[seat] + amount
        elif kind == events.DREW and not is_first:
            hands[seat].append(cards[card])
            turn.hand.append(cards[card])
        elif kind in (events.DAMAGED, events.STRUCK_BACK):
            striker = seat, cards[card]
        elif kind == events.DIED:
            armies[seat].remove(names[place])
            turn.kills.append(striker)
        elif kind == events.TURN_BEGAN:
            is_first, turn.army_after = not turn.round, list(turn.army_after)
            army, hand = armies[seat], list(hands[seat])
            yield (turn := SeenTurn(seat, amount, gold[seat], gold[seat], tuple(army), army, hand))
        elif kind == events.GAME_ENDED:
            turn.is_played = ENDINGS[amount] == "unfinished"
