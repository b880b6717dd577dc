"""A game as a tree of actions, each with its consequences and its annotations."""

from __future__ import annotations

import marshal
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from taulinor.board.hexes import Place
from taulinor.errors import TaulinorError, located
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Text
from taulinor.language import tr
from taulinor.play.actions import Action
from taulinor.play.game import Event, Game, game_at, last_step, opening_position

MARKS = ("!", "?", "!?", "?!", "!!", "??")
MAX_ACTIONS = 50_000
MAX_NESTING = 100
MAX_COMMENT = 10_000

_COMMENT = Text(MAX_COMMENT, one_line=False)


@public
class Node:
    """The game after one action, or at its start. The first of `children` continues the line,
    and the others are variations. After `end`, `events` include the next player's phases A and B.
    """

    def __init__(self, record: Record, parent: Node | None, game: Game) -> None:
        self.record, self.parent = record, parent
        self.action, self.events = last_step(game)
        self.children: list[Node] = []
        self.ending, self.winners = game.ending, game.winners
        self._position = zlib.compress(marshal.dumps(game.position()), 1)  # a twentieth the size
        deaths = tuple(event for event in self.events if event.kind == "died")
        self.deaths: tuple[Event, ...] = (parent.deaths if parent else ()) + deaths
        self.nesting: int = parent.nesting + bool(parent.children) if parent else 0
        self.arrows: tuple[tuple[str, str], ...] = ()
        self.highlights: tuple[str, ...] = ()
        self.in_rule_book = False
        self._comment = self._mark = ""
        self._puzzle: tuple[str, ...] = ()

    @property
    def position(self) -> dict[str, Any]:
        """The game here, as `Game.position` gives it. Copy it before changing it."""
        return _unpacked(self._position)

    @property
    def comment(self) -> str:
        """Plain text, of any number of lines."""
        return self._comment

    @comment.setter
    def comment(self, text: str) -> None:
        with located("comment"):
            self._comment = _COMMENT(text)

    @property
    def mark(self) -> str:
        """A judgement of the action: one of MARKS, or nothing."""
        return self._mark

    @mark.setter
    def mark(self, mark: str) -> None:
        with located("mark"):
            if mark and not self.action:
                raise TaulinorError(tr("only an action can be marked."))
            self._mark = mark and Choice(MARKS)(mark)

    @property
    def puzzle(self) -> tuple[str, ...]:
        """What a reader is asked to do in this turn: "kill" or "hold", and the fields."""
        return self._puzzle

    @puzzle.setter
    def puzzle(self, goal: tuple[str, ...]) -> None:
        if goal and (goal[0] not in ("kill", "hold") or len(goal) < 2):
            raise TaulinorError(tr('a puzzle looks like "puzzle kill e6" or "puzzle hold c2 e3".'))
        self._puzzle = (*goal[:1], *map(self._field, goal[1:]))

    def toggle_arrow(self, origin: str, target: str) -> None:
        """Draw an arrow between two fields, or rub it out."""
        arrow = (self._field(origin), self._field(target))
        if arrow[0] == arrow[1]:
            raise TaulinorError(tr("An arrow needs two different fields."))
        self.arrows = _toggled(self.arrows, arrow)

    def toggle_highlight(self, field: str) -> None:
        """Highlight a field, or stop doing so."""
        self.highlights = _toggled(self.highlights, self._field(field))

    def play(self, action: Action | str) -> Node:
        """The node after a legal action. A new action where there is one already is a variation."""
        return self.record._extend(self, action)

    def remove(self) -> None:
        """Take this action, and all that follows it, out of the record."""
        if self.parent:
            self.parent.children.remove(self)
            self.record._size -= sum(1 for _ in self.walk())

    def path(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def turn_so_far(self) -> list[Node]:
        """The path's actions since the turn began; this node alone if it is no such action."""
        nodes = [self]
        while not nodes[0].opens_turn and (parent := nodes[0].parent) and not parent.opens_turn:
            nodes.insert(0, parent)
        return nodes

    @property
    def opens_turn(self) -> bool:
        """Whether this is the start, or the moment after an "end"."""
        return not self.action or self.action.verb == "end"

    def line(self) -> list[Node]:
        """The path to this node, continued to its end."""
        return self.path()[:-1] + self.onward()

    def onward(self) -> list[Node]:
        """This node, and then the first continuation at every branch."""
        nodes = [self]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def walk(self) -> Iterator[Node]:
        """This node and all below it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def game(self) -> Game:
        """A game that has been played up to here, and can be played on."""
        game = self.record.start.copy()
        for node in self.path():
            if node.action:
                game.play(node.action)
        return game

    def _field(self, name: str) -> str:
        self.record.start.board[name]  # refuses a field that the board lacks
        return Place.named(name).name

    def __repr__(self) -> str:
        return f"<Node {self.action or 'start'}{self.mark}>"


@lru_cache(maxsize=16)
def _unpacked(position: bytes) -> dict[str, Any]:
    return dict(marshal.loads(zlib.decompress(position)))


def _toggled(items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
    return tuple(each for each in items if each != item) if item in items else (*items, item)


@public
class Record:
    """A game with comments and variations. `bots` names the bot, if any, that plays each corner."""

    def __init__(self, game: Game, title: str = "", bots: Mapping[str, str] | None = None) -> None:
        with located("title"):
            self.title = Text(200)(title) or tr(" v ").join(game.seats.values())[:200]
        self.bots = dict(bots or {})
        self._like = game
        self.start = self.game_from(opening_position(game))
        self.root = node = Node(self, None, self.start)
        self._size = 0
        self.typed_remarks: tuple[str, ...] = ()  # the comments in a typed file's header
        self._cursor = self.root, self.start.copy()
        for action in game.history:
            node = node.play(action)

    def main_line(self) -> list[Node]:
        """The start, and then the first continuation at every branch."""
        return self.root.line()

    def game(self) -> Game:
        """The game at the end of the main line."""
        return self.main_line()[-1].game()

    def hidden_hands(self) -> list[str]:
        """The corners whose cards nobody may see: the bots', while a person plays against them."""
        running = len(self.bots) < len(self.start.seats) and not self.main_line()[-1].ending
        return list(self.bots) if running else []

    def secret_hands(self) -> list[str]:
        """The corners whose cards no export or narration shows: the hidden hands, or every hand
        while several people play. A puzzle is meant to be seen."""
        people = self.start.seats.keys() - self.bots.keys()
        is_shared = len(people) > 1 and not self.main_line()[-1].ending
        if is_shared and not any(node.puzzle for node in self.root.walk()):
            return list(self.start.seats)
        return self.hidden_hands()

    def game_from(self, position: Mapping[str, Any]) -> Game:
        """A game between the same players from any position; quicker than replaying to it."""
        like = self._like
        return Game(
            *(like.board, like.rules, like.seats, like.first, like.seed),
            teams=like.teams,
            position=position,
            restrictions=like.restrictions,
        )

    def to_text(self) -> str:
        """The text of the record's file."""
        from taulinor.records.file import write_record  # which builds records in turn

        return write_record(self)

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the record. An existing file is replaced only with `overwrite=True`."""
        from taulinor.records.file import save_record

        return save_record(self, path, overwrite)

    def _extend(self, parent: Node, action: Action | str) -> Node:
        if self._size >= MAX_ACTIONS:
            raise TaulinorError(tr("A record holds at most {limit:,} actions.", limit=MAX_ACTIONS))
        if parent.ending:
            raise TaulinorError(tr("The game is over, so no action can be played"))
        at, game = self._cursor
        if at is not parent:
            game = game_at(self.start, parent.position)
        self._cursor = parent, game
        game.play(action)
        node = Node(self, parent, game)
        node = next((child for child in parent.children if child.action == node.action), node)
        self._cursor = node, game
        if node not in parent.children:
            if node.nesting > MAX_NESTING:
                raise TaulinorError(tr("Variations nest at most {limit} deep.", limit=MAX_NESTING))
            parent.children.append(node)
            self._size += 1
        return node

    def __repr__(self) -> str:
        return f"<Record {self.title!r}: {len(self.main_line()) - 1} actions>"
