"""The brush's preview, against what is true by symmetry and what long studies say."""

import html

import numpy as np
import pytest

import taulinor
from taulinor import Board, Field, TaulinorError
from taulinor.board.brushes import Stroke
from taulinor.bots.styles import STYLES
from taulinor.design.design import Design
from taulinor.design.previewing import Brush
from taulinor.design.tasks import LOCK
from taulinor.draw.preview import headline, preview_layer, sentence
from taulinor.experiments.preview.advice import Click, Shift, advise
from taulinor.experiments.preview.strokes import BrushTrials, strokes_of
from taulinor.experiments.preview.trials import PARTS, Trials
from taulinor.stats.pooling import Shared, pooled
from taulinor.widgets import Editor

from .driving import do, paint, shown
from .studies import plan_for

compiled = pytest.mark.compiled
pytestmark = pytest.mark.previews

# A half turn takes each field to its twin, and NW to SE.
SMALL = Board.from_map(
    """
    NW NW .  H  .
      NW .  P  .  .
    .  .  P  P  P  .
      .  .  P  .  SE
    -  .  H  .  SE SE
    """
)
TWINS = {"b2": "d4", "c1": "d5", "a3": "f3"}
QUICK = {"bot": "learned", "progress": False}


@pytest.fixture(scope="module")
def gold():
    return taulinor.preview(SMALL, gold=1, games=480, **QUICK)


@compiled
def test_gold_helps_the_nearest_corner_and_its_twin_the_other(gold):
    assert list(gold.index) == list(SMALL.fields) and list(gold.columns) == ["NW", "SE"]
    assert np.allclose(gold.sum(axis=1), 0) and gold["NW"]["a1"] > 0.05
    luck = gold.attrs["luck"]["NW"]
    for one, twin in TWINS.items():
        assert abs(gold["NW"][one] - gold["SE"][twin]) < 1.5 * np.hypot(luck[one], luck[twin])
    assert (gold.attrs["bot"], gold.attrs["games"]) == ("learned", 480)
    assert "<svg" in taulinor.colour_board(SMALL, gold["NW"]).svg


@compiled
def test_it_foretells_a_long_study_of_the_painted_board(gold):
    for name in ("b2", "e2", "c3"):
        study = taulinor.fairness(SMALL.paint(name, gold=1), games=4_800, seed=9, **QUICK)
        assert study.corners["score"]["NW"] - 0.5 == pytest.approx(gold["NW"][name], abs=0.06)


@compiled
def test_only_fields_that_change_have_a_row_and_the_result_is_repeatable():
    one, again = (taulinor.preview(SMALL, power=False, games=1, jobs=n, **QUICK) for n in (1, 2))
    assert list(one.index) == ["c2", "c3", "d3", "e3", "c4"] and one.equals(again)
    assert taulinor.preview(SMALL, gold=0, **QUICK).empty


@compiled
def test_a_stroke_that_leaves_no_game_has_no_figure():
    board = Board.from_map("NW . P P P . SE")
    found = taulinor.preview(board, terrain="water", games=1, **QUICK)
    assert found["NW"][["a1", "g1"]].isna().all() and found["NW"][["c1"]].notna().all()


@compiled
@pytest.mark.parametrize("bot", ["heuristic", "practised"])
def test_other_bots_see_the_same_plain_truth(bot):
    board = SMALL.with_fields({"b2": "3", "d4": "3"})
    found = taulinor.preview(board, gold=0, games=96, bot=bot, progress=False)
    assert found["NW"]["b2"] < -0.15 and found["NW"]["d4"] > 0.15


@pytest.mark.parametrize(
    ("marks", "words"),
    [({}, "Say what to paint"), ({"gold": 12}, "gold"), ({"hose": True}, 'mean "house"')],
)
def test_a_bad_brush_is_refused_before_any_game(marks, words):
    with pytest.raises(TaulinorError, match=words):
        taulinor.preview(SMALL, **marks)


def test_pooling_finds_shared_effects_and_is_as_sure_as_it_says():
    chance, groups = np.random.default_rng(0), np.eye(20)[np.arange(600) % 20]
    truth = groups @ chance.normal(0, 2, 20) + chance.normal(0, 0.5, 600)
    seen, noise = truth + chance.normal(0, 2, 600), np.full(600, 4.0)
    noise[:10] = np.inf
    mean, variance = pooled(seen, noise, [Shared(groups, 1)], np.ones(600))
    assert (mean - truth).std() < 0.4 * (seen - truth).std()
    assert 0.9 < (abs(mean - truth) < 1.96 * variance**0.5).mean() < 0.995


