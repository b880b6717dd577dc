"""One finished game, retold turn by turn from its events."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.play.game import Event, Game
from taulinor.rules.model import RuleSet

_INCOME = ("drew", "field-gold", "warrior-gold", "relief-gold")
_PLAYED, _BLOWS = ("recruited", "cast"), ("damaged", "struck-back")
KINDS_READ = ("turn-began", *_INCOME, *_PLAYED, "moved", *_BLOWS, "survived", "died")

Pair = tuple[str, str]  # the attacker's card and the target's


class TurnStart(NamedTuple):
    """A player about to recruit, with their income in."""

    round: int
    corner: str
    prices: tuple[int, ...]  # of the cards in hand
    gold: int
    deck: int
    army: int
    rival_army: int  # everybody else's warriors
    losses: int


@dataclass(frozen=True)
class Outcome:
    """Who played and who won. `challenger` is the corner of a plan's challenger, if it has one."""

    seats: Mapping[str, str]
    first: str
    winners: Sequence[str]
    ending: str | None
    sides: int = 2
    challenger: str | None = None


class Chronicle:
    """`hands` are the players' last ones: the events do not tell what was dealt.

    `met` holds the pairs of cards of which the first struck the second, or ended its turn beside
    it; `hurt` those where it dealt a wound."""

    def __init__(
        self,
        board: Board,
        rules: RuleSet,
        outcome: Outcome,
        events: Sequence[Event],
        hands: Mapping[str, Iterable[str]],
    ) -> None:
        self.outcome = outcome
        self.turns: list[TurnStart] = []
        self.met: set[Pair] = set()
        self.hurt: set[Pair] = set()
        self.largest_army = 0
        self._beside, self._cards = _neighbours(board), rules.cards
        self._hands = _dealt(hands, events)
        self._decks = {
            corner: len(rules.deck(nation)) - len(self._hands[corner])
            for corner, nation in outcome.seats.items()
        }
        self._gold = {
            corner: rules.settings.start_gold
            + rules.settings.later_gold * (corner != outcome.first)
            for corner in outcome.seats
        }
        self._losses = dict.fromkeys(outcome.seats, 0)
        self._armies: dict[str, dict[str, str]] = {corner: {} for corner in outcome.seats}
        starts = [place for place, event in enumerate(events) if event.kind == "turn-began"]
        if outcome.ending in ("power", "gold"):  # won before the last turn's income
            events = events[: starts.pop()]
        for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
            self._read_turn(events[start:end])

    @classmethod
    def of(cls, game: Game, challenger: str | None = None) -> Chronicle:
        """The chronicle of a game that began with a deal."""
        sides = 2 if game.teams else len(game.seats)
        outcome = Outcome(game.seats, game.first, game.winners, game.ending, sides, challenger)
        hands = {corner: player["hand"] for corner, player in game.snapshot()["players"].items()}
        return cls(game.board, game.rules, outcome, game.events, hands)

    def _read_turn(self, events: Sequence[Event]) -> None:
        corner = str(events[0].corner)
        hand, army = self._hands[corner], self._armies[corner]
        rivals = [each for each in self._armies.values() if each is not army]
        for event in events:
            if event.kind == "drew":
                hand.append(str(event.card))
                self._decks[corner] -= 1
            elif event.kind in _INCOME:
                self._gold[corner] += event.amount
        prices = tuple(self._cards[card].cost for card in hand)
        means = prices, self._gold[corner], self._decks[corner]
        forces = len(army), sum(map(len, rivals)), self._losses[corner]
        self.turns.append(TurnStart(events[0].amount, corner, *means, *forces))
        self._read_actions(corner, events)
        self.met.update(
            (card, rival[other])
            for rival in rivals
            for field, card in army.items()
            for other in self._beside[field].intersection(rival)
        )

    def _read_actions(self, corner: str, events: Sequence[Event]) -> None:
        army, striker, damage = self._armies[corner], "", 0
        for event in events:
            card, field = str(event.card), str(event.field)
            if event.kind in _PLAYED:
                self._hands[corner].remove(card)
                self._gold[corner] -= event.amount
            if event.kind == "recruited":
                army[field] = card
                self.largest_army = max(self.largest_army, len(army))
            elif event.kind == "moved":
                army[field] = army.pop(str(event.origin))
            elif event.kind in _BLOWS:
                striker, damage = card, event.amount
            elif event.kind in ("survived", "died"):
                self.met.add((striker, card))
                if damage:
                    self.hurt.add((striker, card))
                if event.kind == "died":
                    del self._armies[str(event.corner)][field]
                    self._losses[str(event.corner)] += 1


def _dealt(hands: Mapping[str, Iterable[str]], events: Sequence[Event]) -> dict[str, list[str]]:
    """The first hands, by undoing every draw and every card played."""
    dealt = {corner: list(hand) for corner, hand in hands.items()}
    for event in reversed(events):
        if event.kind in _PLAYED:
            dealt[str(event.corner)].append(str(event.card))
        elif event.kind == "drew":
            dealt[str(event.corner)].remove(str(event.card))
    return dealt


@lru_cache(maxsize=4)
def _neighbours(board: Board) -> dict[str, frozenset[str]]:
    return {name: frozenset(board.graph[name]) for name in board.fields}
