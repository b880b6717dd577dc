"""The networks, their weights, and their training."""

import dataclasses
import random

import numpy as np
import pytest

import taulinor
from benchmarks.designs import with_fights_times, with_gold_times
from taulinor.bots.distances import distances_of
from taulinor.bots.learned import layers
from taulinor.bots.learned.inputs import GoalInputs
from taulinor.bots.learned.networks import (
    INPUT_LAYERS,
    WEIGHTS_FILE,
    from_labelled,
    labelled,
    networks_of,
    read_weights,
    shipped_networks,
)
from taulinor.bots.learned.notes import take_notes
from taulinor.bots.learned.policy import NO_ACTOR, score_option
from taulinor.bots.learned.search import Search
from taulinor.bots.learned.turn import start_planning
from taulinor.bots.practice.batches import deal
from taulinor.bots.practice.experience import gather, joined, returns
from taulinor.bots.practice.gradients import policy_gradients, value_gradients
from taulinor.bots.styles import style_named
from taulinor.engine.codes import MOVE, encode
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import pack
from taulinor.experiments.chances import chance_at
from taulinor.play.game import working_table
from taulinor.rules.edits import without_nation
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import run_quietly
from training import __main__ as command
from training.boards import random_board
from training.cards import random_rules
from training.designs import random_arena

from .positions import FOUR, RULES
from .test_bots import duel


def chances(game):
    return chance_at(taulinor.Record(game).root).share


def test_a_layer_is_a_sum_of_rows():
    units = [0.0, 0.0]
    layers.add_inputs(units, [1.0, -9.0], GoalInputs(1.0, 2.0), [1.0, 2.0, 3.0, 4.0], 0.5)
    assert units == [4.5, -4.0]
    assert layers.read_out(units, [2.0, 100.0]) == 9.0


def test_the_shipped_weights_are_small_and_say_how_they_were_made():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000
    with np.load(WEIGHTS_FILE) as saved:
        assert saved["positions"] > 1_000 * saved["rounds"] > 0


def test_an_input_that_the_weights_lack_counts_for_nothing():
    weights = read_weights(WEIGHTS_FILE)
    older = labelled(weights)
    for key in ("value_seat", "value_seat.inputs"):
        older[key] = np.delete(older[key], 3, axis=0)
    rows = from_labelled(older)["value_seat"]
    assert len(rows) == len(INPUT_LAYERS["value_seat"])
    assert not rows[3].any()
    assert np.array_equal(rows[4:], weights["value_seat"][4:])


def test_a_corner_and_its_mirror_image_have_the_same_chances():
    decks = [taulinor.load_rules().deck(nation) for nation in ("Tauredar", "Smaudim")]
    found = []
    for corners in (("NW", "SE"), ("NE", "SW")):
        seats = dict(zip(corners, ("Tauredar", "Smaudim"), strict=True))
        stacked = dict(zip(corners, map(list, decks), strict=True))
        found.append(
            chances(taulinor.Game("symmetric", "standard", seats, corners[0], decks=stacked))
        )
    assert found[0] == pytest.approx(found[1], abs=1e-5)


@pytest.mark.parametrize(("teams", "sides"), [(False, 4), (True, 2)])
def test_the_sides_chances_add_up_to_one(teams, sides):
    found = chances(taulinor.Game("standard", "standard", FOUR, seed=1, teams=teams))
    assert (len(found), sum(found)) == (sides, pytest.approx(1, abs=0.01))


def test_a_victory_that_cannot_be_stopped_is_seen():
    rich = {"gold": 20, "was_rich": True}
    assert chances(duel("tau-macil a1, smau-bolga g7", "P g7", SE=rich))[1] > 0.9
    assert (
        chances(duel("tau-macil a1, smau-bolga d7 e7 f7 g7", "P d7 e7 f7 g7", token="SE"))[1] > 0.9
    )


def test_a_target_blends_what_followed_unless_the_game_left_that_path():
    best = np.array([[0.5, 0.5], [0.2, 0.8], [1.0, 0.0]])
    free = np.ones((3, 2), bool)
    assert returns(best, np.array([True, True, False]), free)[:, 0] == pytest.approx(
        [0.823, 0.88, 1.0], abs=0.005
    )
    assert returns(best, np.array([True, False, False]), free)[0, 0] == pytest.approx(
        0.245, abs=0.005
    )


def test_targets_add_up_to_one():
    assert returns(
        np.array([[0.6, 0.41]]), np.array([False]), np.ones((1, 2), bool)
    ).sum() == pytest.approx(1)


def test_a_specialist_loses_by_delay_unless_the_rival_is_one_too():
    best, followed = np.full((400, 2), 0.5), np.ones(400, bool)
    alone, both = (
        returns(best, followed, np.tile(free, (400, 1))) for free in ([False, True], [False, False])
    )
    assert alone[0, 0] < 0.48 < both[0, 0] == pytest.approx(0.5)


def test_training_has_every_ruling_and_no_shipped_board():
    chance = random.Random(1)
    rule_sets = [random_rules(chance) for _ in range(60)]
    for name in vars(rule_sets[0].settings):
        assert len({getattr(rules.settings, name) for rules in rule_sets}) > 1, name
    shipped = {taulinor.load_board(name).rows for name in ("standard", "symmetric", "duel")}
    assert shipped.isdisjoint(random_board(chance).rows for _ in range(5))


