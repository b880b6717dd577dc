"""Set-ups and the scorecard's history, on studies whose true scores are known."""

import html
import json

import numpy as np
import pytest

from taulinor import TaulinorError, load_board, load_rules
from taulinor.bots.styles import STYLES
from taulinor.design.design import Design
from taulinor.experiments.points import points_of
from taulinor.kit.printing import print_kit
from taulinor.optimise.boards.reading import Reading
from taulinor.optimise.cards.aims import aims_of
from taulinor.storage.versions import keep_version, versions_in
from taulinor.studies.setups import setups_of
from taulinor.studies.summary import setups_headline
from taulinor.widgets import Editor, PlayTable

from .driving import do, offered, press, shown
from .printed import Printed
from .studies import favouring, made_up, plan_for, won_by

PLAN = plan_for("standard")
STRENGTH = {"Tauredar": 0.2, "Smaudim": 0.1, "Arzahag": -0.1, "Orontrim": -0.2}
LUCK = {"NW": 0.1, "NE": 0, "SE": -0.1, "SW": 0}


def chance_of(corners, nations):
    ours, theirs = (LUCK[c] + STRENGTH[n] for c, n in zip(corners, nations, strict=True))
    return 0.5 + 0.45 * np.tanh(2 * (ours - theirs))


def by_lot(plan, chance, blocks, seed=0):
    chances = np.array([chance(each.corners, each.nations) for each in plan.lineups])
    lots = np.random.default_rng(seed).random((blocks, len(chances)))
    return made_up(plan, (lots > chances).ravel().astype(int))


