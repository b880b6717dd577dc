"""The learned and search bots, and users' own bots."""

import dataclasses

import pytest

import taulinor
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.styles import CAMPER, HOARDER, RUSHER, STYLES, style_named
from taulinor.engine.jit.compiler import Kernel
from taulinor.experiments.health import Health
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import run_quietly

from .positions import MAGIC, RULES, hand, occupied
from .test_bots import check_that_hidden_cards_are_not_read, duel

pytestmark = pytest.mark.compiled

NETWORK_BOTS = ("learned", "quick-search", "search")
any_luck = pytest.mark.parametrize("seed", range(4))
every_bot = pytest.mark.parametrize("bot", NETWORK_BOTS)


@pytest.fixture(scope="module", autouse=True)
def compiled():
    PLAY_GAMES.load()


def after_turn(game, seed, bot="search"):
    for action in taulinor.load_bot(bot, seed).plan_turn(game):
        game.play(action)
    return game


@every_bot
@any_luck
def test_it_wins_now_by_killing_the_last_warrior(seed, bot):
    broke = {"gold": 0, "hand": [], "deck": []}
    game = duel("tau-macil c3, smau-bolga e4", "3 b3, H d2", SE=broke, wounds={"e4": 1})
    assert after_turn(game, seed, bot).winners == ["NW"]


@every_bot
@any_luck
def test_it_takes_all_four_power_fields_in_one_turn(seed, bot):
    # The rival is walled off, and there is just time to win before the round limit.
    marks = "P b4 c4 d4 e4, H c1, 3 d1, - f6 g6 f7"
    game = duel("tau-macil b3 c3 d3 e3, smau-bolga g7", marks, round=58)
    assert {"b4", "c4", "d4", "e4"} <= set(occupied(after_turn(game, seed, bot)))


@every_bot
@any_luck
def test_it_stops_a_power_victory(seed, bot):
    warriors = "tau-macil c4, smau-bolga e4 f4 g4 f5, smau-dorjar b4"
    game = duel(warriors, "P e4 f4 g4 f5, H b4", token="SE", wounds={"e4": 1})
    assert after_turn(game, seed, bot).ending is None


@every_bot
@any_luck
def test_it_stops_a_gold_victory(seed, bot):
    rich = {"gold": 20, "was_rich": True}
    game = duel(
        "tau-macil c4, smau-bolga e4, smau-dorjar b4", "P e4, H b4", SE=rich, wounds={"e4": 1}
    )
    assert after_turn(game, seed, bot).ending is None


@every_bot
@any_luck
def test_it_strikes_from_where_taunt_cannot_stop_it(seed, bot):
    # The hoarder on e4 must die. Of the fields beside it, only those away from the Dnag will do.
    rich = {"gold": 20, "was_rich": True}
    game = duel("tau-macil c4, smau-bolga e4, smau-dnag d3", "P e4", SE=rich, wounds={"e4": 1})
    assert after_turn(game, seed, bot).ending is None


def with_spell(card, warriors, marks, coins=1, **position):
    return duel(
        warriors,
        marks,
        rules=MAGIC,
        NW={"gold": coins, "hand": [card], **position.pop("NW", {})},
        **position,
    )


@every_bot
@any_luck
def test_it_casts_the_spell_that_makes_the_kill(seed, bot):
    rich = {"gold": 20, "was_rich": True}
    game = with_spell("might", "tau-macil c4, smau-bolga e4, smau-dorjar a6", "P e4", SE=rich)
    assert "e4" not in occupied(after_turn(game, seed, bot))


@every_bot
@pytest.mark.parametrize(("card", "wounds"), [("ward", 1), ("mend", 2)])
@any_luck
def test_it_casts_the_spell_that_saves_the_holder_of_a_power_field(seed, bot, card, wounds):
    # The Bolg'a deals 2 past the shield, which kills a wounded Quinga and no other.
    rich = {"was_rich": True, "deck": []}
    game = with_spell(
        card, "tau-quinga d4, smau-bolga f4", "P d4", 20, NW=rich, wounds={"d4": wounds}
    )
    assert after_turn(after_turn(game, seed, bot), seed).winners == ["NW"]


@every_bot
@any_luck
def test_it_keeps_a_spell_that_would_be_wasted(seed, bot):
    game = with_spell("mend", "tau-quinga c3, smau-bolga f6", "H c4, P e4", 3)
    assert hand(after_turn(game, seed, bot)) == ["mend"]


def test_a_seat_that_may_cast_beats_one_that_may_not():
    barred = Contender(restriction=taulinor.Restriction(never_casts=True))
    plan = Plan(taulinor.load_board(), taulinor.load_rules("expansion"), challenger=barred)
    assert run_quietly(plan, 1_440).scores("role")["high"]["challenger"] < 0.5


@any_luck
def test_it_holds_a_formation_that_keeps_its_winner_alive(seed):
    # The archer would die of 3 wounds on the power field, but survives the 2 that a shield leaves.
    rules = RULES.changed(
        cards={"arz-dorjar": {"health": 2, "strength": 0}, "arz-dnag": {"strength": 0}}
    )
    rich = {"gold": 20, "was_rich": True, "deck": []}
    warriors = "arz-dorjar d4, arz-dnag b4, smau-bolga f4"
    game = duel(warriors, "P d4, 2 a4", "Arzahag", rules=rules, NW=rich)
    for action in taulinor.load_bot("search", seed).plan_turn(after_turn(game, seed)):
        game.play(action)
    assert game.winners == ["NW"]


