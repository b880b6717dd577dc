"""The bots: how strong, how honest, and what the heuristic does when the answer is clear."""

import pytest

from taulinor import Game, TaulinorError, load_bot
from taulinor.bots.styles import STYLES
from taulinor.studies.plan import Contender

from .positions import BOARD, DUEL, RULES, occupied, play, set_up, wounds_on
from .studies import plan_for, played

BROKE = {"gold": 0}

any_luck = pytest.mark.parametrize("seed", range(3))
every_bot = pytest.mark.parametrize("bot", ["random", "heuristic", "learned"])


def planned(game, seed, bot="heuristic"):
    return [str(action) for action in load_bot(bot, seed).plan_turn(game)]


def after_turn(game, seed):
    return play(game, *planned(game, seed))


def duel(warriors, marks="", nation="Tauredar", rival="Smaudim", **position):
    """NW to play, and nobody has a coin or a card in hand by default."""
    position = {"NW": BROKE, "SE": BROKE, "phase": "recruit", **position}
    return set_up(warriors, marks, seats={"NW": nation, "SE": rival}, **position)


def against_a_rival_who_passes(game, seed, rounds):
    for _ in range(rounds):
        if not game.ending:
            after_turn(game, seed).play("end")
    return game.ending, game.winners


@pytest.mark.compiled
def test_the_heuristic_beats_random_play():
    bots = {"contender": Contender(STYLES["heuristic"]), "challenger": Contender(STYLES["random"])}
    study = played(plan_for("standard", **bots), 1_440)
    assert study.scores("role")["score"]["usual"] >= 0.98


@every_bot
def test_a_plan_is_the_rest_of_the_turn_and_leaves_the_game_alone(bot):
    game = duel("tau-macil c3 d4, smau-bolga e4", "H c4")
    game.play("move c3 c4")
    before = game.position(), game.history, game.events
    plan = planned(game, 1, bot)
    assert (game.position(), game.history, game.events) == before
    assert plan.index("end") == len(plan) - 1
    assert play(game, *plan).turn == "SE"


@every_bot
def test_there_is_no_plan_once_the_game_is_over(bot):
    game = Game(BOARD, RULES.changed(settings={"round_limit": 1}), DUEL, seed=1)
    assert planned(play(game, "end", "end"), 1, bot) == []


@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_ties_are_broken_by_the_seed(bot):
    game = duel("smau-bolga d4", "H d3 d5", "Smaudim", "Tauredar")
    assert planned(game, 5, bot) == planned(game, 5, bot)
    assert {"move d4 d3", "move d4 d5"} <= {planned(game, seed, bot)[0] for seed in range(30)}


def test_an_unknown_bot_is_refused():
    with pytest.raises(TaulinorError, match='Did you mean "heuristic"'):
        load_bot("heuristik")


@pytest.mark.parametrize("nations", [("Tauredar", "Smaudim"), ("Arzahag", "Orontrim")])
def test_the_plan_does_not_change_when_hidden_cards_do(nations):
    check_that_hidden_cards_are_not_read(nations, "heuristic")


def check_that_hidden_cards_are_not_read(nations, bot):
    seats = dict(zip(("NW", "SE"), nations, strict=True))
    game = Game("standard", RULES, seats, seed=3)
    while not game.ending and game.snapshot()["round"] <= 8:
        position = game.position()
        for corner, player in position["players"].items():
            shown = len(player["hand"]) if corner == game.turn else 0
            cards, held = player["hand"] + player["deck"], len(player["hand"])
            cards[shown:] = reversed(cards[shown:])
            player["hand"], player["deck"] = cards[:held], cards[held:]
        assert position != game.position()
        plan = planned(game, 1, bot)
        assert planned(Game("standard", RULES, seats, position=position), 1, bot) == plan
        play(game, *plan)


@any_luck
def test_it_takes_the_power_victory(seed):
    game = duel("tau-macil b3 c3 d3 e3, smau-bolga g7", "P b4 c4 d4 e4, H c1, - f6 g6 f7")
    # Two rounds are spare, since its warriors can get in each other's way; search needs none.
    assert against_a_rival_who_passes(game, seed, 4) == ("power", ["NW"])


@any_luck
def test_it_saves_up_and_takes_the_gold_victory(seed):
    rich = {"gold": 18, "hand": ["tau-quinga", "tau-macil"], "deck": []}
    game = duel("tau-macil c3, smau-bolga g7", "P c4", NW=rich)
    assert against_a_rival_who_passes(game, seed, 2) == ("gold", ["NW"])


@any_luck
def test_it_stops_a_power_victory_before_an_easier_kill(seed):
    warriors = "tau-macil c4, smau-bolga e4 f4 g4 f5, smau-dorjar b4"
    game = duel(warriors, "P e4 f4 g4 f5, H b4", token="SE", wounds={"e4": 1})
    assert "e4" not in occupied(after_turn(game, seed))
    assert game.ending is None


@any_luck
def test_it_stops_a_gold_victory_before_an_easier_kill(seed):
    rich = {"gold": 20, "was_rich": True}
    warriors = "tau-macil c4, smau-bolga e4, smau-dorjar b4"
    game = duel(warriors, "P e4, H b4", SE=rich, wounds={"e4": 1})
    assert "e4" not in occupied(after_turn(game, seed))
    assert game.ending is None


@any_luck
def test_it_uses_speed_to_take_a_house_two_steps_away(seed):
    assert "move b4 d4" in planned(duel("tau-macil b4, smau-bolga g7", "H d4"), seed)


@any_luck
def test_it_uses_range_to_shoot_over_a_gap(seed):
    game = duel("smau-dorjar b4, tau-macil d4", "- c4", "Smaudim", "Tauredar")
    assert "d4" not in occupied(after_turn(game, seed))


@any_luck
def test_it_uses_taunt_to_guard_a_frail_warrior(seed):
    # Of the fields that the Dnag can reach, only d3 touches the Macil that threatens the gun.
    warriors = "smau-dorjar c4, smau-dnag c2, oron-macil d4"
    rules = RULES.changed(cards={"oron-macil": {"health": 9}})
    game = after_turn(duel(warriors, "H c4", "Smaudim", "Orontrim", rules=rules), seed)
    assert {str(a) for a in game.legal_actions() if str(a).startswith("attack")} == {"attack d4 d3"}


@any_luck
def test_it_uses_cooperation_to_make_a_shot_deadly(seed):
    # The gun's 2 wounds kill health 2 only with the hammer's help, and the hammer is out of reach.
    game = duel("arz-dorjar c4, arz-bolga a4, smau-bolga e4", "H c4", "Arzahag")
    assert "e4" not in occupied(after_turn(game, seed))


@any_luck
def test_it_uses_pierce_on_a_shield_that_it_could_not_otherwise_hurt(seed):
    game = duel("oron-quinga c4, tau-quinga e4", "P e4", "Orontrim", "Tauredar")
    assert wounds_on(after_turn(game, seed), "e4") == 1
