"""What the sections share: figures in words, and a chart of changes."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from taulinor.draw import art
from taulinor.language import Message, numeral, tr
from taulinor.reports.charts import BETTER, WORSE, dots
from taulinor.studies.summary import with_interval

Row = dict[str, Any]
_IN_POINTS = Message("{value} points ({low} to {high})")
_IN_ROUNDS = Message("{value} rounds ({low} to {high})")


def rows_of(table: pd.DataFrame) -> list[Row]:
    """A table's rows, each with its index."""
    records = table.reset_index().to_dict("records")
    return [{str(key): value for key, value in row.items()} for row in records]


def triple(row: Row, column: str, scale: float = 1) -> tuple[float, float, float]:
    """A figure, and the two ends of its interval."""
    return scale * row[column], scale * row[f"{column}_low"], scale * row[f"{column}_high"]


def share(row: Row, column: str) -> str:
    """'51.2% (49.9–52.5%)'."""
    score, low, high = triple(row, column)
    return with_interval({"score": score, "low": low, "high": high})


def change(row: Row, column: str, unit: str = "points") -> str:
    """'+4.0 points (−0.5 to +8.5)'. Points are hundredths; other units are shown as they are."""
    figures = triple(row, column, 100 if unit == "points" else 1)
    value, low, high = (numeral(figure, "+z.1f").replace("-", "−") for figure in figures)
    return (_IN_POINTS if unit == "points" else _IN_ROUNDS)(value=value, low=low, high=high)


def change_chart(
    rows: Sequence[Row], column: str, labels: Sequence[str], clear: Sequence[bool], axis: str
) -> go.Figure:
    """Changes in points around a line at zero. Only the clear ones are coloured."""
    figures = [triple(row, column, 100) for row in rows]
    colours = [
        (BETTER if row[column] > 0 else WORSE) if is_clear else art.PAPER
        for row, is_clear in zip(rows, clear, strict=True)
    ]
    reach = 1.4 * max(5, *(abs(figure) for each in figures for figure in each))
    return dots(figures, labels, [change(row, column) for row in rows], colours).update_xaxes(
        range=[-reach, reach],
        zeroline=True,
        zerolinecolor=art.FAINT_INK,
        title=tr("{axis}, in points (hollow: could be luck)", axis=axis),
    )
