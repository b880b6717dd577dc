"""Files as people make them: a value is read as its author meant it, or they are told."""

import dataclasses
import re
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from taulinor import (
    Board,
    TaulinorError,
    TaulinorWarning,
    check,
    load_board,
    load_record,
    load_rules,
    read_cards,
)
from taulinor.board.shapes import as_drawn
from taulinor.cli import main
from taulinor.errors import collected_warnings
from taulinor.files.shipped import files_in
from taulinor.files.text import decode
from taulinor.storage.cards.card_sheet import sheet_bytes
from taulinor.widgets import Editor
from taulinor.widgets.core.commands import Command

from .driving import do, notice, offered, press
from .guards import caught

INPUTS = Path(__file__).parent / "inputs"
RULES = load_rules()
NUMBERS = ("copies", "cost", "strength", "health", "shield", "ranged", "abilities")
CHEAPER = {"tau-turma": {"cost": 3}}


def changes(rules):
    """For each of the standard cards that differs: its new values, or None if it is gone."""
    found = dict.fromkeys(RULES.cards.keys() - rules.cards.keys())
    for key in RULES.cards.keys() & rules.cards.keys():
        old, new = (dataclasses.asdict(each.cards[key]) for each in (RULES, rules))
        if different := {name: new[name] for name in NUMBERS if new[name] != old[name]}:
            found[key] = different
    return found


@pytest.mark.parametrize(
    ("name", "expected", "told"),
    [
        ("resaved-with-semicolons.csv", {}, []),
        ("merged-cells.xlsx", {"tau-turma": {"shield": 1}, "tau-macil": {"shield": 1}}, []),
        (
            "short-row.csv",
            {},
            ["row 2: .* shield, ranged or abilities"],
        ),
        (
            "atk-def.csv",
            {"tau-turma": {"strength": 3}, "tau-macil": {"shield": 1}, "tau-quinga": {"shield": 2}},
            [],
        ),
        ("abilities-on-two-lines.csv", {"tau-turma": {"abilities": ("taunt", "pierce")}}, []),
        ("components-tab.xlsx", CHEAPER, ['sheet "Resources", row 2 .* "Gold coin"']),
        (
            "back-and-blank-rows.csv",
            {"tau-turma": {"copies": 7}, "tau-macil": {"copies": 4}},
            ['row 5 .* "Back" and "Blank"'],
        ),
        ("name-and-card-columns.xlsx", CHEAPER, ['cell I1: the column "Card"']),
        ("value-column.csv", CHEAPER, ['cell D1: the column "Est. Value"']),
        ("formula-empty-result.xlsx", {}, []),
        ("formula-float.xlsx", CHEAPER, []),
        ("cp1252.csv", {}, ["read as Windows-1252 .* line 2"]),
        (
            "keywords.csv",
            {},
            ['cell G1: the column "Types"'],
        ),
    ],
)
def test_a_sheet_is_read_as_meant_and_the_rest_is_told(name, expected, told):
    with collected_warnings() as messages:
        assert changes(read_cards(INPUTS / name)) == expected
    assert len(messages) == len(told)
    for pattern, message in zip(told, messages, strict=True):
        assert re.search(f"{name}: .*{pattern}", message)


def test_keywords_are_abilities():
    with collected_warnings():
        cards = read_cards(INPUTS / "keywords.csv").cards
    assert (cards["yew-archer"].abilities, cards["oak-guard"].abilities) == (
        ("pierce",),
        ("taunt",),
    )


