"""Phase E: range, damage and death."""

import pytest

from ..positions import (
    BESIDE_D4,
    BOARD,
    CARDS,
    IN_LINE_WITH_D4,
    RULES,
    assert_refused,
    legal,
    occupied,
    pass_round,
    play,
    rules_with,
    skirmish,
    targets,
    wounds_on,
)

RANGED = {"tau-turma", "smau-dorjar", "arz-dorjar", "oron-turma"}


def range_of(card, **settings):
    """The fields that a warrior on d4 can hit when every other field holds an enemy."""
    others = sorted(set(BOARD.fields) - {"d4"})
    one, other = [
        enemy for enemy in ("tau-macil", "arz-bolga", "oron-macil") if enemy[:3] != card[:3]
    ][:2]
    crowd = f"{card} d4, {one} {' '.join(others[:24])}, {other} {' '.join(others[24:])}"
    return targets(skirmish(crowd, rules=rules_with(army_limit=24, **settings)), "attack d4")


@pytest.mark.parametrize("card", sorted(CARDS.keys() - RANGED))
def test_a_warrior_hits_its_neighbours(card):
    assert range_of(card) == BESIDE_D4


@pytest.mark.parametrize("card", sorted(RANGED))
def test_turma_and_dorjar_also_hit_two_fields_away_in_a_line(card):
    assert range_of(card) == BESIDE_D4 | IN_LINE_WITH_D4


def test_straight_lines_from_an_odd_row():
    game = skirmish("tau-turma d3, smau-bolga c1 e1 b3 f3 c5 e5, oron-macil d1 b2 e2 b4 e4 d5")
    assert targets(game, "attack d3") == {"c1", "e1", "b3", "f3", "c5", "e5"}


@pytest.mark.parametrize(
    ("card", "field", "reason"),
    [
        ("tau-macil", "f4", "hits only neighbours, so f4 is out of range"),
        ("tau-turma", "d2", "straight line, so d2 is out of range"),
        ("tau-turma", "g4", "straight line, so g4 is out of range"),
    ],
)
def test_a_target_out_of_range_is_refused(card, field, reason):
    assert_refused(skirmish(f"{card} d4, smau-bolga {field}"), f"attack d4 {field}", reason)


def test_without_ranged_adjacent_only_ranged_warriors_lose_their_neighbours():
    assert range_of("tau-turma", ranged_adjacent=False) == IN_LINE_WITH_D4
    assert range_of("tau-macil", ranged_adjacent=False) == BESIDE_D4
    game = skirmish("tau-turma d4, smau-bolga e4", rules=rules_with(ranged_adjacent=False))
    assert_refused(game, "attack d4 e4", "cannot hit neighbours")


@pytest.mark.parametrize("between", ["tau-macil", "smau-bolga"])
def test_a_warrior_in_between_blocks_only_with_ranged_blocked(between):
    line = f"tau-turma d4, {between} e4, smau-bolga f4 b4"
    assert "attack d4 f4" in legal(skirmish(line))
    game = skirmish(line, rules=rules_with(ranged_blocked=True))
    assert_refused(game, "attack d4 f4", "blocks the shot")
    assert "attack d4 b4" in legal(game)


def test_killing_the_warrior_in_between_clears_the_shot():
    game = skirmish(
        "tau-turma d4, tau-macil e3, smau-dorjar e4, smau-bolga f4",
        rules=rules_with(ranged_blocked=True),
    )
    assert targets(play(game, "attack e3 e4"), "attack d4") == {"f4"}


@pytest.mark.parametrize("blocked", [False, True])
@pytest.mark.parametrize("between", ["F", "M", "-"])
def test_terrain_and_gaps_never_block_a_shot(between, blocked):
    rules = rules_with(ranged_blocked=blocked)
    game = skirmish("tau-turma d4, smau-bolga f4", f"{between} e4", rules=rules)
    assert wounds_on(play(game, "attack d4 f4"), "f4") == 1


def test_terrain_does_not_limit_attacks():
    game = skirmish("tau-macil d4, smau-bolga e4", "F d4, M e4")
    assert wounds_on(play(game, "attack d4 e4"), "e4") == 2


@pytest.mark.parametrize(
    ("attacker", "victim", "damage"),
    [
        ("smau-bolga", "oron-macil", 3),
        ("smau-bolga", "oron-quinga", 2),
        ("tau-macil", "smau-dnag", 1),
        ("tau-quinga", "smau-dnag", 0),
    ],
)
def test_damage_is_strength_less_shield(attacker, victim, damage):
    game = play(skirmish(f"{attacker} d4, {victim} e4"), "attack d4 e4")
    assert wounds_on(game, "e4") == damage


def test_a_harmless_attack_is_legal_heals_nothing_and_is_spent():
    rules = RULES.changed(cards={"smau-dnag": {"shield": 3}})
    game = skirmish("tau-quinga d4, smau-dnag e4", rules=rules, wounds={"e4": 1})
    game.play("attack d4 e4")
    assert (wounds_on(game, "e4"), legal(game)) == (1, {"end"})


def test_a_shield_works_against_every_attack():
    game = play(skirmish("tau-macil d4 f4, smau-dnag e4"), "attack d4 e4", "attack f4 e4")
    assert wounds_on(game, "e4") == 2


def test_wounds_stay_and_add_up():
    game = pass_round(play(skirmish("tau-quinga d4, smau-bolga e4"), "attack d4 e4"))
    assert wounds_on(game, "e4") == 1
    assert wounds_on(play(game, "attack d4 e4"), "e4") == 2


@pytest.mark.parametrize(
    ("settings", "blows"), [({}, 3), ({"death": "exceed"}, 3), ({"death": "reach"}, 2)]
)
def test_a_warrior_dies_when_its_wounds_exceed_or_reach_its_health(settings, blows):
    game = skirmish("tau-quinga c4 d3 e4, smau-bolga d4", rules=rules_with(**settings))
    attacks = ["attack c4 d4", "attack d3 d4", "attack e4 d4"][:blows]
    assert "d4" in occupied(play(game, *attacks[:-1]))
    assert "d4" not in occupied(play(game, attacks[-1]))


def test_the_dead_return_to_neither_hand_nor_deck_and_earn_nothing():
    game = skirmish("smau-bolga d4, tau-macil e4")
    before = game.snapshot()["players"]
    assert play(game, "attack d4 e4").snapshot()["players"] == before


def test_nobody_strikes_back():
    assert wounds_on(play(skirmish("tau-macil d4, smau-bolga e4"), "attack d4 e4"), "d4") == 0


def test_nobody_advances():
    assert occupied(play(skirmish("smau-bolga d4, tau-macil e4"), "attack d4 e4")) == {"d4"}


def test_attacks_resolve_one_after_another():
    game = play(skirmish("smau-bolga d4 f4, tau-macil e4"), "attack d4 e4")
    assert_refused(game, "attack f4 e4", "no enemy to attack on e4")


def test_a_warrior_attacks_once_a_turn():
    game = play(skirmish("tau-quinga d4, smau-bolga c4 e4"), "attack d4 e4")
    assert_refused(game, "attack d4 c4", "has 1 attack a turn, and has already attacked")


@pytest.mark.parametrize("field", ["d4", "e4"])
def test_nobody_attacks_their_own_warriors(field):
    assert_refused(skirmish("tau-macil d4 e4"), f"attack d4 {field}", "cannot attack their own")


def test_only_ones_own_warriors_attack():
    game = skirmish("tau-macil d4, smau-bolga e4")
    assert_refused(game, "attack e4 d4", "not theirs: e4")
    assert_refused(game, "attack f4 e4", "No warrior stands on f4")
