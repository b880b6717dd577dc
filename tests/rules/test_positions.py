"""Set-up positions, copies, restrictions and the event log."""

import json

import pytest

from taulinor import Game, Restriction, TaulinorError

from ..positions import (
    BESIDE_D4,
    BOARD,
    DUEL,
    PENNILESS,
    RULES,
    assert_refused,
    board_with,
    gold,
    hand,
    legal,
    play,
    result,
    rules_with,
    set_up,
    skirmish,
    targets,
)

TURN = ["recruit tau-macil b2", "move b2 d2", "attack d4 e4", "end"]


def mid_game():
    return set_up(
        "tau-macil d4, tau-turma a4, smau-dnag e4",
        "PH2 d4",
        rules=rules_with(power_needed_duel=1),
        round=7,
        NW={"gold": 18, "hand": ["tau-macil"]},
    )


def macil(**changes):
    return {"owner": "NW", "card": "tau-macil", **changes}


def logged(game, *kinds):
    return [tuple(event) for event in game.events if event.kind in kinds]


def amounts(game, *kinds):
    return [(event.kind, event.amount) for event in game.events if event.kind in kinds]


@pytest.mark.parametrize("played", range(len(TURN) + 1))
def test_a_position_survives_json_and_plays_on_alike(played):
    game = play(mid_game(), *TURN[:played])
    twin = Game(game.board, game.rules, DUEL, position=json.loads(json.dumps(game.position())))
    assert (twin.position(), legal(twin)) == (game.position(), legal(game))
    rest = [*TURN[played:], "end"]
    assert play(twin, *rest).snapshot() == play(game, *rest).snapshot()


def test_a_snapshot_serves_as_a_position_without_a_second_income():
    game = mid_game()
    twin = Game(game.board, game.rules, DUEL, position=game.snapshot())
    assert twin.snapshot() == game.snapshot()


@pytest.mark.parametrize(
    ("phase", "purse", "verbs"),
    [
        ("victory", 8, {"recruit", "move", "attack", "end"}),
        ("recruit", 5, {"recruit", "move", "attack", "end"}),
        ("move", 5, {"move", "attack", "end"}),
        ("attack", 5, {"attack", "end"}),
    ],
)
def test_a_position_starts_in_its_phase(phase, purse, verbs):
    game = set_up("tau-macil d4, smau-dnag e4", "3 d4", phase=phase, NW={"hand": ["tau-macil"]})
    assert (gold(game), {action.verb for action in game.legal_actions()}) == (purse, verbs)


def test_a_deck_left_unsaid_is_what_is_neither_in_hand_nor_on_the_board():
    game = set_up("tau-macil a4 b4 c4", phase="recruit", NW={"hand": ["tau-macil"] * 2})
    assert (
        sorted(game.position()["players"]["NW"]["deck"]) == ["tau-quinga"] * 4 + ["tau-turma"] * 6
    )


def test_playing_on_a_copy_leaves_the_original_alone():
    game = mid_game()
    before = game.position(), game.history, game.events
    twin = play(game.copy(), *TURN)
    assert (game.position(), game.history, game.events) == before
    play(game, *TURN)
    assert (game.position(), game.events) == (twin.position(), twin.events)
    assert list(map(str, game.history)) == TURN


def test_changing_a_snapshot_does_not_change_the_game():
    game = set_up(phase="recruit", NW={"hand": ["tau-macil"]})
    hand(game).clear()
    assert hand(game) == ["tau-macil"]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"warriers": {}}, 'Did you mean "warriors"'),
        ({"ending": "gold"}, "finished position"),
        ({"round": 0}, "round: .* from 1 to 60"),
        ({"round": 61}, "round: .* from 1 to 60"),
        ({"turn": "NE"}, 'turn: "NE" is not known'),
        ({"token": "SW"}, 'token: "SW" is not known'),
        ({"phase": "lunch"}, 'phase: "lunch" is not known'),
        ({"warriors": {"z9": macil()}}, "no field z9"),
        ({"warriors": {"g4": macil()}}, "g4: Tau di Macil may not enter"),
        ({"warriors": {"d4": {"card": "tau-macil"}}}, "needs an owner and a card"),
        ({"warriors": {"d4": macil(owner="NE")}}, 'owner: "NE" is not known'),
        ({"warriors": {"d4": macil(owner="SE")}}, "not a card of Smaudim"),
        ({"warriors": {"d4": macil(wounds=2)}}, "would be dead"),
        ({"warriors": {"d4": macil(wounds=-1)}}, "wounds: must be a whole number"),
        ({"warriors": {"d4": macil(attacks_made=2)}}, "attacks_made: .* from 0 to 1"),
        ({"warriors": {"d4": macil(number=1), "e4": macil(number=1)}}, "has token 1"),
        ({"warriors": {f"{column}3": macil() for column in "abcdefg"}}, "past the army limit"),
        ({"players": {"NE": {}}}, '"NE" is not known'),
        ({"players": {"NW": {"gold": -1}}}, "NW: gold: must be a whole number"),
        ({"players": {"NW": {"hand": "tau-macil"}}}, "hand: must be a list"),
        ({"players": {"NW": {"hand": ["smau-dnag"]}}}, "not a card of Tauredar"),
        ({"players": {"NW": {"deck": 16}}}, "deck: .* from 0 to 15"),
        ({"players": {"NW": {"helpless": True}}, "warriors": {"d4": macil()}}, "not helpless"),
    ],
)
def test_a_bad_position_says_where_and_why(position, reason):
    with pytest.raises(TaulinorError, match=f"^position: .*{reason}"):
        Game(board_with("M g4"), RULES, DUEL, position=position)


