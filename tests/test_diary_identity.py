"""Each game counts once: in old diaries, from Play, in two tabs, and between designers."""

import dataclasses
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import taulinor
from taulinor import Diary, DiaryEntry, Record, TaulinorError, TaulinorWarning
from taulinor.diary import expectations, folder
from taulinor.diary.entry import entry_of, id_by_facts, read_entry
from taulinor.diary.identity import new_id
from taulinor.diary.sharing import games_to_send, merge_games, stand_ins_of
from taulinor.widgets import DiaryPage

from .driving import SEATS, do, notice, offered, shown

OLD = Path(__file__).parent / "inputs/diary/format-1"  # written by commit 49f39ef
OLD_IDS = ["g9442ea8406230a9e", "g6c937d594ce07c9c", "g1babf9e323685218"]
BOARD, RULES = taulinor.load_board("duel"), taulinor.load_rules()
PAIR = ("Tauredar", "Smaudim")


def ids(place):
    return [entry.id for entry in Diary(place).entries]


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(OLD, tmp_path / "old")


def test_an_old_diary_opens_whole_with_the_same_ids_everywhere(old):
    assert ids(old) == ids(OLD) == OLD_IDS and len(set(OLD_IDS)) == 3
    first, *twins = Diary(old).entries
    facts = ("Horak, Ivo", "Žofie"), ("NW", "SE"), False, "Smaudim", "Tauredar", "gold", 12, 35
    texts = "Ivo rushed.\n\nŽofie waited.", "+1 gold"
    assert first == DiaryEntry(PAIR, "2026-03-04", *facts, *texts, BOARD, RULES)
    assert twins == [DiaryEntry(PAIR, "2026-03-05", ("Ana", "Bo"), winner="Smaudim")] * 2


@pytest.mark.parametrize("change", ["keep", "delete"])
def test_changing_an_old_game_leaves_every_id_as_it_was(old, change):
    page = DiaryPage(BOARD, folder=old)
    do(page, "edit-entry", "game-002.toml")
    do(page, "write", "notes", notes="Better")
    do(page, change)
    assert ids(old) == (OLD_IDS if change == "keep" else OLD_IDS[::2])
    assert [e.notes for e in Diary(old).entries[1:]] == ["Better", ""][change == "delete" :]


def test_an_old_games_id_confirms_no_guess_at_a_name():
    def id_with(name):
        return id_by_facts(DiaryEntry(PAIR, people=(name, "Bo"), notes=f"{name} won"), 0)

    assert len({id_with(a + b) for a in "ABCDEFGHIJ" for b in ("na", "va", "lik", "ta")}) <= 16


def test_a_copied_file_counts_once_and_a_changed_copy_is_told(tmp_path):
    path = Diary(tmp_path).add(None, None, nations=PAIR, notes="Ours")
    copy = shutil.copy(path, path.with_stem("game-001 (1)"))
    assert len(ids(tmp_path)) == 1
    copy.write_text(path.read_text().replace("Ours", "Mine"))
    with pytest.warns(TaulinorWarning, match=r"\(1\).toml: this is another version"):
        assert [entry.notes for entry in Diary(tmp_path).entries] == ["Ours"]


def test_a_played_game_has_one_id_through_its_file(tmp_path):
    def played(seed):
        game = taulinor.Game(BOARD, RULES.changed(settings={"round_limit": 1}), SEATS, seed=seed)
        while not game.ending:
            game.play("end")
        return Record(game)

    diary, record = Diary(tmp_path), played(1)
    assert entry_of(record) not in diary and diary.keep(entry_of(record))
    record.title, record.root.comment = "Renamed", "Annotated"
    reloaded = entry_of(taulinor.load_record(record.save(tmp_path / "a.game")))
    assert reloaded in diary and not diary.keep(reloaded)
    assert diary.keep(entry_of(played(2))) and len(diary.entries) == 2


def test_games_added_at_the_same_moment_are_each_kept_once(tmp_path):
    entries = [DiaryEntry(PAIR, id=new_id()) for _ in range(5)]
    with ThreadPoolExecutor(4) as pool:
        added = list(pool.map(Diary(tmp_path).keep, [e for e in entries for _ in range(4)]))
    assert sum(added) == len(list((tmp_path / "diary").iterdir())) == 5


@pytest.mark.parametrize("begun_in_the_release", [False, True])
def test_two_tabs_add_a_half_entered_game_once(old, begun_in_the_release):
    shutil.rmtree(old / "diary")
    if not begun_in_the_release:
        shutil.rmtree(old / ".taulinor")
        do(DiaryPage(BOARD, folder=old), "write", "minutes", minutes="37")
    tabs = [DiaryPage(BOARD, folder=old) for _ in range(2)]
    for tab in tabs:
        do(tab, "keep")
    assert [e.minutes for e in Diary(old).entries] == [37] and "already" in notice(tabs[1])


