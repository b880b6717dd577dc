"""Phase A and the endings."""

import pytest

from taulinor import Game

from ..positions import (
    BOARD,
    DUEL,
    FOUR,
    PENNILESS,
    THREE,
    assert_refused,
    gold,
    hand,
    pass_round,
    play,
    result,
    rules_with,
    set_up,
    token,
)

POWER = "P a4 b4 c4 d4 e4 f4 g4"
ON_ONE = "tau-macil a4"
ON_THREE = "tau-macil a4 b4 c4"
ON_FOUR = "tau-macil a4 b4 c4 d4"
GOING_ON = (None, [])


def holding(count, **options):
    fields = ["a4", "b4", "c4", "d4", "e4"][:count]
    return set_up("tau-macil " + " ".join(fields), POWER, **options)


@pytest.mark.parametrize(
    ("seats", "settings", "needed"),
    [
        (DUEL, {}, 4),
        (THREE, {}, 3),
        (FOUR, {}, 3),
        (DUEL, {"power_needed_duel": 2, "power_needed": 1}, 2),
        (THREE, {"power_needed_duel": 1, "power_needed": 2}, 2),
        (FOUR, {"power_needed": 4}, 4),
    ],
)
def test_enough_power_fields_take_the_token(seats, settings, needed):
    rules = rules_with(**settings)
    games = [holding(needed + more, seats=seats, rules=rules) for more in (-1, 0, 1)]
    assert [token(game) for game in games] == [None, "NW", "NW"]
    assert [result(game) for game in games] == [GOING_ON] * 3


@pytest.mark.parametrize("seats", [DUEL, THREE, FOUR], ids=len)
def test_holding_the_power_fields_for_a_round_wins(seats):
    assert result(pass_round(holding(4, seats=seats))) == ("power", ["NW"])


def test_too_few_power_fields_lose_the_token():
    game = set_up(ON_THREE, POWER, token="NW")
    assert (token(game), result(game)) == (None, GOING_ON)


def test_a_rival_who_falls_short_leaves_the_token_alone():
    assert token(set_up(ON_ONE, POWER, token="SE")) == "SE"


def test_the_token_is_taken_from_whoever_has_it():
    game = set_up(f"{ON_THREE}, smau-bolga e4 f4 g4", POWER, seats=THREE, token="SE")
    assert token(game) == "NW"
    play(game, "end", "end")
    assert (token(game), result(game)) == ("SE", GOING_ON)


def test_power_fields_count_only_in_ones_own_phase_a():
    game = play(set_up(f"{ON_THREE} d3", POWER), "move d3 d4", "end")
    assert token(game) is None
    assert token(play(game, "end")) == "NW"


def test_a_field_is_controlled_only_while_a_warrior_stands_on_it():
    game = play(set_up(ON_FOUR, POWER), "move d4 d3", "end")
    assert token(game) == "NW"
    game.play("end")
    assert (token(game), result(game)) == (None, GOING_ON)


def test_killing_a_holder_stops_the_power_victory():
    game = play(set_up(f"{ON_FOUR}, smau-bolga d5", POWER), "end", "attack d5 d4", "end")
    assert (token(game), result(game)) == (None, GOING_ON)


def test_the_number_needed_is_set_by_how_many_players_began():
    game = set_up(f"{ON_THREE}, smau-bolga g7", POWER, seats=THREE, NE=PENNILESS)
    assert result(pass_round(game)) == ("power", ["NW"])


@pytest.mark.parametrize("seats", [DUEL, THREE, FOUR], ids=len)
def test_eighteen_gold_and_a_power_field_win_at_the_second_check(seats):
    game = set_up(ON_ONE, POWER, seats=seats, NW={"gold": 18})
    assert result(game) == GOING_ON
    assert result(pass_round(game)) == ("gold", ["NW"])


def test_seventeen_gold_is_not_enough():
    assert result(pass_round(set_up(ON_ONE, POWER, NW={"gold": 17}))) == GOING_ON


def test_the_gold_needed_is_a_setting():
    game = set_up(ON_ONE, POWER, rules=rules_with(gold_needed=5))
    assert result(pass_round(game)) == ("gold", ["NW"])


def test_gold_does_not_win_without_a_power_field_now():
    game = play(set_up(ON_ONE, POWER, NW={"gold": 18}), "move a4 a3")
    assert result(pass_round(game)) == GOING_ON


def test_gold_does_not_win_without_a_power_field_at_the_previous_check():
    game = play(set_up("tau-macil a3", POWER, NW={"gold": 18}), "move a3 a4")
    assert result(pass_round(game)) == GOING_ON
    assert result(pass_round(game)) == ("gold", ["NW"])


def test_gold_is_counted_before_income():
    game = set_up(ON_ONE, "P1 a4", NW={"gold": 17})
    assert gold(game) == 18
    assert result(pass_round(game)) == GOING_ON
    assert result(pass_round(game)) == ("gold", ["NW"])


def test_spending_below_the_mark_starts_the_count_again():
    game = set_up(ON_ONE, "P1 a4", NW={"gold": 18, "hand": ["tau-macil"]})
    game.play("recruit tau-macil a1")
    # The checks find 17, 18 and 19 gold.
    assert [pass_round(game).ending for _ in range(3)] == [None, None, "gold"]


