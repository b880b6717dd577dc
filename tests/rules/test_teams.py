"""Two teams of two: Tauredar (NW) with Smaudim (SE), and Arzahag (NE) with Orontrim (SW)."""

import pytest

from taulinor import TaulinorError

from ..positions import (
    DUEL,
    FOUR,
    PENNILESS,
    THREE,
    assert_refused,
    gold,
    hand,
    legal,
    pass_round,
    play,
    result,
    rules_with,
    set_up,
    skirmish,
    targets,
    token,
    wounds_on,
)

POWER = "P a4 b4 c4 d4"
TWO_EACH = "tau-macil a4 b4, smau-bolga c4 d4"


def team_game(*pieces, **options):
    return set_up(*pieces, seats=FOUR, teams=True, **options)


@pytest.mark.parametrize("seats", [DUEL, THREE], ids=len)
def test_teams_need_four_players(seats):
    with pytest.raises(TaulinorError, match="team game needs 4 players"):
        set_up(seats=seats, teams=True)


def test_the_teams_take_turns_clockwise():
    game = team_game()
    assert [play(game, "end").turn for _ in range(4)] == ["NE", "SE", "SW", "NW"]


def test_partners_sit_opposite_and_cannot_attack_each_other():
    warriors = "tau-macil d4, smau-bolga e4, arz-bolga c4, oron-macil d3"
    assert targets(skirmish(warriors), "attack d4") == {"e4", "c4", "d3"}
    game = skirmish(warriors, teams=True)
    assert targets(game, "attack d4") == {"c4", "d3"}
    assert_refused(game, "attack d4 e4", "a partner's warrior: e4")
    assert targets(play(game, "end"), "attack c4") == {"d4"}


def test_a_partners_warrior_takes_no_orders_and_is_in_the_way():
    game = team_game("tau-macil d4, smau-bolga e4")
    assert_refused(game, "move e4 f4", "not theirs")
    assert_refused(game, "move d4 f4", "cannot reach f4")


def test_a_partners_dnag_does_not_taunt():
    assert targets(team_game("tau-macil d4, smau-dnag e4, arz-bolga c4"), "attack d4") == {"c4"}


def test_a_partners_dnag_gives_a_shield():
    game = team_game("tau-macil d4, oron-macil e4, arz-dnag f4")
    assert wounds_on(play(game, "attack d4 e4"), "e4") == 1


def test_a_partners_bolga_gives_strength():
    game = team_game("oron-turma d4, arz-bolga c4, smau-bolga e4", turn="SW")
    assert wounds_on(play(game, "attack d4 e4"), "e4") == 2


def test_partners_pool_their_power_fields_and_need_as_many_as_in_a_duel():
    three = "tau-macil a4 b4, smau-bolga c4, arz-bolga d4"
    assert token(team_game(TWO_EACH, POWER)) == "NW"
    assert token(team_game(three, POWER)) is None
    assert token(team_game(three, POWER, rules=rules_with(power_needed_duel=3))) == "NW"


def test_the_token_stays_with_the_taker_and_wins_at_their_next_check():
    game = play(team_game(TWO_EACH, POWER), "end", "end")
    assert (game.turn, token(game), game.ending) == ("SE", "NW", None)
    assert result(play(game, "end", "end")) == ("power", ["NW", "SE"])


def test_the_token_is_lost_when_the_partners_check_falls_short():
    game = play(team_game(TWO_EACH, POWER), "move a4 a3", "end")
    assert token(game) == "NW"
    assert token(play(game, "end")) is None


def test_the_other_team_can_take_the_token():
    assert token(team_game(TWO_EACH, POWER, token="SW")) == "NW"


def test_a_partners_power_field_serves_for_the_gold_victory():
    game = team_game("oron-macil a4", POWER, turn="NE", NE={"gold": 18})
    assert result(pass_round(game)) == ("gold", ["NE", "SW"])


def test_partners_do_not_pool_their_gold():
    game = team_game(TWO_EACH, "P a4 d4", NW={"gold": 17}, SE={"gold": 17})
    assert pass_round(pass_round(game)).ending is None


def test_income_and_relief_are_each_players_own():
    game = team_game(
        "smau-bolga a4 b4 c4", "H3 a4 b4 c4", NW={"gold": 0, "hand": ["tau-macil"] * 2}
    )
    assert (gold(game), len(hand(game))) == (2, 3)
    assert (gold(game, "SE"), hand(game, "SE")) == (5, [])


def test_the_army_limit_and_the_corner_are_each_players_own():
    game = team_game("smau-bolga a4 b4 c4 d4 e4 f4", NW={"hand": ["tau-macil"]})
    assert "recruit tau-macil a1" in legal(game)
    assert_refused(game, "recruit tau-macil g7", "only in their own corner")


def test_a_team_is_last_standing_once_both_rivals_are_helpless():
    game = play(team_game("tau-macil a4, smau-bolga g4", NE=PENNILESS, SW=PENNILESS), "end", "end")
    assert game.ending is None
    assert result(play(game, "end")) == ("last-standing", ["NW", "SE"])


def test_a_helpless_partner_shares_the_win():
    game = team_game("tau-macil a4", NE=PENNILESS, SE=PENNILESS, SW=PENNILESS)
    assert result(play(game, "end", "end", "end")) == ("last-standing", ["NW", "SE"])