@pytest.mark.parametrize(
    ("load", "name", "message"),
    [
        (load_board, "pasted-empty-cell.toml", "field d3 is an empty cell"),
        (load_board, "tiled.tmx", "this is not a Taulinor board. One is"),
        (load_board, "map-no-quotes.toml", 'line 3.* a map need """'),
        (load_rules, "accented-id.toml", "line 3.* accents needs double quotes"),
        (load_rules, "backslash-base.toml", "line 2.* Windows path"),
        (read_cards, "ref-error-name.xlsx", "cell B2 .*#REF!"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(load, name, message):
    with pytest.raises(TaulinorError, match=f"{name}: .*{message}"):
        load(INPUTS / name)


def test_a_guess_is_a_warning_in_python_and_a_line_from_a_command(capsys):
    with pytest.warns(TaulinorWarning, match="line 2.* Windows path"):
        assert load_board(INPUTS / "backslash-name.toml").name == "forest\\river"
    assert main(["check", "duel", "--json", "--rules", str(INPUTS / "thousands-dot.toml")]) == 0
    printed = capsys.readouterr()
    assert re.fullmatch(r"Warning: .*line 4.* read as 1\. .* write 1000\.\n", printed.err)
    assert printed.out.startswith("{")


def test_a_comment_may_follow_the_word_moves():
    assert len(load_record(INPUTS / "moves-comment.game").main_line()) == 4


@pytest.mark.parametrize("name", ["no-nations.toml", "one-nation.toml"])
def test_too_few_nations_stop_check_as_they_stop_fairness(name, capsys):
    for command, code in (("check", 1), ("fairness", 2)):
        assert main([command, "duel", "--rules", str(INPUTS / name)]) == code
        assert "2 players need a nation each" in "".join(capsys.readouterr())


def test_the_other_stagger_is_a_problem_that_can_be_mended():
    drawn, meant = (load_board(INPUTS / f"other-stagger{end}.toml") for end in ("", "-meant"))
    assert drawn.corners["NW"] == ("a1", "b1", "a2", "b2")
    assert [problem.name for problem in check(drawn)] == ["other-stagger"]
    assert as_drawn(drawn).rows == meant.rows
    assert check(as_drawn(drawn)) == check(meant) == []


@pytest.mark.parametrize(
    "text",
    [
        "NW\t.\tFH2\n.\tP\tSE",
        "\tNW\t.\tFH2\t\t\n\t\t.\tP\tSE\n",
        "NW\t\t.\t\tFH2\n\t.\t\tP\t\tSE",
        "NW  .  FH2\n\t.  P  SE",
    ],
)
def test_tabs_that_only_indent_or_align_mean_nothing(text):
    with warnings.catch_warnings(action="error"):
        assert Board.from_map(text) == Board.from_map("NW . FH2\n. P SE")


# Not "kůň" alone, whose bytes are as good a Western "kùò".
CZECH = st.lists(st.sampled_from(["Příliš", "žluťoučký kůň", "úpěl", "ďábelské", "Les", "3"]))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(CZECH)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"]
)
def test_short_czech_files_read_in_every_encoding(encoding, words):
    text = f'format = 1\nname = "{" ".join(words)}"\n'
    with collected_warnings() as told:
        assert decode(text.encode(encoding)) == text
    assert bool(told) == (encoding == "cp1250" and not text.isascii())


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("▸×–é’ 😀Ελ中žščř§°a", max_size=12), st.sampled_from([0, 1, 300]))
def test_utf_8_is_never_taken_for_another_encoding(note, lines):
    text = "cost = 2\n" * lines + f"note = '{note}'\n"
    with collected_warnings() as told:
        assert decode(text.encode()) == text
    assert not told


def test_one_stray_byte_in_utf_8_is_told():
    with pytest.warns(TaulinorWarning, match="not UTF-8"):
        decode('name = "Les žije"\n# '.encode() + b"\xe9\n")
    with pytest.raises(TaulinorError, match="stray byte"):  # neither code page has 0x81
        decode('name = "Kůň"\n# '.encode() + b"\x81\n")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Chevalier de la forêt", "cp1252"),
        ("Señor del bosque", "cp1252"),
        ("Città perduta", "cp1252"),
        ("Lučištník", "cp1250"),
        ("Těžkooděnec", "cp1250"),
        ("Лучник из тёмного леса", "utf-16"),
        ("นักธนูแห่งป่าลึกลับ", "utf-16"),
        ("นักธนูแห่งป่าลึกลับ", "utf-16-be"),
    ],
)
def test_one_accented_name_among_our_own_words_is_read_right(name, encoding):
    for ours in (sheet_bytes(RULES, ".csv").decode("utf-8-sig"), RULES.to_toml()):
        text = ours.replace("Tau di Turma", name)
        with collected_warnings():
            assert decode(text.encode(encoding)) == text


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "cost = 2\n" * 100_000 + "# kůň"
    assert decode(text.encode()) == text


def test_the_twins_that_macos_leaves_are_hidden(tmp_path):
    for name in ("._a.toml", "a.toml", "B.TOML"):
        (tmp_path / name).touch()
    assert {path.name for path in files_in(tmp_path, ".toml")} == {"a.toml", "B.TOML"}


def test_a_widget_shows_warnings_on_its_page_however_the_file_came(tmp_path):
    board, rules = INPUTS / "backslash-name.toml", INPUTS / "thousands-dot.toml"
    with warnings.catch_warnings(action="error", category=TaulinorWarning):
        assert "Windows path" in notice(Editor(board, folder=tmp_path))
        editor = Editor("duel", rules, folder=tmp_path)
        assert "write 1000" in notice(editor)
        editor.board = board
        assert "Windows path" in notice(editor)
        do(editor, "dismiss")
        editor.dispatch(Command("upload", "a.toml", {}, board.read_bytes()))
        assert "a.toml: line 2" in notice(editor)


def test_the_editor_takes_a_pasted_map_and_mends_its_stagger_in_one_click(tmp_path):
    editor = Editor(INPUTS / "other-stagger.toml", folder=tmp_path)
    press(editor, "as-drawn")
    assert editor.board.rows == load_board(INPUTS / "other-stagger-meant.toml").rows
    assert not offered(editor, "as-drawn")
    do(editor, "paste", map="NW\t.\tF\r\n.\t\tSE\r\n")
    assert "field b2 is an empty cell" in caught()
    do(editor, "paste", map="NW\t.\tF\r\n.\t2\tSE\r\n")
    assert editor.board.rows == Board.from_map("NW . F\n. 2 SE").rows
