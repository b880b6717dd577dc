"""The diary as a table, and as a spreadsheet."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import pandas as pd

from taulinor.diary.cells import list_text
from taulinor.diary.entry import FACTS, DiaryEntry
from taulinor.experiments.changes import stored_title_of
from taulinor.files.sheets import workbook_bytes
from taulinor.files.spreadsheet import csv_text

COLUMNS = ("date", "people", "nations", *FACTS[3:], "board", "rules")


def table_of(entries: Sequence[DiaryEntry]) -> pd.DataFrame:
    """A row for each game, numbered from 1."""
    table = pd.DataFrame(_rows(entries), columns=list(COLUMNS))
    for key in ("rounds", "minutes"):
        table[key] = table[key].replace("", None).astype("Int64")
    return table.set_axis(pd.RangeIndex(1, len(entries) + 1, name="game"))


def _rows(entries: Sequence[DiaryEntry]) -> list[list[Any]]:
    rows, title = [], cache(stored_title_of)
    for entry in entries:
        cells = {key: getattr(entry, key) or "" for key in COLUMNS}
        cells |= {key: list_text(cells[key]) for key in ("people", "nations", "corners")}
        cells |= {key: title(part) for key in ("board", "rules") if (part := getattr(entry, key))}
        rows.append(list((cells | {"teams": "yes" if entry.teams else ""}).values()))
    return rows


def sheet_bytes(entries: Sequence[DiaryEntry], suffix: str) -> bytes:
    """The content of a ".csv" or ".xlsx" file: the table, and each game's id."""
    ids = [entry.id for entry in entries]
    if suffix == ".xlsx":
        rows = ([*row, each] for row, each in zip(_rows(entries), ids, strict=True))
        return workbook_bytes("Playtests", [(*COLUMNS, "id"), *rows])
    # Without the byte order mark, Excel garbles accented names.
    return csv_text(table_of(entries).assign(id=ids).set_index("date")).encode("utf-8-sig")
