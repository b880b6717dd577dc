"""Speed, Taunt, Cooperation and Pierce, and the abilities that a designer can add."""

import pytest

from ..positions import (
    BESIDE_D4,
    IN_LINE_WITH_D4,
    OUT_OF_LINE_WITH_D4,
    RULES,
    assert_refused,
    gifted,
    gold,
    hand,
    legal,
    occupied,
    pass_round,
    play,
    rules_with,
    set_up,
    skirmish,
    targets,
    wounds_on,
)


def damage(warriors, rules=RULES):
    """What d4 deals to e4, which is given the health to survive it."""
    sturdy = rules.changed(cards={card: {"health": 20} for card in rules.cards})
    return wounds_on(play(skirmish(warriors, rules=sturdy), "attack d4 e4"), "e4")


@pytest.mark.parametrize("card", ["tau-turma", "tau-macil", "tau-quinga"])
def test_speed_lists_each_field_within_two_steps_once(card):
    moves = [action.target for action in skirmish(f"{card} d4").legal_actions() if action.target]
    assert sorted(moves) == sorted(BESIDE_D4 | IN_LINE_WITH_D4 | OUT_OF_LINE_WITH_D4)


@pytest.mark.parametrize(
    ("warriors", "marks"),
    [("tau-turma e4", ""), ("smau-bolga e4", ""), ("", "M e4"), ("", "- e4")],
    ids=["friend", "enemy", "mountain", "gap"],
)
def test_speed_goes_round_an_obstacle_but_never_through(warriors, marks):
    game = skirmish(f"tau-macil d4, {warriors}", marks)
    assert_refused(game, "move d4 f4", "moves 2 steps a turn.* cannot reach f4")
    assert {"f3", "f5"} <= targets(game, "move d4")


def test_speed_takes_both_steps_together():
    assert_refused(play(skirmish("tau-macil d4"), "move d4 e4"), "move e4 f4", "already moved")


def test_speed_cannot_step_out_and_back():
    assert_refused(skirmish("tau-macil d4"), "move d4 d4", "must end on another field")


def test_an_ability_can_give_more_steps():
    game = skirmish("smau-bolga a4", rules=gifted("smau-bolga", steps=4))
    assert targets(game, "move a4") & {"b4", "c4", "d4", "e4", "f4"} == {"b4", "c4", "d4", "e4"}


def test_taunt_leaves_only_the_dnag_to_attack():
    game = skirmish("tau-macil d4, smau-dnag e4, smau-bolga c4")
    assert targets(game, "attack d4") == {"e4"}
    assert_refused(game, "attack d4 c4", "Taunt: Tau di Macil can hit Smau gyd Dnag on e4")


def test_taunt_leaves_the_choice_between_two_dnags():
    game = skirmish("tau-macil d4, smau-dnag e4 d3, smau-bolga c4")
    assert targets(game, "attack d4") == {"e4", "d3"}


def test_taunt_forces_no_attack_and_stops_no_move():
    assert {"end", "move d4 c4"} <= legal(skirmish("tau-macil d4, smau-dnag e4"))


def test_taunt_also_covers_a_third_players_warriors():
    assert targets(skirmish("tau-macil d4, smau-dnag e4, oron-macil c4"), "attack d4") == {"e4"}


def test_taunt_is_judged_for_each_attacker_by_its_own_range():
    game = skirmish("tau-turma d4, tau-macil b4, smau-dnag f4, smau-bolga c4")
    assert legal(game, "attack") == {"attack d4 f4", "attack b4 c4"}


def test_taunt_ends_the_moment_the_dnag_dies():
    game = skirmish("tau-macil d4 f4, smau-dnag e4, smau-bolga c4", wounds={"e4": 2})
    assert targets(play(game, "attack f4 e4"), "attack d4") == {"c4"}


