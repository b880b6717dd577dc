"""The TOML at the top of a record: who plays, on what, with which cards in which order."""

import json
import re
from pathlib import Path
from typing import Any

from taulinor.board.file import needs_format_3
from taulinor.board.model import Board, load_board
from taulinor.errors import TaulinorError, located
from taulinor.files import toml
from taulinor.files.shipped import BOARDS, RULE_SETS, find_file
from taulinor.files.values import Text
from taulinor.language import Message, tr
from taulinor.play.game import Game, opening_position
from taulinor.play.seating import RESTRICTION_KEYS, Restriction, by_corner
from taulinor.records.tree import Record
from taulinor.rules.file import load_rules, read_rules
from taulinor.rules.model import FORMAT as RULES_FORMAT, RuleSet

FORMAT = 3  # only for a board with water or names, or a seat with `wins_by`; else 2

_KEYS = ("title", "first", "teams", "seats", "bots", "restrictions", "decks", "position")
_FOREIGN = Message("this is not a game record: it has no [seats].")


def read_header(text: str, path: Path) -> Record:
    """A record that has no actions yet."""
    data, typed = toml.parse(text, _FOREIGN)
    if "seats" not in map(toml.as_key, data):
        raise TaulinorError(_FOREIGN)
    keys = toml.top_level(data, (*_KEYS, "board", "rules"), FORMAT)
    with located("board"):
        board = _board(keys.get("board", "standard"), path)
    with located("rules"):
        rules = _rules(keys.get("rules", "standard"), path)
    seats = keys["seats"]
    corners = tuple(Game(board, rules, seats).seats)
    with located("decks"):
        # A record never shuffles, so it does not depend on the random generator.
        decks = {c: rules.deck(nation) for c, nation in by_corner(seats, corners).items()}
        decks |= by_corner(keys.get("decks"), corners)
    with located("restrictions"):
        restrictions = {
            corner: Restriction(**toml.known_keys(table, RESTRICTION_KEYS))
            for corner, table in by_corner(keys.get("restrictions"), corners).items()
        }
    with located("bots"):
        bots = {c: Text(40)(name) for c, name in by_corner(keys.get("bots"), corners).items()}
    game = Game(
        *(board, rules, seats, keys.get("first"), 0),
        teams=keys.get("teams", False),
        decks=decks,
        position=keys.get("position"),
        restrictions=restrictions,
    )
    record = Record(game, keys.get("title", ""), bots)
    record.typed_remarks = tuple(re.findall(r"(?m)^[ \t]*(#[^\0-\x08\x0a-\x1f\x7f]*)$", typed))
    return record


def _board(given: object, path: Path) -> Board:
    if isinstance(given, str):
        return load_board(find_file(given, tr("board"), BOARDS, beside=path.parent))
    return Board.from_dict(given)


def _rules(given: object, path: Path) -> RuleSet:
    if isinstance(given, str):
        return load_rules(find_file(given, tr("rule set"), RULE_SETS, beside=path.parent))
    return read_rules({"format": RULES_FORMAT, **toml.entries(given, toml.as_key)}, path)


def write_header(record: Record) -> str:
    """Everything that the actions depend on, with a line for each card."""
    game = record.start
    rules, board = game.rules.to_dict(), game.board.to_dict()
    restrictions = {
        corner: {key: value for key, value in vars(each).items() if value or key != "wins_by"}
        for corner, each in game.restrictions.items()
    }
    is_new = any("wins_by" in each for each in restrictions.values())
    number = FORMAT if is_new or needs_format_3(game.board.rows, game.board.names) else 2
    tokens = board.pop("map")
    tables: dict[str, dict[str, Any]] = {
        "": {"format": number, "title": record.title, "first": game.first, "teams": game.teams},
        "seats": game.seats,
        "bots": record.bots,
        "restrictions": restrictions,
        **_opening(game),
        "rules": {key: value for key, value in rules.items() if not isinstance(value, dict)},
        **{f"rules.{key}": value for key, value in rules.items() if isinstance(value, dict)},
        "board": board,
    }
    blocks = (
        (f"\n[{name}]\n" if name else "") + "".join(f"{_pair(*item)}\n" for item in table.items())
        for name, table in tables.items()
        if table
    )
    remarks = "".join(f"{remark}\n" for remark in record.typed_remarks)
    return f'{remarks}{"".join(blocks)}map = """\n{tokens}"""\n'


def _opening(game: Game) -> dict[str, dict[str, Any]]:
    """The decks alone if the game began in the usual way, or else the whole position."""
    position = opening_position(game)
    decks = {c: player["hand"] + player["deck"] for c, player in position["players"].items()}
    try:
        usual = Game(game.board, game.rules, game.seats, game.first, teams=game.teams, decks=decks)
        if opening_position(usual) == position:
            return {"decks": decks}
    except TaulinorError:
        pass  # hand and deck together may be past the limit for a deck
    players, warriors = position.pop("players"), position.pop("warriors")
    position = {key: value for key, value in position.items() if value is not None}
    return {"position": position, "position.players": players, "position.warriors": warriors}


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _value(key)} = {_value(value)}"


def _value(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too; tomlkit is too slow to autosave with."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(*item) for item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
