"""The editor, driven by the commands that a browser would send."""

from types import SimpleNamespace

import pytest

from taulinor import load_board
from taulinor.storage.versions import versions_in
from taulinor.widgets import Editor

from .driving import do, offered, paint, press, shown


@pytest.fixture
def editor(tmp_path):
    return Editor("duel", folder=tmp_path)


def test_a_stroke_is_one_step(editor):
    do(editor, "press", "c1")
    do(editor, "drag", "f1 e2")
    assert "e2: plain with 2 gold" in shown(editor)
    do(editor, "release")
    assert [editor.board[name].gold for name in ("c1", "f1", "e2")] == [2, 2, 2]
    do(editor, "undo")
    assert editor.board == load_board("duel")


@pytest.mark.compiled
def test_an_old_score_leaves_with_the_first_touch_of_the_brush(editor):
    editor._wait()
    assert "data-score" in shown(editor)
    do(editor, "press", "b2")
    assert "data-score" not in shown(editor)


@pytest.mark.compiled
def test_a_version_gets_its_verdict(editor, tmp_path):
    do(editor, "keep", **{"name-0": "First", "note-0": ""})
    editor._wait()
    assert "288 duels" in versions_in(tmp_path)[0][0].verdict


def test_a_version_comes_back_under_its_own_boards_name(editor):
    do(editor, "page", "versions")
    do(editor, "keep", **{"name-0": "Bare", "note-0": ""})
    paint(editor, "c1")
    press(editor, "restore")
    assert editor.board == load_board("duel") and editor._document.past

    do(editor, "open", "symmetric")
    do(editor, "save-as", name="Mine")
    assert "Versions of other boards" in shown(editor)
    press(editor, "restore")
    assert editor.board == load_board("duel") and editor._document.path is None
    press(editor, "ask-delete")
    press(editor, "delete")
    assert not offered(editor, "restore")


def test_it_follows_rules_that_cannot_be_observed(editor):
    editor.rules = workshop = SimpleNamespace(rules=editor.rules)
    workshop.rules = editor.rules.changed(settings={"power_needed_duel": 8})
    do(editor, "look-again")
    assert "needs 8 power fields" in shown(editor)


def test_print_takes_its_place_and_follows_its_board(editor, monkeypatch):
    monkeypatch.setattr("taulinor.widgets.printing.make_kit", lambda *_, **__: None)
    do(editor, "print")
    assert "Download the kit" in shown(editor) and "tl-brushes" not in shown(editor)
    do(editor, "back")
    assert "Download the kit" not in shown(editor)
    paint(editor, "c1")
    do(editor, "print")
    assert editor._guest._order.board["c1"].gold == 2
