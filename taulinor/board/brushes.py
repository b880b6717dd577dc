"""Painting: what each brush does to a field and to its mirror images."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from taulinor.board.field import CORNERS, Field
from taulinor.board.hexes import Place
from taulinor.board.model import Board
from taulinor.board.symmetry import HALF_TURN, LEFT_RIGHT, SYMMETRIES, TOP_BOTTOM, Outline, Symmetry
from taulinor.errors import TaulinorError
from taulinor.language import Message, tr
from taulinor.terrain import TERRAINS
from taulinor.words import listed

# The brushes that put a mark on a field: which part of the field they set, and to what.
MARKS: dict[str, tuple[str, Any]] = {
    **{name: ("terrain", name) for name in TERRAINS},
    "house": ("house", True),
    "power": ("power", True),
    **{f"gold-{gold}": ("gold", gold) for gold in range(1, 10)},
    **{corner: ("corner", corner) for corner in CORNERS},
}

MIRRORINGS: dict[str, tuple[Symmetry, ...]] = {
    "off": (),
    "left–right": (LEFT_RIGHT,),
    "top–bottom": (TOP_BOTTOM,),
    "both": SYMMETRIES,
    "half turn": (HALF_TURN,),
}

_ITSELF = Symmetry(Message("itself"), False, False)


def mirroring_problem(board: Board, mirroring: str) -> str:
    """Why strokes cannot be mirrored that way on this board, or nothing if they can."""
    outline = Outline(board.all_places)
    lacking = [symmetry.label for symmetry in MIRRORINGS[mirroring] if not outline.has(symmetry)]
    if not lacking:
        return ""
    return tr(
        "This outline has no {lacking} symmetry, so strokes are not mirrored.",
        lacking=listed(lacking, last="nor"),
    )


class Stroke:
    """One drag of a brush: one of MARKS, "erase", "add" or "remove".

    A stroke that starts on a field which already has its mark takes that mark off instead.
    """

    def __init__(self, board: Board, brush: str, mirroring: str, start: str) -> None:
        self._brush = brush
        self._outline = Outline(board.all_places)
        usable = () if mirroring_problem(board, mirroring) else MIRRORINGS[mirroring]
        self._symmetries = (*reversed(usable), _ITSELF)  # on an axis, the simplest one prevails
        self._begin(board, start)

    @classmethod
    def clicks(cls, board: Board, brush: str, mirroring: str) -> Callable[[str], dict[str, Field]]:
        """What one click would paint, for any field that is asked about."""
        stroke = cls(board, brush, mirroring, "")

        def click(name: str) -> dict[str, Field]:
            stroke._begin(board, name)
            return {at: field for at, field in stroke._changes(board, name).items() if field}

        return click

    def over(self, board: Board, name: str) -> Board:
        """The board after the brush has passed over one more field."""
        changed = self._changes(board, name)
        return board.with_fields(changed) if changed else board

    def _begin(self, board: Board, start: str) -> None:
        self._takes_off = False
        if self._brush in MARKS and start in board.hexes:
            part, value = MARKS[self._brush]
            self._takes_off = getattr(board.hexes[start], part) == value

    def _changes(self, board: Board, name: str) -> dict[str, Field | None]:
        changes: dict[str, Field | None] = {}
        for symmetry, place in self.images(name).items():
            if min(place) < 0:
                raise TaulinorError(
                    tr("The mirror image of {name} is off the grid. Grow that edge.", name=name)
                )
            changes[place.name] = self._painted(board.all_places.get(place), symmetry)
        return {key: field for key, field in changes.items() if field != board.hexes.get(key)}

    def images(self, name: str) -> dict[Symmetry, Place]:
        """The field and its mirror images."""
        images = {s: self._outline.image(Place.named(name), s) for s in self._symmetries}
        return {symmetry: place for symmetry, place in images.items() if place}

    def _painted(self, field: Field | None, symmetry: Symmetry) -> Field | None:
        if self._brush == "add":
            return field or Field()
        if field is None or self._brush == "remove":
            return None
        if self._brush == "erase":
            return Field()
        part, value = MARKS[self._brush]
        if part == "corner":
            value = symmetry.corner(value)
        if self._takes_off:
            value = (
                getattr(Field(), part) if getattr(field, part) == value else getattr(field, part)
            )
        return _marked(field, part, value)


@lru_cache(maxsize=1024)  # the preview paints every field after each stroke
def _marked(field: Field, part: str, value: Any) -> Field:
    return field.painted(**{part: value})


def swap(board: Board, one: str, other: str, mirroring: str = "off") -> Board:
    """The board with two fields' contents exchanged, and their mirror images' too."""
    stroke = Stroke(board, "swap", mirroring, one)
    changes: dict[str, Field] = {}
    for symmetry, place in reversed(stroke.images(one).items()):
        first, second = place.name, stroke.images(other)[symmetry].name
        if first not in changes and second not in changes:
            changes |= {first: board.hex(second), second: board.hex(first)}
    return board.with_fields(changes)
