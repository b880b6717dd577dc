"""A board is itself under any name, and two boards of one name are two."""

import pickle
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from taulinor import Board, Game, TaulinorError, load_board
from taulinor.storage.document import Document
from taulinor.storage.kinds import BOARD
from taulinor.storage.versions import keep_version, versions_in
from taulinor.widgets import Editor
from taulinor.widgets.core.commands import Command

from .driving import SEATS, do, paint, press, shown

DUEL = load_board("duel")
NEW = {"shape": "rectangle", "width": "9", "height": "9"}


def keep(editor, name):
    number = editor._versions._kept
    do(editor, "keep", **{f"name-{number}": name, f"note-{number}": ""})


def names(folder, board):
    return {each.name for each in versions_in(folder)[0] if each.work.identity == board.identity}


def test_the_identity_is_saved_but_no_part_of_the_value(tmp_path):
    other = DUEL.with_new_identity()
    assert (other, hash(other)) == (DUEL, hash(DUEL)) and other.identity != DUEL.identity
    for copy in (Board.from_toml(other.to_toml()), pickle.loads(pickle.dumps(other))):
        assert copy.identity == other.identity
    assert "format = 2" in other.to_toml()
    back = Board.from_toml(other.to_toml()).with_identity(DUEL.identity)
    assert Board.from_toml(back.to_toml()).identity == DUEL.identity
    game = Game(other, "standard", SEATS, seed=1).save(tmp_path / "a.game")
    assert other.identity not in game.read_text("utf-8")


@pytest.mark.parametrize("value", ['"../up"', "7", '""'])
def test_a_typed_id_is_refused(value):
    with pytest.raises(TaulinorError, match=r"id: .*Delete that line"):
        Board.from_toml(f'format = 2\nid = {value}\nmap = "NW SE"')


@pytest.mark.parametrize("command", ["new", "duplicate"])
def test_a_board_without_a_stroke_outlasts_a_reload(tmp_path, command):
    editor = Editor(folder=tmp_path, reopen=True)
    do(editor, command, **NEW)
    board = editor.board
    editor.close()
    later = Editor(folder=tmp_path, reopen=True).board
    assert (later, later.identity) == (board, board.identity) and later != load_board()


def test_versions_follow_a_board_through_rename_and_save_as(tmp_path):
    editor = Editor("duel", folder=tmp_path)
    do(editor, "page", "versions")
    keep(editor, "Start")
    paint(editor, "c1")
    keep(editor, "Gold")
    do(editor, "rename", name="Pond")
    do(editor, "save-as", name="Lake")
    do(editor, "save-as", name="Sea")
    assert "Versions of other boards" not in shown(editor) and "Gold" in shown(editor._side)
    keep(editor, "Salt")
    lake, sea = (load_board(tmp_path / "boards" / name) for name in ("lake", "sea"))
    assert [names(tmp_path, each) for each in (DUEL, lake, sea)] == [
        {"Start"},
        {"Start", "Gold"},
        {"Start", "Gold", "Salt"},
    ]


def test_two_new_boards_of_one_name_share_no_versions(tmp_path):
    editor = Editor(folder=tmp_path)
    do(editor, "new", **NEW)
    do(editor, "page", "versions")
    keep(editor, "First")
    do(editor, "new", **NEW)
    paint(editor, "e5")
    assert names(tmp_path, editor.board) == set() and "Unsaved (1)" in shown(editor)
    press(editor, "restore")
    assert not editor._document.past and "Unsaved (2)" in shown(editor)


def test_an_uploaded_board_gets_no_versions_of_its_namesake(tmp_path):
    editor = Editor("duel", folder=tmp_path)
    keep(editor, "Mine")
    for board, found in ((DUEL.paint("c1", gold=3), set()), (DUEL, {"Mine"})):
        editor.dispatch(Command("upload", "sent.toml", upload=board.to_toml().encode()))
        assert names(tmp_path, editor.board) == found


def test_a_copied_file_goes_its_own_way_and_its_unsaved_strokes_stay_unsaved(tmp_path):
    lake = DUEL.renamed("Lake")
    original, copy = (lake.save(tmp_path / f"boards/{name}.toml") for name in "ab")
    editor = Editor(copy, folder=tmp_path)
    paint(editor, "c1")
    keep(editor, "Gold")
    assert load_board(copy) == lake and names(tmp_path, load_board(copy)) == {"Gold"}
    assert names(tmp_path, load_board(original)) == set()
    do(editor, "save")
    assert load_board(copy) == editor.board != lake


def test_a_released_version_is_found_and_follows_its_board(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "released/folder", tmp_path / "old")
    editor = Editor(folder / "boards/ostrov-1-zlato.toml", folder=folder)
    for step in ("dismiss", "rename", "save"):
        do(editor, step, name="Island")
        assert names(folder, editor.board) == {"První"}
    assert names(folder, load_board(folder / "boards/ostrov-1-zlato.toml")) == {"První"}


STEPS = ["paint", "keep", "rename", "undo", "save-as", "reload"]


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.sampled_from(STEPS), max_size=8))
def test_a_board_never_loses_a_version_and_one_left_behind_never_gains(tmp_path_factory, steps):
    folder, kept, files = tmp_path_factory.mktemp("designs"), set(), {}
    document = Document(BOARD, folder)
    document.reopen()
    document.open("duel")
    for number, step in enumerate(steps, 1):
        if step == "paint":
            document.change(document.work.paint("c1", gold=number))
        elif step == "keep":
            kept.add(keep_version(folder, document.set_apart(), str(number)).name)
        elif step == "rename":
            document.change(document.work.renamed(f"Name {number}"))
        elif step == "undo":
            document.undo()
        elif step == "save-as":
            document.save(f"File {number}")
        else:
            document = Document(BOARD, folder)
            document.reopen()
        files[document.path] = set(kept)
        assert names(folder, document.work) == kept
        assert all(names(folder, load_board(f)) == had for f, had in files.items() if f)
