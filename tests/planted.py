"""Small designs whose best plan is known by construction."""

from taulinor import Board
from taulinor.rules.model import build_rules

SOLDIER = {"copies": 12, "cost": 2, "strength": 2, "health": 2}
TWINS = build_rules(
    {
        "nations": {"east": {}, "west": {}},
        "cards": {key: {**SOLDIER, "nation": key} for key in ("east", "west")},
    },
    None,
)


def board_of(**fields):
    """Seven fields by five, with two opposite corners. Each field is given its half-turn image."""
    rows = [["."] * 7 for _ in range(5)]
    for name, token in {"a1": "NW", "b1": "NW", "c2": "H", **fields}.items():
        row, column = int(name[1]) - 1, "abcdefg".index(name[0])
        rows[row][column] = token
        rows[4 - row][6 - column - row % 2] = token.replace("NW", "SE")
    text = "\n".join(" ".join(row[: 7 - number % 2]) for number, row in enumerate(rows))
    return Board.from_dict({"name": "Planted", "map": text})


# A hoard is full in round 4, and four power fields take four warriors a long way.
MINES = board_of(b2="9", a2="P", f1="P")
# Only West can stand on a power field.
GROVE = board_of(b2="1", d3="FP", c3="FP")
FORESTERS = TWINS.changed(
    nations={"east": {"may_not_enter": ["forest"]}},
    settings={"power_needed_duel": 2, "gold_needed": 500},
)
# With one power field and next to no gold to save, the two victories are the very same.
HILL = board_of(b2="1", d3="P")
SAME_VICTORIES = TWINS.changed(settings={"power_needed_duel": 1, "gold_needed": 1, "start_gold": 9})
