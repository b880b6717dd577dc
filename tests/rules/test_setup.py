"""The board, the nations, set-up and the order of play."""

from collections import Counter
from itertools import permutations

import pytest

from taulinor import Game, TaulinorError

from ..positions import (
    BOARD,
    DUEL,
    FOUR,
    RULES,
    THREE,
    assert_refused,
    board_with,
    gold,
    hand,
    play,
    rules_with,
)

DECKS = {
    "NW": {"tau-turma": 6, "tau-macil": 5, "tau-quinga": 4},
    "NE": {"arz-dnag": 6, "arz-bolga": 5, "arz-dorjar": 4},
    "SE": {"smau-bolga": 6, "smau-dnag": 5, "smau-dorjar": 4},
    "SW": {"oron-macil": 6, "oron-quinga": 5, "oron-turma": 4},
}


def turns(game, count):
    seen = []
    for _ in range(count):
        seen.append((game.snapshot()["round"], game.turn))
        game.play("end")
    return seen


def test_a_field_touches_six_others_with_even_rows_to_the_right():
    assert set(BOARD.graph["b2"]) == {"b1", "c1", "a2", "c2", "b3", "c3"}
    assert set(BOARD.graph["b3"]) == {"a2", "b2", "a3", "c3", "a4", "b4"}


@pytest.mark.parametrize("corner", DECKS)
def test_each_nation_has_six_five_and_four_copies(corner):
    player = Game(BOARD, RULES, FOUR, seed=1).position()["players"][corner]
    assert Counter(player["hand"] + player["deck"]) == DECKS[corner]


@pytest.mark.parametrize("seats", [DUEL, THREE, FOUR], ids=len)
def test_players_start_with_five_gold_and_four_cards(seats):
    players = Game(BOARD, RULES, seats, first="NW", seed=1).snapshot()["players"]
    assert list(players) == list(seats)
    for corner in set(seats) - {"NW"}:
        player = players[corner]
        assert (player["gold"], len(player["hand"]), player["deck"]) == (5, 4, 11)


def test_the_first_turn_has_its_income_too():
    game = Game(BOARD, RULES, DUEL, first="SE", seed=1)
    assert (len(hand(game, "SE")), len(hand(game, "NW"))) == (5, 4)


def test_a_new_game_has_an_empty_board_and_no_result():
    snapshot = Game(BOARD, RULES, DUEL, first="NW", seed=1).snapshot()
    del snapshot["players"]
    assert snapshot == {
        "round": 1,
        "turn": "NW",
        "token": None,
        "ending": None,
        "winners": [],
        "warriors": {},
    }


def test_starting_gold_and_hand_are_settings():
    game = Game(BOARD, rules_with(start_gold=9, start_hand=2), DUEL, seed=1)
    assert (gold(game, "SE"), len(hand(game, "SE"))) == (9, 2)


def test_the_starting_hand_ignores_the_hand_limit():
    game = Game(BOARD, rules_with(start_hand=7), DUEL, seed=1)
    assert (len(hand(game, "NW")), len(hand(game, "SE"))) == (7, 7)


def test_the_starting_hand_stops_at_the_end_of_the_deck():
    game = Game(BOARD, rules_with(start_hand=20), DUEL, seed=1)
    assert len(hand(game, "SE")) == 15


def test_the_seed_decides_the_shuffle():
    first, again, other = (Game(BOARD, RULES, DUEL, seed=seed).position() for seed in (1, 1, 2))
    assert first == again
    assert first != other


def test_a_given_deck_is_dealt_from_the_top_unshuffled():
    deck = ["smau-dorjar", "smau-dnag", "smau-dnag", "smau-bolga", "smau-dorjar", "smau-bolga"]
    player = Game(BOARD, RULES, DUEL, seed=1, decks={"SE": deck}).position()["players"]["SE"]
    assert (player["hand"], player["deck"]) == (deck[:4], deck[4:])


@pytest.mark.parametrize(("one", "other"), list(permutations(FOUR, 2)))
def test_a_duel_may_use_any_two_corners_and_either_may_start(one, other):
    game = Game(BOARD, RULES, {other: "Smaudim", one: "Tauredar"}, first=one, seed=1)
    assert turns(game, 3) == [(1, one), (1, other), (2, one)]


def test_three_players_go_clockwise_past_the_empty_corner():
    game = Game(BOARD, RULES, THREE, first="NE", seed=1)
    assert turns(game, 4) == [(1, "NE"), (1, "SE"), (1, "NW"), (2, "NE")]


def test_four_players_go_clockwise_however_they_are_listed():
    game = Game(BOARD, RULES, dict(reversed(FOUR.items())), first="SE", seed=1)
    assert turns(game, 5) == [(1, "SE"), (1, "SW"), (1, "NW"), (1, "NE"), (2, "SE")]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"seats": {"NW": "Tauredar"}}, "2, 3 or 4 players"),
        ({"seats": {"NW": "Tauredar", "SE": "tauredar"}}, "one deck of Tauredar"),
        ({"seats": {"NW": "Tauredar", "SE": "Smaudin"}}, 'Did you mean "Smaudim"'),
        ({"seats": {"NW": "Tauredar", "up": "Smaudim"}}, '"up" is not known'),
        ({"first": "NE"}, 'first: "NE" is not known'),
        ({"seed": -1}, "seed: must be a whole number"),
        ({"decks": {"NW": ["smau-dnag"]}}, "smau-dnag is not a card of Tauredar"),
        ({"decks": {"NE": []}}, 'decks: .*"NE" is not known'),
    ],
)
def test_a_bad_set_up_says_what_is_wrong(options, reason):
    with pytest.raises(TaulinorError, match=reason):
        Game(BOARD, RULES, **{"seats": DUEL, **options})


def test_a_player_needs_a_corner_that_the_board_has():
    with pytest.raises(TaulinorError, match="no SE corner"):
        Game(board_with(". f6 g6 f7 g7"), RULES, DUEL)


def test_a_corner_is_unplayable_only_for_a_nation_that_cannot_enter_it():
    board = board_with("NWM a1 b1 a2 b2")
    assert Game(board, RULES, {"NW": "Smaudim", "SE": "Tauredar"}).ending is None
    with pytest.raises(TaulinorError, match="Tauredar may not enter any field of the NW corner"):
        Game(board, RULES, DUEL)


def test_an_action_can_be_played_as_text_or_as_itself():
    game = Game(BOARD, RULES, DUEL, seed=1)
    for action in game.legal_actions():
        assert play(game.copy(), action).position() == play(game.copy(), str(action)).position()


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("", "is not an action"),
        ("atack a1 b1", 'Did you mean "attack"'),
        ("move a1", 'should look like "move a1 b2"'),
        ("end now", 'should look like "end"'),
        ("move a1 z9", "no field z9"),
        ("move a1 here", "is not a field name"),
        ("recruit tau-macyl a1", 'Did you mean "tau-macil"'),
    ],
)
def test_text_that_is_no_action_is_refused(action, reason):
    assert_refused(Game(BOARD, RULES, DUEL, seed=1), action, reason)
