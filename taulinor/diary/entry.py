"""One game of the diary, and its file."""

import dataclasses
import datetime
import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import tomlkit

from taulinor.board.field import CORNERS, opposite
from taulinor.board.model import Board
from taulinor.diary.dates import plain_date
from taulinor.diary.identity import checked_id, id_from
from taulinor.engine.records import ENDINGS
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files import toml
from taulinor.files.values import Checked, Choice, Text, Whole, checked, flag
from taulinor.language import ENGLISH, speaking, tr
from taulinor.records.tree import Record
from taulinor.rules.model import FORMAT as RULES_FORMAT, KEYS, RuleSet, build_rules
from taulinor.storage.cards.card_columns import folded
from taulinor.words import bot_label, listed

FORMAT = 2  # format 1 had no id
_BOT = " bot"
MAX_WORDS = 10_000  # characters
_NAME, _WORDS = Text(100), Text(MAX_WORDS, one_line=False)


def _names(value: object) -> tuple[str, ...]:
    """A list, or one text with semicolons or else commas."""
    items: Any = value.split(";" if ";" in value else ",") if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or len(items) > 4:
        raise TaulinorError(tr("must be up to four names, not {value}.", value=quoted(value)))
    names = tuple(map(_NAME, items))
    return names if any(names) else ()


def _words(name: str) -> set[str]:
    return set(map(folded, re.findall(r"\w+", name)))


def _corners(value: object) -> tuple[str, ...]:
    return tuple(map(Choice(CORNERS), _names(value)))


def _ending(value: object) -> str:
    return Choice(tuple(filter(None, ENDINGS)))(value) if value else ""


def _count(value: object) -> int:
    return Whole(0, 9_999)(value or 0)


@dataclass(frozen=True)
class DiaryEntry(Checked):
    """`people` and `corners` go in the order of `nations`. `starter` and `winner` are nations; in
    `teams`, either partner stands for both. What is not known is empty or 0. The `id` tells
    a game from all others, however alike; it has no part in `==`."""

    nations: tuple[str, ...] = checked(_names)
    date: str = checked(plain_date, "")
    people: tuple[str, ...] = checked(_names, ())
    corners: tuple[str, ...] = checked(_corners, ())
    teams: bool = checked(flag, False)
    starter: str = checked(_NAME, "")
    winner: str = checked(_NAME, "")
    ending: str = checked(_ending, "")
    rounds: int = checked(_count, 0)
    minutes: int = checked(_count, 0)
    notes: str = checked(_WORDS, "")
    changed: str = checked(_WORDS, "")  # afterwards
    board: Board | None = None
    rules: RuleSet | None = None
    id: str = dataclasses.field(default="", compare=False, metadata={"check": checked_id})

    def __post_init__(self) -> None:
        super().__post_init__()
        nations = tuple(self.rules.nation(n).name if self.rules else n for n in self.nations)
        object.__setattr__(self, "nations", nations)
        if len(set(nations)) != len(nations) or len(nations) < 2 or not all(nations):
            raise TaulinorError(tr("A game needs two to four different nations."))
        if self.corners and not len(set(self.corners)) == len(self.corners) == len(nations):
            raise TaulinorError(tr("Give each nation a corner of its own, or give no corners."))
        if self.teams and len(nations) != 4:
            raise TaulinorError(tr("A team game has four nations."))
        for key in ("starter", "winner"):
            with located(key):
                if named := getattr(self, key):
                    object.__setattr__(self, key, self.nation_meant(named))
        if self.winner and self.ending == "unfinished":
            raise TaulinorError(tr("An unfinished game has no winner."))

    def __hash__(self) -> int:
        # A board and rules take a hundred times as long.
        return hash(tuple(getattr(self, key) for key in FACTS))

    def nation_meant(self, name: str) -> str:
        """A nation by its own name, its corner, or its player's name or a part of that."""
        if name in self.nations:
            return name
        wanted = _words(name)
        tests: list[tuple[tuple[str, ...], Callable[[str], bool]]] = [
            (names, lambda each: each.casefold() == name.casefold())
            for names in (self.nations, self.corners, self.people)
        ]
        tests += [
            (self.nations + self.people, lambda each: bool(wanted) and wanted <= _words(each))
        ]
        for names, fits in tests if name else ():
            seats = zip(self.nations * 2, names, strict=False)
            if len(meant := list(dict.fromkeys(n for n, each in seats if fits(each)))) == 1:
                return meant[0]
            if meant:
                raise TaulinorError(
                    tr(
                        "{name} could be {meant}. Name the nation.",
                        name=quoted(name),
                        meant=listed(meant, last="or"),
                    )
                )
        raise TaulinorError(
            tr(
                "{name} did not play in this game: {nations} did.",
                name=quoted(name),
                nations=", ".join(self.nations),
            )
        )

    @property
    def humans(self) -> list[str]:
        """The people, without any bots."""
        return [name for name in self.people if name and not name.endswith(_BOT)]

    def nations_in(self, rules: RuleSet) -> tuple[str, ...]:
        """Its nations as these rules call them, since one may have been renamed."""
        keys = (self.rules.nation_id(name) if self.rules else "" for name in self.nations)
        return tuple(
            rules.nations[key].name if key in rules.nations else name
            for key, name in zip(keys, self.nations, strict=True)
        )

    def side_of(self, nation: str) -> set[str]:
        """A nation and any partner. Without corners, partners are first and third."""
        seats = dict(zip(self.corners or CORNERS, self.nations, strict=False))
        corner = next(corner for corner in seats if seats[corner] == nation)
        return {nation, seats[opposite(corner)]} if self.teams else {nation}


