"""A board coloured by any numbers about its fields."""

import math
from dataclasses import dataclass
from typing import Any

from taulinor.board.model import Board
from taulinor.draw import art
from taulinor.draw.board import board_svg
from taulinor.draw.overlay import Overlay
from taulinor.errors import TaulinorError, located, quoted
from taulinor.experiments.changes import title_of
from taulinor.files.arguments import public
from taulinor.language import numeral, tr

_ABOVE, _BELOW = "#3d8bd4", "#e08a5e"


@dataclass(frozen=True)
class ColouredBoard:
    """A picture that a notebook shows. `svg` is its text."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<A coloured board>"


@public
def colour_board(board: Board, values: Any, title: str = "") -> ColouredBoard:
    """Each field with its number from a Series or a dictionary: the further from 0, the deeper its
    colour. Fields without a number stay as they are."""
    with located("values"):
        if not hasattr(values, "items"):
            raise TaulinorError(
                tr(
                    "must be a Series or a dictionary by field, not {values}.",
                    values=quoted(values),
                )
            )
        numbers = {str(name).lower(): _number(board, name, value) for name, value in values.items()}
    numbers = {name: number for name, number in numbers.items() if math.isfinite(number)}
    most = max(map(abs, numbers.values()), default=0) or 1
    overlay = Overlay(
        washes={
            name: art.mixed("#ffffff", _BELOW if number < 0 else _ABOVE, 0.8 * abs(number) / most)
            for name, number in numbers.items()
        },
        labels={
            n: f"{each:.0f}" if abs(each) >= 10 else numeral(round(each, 2), "z.2g")
            for n, each in numbers.items()
        },
    )
    title = title or str(getattr(values, "name", None) or "")
    heading = f"{title_of(board)}: {title}" if title else title_of(board)
    return ColouredBoard(str(board_svg(board.renamed(heading[:200]), overlay)))


def _number(board: Board, name: object, value: Any) -> float:
    board.hex(str(name))  # refuses a field that the board lacks
    try:
        return math.nan if value is None else float(value)
    except (TypeError, ValueError):
        raise TaulinorError(
            tr("{name}: {value} is not a number.", name=name, value=quoted(value))
        ) from None
