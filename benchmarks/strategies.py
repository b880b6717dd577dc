"""Whether the plans that are named are true: python -m benchmarks.strategies [PART ...]"""

import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

import taulinor
from benchmarks.boards import random_board
from benchmarks.designs import unseen_plans
from benchmarks.report import begin, figure, table
from taulinor.board.brushes import Stroke
from taulinor.experiments.strategies import calls
from taulinor.experiments.strategies.plans import best_answers
from taulinor.experiments.strategies.wording import bad_news
from taulinor.geometry.reach import steps_from
from taulinor.studies import practices
from taulinor.studies.plan import Plan, plan_of
from taulinor.studies.practising import practised, specialised
from taulinor.studies.runner import run_quietly

PLANTED, EVEN, ORDINARY = 20, 5, 6
Planted = tuple[Plan, dict[str, str]]  # a design, and by nation the one plan that should work


def plans_found(plan: Plan, seed: int = 0) -> taulinor.Strategies:
    """As `strategies` gives them, but the openings are not scored."""
    practice = taulinor.practise(plan.board, plan.rules, seed=seed, progress=False)
    with patch.object(calls, "scored", lambda plan, openings, *_: openings):
        return taulinor.strategies(plan.board, plan.rules, bot=practice, seed=seed, progress=False)


def named(found: taulinor.Strategies, kind: str = "dominant") -> dict[str, str]:
    """By nation, the plan that is said to be its only one, or else "unstoppable"."""
    if kind == "unstoppable":
        return {each.nation: each.plan for each in bad_news(found) if each.kind == kind}
    return dict(found.plans.index[found.plans["verdict"] == kind].tolist())


def _near_each_corner(
    board: taulinor.Board, brush: str, steps: int, chance: random.Random
) -> taulinor.Board:
    for corner in ("NW", "NE"):
        away = steps_from(board.graph, board.corners[corner])
        name = chance.choice([n for n in away if away[n] == steps and board[n] == taulinor.Field()])
        board = Stroke(board, brush, "half turn", name).over(board, name)
    return board


def _without_power(board: taulinor.Board) -> taulinor.Board:
    return board.with_fields({n: each.painted(power=False) for n, each in board.fields.items()})


def hoarding(board: taulinor.Board, chance: random.Random) -> Planted:
    """A rich mine and a power field by each corner, and no other power field: a hoard is full
    before an army has got to all four."""
    board = _without_power(board)
    board = _near_each_corner(board, f"gold-{chance.randint(6, 9)}", 1, chance)
    plan = Plan(_near_each_corner(board, "power", 2, chance), taulinor.load_rules())
    return plan, dict.fromkeys(plan.rules.nation_names, "gold")


def grove(board: taulinor.Board, chance: random.Random) -> Planted:
    """The power fields are forests that one nation alone may enter, and no hoard can be filled."""
    rules = taulinor.load_rules()
    own = chance.choice(list(rules.nations))
    barred = {
        key: {"may_not_enter": ["mountain" if key == own else "forest"]} for key in rules.nations
    }
    rules = rules.changed(nations=barred, settings={"power_needed_duel": 2, "gold_needed": 900})
    groves = {n: each.painted(terrain="forest") for n, each in board.fields.items() if each.power}
    others = dict.fromkeys(rules.nation_names, "last-standing")
    return Plan(board.with_fields(groves), rules), others | {rules.nations[own].name: "power"}


def doorstep(board: taulinor.Board, chance: random.Random) -> Planted:
    """Two power fields win, and lie by each corner."""
    for steps in (1, 2):
        board = _near_each_corner(board, "power", steps, chance)
    rules = taulinor.load_rules().changed(settings={"power_needed_duel": 2, "gold_needed": 30})
    return Plan(board, rules), dict.fromkeys(rules.nation_names, "power")


def to_the_death(board: taulinor.Board, chance: random.Random) -> Planted:
    """The token takes more fields than an army can hold, and a hoard more than a game yields."""
    rules = taulinor.load_rules().changed(settings={"power_needed_duel": 7, "gold_needed": 900})
    return Plan(board, rules), dict.fromkeys(rules.nation_names, "last-standing")


def planted_designs() -> Iterator[tuple[str, Plan, dict[str, str]]]:
    chance, kinds = (
        random.Random("plans that are planted"),
        (hoarding, grove, doorstep) * 6 + (to_the_death,) * 2,
    )
    for kind in kinds[:PLANTED]:
        while True:
            try:
                plan, truth = kind(random_board(chance), chance)
            except (IndexError, taulinor.TaulinorError):  # no room for it
                continue
            yield kind.__name__, plan, truth
            break


