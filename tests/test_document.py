"""Documents: undo, drafts, saving and versions. Nothing may be lost."""

import dataclasses
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from taulinor import Board, TaulinorError, load_board, load_record
from taulinor.storage import drafts
from taulinor.storage.catalogue import on_offer
from taulinor.storage.document import Document, WouldOverwrite
from taulinor.storage.kinds import BOARD, RECORD
from taulinor.storage.snapshots import read_snapshot
from taulinor.storage.versions import keep_version, versions_in

TYPED = '# Mind the "gap" \\ here.\nformat = 1\nname = "Mine"\nmap = """\nNW . . SE\n"""\n'
MINE = Board.from_toml(TYPED)
HOUSED, GILDED = MINE.paint("b1", house=True), MINE.paint("c1", gold=2)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards" / "mine.toml").write_text(TYPED)
    return tmp_path / "boards" / "mine.toml"


@pytest.fixture
def document(tmp_path, file):
    return opened(tmp_path, file)


def opened(folder, source="standard"):
    document = Document(BOARD, folder)
    document.open(source)
    return document


def drafts_in(folder):
    return [read_snapshot(BOARD, path, folder).work for path in drafts.drafts_in(BOARD, folder)]


def resumed(folder):
    later = opened(folder)
    later.resume(drafts.drafts_in(BOARD, folder)[0])
    return later


def test_undo_and_redo(document):
    document.change(HOUSED)
    document.undo()
    assert (document.work, len(document.past), len(document.future), document.has_changes) == (
        MINE,
        0,
        1,
        False,
    )
    document.redo()
    assert (document.work, len(document.past), len(document.future), document.has_changes) == (
        HOUSED,
        1,
        0,
        True,
    )


def test_a_new_stroke_ends_redo_and_an_empty_one_does_not(document):
    document.change(HOUSED)
    document.undo()
    document.change(MINE)
    assert document.future
    document.change(GILDED)
    document.redo()
    assert document.work == GILDED


def test_the_history_is_bounded(document, monkeypatch):
    monkeypatch.setattr(document, "_keep", lambda: None)
    for number in range(BOARD.max_undo + 5):
        document.change(MINE.renamed(str(number)))
    while document.past:
        document.undo()
    assert document.work.name == "4"


def test_unsaved_work_is_offered_back_with_its_file_and_comments(document, file, tmp_path):
    document.change(HOUSED)
    document.close()
    later = resumed(tmp_path)
    assert (later.work, later.has_changes, drafts_in(tmp_path)) == (HOUSED, True, [HOUSED])
    assert later.save() == file
    assert (load_board(file), drafts_in(tmp_path)) == (HOUSED, [])
    assert file.read_text().splitlines()[0] == TYPED.splitlines()[0]


def test_undoing_back_to_the_saved_board_leaves_no_draft(document, tmp_path):
    document.change(HOUSED)
    document.undo()
    assert drafts_in(tmp_path) == []


def test_opening_another_board_keeps_the_draft(document, tmp_path):
    document.change(HOUSED)
    document.open_unsaved(GILDED)
    assert not document.past
    assert set(drafts_in(tmp_path)) == {HOUSED, GILDED}


def test_a_draft_follows_its_folder_when_that_is_moved(tmp_path):
    document = opened(tmp_path / "old", MINE)
    document.save()
    document.change(HOUSED)
    document.close()
    later = resumed((tmp_path / "old").rename(tmp_path / "new"))
    assert later.save() == tmp_path / "new" / "boards" / "mine.toml"


def test_a_change_stands_even_if_no_draft_can_be_kept(document, tmp_path):
    (tmp_path / ".taulinor").write_text("in the way")
    with pytest.raises(TaulinorError, match="no safety copy"):
        document.change(HOUSED)
    assert document.work == HOUSED
    assert load_board(document.save()) == HOUSED


def test_saving_over_a_file_that_changed_on_disk_asks_first(document, file):
    document.change(HOUSED)
    GILDED.save(file, overwrite=True)
    with pytest.raises(WouldOverwrite, match="changed on disk"):
        document.save()
    assert (load_board(file), document.work, document.has_changes) == (GILDED, HOUSED, True)
    assert load_board(document.save(overwrite=True)) == HOUSED


def test_a_resumed_draft_notices_that_its_file_has_changed(document, file, tmp_path):
    document.change(HOUSED)
    GILDED.save(file, overwrite=True)
    later = resumed(tmp_path)
    with pytest.raises(WouldOverwrite):
        later.save()


def test_ones_own_saves_are_no_conflict(document):
    for board in (HOUSED, GILDED):
        document.change(board)
        assert load_board(document.save()) == board


def test_a_folder_given_by_a_relative_path_knows_its_own_files(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    document = opened(Path(), file)
    document.change(HOUSED)
    assert load_board(document.save()) == HOUSED and document.path == file


def test_save_as_leaves_the_old_file_and_asks_before_taking_a_name(document, file, tmp_path):
    document.change(HOUSED)
    assert load_board(document.save("Second try")) == HOUSED.renamed("Second try")
    assert document.path == tmp_path / "boards" / "second-try.toml"
    with pytest.raises(WouldOverwrite, match="exists"):
        document.save("MINE")
    assert (file.read_text(), document.work.name) == (TYPED, "Second try")


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "<img src=x>", "CON", "...", "ž" * 200])
def test_any_name_saves_inside_the_boards_folder(document, tmp_path, name):
    path = document.save(name)
    assert (path.parent, load_board(path).name) == (tmp_path / "boards", name)


