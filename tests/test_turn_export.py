"""A turn, or a run of steps, as a figure and as a page."""

import io
import math
import re
from itertools import combinations, product
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image

import taulinor
from taulinor import TaulinorError
from taulinor.cli import main
from taulinor.draw.turn_figure import turn_figure
from taulinor.records.excerpts import as_record, chosen_run, turn_around
from taulinor.widgets import Stepper
from taulinor.widgets.core.commands import Command

FIRST = ["recruit tau-macil a1", "recruit tau-macil b1", "move b1 c1"]
SECOND = ["recruit smau-bolga i9", "move i9 h9"]


@pytest.fixture
def record():
    decks = {"NW": ["tau-macil"] * 5, "SE": ["smau-bolga"] * 5}
    game = taulinor.Game("standard", "standard", {"NW": "Tauredar", "SE": "Smaudim"}, decks=decks)
    for action in (*FIRST, "end", *SECOND, "end", "end"):
        game.play(action)
    return taulinor.Record(game, "<b>Mine & yours")


def actions(nodes):
    return [str(node.action) for node in nodes]


def test_a_turn_is_found_by_round_corner_and_steps(record):
    assert actions(chosen_run(record, None, None, None)) == FIRST
    assert actions(chosen_run(record, 1, "se", None)) == SECOND
    assert actions(chosen_run(record, None, None, (3, 4))) == [FIRST[2], "end", SECOND[0]]
    line = record.main_line()
    assert [actions(turn_around(node)) for node in line] == [FIRST] * 4 + [SECOND] * 5


@pytest.mark.parametrize(
    ("choice", "says"),
    [
        ({"round": 9}, "round: must be a whole number from 1 to 2"),
        ({"corner": "NE"}, 'corner: "NE" is not known'),
        ({"steps": (4, 6)}, "steps: must be a whole number from 4 to 5"),
        ({"round": 2}, "nothing to draw"),
    ],
)
def test_a_turn_that_is_not_there_is_refused(record, tmp_path, choice, says):
    with pytest.raises(TaulinorError, match=says):
        taulinor.export_turn(record, tmp_path / "a.svg", **choice)
    assert not list(tmp_path.iterdir())


def test_each_step_has_its_number_on_the_board_and_beside_its_caption(record, tmp_path):
    record.main_line()[3].comment = "A <script> is only text."
    svg = taulinor.export_turn(record, tmp_path / "a.svg", steps=(1, 5)).read_text("utf-8")
    assert re.findall(r'data-number="(\d+)"', svg) == list("12345" * 2)
    assert re.findall(r'data-arrow="([^"]+)"', svg) == ["b1 c1", "i9 h9"]
    words = " ".join(ElementTree.fromstring(svg).itertext())
    for said in ("<b>Mine & yours", "A <script> is", "moves from b1 to c1", "Round 1, Smaudim"):
        assert said in words


def test_no_number_covers_another_or_a_mark_of_damage():
    def places(svg, drawing):
        found = re.findall(rf"translate\((\S+) (\S+)\) scale\({drawing}", svg)
        return [(float(x), float(y)) for x, y in found]

    marks_seen = 0
    for node in taulinor.load_record("13-a-whole-duel").main_line():
        if node.action and node.parent.opens_turn:
            svg = turn_figure(turn_around(node))
            numbers = places(svg, r'0\.8\)"><g data-number')
            marks = places(svg, r'1\)"><rect x="\S+" y="-8\.5"')
            marks_seen += len(marks)
            assert numbers and all(math.dist(*pair) > 14 for pair in combinations(numbers, 2))
            # A mark is 22 by 17 with round ends, and a number is 14 across.
            for (x, y), number in product(marks, numbers):
                assert min(math.dist((x + end, y), number) for end in (-2.5, 2.5)) > 14
    assert marks_seen > 5


def test_an_excerpt_ends_where_the_game_stood():
    record = taulinor.load_record("13-a-whole-duel")
    for steps in ((1, 1), (2, 30), (7, 19)):
        nodes = chosen_run(record, 4, None, steps)
        last = as_record(nodes).main_line()[-1]
        assert (last.position, last.comment) == (nodes[-1].position, nodes[-1].comment)


@pytest.mark.slow
def test_replay_writes_each_format(tmp_path):
    for suffix in ("png", "pdf", "html"):
        assert main(["replay", "05-speed", "--turn", str(tmp_path / f"a.{suffix}")]) == 0
    assert max(Image.open(tmp_path / "a.png").size) == 2400
    with pdfplumber.open(io.BytesIO((tmp_path / "a.pdf").read_bytes())) as document:
        assert len(document.pages) == 1 and "Speed" in document.pages[0].extract_text()
    assert "Two steps, by way of d3" in (tmp_path / "a.html").read_text("utf-8")
    for wrong in (["--turn", str(tmp_path / "a.png")], ["--turn", "a.doc"], ["--round", "2"]):
        assert main(["replay", "05-speed", *wrong]) == 2


def test_the_table_exports_its_turn_or_the_run_that_was_begun(record, tmp_path, monkeypatch):
    stepper, files = Stepper(record, folder=tmp_path), []
    monkeypatch.setattr(stepper._notices, "download", lambda name, content: files.append(content))
    for command in ("seek 3", "export-turn svg", "begin-figure ", "seek 999", "export-turn svg"):
        stepper.dispatch(Command(*command.split(" ")))
    assert [each.count("data-number") // 2 for each in files] == [3, 4]
