"""Files as people really save them, broken files, limits, and saves that lose nothing."""

import codecs
import os
import shutil
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st

from taulinor import Board, TaulinorError, check, load_board, load_rules
from taulinor.board.file import MAX_FIELDS
from taulinor.draw.board import board_svg
from taulinor.files import shipped
from taulinor.files.text import MAX_FILE_BYTES
from taulinor.rules import parts

BOARD_TEXT = '''format = 1
name = "Žluťoučký kůň"
map = """
NW  .   FH  2
  M   P   -   SE
"""
'''
RULES_TEXT = """format = 1
name = "Žluťoučký kůň"
base = "standard"

[settings]
death = "reach"
ranged_blocked = true

[cards.smau-dnag]
cost = 17
"""
BOARD = Board.from_map("NW . FH 2\nM P - SE", "Žluťoučký kůň")
RULES = load_rules("standard").changed(
    name="Žluťoučký kůň",
    settings={"death": "reach", "ranged_blocked": True},
    cards={"smau-dnag": {"cost": 17}},
)


def with_letters(change):
    return lambda text: change(text).replace(change(BOARD.name), BOARD.name).encode()


WAYS_TO_SAVE = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16 with crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1250": lambda text: text.encode("cp1250"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "blank rows": lambda text: text.replace("\n", "\n\n  \n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "curly quotes": lambda text: text.replace('"', "\u201d").encode(),
    "upper case": with_letters(str.upper),
    "lower case": with_letters(str.lower),
    "title case": with_letters(str.title),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.toml"


def refusal(load, path, content):
    """Why this content is refused: one line, which names the file first."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(TaulinorError) as error:
        load(path)
    message = str(error.value)
    assert message.startswith(f"{path}: ")
    assert "\n" not in message
    return message.removeprefix(f"{path}: ")


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_board_reads_like_a_clean_one_and_can_be_edited(path, way):
    path.write_bytes(WAYS_TO_SAVE[way](BOARD_TEXT))
    assert load_board(path) == BOARD
    load_board(path).paint("b1", gold=4).save(path, overwrite=True)
    assert load_board(path) == BOARD.paint("b1", gold=4)


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_rule_set_reads_like_a_clean_one(path, way):
    path.write_bytes(WAYS_TO_SAVE[way](RULES_TEXT))
    assert load_rules(path) == RULES


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("FH", "FX", ["field c1", '"X" is not a mark']),
        ("FH", "FM", ["field c1", "one terrain"]),
        (" 2", " 12", ["field d1", "1 to 9"]),
        (" 2", " 0", ["field d1", "1 to 9"]),
        ("SE", "ES", ["field d2", 'Did you mean "SE"?']),
        ("M   P", "M,P", ["field a2", "spaces"]),
        ("name", "nmae", ['"nmae"', 'Did you mean "name"?']),
        ("map", "maps", ['"maps"', 'Did you mean "map"?']),
        ("format = 1", "", ['"format" is missing']),
        ("format = 1", "format = 4\nrivers = 3", ["format 4", "newer"]),
        ("format = 1", "format = 1\nformat = 1", ["line 2", "twice"]),
        ("format = 1", "format = 1\nFormat = 1", ['"Format"', "twice"]),
        ('"Žluťoučký kůň"', "Horse", ["line 2", "quotes"]),
        ('"Žluťoučký kůň"', "7", ["name", "text"]),
        ('SE\n"""', "SE", ["closing quotes"]),
    ],
)
def test_a_broken_board_says_where_and_why(path, right, wrong, words):
    message = refusal(load_board, path, BOARD_TEXT.replace(right, wrong))
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("death", "daeth", ["[settings]", '"daeth"', 'Did you mean "death"?']),
        ('"reach"', '"raech"', ["[settings]", "death", 'Did you mean "reach"?']),
        ("true", "2", ["ranged_blocked", "true or false"]),
        ("[settings]", "[setings]", ['Did you mean "settings"?']),
        ("smau-dnag", "smau-dang", ["[cards.smau-dang]", 'Did you mean "smau-dnag"?']),
        ("cost", "cots", ["[cards.smau-dnag]", 'Did you mean "cost"?']),
        ("17", "-1", ["[cards.smau-dnag]", "cost", "not -1"]),
        ("17", "2.5", ["cost", "whole number"]),
        ("17", "2,5", ["line 10", "decimal comma"]),
        ("17", "true", ["cost", "whole number"]),
        ("17", "nan", ["cost", "whole number"]),
        ("cost = 17", 'abilities = ["tuant"]', ["abilities", 'Did you mean "taunt"?']),
        ("cost = 17", 'nation = "smaudin"', ["nation", 'Did you mean "smaudim"?']),
        ("cost = 17", "health = 0", ["[cards.smau-dnag]", "health", "reach"]),
        ('"standard"', '"standrad"', ["base", 'Did you mean "standard"?']),
        ('"standard"', '"mine.toml"', ["base", "its own base"]),
        ('base = "standard"', "", ['base = "standard"']),
        ("format = 1", "format = 3\nleaders = 4", ["format 3", "newer"]),
    ],
)
def test_a_broken_rule_set_says_where_and_why(path, right, wrong, words):
    message = refusal(load_rules, path, RULES_TEXT.replace(right, wrong))
    assert [word for word in words if word not in message] == []


