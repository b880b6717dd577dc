"""Phase C."""

import pytest

from ..positions import (
    FOUR,
    assert_refused,
    gold,
    hand,
    legal,
    occupied,
    play,
    rules_with,
    set_up,
    targets,
    wounds_on,
)

CORNER = {"a1", "b1", "a2", "b2"}


def recruiting(warriors="", marks="", cards=("tau-macil", "tau-macil"), purse=5, **options):
    player = {"gold": purse, "hand": list(cards)}
    return set_up(warriors, marks, phase="recruit", NW=player, **options)


def test_a_recruit_costs_its_card_and_its_gold():
    game = recruiting(cards=["tau-macil", "tau-turma", "tau-turma"])
    game.play("recruit tau-turma b2")
    assert (gold(game), hand(game)) == (2, ["tau-macil", "tau-turma"])
    assert game.snapshot()["warriors"] == {"b2": {"owner": "NW", "card": "tau-turma", "wounds": 0}}


def test_a_player_may_recruit_again_down_to_the_last_coin():
    game = play(recruiting(purse=4), "recruit tau-macil a1", "recruit tau-macil b1")
    assert (gold(game), occupied(game)) == (0, {"a1", "b1"})


def test_a_recruit_is_listed_once_for_each_kind_of_card_and_field():
    game = recruiting(cards=["tau-macil", "tau-turma", "tau-macil"])
    recruits = [
        f"recruit {card} {field}" for card in ("tau-macil", "tau-turma") for field in CORNER
    ]
    assert sorted(map(str, game.legal_actions())) == sorted(["end", *recruits])


@pytest.mark.parametrize("card", ["tau-turma", "smau-bolga"])
def test_the_card_must_be_in_hand(card):
    assert_refused(recruiting(), f"recruit {card} a1", "Tauredar have no .* in hand")


def test_the_card_must_be_paid_for():
    reason = "Tau di Macil costs 2 gold, and Tauredar have 1"
    assert_refused(recruiting(purse=1), "recruit tau-macil a1", reason)


@pytest.mark.parametrize("field", ["c1", "g1", "g7"])
def test_a_recruit_goes_into_ones_own_corner(field):
    assert_refused(recruiting(), f"recruit tau-macil {field}", "only in their own corner, NW")


@pytest.mark.parametrize("blocker", ["tau-quinga", "smau-bolga"])
def test_a_recruit_needs_a_free_field(blocker):
    game = recruiting(f"{blocker} a1")
    assert targets(game, "recruit") == CORNER - {"a1"}
    assert_refused(game, "recruit tau-macil a1", "occupied: a1")


def test_a_full_corner_takes_no_recruit():
    assert legal(recruiting("tau-quinga a1 b1, smau-bolga a2 b2"), "recruit") == set()


@pytest.mark.parametrize(
    ("nation", "card", "barred", "terrain"),
    [
        ("Tauredar", "tau-macil", "b1", "mountains"),
        ("Smaudim", "smau-bolga", "a1", "forests"),
        ("Arzahag", "arz-bolga", "b1", "mountains"),
        ("Orontrim", "oron-macil", "a1", "forests"),
    ],
)
def test_no_recruit_onto_terrain_that_the_nation_may_not_enter(nation, card, barred, terrain):
    rival = next(other for other in FOUR.values() if other != nation)
    game = recruiting(marks="NWF a1, NWM b1", cards=[card], seats={"NW": nation, "SE": rival})
    assert targets(game, "recruit") == CORNER - {barred}
    assert_refused(game, f"recruit {card} {barred}", f"{nation} may not enter {terrain}")


def test_the_sixth_warrior_is_the_last():
    game = play(recruiting("tau-turma a4 b4 c4 d4 e4"), "recruit tau-macil a1")
    assert_refused(game, "recruit tau-macil b1", "army limit of 6 warriors")


def test_the_army_limit_is_a_setting():
    small = recruiting("tau-turma a4", rules=rules_with(army_limit=1))
    assert_refused(small, "recruit tau-macil a1", "army limit of 1 warrior")
    large = recruiting("tau-turma a4 b4 c4 d4 e4 f4", rules=rules_with(army_limit=7))
    assert targets(large, "recruit") == CORNER


def test_a_death_makes_room_in_the_army():
    game = recruiting("tau-turma d4, smau-bolga e4", rules=rules_with(army_limit=1))
    play(game, "end", "attack e4 d4", "end")
    assert targets(game, "recruit") == CORNER


def test_a_recruit_may_move_and_attack_in_the_same_turn():
    game = play(recruiting("smau-bolga d2"), "recruit tau-macil b2", "move b2 c2", "attack c2 d2")
    assert wounds_on(game, "d2") == 2


@pytest.mark.parametrize("action", ["move d4 d3", "attack d4 e4"])
def test_no_recruit_after_a_move_or_an_attack_until_the_next_turn(action):
    game = play(recruiting("tau-turma d4, smau-bolga e4"), action)
    assert_refused(game, "recruit tau-macil a1", "cannot recruit after moving or attacking")
    assert targets(play(game, "end", "end"), "recruit") == CORNER
