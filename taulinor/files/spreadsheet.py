"""Tables as CSV that a spreadsheet opens safely."""

import re

import pandas as pd

# Where a cell could begin a formula. Spreadsheets split at commas or semicolons, by country.
_START, _SIGN = r"(^|[,;\t\r\n])", r"""(?=[\s"']*[=+\-@])"""
_FORMULA, _GUARDED = re.compile(_START + _SIGN), re.compile(f"{_START}'{_SIGN}")


def csv_text(table: pd.DataFrame, separator: str = ",") -> str:
    """The table with its index. Text that would be read as a formula gets an apostrophe."""
    table = table.reset_index().rename(columns=_harmless)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map(_harmless, na_action="ignore")
    return table.to_csv(index=False, sep=separator, lineterminator="\n")


def unguarded(text: str) -> str:
    """A cell of `csv_text` as it was before any apostrophes were added."""
    return _GUARDED.sub(r"\1", text)


def _harmless(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