def test_the_wrong_kind_of_file_is_named_for_what_it_is(path):
    assert "this is a rule set" in refusal(load_board, path, RULES_TEXT)
    assert "this is a board" in refusal(load_rules, path, BOARD_TEXT)
    assert "not a text file" in refusal(load_board, path, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "missing" in refusal(load_board, path, "")
    with pytest.raises(TaulinorError, match="folder"):
        load_board(path.parent)


def test_a_missing_file_suggests_the_nearest(path):
    BOARD.save(path)
    with pytest.raises(TaulinorError, match=r"no such board\. Did you mean .*mine\.toml"):
        load_board(path.with_name("mien.toml"))
    with pytest.raises(TaulinorError, match='Did you mean "symmetric"'):
        load_board("symetric")


def test_the_limits_are_at_least_those_promised():
    assert MAX_FIELDS >= 1_000
    assert min(parts.MAX_HAND, parts.MAX_ARMY, parts.MAX_DECK) >= 30


def test_a_board_loads_up_to_the_limit_and_no_further(path):
    text = 'format = 1\nmap = "{}"'
    path.write_text(text.format(". " * MAX_FIELDS))
    assert len(load_board(path).fields) == MAX_FIELDS
    too_many = text.format(". " * (MAX_FIELDS + 1))
    assert f"limit is {MAX_FIELDS:,}" in refusal(load_board, path, too_many)
    assert "limit" in refusal(load_board, path, text.format("- " * 100_000))


@pytest.mark.parametrize(
    ("table", "key", "limit"),
    [
        ("settings", "hand_limit", parts.MAX_HAND),
        ("settings", "start_hand", parts.MAX_HAND),
        ("settings", "army_limit", parts.MAX_ARMY),
        ("settings", "round_limit", parts.MAX_ROUNDS),
        ("abilities.speed", "steps", parts.MAX_STEPS),
        ("abilities.speed", "attacks", parts.MAX_ATTACKS),
        ("cards.tau-macil", "strength", parts.MAX_NUMBER),
    ],
)
def test_a_number_past_its_limit_is_refused_with_the_limit(path, table, key, limit):
    text = f'format = 1\nbase = "standard"\n[{table}]\n{key} = {limit + 1}'
    message = refusal(load_rules, path, text)
    assert message.startswith(f"[{table}]: {key}: ")
    assert f"to {limit:,}" in message


@pytest.mark.parametrize("load", [load_board, load_rules])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (MAX_FILE_BYTES + 1), "too large"),
        ("a = " + "[" * 5_000, "nested too deeply"),
        ("a = " + "9" * 5_000, "too long"),
        ("a." * 5_000 + "a = 1", "too many dots"),
        ('# """\n' + "a." * 5_000 + 'a = 1\n# """', "too many dots"),
    ],
    ids=["large", "deep", "long", "dotted", "dotted between comments"],
)
def test_outsized_files_are_refused(path, load, text, cause):
    assert cause in refusal(load, path, text)


@pytest.mark.parametrize(("value", "load"), [(BOARD, load_board), (RULES, load_rules)])
def test_saving_overwrites_only_on_request(path, value, load):
    path.write_text("precious")
    with pytest.raises(TaulinorError, match="already exists"):
        value.save(path)
    assert path.read_text() == "precious"
    assert load(value.save(path, overwrite=True)) == value
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("precious")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(TaulinorError, match=r"mine\.toml: could not be saved \(no space"):
        BOARD.save(path, overwrite=True)
    assert path.read_text() == "precious"
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_appears_during_a_save_is_not_overwritten(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: path.write_text("got there first"))
    with pytest.raises(TaulinorError, match="already exists"):
        BOARD.save(path)
    assert path.read_text() == "got there first"


def test_a_name_that_begins_with_a_tilde_saves_and_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    BOARD.save("~sketch.toml")
    assert load_board("~sketch.toml") == BOARD


@pytest.mark.parametrize("folder", ["BOARDS", "RULE_SETS"])
def test_shipped_files_are_never_altered(tmp_path, monkeypatch, folder):
    stand_in = shutil.copytree(getattr(shipped, folder), tmp_path.resolve() / "shipped")
    monkeypatch.setattr(shipped, folder, stand_in)
    before = (stand_in / "standard.toml").read_bytes()
    with pytest.raises(TaulinorError, match="never altered"):
        BOARD.save(stand_in / ".." / "shipped" / "standard.toml", overwrite=True)
    assert (stand_in / "standard.toml").read_bytes() == before


SCRAPS = [
    *"\"'\\\n\r\t\0\x0c\x85\u2028\ufeff\uffff #=.-[]{},<&09FHPß",
    *['"""', " NW ", " - ", "\\u0000", "\\n", "[[cards]]\n", "[map]\n", "1e999", "1979-05-27"],
    *['note = "<b>"\n', "note = ''\n", "name.x = 1\n", "nations = 1\n", "stated = [1]\n"],
]


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        at = draw(st.sampled_from([at, text.rfind("\n", 0, at) + 1]))
        text = text[:at] + draw(st.sampled_from(SCRAPS)) + text[at + draw(st.integers(0, 2)) :]
    data = text.encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1250"])), "replace")
    return data[: draw(st.sampled_from([None, None, None, -1, -9]))]


@pytest.mark.slow
@pytest.mark.parametrize(("load", "text"), [(load_board, BOARD_TEXT), (load_rules, RULES_TEXT)])
def test_a_damaged_file_is_refused_or_else_works(path, load, text):
    @settings(derandomize=True, deadline=None, max_examples=150)
    @given(damaged(text))
    def attempt(data):
        path.write_bytes(data)
        try:
            value = load(path)
        except TaulinorError as error:
            assert str(error).startswith(str(path))
            return
        assert load(value.save(path, overwrite=True)) == value
        if isinstance(value, Board):
            assert ElementTree.fromstring(board_svg(value)).tag.endswith("svg")
            assert all(problem.message for problem in check(value, RULES))

    attempt()
