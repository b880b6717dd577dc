"""The editor, driven by the commands that a browser would send."""

import pytest

from taulinor import current_board, current_rules, load_board
from taulinor.storage.versions import versions_in
from taulinor.widgets import CardWorkshop, Editor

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
    assert "duels by the Practised bot" in versions_in(tmp_path)[0][0].verdict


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


def test_print_takes_its_place_and_follows_its_board(editor, monkeypatch):
    monkeypatch.setattr("taulinor.widgets.printing.make_kit", lambda *_, **__: None)
    do(editor, "print")
    assert "Download the kit" in shown(editor) and "tl-brushes" not in shown(editor)
    do(editor, "back")
    assert "Download the kit" not in shown(editor)
    paint(editor, "c1")
    do(editor, "print")
    assert editor._guest._order.board["c1"].gold == 2


def test_the_tables_that_count_are_scored_and_shared_with_the_workshop(tmp_path):
    editor = Editor(folder=tmp_path)
    assert offered(editor, "why") == ["duel corner", "teams corner"]
    do(editor, "table", "across")
    do(editor, "table", "teams")
    assert offered(editor, "why") == ["across corner"]
    workshop = CardWorkshop(board=editor, folder=tmp_path)
    assert offered(workshop, "why") == ["across nation"]


@pytest.mark.compiled
def test_why_is_one_click_away_and_mends_the_editors_board(editor):
    editor.board = editor.board.paint("b2", gold=5)
    do(editor, "why", "duel corner")
    editor._wait()
    assert "NW holds the 5 gold on b2 from round 1." in shown(editor)
    press(editor._guest, "mend")
    assert editor.board == load_board("duel") == editor._guest.board
    do(editor, "back")
    do(editor, "undo")
    assert editor.board["b2"].gold == 5


def test_a_reload_finds_the_brush_in_hand(tmp_path):
    before = Editor(folder=tmp_path, reopen=True)
    do(before, "gold", "5")
    do(before, "mirror", "left–right")
    after = Editor(folder=tmp_path, reopen=True)
    paint(after, "c1")
    assert (after.board["c1"].gold, after.board["g1"].gold) == (5, 5)


def test_notebooks_share_the_board_and_the_rules_in_hand(tmp_path):
    assert current_board(tmp_path) == load_board("standard")
    editor, workshop = (kind(folder=tmp_path, reopen=True) for kind in (Editor, CardWorkshop))
    do(editor, "open", "duel")
    assert current_board(tmp_path) == load_board("duel")
    paint(editor, "c1")
    do(workshop, "put", "settings//death=reach")
    assert (current_board(tmp_path), current_rules(tmp_path)) == (editor.board, workshop.rules)
