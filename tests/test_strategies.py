"""How a design is played: on designs whose answer is known, and against the games behind it."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import taulinor
from taulinor import Restriction, TaulinorError
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.search import zeal_to_hunt
from taulinor.bots.styles import STYLES
from taulinor.cli import main
from taulinor.engine.jit.dual import blank
from taulinor.engine.layout import layout_of
from taulinor.experiments.strategies.decided import decisive_round, fortunes_of, leaders_by_round
from taulinor.experiments.strategies.openings import made_to_play
from taulinor.experiments.strategies.plans import contest
from taulinor.experiments.strategies.why import cause_of
from taulinor.experiments.strategies.wording import bad_news
from taulinor.play.seating import seated_table
from taulinor.reports.strategies import strategy_sections
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.plan import Lineup, Plan
from taulinor.studies.runner import run_quietly
from taulinor.studies.watching import SeenGame, watch

from .planted import FORESTERS, GROVE, HILL, MINES, SAME_VICTORIES, SOLDIER, TWINS, board_of

compiled = pytest.mark.compiled
ORDINARY = board_of(b2="1", d1="2", d3="P", c3="P")


def played(board, rules, games=48):
    return taulinor.strategies(board, rules, games=games, bot="learned", progress=False)


def verdicts(found, nation):
    return found.plans.loc[nation]["verdict"].tolist()


@pytest.fixture(scope="module")
def usual():
    return played("duel", "standard", 48)


def position_after(game, corner, number):
    """The game as that corner ends its turn of that round, or as it ends before."""
    again = taulinor.Game(game.board, game.rules, game.seats, game.first, game.seed)
    for action in game.history:
        if str(action) == "end" and (again.turn, again.snapshot()["round"]) == (corner, number):
            break
        again.play(action)
    return again.position()


@compiled
def test_a_mine_makes_hoarding_the_only_plan_and_why_finds_it():
    found = played(MINES, TWINS)
    assert verdicts(found, "East") == verdicts(found, "West") == ["fails", "dominant", "fails"]
    (news,) = bad_news(found)
    assert found.summary().startswith("Only one plan works for East and West: playing for gold.")
    cause = cause_of(found, news, 192, run_quietly)
    assert cause.low > 0 and re.match("The 9 gold on b2 and e4|The gold victory", cause.sentence)
    assert not any(bad_news(played(cause.board, cause.rules)))


@compiled
def test_nobody_can_stop_the_one_nation_that_reaches_the_power_fields():
    found = played(GROVE, FORESTERS)
    assert found.plans.loc["East"]["score"].tolist()[:2] == [0, 0]
    assert verdicts(found, "West")[:2] == ["dominant", "fails"]
    news = next(bad_news(found))
    assert news.sentence.startswith("Nobody can stop West playing for the power fields.")
    assert "Not everybody can enter the forest" in cause_of(found, news, 192, run_quietly).sentence


@compiled
def test_nothing_is_found_where_nations_and_victories_are_alike():
    found = played(HILL, SAME_VICTORIES)
    assert not any(bad_news(found)) and found.summary().startswith("No plan dominates")
    scores = found.plans["score"].unstack()
    assert scores["power"].tolist() == pytest.approx(scores["gold"].tolist(), abs=0.15)


@compiled
def test_a_card_that_is_strictly_worse_is_passed_over_for_the_better():
    worse = {**SOLDIER, "nation": "west", "copies": 6, "strength": 1, "health": 1}
    found = played(ORDINARY, TWINS.changed(cards={"west": {"copies": 6}, "dud": worse}), 96)
    assert found.cards["passed_over_for"].to_dict() == {"east": "", "west": "", "dud": "west"}
    assert found.cards["high"]["dud"] < found.cards["low"]["west"]
    assert "nearly always take West over Dud" in found.summary()


@compiled
def test_every_opening_is_what_its_games_show(usual):
    numbers = [each.number for each in usual.seen if "Tauredar" in each.lineup.nations]
    games = {number: play_in_python(usual.plan, number) for number in numbers}
    for (nation, corner, _), line in usual.openings.loc[["Tauredar"]].iterrows():
        own = [each for each in games.values() if each.seats.get(corner) == nation]
        armies = [position_after(each, corner, line["round"])["warriors"] for each in own]
        held = [
            all(army.get(name, {}).get("owner") == corner for name in line["fields"])
            for army in armies
        ]
        assert (line["seen"], line["share"]) == (len(own), pytest.approx(np.mean(held)))
        assert held[own.index(games[line["game"]])]


@compiled
def test_a_bot_plays_an_opening_that_it_would_not_choose():
    plan, line = Plan(ORDINARY, TWINS), {"fields": ("a5", "a3"), "round": 5, "against": ("SE",)}
    for style in (STYLES["learned"], STYLES["quick-search"]):
        made = made_to_play(plan.played_by(style), "East", "NW", line)
        fifths = [
            t for game in watch(made, range(12)) for t in game.turns if (t.seat, t.round) == (0, 5)
        ]
        assert np.mean([{"a5", "a3"} <= {*each.army_after} for each in fifths]) > 0.8
    assert not any("a5" in turn.army for game in watch(plan, range(12)) for turn in game.turns[:12])


@compiled
def test_a_typical_game_is_annotated_and_names_stay_text(usual):
    line, record = usual.openings.loc["Smaudim", "SE", 1], usual.typical_game("smaudim", "SE")
    first, last = (node for node in record.main_line() if node.comment)
    assert first.arrows and first.highlights == last.highlights == line["fields"]
    assert all(last.position["warriors"][name]["owner"] == "SE" for name in line["fields"])
    with pytest.raises(TaulinorError, match="no line 9"):
        usual.typical_game("Smaudim", "SE", 9)
    tagged = played(MINES, TWINS.changed(nations={"east": {"name": "<i>East"}}), 4)
    page = "".join(each.answer + each.evidence for each in strategy_sections(tagged))
    assert "&lt;i&gt;East" in page and "<i>" not in page


@compiled
@settings(max_examples=5, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.sampled_from(["power", "gold", "last-standing"]))
def test_a_specialist_wins_in_no_other_way_and_is_watched_as_it_played(number, way):
    plan = contest(Plan(taulinor.load_board("duel"), taulinor.load_rules("expansion")), way, "any")
    (seen,), game = watch(plan, [number]), play_in_python(plan, number)
    assert seen.ending == game.ending and (
        seen.winner != seen.lineup.challenging_side or game.ending == way
    )
    starts = [node.position for node in taulinor.Record(game).main_line() if node.opens_turn]
    for turn, position in zip(seen.turns[:-1], starts, strict=False):
        corner = seen.lineup.corners[turn.seat]
        player, warriors = position["players"][corner], position["warriors"]
        assert (turn.purse, sorted(turn.hand)) == (player["gold"], sorted(player["hand"]))
        assert {*turn.army} == {name for name, each in warriors.items() if each["owner"] == corner}


@compiled
def test_the_plans_are_what_their_games_show(usual):
    plan = contest(Plan(usual.board, usual.rules, seed=77), "gold", "any")
    rows = run_quietly(plan, 960).rows
    side = np.resize([each.corners[each.challenging_side] for each in plan.lineups], len(rows))
    for nation in usual.rules.nation_names:
        own = np.array(
            [
                game[corner] == nation
                for corner, (_, game) in zip(side, rows.iterrows(), strict=True)
            ]
        )
        told = usual.plans.loc[nation, "gold"]
        assert (rows["winner"] == side)[own].mean() == pytest.approx(
            told["score"], abs=1.5 * told["doubt"]
        )
        wins = [
            each.ending
            for each in usual.seen
            if each.winner >= 0 and each.lineup.nations[each.winner] == nation
        ]
        assert told["used"] == wins.count("gold") / len(wins)


def game_of(winner, leaders, hand="x", first=0):
    chances = np.array([[0.9, 0.1] if each == 0 else [0.1, 0.9] for each in leaders])
    lineup = Lineup(("NW", "SE"), ("East", "West"), first)
    return SeenGame(0, lineup, winner, "gold", len(leaders), [[hand], []], [], chances)


def test_a_game_is_decided_when_the_leader_no_longer_loses():
    games = [game_of(0, [0, 0, 0, 0])] * 6 + [game_of(1, [1, 0, 1, 1])] * 3 + [game_of(1, [1])]
    table = leaders_by_round([*games, game_of(-1, [0, 1, 0, 1, 0])])
    assert table["score"].tolist() == [1, 0.7, 1, 1] and table["playing"].tolist()[:2] == [1, 0.9]
    assert decisive_round(table) == 3 and decisive_round(table[:2]) is None
    assert fortunes_of(games)["score"]["comebacks"] == 0.3


def test_the_deal_is_credited_only_with_what_it_decides():
    luck = np.random.default_rng(0).integers(2, size=(400, 2)).tolist()
    by_hand = fortunes_of([game_of(a, [0], "xy"[a], b) for a, b in luck])["score"]
    by_start = fortunes_of([game_of(b, [0], "xy"[a], b) for a, b in luck])["score"]
    assert by_hand["seats"] < 0.58 and by_hand["deal"] == by_start["seats"] == by_start["deal"] == 1


def test_a_record_keeps_a_specialist_and_only_then_needs_the_new_format(tmp_path):
    for limit, number in ((Restriction(wins_by="gold"), 3), (Restriction(never_casts=True), 2)):
        game = taulinor.Game(HILL, TWINS, {"NW": "East", "SE": "West"}, restrictions={"NW": limit})
        path = taulinor.Record(game).save(tmp_path / f"{number}.game")
        assert path.read_text("utf-8").startswith(f"format = {number}")
        assert taulinor.load_record(path).start.restrictions["NW"] == limit


@compiled
def test_the_command_prints_every_table_and_refuses_a_bot_without_plans(capsys):
    assert main(["strategies", "duel", "--bot", "learned", "--games", "1", "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert len(told["plans"]) == 12 and len(told["contests"]) == 12 * 3 * 4 and told["openings"]
    assert main(["strategies", "duel", "--bot", "heuristic"]) == 2
    assert "can play to a plan" in capsys.readouterr().err


@compiled
@pytest.mark.parametrize("change", [{"start_gold": 0, "relief_gold": 0}, {"round_limit": 1}])
def test_a_game_in_which_nothing_happens_is_told_without_an_error(change):
    found = played(MINES, TWINS.changed(settings=change), 4)
    assert "No game had a winner." in found.summary() and strategy_sections(found)
    assert not any(bad_news(found)) and found.to_dict()["decisive_round"] is None


@pytest.mark.parametrize("wins_by", ["", "power", "gold", "last-standing"])
def test_only_a_seat_that_must_be_left_standing_is_urged_to_hunt_and_only_late(wins_by):
    layout, notes = layout_of(taulinor.load_board("duel"), taulinor.load_rules()), blank(Notes)
    seats = dict(zip(layout.board.corners, ["Tauredar", "Smaudim"], strict=False))
    table = seated_table(layout, seats, False, dict.fromkeys(seats, Restriction(wins_by=wins_by)))
    urges = []
    for table.state.round in (1, 14, 60):
        urges.append(zeal_to_hunt(table, notes))
    assert urges[0] == 0
    assert (0 < urges[1] < urges[2]) if wins_by == "last-standing" else not any(urges)
