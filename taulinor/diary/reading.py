"""A sheet's games as entries, with the boards, rules, nations and people that they name."""

import dataclasses
import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from taulinor.board.model import Board
from taulinor.diary import cells as read
from taulinor.diary.dates import plain_date, readings
from taulinor.diary.entry import FACTS, DiaryEntry
from taulinor.diary.headings import merit
from taulinor.diary.layouts import Written, games_in
from taulinor.diary.table import COLUMNS
from taulinor.diary.timeline import design_of
from taulinor.errors import TaulinorError, collected_warnings, located, quoted, warn
from taulinor.experiments.changes import Variant, stored_title_of
from taulinor.files.sheets import read_sheets
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.storage.cards.card_columns import folded, yes_or_no
from taulinor.storage.catalogue import on_offer
from taulinor.storage.kinds import BOARD, RULES, Kind
from taulinor.words import listed


class SheetGame(NamedTuple):
    """A game, its `place` in the sheet, and the facts for which the sheet has a column."""

    entry: DiaryEntry
    place: str
    given: frozenset[str]


class SheetReader:
    """Reads sheets for the diary of a designer's `folder`, which has the `known` games. A row
    that names no board and rules was played with `board` and `rules`."""

    def __init__(
        self, folder: Path, known: Sequence[DiaryEntry], board: Board | None, rules: RuleSet
    ) -> None:
        self._folder, self._board, self._rules = folder, board, rules
        self._known = {entry.id: entry for entry in known}
        self._nations = {folded(name): name for entry in known for name in entry.nations}
        self._people = {", ".join(entry.people).strip(): entry.people for entry in known}
        self._designs: dict[tuple[str, str], list[Variant]] = {}
        designs = [Variant(board, rules)] if board else []
        designs += {
            (id(e.board), id(e.rules)): d for e in known[::-1] if (d := design_of(e))
        }.values()
        for each in designs:
            names = folded(stored_title_of(each.board)), folded(stored_title_of(each.rules))
            self._designs.setdefault(names, []).append(each)

    def games(self, data: bytes) -> list[SheetGame]:
        """The games in a CSV or XLSX file."""
        games = []
        for sheet in map(games_in, read_sheets(data, merit)):
            orders = self._date_orders(sheet)
            for game in sheet:
                with located(game.place):
                    entry = self._entry(game, orders)
                given = {"minutes" if key == "hours" else key for key in game.cells}
                games.append(SheetGame(entry, game.place, frozenset(given).intersection(FACTS)))
        if not games:
            raise TaulinorError(
                tr(
                    "no games were found. They need a row of headings above them, such as: "
                    "{columns}.",
                    columns=", ".join(COLUMNS[:-2]),
                )
            )
        return games

    def _date_orders(self, sheet: list[Written]) -> set[str]:
        """Those that some date can only be in; or else those of the games that we have."""
        proved, ours = set(), set()
        for game in sheet:
            found = readings(game.cells.get("date", ""))
            own = self._known.get(game.cells.get("id", ""))
            fitting = [order for order in found if own and found[order] == own.date]
            proved |= set(found) if len(found) == 1 else set()
            ours |= set(fitting) if len(fitting) == 1 else set()
        return proved - {""} or ours - {""}

    def _entry(self, game: Written, orders: set[str]) -> DiaryEntry:
        cells = game.cells
        facts: dict[str, Any] = {key: cells.get(key, "") for key in ("notes", "changed", "id")}
        for column, key, meaning in (
            ("date", "date", lambda text: plain_date(text, orders)),
            ("teams", "teams", yes_or_no),
            ("ending", "ending", read.ending_in),
            ("rounds", "rounds", read.rounds_in),
            (
                "hours",
                "minutes",
                lambda text: read.minutes_in(re.sub(r"^[\d.,]+$", r"\g<0>h", text)),
            ),
            ("minutes", "minutes", read.minutes_in),
        ):
            with located(column):
                if text := cells.get(column):
                    facts[key] = meaning(text)
        sides = read.sides_in(cells.get("nations", ""))
        nations = [name for side in sides for name in side if name]
        own = self._known.get(facts["id"])
        board, rules = (own.board, own.rules) if own else self._design(cells, nations)
        with located("nations"):
            facts["nations"] = [self._nation(name, rules) for name in nations]
        with located("people"):
            facts["people"] = self._people_in(cells.get("people", ""), len(nations))
        facts["corners"] = [read.corner_in(n) for n in read.names_in(cells.get("corners", "")) if n]
        entry = DiaryEntry(**facts, board=board, rules=rules)
        for each in (sides, read.sides_in(cells.get("people", "")), [game.partners] * 2):
            if list(map(len, each)) == [2, 2] and len(nations) == 4:
                entry = _in_teams(entry, [entry.nation_meant(name) for name in each[0]])
        return _with_result(entry, cells)

    def _people_in(self, text: str, seats: int) -> Sequence[str]:
        people = read.names_in(text)
        if not text.startswith('"'):
            people = ["" if read.is_empty(name) else name for name in people]
        if text in self._people and (text.count(",") >= len(self._people[text]) or people[seats:]):
            return self._people[text]  # the diary knows which commas belong to a name
        if any(people[seats:]) and seats > 1:
            raise TaulinorError(
                tr(
                    "{text} names {people} people for {seats} nations. If a name has a comma, put "
                    "semicolons between the people.",
                    text=quoted(text),
                    people=len(people),
                    seats=seats,
                )
            )
        return people[:seats]

    def _nation(self, name: str, rules: RuleSet | None) -> str:
        """Without rules of its own a game may have any nations, but no misspelt ones."""
        usual = {folded(each): each for each in (rules or self._rules).nation_names}
        if folded(name) and (
            found := (usual if rules else self._nations | usual).get(folded(name))
        ):
            return name if name in usual.values() else found
        if len(usual.keys() & map(folded, name.split())) > 1:
            raise TaulinorError(tr("put a comma between the nations in {name}.", name=quoted(name)))
        if not rules and (like := get_close_matches(folded(name), usual, 1, 0.75)):
            raise TaulinorError(
                tr(
                    'there is no nation {name}. Did you mean "{usual}"?',
                    name=quoted(name),
                    usual=usual[like[0]],
                )
            )
        return name

    def _design(
        self, cells: dict[str, str], nations: list[str]
    ) -> tuple[Board | None, RuleSet | None]:
        board, rules = cells.get("board", ""), cells.get("rules", "")
        if (names := (folded(board), folded(rules))) not in self._designs:
            its_board = self._at_hand[BOARD.key].get(names[0]) if board else self._board
            its_rules = self._at_hand[RULES.key].get(names[1]) if rules else self._rules
            self._designs[names] = (
                [Variant(its_board, its_rules)] if its_board and its_rules else []
            )
            if (board or rules) and not self._designs[names]:
                warn(
                    tr(
                        "the board {board} with the rules {rules} is not at hand, so the bots "
                        "cannot play such games.",
                        board=quoted(board),
                        rules=quoted(rules),
                    )
                )
        wanted = set(map(folded, nations))
        for design in self._designs[names]:
            if wanted <= set(map(folded, design.rules.nation_names)):
                return design
        is_ours = wanted <= self._nations.keys()
        return self._designs[names][0] if self._designs[names] and not is_ours else (None, None)

    @cached_property
    def _at_hand(self) -> dict[str, dict[str, Any]]:
        """Boards and rule sets by name: those in use, then the saved and the shipped ones."""
        found: dict[str, dict[str, Any]] = {}
        kinds: list[Kind[Any]] = [BOARD, RULES]
        for kind in kinds:
            works = [getattr(d, kind.key) for each in self._designs.values() for d in each]
            named = [
                (stored_title_of(work), work) for work in [self._rules] * (kind is RULES) + works
            ]
            for source in on_offer(kind, self._folder, retired=True):
                with suppress(TaulinorError), collected_warnings():  # not this sheet's trouble
                    work = kind.load(source)
                    named += [(n, work) for n in (stored_title_of(work), Path(source).stem)]
            found[kind.key] = {folded(name): work for name, work in reversed(named)}
        return found


