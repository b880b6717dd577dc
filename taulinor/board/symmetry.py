"""Mirrors and the half turn, about the middle of a board's outline."""

import dataclasses
from collections.abc import Collection
from typing import NamedTuple

from taulinor.board.field import Field
from taulinor.board.hexes import Place
from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.language import Message, tr
from taulinor.words import listed


class Symmetry(NamedTuple):
    """A way to lay the board onto itself."""

    label: Message
    flips_sideways: bool
    flips_upward: bool

    def corner(self, corner: str) -> str:
        """The corner that this one lands on."""
        north, west = corner[0] == "N", corner[1] == "W"
        return "SN"[north != self.flips_upward] + "EW"[west != self.flips_sideways]

    def field(self, field: Field) -> Field:
        """The field as its image should be: the same, but in the matching corner."""
        return (
            dataclasses.replace(field, corner=self.corner(field.corner)) if field.corner else field
        )


LEFT_RIGHT = Symmetry(Message("left–right mirror"), True, False)
TOP_BOTTOM = Symmetry(Message("top–bottom mirror"), False, True)
HALF_TURN = Symmetry(Message("half turn"), True, True)
SYMMETRIES = (LEFT_RIGHT, TOP_BOTTOM, HALF_TURN)


class Outline:
    """Some places of a board, whatever they hold."""

    def __init__(self, places: Collection[Place]) -> None:
        self._places = places
        rows = [place.row for place in self._places] or [0]
        across = [place.across for place in self._places] or [0]
        self._row_sum, self._across_sum = min(rows) + max(rows), min(across) + max(across)

    def image(self, place: Place, symmetry: Symmetry) -> Place | None:
        """Where a place lands, or None if that is between two hexes."""
        row = self._row_sum - place.row if symmetry.flips_upward else place.row
        across = self._across_sum - place.across if symmetry.flips_sideways else place.across
        return Place.at(row, across) if (row + across) % 2 == 0 else None

    def has(self, symmetry: Symmetry) -> bool:
        """Whether every field lands on a field."""
        return all(self.image(place, symmetry) in self._places for place in self._places)


def from_half(board: Board, half: str) -> Board:
    """The board with its "left", "right", "top" or "bottom" half mirrored onto the other; or with
    "turn", its top half turned round."""
    symmetry = {"left": LEFT_RIGHT, "right": LEFT_RIGHT, "turn": HALF_TURN}.get(half, TOP_BOTTOM)
    outline, changes = Outline(board.all_places), {}
    if not outline.has(symmetry):
        raise TaulinorError(
            tr(
                "This outline has no {symmetry} symmetry. Grow or trim an edge.",
                symmetry=symmetry.label,
            )
        )
    for place, field in board.all_places.items():
        image = outline.image(place, symmetry)
        if image and image != place and (place < image) != (half in ("right", "bottom")):
            changes[image.name] = symmetry.field(field)
    return board.with_fields(changes)


def symmetries_of(board: Board) -> list[Symmetry]:
    """The symmetries of the whole board, with corners landing on their matching corners."""
    outline = Outline(board.places)
    return [
        symmetry
        for symmetry in SYMMETRIES
        if all(
            (image := outline.image(place, symmetry)) is not None
            and board.places.get(image) == symmetry.field(field)
            for place, field in board.places.items()
        )
    ]


def symmetries_in_words(board: Board) -> str:
    """Those that it has, or "none"."""
    return listed(each.label for each in symmetries_of(board)) or Message("none", "symmetry")()
