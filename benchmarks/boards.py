"""Random boards and card sets for the benchmarks. Training draws its own in another way."""

import random
from typing import Any

import taulinor
from taulinor.board.brushes import Stroke
from taulinor.geometry.reach import steps_from

# Each is painted with its mirror images, on both mirrors or on the half turn alone.
_BRUSHES = {
    "forest": (1, 2),
    "mountain": (1, 2),
    "house": (1, 2),
    "gold-1": (0, 1),
    "gold-2": (0, 1),
}


def random_board(chance: random.Random, size: tuple[int, int] | None = None) -> taulinor.Board:
    """A symmetric board with no problems; of 53 to 95 fields, unless its width and height are
    given."""
    while True:
        width, height = size or (chance.randint(8, 11), chance.choice([7, 9]))
        board = taulinor.new_board("rectangle", width, height)
        mirroring, repeats = chance.choice([("both", 1), ("half turn", 2)])
        counts = {brush: repeats * chance.randint(*limits) for brush, limits in _BRUSHES.items()}
        for brush, count in (*counts.items(), ("power", repeats + chance.randint(0, 1))):
            for _ in range(count):
                plains = [n for n, field in board.fields.items() if field == taulinor.Field()]
                name = chance.choice(plains or list(board.fields))
                board = Stroke(board, brush, mirroring, name).over(board, name)
        if len(plains) > len(board.fields) / 4 and not taulinor.check(board):
            return board


def sketch(chance: random.Random) -> taulinor.Board:
    """A first sketch with no problems and no symmetry: a lake, and the rest strewn by eye."""
    while True:
        board = taulinor.new_board("rectangle", chance.randint(8, 11), chance.choice([7, 9]))
        corners = [name for fields in board.corners.values() for name in fields]
        away = {name: steps for name, steps in steps_from(board.graph, corners).items() if steps}
        inner = sorted(away, key=lambda name: chance.gauss(-away[name], 1))
        around = steps_from(board.graph, [chance.choice(inner[:20])])
        lake = sorted(away, key=around.__getitem__)[: chance.randint(1, 4)]
        dry = [name for name in inner if name not in lake]
        marks = ["H"] * 4 + ["H1"] * 2 + ["2", chance.choice("123")] + list("FM" * 5)
        strewn = dict(zip(chance.sample(dry[5:], len(marks)), marks, strict=True))
        board = board.with_fields(dict.fromkeys(lake) | dict.fromkeys(dry[:5], "P") | strewn)
        if not taulinor.check(board):
            return board


def tilted(board: taulinor.Board, chance: random.Random) -> taulinor.Board:
    """One to three careless edits, each within three steps of some corner."""
    for _ in range(chance.randint(1, 3)):
        steps = steps_from(board.graph, chance.choice(list(board.corners.values())))
        near = [name for name, away in steps.items() if 0 < away <= 3 and not board[name].corner]
        bare = [name for name in near if board[name] == taulinor.Field()]
        objectives = [name for name, field in board.fields.items() if field.is_objective]
        name, source = chance.choice(bare or near), chance.choice(objectives)
        wall = chance.sample(bare, min(len(bare), 2))
        edits: tuple[dict[str, Any], ...] = (
            {name: str(chance.randint(1, 4))},
            {name: chance.choice(["H", "P", "H1"])},
            dict.fromkeys(wall, chance.choice("FM")),
            {source: ".", name: board[source]},
            {min(objectives, key=steps.__getitem__): "."},
        )
        board = board.with_fields(chance.choice(edits))
    return board


def ten_times_the_size() -> taulinor.Board:
    """The standard board's fields repeated, objectives too, with corners only at the far ends."""
    board = taulinor.new_board("rectangle", 33, 31)
    pattern = {
        (place.row, place.column): field for place, field in taulinor.load_board().places.items()
    }
    copies = {
        place.name: source
        for place, field in board.places.items()
        if (source := pattern.get((place.row % 10, place.column % 9)))
        and not (source.corner or field.corner)
    }
    return board.with_fields(copies)


def random_rules(chance: random.Random) -> taulinor.RuleSet:
    """The standard cards with some numbers nudged, and now and then the other death ruling."""
    rules = taulinor.load_rules()
    cards = {
        card_id: {
            number: max(getattr(card, number) + chance.choice([-1, 0, 0, 0, 0, 0, 1]), 1)
            for number in ("cost", "strength", "health")
        }
        for card_id, card in rules.cards.items()
    }
    return rules.changed(cards=cards, settings={"death": chance.choice(["exceed"] * 3 + ["reach"])})
