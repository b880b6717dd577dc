"""Compiled studies play the very games that `Game` does, however they are split over threads."""

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from taulinor import Board, Restriction, load_rules
from taulinor.board.file import MAX_FIELDS
from taulinor.bots.distances import FAR, distances_of, steps_between
from taulinor.bots.styles import STYLES
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.layout import layout_of
from taulinor.play.seating import seated_table
from taulinor.rules import parts
from taulinor.studies.plan import Contender
from taulinor.studies.simulation import Simulation

from .positions import FOUR, RULES
from .strategies import boards, rule_sets
from .studies import plan_for, played

TABLES = [{"players": 2}, {"players": 3}, {"players": 4}, {"players": 4, "teams": True}]

every_bot = pytest.mark.parametrize("bot", ["random", "heuristic", "learned"])


def replayed(plan, count, interpreted=False):
    """A few games from across one block, each checked against its compiled row. Unless they are
    `interpreted`, which is slow, the learned bots think in compiled code."""
    study = played(plan, 1)
    games = []
    for number in range(study.games - 1, 0, -study.games // count - 1):
        with pytest.MonkeyPatch.context() as patch:
            if interpreted:
                patch.setattr(Kernel, "is_built", False)
            game, row = study.replay(number), study.rows.iloc[number]
        winners = [] if row["ending"] == "unfinished" else row["winner"].split("+")
        assert (game.ending, game.winners) == (row["ending"], winners)
        assert (game.snapshot()["round"], len(game.history)) == (row["rounds"], row["actions"])
        assert (game.first, game.seats) == (row["first"], {c: row[c] for c in game.seats})
        games.append(game)
    return games


@pytest.mark.compiled
@every_bot
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_table_replays(bot, table):
    assert replayed(plan_for("standard", contender=Contender(STYLES[bot]), seed=7, **table), 3)


@pytest.mark.compiled
def test_two_different_bots_replay():
    assert replayed(plan_for(challenger=Contender(STYLES["random"]), players=3), 3)


@pytest.mark.compiled
@every_bot
def test_restrictions_replay_and_are_kept(bot):
    restriction = Restriction(never_attacks=True, avoids_houses=True, banned_card="oron-macil")
    rules = RULES.changed(settings={"round_limit": 12})
    for game in replayed(plan_for("duel", rules, contender=Contender(STYLES[bot], restriction)), 4):
        houses = {name for name, field in game.board.fields.items() if field.house}
        words = {word for action in game.history for word in str(action).split()}
        assert "move" in words
        assert not words & {"attack", "oron-macil", *houses}


@pytest.mark.compiled
def test_a_restriction_on_one_side_replays():
    assert replayed(plan_for(challenger=Contender(restriction=Restriction(never_attacks=True))), 3)


@pytest.mark.compiled
@every_bot
@settings(derandomize=True, deadline=None, max_examples=12)
@given(boards(), rule_sets(), st.sampled_from(TABLES), st.integers(0, 2**32))
def test_random_boards_and_rule_sets_replay(bot, board, rules, table, seed):
    rules = rules.changed(settings={"round_limit": min(rules.settings.round_limit, 8)})
    plan = plan_for(board, rules, contender=Contender(STYLES[bot]), seed=seed, **table)
    assert replayed(plan, 1 if bot == "learned" else 2, interpreted=True)


def rules_at_the_limits(rounds):
    numbers = {"cost": 0, "health": parts.MAX_NUMBER, "ranged": True, "abilities": ["all"]}
    cards = {card: {**numbers, "copies": parts.MAX_DECK // 3} for card in load_rules().cards}
    every = {"steps": parts.MAX_STEPS, "attacks": parts.MAX_ATTACKS, "gives_strength": True}
    limits = {"start_hand": parts.MAX_HAND, "hand_limit": parts.MAX_HAND, "gold_needed": 99_999}
    return RULES.changed(
        settings={**limits, "army_limit": parts.MAX_ARMY, "round_limit": rounds},
        abilities={"all": every},
        cards=cards,
    )


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("bot", "table"), [("heuristic", {"players": 4}), ("learned", {"seating": "opposite"})]
)
def test_the_largest_armies_hands_and_decks_replay(bot, table):
    rows = ["NWP " * 7 + "NEH " * 7] * 6 + ["SW9 " * 7 + "SE " * 7] * 6
    board, contender = Board.from_map("\n".join(rows)), Contender(STYLES[bot])
    plan = plan_for(board, rules_at_the_limits(1), contender=contender, **table)
    (game,) = replayed(plan, 1)
    recruits = sum(str(action).startswith("recruit") for action in game.history)
    assert recruits > (plan.players - 1) * parts.MAX_ARMY


@pytest.mark.compiled
@every_bot
def test_the_largest_board_replays(bot):
    board = Board.from_map(("HP1 " * 50 + "\n") * (MAX_FIELDS // 50))
    last = list(board.fields)[-1]
    board = board.with_fields({"a1": "NW", last: "SE"})
    rules = RULES.changed(settings={"round_limit": 3})
    assert replayed(plan_for(board, rules, contender=Contender(STYLES[bot])), 1)


@pytest.mark.compiled
def test_the_longest_game_replays():
    rules = RULES.changed(settings={"round_limit": parts.MAX_ROUNDS, "start_gold": 9})
    plan = plan_for(Board.from_map("NW - - SE"), rules, contender=Contender(STYLES["random"]))
    (game,) = replayed(plan, 1)
    assert (game.ending, game.snapshot()["round"]) == ("unfinished", parts.MAX_ROUNDS)


@pytest.mark.compiled
def test_the_seed_alone_decides_the_results():
    rows = played(plan_for(), 144, jobs=1).rows
    assert rows["seed"].is_unique
    assert played(plan_for(), 144, jobs=2).rows.equals(rows)
    assert played(plan_for(), 288, jobs=7).rows.head(144).equals(rows)
    assert set(played(plan_for(seed=2), 144).rows["seed"]).isdisjoint(rows["seed"])


@pytest.mark.compiled
def test_cancelling_keeps_the_first_whole_blocks():
    plan = plan_for()
    simulation = Simulation(plan, 1_000_000, jobs=3)
    results = simulation.run(lambda progress: progress.played > 144 and simulation.cancel())
    assert 0 < len(results) < 1_000_000
    assert len(results) % 144 == 0
    assert results.tolist() == Simulation(plan, len(results)).run().tolist()


@pytest.mark.compiled
def test_cancelling_before_the_start_plays_nothing():
    simulation = Simulation(plan_for(), 144)
    simulation.cancel()
    assert len(simulation.run()) == 0


@settings(derandomize=True, deadline=None, max_examples=10)
@given(boards())
def test_atlas_distances_equal_those_of_networkx(board):
    layout = layout_of(board, RULES)
    table, distances = seated_table(layout, FOUR, False, {}), distances_of(layout)
    number = {name: layout.field_names.index(name) for name in board.fields}
    for seat, nation in enumerate(FOUR.values()):
        barred = RULES.nation(nation).may_not_enter
        ground = [name for name in board.fields if board[name].terrain not in barred]
        for goal in board.fields:
            steps = nx.shortest_path_length(board.graph.subgraph([*ground, goal]), goal)
            found = [steps_between(table, distances, seat, number[n], number[goal]) for n in ground]
            assert found == [steps.get(name, FAR) for name in ground]
