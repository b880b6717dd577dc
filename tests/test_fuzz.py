"""Whatever is done to a valid file, it is refused with a TaulinorError, or else it works.

For a longer search with fresh luck: TAULINOR_FUZZ=20000 pytest tests/test_fuzz.py
"""

import os
import re

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import taulinor
from taulinor import TaulinorError
from taulinor.draw.board import board_svg
from taulinor.records.file import load_record
from taulinor.records.steps import steps_along

LONG_RUN = int(os.environ.get("TAULINOR_FUZZ", 0))

VALUES = [
    *["0", "-1", "1", "7", "1.5", "1e400", "nan", "-inf", "9" * 30, "0x10", "true", "false"],
    *['""', '" "', '"NW"', '"a1"', '"zz99"', '"standard"', '"tau-turma"', '"Tauredar"', '"."'],
    *['"\\u0000"', '"²"', '"ß"', '"~"', f'"{"x" * 300}"', "1979-05-27", "07:32:00"],
    *["[]", "[[]]", "[1]", "[{}]", '["NW"]', '["tau-turma"]', "{}", "{ NW = 1 }", "{ a = [] }"],
]
WORDS = [
    *["", "NW", "SW", "a1", "a0", "b²", "z" * 50, "FM", "HP9", "-", ".", "(", ")", "#", "!?"],
    *["end", "move", "attack", "recruit", "arrow", "highlight", "base", "position", "decks"],
    *["restrictions", "bots", "settings", "cards", "[", "]", '"""', "=", "\n", "\u2028", "İ"],
]
VALUE = r'(?<== )(?:"[^"\n]*"|\[[^\n\]]*\]|\{[^\n]*\}|[\w.-]+)'
MISHAPS = [
    (VALUE, st.sampled_from(VALUES)),
    (VALUE, st.sampled_from(VALUES)),
    (r"[\w-]+", st.sampled_from(WORDS)),
    (r"(?m)^.+\n", st.sampled_from(["", r"\g<0>\g<0>", "(\n", ")\n"])),
    (r"(?m)^\[([\w.-]+)\]\n(?:.+\n)*", st.sampled_from(VALUES).map(lambda v: rf"\1 = {v}\n")),
    (r"(?s).", st.text(st.characters(codec="utf-8", exclude_characters="\\"), max_size=2)),
]


@st.composite
def damaged(draw, texts):
    text, luck = draw(st.sampled_from(texts)), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        pattern, replacements = luck.choice(MISHAPS)
        if places := list(re.finditer(pattern, text)):
            place = luck.choice(places)
            new = place.expand(draw(replacements).replace("\\u", "\\\\u"))
            text = text[: place.start()] + new + text[place.end() :]
    return text


def use_board(board, path):
    taulinor.check(board)
    board_svg(board)
    assert taulinor.load_board(board.save(path, overwrite=True)) == board


def use_rules(rules, path):
    taulinor.check("duel", rules)
    assert taulinor.load_rules(rules.save(path, overwrite=True)) == rules


def use_record(record, path):
    for step in steps_along(record.main_line()):
        step.sentences(())
    again = load_record(record.save(path, overwrite=True))
    assert again.game().snapshot() == record.game().snapshot()


CHANGES = """format = 1
name = "Hard hitters"
base = "standard"

[settings]
death = "reach"

[cards.smau-dnag]
cost = 3
abilities = []
"""
EXAMPLES = ("01-first-turn", "06-taunt", "11-last-standing")
READERS = {
    "board": (taulinor.load_board, use_board, [taulinor.load_board("duel").to_toml()]),
    "rules": (taulinor.load_rules, use_rules, [CHANGES, taulinor.load_rules().to_toml()]),
    "record": (load_record, use_record, [load_record(name).to_text() for name in EXAMPLES]),
}


@pytest.mark.parametrize("kind", READERS)
def test_the_undamaged_files_work(tmp_path, kind):
    load, use, texts = READERS[kind]
    for text in texts:
        (tmp_path / "whole").write_bytes(text.encode())
        use(load(tmp_path / "whole"), tmp_path / "again")


@pytest.mark.slow
@pytest.mark.parametrize("kind", READERS)
@settings(
    max_examples=LONG_RUN or 60,
    derandomize=not LONG_RUN,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_only_a_taulinor_error_comes_out(tmp_path, kind, data):
    load, use, texts = READERS[kind]
    path = tmp_path / "damaged"
    path.write_bytes(data.draw(damaged(texts)).encode())
    try:
        value = load(path)
    except TaulinorError as error:
        assert str(path) in str(error)
    else:
        use(value, tmp_path / "again")
