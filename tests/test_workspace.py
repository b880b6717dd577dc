"""Setting up the designer's folder never costs them an edit."""

import errno
import json
import os

import pytest

from taulinor import TaulinorError, load_board, set_language
from taulinor.workspace import folder as workspace
from taulinor.workspace.folder import first_notebook, make_folder, set_up

NAMES = ["01-edit-a-board.ipynb", "boards/standard.toml"]

each_file = pytest.mark.parametrize("name", NAMES)


def content(name, words, outputs=()):
    if name.endswith(".toml"):
        return f"# {words}\n"
    return json.dumps({"cells": [{"cell_type": "code", "source": [words], "outputs": outputs}]})


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Ships a notebook and a board that hold these words."""
    shipped = tmp_path / "shipped"
    (shipped / "boards").mkdir(parents=True)
    monkeypatch.setattr(workspace, "NOTEBOOKS", shipped)
    monkeypatch.setattr(workspace, "BOARDS", shipped / "boards")
    return lambda words: [(shipped / name).write_text(content(name, words)) for name in NAMES]


@pytest.fixture
def folder(tmp_path, release):
    release("first")
    set_up(tmp_path / "designs")
    return tmp_path / "designs"


def test_a_new_folder_gets_the_notebooks_and_boards(tmp_path):
    folder = tmp_path / "new" / "designs"
    assert set_up(folder) == []
    assert json.loads((folder / first_notebook()).read_bytes())["cells"]
    for name in ("standard", "symmetric", "duel"):
        assert load_board(folder / "boards" / name) == load_board(name)


@each_file
def test_starting_again_changes_nothing(folder, name):
    (folder / name).write_text(content(name, "mine"))
    (folder / "notes.txt").write_text("mine too")
    before = files_in(folder)
    assert set_up(folder) == []
    assert files_in(folder) == before


@each_file
def test_a_missing_file_comes_back(folder, name):
    (folder / name).unlink()
    set_up(folder)
    assert (folder / name).read_text() == content(name, "first")


@each_file
def test_a_copy_that_was_run_but_not_edited_is_updated(folder, release, name):
    (folder / name).write_text(content(name, "first", outputs=["a picture"]))
    release("second")
    assert set_up(folder) == []
    assert (folder / name).read_text() == content(name, "second")


@pytest.mark.parametrize("renamed", [False, True])
def test_an_old_notebook_is_set_aside_with_its_pictures(folder, release, renamed):
    (folder / NAMES[0]).write_text(run := content(NAMES[0], "first", outputs=["my board"]))
    release("second")
    if renamed:
        (workspace.NOTEBOOKS / NAMES[0]).rename(workspace.NOTEBOOKS / "new.ipynb")
    assert set_up(folder) == []
    assert [path.name for path in folder.glob("*.ipynb")] == ["new.ipynb" if renamed else NAMES[0]]
    assert [path.read_text() for path in (folder / "earlier-notebooks").iterdir()] == [run]


def test_an_edited_notebook_stays_when_it_is_no_longer_shipped(folder):
    (folder / NAMES[0]).write_text(mine := content(NAMES[0], "mine"))
    (workspace.NOTEBOOKS / NAMES[0]).unlink()
    assert set_up(folder) == []
    assert (folder / NAMES[0]).read_text() == mine


def test_in_czech_the_czech_notebook_opens(tmp_path):
    set_language("cs")
    set_up(tmp_path)
    assert "Upravte" in (tmp_path / first_notebook()).read_text("utf-8")


@each_file
@pytest.mark.parametrize("damaged", [False, True])
def test_an_edit_stays_and_gets_each_new_version_beside_it_once(folder, release, name, damaged):
    mine = b"\0{" if damaged else content(name, "mine").encode()
    (folder / name).write_bytes(mine)
    for words in ("second", "third"):
        release(words)
        (message,) = set_up(folder)
        beside = (folder / name).with_name(message.split()[-1].removesuffix("."))
        assert ((folder / name).read_bytes(), beside.read_text()) == (mine, content(name, words))
        assert set_up(folder) == []


@pytest.mark.parametrize("ledger", ["", "[]", '{"copied": 3}', '{"copied": {"x": []}}'])
def test_edits_are_safe_when_the_record_of_copies_is_damaged(folder, release, ledger):
    for name in NAMES:
        (folder / name).write_text(content(name, "mine"))
    (folder / ".taulinor" / "copied.json").write_text(ledger)
    release("second")
    assert len(set_up(folder)) == 2
    assert [(folder / name).read_text() for name in NAMES] == [content(n, "mine") for n in NAMES]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_folder_still_opens_with_a_warning(folder, release, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    release("second")
    before = files_in(folder)
    monkeypatch.setattr("os.fsync", refuse)
    for prepare in (set_up, make_folder):
        (warning,) = prepare(folder)
        assert "Nothing can be saved" in warning and os.strerror(code)[1:] in warning
    assert files_in(folder) == before
    with pytest.raises(TaulinorError, match="Nothing can be saved"):
        set_up(folder / "without notebooks")


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "taken").write_text("mine")
    for folder in (tmp_path / "taken", tmp_path / "taken" / "below"):
        with pytest.raises(TaulinorError, match="taken"):
            set_up(folder)
    assert (tmp_path / "taken").read_text() == "mine"
