"""The board file: a little TOML around a map of tokens."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

import tomlkit

from taulinor.board.field import Field, read_token
from taulinor.board.hexes import Place
from taulinor.errors import TaulinorError, collected_warnings, located, quoted, warn
from taulinor.files import toml
from taulinor.files.values import Text
from taulinor.language import Message, tr

FORMAT = 3  # 2 added "id", and 3 water and "names"
MAX_FIELDS = 2_000
MAX_PLACES = 10_000  # rows × columns, gaps included
LONGEST_NAME = 30  # of a field

_FOREIGN = Message(
    "this is not a Taulinor board. One is a text file with the line format = 1, and then map = "
    '""", rows of fields such as NW . F H1, and """. The editor makes one, also from a pasted map.'
)
_EMPTY_CELL = Message('Type "." for a bare plain, or "-" for no field.')

Rows = tuple[tuple[Field | None, ...], ...]


def check_size(rows: Sequence[Sequence[object]]) -> None:
    """Refuse a board past the limits."""
    width = max(map(len, rows), default=0)
    if len(rows) * width > MAX_PLACES:
        raise TaulinorError(
            tr(
                "the board is {rows:,} rows by {width:,} columns; the limit is {limit:,} "
                "fields, or {max_places:,} places counting gaps.",
                rows=len(rows),
                width=width,
                limit=MAX_FIELDS,
                max_places=MAX_PLACES,
            )
        )
    fields = sum(isinstance(field, Field) for row in rows for field in row)
    if fields > MAX_FIELDS:
        raise TaulinorError(
            tr(
                "the board has {fields:,} fields; the limit is {limit:,}.",
                fields=fields,
                limit=MAX_FIELDS,
            )
        )


def read_map(text: str) -> Rows:
    """Rows of fields from rows of tokens. Blank lines and indentation mean nothing."""
    typed = _lines(text)
    lines = [line.split() for line in typed]
    check_size(lines)
    _check_cells(typed)
    return tuple(
        tuple(_field_at(Place(row, column), token) for column, token in enumerate(tokens))
        for row, tokens in enumerate(lines)
    )


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in toml.plain_spaces(text).splitlines() if line.strip()]


def _check_cells(lines: list[str]) -> None:
    """In a map pasted from a spreadsheet, an empty cell would shift the rest of its row.

    Tabs that only line fields up are fewer after a longer token, and never else.
    """
    gaps = [
        (Place(row, column), len(token), gap.count("\t"))
        for row, line in enumerate(lines)
        for column, (token, gap) in enumerate(re.findall(r"(\S++)(\s*+)", line), 1)
    ]
    shortest = min((length for _, length, tabs in gaps if tabs == 1), default=None)
    if shortest is None:
        return
    for place, length, tabs in gaps:
        if tabs > 1 and length >= shortest:
            raise TaulinorError(
                tr(
                    "field {place} is an empty cell. {empty_cell}",
                    place=place.name,
                    empty_cell=_EMPTY_CELL,
                )
            )
    indents = [line[: -len(line.lstrip())].count("\t") for line in lines]
    least = [min(indents[parity::2], default=0) for parity in (0, 1)]
    if rows := [row + 1 for row, tabs in enumerate(indents) if tabs > least[row % 2]]:
        warn(
            tr(
                "field a{rows} may be an empty cell, but was read as indentation, so its row has "
                "moved to the left. {empty_cell}",
                rows=rows[0],
                empty_cell=_EMPTY_CELL,
            )
        )


def drawn_offsets(text: str) -> list[int]:
    """The half-hexes by which each row lies to the right of the first, going by its indentation;
    or nothing, if the rows are not drawn staggered."""
    indents = [len(line) - len(line.lstrip()) for line in map(str.expandtabs, _lines(text))]
    steps = [(lower > upper) - (lower < upper) for upper, lower in pairwise(indents)]
    return list(accumulate(steps, initial=0)) if all(steps) else []


def _field_at(place: Place, token: str) -> Field | None:
    with located(
        tr(
            "field {place} (row {row}, item {column})",
            place=place.name,
            row=place.row + 1,
            column=place.column + 1,
        )
    ):
        return read_token(token)


def write_map(rows: Rows) -> str:
    """The tokens, lined up and indented to look like the board."""
    lines = [[field.token if field else "-" for field in row] for row in rows]
    width = max(len(token) for line in [["..."], *lines] for token in line) + 1
    if any(line[-1] != "-" for line in lines):  # else the gaps are what records the width
        for line in lines:
            while len(line) > 1 and line[-1] == "-":
                line.pop()
    return "".join(
        (" " * (width // 2 * (row % 2)) + "".join(token.ljust(width) for token in line)).rstrip()
        + "\n"
        for row, line in enumerate(lines)
    )


def read_board(text: str) -> tuple[Rows, dict[str, Any], str]:
    """A file's rows, its name, note, id, map and names, and its text as valid TOML."""
    data, typed = toml.parse(text, _FOREIGN)
    if "map" not in map(toml.as_key, data) and {"base", "cards", "settings"} & set(data):
        raise TaulinorError(tr('this is a rule set, not a board: it has no "map".'))
    keys = toml.top_level(data, ("name", "note", "id", "map", "names"), FORMAT)
    if "map" not in keys:
        raise TaulinorError(tr('the key "map" is missing; it holds the rows of fields.'))
    tokens = keys["map"]
    with located("map"):
        if not isinstance(tokens, str):
            raise TaulinorError(
                tr('must be rows of fields between """ marks, not {tokens}.', tokens=quoted(tokens))
            )
        return read_map(tokens), keys, typed


