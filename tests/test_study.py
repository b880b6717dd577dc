"""Schedules, scores, intervals and verdicts."""

from collections import Counter

import numpy as np
import pytest

from taulinor import TaulinorError, compare, fairness, load_board, load_rules
from taulinor.stats.intervals import wilson

from .studies import UNFINISHED, in_blocks, made_up, plan_for, played

DUEL = plan_for("duel")  # 24 line-ups; NW is side 0
SYMMETRIC = load_board("symmetric")
TILTED = SYMMETRIC.paint("a2", gold=5, house=True)


def corner_changes(before, after):
    changes = compare(before, after).loc["corner"][["change", "change_low", "change_high"]]
    return changes.set_axis(["change", "low", "high"], axis="columns")


@pytest.mark.parametrize(
    ("table", "size"),
    [
        ({}, 6 * 12 * 2),
        ({"seating": "opposite"}, 2 * 12 * 2),
        ({"seating": "neighbours"}, 4 * 12 * 2),
        ({"players": 3}, 4 * 24 * 3),
        ({"players": 4}, 24 * 4),
        ({"players": 4, "teams": True}, 24 * 4),
    ],
    ids=str,
)
def test_a_block_gives_each_corner_every_nation_and_place_in_the_order_equally(table, size):
    plan = plan_for(**table)
    seats = Counter(
        (corner, lineup.nations[seat], (seat - lineup.first) % plan.players)
        for lineup in plan.lineups
        for seat, corner in enumerate(lineup.corners)
    )
    assert len(plan.lineups) == len(set(plan.lineups)) == size
    assert len(seats) == 4 * 4 * plan.players
    assert set(seats.values()) == {size // 16}


def test_opposite_duels_are_across_the_diagonals():
    corners = {lineup.corners for lineup in plan_for(seating="opposite").lineups}
    assert corners == {("NW", "SE"), ("NE", "SW")}


def test_games_are_rounded_up_to_whole_blocks():
    assert [plan_for().whole_blocks(games) for games in (1, 144, 145)] == [144, 144, 288]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 5}, "players"),
        ({"players": 3, "teams": True}, "4 players"),
        ({"players": 3, "seating": "opposite"}, "two players"),
        ({"board": "duel", "seating": "neighbours"}, "no two neighbouring corners"),
        ({"games": 0}, "games"),
        ({"jobs": 0}, "jobs"),
        ({"seed": -1}, "seed"),
        ({"margin": float("nan")}, "margin"),
    ],
    ids=str,
)
def test_an_impossible_study_is_refused(options, reason):
    with pytest.raises(TaulinorError, match=reason):
        fairness(**{"board": "standard", **options})


def test_an_unfinished_game_is_an_equal_share_for_all():
    study = in_blocks(DUEL, {0: 6, 1: 2, UNFINISHED: 2})
    assert study.corners["score"].to_dict() == pytest.approx({"NW": 0.7, "SE": 0.3})
    assert study.endings["share"].tolist() == pytest.approx([0.8, 0, 0, 0.2])
    four = in_blocks(plan_for(players=4), {1: 1, UNFINISHED: 1})
    assert four.corners["score"].tolist() == [0.125, 0.625, 0.125, 0.125]


def test_partners_share_their_result():
    study = in_blocks(plan_for(players=4, teams=True), {0: 3, 1: 1})
    assert study.corners["score"].to_dict() == {"NW": 0.75, "NE": 0.25, "SE": 0.75, "SW": 0.25}
    assert study.rows["winner"].iloc[[0, -1]].tolist() == ["NW+SE", "NE+SW"]
    assert study.matchups.empty


def test_an_advantage_of_starting_shows_in_the_turn_order_alone():
    plan = plan_for(players=3)
    study = made_up(plan, [lineup.first for lineup in plan.lineups])
    assert study.turn_order["score"].to_dict() == {1: 1, 2: 0, 3: 0}
    assert study.corner_nations["score"].tolist() == pytest.approx([1 / 3] * 16)


def test_an_advantage_of_nation_shows_in_nations_and_matchups_alone():
    plan, ranks = plan_for(), load_rules().nation_names
    winners = [each.nations.index(min(each.nations, key=ranks.index)) for each in plan.lineups]
    study = made_up(plan, winners)
    assert study.nations["score"].tolist() == pytest.approx([1, 2 / 3, 1 / 3, 0])
    assert study.matchups["score"]["Smaudim"].to_dict() == {
        "Tauredar": 0,
        "Arzahag": 1,
        "Orontrim": 1,
    }
    assert {*study.corners["score"], *study.turn_order["score"]} == {0.5}


def test_opposite_and_neighbouring_duels_are_shown_apart():
    plan = plan_for()
    winners = [each.first ^ (each.seating == "neighbours") for each in plan.lineups]
    scores = made_up(plan, winners).scores("order", "seating")["score"]
    assert scores[1].to_dict() == {"opposite": 1, "neighbours": 0}


