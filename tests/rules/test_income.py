"""Phase B: cards, gold and relief."""

import pytest

from ..positions import gold, hand, play, rules_with, set_up


def income(*, warriors, marks="", cards=2, purse=5, **settings):
    """The cards drawn and the gold held after phase B, with an army along the fourth row."""
    game = set_up(
        "tau-macil " + " ".join(["a4", "b4", "c4", "d4"][:warriors]),
        marks,
        rules=rules_with(**settings),
        NW={"gold": purse, "hand": ["tau-turma"] * cards},
    )
    return len(hand(game)) - cards, gold(game)


def test_each_house_draws_the_top_card():
    deck = ["tau-quinga", "tau-turma", "tau-macil"]
    player = set_up("tau-macil a4 b4", "H a4 b4", NW={"deck": deck}).position()["players"]["NW"]
    assert (player["hand"], player["deck"]) == (deck[:2], deck[2:])


def test_empty_and_enemy_fields_give_nothing():
    game = set_up(
        "tau-macil a4 b4 c4, smau-bolga e4", "H3 d4 e4", NW={"hand": ["tau-turma", "tau-turma"]}
    )
    assert (len(hand(game)), gold(game)) == (2, 5)


def test_income_comes_in_the_owners_turn_only():
    game = set_up("smau-bolga e4", "H3 e4")
    assert (len(hand(game, "SE")), gold(game, "SE")) == (0, 5)
    game.play("end")
    assert (len(hand(game, "SE")), gold(game, "SE")) == (1, 8)


def test_a_field_pays_only_from_the_turn_after_it_is_entered():
    game = play(set_up("tau-macil a4", "3 b4"), "move a4 b4", "end")
    assert gold(game) == 5
    assert gold(play(game, "end")) == 8


@pytest.mark.parametrize(
    ("houses", "warriors", "cards", "by_default", "with_any", "when_off"),
    [
        (0, 0, 4, 1, 1, 0),
        (0, 2, 2, 1, 1, 0),
        (0, 3, 1, 1, 1, 0),
        (0, 2, 0, 1, 1, 0),  # both reasons earn one card, not two
        (0, 3, 2, 0, 0, 0),
        (1, 2, 2, 1, 1, 1),
        (1, 3, 1, 1, 2, 1),
        (2, 2, 1, 2, 3, 2),  # the hand is read before the house cards join it
    ],
)
def test_the_relief_card_under_each_reading(
    houses, warriors, cards, by_default, with_any, when_off
):
    case = {"marks": "H " + " ".join(["a4", "b4"][:houses]), "warriors": warriors, "cards": cards}
    assert income(**case)[0] == income(**case, relief_card="no-house")[0] == by_default
    assert income(**case, relief_card="any")[0] == with_any
    assert income(**case, relief_card="off")[0] == when_off


@pytest.mark.parametrize(("cards", "drawn"), [(2, 3), (3, 2), (5, 0), (6, 0)])
def test_drawing_stops_at_five_cards_and_nothing_is_discarded(cards, drawn):
    assert income(warriors=3, marks="H a4 b4 c4", cards=cards)[0] == drawn


def test_the_hand_limit_stops_the_relief_card_too():
    assert income(warriors=1, cards=5)[0] == 0


@pytest.mark.parametrize(("limit", "drawn"), [(4, 1), (7, 4)])
def test_the_hand_limit_is_a_setting(limit, drawn):
    assert income(warriors=4, marks="H a4 b4 c4 d4", cards=3, hand_limit=limit)[0] == drawn


def test_cards_not_drawn_stay_on_the_deck():
    player = {"hand": ["tau-turma"] * 4, "deck": ["tau-quinga", "tau-macil"]}
    game = set_up("tau-macil a4 b4", "H a4 b4", NW=player)
    assert game.position()["players"]["NW"]["deck"] == ["tau-macil"]


def test_drawing_stops_at_an_empty_deck():
    game = set_up("tau-macil a4 b4", "H a4 b4", NW={"deck": ["tau-quinga"]})
    assert hand(game) == ["tau-quinga"]


def test_the_graveyard_is_not_reshuffled():
    game = set_up("tau-macil a4 d4, smau-bolga e4", "H a4", turn="SE", NW={"deck": []})
    play(game, "attack e4 d4", "end")
    assert game.snapshot()["players"]["NW"] == {"gold": 5, "hand": [], "deck": 0}


def test_gold_fields_pay_what_they_show():
    assert income(warriors=3, marks="1 a4, FP2 b4, H9 c4") == (1, 17)


def test_the_supply_of_gold_never_runs_out():
    assert income(warriors=1, marks="9 a4", purse=50)[1] == 59


@pytest.mark.parametrize(("purse", "after"), [(0, 2), (1, 2), (2, 2), (3, 3)])
def test_relief_gold_tops_up_to_two_and_takes_nothing_back(purse, after):
    assert income(warriors=2, purse=purse)[1] == after


def test_three_warriors_get_no_relief_gold():
    assert income(warriors=3, purse=0)[1] == 0


def test_a_gold_field_rules_out_relief_gold_even_if_it_pays_less():
    assert income(warriors=1, marks="1 a4", purse=0)[1] == 1


def test_each_relief_ignores_the_other_kind_of_field():
    assert income(warriors=1, marks="H a4", purse=0) == (1, 2)
    assert income(warriors=1, marks="3 a4", purse=0) == (1, 3)


@pytest.mark.parametrize(("relief", "after"), [(0, 1), (4, 4)])
def test_relief_gold_is_a_setting(relief, after):
    assert income(warriors=1, purse=1, relief_gold=relief)[1] == after