def test_a_shipped_board_is_saved_as_the_designers_own_and_then_offered(tmp_path):
    document = opened(tmp_path, "duel")
    assert document.path is None
    document.change(document.work.paint("a1", gold=9))
    assert document.save() == tmp_path / "boards" / "duel.toml"
    assert {str(document.path), "duel", "standard"} <= set(on_offer(BOARD, tmp_path))


def test_a_file_that_cannot_be_opened_loses_nothing(document, file):
    document.change(HOUSED)
    file.with_stem("broken").write_text("map = ")
    with pytest.raises(TaulinorError, match="broken"):
        document.open(file.with_stem("broken"))
    assert (document.work, document.path, bool(document.past)) == (HOUSED, file, True)


ALIKE = [("Ostrov +1 zlato", "Ostrov -1 zlato"), ("x" * 60 + " one", "x" * 60 + " two")]


@pytest.mark.parametrize("names", ALIKE)
def test_names_that_make_the_same_file_name_get_a_file_each(document, tmp_path, names):
    first = document.save(names[0])
    document.change(document.work.paint("b1", house=True))
    assert load_board(document.save(names[1])) == HOUSED.renamed(names[1])
    assert load_board(first) == MINE.renamed(names[0])
    for name in names:
        keep_version(tmp_path, MINE, name)
    assert {version.name for version in versions_in(tmp_path)[0]} == set(names)


def test_undo_after_save_as_keeps_the_new_name(document):
    document.change(HOUSED)
    document.save("Second try")
    document.undo()
    assert document.work == MINE.renamed("Second try")


def test_a_live_draft_can_be_copied_but_not_taken_or_discarded(document, tmp_path):
    document.change(HOUSED)
    with pytest.raises(TaulinorError, match="open on another page"):
        drafts.discard(BOARD, tmp_path, document.draft)
    other = resumed(tmp_path)
    other.change(GILDED)
    other.save("Other")
    assert drafts_in(tmp_path) == [HOUSED]


def test_a_game_that_cannot_be_saved_keeps_its_title(tmp_path):
    (tmp_path / "games").write_text("in the way")
    document = Document(RECORD, tmp_path)
    document.open("06-taunt")
    with pytest.raises(TaulinorError, match="could not be saved"):
        document.save("Mine")
    assert document.name == load_record("06-taunt").title


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(
        st.sampled_from(["paint", "undo", "redo", "save", "name", "open", "reload"]), max_size=12
    )
)
def test_whatever_was_last_on_screen_is_in_a_file_or_a_draft(tmp_path_factory, steps):
    folder, left = tmp_path_factory.mktemp("designs"), []
    document = opened(folder, MINE.save(folder / "boards/mine.toml"))
    document.reopen()
    for number, step in enumerate(["save", *steps]):
        work = document.work
        if step == "paint":
            document.change(work.paint("b1", gold=work["b1"].gold % 9 + 1))
        elif step == "name":
            document.save(f"Mine {'!' * number}")
        elif step == "open":
            left += [work] if document.has_changes else []
            document.open(folder / "boards/mine.toml")
        elif step == "reload":
            document = opened(folder, MINE)
            document.reopen()
            assert document.work == work
        else:
            getattr(document, step)()
        kept = [*drafts_in(folder), *map(load_board, folder.glob("boards/*.toml"))]
        assert all(board in kept for board in [*left, document.work])


def test_versions_keep_their_board_note_and_verdict(tmp_path):
    bare = keep_version(tmp_path, MINE, "Bare", 'before the "house"')
    dataclasses.replace(bare, verdict="fair").save(tmp_path, overwrite=True)
    keep_version(tmp_path, HOUSED, "Housed")
    versions, failures = versions_in(tmp_path)
    assert {(v.name, v.work, v.note, v.verdict) for v in versions} == {
        ("Housed", HOUSED, "", ""),
        ("Bare", MINE, 'before the "house"', "fair"),
    }
    assert failures == []


@pytest.mark.parametrize(("name", "reason"), [("bare", "already has"), (" ", "a name")])
def test_a_version_needs_a_name_of_its_own(tmp_path, name, reason):
    keep_version(tmp_path, MINE, "Bare")
    with pytest.raises(TaulinorError, match=reason):
        keep_version(tmp_path, HOUSED, name)
    assert [version.work for version in versions_in(tmp_path)[0]] == [MINE]


def test_a_damaged_version_is_reported_and_hides_no_other(tmp_path):
    keep_version(tmp_path, MINE, "Sound").path.with_stem("bad").write_text("format = 1\nboard = 3")
    (version,), (failure,) = versions_in(tmp_path)
    assert version.name == "Sound"
    assert "bad.toml" in failure