@every_bot
@pytest.mark.parametrize("nations", [("Tauredar", "Smaudim"), ("Arzahag", "Orontrim")])
def test_hidden_cards_make_no_difference(nations, bot):
    check_that_hidden_cards_are_not_read(nations, bot)


@every_bot
def test_a_turn_that_is_under_way_is_finished(bot):
    game = duel("tau-macil c3 d4, smau-bolga e4", "H c4")
    for action in ("move c3 c4", "attack d4 e4"):
        game.play(action)
        assert after_turn(game.copy(), 1, bot).turn == "SE"


@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, False), (4, True)])
def test_it_plays_the_same_compiled_and_interpreted(players, teams, monkeypatch):
    rules = taulinor.load_rules().changed(settings={"round_limit": 4})
    plan = Plan(
        taulinor.load_board(), rules, players, teams, contender=Contender(style_named("search:12"))
    )
    row, turn_by_turn = run_quietly(plan, 1).rows.iloc[5], play_in_python(plan, 5)
    assert (turn_by_turn.ending, len(turn_by_turn.history)) == (row["ending"], row["actions"])
    monkeypatch.setattr(Kernel, "is_built", False)
    monkeypatch.setattr(Kernel, "build_in_background", lambda self: None)
    assert play_in_python(plan, 5).history == turn_by_turn.history


@pytest.mark.parametrize(
    ("better", "worse"),
    [("learned", "heuristic"), ("quick-search", "learned"), ("search", "learned")],
)
def test_each_bot_beats_a_simpler_one(better, worse):
    games = 1 if better == "search" else 288
    options = {"bot": worse, "challenger": better, "seating": "opposite", "progress": False}
    study = taulinor.fairness("standard", games=games, **options)
    assert study.scores("role")["low"]["challenger"] > 0.5


@pytest.mark.parametrize("exploiter", [HOARDER, RUSHER, CAMPER], ids=lambda style: style.name)
def test_no_single_idea_beats_the_policy(exploiter):
    study = taulinor.fairness(
        "standard", bot="learned", challenger=exploiter, games=1, progress=False
    )
    assert study.scores("role")["high"]["challenger"] < 0.5


def test_the_policy_wins_in_every_way_and_favours_no_direction():
    study = taulinor.fairness("symmetric", games=1440, bot="learned", progress=False)
    assert (study.endings["share"].drop("unfinished") > 0.02).all()
    assert study.corners["score"].tolist() == pytest.approx([0.5] * 4, abs=0.05)


def test_it_recruits_although_it_starts_with_the_gold_that_wins():
    rules = RULES.changed(settings={"gold_needed": RULES.settings.start_gold})
    study = taulinor.fairness("standard", rules, bot="learned", games=1, progress=False)
    assert study.endings["share"]["unfinished"] < 0.02


def test_a_side_that_is_far_ahead_gets_on_with_it():
    """Giants reach the centre in three rounds, and a victory takes two more to claim."""
    giant = {"strength": 6, "health": 9, "cost": 1}
    rules = RULES.changed(cards={key: giant for key in RULES.cards if key.startswith("tau")})
    games = taulinor.fairness("standard", rules, bot="learned", games=1, progress=False).rows
    rounds = games["rounds"][(games == "Tauredar").any(axis=1)]
    assert rounds.median() <= 7 and rounds.max() <= 20


def test_a_bot_that_is_keen_on_houses_holds_more_of_them():
    def houses_held(keenness):
        keen = Contender(dataclasses.replace(STYLES["learned"], keenness=keenness))
        plan = Plan(taulinor.load_board(), RULES, contender=keen)
        occupied = Health(plan, 1).fields["occupied"]
        return sum(occupied[name] for name, field in plan.board.fields.items() if field.house)

    assert houses_held(1.0) > 1.1 * houses_held(-1.0)


@pytest.mark.parametrize("name", ["search:0", "search:9999", "search:x", "heuristic:5", "serch"])
def test_a_bad_bot_name_is_refused(name):
    with pytest.raises(taulinor.TaulinorError, match=r"^bot: "):
        taulinor.load_bot(name)


class Passer:
    def plan_turn(self, game):
        return ["end"]


def test_a_users_bot_takes_a_seat():
    study = taulinor.fairness("duel", bot="heuristic", challenger=Passer(), games=1, progress=False)
    assert study.scores("role")["score"]["challenger"] == 0


def test_a_users_bot_that_copies_a_built_in_one_gets_its_very_games():
    plan = Plan(taulinor.load_board("duel"), RULES, contender=Contender(STYLES["heuristic"]))
    own = style_named(lambda seed: taulinor.load_bot("heuristic", seed))
    copied = dataclasses.replace(plan, contender=Contender(own))
    assert run_quietly(copied, 1).rows.equals(run_quietly(plan, 1).rows)


@pytest.mark.parametrize(
    ("plan", "reason"),
    [([], 'one "end"'), (["end", "end"], 'one "end"'), (["move a1 b1", "end"], "No warrior")],
)
def test_a_users_bot_that_breaks_the_rules_is_named(plan, reason, monkeypatch):
    monkeypatch.setattr(Passer, "plan_turn", lambda self, game: plan)
    with pytest.raises(taulinor.TaulinorError, match=f"the Passer bot: .*{reason}"):
        taulinor.fairness("duel", bot=Passer(), games=1, progress=False)
