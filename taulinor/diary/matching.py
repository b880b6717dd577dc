"""Which of a sheet's games the diary has already, whether or not the sheet carries their ids.

A row without an id is a known game if it says the same, or differs only by typos in its names and
notes, or differs in one fact while agreeing in more than a rematch would.
"""

import dataclasses
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count, islice
from typing import Any, NamedTuple

from taulinor.diary.entry import FACTS, DiaryEntry, id_by_facts
from taulinor.diary.identity import id_from, new_id
from taulinor.diary.reading import SheetGame
from taulinor.files.toml import plain_spaces

_TEXTS = ("people", "notes", "changed")
_LINE_UP = ("nations", "people", "corners", "teams", "starter", "winner")
_MOST_TRIED = 10  # of the games that look alike, so that the time stays linear
_LIKE = 0.75  # the share of its letters that a text keeps when a typo is corrected
_TELLING_NOTE = 20  # characters

_Facts = dict[str, Any]


class Difference(NamedTuple):
    """A row that is one of our games, but says something else about these `facts`."""

    row: SheetGame
    ours: DiaryEntry
    facts: list[str]

    @property
    def corrected(self) -> DiaryEntry:
        """Our game with what the row says."""
        theirs = {key: getattr(self.row.entry, key) for key in FACTS}
        if "nations" in self.facts:  # the rest of the line-up goes with them
            keys = [*self.facts, *(key for key in _LINE_UP if key in self.row.given)]
        else:
            keys, theirs = self.facts, theirs | _seats_in_order(self.row.entry, self.ours.nations)
        return dataclasses.replace(self.ours, **{key: theirs[key] for key in keys})

    @property
    def id_apart(self) -> str:
        """The row's id as a game of its own: the same each time that the sheet is read."""
        return id_from(self.ours.id, id_by_facts(self.row.entry, 0, with_board=False))


class Matched(NamedTuple):
    """The games that are `new`, each with an id, and the rows that are `differing`."""

    new: list[DiaryEntry]
    differing: list[Difference]


def matched(rows: Sequence[SheetGame], known: Sequence[DiaryEntry]) -> Matched:
    """Each of our games stands for one row at most, so two rows that look alike are two games."""
    # A row that was pasted twice with its id is one game.
    rows = list({(row.entry, row.entry.id or n): row for n, row in enumerate(rows)}.values())
    ours = {entry.id: _facts(entry) for entry in known}
    theirs = [_facts(row.entry) for row in rows]
    ids: dict[int, str] = {}  # by row
    taken: set[str] = set()

    def pair(number: int, candidates: Iterable[str]) -> None:
        if found := next((each for each in candidates if each and each not in taken), None):
            ids[number] = found
            taken.add(found)

    def differences(number: int, own: str) -> list[str]:
        given = rows[number].given
        return [key for key in FACTS if key in given and theirs[number][key] != ours[own][key]]

    def pair_by(
        keys_of: Callable[[int], list[tuple[str, ...]]],
        fits: Callable[[int, str], bool] | None = None,
    ) -> None:
        """Pair each row that is left with a game that has the same values for some of the keys."""
        indexes: dict[tuple[str, ...], dict[object, deque[str]]] = {}
        for number in range(len(rows)):
            for keys in () if number in ids else keys_of(number):
                if keys not in indexes:
                    indexes[keys] = defaultdict(deque)
                    for own in (own for own in ours if own not in taken):
                        indexes[keys][tuple(ours[own][key] for key in keys)].append(own)
                alike = indexes[keys][tuple(theirs[number][key] for key in keys)]
                while alike and alike[0] in taken:
                    alike.popleft()
                tried = () if number in ids else islice(alike, _MOST_TRIED)
                pair(number, (own for own in tried if not fits or fits(number, own)))

    def compared(number: int, *without: str) -> tuple[str, ...]:
        """A sheet may lack some of our columns, but without a date that says too little."""
        keys = rows[number].given if rows[number].entry.date else FACTS
        return tuple(key for key in FACTS if key in keys and key not in without)

    def distance(number: int) -> int:
        return len(differences(number, own)) if (own := rows[number].entry.id) in ours else 0

    # If a row was copied to begin another game, the id stays with the one more like ours.
    for number in sorted(range(len(rows)), key=distance):
        pair(number, [rows[number].entry.id])
    pair_by(lambda number: [FACTS])
    pair_by(lambda number: [compared(number)])
    for number, row in enumerate(rows):
        if number not in ids and row.entry.date:  # it was read before, and edited here since
            had = (own for own in islice(_ids_for(row.entry), _MOST_TRIED) if own in ours)
            pair(number, (own for own in had if differences(number, own) != ["people"]))
    is_our_sheet = 2 * len(taken & ours.keys()) >= len(rows)
    pair_by(
        lambda number: [compared(number, *_TEXTS)],
        lambda number, own: _has_typos(theirs[number], ours[own], differences(number, own)),
    )
    pair_by(
        lambda number: [compared(number, key) for key in FACTS],
        lambda number, own: is_our_sheet or _has_telling_facts(theirs[number], ours[own]),
    )

    found, by_id = Matched([], []), {entry.id: entry for entry in known}
    fresh: dict[DiaryEntry, Iterator[str]] = {}
    for number, row in enumerate(rows):
        if number not in ids:
            free = fresh.setdefault(row.entry, _ids_for(row.entry))
            pair(number, (each for each in free if each not in ours))
        if (own := ids[number]) not in ours:
            found.new.append(dataclasses.replace(row.entry, id=own))
        elif facts := differences(number, own):
            difference = Difference(row, by_id[own], facts)
            if difference.id_apart not in ours:
                found.differing.append(difference)
    return found