@pytest.mark.parametrize(
    ("table", "count"), [((2, False), 72), ((4, True), 24), ((4, False), 24), ((3, False), 96)]
)
def test_there_is_a_row_for_each_way_to_seat_the_nations(table, count):
    plan = plan_for("standard", players=table[0], teams=table[1])
    study = made_up(plan, np.arange(4 * len(plan.lineups)) // len(plan.lineups) % plan.sides)
    setups, corners = study.setups, ["NW", "NE", "SE", "SW"]
    assert list(setups.columns[:8]) == [*corners, "score", "low", "high", "games"]
    assert len(setups.drop_duplicates(corners)) == count == len(setups)
    assert (setups[corners].notna().sum(axis=1) == table[0]).all()
    assert setups["games"].sum() == study.games
    assert len(json.loads(json.dumps(study.to_dict(), allow_nan=False))["setups"]) == count


def test_the_estimates_are_nearer_to_the_truth_than_each_set_ups_own_games():
    setups = by_lot(PLAN, chance_of, 10).setups
    seats = [row.dropna() for _, row in setups[list(LUCK)].iterrows()]
    truth = np.array([chance_of(each.index, each) for each in seats])
    assert (setups["score"] - truth).std() < 0.5 * np.sqrt(truth * (1 - truth) / 20).mean()
    assert ((setups["low"] < truth) & (truth < setups["high"])).mean() > 0.9


def test_luck_does_not_make_even_set_ups_lopsided():
    for seed in range(10):
        study = by_lot(PLAN, lambda *_: 0.5, 10, seed)
        assert setups_of(study).lopsided <= 1
        assert "setups" not in [each.kind for each in points_of(study)]


def test_the_summary_speaks_up_when_even_means_hide_lopsided_set_ups():
    order = list(STRENGTH).index

    def circle(lineup):  # each nation beats the next, so all are even on average
        return (0.5, 0.98, 0.5, 0.02)[(order(lineup.nations[1]) - order(lineup.nations[0])) % 4]

    study = won_by(PLAN.played_by(STYLES["search"]), circle, 100)
    assert np.allclose(study.nations["score"], 0.5) and np.allclose(study.corners["score"], 0.5)
    assert setups_headline(study).startswith("Most set-ups are lopsided: 48 of the 72 ways")
    assert setups_headline(study) in study.summary()
    assert "setups" in [each.kind for each in points_of(study)]
    pairs = [frozenset(dict(each.seats).values()) for each in setups_of(study).recommended()]
    assert set(pairs[:2]) == set(pairs) == {frozenset(list(STRENGTH)[n::2]) for n in (0, 1)}


def test_make_it_fairer_and_balance_count_them_when_asked():
    even, lopsided = (won_by(PLAN, favouring("Tauredar", share), 40) for share in (0.5, 0.9))
    more = [Reading(s, aims_at_setups=True).cost - Reading(s).cost for s in (even, lopsided)]
    assert more[0] < 5 and more[1] > 15
    study = won_by(PLAN, lambda each: 0.8 if each.corners[0] == "NW" else 0.5, 40)
    aims = aims_of([PLAN], starter=False, endings=False, setups=True)
    odds = {aim.names[2]: aim.read(study)[0] for aim in aims if aim.kind == "setups"}
    assert odds["best"] == pytest.approx(-odds["worst"], abs=0.1) and odds["best"] > 0.7


@pytest.mark.slow
def test_the_printed_rules_list_the_fair_ones_of_this_design_only(tmp_path):
    study = won_by(plan_for("duel"), favouring("Tauredar", 0.9), 100)
    rules = Printed(print_kit("duel", tmp_path / "kit.pdf", setups=[study])).text("rules")
    assert "Smaudim (NW) against" in rules and "Tauredar (NW)" not in rules
    assert f"{study.games} games" in rules.replace(",", "")
    with pytest.raises(TaulinorError, match="another board"):
        print_kit("standard", tmp_path / "other.pdf", setups=[study])


@pytest.mark.compiled
def test_play_seats_a_fair_one(tmp_path):
    strong = load_rules().changed(cards={"oron-macil": {"cost": 0, "strength": 9, "health": 9}})
    table = PlayTable("duel", strong, folder=tmp_path)
    press(table, "fair-setup")
    fairest = setups_of(table.design.wait().studies["duel"])
    seats = {corner: nation for corner, (_, nation) in table._seating.seats(table).items()}
    chosen = next(each for each in fairest.ranked if dict(each.seats) == seats)
    assert fairest.ranked.index(chosen) < len(fairest.ranked) / 2
    assert f"This is {chosen.describe()}" in html.unescape(shown(table))


@pytest.mark.compiled
def test_versions_keep_their_scorecards_and_a_click_goes_back_to_the_best(tmp_path):
    editor = Editor("duel", folder=tmp_path)
    do(editor, "page", "versions")
    do(editor, "keep", **{"name-0": "Bare", "note-0": ""})
    bare = editor.design.wait().studies["duel"]
    editor.board = editor.board.paint("a1", gold=9)
    editor._wait()
    assert "The most even so far was “Bare”." in shown(editor)

    (version,), failures = versions_in(tmp_path)
    card = version.scores["duel"]
    assert (card.bot, card.games, card.final, failures) == ("practised", bare.games, True, [])
    assert card.length[0] == pytest.approx(bare.length["mean"], abs=0.06)
    assert card.corners[0] == pytest.approx(100 * abs(bare.corners["score"]["NW"] - 0.5), abs=0.06)
    press(editor, "go-back")
    assert editor.board.rows == load_board("duel").rows
    do(editor, "undo")
    assert editor.board["a1"].gold


def test_a_version_without_scores_keeps_the_released_format_and_still_opens(tmp_path):
    kept = keep_version(tmp_path, load_board("duel"), "Old", "")
    assert kept.path.read_text("utf-8").startswith("format = 1\n")
    design = Design.open("duel", folder=tmp_path)
    assert [each.name for each in design.history.versions] == ["Old"]
    assert design.history.milestones() == [] and design.history.best() is None
    editor = Editor("duel", folder=tmp_path)
    do(editor, "page", "versions")
    assert len(offered(editor, "restore")) == 1

    kept.path.write_text(f"{kept.path.read_text('utf-8')}[scores.duel]\ncorners = 5\n", "utf-8")
    (failure,) = versions_in(tmp_path)[1]
    assert kept.path.name in failure and "scores: duel: corners" in failure
