"""Geometry of pointy-top hexes in rows, with rows 2, 4, 6 … half a hex to the right."""

import re
from typing import NamedTuple

from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr

# (rows down, half-hexes right), clockwise from east.
DIRECTIONS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


class Place(NamedTuple):
    """A position on the grid, counted from 0, whether or not a field lies there."""

    row: int
    column: int

    @property
    def across(self) -> int:
        """Half-hexes from the left edge: in this measure every row has the same neighbours."""
        return 2 * self.column + self.row % 2

    @classmethod
    def at(cls, row: int, across: int) -> "Place":
        """The place in a row that lies `across` half-hexes from the left edge."""
        return cls(row, (across - row % 2) // 2)

    @classmethod
    def named(cls, name: str) -> "Place":
        """The place of a name such as 'b2'."""
        parts = re.fullmatch(r"([a-z]{1,3})([1-9][0-9]{0,4})", str(name).strip().lower())
        if not parts:
            raise TaulinorError(
                tr('{name} is not a field name; those look like "b2".', name=quoted(name))
            )
        column = 0
        for letter in parts[1]:
            column = column * 26 + ord(letter) - ord("a") + 1
        return cls(int(parts[2]) - 1, column - 1)

    @property
    def name(self) -> str:
        """The spreadsheet-style name: a1 at the top left, aa1 after z1."""
        letters, rest = "", self.column + 1
        while rest > 0:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return f"{letters}{self.row + 1}"

    def step(self, direction: tuple[int, int], times: int = 1) -> "Place":
        """The place so many hexes away in a straight line."""
        down, right = direction
        return Place.at(self.row + down * times, self.across + right * times)
