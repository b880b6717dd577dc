"""Phase D. Speed is in test_abilities.py."""

import pytest

from ..positions import (
    BESIDE_D4,
    assert_refused,
    legal,
    occupied,
    pass_round,
    play,
    skirmish,
    targets,
)


@pytest.mark.parametrize("card", ["smau-bolga", "arz-bolga", "oron-macil"])
def test_a_warrior_moves_to_an_adjacent_field(card):
    game = skirmish(f"{card} d4")
    assert targets(game, "move d4") == BESIDE_D4
    assert_refused(game, "move d4 f4", "moves 1 step a turn.* cannot reach f4 from d4")


def test_a_warrior_takes_its_wounds_along():
    game = play(skirmish("smau-bolga d4", wounds={"d4": 1}), "move d4 e4")
    assert game.snapshot()["warriors"] == {"e4": {"owner": "SE", "card": "smau-bolga", "wounds": 1}}


def test_the_board_does_not_wrap_round():
    game = skirmish("smau-bolga a1 g4")
    assert targets(game, "move a1") == {"b1", "a2"}
    assert targets(game, "move g4") == {"g3", "f4", "g5"}


def test_a_gap_is_not_a_field():
    game = skirmish("smau-bolga d4", "- e4")
    assert targets(game, "move d4") == BESIDE_D4 - {"e4"}
    assert_refused(game, "move d4 e4", "no field e4")


@pytest.mark.parametrize(
    ("card", "allowed", "barred", "terrain"),
    [
        ("tau-macil", "c4", "e4", "mountains"),
        ("smau-bolga", "e4", "c4", "forests"),
        ("arz-bolga", "c4", "e4", "mountains"),
        ("oron-macil", "e4", "c4", "forests"),
    ],
)
def test_each_nation_keeps_out_of_one_terrain(card, allowed, barred, terrain):
    game = skirmish(f"{card} d4", "F c4, M e4")
    assert_refused(game, f"move d4 {barred}", f"may not enter {terrain}: {barred}")
    assert occupied(play(game, f"move d4 {allowed}")) == {allowed}


@pytest.mark.parametrize("blocker", ["smau-dnag", "tau-macil"])
def test_one_warrior_stands_on_a_field_at_most(blocker):
    assert_refused(skirmish(f"smau-bolga d4, {blocker} e4"), "move d4 e4", "occupied: e4")


def test_a_warrior_moves_once_a_turn():
    game = play(skirmish("smau-bolga d4"), "move d4 e4")
    assert_refused(game, "move e4 f4", "already moved: e4")
    assert "move e4 f4" in legal(pass_round(game))


def test_warriors_move_one_after_another_into_fields_just_left():
    game = play(skirmish("smau-bolga c4 d4"), "move d4 e4", "move c4 d4")
    assert occupied(game) == {"d4", "e4"}


def test_a_move_must_end_on_another_field():
    assert_refused(skirmish("smau-bolga d4"), "move d4 d4", "must end on another field")


def test_anyone_may_enter_any_corner():
    assert occupied(play(skirmish("smau-bolga c2"), "move c2 b2")) == {"b2"}


def test_a_warrior_may_walk_away_from_an_enemy():
    assert targets(skirmish("smau-bolga d4, tau-macil e4"), "move d4") == BESIDE_D4 - {"e4"}


def test_only_ones_own_warriors_move():
    game = skirmish("smau-bolga d4, tau-macil a4")
    assert_refused(game, "move a4 b4", "Smaudim's turn, and this warrior is not theirs: a4")
    assert_refused(game, "move g4 f4", "No warrior stands on g4")


def test_nobody_moves_after_an_attack():
    game = play(skirmish("smau-bolga d4 a4, oron-macil e4"), "attack d4 e4")
    assert legal(game, "move") == set()
    assert_refused(game, "move a4 b4", "cannot move after attacking")
