"""A game that checks every action before the engine carries it out."""

from __future__ import annotations

import copy
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from taulinor.board.model import Board, load_board
from taulinor.engine import refusals
from taulinor.engine.chance import MAX_SEED, Stream
from taulinor.engine.events import EVENT_NAMES, MOVED, TOKEN_LOST, TOKEN_TAKEN
from taulinor.engine.layout import Layout, layout_of
from taulinor.engine.records import ENDINGS, NO_CARD, NOBODY, Table
from taulinor.engine.setup import clear_table, deal_hands, restore_state, shuffle_decks
from taulinor.engine.turn import action_refusal, begin_turn, find_options, perform
from taulinor.errors import TaulinorError, located
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Whole, flag
from taulinor.language import tr
from taulinor.play.actions import Action, action_code, named_action
from taulinor.play.objections import objection
from taulinor.play.position import (
    BEFORE_THE_TURN,
    FROM_SPELLS,
    read_position,
    restore_position,
    set_position,
    stack_deck,
)
from taulinor.play.seating import Restriction, by_corner, check_seats, seated_table
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet


class Event(NamedTuple):
    """Something that a rule did. `taulinor.engine.events` lists the kinds and their amounts."""

    kind: str
    corner: str | None
    card: str | None
    field: str | None
    amount: int
    origin: str | None = None  # the field that a warrior left, or the corner that had the token