def _ids_for(entry: DiaryEntry) -> Iterator[str]:
    """A dated row gets the same id in every folder that reads it. Undated ones are too alike."""
    return (
        id_by_facts(entry, twin, with_board=False) if entry.date else new_id() for twin in count()
    )


def _seats_in_order(entry: DiaryEntry, nations: Sequence[str]) -> _Facts:
    seats = [entry.nations.index(nation) for nation in nations]
    people = (*entry.people, "", "", "", "")
    return {
        "nations": tuple(nations),
        "people": (*(people[seat] for seat in seats), *entry.people[len(seats) :]),
        "corners": tuple(entry.corners[seat] for seat in seats if entry.corners),
    }


def _facts(entry: DiaryEntry) -> _Facts:
    """Without what a spreadsheet or a typist may change: spacing, and the order of the seats."""
    facts = {key: getattr(entry, key) for key in FACTS}
    facts |= _seats_in_order(entry, entry.nations if entry.teams else sorted(entry.nations))
    facts["people"] = ", ".join(facts["people"]) if entry.people else ""
    return facts | {key: " ".join(plain_spaces(facts[key]).split()) for key in _TEXTS}


def _has_typos(one: _Facts, other: _Facts, keys: list[str]) -> bool:
    """Whether these texts differ only slightly. "Game 1" and "Game 2" are no typo."""

    def is_like(text: str, before: str) -> bool:
        if re.findall(r"\d+", text) != re.findall(r"\d+", before):
            return False
        letters = SequenceMatcher(None, text[:300].lower(), before[:300].lower(), autojunk=False)
        return letters.quick_ratio() >= _LIKE and letters.ratio() >= _LIKE

    return bool(keys) and all(is_like(one[key], other[key]) for key in keys)


def _has_telling_facts(one: _Facts, other: _Facts) -> bool:
    """Whether two games that differ in one fact agree in more than a rematch would."""
    same = [
        key for key in ("date", "rounds", "minutes", "notes") if one[key] and one[key] == other[key]
    ]
    weight = len(same) + ("notes" in same and len(one["notes"]) >= _TELLING_NOTE)
    return weight >= (2 if "date" in same else 3) and one["people"] == other["people"]
