"""Diaries' sheets as people make them, and sheets that come back."""

import dataclasses
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import taulinor
from taulinor import Diary, DiaryEntry, TaulinorError, TaulinorWarning
from taulinor.diary.cells import corner_in, ending_in, minutes_in
from taulinor.diary.dates import plain_date
from taulinor.widgets import DiaryPage
from taulinor.widgets.core.commands import Command

from .driving import do, notice

pytestmark = pytest.mark.filterwarnings("error::taulinor.TaulinorWarning")

INPUTS = Path(__file__).parent / "inputs" / "diary"
T, S, A, O = "Tauredar", "Smaudim", "Arzahag", "Orontrim"  # noqa: E741
BOARD, RULES = taulinor.load_board(), taulinor.load_rules()
DUEL = {"nations": (T, S), "people": ("Ana", "Bo"), "winner": S}
TEAMS = {"nations": (T, A, S, O), "teams": True, "winner": T}


@pytest.fixture
def diary(tmp_path):
    return Diary(tmp_path)


@pytest.fixture
def read(diary, tmp_path):
    def read(text, board=BOARD, **options):
        path = INPUTS / text if text.endswith(".csv") else tmp_path / "a.csv"
        if path.parent == tmp_path:
            path.write_text(text, "utf-8")
        return diary.read(path, board, RULES, **options)

    return read


@pytest.mark.parametrize(
    ("sheet", "games"),
    [
        ("people.csv", [{"people": ("Horak, Ivo", "Mala, Eva"), "winner": T}]),
        ("board-name.csv", [{"board": BOARD, "rules": RULES}]),
        ("seat-columns.csv", [DUEL]),
        ("row-per-player.csv", [DUEL | {"date": "2026-03-04"}]),
        ("versus.csv", [DUEL]),
        ("headings.csv", [DUEL | {"date": "2026-03-04", "minutes": 45, "notes": "tense"}]),
        ("ending-words.csv", [{"ending": "gold"}, {"ending": "power"}]),
        ("no-value.csv", [{"winner": "", "rounds": 12}, {"winner": S, "rounds": 0}]),
        ("team-winners.csv", [{"nations": (T, S, A, O), "teams": True, "winner": T}]),
        ("date-column.csv", [{"date": "2026-03-21"}, {"date": "2026-04-02"}]),
        ("date-form.csv", [{"date": "2026-03-21"}, {"date": "2026-03-28"}]),
        ("duration.csv", [{"minutes": 45}, {"minutes": 75}]),
        (f"date;nations\n4/2/26;{T},{S}\n21/3/26;{T},{S}", [{"date": "2026-02-04"}, {}]),
        (f"1. hráč;Národ 1;Hráč 2;Národ hráče 2;Kdo vyhrál?\nAna;{T};Bo;{S};hráč 2", [DUEL]),
        (f"P1,P1 faction,Player B,Player B's nation,Result\nAna,{T},Bo,{S},Bo won", [DUEL]),
        (f"Player,Nation,Player,Nation,Winner\nAna,{T},Bo,{S},Bo ({S})", [DUEL]),
        (f"Player1,Nation1,Player2,Nation2,Player3,Nation3,Won\nAna,{T},Bo,{S},-,-,bo", [DUEL]),
        (f"Players;Winner\nAna ({T}), Bo ({S});Bo", [DUEL]),
        (f"Player 1;Player 2;Winner\nAna as {T};Bo as {S};Bo", [DUEL]),
        (f"hráči;národy;vítěz\nAna a Bo;{T} proti {S};Bo", [DUEL]),
        (f"nation,winner\n-,-\n{T},{S}\n{S},{S}\n{A},{A}\n{O},{A}", [{"winner": S}, {"winner": A}]),
        (f"who;nations;winner\nAna & Bo;{T} / {S};Bo", [DUEL]),
        (f"ID;nations;Duration (h)\n1;{T} - {S};1,5", [{"minutes": 90}]),
        (f"nations;winner\n{T} & {S} vs {A} & {O};{T}", [TEAMS]),
        (f"nations;winners\n{T}, {S}, {A}, {O};{T} and {S}", [TEAMS]),
        (f"nations;board\n{T}, {S};DUEL", [{"board": taulinor.load_board("duel"), "rules": RULES}]),
        (
            f"Game,Nation,Team,Won\n1,{T},A,x\n1,{S},A,x\n1,{A},B,\n1,{O},B,",
            [TEAMS],
        ),
        (
            "Datum;Počet kol;Minut;Hráč;Národ;Roh;Začínal;Vyhrál;Hra skončila;"
            "Co jediné byste změnili?\n"
            f"4. 3. 2026;9;40;Ana;{T};SZ;x;;poli moci;Nic\n;;;Bo;{S};JV;;ano;;\n"
            f"5. 3. 2026;;;Ana;{A};;;x;zlatem;\n;;;Bo;{O};;;;;",
            [
                DUEL
                | {"corners": ("NW", "SE"), "starter": T, "ending": "power", "rounds": 9}
                | {"minutes": 40, "notes": "Co jediné byste změnili? Nic"},
                {"date": "2026-03-05", "nations": (A, O), "winner": A, "ending": "gold"},
            ],
        ),
        (
            f"Game,Player,Nation,Result\n1,Ana,{T},L\n2,Ana,{T},draw\n1,Bo,{S},W\n2,Bo,{S},draw",
            [DUEL, DUEL | {"winner": ""}],
        ),
    ],
)
def test_a_sheet_is_read_as_it_was_meant_and_only_once(diary, read, sheet, games):
    assert (read(sheet), read(sheet)) == (len(games), 0)
    found = [{key: getattr(e, key) for key in g} for e, g in zip(diary.entries, games, strict=True)]
    assert found == games


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("no-board.csv", 'row 3: nations: .*"Smaudm". Did you mean "Smaudim"'),
        (f"people;nations\nHorak, Ivo, Mala, Eva;{T}, {S}", "row 2: people: .*4 people for 2"),
        (f"people;nations;winner\nIvo Horak, Ivo Mala;{T}, {S};Ivo", "winner: .*could be"),
        (f"nations;winner\n{T}, {S};{T}, {S}", "winner: .*more than one side"),
        (f"nations;corners;winner\n{T},{S},{A},{O};NW,NE,SE,SW;{T},{S}", "not partners"),
        (f"date;nations\n3/21/26;{T},{S}\n21/3/26;{T},{S}\n4/2/26;{T},{S}", "row 4: date: .*could"),
        (f"nations\n{T} {S}\n{A} {O}", "row 2: nations: put a comma"),
        (f"Game,Nation\n1,{T}\n2,{S}", "row 2: a game needs two to four nations, in one cell or"),
        (f"nations;minutes\n{T},{S};18:30", "minutes: must be a length"),
        (f"nations;minutes\n{T},{S};1.5", "minutes: must be a length"),
        (f"nations;ending\n{T},{S};gold or power", "ending"),
        (f"Nation,Won\n{T},x\n{S},\n{A},x\n{O},", "row 4: .*second winner, or another game"),
        (f"Game,Nation,Rounds\n1,{T},5\n1,{S},6", 'row 3: rounds: "6" differs from "5"'),
    ],
)
def test_a_doubtful_sheet_is_refused_by_its_place(diary, read, sheet, words):
    with pytest.raises(TaulinorError, match=words):
        read(sheet, None)
    assert diary.entries == []


