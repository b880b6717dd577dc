"""The playtest diary."""

import dataclasses
import itertools

import pytest

import taulinor
from taulinor import Diary, DiaryEntry, TaulinorError, TaulinorWarning
from taulinor.diary.expectations import Expectation, verdict_on
from taulinor.diary.proposal import next_game
from taulinor.experiments.changes import Variant
from taulinor.widgets import DiaryPage, PlayTable

from .driving import SEATS, do, shown, start

BOARD, RULES = taulinor.load_board("duel"), taulinor.load_rules()
PAIR = ("Tauredar", "Smaudim")
GAME = {
    "date": "2026-03-31",
    "people": ("=Žofie", "<b>Olin"),
    "nations": PAIR,
    "corners": ("NW", "SE"),
    "starter": "Smaudim",
    "winner": "Tauredar",
    "ending": "gold",
    "rounds": 12,
    "minutes": 35,
    "notes": 'Long,\nbut "close".',
    "changed": "+1 gold",
}


@pytest.fixture
def diary(tmp_path):
    return Diary(tmp_path)


def test_a_game_keeps_its_facts_its_board_and_its_rules(diary, tmp_path):
    rules = taulinor.load_rules("expansion")
    assert diary.add(BOARD, rules, **GAME).read_text("utf-8").startswith("format = 2")
    assert Diary(tmp_path).entries == [DiaryEntry(**GAME, board=BOARD, rules=rules)]
    assert diary.table.loc[1, ["nations", "minutes", "board"]].tolist() == [
        "Tauredar, Smaudim",
        35,
        "Duel",
    ]


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx"])
def test_a_sheet_brings_the_same_games_once(diary, tmp_path, name):
    for facts in (GAME, GAME, {"nations": PAIR}):
        diary.add(BOARD, RULES, **facts)
    path, other = diary.write(tmp_path / name), Diary(tmp_path / "other")
    assert (other.read(path, BOARD), other.read(path, BOARD)) == (3, 0)
    assert other.entries == diary.entries
    with pytest.raises(TaulinorError, match="already"):
        diary.write(path)


def test_a_sheet_as_people_type_it(diary, tmp_path):
    text = "Naše hry\r\n\r\nDatum;Hráči;Národy;Vítěz;Minuty\r\n"
    text += "31. 3. 2026;Eva, Jan;tauredar, smaudim;jan;40\r\n"
    (tmp_path / "a.csv").write_text(text, "utf-16")
    diary.read(tmp_path / "a.csv", BOARD)
    assert diary.entries == [
        DiaryEntry(
            PAIR,
            "2026-03-31",
            ("Eva", "Jan"),
            winner="Smaudim",
            minutes=40,
            board=BOARD,
            rules=RULES,
        )
    ]


