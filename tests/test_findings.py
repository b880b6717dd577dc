"""Findings, on made-up results whose true chances are known."""

import numpy as np
import pytest

from taulinor import TaulinorError
from taulinor.board.field import opposite
from taulinor.bots.styles import STYLES
from taulinor.experiments.contrasts import LineupOutcomes, average
from taulinor.experiments.findings import (
    DEPENDS,
    HOLDS,
    UNCHECKED,
    findings,
    is_stronger,
)
from taulinor.stats.corrections import holm

from .studies import UNFINISHED, made_up, plan_for

DUELS = plan_for()
SEARCHED = DUELS.played_by(STYLES["search"])


def exact(plan, lead, blocks=200):
    """A study without luck, in which `lead(lineup, seat)` is added to each side's even chance."""
    winners = []
    for lineup in plan.lineups:
        leads = np.array([lead(lineup, seat) for seat in range(plan.players)], float)
        leads = leads.reshape(-1, plan.sides).sum(axis=0)
        chances = 1 / plan.sides + leads - (leads.sum() - leads) / (plan.sides - 1)
        winners.append(np.searchsorted(np.cumsum(chances), (np.arange(blocks) + 0.5) / blocks))
    return made_up(plan, np.transpose(winners).ravel())


def corner_lead(size, corner="NW"):
    return lambda lineup, seat: size * (lineup.corners[seat] == corner)


def row(table, subject):
    (found,) = table[table["subject"] == subject].to_dict("records")
    return found


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_the_error_of_coin_flips_is_the_textbook_one():
    starters = np.array([[seat == each.first for seat in (0, 1)] for each in DUELS.lineups])
    for blocks in (1, 200):
        study = exact(DUELS, lambda *_: 0, blocks)
        error = LineupOutcomes(study).estimate(average(starters)).error
        assert error == pytest.approx(0.5 / study.games**0.5, rel=0.01)


def test_even_games_have_no_findings_and_mirror_images_count_once():
    table = findings(exact(DUELS, lambda *_: 0))
    assert table.empty and "status" in table
    assert table.attrs["tested"] == 4 + 16 + (4 + 1 + 6) + 4 + 6 + 1
    assert findings(made_up(DUELS, [UNFINISHED] * 288)).empty


def test_a_strong_corner_and_a_strong_nation_do_not_make_a_good_fit():
    def lead(lineup, seat):
        return 0.1 * (lineup.corners[seat] == "NW") + 0.2 * (lineup.nations[seat] == "Smaudim")

    table = findings(exact(DUELS, lead))
    assert set(table["kind"]) == {"corner", "nation", "matchup", "seating"}  # SE faces NW
    assert table["size"].is_monotonic_decreasing and set(table["status"]) == {UNCHECKED}
    corner = row(table, "NW")
    assert corner["finding"] == "NW is a strong corner."
    assert corner["figures"] == "60% of games won, where even is 50%"
    assert corner["low"] < corner["size"] == pytest.approx(0.1)
    assert (corner["games"], corner["bot"]) == (14_400, "learned")
    assert row(table, "Smaudim v Tauredar")["finding"] == "Smaudim tend to beat Tauredar."


def test_a_corner_that_suits_one_nation_badly():
    def lead(lineup, seat):
        return -0.2 * ((lineup.corners[seat], lineup.nations[seat]) == ("SE", "Tauredar"))

    first = findings(exact(DUELS, lead)).iloc[0]
    assert first["finding"] == "SE suits Tauredar badly."
    assert (first["score"], first["expected"]) == pytest.approx((0.3, 0.4))


def test_a_matchup_that_changes_with_the_seating():
    def lead(lineup, seat):
        meeting = (lineup.nations[seat], lineup.nations[1 - seat]) == ("Smaudim", "Arzahag")
        return meeting * (0.2 if lineup.seating == "opposite" else -0.1)

    (found,) = findings(exact(DUELS, lead)).to_dict("records")
    assert found["finding"].startswith("Smaudim do better against Arzahag across the board")
    assert found["games"] == 200 * 24
    assert (found["score"], found["expected"]) == pytest.approx((0.7, 0.4))