def test_without_a_board_a_designers_own_nations_are_welcome(diary, read):
    read("nations;winner\nElves, smaudim;elves", None)
    assert diary.entries == [DiaryEntry(("Elves", S), winner="Elves")]


@pytest.mark.parametrize(
    ("meaning", "value", "spellings"),
    [
        (
            plain_date,
            "2026-03-04",
            "4.3.26|4. března 2026|st 4. 3. 2026|Wed, March 4th, 2026|4-Mar-26|46085|20260304"
            "|2026-03-04T18:05:00Z|2026.03.04|4 Mar 2026 6 pm",
        ),
        (
            minutes_in,
            75,
            "75|75.0|~75|75'|1:15|01:15:00|1h15|1 hod. 15 min|1,25 h|75:00|cca 75 minut",
        ),
        (ending_in, "last-standing", "with one side left|zbyla jedna strana|Last standing"),
        (ending_in, "unfinished", "nedohrána|Not finished|round limit"),
        (corner_in, "SW", "South-west|jz|bottom left"),
    ],
)
def test_each_spelling_of_a_value(meaning, value, spellings):
    assert {text: meaning(text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), value
    )


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_note_with_a_blank_line_comes_back_once_and_whole(diary, tmp_path, name):
    (tmp_path / "diary").mkdir()
    shutil.copy(INPUTS / "own-sheet.toml", tmp_path / "diary")
    path, other = diary.write(tmp_path / name), Diary(tmp_path / "other")
    assert (diary.read(path, BOARD), other.read(path)) == (0, 1)
    for each in (diary, other):
        assert [e.notes for e in each.entries] == ["A slow start.\n\nThe houses decided it."]


