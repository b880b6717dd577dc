"""The designs on which the bots are measured. Nothing was trained or tuned on them."""

import random
from dataclasses import replace
from functools import cache

import taulinor
from benchmarks.boards import random_board, random_rules, sketch, ten_times_the_size
from taulinor.studies.plan import Plan

_TINY = "NW NW . NE NE\n H1 P P H1\n. P 2 P .\n H . . H\nSW SW . SE SE"
_CORRIDOR = "\n".join(
    [
        f"NW NW {'. ' * 28}NE NE",
        " . . . H . . H1 . . . . . . P P P2 P P . . . . . . H1 . . H . . .",
        f"SW SW {'. ' * 28}SE SE",
    ]
)
_EXTREMES: tuple[dict[str, int], ...] = (
    *({"army_limit": limit} for limit in (1, 2, 20)),
    *({"gold_needed": gold} for gold in (5, 200)),
    *({"start_gold": gold} for gold in (0, 30)),
    *({"power_needed_duel": fields} for fields in (1, 2)),
    {"hand_limit": 1, "start_hand": 1},
    {"start_hand": 15, "hand_limit": 15},
    {"relief_gold": 10},
    {"round_limit": 12},
)


@cache
def unseen_plans(count: int = 12) -> list[Plan]:
    """Every other board is a lopsided sketch. Each has its own cards, and the third the
    expansion's."""
    chance, plans = random.Random("benchmark of the bots"), []
    for number in range(count):
        board = sketch(chance) if number % 2 else random_board(chance)
        rules = taulinor.load_rules("expansion") if number == 2 else random_rules(chance)
        plans.append(Plan(board, rules, seed=number))
    return plans


def odd_plans() -> dict[str, Plan]:
    """Twenty designs at the edge of what the editor and the workshop allow, by name."""
    chance, usual = random.Random("odd designs"), taulinor.load_rules()
    boards = {
        "23 fields": taulinor.Board.from_map(_TINY),
        "a corridor of 3 × 32": taulinor.Board.from_map(_CORRIDOR),
        "5 × 21": random_board(chance, (21, 5)),
        "17 × 15": random_board(chance, (17, 15)),
        "29 × 29": random_board(chance, (29, 29)),
        "1,008 fields, full of objectives": ten_times_the_size(),
    }
    plans = {name: Plan(board, usual) for name, board in boards.items()}
    for settings in _EXTREMES:
        name = ", ".join(f"`{key} = {value}`" for key, value in settings.items())
        plans[name] = Plan(random_board(chance), usual.changed(settings=settings))
    free = usual.changed(cards={card: {"cost": 0} for card in usual.cards})
    plans["every card free"] = Plan(random_board(chance), free)
    return {name: replace(plan, seed=number) for number, (name, plan) in enumerate(plans.items())}


def with_gold_times(plan: Plan, factor: int) -> Plan:
    """The same game, with every sum of gold multiplied."""
    rules, sums = plan.rules, ("start_gold", "gold_needed", "relief_gold", "later_gold")
    mines = {name: replace(f, gold=f.gold * factor) for name, f in plan.board.fields.items()}
    changed = rules.changed(
        settings={name: getattr(rules.settings, name) * factor for name in sums},
        cards={key: {"cost": card.cost * factor} for key, card in rules.cards.items()},
        abilities={key: {"income": each.income * factor} for key, each in rules.abilities.items()},
    )
    return replace(plan, board=plan.board.with_fields(mines), rules=changed)


def with_fights_times(plan: Plan, factor: int) -> Plan:
    """Every fighting number multiplied. That is the same game except where Cooperation plays,
    which always gives 1."""

    def times(part: object, *names: str) -> dict[str, int]:
        return {name: getattr(part, name) * factor for name in names}

    cards, abilities = plan.rules.cards.items(), plan.rules.abilities.items()
    rules = plan.rules.changed(
        cards={key: times(card, "strength", "health", "shield") for key, card in cards},
        abilities={key: times(a, "least_damage", "heals", "strikes_back") for key, a in abilities},
    )
    return replace(plan, rules=rules)