@pytest.mark.parametrize(
    ("answer", "minutes"), [("replace", [50]), ("add", [37, 50]), ("clear", [37])]
)
def test_what_the_second_tab_has_typed_since_is_not_lost(tmp_path, answer, minutes):
    do(first := DiaryPage(BOARD, folder=tmp_path), "write", "minutes", minutes="37")
    second = DiaryPage(BOARD, folder=tmp_path)
    do(first, "keep")
    do(second, "write", "minutes", minutes="50")
    do(second, "keep")
    assert 'value="50"' in shown(second) and answer in offered(second, "keep")
    do(second, "keep", answer)
    assert [e.minutes for e in Diary(tmp_path).entries] == minutes
    assert 'value="50"' not in shown(second)


def test_a_keystroke_reads_no_game_and_a_long_diary_is_shown_in_parts(tmp_path, monkeypatch):
    folder.add_games(tmp_path / "diary", [DiaryEntry(PAIR)] * 60)
    page = DiaryPage(BOARD, folder=tmp_path)
    page._hide(), page.design.tasks.close(), page._reveal()
    assert len(offered(page, "edit-entry")) == 50
    do(page, "older")
    assert len(offered(page, "edit-entry")) == 60
    monkeypatch.setattr(folder, "files_in", None)
    do(page, "write", "notes", notes="Typed")
    assert "Typed" in shown(page) and not notice(page)


def test_the_bots_play_each_line_up_once(monkeypatch):
    played = []
    monkeypatch.setattr(expectations, "expectation_of", lambda entry, *_: played.append(entry))
    entries = [DiaryEntry(PAIR, starter=PAIR[n % 2], minutes=n) for n in range(10)]
    *_, found = expectations.expectations(entries, None)
    assert (len(played), len(found)) == (2, 10)


def designer(place, *people):
    for _ in range(3):
        Diary(place).add(BOARD, RULES, nations=PAIR, people=people, notes=f"{people[0]} led.")
    return place


@pytest.mark.parametrize("real_names", [False, True])
def test_packs_to_and_fro_leave_both_with_the_union(tmp_path, real_names):
    one, other = designer(tmp_path / "a", "Ana", "Bo"), designer(tmp_path / "b", "Cy", "Di")
    before = Diary(one).entries, Diary(other).entries
    added = [
        len(merge_games(receiver, games_to_send(sender, real_names=real_names)))
        for sender, receiver in [(one, other), (other, one)] * 2
    ]
    assert added == [3, 3, 0, 0] and sorted(ids(one)) == sorted(ids(other))
    for place, own in zip((one, other), before, strict=True):
        entries = Diary(place).entries
        assert entries[:3] == own and len({name for e in entries for name in e.people}) == 4
    assert (Diary(one).entries[3:] == before[1]) == real_names


def test_an_old_pack_adds_only_what_is_missing(old, tmp_path):
    files = {f"diary/{path.name}": path.read_bytes() for path in (OLD / "diary").iterdir()}
    assert merge_games(old, files) == merge_games(old, games_to_send(OLD, real_names=True)) == []
    assert len(merge_games(tmp_path / "new", files)) == 3 and ids(tmp_path / "new") == OLD_IDS
    assert merge_games(tmp_path / "new", games_to_send(old)) == []
    with pytest.raises(TaulinorError, match=r"bad\.toml"):
        merge_games(tmp_path / "none", files | {"diary/bad.toml": b"format = 1"})
    assert not (tmp_path / "none").exists()


def test_no_name_is_sent_in_any_spelling(tmp_path):
    diary = Diary(tmp_path)
    diary.add(None, None, nations=PAIR, people=["Pavel", "Ivo Malý"])
    diary.add(
        BOARD.renamed("Eva's island"),
        RULES,
        nations=PAIR,
        people=["Horák, Ivo", "Eva"],
        winner="Eva",
        starter="Ivo",
        notes="Ivo Horak beat EVA's army; ivo was evasive. S Evou a Pavlem. Any news?",
        changed="As Horákovi seemed fair",
    )
    diary.add(None, None, nations=PAIR, people=["Hard bot", "eva"])
    ivo, eva, pavel = map(stand_ins_of(tmp_path).of, ["Horák, Ivo", "Eva", "Pavel"])
    files = [content.decode() for content in games_to_send(tmp_path).values()]
    assert not re.search(r"(?i)hor[aá]k|\bivo|\beva\b|evou|pav[el]|malý", "".join(files))
    _, game, last = map(read_entry, files)
    assert game == dataclasses.replace(
        diary.entries[1],
        people=(ivo, eva),
        notes=f"{ivo} beat {eva}'s army; {ivo} was evasive. S {eva} a {pavel}. Any news?",
        changed=f"As {ivo} seemed fair",
        board=BOARD.renamed(f"{eva}'s island"),
    )
    assert last.people == ("Hard bot", eva)


def test_stand_ins_are_steady_and_each_folders_own(tmp_path):
    one, other = designer(tmp_path / "a", "Bo", "Cy"), designer(tmp_path / "b", "Bo", "Cy")
    before = games_to_send(one)
    Diary(one).add(None, None, nations=PAIR, people=["Ana", "Bo"])
    assert before.items() < games_to_send(one).items()
    assert stand_ins_of(one).of("Bo") != stand_ins_of(other).of("Bo")
    # Our own testers get their names back, in a game that we no longer have.
    (one / "diary/game-001.toml").unlink()
    merge_games(one, before)
    assert Diary(one).entries[-1] == Diary(one).entries[0]