@pytest.mark.parametrize(
    ("others", "settings"),
    [
        ("smau-dnag d2", {}),
        ("smau-dnag e4", {"ranged_adjacent": False}),
        ("smau-dnag f4, tau-macil e4", {"ranged_blocked": True}),
    ],
)
def test_a_dnag_that_cannot_be_hit_does_not_taunt(others, settings):
    game = skirmish(f"tau-turma d4, smau-bolga b4, {others}", rules=rules_with(**settings))
    assert targets(game, "attack d4") == {"b4"}


def test_ones_own_dnag_does_not_taunt():
    assert targets(skirmish("smau-bolga d4, smau-dnag e4, tau-macil c4"), "attack d4") == {"c4"}


def test_the_arzahag_dnag_does_not_taunt():
    game = skirmish("tau-macil d4, arz-dnag e4, arz-bolga c4")
    assert targets(game, "attack d4") == {"c4", "e4"}


@pytest.mark.parametrize(
    ("defenders", "granted", "added", "stacked"),
    [
        ("arz-bolga e4, arz-dnag f4", 1, 1, 1),
        ("arz-bolga e4, arz-dnag f4 f3", 1, 1, 2),
        ("arz-dnag e4 f4", 1, 2, 2),
        ("arz-dnag e4 f4 f3", 1, 2, 3),
        ("arz-dnag e4", 1, 1, 1),  # no warrior boosts itself
        ("arz-bolga e4, arz-dnag g4", 0, 0, 0),  # too far
        ("oron-macil e4, arz-dnag f4", 0, 0, 0),  # not a friend
        ("arz-bolga e4 f4", 0, 0, 0),  # the other kind of Cooperation
    ],
)
def test_the_shield_beside_an_arz_dnag_under_each_reading(defenders, granted, added, stacked):
    def shield(**settings):
        return 3 - damage(f"smau-bolga d4, {defenders}", rules_with(**settings))

    assert shield() == shield(aura_shield="grant") == granted
    assert shield(aura_shield="add") == added
    assert shield(aura_shield="stack") == stacked


def test_a_granted_shield_never_lowers_a_printed_one():
    rules = RULES.changed(cards={"arz-bolga": {"shield": 2}})
    assert damage("smau-bolga d4, arz-bolga e4, arz-dnag f4", rules) == 1


@pytest.mark.parametrize(
    ("attackers", "once", "stacked"),
    [
        ("arz-dnag d4, arz-bolga c4", 2, 2),
        ("arz-dnag d4, arz-bolga c4 d3", 2, 3),
        ("arz-bolga d4 c4", 3, 3),
        ("arz-bolga d4", 2, 2),  # no warrior boosts itself
        ("arz-dnag d4, arz-bolga f4", 1, 1),  # beside the victim, not the attacker
        ("tau-quinga d4, arz-bolga c4", 1, 1),  # not a friend
        ("arz-dnag d4 c4", 1, 1),  # the other kind of Cooperation
        ("smau-dnag d4, smau-bolga c4", 2, 2),  # the Smaudim Bolg'a gives nothing
    ],
)
def test_the_strength_beside_an_arz_bolga_under_each_reading(attackers, once, stacked):
    warriors = f"{attackers}, oron-macil e4"
    assert damage(warriors) == damage(warriors, rules_with(aura_strength="once")) == once
    assert damage(warriors, rules_with(aura_strength="stack")) == stacked


def test_cooperation_strengthens_a_shot_too():
    game = play(skirmish("arz-dorjar d4, arz-bolga c4, oron-macil f4"), "attack d4 f4")
    assert wounds_on(game, "f4") == 3


def test_cooperation_ends_when_the_friend_walks_away():
    game = play(skirmish("arz-dnag d4, arz-bolga c4, oron-macil e4"), "move c4 b4", "attack d4 e4")
    assert wounds_on(game, "e4") == 1


def test_cooperation_ends_the_moment_the_friend_dies():
    game = skirmish("tau-macil d4 g4, arz-bolga e4, arz-dnag f4", wounds={"f4": 2})
    assert wounds_on(play(game, "attack g4 f4", "attack d4 e4"), "e4") == 2