def checked_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one."""
    with located("seed"):
        return secrets.randbits(48) if seed is None else Whole(0, MAX_SEED)(seed)


@public
class Game:
    """One game, waiting for the next decision: the player's phases A and B have already run.

    `seats` gives each corner's nation, and the first of them starts unless `first` says otherwise.
    `decks` replaces shuffled decks, top card first. `position` starts from a set-up position
    (docs/formats.md) in place of an empty board and dealt hands.
    """

    def __init__(
        self,
        board: Board | PathLike,
        rules: RuleSet | PathLike,
        seats: Mapping[str, str],
        first: str | None = None,
        seed: int | None = None,
        *,
        teams: bool = False,
        decks: Mapping[str, Sequence[str]] | None = None,
        position: Mapping[str, Any] | None = None,
        restrictions: Mapping[str, Restriction] | None = None,
    ) -> None:
        self.board, self.rules = load_board(board), load_rules(rules)
        self._layout = layout = layout_of(self.board, self.rules)
        with located("teams"):
            self.teams = flag(teams)
        self.seats = check_seats(layout, seats, self.teams)
        corners = tuple(self.seats)
        with located("first"):
            self.first = Choice(corners)(next(iter(seats)) if first is None else first)
        self.seed = checked_seed(seed)
        with located("restrictions"):
            self.restrictions = by_corner(restrictions, corners)
            if not all(isinstance(each, Restriction) for each in self.restrictions.values()):
                raise TaulinorError(tr("each must be a taulinor.Restriction."))
            self._table = table = seated_table(layout, self.seats, self.teams, self.restrictions)
        self._history: list[Action] = []
        self._events: list[Event] = []

        table.log.enabled = True
        clear_table(table, corners.index(self.first))
        shuffle_decks(table, Stream(0, 0, 0, 0), self.seed)
        with located("decks"):
            for corner, cards in by_corner(decks, corners).items():
                with located(corner):
                    stack_deck(layout, table, corners.index(corner), cards)
        phase = BEFORE_THE_TURN
        if position is None:
            deal_hands(table)
        else:
            with located("position"):
                phase = set_position(layout, table, position)
        self.first = corners[table.state.first]
        self._opening = {**self.position(), "phase": phase}
        if phase == BEFORE_THE_TURN:
            begin_turn(table)
        self._read_log()

    @property
    def turn(self) -> str:
        """The corner whose turn it is, or was when the game ended."""
        return tuple(self.seats)[self._table.state.turn]

    @property
    def ending(self) -> str | None:
        """None while the game goes on; then "power", "gold", "last-standing" or "unfinished"."""
        return ENDINGS[self._table.state.ending]

    @property
    def winners(self) -> list[str]:
        """The corners that won."""
        side, seats = self._table.state.winning_side, self._table.seats
        return [corner for seat, corner in enumerate(self.seats) if seats[seat].side == side]

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions played so far."""
        return tuple(self._history)

    @property
    def events(self) -> tuple[Event, ...]:
        """What the rules have done so far."""
        return tuple(self._events)

    def legal_actions(self) -> list[Action]:
        """All that the player may do now; nothing once the game is over."""
        options = self._table.options
        return [named_action(self._layout, options[i]) for i in range(find_options(self._table))]

    def play(self, action: Action | str) -> None:
        """Play an action. An illegal one raises, says why, and changes nothing."""
        code = action_code(self._layout, action)
        refusal = action_refusal(self._table, code)
        if refusal != refusals.ALLOWED:
            raise TaulinorError(objection(self._layout, self._table, code, refusal))
        perform(self._table, code)
        self._history.append(named_action(self._layout, code))
        self._read_log()

    def position(self) -> dict[str, Any]:
        """Everything about this moment, deck order too, as `Game(position=…)` takes it."""
        return read_position(self._layout, self._table)

    def snapshot(self) -> dict[str, Any]:
        """The state of the game as plain data."""
        position, shown = self.position(), ("owner", "card", "wounds", *FROM_SPELLS)
        return {
            "round": position["round"],
            "turn": position["turn"],
            "token": position["token"],
            "ending": self.ending,
            "winners": self.winners,
            "players": {
                corner: {
                    "gold": player["gold"],
                    "hand": player["hand"],
                    "deck": len(player["deck"]),
                }
                for corner, player in position["players"].items()
            },
            "warriors": {
                field: {key: warrior[key] for key in shown if key in warrior}
                for field, warrior in position["warriors"].items()
            },
        }

    def copy(self) -> Game:
        """The same game, to be played on without touching this one."""
        twin = object.__new__(Game)
        vars(twin).update(vars(self))
        twin._history, twin._events = self._history.copy(), self._events.copy()
        twin._table = working_table(self)[1]
        twin._table.log.enabled = True
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __repr__(self) -> str:
        players = " v ".join(f"{nation} ({corner})" for corner, nation in self.seats.items())
        status = self.ending or f"{self.turn} to play"
        return f"<Game {players}, round {self._table.state.round}: {status}>"

    def _repr_svg_(self) -> str:
        from taulinor.draw.game import game_svg

        return game_svg(self)

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write a game record. An existing file is replaced only with `overwrite=True`."""
        from taulinor.records.tree import Record

        return Record(self).save(path, overwrite=overwrite)

    def _read_log(self) -> None:
        self._events_before = len(self._events)
        log, corners, layout = self._table.log, tuple(self.seats), self._layout
        for event in (log.events[index] for index in range(log.count)):
            amount, origin = event.amount, None
            if event.kind == MOVED:
                amount, origin = 0, layout.field_names[amount]
            elif event.kind in (TOKEN_TAKEN, TOKEN_LOST):
                amount, origin = 0, None if amount == NOBODY else corners[amount]
            corner = None if event.seat == NOBODY else corners[event.seat]
            card = None if event.card == NO_CARD else layout.card_ids[event.card]
            field = layout.field_names[event.field] or None
            self._events.append(Event(EVENT_NAMES[event.kind], corner, card, field, amount, origin))
        log.count = 0


def working_table(game: Game) -> tuple[Layout, Table]:
    """A copy of the game in the engine's terms, for a bot to play on."""
    table = seated_table(game._layout, game.seats, game.teams, game.restrictions)
    restore_state(table, game._table.state)
    return game._layout, table


def game_at(like: Game, position: Mapping[str, Any]) -> Game:
    """A game between the same players, from what `Game.position` gave in one of their games."""
    game = object.__new__(Game)
    vars(game).update(vars(like), _history=[], _events=[], _events_before=0, _opening=position)
    game._table = seated_table(like._layout, like.seats, like.teams, like.restrictions)
    restore_position(like._layout, game._table, position)
    game._table.log.enabled = True
    return game


def shown_table(game: Game) -> tuple[Layout, Table]:
    """The game in the engine's terms, only to be looked at."""
    return game._layout, game._table


def last_step(game: Game) -> tuple[Action | None, tuple[Event, ...]]:
    """The latest action, if there is one, and the events that came of it."""
    return game._history[-1] if game._history else None, tuple(game._events[game._events_before :])


def opening_position(game: Game) -> dict[str, Any]:
    """The position that the game's history starts from."""
    return copy.deepcopy(game._opening)