def read_names(table: object, rows: Rows) -> dict[str, str]:
    """The designer's names, by field."""
    with located("names"):
        names = toml.entries(table, lambda name: Place.named(name).name)
        for name in names:
            row, column = Place.named(name)
            if row >= len(rows) or not any(rows[row][column : column + 1]):
                raise TaulinorError(tr("the map has no field {name}.", name=name))
            with located(name):
                names[name] = Text(LONGEST_NAME)(names[name])
        return names


def needs_format_3(rows: Rows, names: Mapping[str, str]) -> bool:
    """Whether a board has water or names, which earlier releases cannot read."""
    return bool(names) or any(field and not field.is_land for row in rows for field in row)


def write_board(
    rows: Rows, names: Mapping[str, str], name: str, note: str, board_id: str, typed: str
) -> str:
    """A board file. Whatever has not changed in `typed`, the file it came from, stays as it is."""
    document = tomlkit.parse(typed)
    spelt = {toml.as_key(key): key for key in document}
    if "id" in spelt and not board_id:
        del document[spelt.pop("id")]
    number = 1 if document.get(spelt.get("format", "")) == 1 and not board_id else 2
    number = FORMAT if needs_format_3(rows, names) else number
    values = {"format": number, "name": name, "note": note, "id": board_id}
    for key, value in values.items():
        if (value or key == "name" or key in spelt) and document.get(spelt.get(key, key)) != value:
            document[spelt.get(key, key)] = value
    tokens = write_map(rows)
    with collected_warnings():  # they were given when it was read
        is_new = "map" not in spelt or write_map(read_map(str(document[spelt["map"]]))) != tokens
    if is_new:
        document[spelt.get("map", "map")] = tomlkit.value(f'"""\n{tokens}"""')
    _write_names(document, spelt.get("names", "names"), names)
    return tomlkit.dumps(document)


def _write_names(document: Any, key: str, names: Mapping[str, str]) -> None:
    if not names:
        document.pop(key, None)
        return
    if key not in document:
        document[key] = tomlkit.table()
    table = document[key]
    spelt = {Place.named(each).name: each for each in table}
    for name in spelt.keys() - names.keys():
        del table[spelt[name]]
    for name, given in names.items():
        if table.get(spelt.get(name, name)) != given:
            table[spelt.get(name, name)] = given
