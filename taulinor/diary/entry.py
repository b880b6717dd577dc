"""One game of the diary, and its file."""

import dataclasses
import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import tomlkit

from taulinor.board.field import CORNERS, opposite
from taulinor.board.file import write_map
from taulinor.board.model import Board
from taulinor.engine.records import ENDINGS
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files import toml
from taulinor.files.values import Checked, Choice, Text, Whole, checked, flag
from taulinor.records.tree import Record
from taulinor.rules import formats
from taulinor.rules.model import KEYS, RuleSet, build_rules
from taulinor.words import bot_label

FORMAT = 1
_BOT = " bot"
MAX_WORDS = 10_000  # characters
_NAME, _WORDS = Text(100), Text(MAX_WORDS, one_line=False)


def _date(value: object) -> str:
    """ISO's, or with dots and the day first. Slashes mean one thing in Britain and another in
    America, so they pass only where the numbers leave no doubt."""
    text = re.sub(r"[ T]\d\d?:\d\d.*", "", str(value or "")).replace(" ", "")
    forms = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"]
    forms += ["%d%b%Y", "%d%B%Y", "%b%d,%Y", "%B%d,%Y"]
    days = set()
    for form in forms:
        with suppress(ValueError):
            days.add(datetime.datetime.strptime(text, form).date().isoformat())
    if len(days) > 1:
        raise TaulinorError(
            f"{quoted(value)} could be {' or '.join(sorted(days))}. Write one of these."
        )
    if text and not days:
        raise TaulinorError(f"must look like 2026-03-31 or 31.3.2026, not {quoted(value)}.")
    return days.pop() if days else ""


def _names(value: object) -> tuple[str, ...]:
    """A list, or one text with commas."""
    items: Any = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or len(items) > 4:
        raise TaulinorError(f"must be up to four names, not {quoted(value)}.")
    names = tuple(map(_NAME, items))
    return names if any(names) else ()


def _corners(value: object) -> tuple[str, ...]:
    return tuple(map(Choice(CORNERS), _names(value)))


def _ending(value: object) -> str:
    return Choice(tuple(filter(None, ENDINGS)))(value) if value else ""


def _count(value: object) -> int:
    return Whole(0, 9_999)(value or 0)


@dataclass(frozen=True)
class DiaryEntry(Checked):
    """`people` and `corners` go in the order of `nations`. `starter` and `winner` are nations; in
    `teams`, either partner stands for both. What is not known is empty or 0."""

    nations: tuple[str, ...] = checked(_names)
    date: str = checked(_date, "")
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

    def __post_init__(self) -> None:
        super().__post_init__()
        nations = tuple(self.rules.nation(n).name if self.rules else n for n in self.nations)
        object.__setattr__(self, "nations", nations)
        if len(set(nations)) != len(nations) or len(nations) < 2 or not all(nations):
            raise TaulinorError("A game needs two to four different nations.")
        if self.corners and not len(set(self.corners)) == len(self.corners) == len(nations):
            raise TaulinorError("Give each nation a corner of its own, or give no corners.")
        if self.teams and len(nations) != 4:
            raise TaulinorError("A team game has four nations.")
        for key in ("starter", "winner"):
            with located(key):
                if named := getattr(self, key):
                    object.__setattr__(self, key, self._nation_meant(named))
        if self.winner and self.ending == "unfinished":
            raise TaulinorError("An unfinished game has no winner.")

    def _nation_meant(self, name: str) -> str:
        """By its own name, or its corner's or its player's."""
        for names in (self.nations, self.corners, self.people):
            for nation, each in zip(self.nations, names, strict=False):
                if each.casefold() == name.casefold():
                    return nation
        raise TaulinorError(
            f"{quoted(name)} did not play in this game: {', '.join(self.nations)} did."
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


FACTS = tuple(f.name for f in dataclasses.fields(DiaryEntry) if f.name not in ("board", "rules"))


def entry_of(record: Record) -> DiaryEntry:
    """A game that has just been played on the screen."""
    start, end = record.start, record.main_line()[-1]
    return DiaryEntry(
        tuple(start.seats.values()),
        datetime.date.today().isoformat(),
        tuple(bot_label(record.bots[c]) + _BOT if c in record.bots else "" for c in start.seats),
        tuple(start.seats),
        start.teams,
        start.first,
        end.winners[0] if end.winners else "",
        end.ending or "",
        end.position["round"],
        notes="Played on the screen.",
        board=start.board,
        rules=start.rules,
    )


def entry_text(entry: DiaryEntry) -> str:
    """Its file, with the whole board and rules."""
    data = {"format": FORMAT} | {key: value for key in FACTS if (value := getattr(entry, key))}
    if board := entry.board:
        rows = tomlkit.string(f"\n{write_map(board.rows)}", multiline=True)
        data["board"] = {"name": board.name, "note": board.note, "map": rows}
    if entry.rules:
        data["rules"] = entry.rules.to_dict()
    return tomlkit.dumps(data)


@lru_cache(maxsize=2_048)
def read_entry(text: str) -> DiaryEntry:
    """The entry in a file's text."""
    keys = toml.top_level(toml.parse(text)[0], (*FACTS, "board", "rules"), FORMAT)
    with located("board"):
        if "board" in keys:
            keys["board"] = Board.from_dict(keys["board"])
    with located("rules"):
        if "rules" in keys:
            keys["rules"] = build_rules(toml.top_level(keys["rules"], KEYS, formats.FORMAT), None)
    return DiaryEntry(**{"nations": (), **keys})
