"""CSV files and Excel workbooks as rows of text, however they were saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from taulinor.errors import TaulinorError, quoted, warn
from taulinor.files.archive import unzipped
from taulinor.files.spreadsheet import unguarded
from taulinor.files.text import decode, require_size
from taulinor.files.toml import plain_spaces
from taulinor.language import Message, tr
from taulinor.words import listed

MAX_UNPACKED_BYTES = 4_000_000
MAX_FILLED_ROWS = 2_000
MAX_COLUMNS = 100

_MAX_ROWS_SEEN = 4_500_000  # formatting alone can fill all 1,048,576 rows of a few sheets
_MAX_PARTS = 500
_SEPARATORS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_HIDDEN = {
    "row": Message(
        "sheet {sheet}: {count:row|rows} {names} {count:is|are} hidden, but what is hidden was "
        "read too. Delete whatever should not count."
    ),
    "column": Message(
        "sheet {sheet}: {count:column|columns} {names} {count:is|are} hidden, but what is hidden "
        "was read too. Delete whatever should not count."
    ),
}
_UNREADABLE = Message(
    "this is not a workbook that can be read. Save it as .xlsx or .csv, with no password."
)


class NoValue(str):
    """A workbook's error, such as #REF!, or a formula that was never worked out."""


class Row(NamedTuple):
    """A row that is not empty. `sheet` is empty in a CSV file."""

    sheet: str
    number: int
    cells: list[str]

    @property
    def is_lone(self) -> bool:
        """Whether only one cell is filled, as in a title or a footnote."""
        return sum(map(bool, self.cells)) == 1

    def text(self, column: int) -> str:
        """What a cell holds."""
        return self.cells[column] if column < len(self.cells) else ""

    def place(self, column: int | None = None) -> str:
        """The row or one of its cells, as a spreadsheet names it."""
        from openpyxl.utils import get_column_letter  # slow to import

        if column is None:
            spot = tr("row {number}", number=self.number)
        else:
            spot = tr("cell {name}", name=f"{get_column_letter(column + 1)}{self.number}")
        return (
            tr("sheet {sheet}, {spot}", sheet=quoted(self.sheet), spot=spot) if self.sheet else spot
        )


def read_sheets(data: bytes, merit: Callable[[Row], int]) -> list[list[Row]]:
    """Every visible sheet. Text is split at the separator that gives a row the most `merit`."""
    require_size(data)
    if data.startswith(_OLD_EXCEL):
        raise TaulinorError(_UNREADABLE)
    if data.startswith(_ZIP):
        return _workbook(data)
    text = decode(data)
    lines = [line for line in text.split("\n") if line.strip(f'{_SEPARATORS}" ')]
    _check_count(len(lines))

    def best_merit(separator: str) -> int:
        split = (line.replace('"', "").split(separator, MAX_COLUMNS) for line in lines)
        return max((merit(Row("", 0, cells)) for cells in split), default=0)

    separator = max(_SEPARATORS, key=best_merit)
    rows = list(_csv_rows(text, separator))
    split = (_unwrapped(row, separator, None) for row in rows)
    width = next((len(row.cells) for row in split if merit(row)), 0)
    return [[_unwrapped(row, separator, width) for row in rows]]


def _unwrapped(row: Row, separator: str, width: int | None) -> Row:
    """A spreadsheet that splits at another separator saves a whole row as one quoted cell."""
    if row.is_lone:
        with suppress(TaulinorError):
            for inner in _csv_rows(row.cells[0], separator):
                if width in (None, len(inner.cells)):
                    return row._replace(cells=inner.cells)
    return row


def _check_count(rows: int) -> None:
    if rows > MAX_FILLED_ROWS:
        raise TaulinorError(
            tr(
                "there are too many rows; the limit is {limit:,}.",
                limit=MAX_FILLED_ROWS,
            )
        )


def _tidy(text: str) -> str:
    # Joiners inside a word belong to it, as in Persian or in emoji.
    lines = (" ".join(line.split()).strip("\u200b\u2060\ufeff ") for line in text.splitlines())
    return "\n".join(lines).strip("\n") if plain_spaces(text).strip() else ""


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    number = 0
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(tidy := [_tidy(unguarded(cell)) for cell in cells[:MAX_COLUMNS]]):
                yield Row("", number, tidy)
    except csv.Error:
        raise TaulinorError(
            tr(
                "row {number}: a quotation mark is not closed where its cell ends, or a cell is "
                "far too long.",
                number=number + 1,
            )
        ) from None


