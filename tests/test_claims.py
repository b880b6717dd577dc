"""The one rule for a verdict, on made-up results and made-up distances from mastered play."""

import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import taulinor
from taulinor.bots.styles import STYLES
from taulinor.engine.records import ENDINGS
from taulinor.experiments.points import MAX_POINTS, points_of
from taulinor.reports.overview import summary_sections
from taulinor.studies.doubt import DISTANCES
from taulinor.studies.summary import corners_verdict, nations_verdict

from .studies import UNFINISHED, favouring, in_blocks, made_up, plan_for, won_by

LOPSIDED = plan_for(taulinor.load_board("duel").paint("b2", gold=1))
PRACTISED = LOPSIDED.played_by(STYLES["practised"])


@pytest.fixture(autouse=True, scope="module")
def known_distances():
    """Points: 12 for `learned` and 4 for `practised`, whatever the subject."""
    with pytest.MonkeyPatch.context() as patch:
        for bot, points in (("learned", 12), ("practised", 4)):
            table = dict.fromkeys(DISTANCES[bot]["duel"], points)
            patch.setitem(DISTANCES, bot, {"duel": table, "teams": table})
        yield


def with_share(plan, share, blocks=1_000):
    return in_blocks(plan, {0: round(share * blocks), 1: round((1 - share) * blocks)})


@pytest.mark.parametrize(
    ("plan", "share", "words"),
    [
        (LOPSIDED, 0.50, "It is too early to tell whether the corners are fair."),
        (LOPSIDED, 0.64, "It is too early to tell whether the corners are fair."),
        (LOPSIDED, 0.66, "The corners are unfair: NW wins too often."),
        (PRACTISED, 0.52, "The corners are nearly fair: each is within 7 points of even."),
        (PRACTISED, 0.56, "The corners are too close to call."),
        (PRACTISED, 0.42, "The corners are unfair: SE wins too often."),
        (plan_for("duel"), 0.52, "The corners are fair."),  # symmetric, so every bot agrees
        (plan_for("duel"), 0.40, "The corners are unfair: SE wins too often."),
    ],
)
def test_a_verdict_needs_the_whole_of_the_doubt(plan, share, words):
    study = with_share(plan, share)
    assert corners_verdict(study) == words and study.summary().startswith(words)
    assert (study.verdict == "unfair") == ("unfair" in words)


def test_mirrored_corners_are_fair_as_soon_as_their_games_nearly_show_it():
    few, enough = (with_share(plan_for("duel"), 0.5, blocks) for blocks in (2, 16))
    assert (few.verdict, enough.verdict) == ("undecided", "fair")
    assert enough.corners["doubt"].min() > enough.margin / 100


def test_doubt_is_luck_and_distance_added_as_squares():
    row = with_share(LOPSIDED, 0.5, 16).corners.loc["NW"]  # 384 games: luck is about 5 points
    assert row["high"] - row["score"] == pytest.approx(0.05, abs=0.002)
    assert row["doubt"] == pytest.approx(0.13, abs=0.001)


def test_mirrors_settle_the_corners_of_duels_alone():
    duels, teams = (
        in_blocks(plan_for(**t), {0: 200, 1: 200}) for t in ({}, {"players": 4, "teams": True})
    )
    assert duels.corners["doubt"].max() < 0.01 < 0.12 < teams.corners["doubt"].min()
    assert duels.nations["doubt"].min() > 0.12


def test_a_weak_bot_names_no_nation_where_a_practised_one_does():
    weak, strong = (won_by(plan, favouring("Arzahag", 0.4), 200) for plan in (LOPSIDED, PRACTISED))
    assert nations_verdict(weak) == "It is too early to tell whether the nations are even."
    assert "Arzahag are" not in weak.summary()
    assert "nation" not in [point.kind for point in points_of(weak)]
    assert nations_verdict(strong) == "Arzahag are too weak."
    assert "Arzahag score 40% ±4" in strong.summary()


def test_the_summary_leads_with_the_gravest_and_groups_matchups_under_their_nation():
    found = points_of(won_by(PRACTISED, favouring("Smaudim", 0.8), 200))
    assert found[0].sentence == "Smaudim are too strong: 80% ±4 of games, where even is 50%."
    assert found[0].why == ("nation", "Smaudim")
    rivals = [f"against {name}" for name in ("Tauredar", "Arzahag", "Orontrim")]
    assert list(found[0].rows.index) == ["Smaudim", *rivals]
    assert len(found) <= MAX_POINTS and found == sorted(found, key=lambda point: -point.gravity)


def test_rushes_stalls_and_a_dead_ending_are_points_once_they_are_beyond_doubt():
    studies = [in_blocks(plan, {0: 42, 1: 42, UNFINISHED: 16}) for plan in (LOPSIDED, PRACTISED)]
    for study in studies:
        study.results["rounds"][::8] = 2
    assert points_of(studies[0]) == []
    assert [point.sentence for point in points_of(studies[1])] == [
        "Too many games stall: 16% ±4 have no winner.",
        "Too many games are over at once: 12% ±4 end by round 3.",
        "Even after practice, next to no games end on gold.",
    ]


def test_a_victory_that_the_board_rules_out_is_called_so():
    rules = taulinor.load_rules().changed(settings={"power_needed_duel": 9})
    study = in_blocks(plan_for("duel", rules), {0: 50, 1: 50})
    study.results["ending"][:] = ENDINGS.index("gold")
    (point,) = points_of(study)
    assert point.sentence.startswith("The power victory needs 9 power fields")


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 999), st.sampled_from([1, 5, 60]), st.sampled_from([LOPSIDED, PRACTISED]))
def test_every_form_of_a_study_gives_the_same_verdicts(seed, blocks, plan):
    luck = np.random.default_rng(seed)
    strength = dict(zip(plan.rules.nation_names, luck.normal(0, 0.1, 4), strict=True))
    tilt = luck.normal(0.5, 0.1)
    chances = [tilt + strength[e.nations[0]] - strength[e.nations[1]] for e in plan.lineups]
    study = made_up(plan, (luck.random((blocks, len(chances))) > chances).ravel())
    page = " ".join(" ".join(each.sentences) for each in summary_sections(study))
    data = study.to_dict()
    assert corners_verdict(study) in page and corners_verdict(study) in data["summary"]
    for nation, score in data["nations"].items():
        is_named = f"{nation} are too" in page
        assert is_named == (f"{nation} are too" in data["summary"])
        assert not is_named or abs(score["score"] - 0.5) - score["doubt"] > 0.03


@pytest.mark.parametrize("table", [{"players": 4, "teams": True}, {"players": 3}], ids=str)
def test_a_sample_of_a_huge_block_is_small_and_still_balanced(table, tmp_path):
    rules = taulinor.load_rules()
    for number in range(4):
        card = {"nation": f"n{number}", "copies": 12, "cost": 2, "strength": 2, "health": 2}
        rules = rules.changed(nations={f"n{number}": {}}, cards={f"c{number}": card})
    whole = plan_for("standard", rules, **table)
    sample = whole.sampled()
    assert len(sample.lineups) <= 672 < len(whole.lineups) and {*sample.lineups} < {*whole.lineups}
    study = in_blocks(sample, {0: 1})
    assert study.scores("corner", "nation", "order")["games"].nunique() == 1
    assert len(study.corner_nations) == 4 * 8
    assert dataclasses.replace(whole, seed=2).sampled().lineups != sample.lineups
    with pytest.raises(taulinor.TaulinorError, match="first look"):
        study.save(tmp_path / "a.study")