@pytest.mark.parametrize(
    ("wins", "games", "bounds"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_wilson_intervals_match_those_of_newcombe_1998(wins, games, bounds):
    assert wilson(wins / games, games) == pytest.approx(bounds, abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chances", "unfinished", "blocks"),
    [((0.5, 0.5), 0, 3), ((0.1, 0.95), 0, 20), ((0.3, 0.8), 0.3, 20)],
    ids=["even and short", "lopsided line-ups", "many unfinished"],
)
def test_intervals_cover_the_truth_95_times_in_100(chances, unfinished, blocks):
    luck, plan = np.random.default_rng(1), plan_for()
    chance = luck.choice(chances, len(plan.lineups))  # that side 0 wins a finished game
    truths = {}
    for lineup, first_side in zip(plan.lineups, chance, strict=True):
        for seat, wins in enumerate((first_side, 1 - first_side)):
            cell = truths.setdefault((lineup.corners[seat], lineup.nations[seat]), [])
            cell.append(wins * (1 - unfinished) + unfinished / 2)
    covered = []
    for _ in range(70):
        winners = (luck.random((blocks, len(chance))) >= chance).astype(int).ravel()
        winners[luck.random(len(winners)) < unfinished] = UNFINISHED
        table = made_up(plan, winners).corner_nations
        truth = [np.mean(truths[cell]) for cell in table.index]
        covered += ((table["low"] <= truth) & (truth <= table["high"])).tolist()
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize(
    ("blocks", "margin", "verdict"),
    [
        ({0: 200, 1: 200}, 3, "fair"),  # 9,600 games: each score is good to 1 point
        ({0: 206, 1: 194}, 3, "fair"),
        ({0: 212, 1: 188}, 3, "undecided"),
        ({0: 220, 1: 180}, 3, "unfair"),
        ({0: 220, 1: 180}, 7, "fair"),
        ({0: 2, 1: 2}, 3, "undecided"),
        ({0: 180, 1: 180, UNFINISHED: 40}, 3, "fair"),
        ({0: 179, 1: 179, UNFINISHED: 42}, 3, "undecided"),
        ({UNFINISHED: 400}, 3, "undecided"),
        ({0: 200, 1: 100, UNFINISHED: 100}, 3, "unfair"),
    ],
    ids=str,
)
def test_the_verdict_and_what_the_summary_says_first(blocks, margin, verdict):
    study = in_blocks(DUEL, blocks, margin=margin)
    headline = study.summary().splitlines()[0]
    assert study.verdict == verdict
    assert headline.startswith("The corners are fair.") == (verdict == "fair")
    assert headline.startswith("The corners are unfair: NW") == (verdict == "unfair")
    assert ("unfinished" in headline) == (blocks.get(UNFINISHED, 0) > 40 and verdict != "unfair")


@pytest.mark.compiled
def test_a_symmetric_board_comes_out_even():
    assert (
        fairness(SYMMETRIC, games=7_200, margin=5, bot="learned", progress=False).verdict == "fair"
    )


@pytest.mark.compiled
def test_a_tilted_board_is_caught_and_the_change_points_at_the_corner():
    before, after = played(plan_for(SYMMETRIC), 720), played(plan_for(TILTED), 720)
    assert after.verdict == "unfair"
    assert "unfair: NW wins too often. NW scores" in after.summary()
    changes = corner_changes(before, after)
    assert changes["change"].idxmax() == "NW"
    assert changes["low"]["NW"] > 0


def test_paired_studies_cancel_the_luck_that_they_share():
    before, better = in_blocks(DUEL, {0: 50, 1: 50}), {0: 55, 1: 45}
    paired = corner_changes(before, in_blocks(DUEL, better))
    unpaired = corner_changes(before, in_blocks(plan_for("duel", seed=2), better))
    # 2,400 games each. Paired, 5% of them differ; unpaired, two near-even coins are compared.
    for changes, variance in ((paired, 0.05 * 0.95), (unpaired, 0.5)):
        half = 1.96 * (variance / 2_400) ** 0.5
        assert changes["change"].to_dict() == pytest.approx({"NW": 0.05, "SE": -0.05})
        assert changes.loc["NW"].tolist() == pytest.approx([0.05, 0.05 - half, 0.05 + half], 0.02)


def test_no_change_is_never_claimed_with_certainty():
    study = in_blocks(DUEL, {0: 1, 1: 1})
    change, low, high = corner_changes(study, study).loc["NW"]
    assert low < change == 0 < high


def test_only_the_corners_of_both_boards_are_compared():
    changes = corner_changes(in_blocks(DUEL, {0: 1, 1: 1}), in_blocks(plan_for(), {0: 1, 1: 1}))
    assert changes["change"].to_dict() == {"NW": 0, "SE": 0}
