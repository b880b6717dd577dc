"""Random boards, from mirror-even to lopsided, and rich in turn in each way of winning."""

import dataclasses
import random
from functools import cache

from taulinor.board.field import Field
from taulinor.board.hexes import Place
from taulinor.board.model import Board
from taulinor.board.shapes import new_board
from taulinor.board.symmetry import HALF_TURN, SYMMETRIES, Outline

_Orbit = tuple[Place, ...]


def random_board(chance: random.Random) -> Board:
    """A board of 30 to 160 fields with four corners. It may have problems."""
    bare, orbits = _outline(*_random_shape(chance), chance.random() < 0.6)
    fields: dict[Place, Field | None] = dict(bare.places)

    def paint(count: int, central: float = 0.0, plain: float = 0.9, **marks: object) -> None:
        """Mark about `count` fields, with their images. `central` draws them to the middle."""
        while count > 0:
            rank = chance.random() ** (1 + central)
            orbit = orbits[int(rank * len(orbits))]
            field = fields[orbit[0]]
            if field and (field == Field() or chance.random() > plain):
                fields.update(dict.fromkeys(orbit, dataclasses.replace(field, **marks)))  # type: ignore[arg-type]
                count -= len(orbit)

    room = sum(map(len, orbits))
    paint(
        chance.choice([2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 7]), chance.choice([0, 2, 6, 12]), power=True
    )
    paint(chance.randint(1, 5), house=True)
    paint(chance.choice([0, 1, 2, 2]), gold=1, house=chance.random() < 0.6)
    paint(
        chance.choice([0, 1, 1, 2, 3]), chance.choice([0, 1]), gold=chance.choice([1, 2, 2, 2, 3])
    )
    ruggedness = chance.uniform(0.02, 0.14)
    for terrain in ("forest", "mountain"):
        paint(round(room * ruggedness * chance.uniform(0.5, 1.2)), terrain=terrain)
    if chance.random() < 0.15:
        fields.update(dict.fromkeys(chance.choice(orbits)))
    free = [place for orbit in orbits for place in orbit]
    for _ in range(chance.choice([0, 0, 1, 2, 3, 5, 12])):  # as a designer's strokes would
        one, other = chance.sample(free, 2)
        fields[one], fields[other] = fields[other], fields[one if chance.random() < 0.8 else other]
    rows = tuple(
        tuple(fields.get(Place(row, column)) for column in range(bare.width))
        for row in range(bare.height)
    )
    return Board(rows, "Random")


def _random_shape(chance: random.Random) -> tuple[str, int, int]:
    shape = chance.choice(["rectangle"] * 6 + ["hexagon", "rhombus"])
    height = chance.choice([5, 7, 7, 7, 9, 9, 9, 9, 9, 11])
    width = chance.choice([7, 7, 8, 8, 9, 9, 9, 9, 10, 10, 11, 13])
    return shape, max(width, height // 2 + 6) if shape == "hexagon" else width, height


@cache
def _outline(shape: str, width: int, height: int, mirrored: bool) -> tuple[Board, list[_Orbit]]:
    """A bare board, and its fields outside the corners in sets of images, the middle first."""
    bare = new_board(shape, width, height)
    outline = Outline(bare)
    group = [each for each in (SYMMETRIES if mirrored else [HALF_TURN]) if outline.has(each)]
    orbits = {
        tuple(sorted({place, *(image for each in group if (image := outline.image(place, each)))}))
        for place, field in bare.places.items()
        if not field.corner
    }

    def spread(orbit: _Orbit) -> tuple[int, _Orbit]:
        one, other = orbit[0], outline.image(orbit[0], HALF_TURN) or orbit[0]
        return 3 * (one.row - other.row) ** 2 + (one.across - other.across) ** 2, orbit

    return bare, sorted(orbits, key=spread)