def _workbook(data: bytes) -> list[list[Row]]:
    import openpyxl  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other features
            unpacked = _unpacked(data)
            values, formulas = (
                openpyxl.load_workbook(unpacked, read_only=True, data_only=kept, keep_links=False)
                for kept in (True, False)
            )
            sheets = _sheets(zip(values.worksheets, formulas.worksheets, strict=True))
    except TaulinorError:
        raise
    except Exception:  # zip, XML and openpyxl have no common class for a damaged file
        raise TaulinorError(_UNREADABLE) from None
    for sheet in (sheet for sheet in values.worksheets if sheet.sheet_state != "visible"):
        warn(tr("the sheet {sheet} is hidden, and was passed over.", sheet=quoted(sheet.title)))
    return sheets


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive without compression, and so of a size that is known."""
    too_large = tr(
        "the workbook is too large; the limit is {limit:g} MB once unpacked. Copy "
        "the table into a new one.",
        limit=MAX_UNPACKED_BYTES / 1e6,
    )
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        for name, content in unzipped(data, _MAX_PARTS, MAX_UNPACKED_BYTES, too_large).items():
            # So spelt, an escaped underscore is not half unescaped by openpyxl before `_unescaped`.
            copy.writestr(name, content.replace(b"_x005F_", b"_x005f_"))
    return plain


def _sheets(pairs: Iterable[tuple[Any, Any]]) -> list[list[Row]]:
    sheets: list[list[Row]] = []
    seen = filled = 0
    for sheet, typed in (pair for pair in pairs if pair[0].sheet_state == "visible"):
        rows: dict[int, list[str]] = {}
        both = zip(_rows_of(sheet, False), _rows_of(typed, True), strict=True)
        for number, (cells, formulas) in enumerate(both, 1):
            if formulas.count(None) < len(formulas):
                filled += 1
                if any(texts := list(map(_shown, cells, formulas))):
                    rows[number] = texts
            seen += 1
            _check_count(seen if seen > _MAX_ROWS_SEEN else filled)
        with sheet._get_source() as source:  # openpyxl tells the layout only if it loads every cell
            layout = source.read()
        _fill_merged(rows, layout)
        _tell_of_hidden(sheet.title, rows, layout)
        sheets.append([Row(sheet.title, *row) for row in rows.items()])
    return sheets


def _rows_of(sheet: Any, values_only: bool) -> Any:
    sheet.reset_dimensions()  # some programs declare them wrongly
    return sheet.iter_rows(max_col=MAX_COLUMNS, values_only=values_only)


def _shown(cell: Any, formula: object) -> str:
    if cell.data_type == "e":
        return NoValue(cell.value)
    if cell.value is None:  # a formula's result of "" is marked as text
        return NoValue(formula) if formula and cell.data_type != "str" else ""
    if isinstance(cell.value, float):
        return f"{cell.value:.12g}"
    return _tidy(_unescaped(str(cell.value)))


def _unescaped(text: str) -> str:
    """A workbook writes a carriage return as _x000D_, and may write an emoji as two such codes."""
    from openpyxl.utils.escape import unescape

    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _tell_of_hidden(title: str, rows: dict[int, list[str]], layout: bytes) -> None:
    """Hidden and filtered cells count, as they do in the spreadsheet's sums and in its CSV."""
    from openpyxl.utils import get_column_letter

    filled = {column for cells in rows.values() for column, cell in enumerate(cells, 1) if cell}
    hidden: dict[str, list[str]] = {"row": [], "column": []}
    number = 0
    for tag, attributes in re.findall(rb"<(?:\w+:)?(row|col)\b([^<>]*)>", layout):
        said = dict(re.findall(rb"""\s(r|min|max|hidden)=["'](\d{1,9}|true)["']""", attributes))
        number = int(said.get(b"r", number + (tag == b"row")))
        if said.get(b"hidden", b"0") == b"0":
            continue
        if tag == b"col":
            span = range(int(said[b"min"]), int(said[b"max"]) + 1)
            hidden["column"] += [get_column_letter(c) for c in sorted(filled) if c in span]
        elif number in rows:
            hidden["row"].append(str(number))
    for kind, names in hidden.items():
        if names:
            warn(_HIDDEN[kind](sheet=quoted(title), count=len(names), names=listed(names)))


def _fill_merged(rows: dict[int, list[str]], layout: bytes) -> None:
    """A merged cell holds for all its rows; a number also for all its columns, unlike a title."""
    from openpyxl.utils import range_boundaries

    areas = re.findall(rb"""mergeCell +ref=["']([A-Z]+\d+:[A-Z]+\d+)""", layout)
    if len(areas) > MAX_FILLED_ROWS:
        raise TaulinorError(
            tr(
                "there are too many merged cells; the limit is {limit:,}.",
                limit=MAX_FILLED_ROWS,
            )
        )
    for area in areas:
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(area.decode()))
        if top in rows and left <= MAX_COLUMNS and (value := rows[top][left - 1]):
            right = min(right, MAX_COLUMNS) if value.isdigit() else left
            for number in (number for number in rows if top <= number <= bottom):
                rows[number][left - 1 : right] = [value] * (right - left + 1)


def workbook_bytes(title: str, rows: Sequence[Sequence[str | int]]) -> bytes:
    """A workbook of one sheet, whose first row is its heading. Text stays text."""
    import openpyxl  # slow to import
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell: Any = sheet.cell(number, column, None if value == "" else value)
            cell.font = Font(name="Calibri", size=11, bold=number == 1)
            if value and isinstance(value, str):
                cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
                cell.data_type, cell.quotePrefix = "s", value[0] in "=+-@"
            width = sheet.column_dimensions[cell.column_letter]
            width.width = max(width.width if number > 1 else 0, min(len(str(value)) + 3, 40))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