@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, False), (4, True)])
def test_turn_order_at_every_table(players, teams):
    plan = plan_for(players=players, teams=teams)
    table = findings(exact(plan, lambda lineup, seat: 0.15 * (seat == lineup.first), 120))
    assert set(table["kind"]) == {"turn order"}
    assert table["finding"][0].startswith("Going first is an advantage")
    assert table["size"][0] == pytest.approx(0.15)


def test_partners_share_one_finding():
    plan = plan_for(players=4, teams=True)
    (corners,) = findings(exact(plan, corner_lead(0.1, "SW")))["finding"]
    assert corners == "NE and SW are the stronger pair of corners."

    def lead(lineup, seat):
        seated = dict(zip(lineup.corners, lineup.nations, strict=True))
        pair = lineup.nations[seat], seated[opposite(lineup.corners[seat])]
        return 0.1 * (pair == ("Tauredar", "Smaudim"))

    assert findings(exact(plan, lead))["finding"][0] == "Tauredar and Smaudim make a strong team."


@pytest.mark.parametrize(
    ("lead", "blocks", "status"),
    [
        (0.1, 20, HOLDS),
        (0.3, 20, HOLDS),
        (0.0, 20, DEPENDS),
        (-0.1, 20, DEPENDS),
        (0.03, 200, DEPENDS),  # still there, but less than half
    ],
)
def test_a_check_that_can_tell(lead, blocks, status):
    study, check = exact(DUELS, corner_lead(0.1)), exact(SEARCHED, corner_lead(lead), blocks)
    found = row(findings(study, check), "NW")
    assert (found["status"], found["check_bot"]) == (status, "search")
    assert found["check_size"] == pytest.approx(lead)


def test_a_check_too_small_to_tell_says_neither():
    study = exact(DUELS, corner_lead(0.03))
    level = exact(SEARCHED, lambda *_: 0, 2)
    same = exact(
        SEARCHED, lambda lineup, seat: 0.5 * (lineup is SEARCHED.lineups[0] and not seat), 2
    )
    for check in (level, same):
        assert row(findings(study, check), "NW")["status"] == UNCHECKED
    agreeing = exact(SEARCHED, corner_lead(0.05), 4)
    assert row(findings(study, agreeing), "NW")["status"] == UNCHECKED


def test_a_finding_is_claimed_only_beyond_the_margin_and_its_doubt():
    found = findings(
        exact(DUELS, lambda e, seat: 0.06 * (e.corners[seat] == "NW") + 0.04 * (seat == e.first))
    )
    assert row(found, "NW")["claimed"]  # on a symmetric board, no bot differs on the corners
    assert not row(found, "first")["claimed"] and row(found, "first")["doubt"] > 0.01


def test_a_check_must_be_of_the_same_game_by_a_stronger_bot():
    study = exact(DUELS, corner_lead(0.1), 10)
    other_board = plan_for("standard").played_by(STYLES["search"])
    for plan, message in (
        (other_board, "same board"),
        (DUELS.played_by(STYLES["basic"]), "stronger"),
    ):
        with pytest.raises(TaulinorError, match=message):
            findings(study, exact(plan, corner_lead(0.1), 10))


@pytest.mark.slow
@pytest.mark.parametrize("blocks", [2, 10])
def test_a_symmetric_board_seldom_has_a_corner_finding(blocks):
    """Nations and the start matter a great deal here, as in real games; corners do not."""
    strength = dict(zip(DUELS.rules.nation_names, (0.2, 0.05, -0.05, -0.1), strict=True))
    chances = [
        0.5 + strength[each.nations[0]] - strength[each.nations[1]] + 0.1 - 0.2 * each.first
        for each in DUELS.lineups
    ]
    luck, studies = np.random.default_rng(1), 150
    kinds = [
        set(findings(made_up(DUELS, (luck.random((blocks, 144)) > chances).ravel()))["kind"])
        for _ in range(studies)
    ]
    assert sum(bool(each & {"corner", "corner × nation"}) for each in kinds) <= 0.05 * studies
    assert sum("nation" in each for each in kinds) > 0.8 * studies


def test_a_search_is_as_strong_as_its_budget():
    ladder = ["random", "heuristic", "quick-search", "search", "search:500"]
    for place, bot in enumerate(ladder):
        assert [other for other in ladder if is_stronger(bot, other)] == ladder[:place]
    assert is_stronger("search", "MyOwnBot")


def test_only_studies_have_findings():
    with pytest.raises(TaulinorError, match="result of fairness"):
        findings("standard")