@pytest.mark.parametrize("card", ["oron-macil", "oron-quinga", "oron-turma"])
def test_pierce_deals_one_damage_through_any_shield(card):
    rules = RULES.changed(cards={"smau-dnag": {"shield": 5}})
    assert damage(f"{card} d4, smau-dnag e4", rules) == 1


def test_pierce_goes_through_cooperation():
    assert damage("oron-turma d4, arz-bolga e4, arz-dnag f4") == 1


def test_pierce_adds_nothing_to_an_attack_that_hurts():
    assert damage("oron-macil d4, smau-dnag e4") == 1
    assert damage("oron-macil d4, smau-bolga e4") == 2


@pytest.mark.parametrize("second", ["c4", "e4"])
def test_two_attacks_a_turn_may_hit_the_same_enemy_or_another(second):
    game = skirmish("tau-quinga d4, oron-macil c4 e4", rules=gifted("tau-quinga", attacks=2))
    play(game, "attack d4 e4", f"attack d4 {second}")
    assert wounds_on(game, "c4") + wounds_on(game, "e4") == 2
    assert_refused(game, "attack d4 c4", "has 2 attacks a turn")
    assert targets(play(pass_round(game), "attack d4 c4"), "attack d4") == {"c4", "e4"}


def test_taunt_is_judged_again_for_a_second_attack():
    rules = gifted("tau-macil", attacks=2)
    game = skirmish("tau-macil d4, smau-dnag e4, smau-bolga c4", rules=rules, wounds={"e4": 2})
    assert targets(play(game, "attack d4 e4"), "attack d4") == {"c4"}


@pytest.mark.parametrize(
    ("card", "victim", "dealt"),
    [
        ("tau-macil", "smau-bolga", 6),
        ("tau-macil", "smau-dnag", 3),
        ("tau-quinga", "smau-dnag", 0),
        ("oron-quinga", "smau-dnag", 1),
    ],
)
def test_a_multiplier_applies_after_the_shield_and_before_pierce(card, victim, dealt):
    assert damage(f"{card} d4, {victim} e4", gifted(card, damage_multiplier=3)) == dealt


def test_a_cards_ability_joins_its_nations_and_is_not_shared():
    game = skirmish(
        "tau-macil d4, tau-quinga f4, oron-macil e4", rules=gifted("tau-macil", attacks=2)
    )
    assert "move d4 b4" in legal(game)
    assert legal(play(game, "attack d4 e4", "attack f4 e4"), "attack") == {"attack d4 e4"}


def test_a_nation_can_lose_its_ability():
    rules = RULES.changed(nations={"tauredar": {"abilities": []}})
    assert targets(skirmish("tau-macil d4", rules=rules), "move d4") == BESIDE_D4


def with_trolls(*barred):
    troll = {"nation": "trolls", "copies": 9, "cost": 4, "strength": 0, "health": 5}
    return {
        "seats": {"NW": "Trolls", "SE": "Smaudim"},
        "rules": RULES.changed(
            nations={"trolls": {"may_not_enter": barred, "abilities": ["speed", "pierce"]}},
            cards={"troll": troll},
        ),
    }


def test_a_fifth_nation_draws_recruits_and_uses_its_abilities():
    game = set_up("smau-dnag e2", **with_trolls())
    assert hand(game) == ["troll"]
    play(game, "recruit troll b2", "move b2 d2", "attack d2 e2")
    assert (gold(game), occupied(game), wounds_on(game, "e2")) == (1, {"d2", "e2"}, 1)


@pytest.mark.parametrize(
    ("barred", "entered"), [((), {"c4", "e4"}), (("forest", "mountain"), set())]
)
def test_a_fifth_nation_may_enter_both_terrains_or_neither(barred, entered):
    game = set_up("troll d4", "F c4, M e4", **with_trolls(*barred))
    assert targets(game, "move d4") & {"c4", "e4"} == entered