def test_never_attacks_binds_one_seat_only():
    restrictions = {"NW": Restriction(never_attacks=True)}
    game = set_up("tau-macil d4, smau-bolga e4", restrictions=restrictions)
    assert_refused(game, "attack d4 e4", "under a restriction")
    assert_refused(game.copy(), "attack d4 e4", "under a restriction")
    assert "attack e4 d4" in legal(play(game, "end"))


def test_avoids_houses_bars_moves_and_recruits_onto_them():
    game = skirmish(
        "smau-bolga d4",
        "H e4, SEH g7",
        SE={"hand": ["smau-bolga"]},
        restrictions={"SE": Restriction(avoids_houses=True)},
    )
    assert targets(game, "move d4") == BESIDE_D4 - {"e4"}
    assert_refused(game, "move d4 e4", "may not enter houses")
    assert_refused(game, "recruit smau-bolga g7", "may not enter houses")


def test_a_banned_card_cannot_be_recruited():
    game = set_up(
        NW={"hand": ["tau-macil", "tau-turma"]},
        restrictions={"NW": Restriction(banned_card="tau-macil")},
    )
    assert_refused(game, "recruit tau-macil a1", "under a restriction")
    assert "recruit tau-turma a1" in legal(game)


def test_a_banned_card_does_not_save_a_player_from_helplessness():
    game = set_up(
        "smau-bolga g7",
        NW={"deck": ["tau-macil"]},
        restrictions={"NW": Restriction(banned_card="tau-macil")},
    )
    assert result(game) == ("last-standing", ["SE"])


@pytest.mark.parametrize(
    ("restrictions", "reason"),
    [
        ({"NE": Restriction()}, '"NE" is not known'),
        ({"NW": Restriction(banned_card="dragon")}, 'no card "dragon"'),
        ({"NW": "never_attacks"}, "Restriction"),
    ],
)
def test_a_bad_restriction_is_refused(restrictions, reason):
    with pytest.raises(TaulinorError, match=f"^restrictions: .*{reason}"):
        Game(BOARD, RULES, DUEL, restrictions=restrictions)


def test_the_log_tells_the_start_of_a_turn():
    game = set_up("tau-macil d4", "PH2 d4", round=3, NW={"deck": ["tau-quinga"]})
    assert [event[:5] for event in game.events] == [
        ("turn-began", "NW", None, None, 3),
        ("power-counted", "NW", None, None, 1),
        ("house-cards", "NW", None, None, 1),
        ("drew", "NW", "tau-quinga", None, 1),
        ("field-gold", "NW", None, None, 2),
    ]


def test_the_log_tells_of_relief_helplessness_and_the_end():
    game = set_up("smau-bolga g7", NW=PENNILESS)
    assert [(event.kind, event.corner) for event in game.events[2:]] == [
        ("relief-card", "NW"),
        ("deck-empty", "NW"),
        ("relief-gold", "NW"),
        ("helpless", "NW"),
        ("game-ended", "SE"),
    ]


def test_the_log_counts_the_cards_lost_to_a_full_hand():
    game = set_up("tau-macil a4 b4 c4", "H a4 b4 c4", NW={"hand": ["tau-turma"] * 4})
    assert amounts(game, "drew", "hand-full") == [("drew", 1), ("hand-full", 2)]


def test_the_log_tells_of_victories_that_threaten_and_slip_away():
    kinds = ("token-taken", "rich", "token-lost", "no-longer-rich")
    game = play(mid_game(), "move d4 d3", "end", "end")
    assert [event[:2] for event in logged(game, *kinds)] == [(kind, "NW") for kind in kinds]


def test_the_log_tells_of_recruits_and_moves():
    game = play(mid_game(), *TURN[:2])
    assert game.events[-2][:5] == ("recruited", "NW", "tau-macil", "b2", 2)
    assert game.events[-1][:4] == ("moved", "NW", "tau-macil", "d2")


def test_the_log_gives_the_numbers_of_a_blow():
    game = play(skirmish("smau-bolga d4, tau-quinga e4", wounds={"e4": 1}), "attack d4 e4")
    assert {event[:5] for event in game.events} == {
        ("struck", "SE", "smau-bolga", "d4", 3),
        ("shielded", "NW", "tau-quinga", "e4", 1),
        ("damaged", "SE", "smau-bolga", "d4", 2),
        ("died", "NW", "tau-quinga", "e4", 3),
    }


@pytest.mark.parametrize(
    ("warriors", "told"),
    [
        ("oron-macil d4, smau-dnag e4", []),
        ("oron-macil d4, smau-dnag e4, smau-bolga c4", [("taunted", 0)]),
        ("oron-quinga d4, smau-dnag e4", [("pierced", 1)]),
        ("tau-macil d4, smau-dnag e4", [("multiplied", 2)]),
        ("tau-quinga d4, smau-dnag e4", []),
    ],
)
def test_the_log_names_an_ability_only_when_it_made_a_difference(warriors, told):
    rules = RULES.changed(abilities={"speed": {"damage_multiplier": 2}})
    game = play(skirmish(warriors, rules=rules), "attack d4 e4")
    assert amounts(game, "taunted", "pierced", "multiplied") == told
    assert game.events[-1].kind == "survived"
