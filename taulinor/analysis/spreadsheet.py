"""Tables as CSV that a spreadsheet opens safely."""

import re

import pandas as pd

# Where a cell could begin a formula. In much of Europe, spreadsheets also split at semicolons.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@])""")


def csv_text(table: pd.DataFrame) -> str:
    """The table with its index. Text that would be read as a formula gets an apostrophe."""
    table = table.reset_index().rename(columns=_harmless)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map(_harmless, na_action="ignore")
    return table.to_csv(index=False, lineterminator="\n")


def _harmless(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