@pytest.mark.slow
def test_training_has_odd_designs_too():
    chance = random.Random(1)
    boards, rule_sets = zip(
        *((random_board(chance), random_rules(chance)) for _ in range(120)), strict=True
    )
    sizes = [len(board.fields) for board in boards]
    assert min(sizes) < 30 and max(sizes) > 400 and min(board.height for board in boards) == 3
    assert min(rules.settings.army_limit for rules in rule_sets) == 1
    assert min(rules.settings.gold_needed for rules in rule_sets) <= 5


@pytest.mark.compiled
@pytest.mark.parametrize("bot", ["learned", "search:16"])
@pytest.mark.parametrize("times", [with_gold_times, with_fights_times])
def test_the_same_game_in_other_units_is_played_move_for_move(bot, times):
    # Cooperation always gives 1, so with it the fights would not be the same.
    rules = taulinor.load_rules("expansion" if times is with_gold_times else "standard")
    rules = rules if times is with_gold_times else without_nation(rules, "arzahag")
    plan = Plan(taulinor.load_board("duel"), rules, contender=Contender(style_named(bot)))
    assert run_quietly(times(plan, 4), 1).rows.equals(run_quietly(plan, 1).rows)


def option_inputs(game, origin, aim, settled=()):
    """What the policy is told of a move, once the warriors on the `settled` fields have stayed."""
    layout, table = working_table(game)
    distances, networks, search = distances_of(layout), shipped_networks(), blank(Search)
    take_notes(table, distances, search.notes)
    start_planning(table, distances, networks, search.notes, search.planner)
    policy, number = search.planner.policy, layout.field_numbers
    policy.actor = NO_ACTOR
    policy.decision.settled = sum(1 << table.slot_at[number[field]] for field in settled)
    option = encode(MOVE, number[origin], number[aim])
    score_option(table, distances, networks, search.notes, policy, option)
    return policy.decision.option


def test_a_formation_is_seen_by_whichever_warrior_decides():
    # The Bolg'a deals 3, which kills the gun unless the Dnag stands beside it.
    rules = RULES.changed(cards={"arz-dorjar": {"health": 2}})
    game = duel("arz-dorjar d4, arz-dnag b4, smau-bolga f4", "P d4", "Arzahag", rules=rules)
    first = option_inputs(game, "d4", "d4").formation
    assert (first.followers, first.dies_if_left, first.dies_if_covered) == (0.5, True, False)
    beside, away = (option_inputs(game, "b4", aim, ["d4"]).formation for aim in ("c4", "a4"))
    assert (beside.saves_holder, away.saves_holder) == (1, 0)


def test_strength_is_seen_by_the_giver_and_by_the_striker():
    # The gun's 2 wounds kill health 2 only with the hammer's help.
    game = duel("arz-dorjar c4, arz-bolga a4, smau-bolga e4", "H c4", "Arzahag")
    assert option_inputs(game, "c4", "c4").formation.kills_if_rallied
    beside, away = (option_inputs(game, "a4", aim, ["c4"]).formation for aim in ("b4", "a4"))
    assert (beside.lends_kills, away.lends_kills) == (1, 0)


def test_a_warrior_sees_that_it_would_take_the_only_power_field_of_a_friend():
    rules = RULES.changed(settings={"power_needed_duel": 2})
    game = duel("smau-bolga b4 d4, tau-macil g7", "P c4 e4", "Smaudim", "Tauredar", rules=rules)
    taking, leaving = (option_inputs(game, "d4", aim).formation for aim in ("c4", "e4"))
    assert (taking.token_in_reach, leaving.token_in_reach) == (False, True)


@pytest.mark.compiled
def test_the_gradients_are_the_slopes_of_the_losses():
    weights, luck = read_weights(WEIGHTS_FILE), np.random.default_rng(1)
    arenas = (random_arena(random.Random(n)) for n in range(32))
    lots = [gather(pack(networks_of(weights)), each, command.METHOD, 1, 10) for each in arenas]
    assert {(2, False), (4, True)} <= {(lot.seat_counts[0], lot.teams[0]) for lot in lots}
    weights = {name: array.astype(float) for name, array in weights.items()}
    batches = next(deal(joined(lots), 200, luck))
    for gradients_of, batch in zip((value_gradients, policy_gradients), batches, strict=True):
        for name, gradient in gradients_of(weights, batch)[1].items():
            step = 1e-7 * luck.normal(size=gradient.shape)
            up, down = (
                gradients_of(weights | {name: weights[name] + each}, batch)[0]
                for each in (step, -step)
            )
            assert (up - down) / 2 == pytest.approx((gradient * step).sum(), rel=0.02), name


@pytest.mark.compiled
def test_training_is_seeded_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "COURSE", dataclasses.replace(command.COURSE, lots=2))
    monkeypatch.setattr(command, "_POSITIONS", 10)

    def trained(name, rounds, jobs):
        files = f"--checkpoint={tmp_path / name}", f"--out={tmp_path / 'out.npz'}"
        command.main([*files, f"--rounds={rounds}", f"--jobs={jobs}"])
        with np.load(tmp_path / "out.npz") as saved:
            return int(saved["positions"]), saved["policy_out"].tolist()

    first = trained("one.npz", 2, 1)
    assert trained("two.npz", 2, 2) == first
    positions, weights = trained("one.npz", 3, 1)
    assert positions > first[0] and weights != first[1]
    assert trained("one.npz", 3, 1) == (positions, weights)
