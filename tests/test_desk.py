"""The editor's desk: undo, drafts, saving and versions. Nothing may be lost."""

from pathlib import Path

import pytest

from taulinor import Board, TaulinorError, load_board
from taulinor.storage.catalogue import WouldOverwrite, boards_on_offer
from taulinor.storage.document import MAX_UNDO, Desk

TYPED = '# Mind the "gap" \\ here.\nformat = 1\nname = "Mine"\nmap = """\nNW . . SE\n"""\n'
MINE = Board.from_toml(TYPED)
HOUSED, GILDED = MINE.paint("b1", house=True), MINE.paint("c1", gold=2)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards" / "mine.toml").write_text(TYPED)
    return tmp_path / "boards" / "mine.toml"


@pytest.fixture
def desk(tmp_path, file):
    return Desk(tmp_path, file)


def drafts_in(folder):
    return [draft.board for draft in Desk(folder, MINE).other_drafts()]


def test_undo_and_redo_go_by_whole_strokes(desk):
    desk.board = HOUSED
    desk.board = both = HOUSED.paint("c1", gold=2)
    desk.settle()
    desk.undo()
    assert (desk.board, desk.can_undo, desk.can_redo, desk.is_saved) == (MINE, False, True, True)
    desk.redo()
    assert (desk.board, desk.can_undo, desk.can_redo, desk.is_saved) == (both, True, False, False)


def test_a_new_stroke_ends_redo_and_an_empty_one_does_not(desk):
    desk.change(HOUSED)
    desk.undo()
    desk.change(MINE)
    assert desk.can_redo
    desk.change(GILDED)
    desk.redo()
    assert desk.board == GILDED


def test_the_history_is_bounded(desk, monkeypatch):
    monkeypatch.setattr(desk, "_keep_draft", lambda: None)
    for number in range(MAX_UNDO + 5):
        desk.change(MINE.renamed(str(number)))
    while desk.can_undo:
        desk.undo()
    assert desk.board.name == "4"


def test_unsaved_work_is_offered_back_with_its_file_and_comments(desk, file, tmp_path):
    desk.change(HOUSED)
    assert desk.other_drafts() == []
    later = Desk(tmp_path)
    (draft,) = later.other_drafts()
    later.resume(draft)
    assert (later.board, later.is_saved, drafts_in(tmp_path)) == (HOUSED, False, [HOUSED])
    assert later.save() == file
    assert (load_board(file), drafts_in(tmp_path)) == (HOUSED, [])
    assert file.read_text().splitlines()[0] == TYPED.splitlines()[0]


def test_undoing_back_to_the_saved_board_leaves_no_draft(desk, tmp_path):
    desk.change(HOUSED)
    desk.undo()
    assert drafts_in(tmp_path) == []


def test_opening_another_board_keeps_the_draft(desk, tmp_path):
    desk.change(HOUSED)
    desk.open_unsaved(GILDED)
    assert not desk.can_undo
    assert set(drafts_in(tmp_path)) == {HOUSED, GILDED}


def test_a_draft_follows_its_folder_when_that_is_moved(tmp_path):
    desk = Desk(tmp_path / "old", MINE)
    desk.save()
    desk.change(HOUSED)
    later = Desk((tmp_path / "old").rename(tmp_path / "new"))
    later.resume(later.other_drafts()[0])
    assert later.save() == tmp_path / "new" / "boards" / "mine.toml"


def test_a_change_stands_even_if_no_draft_can_be_kept(desk, tmp_path):
    (tmp_path / ".taulinor").write_text("in the way")
    with pytest.raises(TaulinorError, match="no safety copy"):
        desk.change(HOUSED)
    assert desk.board == HOUSED
    assert load_board(desk.save()) == HOUSED


def test_saving_over_a_file_that_changed_on_disk_asks_first(desk, file):
    desk.change(HOUSED)
    GILDED.save(file, overwrite=True)
    with pytest.raises(WouldOverwrite, match="changed on disk"):
        desk.save()
    assert (load_board(file), desk.board, desk.is_saved) == (GILDED, HOUSED, False)
    assert load_board(desk.save(overwrite=True)) == HOUSED


def test_a_resumed_draft_notices_that_its_file_has_changed(desk, file, tmp_path):
    desk.change(HOUSED)
    GILDED.save(file, overwrite=True)
    later = Desk(tmp_path, file)
    later.resume(later.other_drafts()[0])
    with pytest.raises(WouldOverwrite):
        later.save()


def test_ones_own_saves_are_no_conflict(desk):
    for board in (HOUSED, GILDED):
        desk.change(board)
        assert load_board(desk.save()) == board


def test_a_folder_given_by_a_relative_path_knows_its_own_files(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = Desk(Path(), file)
    desk.change(HOUSED)
    assert load_board(desk.save("Mine")) == HOUSED


def test_save_as_leaves_the_old_file_and_asks_before_taking_a_name(desk, file, tmp_path):
    desk.change(HOUSED)
    assert load_board(desk.save("Second try")) == HOUSED.renamed("Second try")
    assert desk.path == tmp_path / "boards" / "second-try.toml"
    with pytest.raises(WouldOverwrite, match="exists"):
        desk.save("MINE")
    assert (file.read_text(), desk.board.name) == (TYPED, "Second try")


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "<img src=x>", "CON", "...", "ž" * 200])
def test_any_name_saves_inside_the_boards_folder(desk, tmp_path, name):
    path = desk.save(name)
    assert (path.parent, load_board(path).name) == (tmp_path / "boards", name)


def test_a_shipped_board_is_saved_as_the_designers_own_and_then_offered(tmp_path):
    desk = Desk(tmp_path, "duel")
    assert desk.path is None
    desk.change(desk.board.paint("a1", gold=9))
    assert desk.save() == tmp_path / "boards" / "duel.toml"
    assert {str(desk.path), "duel", "standard"} <= set(boards_on_offer(tmp_path))


def test_a_file_that_cannot_be_opened_loses_nothing(desk, file):
    desk.change(HOUSED)
    file.with_stem("broken").write_text("map = ")
    with pytest.raises(TaulinorError, match="broken"):
        desk.open(file.with_stem("broken"))
    assert (desk.board, desk.path, desk.can_undo) == (HOUSED, file, True)


def test_versions_keep_their_board_note_and_verdict(desk, tmp_path):
    desk.keep_version("Bare", 'before the "house"').with_verdict("fair")
    desk.change(HOUSED)
    desk.keep_version("Housed")
    versions, failures = Desk(tmp_path).versions()
    assert {(v.name, v.board, v.note, v.verdict) for v in versions} == {
        ("Housed", HOUSED, "", ""),
        ("Bare", MINE, 'before the "house"', "fair"),
    }
    assert failures == []


@pytest.mark.parametrize(("name", "reason"), [("bare", "already has"), (" ", "a name")])
def test_a_version_needs_a_name_of_its_own(desk, name, reason):
    desk.keep_version("Bare")
    desk.change(HOUSED)
    with pytest.raises(TaulinorError, match=reason):
        desk.keep_version(name)
    assert [version.board for version in desk.versions()[0]] == [MINE]


def test_a_damaged_version_is_reported_and_hides_no_other(desk):
    desk.keep_version("Sound").path.with_stem("damaged").write_text("format = 1\nboard = 3")
    (version,), (failure,) = desk.versions()
    assert version.name == "Sound"
    assert "damaged.toml" in failure
