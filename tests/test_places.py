"""Water, which is a hole to the game, and the names that a designer gives to fields."""

import pickle
import re

import pytest
from hypothesis import given, settings, strategies as st

import taulinor
from taulinor import Board, Field, TaulinorError, load_board, load_rules
from taulinor.board.brushes import Stroke
from taulinor.board.shapes import grow
from taulinor.board.wording import describe
from taulinor.draw.board import board_svg
from taulinor.kit.order import Order
from taulinor.kit.printing import make_kit
from taulinor.records.narration import summary
from taulinor.widgets import Editor

from .driving import SEATS, do, paint, shown
from .printed import Printed
from .strategies import boards
from .studies import in_blocks, plan_for

DUEL = load_board("duel")
MARKUP = '<b>&"#panic()$'
LAKE = DUEL.with_fields({"c3": "W"}).with_names({"c3": "Černé jezero", "b2": MARKUP})


def flooded(board):
    gaps = (
        f"{chr(ord('a') + column)}{row + 1}"
        for row, fields in enumerate(board.rows)
        for column, field in enumerate(fields)
        if not field
    )
    return board.with_fields(dict.fromkeys(gaps, "W"))


def format_of(text):
    return int(re.search(r"(?m)^format = (\d+)", text)[1])


@settings(derandomize=True, deadline=None, max_examples=25)
@given(boards(), st.integers(0, 99))
def test_water_in_place_of_holes_changes_no_rule(holed, seed):
    wet = flooded(holed)
    assert wet.fields == holed.fields and set(wet.graph.edges) == set(holed.graph.edges)
    assert Board.from_toml(wet.to_toml()) == wet == pickle.loads(pickle.dumps(wet))
    assert taulinor.check(wet) == taulinor.check(holed)
    games = [taulinor.Game(each, "standard", SEATS, seed=seed) for each in (wet, holed)]
    for number in range(60):
        actions = games[0].legal_actions()
        assert actions == games[1].legal_actions()
        for game in games if actions else ():
            game.play(actions[(seed + number) ** 2 % len(actions)])
    assert games[0].snapshot() == games[1].snapshot()


@pytest.mark.compiled
@pytest.mark.parametrize("bot", ["heuristic", "learned", "practised"])
def test_every_bot_plays_the_same_games_round_water_as_round_a_hole(bot):
    holed = load_board("standard").with_fields({"c4": None, "d4": None})
    wet = flooded(holed).with_names({"c4": "the Mere"})
    one, other = (
        taulinor.fairness(each, games=1, bot=bot, progress=False) for each in (wet, holed)
    )
    assert len(wet.hexes) > len(holed.hexes) and one.rows.equals(other.rows)


def test_water_holds_nothing_and_a_mark_makes_it_land_again():
    assert "c3" not in LAKE and LAKE.hex("c3") == Field("water")
    assert DUEL.paint("b2", gold=3).paint("b2", terrain="water").hex("b2") == Field("water")
    assert LAKE.paint("c3", house=True)["c3"] == Field(house=True)
    assert Stroke(LAKE, "water", "off", "c3").over(LAKE, "c3")["c3"] == Field()
    with pytest.raises(TaulinorError, match="c3 is water"):
        LAKE["c3"]
    with pytest.raises(TaulinorError, match=r"(?s)b1.*WH.*nothing can stand on water"):
        Board.from_map("NW WH SE")
    with pytest.raises(TaulinorError, match="may_not_enter"):
        load_rules().changed(nations={"tauredar": {"may_not_enter": ["water"]}})


@pytest.mark.parametrize(
    ("board", "number"),
    [(DUEL.paint("b2", gold=1), 2), (DUEL.with_names({"b2": "x"}), 3), (flooded(LAKE), 3)],
)
def test_only_a_board_that_uses_them_gets_the_new_format(board, number, tmp_path):
    board = board.with_new_identity()
    assert format_of(board.to_toml()) == number
    assert load_board(board.save(tmp_path / "b.toml")) == board
    game = taulinor.Game(board, "standard", SEATS).save(tmp_path / "g.game")
    assert format_of(game.read_text("utf-8")) == number
    assert taulinor.load_record(game).start.board == board


def test_studies_and_diary_games_keep_both(tmp_path):
    saved = in_blocks(plan_for(LAKE), {0: 1}).save(tmp_path / "s.study")
    assert taulinor.load_study(saved).board == LAKE
    taulinor.Diary(tmp_path).add(LAKE, "standard", nations=["Tauredar", "Smaudim"])
    assert taulinor.Diary(tmp_path).entries[0].board == LAKE


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ('z9 = "Far"', "names: the map has no field z9"),
        ("b2 = 5", "names: b2"),
        (f'b2 = "{"x" * 31}"', "30"),
        ('ford = "b2"', "ford"),
    ],
)
def test_a_bad_name_is_refused_with_its_place(names, words):
    with pytest.raises(TaulinorError, match=words):
        Board.from_toml(f"{DUEL.to_toml()}\n[names]\n{names}\n")


def test_a_name_stays_with_its_field():
    grown = grow(grow(LAKE.paint("b2", gold=9), "left"), "top")
    assert [grown.hex(name) for name in grown.names] == [Field(gold=9), Field("water")]
    assert list(grown.names.values()) == [MARKUP, "Černé jezero"] and "b2" not in grown.names
    assert list(LAKE.with_fields({"b2": None}).names) == ["c3"]
    assert LAKE.with_names({"b2": "", "C3": ""}).names == {}
    typed = Board.from_toml(f'{DUEL.to_toml()}\n[Names]\nB2 = "Ford"  # wet\n')
    assert 'B2 = "Ford"  # wet' in typed.with_names({"c2": "Inn"}).to_toml()


def test_sentences_and_pictures_use_the_names_as_text():
    board = DUEL.with_names({"a1": "the Gate"})
    assert describe(board, board.paint("a1", gold=1)) == "Add 1 gold to the Gate (a1)."
    game = taulinor.Game(board, "standard", SEATS, first="NW", seed=1)
    game.play(next(a for a in game.legal_actions() if a.verb == "recruit" and "a1" in str(a)))
    node = taulinor.Record(game).main_line()[-1]
    assert "the Gate (a1)" in summary(node, node.events)
    picture = board_svg(LAKE)
    assert "Černé jezero" in picture and "&lt;b&gt;" in picture and MARKUP not in picture


@pytest.mark.slow
def test_the_kit_prints_them():
    kit = Printed(make_kit(Order(LAKE, load_rules())))
    assert "Černé jezero" in kit.text("board") and MARKUP in kit.text("board")
    assert "water" in kit.text("rules").lower()


def test_the_editor_paints_and_names_in_steps_that_undo(tmp_path):
    editor = Editor("duel", folder=tmp_path)
    do(editor, "brush", "water")
    paint(editor, "c3")
    do(editor, "brush", "name")
    paint(editor, "c3")
    do(editor, "name-field", name=" the Mere ")
    assert editor.board.label("c3") == "the Mere (c3)" and "the Mere" in shown(editor)
    do(editor, "undo")
    assert editor.board.rows == LAKE.rows and not editor.board.names