FACTS = tuple(f.name for f in dataclasses.fields(DiaryEntry))[:-3]  # without board, rules and id
_DESIGN = ("board", "rules")


def id_by_facts(entry: DiaryEntry, twin: int, *, with_board: bool = True) -> str:
    """The id of a game that was written down without one, after `twin` others like it. Every copy
    of the game must get the same in every release, so this never changes."""
    names = {word for name in entry.people for word in re.findall(r"\w+", name.casefold())}

    def blurred(text: str) -> list[object]:
        # An id is sent away, so a name counts as one of 16 values: too few to confirm a guess.
        words = re.findall(r"\w+|\S", text.casefold())
        return [zlib.crc32(word.encode()) % 16 if word in names else word for word in words]

    return id_from(
        [entry.nations, entry.date, entry.corners, entry.teams, entry.starter, entry.winner],
        [entry.ending, entry.rounds, entry.minutes],
        [blurred(text) for text in (*entry.people, entry.notes, entry.changed)],
        [[field and field.token for field in row] for row in entry.board.rows]
        if entry.board and with_board
        else None,
        twin,
    )


def entry_of(record: Record) -> DiaryEntry:
    """A game that has just been played on the screen, with an id from its deal and actions."""
    start, line = record.start, record.main_line()
    players = line[0].position["players"]
    deal = [(corner, players[corner]["hand"], players[corner]["deck"]) for corner in start.seats]
    end, actions = line[-1], [str(node.action) for node in line[1:]]
    return DiaryEntry(
        tuple(start.seats.values()),
        datetime.date.today().isoformat(),
        tuple(_bot_name(record.bots[c]) if c in record.bots else "" for c in start.seats),
        tuple(start.seats),
        start.teams,
        start.first,
        end.winners[0] if end.winners else "",
        end.ending or "",
        end.position["round"],
        notes=tr("Played on the screen."),
        board=start.board,
        rules=start.rules,
        id=id_from(deal, start.first, start.teams, actions),
    )


def _bot_name(bot: str) -> str:
    with speaking(ENGLISH):  # it is stored, and tells a bot from a person
        return bot_label(bot) + _BOT


def entry_text(entry: DiaryEntry) -> str:
    """Its file, with the whole board and rules."""
    facts = {key: value for key in ("id", *FACTS) if (value := getattr(entry, key))}
    # These values are written alike in JSON and TOML, and tomlkit would double an import's time.
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in facts.items())
    return f"format = {FORMAT}\n{''.join(lines)}" + _design_text(entry.board, entry.rules)


@lru_cache(maxsize=64)
def _design_text(board: Board | None, rules: RuleSet | None) -> str:
    data: dict[str, Any] = {}
    if board:
        data["board"] = table = board.to_dict()
        table["map"] = tomlkit.string(f"\n{table['map']}", multiline=True)
    if rules:
        data["rules"] = rules.to_dict()
    return f"\n{tomlkit.dumps(data)}" if data else ""


def read_entry(text: str) -> DiaryEntry:
    """The entry in a file's text. Its id is empty if the file has none."""
    known = (*FACTS, "id")
    # Nearly all of a file is its board and rules. Many games share them, so they are read once.
    facts, heading, design = text.partition("\n[board]\n")
    with suppress(TaulinorError):  # the whole text gives the right line for an error
        keys = toml.top_level(toml.parse(facts)[0], known, FORMAT)
        return DiaryEntry(**{"nations": (), **keys, **_read_design(heading + design)})
    keys = toml.top_level(toml.parse(text)[0], (*known, *_DESIGN), FORMAT)
    return DiaryEntry(**{"nations": (), **keys, **_design_in(keys)})


@lru_cache(maxsize=256)
def _read_design(text: str) -> dict[str, Any]:
    return _design_in(toml.known_keys(toml.parse(text)[0], _DESIGN))


def _design_in(keys: dict[str, Any]) -> dict[str, Any]:
    design: dict[str, Any] = {}
    with located("board"):
        if "board" in keys:
            design["board"] = Board.from_dict(keys["board"])
    with located("rules"):
        if "rules" in keys:
            design["rules"] = build_rules(toml.top_level(keys["rules"], KEYS, RULES_FORMAT), None)
    return design
