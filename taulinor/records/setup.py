"""Setting up a position, one change at a time."""

import copy
import random
from collections.abc import Collection, Mapping
from typing import Any

from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.language import Message, tr
from taulinor.play.game import Game
from taulinor.play.position import FROM_SPELLS
from taulinor.records.tree import Record
from taulinor.rules.parts import Spell
from taulinor.terrain import TERRAINS

TITLE = Message("A position")


class Setup:
    """A position just after the income of the player in turn. `record` checks it. A card that is
    put into play comes out of its deck, and goes back when it is taken away. So do the
    `hidden` hands."""

    def __init__(
        self, like: Game, position: Mapping[str, Any], hidden: Collection[str] = ()
    ) -> None:
        self.board, self.rules, self.teams = like.board, like.rules, like.teams
        self.seats = dict(like.seats)
        self.position = copy.deepcopy({**position, "phase": "recruit"})
        self._players, self._warriors = self.position["players"], self.position["warriors"]
        for warrior in self._warriors.values():
            warrior |= {"has_moved": False, "attacks_made": 0}
        for player in self._players.values():
            player["helpless"] = False
        for corner in hidden:
            player = self._players[corner]
            player["hand"], player["deck"] = [], player["hand"] + player["deck"]
            random.shuffle(player["deck"])

    def record(self, title: str | None = None, bots: Mapping[str, str] | None = None) -> Record:
        """A record that starts here."""
        teams = self.teams and len(self.seats) == 4
        game = Game(self.board, self.rules, self.seats, teams=teams, position=self.position)
        return Record(game, TITLE() if title is None else title, bots)

    def place(self, corner: str, card: str, field: str) -> None:
        """Put a warrior on a field, in place of any other; or a spell on the warrior there."""
        if spell := self.rules.cards[card].spell:
            self._enchant(field, spell)
            return
        self.remove(field)
        name, nation = self.rules.cards[card].name, self.rules.nation(self.seats[corner])
        limit = self.rules.settings.army_limit
        if self.board[field].terrain in self.rules.barred_to_card(card):
            raise TaulinorError(
                tr(
                    "{name} may not stand on {field}: it is {terrain}.",
                    name=name,
                    field=field,
                    terrain=TERRAINS[self.board[field].terrain].word,
                )
            )
        if sum(warrior["owner"] == corner for warrior in self._warriors.values()) >= limit:
            raise TaulinorError(
                tr(
                    "{nation} already have {warriors:# warrior|# warriors}, the limit.",
                    nation=nation.name,
                    warriors=limit,
                )
            )
        self._warriors[field] = {"owner": corner, "card": card, "wounds": 0}
        self._take_from_deck(corner, card)

    def remove(self, field: str) -> None:
        """Clear a field."""
        if warrior := self._warriors.pop(field, None):
            self._players[warrior["owner"]]["deck"].append(warrior["card"])

    def wound(self, field: str) -> None:
        """One more wound; or none again, where that would kill."""
        if not (warrior := self._warriors.get(field)):
            raise TaulinorError(tr("No warrior stands on {field}.", field=field))
        bearable = self.rules.cards[warrior["card"]].health - (self.rules.settings.death == "reach")
        warrior["wounds"] = warrior["wounds"] + 1 if warrior["wounds"] < bearable else 0

    def add_to_hand(self, corner: str, card: str) -> None:
        """One more of a card in a hand."""
        hand, limit = self._players[corner]["hand"], self.rules.settings.hand_limit
        if len(hand) >= limit:
            raise TaulinorError(tr("A hand holds at most {cards:# card|# cards}.", cards=limit))
        hand.append(card)
        self._take_from_deck(corner, card)

    def take_from_hand(self, corner: str, card: str) -> None:
        """One fewer."""
        if card in (player := self._players[corner])["hand"]:
            player["hand"].remove(card)
            player["deck"].append(card)

    def seat(self, corner: str, nation: str) -> None:
        """Give a corner to a nation, with a clean slate, or to nobody."""
        for field in [name for name, each in self._warriors.items() if each["owner"] == corner]:
            self.remove(field)
        self._players.pop(corner, None)
        self.seats = {c: n for c, n in (self.seats | {corner: nation}).items() if n}
        if self.position["token"] == corner:
            self.position["token"] = None
        for key in ("turn", "first"):
            if self.position[key] not in self.seats:
                self.position[key] = next(iter(self.seats))

    def move_to(self, board: Board) -> None:
        """Another board. Warriors stay where they can, and players move to corners that it has."""
        self.board, free = board, [c for c in board.corners if c not in self.seats]
        for corner in [c for c in self.seats if c not in board.corners]:
            if free:
                self.seats[free.pop()] = self.seats[corner]
            self.seat(corner, "")
        for field, warrior in list(self._warriors.items()):
            barred = self.rules.barred_to_card(warrior["card"])
            if field not in board.fields or board[field].terrain in barred:
                self.remove(field)

    def _enchant(self, field: str, spell: Spell) -> None:
        if not (warrior := self._warriors.get(field)):
            raise TaulinorError(
                tr("A spell is cast on a warrior, and none stands on {field}.", field=field)
            )
        warrior["wounds"] = max(warrior["wounds"] - spell.heal, 0)
        for key, more in zip(FROM_SPELLS, (spell.strength, spell.shield), strict=True):
            warrior[key] = warrior.get(key, 0) + more

    def _take_from_deck(self, corner: str, card: str) -> None:
        if card in (deck := self._players[corner]["deck"]):
            deck.remove(card)