@compiled
def test_what_was_learned_is_kept_across_a_stroke_but_counts_for_less():
    strokes = [{"b2": Field(gold=2)}, {"d4": Field(gold=2)}]
    old = Trials(plan_for(SMALL), strokes)
    old.play(PARTS + 3)
    new = Trials(plan_for(SMALL.paint("a3", terrain="forest")), [{"e1": Field(gold=2)}, *strokes])
    new.carry_over(old)
    (was, was_error), (change, error) = old.effects(), new.effects()
    assert np.isnan(change[0]).all() and (change[1:] == was).all() and (error[1:] > was_error).all()


@pytest.fixture(autouse=True)
def every_pass(monkeypatch):
    """The tests' small effort would leave only the first."""
    monkeypatch.setattr("taulinor.design.previewing.scaled", lambda passes, effort: 2 * passes)


@pytest.fixture
def design(tmp_path):
    made = Design.open(SMALL.paint("b2", gold=2), folder=tmp_path, effort=0.02)
    made.assess()
    yield made
    made.close()


@compiled
def test_the_best_click_mends_the_board_and_the_worst_does_not(design):
    design.hold(Brush("gold-2", "off"))
    design.wait()
    clicks = design.previewing.clicks
    assert design.previewing.trials.trials.plan.contender.style.practice
    assert clicks["b2"].way == clicks["d4"].way == 1 and clicks["c1"].way <= 0
    assert clicks["b2"].shifts["duel"].corner == "SE"  # the click takes that gold off
    best = next(name for name, click in clicks.items() if click.rank == 1)
    assert abs(clicks[best].shifts["duel"].scores["NW"] - 0.5) < 0.15
    with LOCK:
        design.board = design.board.paint("e1", terrain="forest")
        assert design.previewing.clicks["d4"].shifts == clicks["d4"].shifts


@compiled
@pytest.mark.parametrize(
    ("brush", "board", "field"),
    [
        ("mountain", SMALL.paint("b2", gold=4), "b2"),  # two nations could never hold the mine
        ("gold-2", SMALL.paint("b2", gold=2).paint("d4", terrain="water"), "d4"),
    ],
)
def test_a_click_that_spoils_the_board_gets_no_star(brush, board, field):
    plan = plan_for(board).played_by(STYLES["learned"])
    trials = BrushTrials(plan, strokes_of(board, Stroke.clicks(board, brush, "off")))
    trials.trials.play(PARTS)
    click = advise({"duel": trials}, {"duel": taulinor.fairness(board, games=288, **QUICK)})[field]
    assert (click.way, click.rank) == (1, 0)


@compiled
def test_mirrored_clicks_are_one_stroke_and_an_even_board_gets_no_advice(design):
    design.board = SMALL
    design.hold(Brush("gold-2", "half turn"))
    design.wait()
    clicks = design.previewing.clicks
    assert all(clicks[one] == clicks[twin] for one, twin in TWINS.items())
    assert not any(click.rank for click in clicks.values())


def test_the_marks_read_without_colour_and_names_stay_text():
    board = SMALL.with_names({"b2": "<i>Ford"})
    helps, idle = Shift({"NW": 0.5}, "NW", 0.07, 0.02), Shift({"NW": 0.5}, "NW", 0.02, 0.03)
    clicks = {"b2": Click({"duel": helps}, 1, 1), "c1": Click({"duel": idle}), "a3": Click({})}
    clicks["d4"], clicks["d5"] = (Click({"duel": helps._replace(luck=n)}) for n in (0.1, 0.2))
    assert [sentence(each) for each in clicks.values()] == [
        "A click here helps NW by 7 ±2 points in duels. That is nearer to fair. "
        "It is this brush's number 1 choice.",
        "A click here has no clear effect: at most 5 points in duels.",
        "What the brush would do here is not known yet.",
        "A click here probably helps NW by 7 ±10 points in duels.",
        "What the brush would do here is not known yet.",
    ]
    assert headline(board, clicks, True).startswith("Try this brush on <i>Ford (b2): it helps NW")
    layer = preview_layer(board, clicks)
    assert ">+7<" in layer and ">?<" in layer and "<i>" not in layer


@compiled
def test_the_editor_previews_the_brush_in_hand_until_it_is_switched_off(tmp_path):
    editor = Editor(SMALL, folder=tmp_path)
    paint(editor, "b2")
    editor._wait()
    assert "Try this brush on" in html.unescape(shown(editor)) and "data-says" in shown(editor)
    for command, argument in (("brush", "swap"), ("brush", "gold"), ("toggle-preview", "")):
        do(editor, command, argument)
        assert (editor.design.previewing.brush is None) == (argument != "gold")
    assert "Try this brush" not in shown(editor) and not editor._marks