def test_power_is_the_ending_when_both_victories_hold():
    assert result(pass_round(set_up(ON_FOUR, POWER, NW={"gold": 18}))) == ("power", ["NW"])


@pytest.mark.parametrize(("warriors", "holder"), [(ON_FOUR, None), (ON_ONE, "NW")])
def test_gold_wins_also_when_the_token_is_taken_or_lost(warriors, holder):
    game = set_up(warriors, POWER, token=holder, NW={"gold": 18, "was_rich": True})
    assert result(game) == ("gold", ["NW"])


def test_a_winner_takes_no_income():
    game = set_up(ON_FOUR, "PH1 a4 b4 c4 d4", token="NW")
    assert (game.ending, gold(game), hand(game)) == ("power", 5, [])


@pytest.mark.parametrize("action", ["end", "move a4 a3", "recruit tau-macil a1"])
def test_nothing_can_be_played_once_the_game_is_over(action):
    game = set_up(ON_FOUR, POWER, token="NW", NW={"hand": ["tau-macil"]})
    assert game.legal_actions() == []
    assert_refused(game, action, "The game is over")


@pytest.mark.parametrize(
    ("warriors", "marks", "player"),
    [
        pytest.param(ON_ONE, "", {"deck": []}, id="no card"),
        pytest.param(ON_ONE, "", {"gold": 3, "hand": ["smau-dorjar"], "deck": []}, id="too dear"),
        pytest.param("tau-macil f6 g6 f7 g7", "", {}, id="corner blocked"),
        pytest.param("tau-macil f6 g6 f7", "SEF g7", {}, id="only forest is free"),
    ],
)
def test_no_warrior_and_no_legal_recruit_loses_a_duel(warriors, marks, player):
    game = set_up(warriors, marks, turn="SE", SE=player)
    assert result(game) == ("last-standing", ["NW"])


def test_helplessness_is_judged_after_relief():
    game = set_up(ON_ONE, turn="SE", SE={"gold": 0, "deck": ["smau-bolga"]})
    assert result(game) == GOING_ON


def test_a_player_with_a_warrior_is_never_helpless():
    assert result(set_up(f"{ON_ONE}, smau-bolga g7", turn="SE", SE=PENNILESS)) == GOING_ON


def test_killing_the_last_warrior_wins_only_in_the_victims_phase_b():
    game = play(set_up("tau-macil d4, smau-dorjar e4", SE=PENNILESS), "attack d4 e4")
    assert result(game) == GOING_ON
    assert result(play(game, "end")) == ("last-standing", ["NW"])


def test_a_first_recruit_against_the_helpless_wins_only_at_the_next_phase_b():
    game = set_up(turn="SE", NW={"hand": ["tau-macil"]}, SE=PENNILESS)
    play(game, "end", "recruit tau-macil a1")
    assert result(game) == GOING_ON
    assert result(play(game, "end")) == ("last-standing", ["NW"])


def test_nobody_wins_when_everyone_is_helpless():
    assert result(pass_round(set_up(NW=PENNILESS, SE=PENNILESS))) == GOING_ON


@pytest.mark.parametrize("seats", [THREE, FOUR], ids=len)
def test_every_rival_must_be_helpless(seats):
    rivals = {corner: PENNILESS for corner in seats if corner != "NW"}
    game = set_up(ON_ONE, seats=seats, **rivals)
    assert [play(game, "end").ending for _ in rivals][-2:] == [None, "last-standing"]
    assert game.winners == ["NW"]


def test_helpless_players_still_take_their_turns():
    game = play(set_up(f"{ON_ONE}, smau-bolga g7", seats=THREE, NE=PENNILESS), "end")
    assert (game.turn, list(map(str, game.legal_actions()))) == ("NE", ["end"])


def test_helplessness_lasts_until_the_players_next_phase_b():
    game = set_up("tau-macil f1", ". g1 f2 g2", seats=THREE, turn="NE")
    play(game, "end", "end", "move f1 e1")
    assert game.position()["players"]["NE"]["helpless"]
    game.play("end")
    assert not game.position()["players"]["NE"]["helpless"]


def test_a_player_who_could_recruit_again_still_counts_as_helpless_until_judged():
    game = set_up(ON_ONE, seats=THREE, turn="NE", NE=PENNILESS, SE={"helpless": True})
    assert result(game) == ("last-standing", ["NW"])


@pytest.mark.parametrize(
    ("seats", "settings", "turns"),
    [(DUEL, {}, 120), (THREE, {"round_limit": 2}, 6), (FOUR, {"round_limit": 1}, 4)],
)
def test_a_game_is_unfinished_after_the_last_round(seats, settings, turns):
    game = Game(BOARD, rules_with(**settings), seats, first="SE", seed=1)
    assert result(play(game, *["end"] * (turns - 1))) == GOING_ON
    assert result(play(game, "end")) == ("unfinished", [])


def test_the_last_round_can_be_won():
    assert result(set_up(ON_FOUR, POWER, token="NW", round=60)) == ("power", ["NW"])


def test_there_is_no_victory_check_after_the_last_round():
    assert result(pass_round(set_up(ON_FOUR, POWER, round=60))) == ("unfinished", [])
