"""One answer, in the form that the dashboard and the HTML report both show."""

from dataclasses import dataclass

import pandas as pd
from plotly.graph_objects import Figure


@dataclass(frozen=True, eq=False)
class Section:
    """Plain sentences first, then a picture, then the numbers and what they rest on.

    Everything but `boards` is plain text, and is escaped where it is shown.
    """

    title: str
    sentences: tuple[str, ...]
    figure: Figure | None = None
    boards: tuple[str, ...] = ()  # SVG from the board renderer
    table: pd.DataFrame | None = None  # cells worded for people; the index is not shown
    basis: str = ""  # the bot, the number of games, and the kind of interval
