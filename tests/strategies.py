"""Hypothesis strategies for boards and rule sets that nobody would design."""

from hypothesis import strategies as st

from taulinor import Board
from taulinor.rules import parts

from .positions import CARDS, RULES

CORNERS = ("NW", "NE", "SE", "SW")

_TERRAINS = st.sampled_from(["", "", "", "F", "M"])
_MARKS = st.sampled_from(["", "", "", "", "H", "P", "P", "H1", "P2", "HP9", *"345678"])
_CORNER_MARKS = st.sampled_from([*[""] * 12, *CORNERS])
_TOKENS = st.tuples(_CORNER_MARKS, _TERRAINS, _MARKS).map(lambda marks: "".join(marks) or ".")


def now_and_then(rare, usual, one_in=10):
    """`rare` about once in so many draws; a failure shrinks towards `usual`."""
    return st.sampled_from([usual] * (one_in - 1) + [rare]).flatmap(lambda chosen: chosen)


def numbers(low, usually_up_to, limit):
    """Mostly numbers that make a lively game, and now and then the limit itself."""
    return st.sampled_from([*range(low, usually_up_to + 1)] * 3 + [limit])


@st.composite
def boards(draw, longest_side=6):
    """Boards with gaps and every mark. Each corner has a plain field, so any nation can play."""
    height, width = draw(st.integers(2, longest_side)), draw(st.integers(2, longest_side))
    tokens = now_and_then(st.just("-"), _TOKENS, one_in=7)
    rows = [[draw(tokens) for _ in range(width)] for _ in range(height)]
    for corner, (row, column) in zip(CORNERS, [(0, 0), (0, -1), (-1, -1), (-1, 0)], strict=True):
        rows[row][column] = corner + draw(_MARKS)
    return Board.from_map("\n".join(" ".join(row) for row in rows))


_SETTINGS = st.fixed_dictionaries(
    {
        "start_gold": numbers(0, 9, 9_999),
        "start_hand": numbers(0, 6, parts.MAX_HAND),
        "power_needed_duel": numbers(1, 4, 999),
        "power_needed": numbers(1, 4, 999),
        "gold_needed": numbers(0, 25, 99_999),
        "relief_card": st.sampled_from(["no-house", "any", "off"]),
        "hand_limit": numbers(1, 6, parts.MAX_HAND),
        "relief_gold": numbers(0, 4, 9_999),
        "army_limit": numbers(1, 6, parts.MAX_ARMY),
        "ranged_adjacent": st.booleans(),
        "ranged_blocked": st.booleans(),
        "death": st.sampled_from(["exceed", "reach"]),
        "aura_shield": st.sampled_from(["grant", "add", "stack"]),
        "aura_strength": st.sampled_from(["once", "stack"]),
        "round_limit": numbers(1, 12, parts.MAX_ROUNDS),
        "later_gold": numbers(0, 2, 9_999),
        "later_cards": numbers(0, 1, parts.MAX_HAND),
        "leader_start": st.sampled_from(["deck", "hand"]),
    }
)
_ABILITIES = st.fixed_dictionaries(
    {},
    optional={
        "steps": st.integers(1, parts.MAX_STEPS),
        "attacks": st.integers(1, parts.MAX_ATTACKS),
        "damage_multiplier": numbers(1, 3, 9),
        "least_damage": numbers(0, 2, parts.MAX_NUMBER),
        "taunts": st.booleans(),
        "gives_shield": st.booleans(),
        "gives_strength": st.booleans(),
        **dict.fromkeys(("income", "heals", "strikes_back"), numbers(0, 2, parts.MAX_NUMBER)),
        **dict.fromkeys(("ignores_shield", "any_terrain"), st.booleans()),
    },
)
_ABILITY_IDS = st.lists(st.sampled_from([*RULES.abilities, "odd", "odder"]), max_size=2)
_NATIONS = st.fixed_dictionaries(
    {},
    optional={
        "may_not_enter": st.lists(st.sampled_from(["forest", "mountain"]), max_size=2),
        "abilities": _ABILITY_IDS,
    },
)

_SPELLS = st.fixed_dictionaries(
    {
        "copies": st.integers(1, 8),
        "cost": st.integers(0, 2),
        "spell": st.fixed_dictionaries(
            dict.fromkeys(parts.SPELL_NUMBERS, numbers(0, 2, parts.MAX_NUMBER))
        ),
    }
)


def _cards(least_health):
    return st.fixed_dictionaries(
        {
            "cost": numbers(0, 4, parts.MAX_NUMBER),
            "strength": numbers(0, 4, parts.MAX_NUMBER),
            "health": numbers(least_health, 4, parts.MAX_NUMBER),
            "shield": numbers(0, 2, parts.MAX_NUMBER),
            "ranged": st.booleans(),
        },
        optional={"abilities": _ABILITY_IDS, "leader": st.booleans()},
    )


@st.composite
def rule_sets(draw):
    """Rule sets that vary every setting, ability, nation and card, and may add nations."""
    settings = draw(_SETTINGS)
    card = _cards(least_health=1 if settings["death"] == "reach" else 0)
    changed = draw(st.lists(st.sampled_from(list(CARDS)), max_size=6, unique=True))
    cards = {card_id: draw(card) for card_id in changed}
    nations = {nation_id: draw(_NATIONS) for nation_id in RULES.nations}
    for number in range(draw(numbers(0, 1, parts.MAX_NATIONS - len(nations)))):
        nations[f"folk-{number}"] = draw(_NATIONS)
        copies = draw(numbers(1, 5, parts.MAX_DECK))
        cards[f"warrior-{number}"] = {**draw(card), "nation": f"folk-{number}", "copies": copies}
    for nation_id in draw(st.lists(st.sampled_from(list(RULES.nations)), unique=True)):
        cards[f"{nation_id}-spell"] = {**draw(_SPELLS), "nation": nation_id}
    if draw(now_and_then(st.just(True), st.just(False))):
        # As many kinds of card as a rule set may have, shared among the first four decks.
        extra, owners = draw(card), list(RULES.nations)
        for number in range(parts.MAX_CARDS - len(CARDS.keys() | cards.keys())):
            cards[f"extra-{number}"] = {**extra, "nation": owners[number % 4], "copies": 1}
    abilities = {"odd": draw(_ABILITIES), "odder": draw(_ABILITIES)}
    return RULES.changed(settings=settings, abilities=abilities, nations=nations, cards=cards)
