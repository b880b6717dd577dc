"""Random boards and card sets for the benchmarks. Training draws its own in another way."""

import random

import taulinor
from taulinor.board.brushes import Stroke

# Each is painted with its mirror images, on both mirrors or on the half turn alone.
_BRUSHES = {
    "forest": (1, 2),
    "mountain": (1, 2),
    "house": (1, 2),
    "gold-1": (0, 1),
    "gold-2": (0, 1),
}


def random_board(chance: random.Random) -> taulinor.Board:
    """A symmetric board with no problems, of 53 to 95 fields."""
    while True:
        board = taulinor.new_board("rectangle", chance.randint(8, 11), chance.choice([7, 9]))
        mirroring, repeats = chance.choice([("both", 1), ("half turn", 2)])
        counts = {brush: repeats * chance.randint(*limits) for brush, limits in _BRUSHES.items()}
        for brush, count in (*counts.items(), ("power", repeats + chance.randint(0, 1))):
            for _ in range(count):
                plains = [n for n, field in board.fields.items() if field == taulinor.Field()]
                name = chance.choice(plains or list(board.fields))
                board = Stroke(board, brush, mirroring, name).over(board, name)
        if len(plains) > len(board.fields) / 4 and not taulinor.check(board):
            return board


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