def _with_result(entry: DiaryEntry, cells: dict[str, str]) -> DiaryEntry:
    named: dict[str, Any] = {}
    for key in ("starter", "winner"):
        with located(key):
            nations = _nations_meant(entry, cells.get(key, ""))
            may_be_teams = len(entry.nations) == 4 and (entry.teams or not cells.get("teams"))
            if len(nations) == 2 and may_be_teams and (key == "winner" or entry.teams):
                entry = _in_teams(entry, nations)
            elif nations[1:]:
                raise TaulinorError(
                    tr("{cells} names more than one side.", cells=quoted(cells[key]))
                )
            named[key] = nations[0] if nations else ""
    if not entry.ending and read.ending_in(cells.get("winner", "")) == "unfinished":
        named["ending"] = "" if named["winner"] else "unfinished"
    return dataclasses.replace(entry, **named)


def _nations_meant(entry: DiaryEntry, text: str) -> list[str]:
    """By a name, a list of them, "Bo (Smaudim)", "Bo won" or "player 2"."""
    with suppress(TaulinorError):
        return [entry.nation_meant(text)]
    if not text or read.is_nobody(text):
        return []
    if seat := re.fullmatch(f"(?:player|hrac|p)([1-{len(entry.nations)}])", folded(text)):
        return [entry.nations[int(seat[1]) - 1]]
    text = re.sub(r" (won|wins?|vyhrál[aiy]?)$|^(team|tým) |\)", "", text, flags=re.IGNORECASE)
    names = filter(None, read.names_in(text.replace("(", ",")))
    return list(dict.fromkeys(entry.nation_meant(read.corner_in(name)) for name in names))


def _in_teams(entry: DiaryEntry, partners: list[str]) -> DiaryEntry:
    """The game with these two as a team: first and third, unless corners say who sat opposite."""
    entry = dataclasses.replace(entry, teams=True)
    if entry.side_of(partners[0]) == set(partners):
        return entry
    if entry.corners or len(set(partners)) != 2:
        raise TaulinorError(
            tr("{partners} were not partners, who sit opposite.", partners=listed(partners))
        )
    rivals = [nation for nation in entry.nations if nation not in partners]
    nations = partners[0], rivals[0], partners[1], rivals[1]
    people = dict(zip(entry.nations, entry.people, strict=False))
    return dataclasses.replace(
        entry, nations=nations, people=tuple(people.get(nation, "") for nation in nations)
    )