@pytest.mark.parametrize("date", ["21 Mar 2026", "March 21, 2026", "21/3/2026"])
def test_a_plain_date_is_read_and_a_total_passed_over(diary, tmp_path, date):
    (tmp_path / "a.csv").write_text(f"date;nations;minutes\n{date};Tauredar, Smaudim;9\nTotal;;9")
    with pytest.warns(TaulinorWarning, match="row 3: passed over"):
        diary.read(tmp_path / "a.csv")
    assert [entry.date for entry in diary.entries] == ["2026-03-21"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ('3/4/2026,"Tauredar,Smaudim",', "2026-03-04 or 2026-04-03"),
        (',"Tauredar,Smaudim",Arzahag', "winner.*did not play"),
        (',"Tauredar,Smaudin",', "Smaudim"),
        (",Tauredar,Smaudim,Smaudim", "quotation marks"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_added(diary, tmp_path, row, words):
    (tmp_path / "a.csv").write_text(f'date,nations,winner\n,"Arzahag,Smaudim",\n{row}')
    with pytest.raises(TaulinorError, match=f"a.csv: row 3.*{words}"):
        diary.read(tmp_path / "a.csv", BOARD)
    assert diary.entries == []


def test_a_damaged_game_is_told_and_neither_hides_the_rest_nor_is_overwritten(diary):
    path = diary.add(BOARD, RULES, **GAME)
    path.write_text("nations = ")
    diary.add(BOARD, RULES, **GAME)
    with pytest.warns(TaulinorWarning, match=path.name):
        assert len(diary.entries) == 1
    assert path.read_text() == "nations = "


def test_versions_say_what_changed_between_them(diary):
    for rules in (RULES, RULES, RULES.changed(cards={"tau-macil": {"cost": 3}})):
        diary.add(BOARD, rules, nations=PAIR)
    assert diary.versions["games"].tolist() == ["1–2", "3"]
    assert "Tau di Macil" in diary.versions["changes"][2]


@pytest.mark.parametrize(
    ("wins", "games", "answer"),
    [
        (1, 3, "There are too few"),
        (35, 50, "People and bots agree"),
        (2, 12, "People and bots disagree"),
    ],
)
def test_people_against_bots_who_expect_seven_in_ten(wins, games, answer):
    entries = [DiaryEntry(PAIR, winner=PAIR[number >= wins]) for number in range(games)]
    expected = dict.fromkeys(entries, Expectation({"Tauredar": 0.7, "Smaudim": 0.3}, 200))
    assert verdict_on(entries, expected)[0].startswith(answer)


@pytest.mark.compiled
def test_the_bots_expect_the_corner_with_the_gold_to_win(diary):
    board = taulinor.Board.from_map("NW9 NWP - SE SE")
    for nations in (PAIR, PAIR[::-1]):
        diary.add(board, RULES, nations=nations, corners=["NW", "SE"])
    table = diary.compare(20, progress=False)
    assert table["favourite"].tolist() == list(PAIR) and (table["low"] > 0.5).all()


def test_following_the_proposals_tries_every_duel_and_then_every_table(diary):
    for _ in range(9):
        diary.keep(diary.next_game("standard").entry)
    duels = {frozenset(entry.nations) for entry in diary.entries[:6]}
    assert duels == set(map(frozenset, itertools.combinations(RULES.nation_names, 2)))
    assert [(len(e.nations), e.teams) for e in diary.entries[6:]] == [
        (4, True),
        (4, False),
        (3, False),
    ]


def test_the_authors_twelve_hold_only_what_he_recorded():
    example = Diary.example()
    assert len(example.entries) == 12
    assert [entry.winner for entry in example.entries] == ["Smaudim"] + [""] * 11
    assert not any(e.people or e.date or e.minutes or e.board or e.rules for e in example.entries)
    assert set(example.next_game("standard").entry.nations) in (
        {"Tauredar", "Arzahag"},
        {"Smaudim", "Orontrim"},
    )
    with pytest.raises(TaulinorError, match="example"):
        example.add(BOARD, RULES, nations=PAIR)


def test_a_finished_game_goes_in_by_one_click_and_only_once(diary, tmp_path):
    table = PlayTable(BOARD, RULES.changed(settings={"round_limit": 1}), folder=tmp_path)
    start(table)
    for command in ("hand-over", "end-turn", "hand-over", "end-turn", "diary", "diary"):
        do(table, command)
    (entry,) = diary.entries
    assert (dict(zip(entry.corners, entry.nations, strict=True)), entry.ending) == (
        SEATS,
        "unfinished",
    )


def type_into(page, values):
    """Each command also carries a box that is behind with its answers."""
    for name, value in values.items():
        do(page, "write", name, **{"minutes": "3", name: value})


def test_the_page_edits_a_game_and_keeps_names_as_text(diary, tmp_path):
    path, page = diary.add(BOARD, RULES, **GAME), DiaryPage(BOARD, folder=tmp_path)
    assert "&lt;b&gt;Olin" in shown(page) and "<b>Olin" not in shown(page)
    (before,) = diary.entries
    seats = {f"{key} {n}": "" for key in ("nation", "corner") for n in range(4)}
    do(page, "edit-entry", path.name)
    do(page, "choose", **seats | {"nation 0": "Tauredar", "nation 2": "Smaudim"})
    type_into(page, {"minutes": "50", "person 0": ""})
    do(page, "keep")
    assert diary.entries == [dataclasses.replace(before, minutes=50, people=(), corners=())]


def test_a_renamed_nation_keeps_its_games(diary):
    diary.add(BOARD, RULES, **GAME)
    renamed = RULES.changed(nations={RULES.nation_id("Tauredar"): {"name": "Elves"}})
    assert diary.entries[0].nations_in(renamed) == ("Elves", "Smaudim")
    assert next_game(diary.entries, Variant(BOARD, renamed)).entry.nations == ("Elves", "Arzahag")


def test_a_half_entered_game_outlasts_another_games_form_and_a_reload(diary, tmp_path):
    path, page = diary.add(BOARD, RULES, **GAME), DiaryPage(BOARD, folder=tmp_path)
    typed = {"notes": "Olin never left his corner", "minutes": "37", "person 1": "Jana"}
    type_into(page, typed)
    do(page, "choose", winner="Arzahag", minutes="3")
    do(page, "edit-entry", path.name)
    type_into(page, {"notes": "About the older game"})
    do(page, "cancel")
    for each in (page, DiaryPage(BOARD, folder=tmp_path)):
        for value in (typed["notes"], 'value="37"', 'value="Jana"', "selected>Arzahag won"):
            assert value in shown(each)
    do(page, "keep")
    assert diary.entries[-1].minutes == 37
    assert 'value="37"' not in shown(DiaryPage(BOARD, folder=tmp_path))


def test_a_half_entered_game_is_kept_as_shown_when_a_nation_is_renamed(diary, tmp_path):
    page = DiaryPage(BOARD, folder=tmp_path)
    type_into(page, {"minutes": "37"})
    page.rules = RULES.changed(nations={RULES.nation_id("Tauredar"): {"name": "Elves"}})
    assert "selected>Elves<" in shown(page)
    do(page, "keep")
    assert [(each.nations, each.minutes) for each in diary.entries] == [(("Elves", "Smaudim"), 37)]
