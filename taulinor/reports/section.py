"""One answer, in the form that the widgets and the HTML report both show."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import box, element, html, paragraph
from taulinor.language import tr


@dataclass(frozen=True, eq=False)
class Section:
    """Plain sentences first, then a picture, then the numbers and what they rest on."""

    title: str
    sentences: tuple[str, ...]
    figure: Any = None  # plotly's
    pictures: tuple[Markup, ...] = ()
    table: pd.DataFrame | None = None  # cells worded for people; the index is not shown
    basis: str = ""  # the bot, the number of games, and the kind of interval
    about: object = None  # the point or the cause, for a widget's buttons

    @property
    def answer(self) -> Markup:
        """The sentences, with the first in bold."""
        return html(
            paragraph(sentence, "" if number else "tl-lead")
            for number, sentence in enumerate(self.sentences)
        )

    @cached_property
    def evidence(self) -> Markup:
        """All the rest. The page's script draws a chart from its `data-chart`."""
        table, rows = self.table, None
        if table is not None and len(table):
            rows = controls.table([list(table.columns), *table.to_numpy().tolist()])
        return html(
            box(self.pictures, style="tl-maps") if self.pictures else None,
            None if self.figure is None else element("div", data_chart=self.figure.to_json()),
            box(rows, style="tl-numbers") if rows else None,
            controls.details(tr("How sure is this?"), paragraph(self.basis, "tl-soft"))
            if self.basis
            else None,
        )