def even_designs() -> Iterator[Plan]:
    """Four like nations, and one power field that wins by the token and by gold alike."""
    chance, usual = random.Random("nothing to find"), taulinor.load_rules()
    for _ in range(EVEN):
        board = _without_power(random_board(chance, (9, 9)))
        like = [
            usual.cards[key]
            for key in dict.fromkeys(usual.deck(chance.choice(list(usual.nations))))
        ]
        same = ("copies", "cost", "strength", "health", "shield", "ranged")
        cards = {
            key: {**{number: getattr(card, number) for number in same}, "abilities": []}
            for nation in usual.nations
            for key, card in zip(dict.fromkeys(usual.deck(nation)), like, strict=True)
        }
        rules = usual.changed(
            cards=cards,
            nations={key: {"abilities": [], "may_not_enter": []} for key in usual.nations},
            settings={"power_needed_duel": 1, "gold_needed": 0},
        )
        yield Plan(board.with_fields({"e5": "P"}), rules)


def planted() -> None:
    """A design counts if its plan is named for every nation that it was planted for: as the only
    one that works, or as one that nobody can stop."""
    whole = as_dominant = right = wrong = 0
    for kind, plan, truth in planted_designs():
        result = plans_found(plan)
        found = named(result).items() | named(result, "unstoppable").items()
        wanted = {n: way for n, way in truth.items() if kind != "grove" or way == "power"}
        whole += wanted.items() <= found
        as_dominant += wanted.items() <= named(result).items()
        right += len(found & truth.items())
        wrong += len(found - truth.items())
        scores = result.plans[["score", "verdict"]].unstack().round(2)
        print(f"{kind}: {sorted(found)}", scores, sep="\n", file=sys.stderr, flush=True)
    figure(f"planted plans that are named, of {PLANTED} designs", whole, at_least=18)
    figure("… as the only plan that works", as_dominant)
    figure(
        f"wrong plans, of the {right + wrong} that are named for some nation",
        wrong,
        at_most=(right + wrong) // 20,
    )


def even() -> None:
    news = [[each.sentence for each in bad_news(plans_found(plan))] for plan in even_designs()]
    print(*news, sep="\n", file=sys.stderr)
    figure(
        f"bad news of any kind, on {EVEN} designs with nothing to find",
        sum(map(len, news)),
        at_most=0,
    )


def seeds() -> None:
    same_plan, same_viable, holds, holds_too = (list[bool]() for _ in range(4))
    for plan in unseen_plans()[-ORDINARY:]:
        one, other = (plans_found(plan, seed) for seed in (0, 1))
        for nation in plan.rules.nation_names:
            same_plan.append(named(one).get(nation) == named(other).get(nation))
            verdicts = zip(
                *(each.plans.loc[nation]["verdict"] for each in (one, other)), strict=True
            )
            same_viable.append(all(len({*pair}) == 1 or "unclear" in pair for pair in verdicts))
        pairs = (one.plans, other.plans), (best_answers(one.contests), best_answers(other.contests))
        for found, (a, b) in zip((holds, holds_too), pairs, strict=True):
            found += list(
                abs(a["score"] - b["score"]) <= np.hypot(a["doubt"], (b["high"] - b["low"]) / 2)
            )
    for name, found, least in (
        ("nations for which both name the same dominant plan, or none", same_plan, 90),
        ("… for which each plan has the same verdict, or one is unclear", same_viable, 90),
        ("plans whose ± holds the other practice's score", holds, 95),
        ("… likewise against each rival", holds_too, 95),
    ):
        figure(f"{name}, of {len(found)}", 100 * float(np.mean(found)), "%", at_least=least)


def waits() -> None:
    plan = practised(plan_of("even", "standard", 2, False), progress=False)
    with (
        tempfile.TemporaryDirectory() as empty,
        patch.object(practices, "folder", lambda: Path(empty)),
    ):
        means = calls.Means(run_quietly, lambda _: None, lambda p: specialised(plan, p))
        began = time.process_time()
        times = [
            (time.process_time() - began) / 2
            for _ in calls.strategy_steps(plan, calls.WATCHED_GAMES, means)
        ]
    figure(
        "the first answer after a practice, as processor time over two cores",
        times[0],
        "s",
        at_most=30,
    )
    figure("… all of it", times[-1], "s", at_most=300)


PARTS: dict[str, Callable[[], None]] = {
    each.__name__: each for each in (planted, even, seeds, waits)
}

if __name__ == "__main__":
    begin("How it is played")
    for part in sys.argv[1:] or PARTS:
        with table(f"benchmarks.strategies {part}"):
            PARTS[part]()
