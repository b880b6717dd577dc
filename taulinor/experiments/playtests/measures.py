"""What one game says about a finding: a share from 0 to 1, or NaN if it says nothing."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from math import nan
from statistics import fmean

from taulinor.experiments.playtests.chronicle import Chronicle, Outcome, TurnStart

SPARE_GOLD = 5  # the price of the dearest card
EARLY_ROUNDS = 5
LARGE_ARMY = 6
_FEW_WARRIORS = 2  # as in the relief rules


def nation_wins(outcome: Outcome, nations: tuple[str, ...]) -> float:
    """The points of a nation, or of partners. Games without them on one side say nothing."""
    seats = list(outcome.seats.values())
    if not set(nations) <= set(seats) or len({seats.index(each) % 2 for each in nations}) > 1:
        return nan
    corner = list(outcome.seats)[seats.index(nations[0])]
    return _points(outcome, corner)


def starter_wins(outcome: Outcome) -> float:
    """The points of whoever went first."""
    return _points(outcome, outcome.first)


def challenger_wins(outcome: Outcome) -> float:
    """The points of the bot that differs from the others."""
    return _points(outcome, str(outcome.challenger))


def unfinished(outcome: Outcome) -> float:
    """Whether nobody had won at the round limit."""
    return float(outcome.ending == "unfinished")


def never_wounded(game: Chronicle, target: str, attacker: str | None = None) -> float:
    """Whether no warrior of this card was wounded, though the attacker, or anybody, got to one."""
    pairs = {pair for pair in game.met if pair[1] == target and attacker in (None, pair[0])}
    return float(not pairs & game.hurt) if pairs else nan


def decks_drawn(game: Chronicle, by: float) -> float:
    """Whether every deck was empty by this share of the game's turns."""
    so_far = game.turns[: int(by * len(game.turns))]
    return float({turn.corner for turn in so_far if not turn.deck} == set(game.outcome.seats))


def turns_without_cards(game: Chronicle) -> float:
    """The share of turns with an empty hand after the draw, although the deck has cards."""
    return _share(turn.deck > 0 and not turn.prices for turn in game.turns)


def turns_with_spare_gold(game: Chronicle) -> float:
    """The share of turns with gold for the whole hand, and for the dearest card on top."""
    return _share(turn.gold >= sum(turn.prices) + SPARE_GOLD for turn in game.turns)


def early_drawer_wins(game: Chronicle) -> float:
    """The points of the player who had drawn most by the end of the early rounds."""
    decks = {turn.corner: turn.deck for turn in game.turns if turn.round == EARLY_ROUNDS}
    if len(decks) < len(game.outcome.seats) or len(set(decks.values())) == 1:
        return nan
    return _points(game.outcome, min(decks, key=decks.__getitem__))


def starved_of_cards(game: Chronicle) -> float:
    """Whether a cornered player was left without a card, for whatever reason."""
    return _starved(game, lambda turn: not turn.prices)


def cut_off_from_deck(game: Chronicle) -> float:
    """Whether a cornered player was left without a card, although their deck had some."""
    return _starved(game, lambda turn: not turn.prices and turn.deck > 0)


def starved_of_gold(game: Chronicle) -> float:
    """Whether a cornered player was left with cards, and could pay for none."""
    return _starved(game, lambda turn: bool(turn.prices) and turn.gold < min(turn.prices))


def large_army(game: Chronicle) -> float:
    """Whether an army had more warriors than the box has tokens for."""
    return float(game.largest_army > LARGE_ARMY)


def _starved(game: Chronicle, in_want: Callable[[TurnStart], bool]) -> float:
    """For two turns running, or in the turn that left the player helpless and lost the game."""
    for corner in game.outcome.seats:
        wants = [_cornered(turn) and in_want(turn) for turn in game.turns if turn.corner == corner]
        fatal = game.outcome.ending == "last-standing" and corner not in game.outcome.winners
        if any(map(all, pairwise([*wants, fatal]))):
            return 1.0
    return 0.0


def _cornered(turn: TurnStart) -> bool:
    # Losses tell a beaten army from one that has not been built yet.
    return turn.losses > 0 and turn.army <= _FEW_WARRIORS and turn.army < turn.rival_army


def _points(outcome: Outcome, corner: str) -> float:
    return float(corner in outcome.winners) if outcome.winners else 1 / outcome.sides


def _share(cases: Iterable[bool]) -> float:
    return fmean(list(cases) or [nan])
