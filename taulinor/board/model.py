"""A board as an immutable value over a networkx graph."""

from __future__ import annotations

import dataclasses
import hashlib
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

import networkx as nx

from taulinor.board.field import CORNERS, Field, read_token
from taulinor.board.file import (
    Rows,
    check_size,
    read_board,
    read_map,
    read_names,
    write_board,
    write_map,
)
from taulinor.board.hexes import DIRECTIONS, Place
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.arguments import public
from taulinor.files.shipped import BOARDS, find_file, shipped_files
from taulinor.files.text import PathLike, decode, read_text, write_file
from taulinor.files.toml import known_keys
from taulinor.files.values import Checked, Text, checked
from taulinor.language import tr
from taulinor.terrain import TERRAINS

NOT_THE_AUTHORS = "Not the author's board"  # how the note of each of our boards begins
IDENTITY = "(?:name-)?[0-9a-f]{12}"  # it is part of file names


def _identity_of(name: str) -> str:
    return f"name-{hashlib.sha256(name.encode()).hexdigest()[:12]}"


@public
@dataclass(frozen=True, repr=False)
class Board(Checked):
    """A hex board. It never changes: every edit returns a new board.

    Water is among its `hexes`, but is none of its `fields`: to the game it is a hole."""

    rows: Rows
    name: str = checked(Text(200), "Untitled")
    note: str = checked(Text(2000, one_line=False), "")
    # The file that it was read from, so that saving keeps the comments typed there.
    _typed: str = dataclasses.field(default="", compare=False)
    # Its map as typed, whose indentation may show that another board was meant.
    _drawing: str = dataclasses.field(default="", compare=False)
    # Its identity, unless that follows from its name.
    _id: str = dataclasses.field(default="", compare=False)
    _names: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_size(self.rows)
        width = max(map(len, self.rows), default=0)
        padded = tuple((*row, *[None] * (width - len(row))) for row in self.rows if width)
        object.__setattr__(self, "rows", padded)
        if given := dict(self._names):  # a name goes with its field
            kept = tuple((name, given[name]) for name in self.hexes if given.get(name))
            object.__setattr__(self, "_names", kept)

    @classmethod
    def from_map(cls, text: str, name: str = "Untitled") -> Board:
        """A board from the rows of tokens that a board file has as its `map`."""
        return cls(read_map(text), name, _drawing=text)

    @classmethod
    def from_toml(cls, text: str, name: str = "Untitled") -> Board:
        """A board from the text of a board file; `name` serves if the text gives none."""
        rows, texts, typed = read_board(text)
        board = cls(rows, texts.get("name", name), texts.get("note", ""), typed, texts["map"])
        board = board._named(texts.get("names", {}))
        return board.with_identity(str(texts["id"])) if "id" in texts else board

    @classmethod
    def from_dict(cls, table: object) -> Board:
        """A board from a table of what `to_dict` gives."""
        keys = known_keys(table, ("name", "note", "map", "names"))
        names = keys.pop("names", {})
        if not isinstance(tokens := keys.pop("map", None), str):
            raise TaulinorError(tr('the key "map" must hold the rows of fields.'))
        with located("map"):
            rows = read_map(tokens)
        return cls(rows, **keys)._named(names)

    def to_dict(self) -> dict[str, Any]:
        """Its `name`, `note`, `map` and any `names`, as records, studies and diaries embed it."""
        names = {"names": dict(self.names)} if self.names else {}
        return {"name": self.name, "note": self.note, "map": write_map(self.rows), **names}

    def to_toml(self) -> str:
        """The text of this board's file."""
        return write_board(self.rows, self.names, self.name, self.note, self._id, self._typed)

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the board file. An existing file is replaced only with `overwrite=True`."""
        return write_file(
            path, self.to_toml(), overwrite=overwrite, reader=lambda b: self.from_toml(decode(b))
        )

    @property
    def identity(self) -> str:
        """Says which versions and picture are this board's. It has no bearing on equality or on
        play. A board that has never been given one is known by its name."""
        return self._id or _identity_of(self.name)

    @property
    def is_known_by_name(self) -> bool:
        """Whether its identity comes from a name, its present one or an earlier one."""
        return self.identity.startswith("name-")

    def with_identity(self, identity: str) -> Board:
        """An equal board that has this identity."""
        if not re.fullmatch(IDENTITY, identity):
            raise TaulinorError(
                tr(
                    "id: {identity} is not one that the editor gave. Delete that line.",
                    identity=quoted(identity),
                )
            )
        stored = "" if identity == _identity_of(self.name) else identity
        return self if stored == self._id else dataclasses.replace(self, _id=stored)

    def with_new_identity(self) -> Board:
        """An equal board that shares its versions and picture with no other."""
        return self.with_identity(uuid.uuid4().hex[-12:])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0]) if self.rows else 0

    @cached_property
    def all_places(self) -> Mapping[Place, Field]:
        """Fields and water by row and column, in reading order."""
        return MappingProxyType(
            {
                Place(row, column): field
                for row, fields in enumerate(self.rows)
                for column, field in enumerate(fields)
                if field
            }
        )

    @cached_property
    def hexes(self) -> Mapping[str, Field]:
        """Fields and water by name, in reading order."""
        return MappingProxyType({place.name: field for place, field in self.all_places.items()})

    @cached_property
    def places(self) -> Mapping[Place, Field]:
        """Every field by its row and column, in reading order."""
        return MappingProxyType({at: each for at, each in self.all_places.items() if each.is_land})

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        """Every field by its name, in reading order."""
        return MappingProxyType({place.name: field for place, field in self.places.items()})

    @cached_property
    def corners(self) -> Mapping[str, tuple[str, ...]]:
        """The fields of each corner that the board has, clockwise from NW."""
        found = {
            corner: tuple(name for name, field in self.fields.items() if field.corner == corner)
            for corner in CORNERS
        }
        return MappingProxyType({corner: names for corner, names in found.items() if names})

    @cached_property
    def graph(self) -> nx.Graph[str]:
        """Fields as nodes (with their terrain, house, gold, power, corner, row and column),
        joined where they touch. It is frozen; `graph.copy()` can be changed."""
        graph: nx.Graph[str] = nx.Graph(name=self.name)
        names = dict(zip(self.places, self.fields, strict=True))
        for place, field in self.places.items():
            graph.add_node(names[place], **vars(field), row=place.row, column=place.column)
        for place, name in names.items():
            beside = (names.get(place.step(direction)) for direction in DIRECTIONS[:3])
            graph.add_edges_from((name, other) for other in beside if other)
        nx.freeze(graph)
        return graph

    def __getitem__(self, name: str) -> Field:
        if not (field := self.hex(name)).is_land:
            raise TaulinorError(
                tr(
                    "{name} is {terrain}, which nobody enters.",
                    name=name,
                    terrain=TERRAINS[field.terrain].word,
                )
            )
        return field

    def hex(self, name: str) -> Field:
        """A field or water."""
        field = self.all_places.get(Place.named(name))
        if field is None:
            raise TaulinorError(tr("The board has no field {name}.", name=name))
        return field

    def __contains__(self, name: object) -> bool:
        return name in self.fields

    def paint(self, name: str, **marks: Any) -> Board:
        """The board with some of one field's marks changed: `board.paint("c2", gold=3)`."""
        with located(name):
            field = self.hex(name)
            painted = field.painted(**known_keys(marks, vars(field)))
        return self.with_fields({name: painted})

    def with_fields(self, changes: Mapping[str, Field | str | None]) -> Board:
        """The board with whole fields replaced, added or removed: `{"c2": "FH", "a1": None}`."""
        rows = [list(row) for row in self.rows]
        for name, field in changes.items():
            row, column = Place.named(name)
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [None] * (column + 1 - len(rows[row]))
            with located(name):
                rows[row][column] = read_token(field) if isinstance(field, str) else field
        return dataclasses.replace(self, rows=tuple(map(tuple, rows)))._adopted()

    @cached_property
    def names(self) -> Mapping[str, str]:
        """What the designer calls some fields, such as {"e5": "the Ford"}."""
        return MappingProxyType(dict(self._names))

    def with_names(self, names: Mapping[str, str]) -> Board:
        """The board with more names: `{"e5": "the Ford"}`. An empty one takes a name away."""
        return self._named(dict(names))

    def _named(self, table: object) -> Board:
        given = read_names(table, self.rows)
        return dataclasses.replace(self, _names=(*self._names, *given.items())) if given else self

    def label(self, name: str) -> str:
        """A field as a sentence calls it: 'the Ford (e5)', or 'e5' if it has no name."""
        return f"{self.names[name]} ({name})" if name in self.names else name

    def with_map_of(self, other: Board) -> Board:
        """This board with another's fields and their names."""
        return dataclasses.replace(self, rows=other.rows, _names=other._names)

    def renamed(self, name: str) -> Board:
        """The same board under another name."""
        return self if name == self.name else dataclasses.replace(self, name=name)._adopted()

    def _adopted(self) -> Board:
        """With other fields and another name, a board is the designer's, and our note goes."""
        ours = _shipped_with(self.note) if self.note.startswith(NOT_THE_AUTHORS) else ()
        if ours and all(self.rows != each.rows and self.name != each.name for each in ours):
            return dataclasses.replace(self, note="")
        return self

    @cached_property
    def _hash(self) -> int:
        return hash(self.rows)

    def __hash__(self) -> int:
        return self._hash  # boards key several caches, and hashing every field each time is slow

    def __reduce__(self) -> tuple[Any, ...]:
        # The cached views cannot be pickled, and need not be.
        return Board, tuple(getattr(self, each.name) for each in dataclasses.fields(self))

    def __repr__(self) -> str:
        return f"<Board {self.name!r}: {len(self.places)} fields>"

    def _repr_svg_(self) -> str:
        from taulinor.draw.board import board_svg

        return board_svg(self)


@public
def load_board(source: PathLike | Board = "standard") -> Board:
    """A shipped board by its name ("standard", "even", "symmetric", "duel"), or a board file."""
    if isinstance(source, Board):
        return source
    path = find_file(source, tr("board"), BOARDS)
    text = read_text(path)
    with located(path):
        return Board.from_toml(text, name=path.stem)


@lru_cache(maxsize=8)
def _shipped_with(note: str) -> tuple[Board, ...]:
    return tuple(each for each in map(load_board, shipped_files(BOARDS)) if each.note == note)