def test_a_sheet_of_the_release_without_ids_adds_nothing_to_its_diary(diary, tmp_path):
    shutil.copytree(INPUTS / "format-1/diary", tmp_path / "diary")
    assert diary.read(INPUTS / "format-1/playtests.csv", BOARD) == 0


WORDS = st.lists(st.sampled_from([*'aŽ,;"&=-?(\n ', " vs ", "n/a", "\n\n"]), max_size=6).map(
    "".join
)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, WORDS, WORDS), min_size=1, max_size=3))
def test_any_names_and_notes_survive_a_sheet(games):
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Diary(folder), Diary(Path(folder, "theirs"))
        for *people, notes in games:
            ours.add(None, None, nations=(T, S), people=people, notes=notes, winner=S)
        path = ours.write(Path(folder, "a.csv"))
        assert (ours.read(path), theirs.read(path)) == (0, len(games))
        assert [(e, e.id) for e in theirs.entries] == [(e, e.id) for e in ours.entries]


ROW = {"date": "2026-03-04", "minutes": 40, "notes": "a close game", **DUEL}


@pytest.mark.parametrize(
    "typo",
    [
        {"notes": "a clsoe game"},
        {"notes": ""},
        {"people": ("Anna", "Bo"), "notes": "a close gam"},
        {"minutes": 400},
        {"winner": T},
    ],
)
def test_a_corrected_row_without_an_id_is_the_same_game(diary, read, typo):
    diary.add(BOARD, RULES, **ROW | typo | {"rounds": 7})
    (before,) = diary.entries
    with pytest.warns(TaulinorWarning, match="differs from the diary in 1 game: row 2"):
        assert read("corrected-row.csv") == 0
    assert diary.entries == [before]
    assert read("corrected-row.csv", differing="replace") == 0
    assert [(e, e.id) for e in diary.entries] == [(dataclasses.replace(before, **ROW), before.id)]


@pytest.mark.parametrize(
    "other",
    [
        {"date": "2026-03-11"},
        {"people": ("Cy", "Di")},
        {"minutes": 25, "notes": "the rematch"},
        {"winner": T, "minutes": 55},
    ],
)
def test_a_like_game_is_another_game(diary, read, other):
    diary.add(BOARD, RULES, **ROW | other)
    assert read("corrected-row.csv") == 1


def test_a_row_with_an_id_is_its_game_however_it_was_changed(diary, read, tmp_path):
    diary.add(BOARD, RULES, **ROW)
    head, row = diary.write(tmp_path / "b.csv").read_text("utf-8").splitlines()
    assert read(f"{head}\n{row.replace('2026-03-04', '3/4/2026')}") == 0  # as Excel saves it
    changed = row.replace("03-04", "05-06").replace("Ana", "Cy").replace("a close", "no")
    assert read(f"{head}\n{changed}", differing="replace") == 0
    assert [(e.date, e.people) for e in diary.entries] == [("2026-05-06", ("Cy", "Bo"))]
    # A row that was copied, id and all, to begin another game.
    copied = f"{head}\n{row}\n{changed}\n{changed}"
    assert (read(copied), read(copied), len(diary.entries)) == (1, 0, 2)


def test_a_sheet_read_in_two_folders_gives_its_games_the_same_ids(diary, read, tmp_path):
    read("duration.csv")
    (other := Diary(tmp_path / "other")).read(INPUTS / "duration.csv", "duel")
    assert [e.id for e in other.entries] == [e.id for e in diary.entries]


@pytest.mark.parametrize(
    ("answer", "notes"), [("replace", ["a close game"]), ("add", ["a clsoe game", "a close game"])]
)
def test_the_page_asks_about_a_row_that_differs(diary, tmp_path, answer, notes):
    diary.add(None, None, **ROW | {"notes": "a clsoe game"})
    page = DiaryPage(BOARD, folder=tmp_path)
    upload = Command("upload", "a.csv", {}, (INPUTS / "corrected-row.csv").read_bytes())
    page.dispatch(upload)
    assert "clsoe" in notice(page) and len(diary.entries) == 1
    do(page, "differing", answer)
    page.dispatch(upload)
    assert [entry.notes for entry in diary.entries] == notes and "differs" not in notice(page)
