"""Where nothing is there, a claim is made at most one time in twenty; benchmarks/noise.py has
larger runs of the same."""

import numpy as np
import pytest

from taulinor import compare
from taulinor.experiments.findings import is_stronger
from taulinor.optimise.boards.reading import Reading
from taulinor.optimise.boards.results import Suggestion
from taulinor.optimise.cards.result import is_more_even, is_uneven
from taulinor.rules.model import build_rules
from taulinor.stats.differences import Estimate, paired_change
from taulinor.stats.intervals import ratio_of_batches
from taulinor.studies.summary import nations_verdict

from .studies import in_blocks, made_up, plan_for

SOLDIER = {"copies": 12, "cost": 2, "strength": 2, "health": 2}


def studies(count, nations=4, lead=0.0, games=1440, seed=1):
    """Duels by lot, in which the first nation wins so much more than half."""
    names = [f"n{number}" for number in range(nations)]
    cards = {name: {**SOLDIER, "nation": name} for name in names}
    plan = plan_for("duel", build_rules({"nations": {n: {} for n in names}, "cards": cards}, None))
    first = plan.rules.nation_names[0]
    chances = [
        0.5 + lead * ((e.nations[0] == first) - (e.nations[1] == first)) for e in plan.lineups
    ]
    luck, shape = np.random.default_rng(seed), (-(-games // len(chances)), len(chances))
    return [made_up(plan, (luck.random(shape) > chances).ravel()) for _ in range(count)]


def names_a_best(study):
    return "are too" in nations_verdict(study)


def coverage(rate, clump, batches, trials):
    """Of the intervals for a share of turns, where so many runs of turns are seen in all."""
    luck = np.random.default_rng(1)
    runs = luck.poisson(rate / batches, (trials, batches))
    draws = runs + luck.poisson(runs * (clump - 1))
    turns = np.full(batches, 10_000)
    bounds = np.array([ratio_of_batches(each, turns, clump, is_share=True) for each in draws])
    truth = rate * clump / turns.sum()
    return ((bounds[:, 1] <= truth) & (truth <= bounds[:, 2])).mean()


@pytest.mark.slow
def test_equal_nations_are_seldom_ranked_or_balanced():
    equal = studies(400, nations=8)
    assert sum(map(names_a_best, equal)) <= 28  # one in twenty, and twice its standard error
    assert sum(map(is_uneven, equal)) <= 28


@pytest.mark.slow
def test_a_real_lead_is_found_and_its_cure_too_but_no_cure_where_nothing_changed():
    before, again, cured = studies(30, lead=0.3), studies(30, 4, 0.3, seed=2), studies(30, seed=3)
    assert all(map(names_a_best, before)) and all(map(is_uneven, before))
    assert sum(map(is_more_even, cured, before)) >= 24
    assert sum(map(is_more_even, again, before)) <= 1


@pytest.mark.parametrize("batches", [5, 20])
@pytest.mark.parametrize(("rate", "clump"), [(1, 1), (4, 1), (10, 1), (3, 6), (10, 6)])
def test_intervals_for_rare_events_cover_the_truth(rate, clump, batches):
    assert coverage(rate, clump, batches, 300) >= 0.93


def test_students_t_is_the_tables():
    assert Estimate(0, 1, 4).bounds()[1] == pytest.approx(2.776, abs=0.001)
    assert Estimate(2.228, 1, 10).p == pytest.approx(0.05, abs=0.0001)
    assert Estimate(0, 1).bounds(10)[1] == pytest.approx(2.807, abs=0.001)


def test_no_share_changes_by_more_than_all():
    assert paired_change(np.zeros(6), np.array([1.0] * 5 + [0])).bounds(90)[1] == 1
    assert paired_change(np.full(6, 10.0), np.full(6, 14.0)).bounds()[1] > 4  # rounds may
    for seed in (1, 2):
        table = compare(
            in_blocks(plan_for("duel"), {0: 1}), in_blocks(plan_for("duel", seed=seed), {1: 1})
        )
        assert table[["change_low", "change_high"]].abs().max(axis=None) == 1


@pytest.mark.parametrize(
    ("bot", "than", "stronger"),
    [
        ("search:1", "heuristic", False),
        ("search:33", "search", False),
        ("random", "MyOwnBot", False),
        ("heuristic", "MyOwnBot", False),
        ("search:1", "MyOwnBot", False),
        ("search", "MyOwnBot", True),
        ("search:1", "random", True),
        ("search:20", "heuristic", True),
    ],
)
def test_only_what_is_known_to_be_stronger_is_a_check(bot, than, stronger):
    assert is_stronger(bot, than) == stronger


def test_a_suggestion_that_upsets_a_nation_costs_more_and_says_so():
    (before, same), (upset,) = studies(2, games=14_400), studies(1, lead=-0.15, games=14_400)
    assert Reading(upset).cost > Reading(same).cost + 2
    assert Reading(upset).upsets_nations_of(Reading(before))
    assert not Reading(same).upsets_nations_of(Reading(before))
    assert "No nation's score clearly changes." in Suggestion(same, before).effect
    assert "it changes N0 most: from " in Suggestion(upset, before).effect
