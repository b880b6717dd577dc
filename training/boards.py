"""Random boards, from mirror-even to free sketches, and rich in turn in each way of winning."""

import dataclasses
import random
from functools import cache

from taulinor.board.field import CORNERS, Field
from taulinor.board.hexes import DIRECTIONS, Place
from taulinor.board.model import Board
from taulinor.board.shapes import SMALLEST, new_board
from taulinor.board.symmetry import HALF_TURN, SYMMETRIES, Outline, Symmetry

_Orbit = tuple[Place, ...]


def random_board(chance: random.Random, gold_factor: int = 1) -> Board:
    """A board with four corners, and perhaps with problems. Most have 30 to 160 fields; some are
    tiny, huge or narrow. Each sum of gold on it is about `gold_factor` times the usual."""
    symmetries = chance.choices([SYMMETRIES, (HALF_TURN,), ()], [9, 5, 6])[0]
    bare, orbits = _outline(*_random_shape(chance), tuple(symmetries))
    fields: dict[Place, Field | None] = dict(bare.places)
    room = sum(map(len, orbits))

    def paint(count: float, central: float = 0.0, plain: float = 0.9, **marks: object) -> None:
        """Mark about `count` fields, with their images. `central` draws them to the middle."""
        count = round(count)
        while count > 0:
            rank = chance.random() ** (1 + central)
            orbit = orbits[int(rank * len(orbits))]
            field = fields[orbit[0]]
            if field and (field == Field() or chance.random() > plain):
                fields.update(dict.fromkeys(orbit, dataclasses.replace(field, **marks)))  # type: ignore[arg-type]
                count -= len(orbit)

    def plenty(usual: float) -> float:
        """Now and then a board has none of a thing, or far more."""
        more = 1 + 0.8 * (not symmetries) + chance.random() * max(room / 100 - 1, 0)
        return usual * more * chance.choices([0, 1, 3], [1, 36, 3])[0]

    def gold(usual: int) -> int:
        return min(usual * gold_factor - chance.randrange(gold_factor) * chance.randint(0, 1), 9)

    power = chance.choice([2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 7])
    power = chance.choices([power, chance.choice([0, 1, 1, 9, 12, 20])], [15, 1])[0]
    paint(power, chance.choice([0, 2, 6, 12, 12, 30]), power=True)
    paint(plenty(chance.randint(1, 5)), house=True)
    paint(plenty(chance.choice([0, 1, 2, 2])), gold=gold(1), house=chance.random() < 0.6)
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        rich = chance.choices([1, 2, 3, 4, 6, 9], [12, 36, 12, 3, 1, 1])[0]
        paint(plenty(chance.randint(1, 2)), chance.choice([0, 1]), gold=gold(rich))
    ruggedness = chance.uniform(0.0, 0.14 if chance.random() < 0.9 else 0.25)
    for terrain in ("forest", "mountain"):
        paint(room * ruggedness * chance.uniform(0.5, 1.2), terrain=terrain)
    if chance.random() < 0.25:
        _flood(fields, orbits, chance)
    free = [place for orbit in orbits for place in orbit]
    for _ in range(chance.choice([0, 0, 1, 2, 3, 5, 12])):  # as a designer's strokes would
        one, other = chance.sample(free, 2)
        fields[one], fields[other] = fields[other], fields[one if chance.random() < 0.8 else other]
    if chance.random() < 0.15:
        _reshape_corners(fields, chance)
    rows = tuple(
        tuple(fields.get(Place(row, column)) for column in range(bare.width))
        for row in range(bare.height)
    )
    return Board(rows, "Random")


def _flood(fields: dict[Place, Field | None], orbits: list[_Orbit], chance: random.Random) -> None:
    """Erase a lake of bare fields, with their images."""
    orbit_of = {place: orbit for orbit in orbits for place in orbit}
    place = chance.choice(list(orbit_of))
    for _ in range(chance.randint(1, len(orbits) // 6 + 1)):
        field = fields.get(place)
        if place in orbit_of and field and not field.is_objective:
            fields.update(dict.fromkeys(orbit_of[place]))
        place = place.step(chance.choice(DIRECTIONS))


def _reshape_corners(fields: dict[Place, Field | None], chance: random.Random) -> None:
    """Make corners smaller or larger, or put something on them. Each keeps one plain field."""
    for corner in CORNERS:
        own = [place for place, field in fields.items() if field and field.corner == corner]
        for place in chance.sample(own, chance.randrange(len(own))):
            beside = place.step(chance.choice(DIRECTIONS))
            if chance.random() < 0.5:
                fields[place] = chance.choice(
                    [Field(), Field(), Field(corner=corner, gold=1), Field("forest", corner=corner)]
                )
            elif (field := fields.get(beside)) and not field.corner:
                fields[beside] = dataclasses.replace(field, corner=corner)


def _random_shape(chance: random.Random) -> tuple[str, int, int]:
    shape = chance.choice(["rectangle"] * 6 + ["hexagon", "rhombus"])
    size = chance.choices(["usual", "tiny", "large", "huge", "narrow"], [80, 6, 6, 3, 5])[0]
    height = chance.choice([5, 7, 7, 7, 9, 9, 9, 9, 9, 11])
    width = chance.choice([7, 7, 8, 8, 9, 9, 9, 9, 10, 10, 11, 13])
    if size == "narrow":
        return "rectangle", chance.choice([9, 12, 16, 22, 28, 34]), chance.choice([3, 3, 5])
    if size == "tiny":
        height, width = 5, chance.randint(5, 6)
    elif size != "usual":
        height, width = chance.choices([11, 13, 15] if size == "large" else [17, 21, 25, 31], k=2)
    return shape, max(width, height // 2 + 6) if shape == "hexagon" else width, height


def _corridor(length: int) -> Board:
    """Three rows, which is fewer than a new board may have."""
    middle = " . " * (length - 4)
    return Board.from_map(f"NW NW {middle} NE NE\n {' . ' * (length - 1)}\nSW SW {middle} SE SE")


@cache
def _outline(
    shape: str, width: int, height: int, symmetries: tuple[Symmetry, ...]
) -> tuple[Board, list[_Orbit]]:
    """A bare board, and its fields outside the corners in sets of images, the middle first."""
    bare = _corridor(width) if height < SMALLEST else new_board(shape, width, height)
    outline = Outline(bare.places)
    group = [each for each in symmetries if outline.has(each)]
    orbits = {
        tuple(sorted({place, *(image for each in group if (image := outline.image(place, each)))}))
        for place, field in bare.places.items()
        if not field.corner
    }

    def spread(orbit: _Orbit) -> tuple[int, _Orbit]:
        one, other = orbit[0], outline.image(orbit[0], HALF_TURN) or orbit[0]
        return 3 * (one.row - other.row) ** 2 + (one.across - other.across) ** 2, orbit

    return bare, sorted(orbits, key=spread)
