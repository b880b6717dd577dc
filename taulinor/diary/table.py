"""The diary as a table, and in spreadsheets."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pandas as pd

from taulinor.diary.entry import FACTS, DiaryEntry
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.experiments.changes import Design, title_of
from taulinor.files.sheets import NoValue, Row, read_sheets, workbook_bytes
from taulinor.files.spreadsheet import csv_text
from taulinor.storage.cards.card_columns import folded, plain_number, yes_or_no

COLUMNS = ("date", "people", "nations", *FACTS[3:], "board", "rules")
_ALSO = {
    "date": "datum",
    "people": "players hráči",
    "nations": "národy",
    "corners": "rohy",
    "teams": "týmy",
    "starter": "first začíná",
    "winner": "vítěz",
    "ending": "konec",
    "rounds": "kola",
    "minutes": "minuty",
    "notes": "note poznámky",
    "changed": "change changes changed-afterwards změny",
    "board": "plán",
    "rules": "pravidla",
}
_TOTALS = ("total", "sum", "celkem")
_KEYS = {folded(word): key for key in COLUMNS for word in (key, *_ALSO[key].split())}

# Gives the design that a row names by its board and rules, if there is one.
DesignFinder = Callable[[str, str], Design | None]


def table_of(entries: Sequence[DiaryEntry]) -> pd.DataFrame:
    """A row for each game, numbered from 1."""
    table = pd.DataFrame([_cells(each) for each in entries], columns=list(COLUMNS))
    for key in ("rounds", "minutes"):
        table[key] = table[key].replace("", None).astype("Int64")
    return table.set_axis(pd.RangeIndex(1, len(entries) + 1, name="game"))


def _cells(entry: DiaryEntry) -> list[Any]:
    cells = {key: getattr(entry, key) or "" for key in COLUMNS}
    cells |= {key: ", ".join(cells[key]) for key in ("people", "nations", "corners")}
    cells |= {key: title_of(part) for key in ("board", "rules") if (part := getattr(entry, key))}
    return list((cells | {"teams": "yes" if entry.teams else ""}).values())


def sheet_bytes(entries: Sequence[DiaryEntry], suffix: str) -> bytes:
    """The content of a ".csv" or ".xlsx" file."""
    if suffix == ".xlsx":
        return workbook_bytes("Playtests", [COLUMNS, *map(_cells, entries)])
    # Without the byte order mark, Excel garbles accented names.
    return csv_text(table_of(entries).set_index("date")).encode("utf-8-sig")


def entries_in(data: bytes, design_of: DesignFinder) -> list[DiaryEntry]:
    """The games in a CSV or XLSX file."""
    entries = [each for sheet in read_sheets(data, _merit) for each in _entries(sheet, design_of)]
    if not entries:
        raise TaulinorError(
            "no games were found. They need a row of headings above them, such as: "
            f"{', '.join(COLUMNS[:-2])}."
        )
    return entries


def _merit(row: Row) -> int:
    keys = {_KEYS.get(folded(cell)) for cell in row.cells} - {None}
    return len(keys) if "nations" in keys else 0


def _entries(sheet: list[Row], design_of: DesignFinder) -> Iterator[DiaryEntry]:
    start = next((number for number, row in enumerate(sheet) if _merit(row)), None)
    if start is None:
        if sheet and sheet[0].sheet:
            warn(
                f"the sheet {quoted(sheet[0].sheet)} has no column of nations, and was passed over."
            )
        return
    header, where = sheet[start], dict[str, int]()
    for column, heading in enumerate(header.cells):
        if (key := _KEYS.get(folded(heading))) and where.setdefault(key, column) != column:
            raise TaulinorError(f"{header.place(column)}: {key} is already given.")
        if not key and any(row.text(column) for row in sheet[start + 1 :]):
            warn(
                f"{header.place(column)}: the column {quoted(heading)} is not known, "
                "and was passed over."
            )
    for row in sheet[start + 1 :]:
        is_total = folded(row.text(0)) in _TOTALS
        if (row.is_lone or is_total) and not row.text(where["nations"]):
            warn(f"{row.place()}: passed over, as it names no nations.")
            continue
        with located(row.place()):
            if any(row.cells[len(header.cells) :]):
                raise TaulinorError(
                    "the row is longer than its header. Put quotation marks around any cell that "
                    "holds a comma."
                )
            entry = _entry({key: row.text(column) for key, column in where.items()}, design_of)
        yield entry


def _entry(cells: dict[str, Any], design_of: DesignFinder) -> DiaryEntry:
    for key, text in cells.items():
        with located(key):
            if isinstance(text, NoValue):
                raise TaulinorError(f"the spreadsheet has no value for {quoted(text)}.")
            if key in ("rounds", "minutes", "teams"):
                cells[key] = yes_or_no(text) if key == "teams" else plain_number(text)
    design = design_of(cells.pop("board", ""), cells.pop("rules", ""))
    return DiaryEntry(**cells, **(design._asdict() if design else {}))
