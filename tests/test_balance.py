"""Balancing, on twin nations: the answer is known by symmetry."""

import numpy as np
import pytest

from taulinor import RuleSet, TaulinorError, load_board
from taulinor.bots.styles import STYLES
from taulinor.optimise.cards.balance import balance_steps
from taulinor.optimise.cards.nudges import Nudge, nudges_of, promising_sets
from taulinor.rules.model import build_rules
from taulinor.studies.plan import Plan
from taulinor.studies.runner import run_quietly
from taulinor.studies.tables import at_tables

pytestmark = pytest.mark.usefixtures("quick_searches")

SOLDIER = {"copies": 12, "cost": 2, "strength": 2, "health": 2}
NUMBERS = ("cost", "strength", "health", "shield")
ALL = {(card, number) for card in ("left", "right") for number in NUMBERS}


def twins(**right) -> RuleSet:
    cards = {
        "left": {**SOLDIER, "nation": "west"},
        "right": {**SOLDIER, "nation": "east", **right},
    }
    return build_rules({"nations": {"west": {}, "east": {}}, "cards": cards}, None)


def balanced(rules, locked, games=240, run=run_quietly):
    plan = Plan(load_board("symmetric"), rules)
    return list(balance_steps(plan, run, locked, games, judge=STYLES["basic"]))


@pytest.mark.compiled
def test_the_one_number_that_tells_twins_apart_is_put_back():
    plans = []

    def run(plan, games, purpose):
        plans.append(plan)
        return run_quietly(plan, games)

    *steps, last = balanced(twins(strength=3), ALL - {("right", "strength")}, run=run)
    assert last.rules == twins()
    assert last.changes == ["Right: strength 3 becomes 2."]
    assert last.confirmed and not any(step.confirmed for step in steps)
    assert last.before.bot == last.after.bot == "basic"
    assert [plan.seed for plan in plans].count(last.after.plan.seed) == 1
    assert last.summary().startswith("Changing 1 number makes the nations more even.")


@pytest.mark.compiled
def test_a_nation_is_put_back_for_duels_and_for_teams_together():
    nations, cards = list("abcd"), {key: {**SOLDIER, "nation": key} for key in "abcd"}
    even = build_rules({"nations": {key: {} for key in nations}, "cards": cards}, None)
    plan = Plan(load_board("symmetric"), even.changed(cards={"d": {"strength": 3}}))
    locked = {(card, number) for card in cards for number in NUMBERS} - {("d", "strength")}
    others = at_tables(plan, ["teams"])
    *_, last = balance_steps(plan, run_quietly, locked, 288, judge=STYLES["basic"], others=others)
    ((before, after),) = last.others
    assert last.rules == after.rules == even and before.plan.teams and before.rules == plan.rules
    assert "In team games the least even nation was" in last.summary()


@pytest.mark.compiled
def test_equal_twins_are_left_alone():
    last = balanced(twins(), (), games=960)[-1]
    assert last.changes == []
    assert "so nothing is changed" in last.summary()


@pytest.mark.compiled
def test_it_says_so_when_the_unlocked_numbers_cannot_help():
    last = balanced(twins(strength=3), ALL - {("right", "shield")})[-1]
    assert last.changes == []
    assert last.summary().startswith("No small change")


@pytest.mark.parametrize(
    ("locked", "message"),
    [(ALL, "Every number is locked"), ([("lefy", "cost")], "left"), ([("left", "cots")], "cost")],
)
def test_unusable_locks_are_explained(locked, message):
    with pytest.raises(TaulinorError, match=message):
        balanced(twins(), locked)


def test_nudges_stay_near_the_designers_numbers_and_above_nothing():
    free = frozenset(ALL - {("right", "cost"), ("right", "health"), ("right", "shield")})
    assert set(nudges_of(twins(), twins(cost=1, health=4), free)) == {
        Nudge("right", "cost", 2),
        Nudge("right", "health", 3),
        Nudge("right", "shield", 1),
    }


def test_the_nudges_whose_effects_cancel_the_tilt_come_first():
    a, b, c = (Nudge(card, "cost", 1) for card in "abc")
    effects = {a: np.array([-1.0, 0]), b: np.array([-0.6, 0.3]), c: np.array([0, 0.5])}
    sets = promising_sets(np.array([1.0, -0.5]), effects, dict.fromkeys(effects, 0.01), 2)
    assert next(sets) == [a, c]
    assert len(list(sets)) == 5  # the other pairs, and each alone
