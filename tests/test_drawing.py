"""Pictures are valid, show what the board holds, and treat a user's words as text."""

import dataclasses
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from taulinor import Board, TaulinorError, chart, load_board, load_rules
from taulinor.draw.board import board_picture, board_svg
from taulinor.draw.overlay import Overlay
from taulinor.reports.charts import CHARTS

from .strategies import boards
from .studies import in_blocks, plan_for

MARKUP = """<img src=x onerror="alert('&')">"""


def fields_in(svg):
    groups = ElementTree.fromstring(svg).iterfind(".//*[@data-field]")
    return {group.get("data-field"): group for group in groups}


def strings_in(data):
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list | tuple):
        return [text for item in data for text in strings_in(item)]
    return [data] if isinstance(data, str) else []


@settings(derandomize=True, deadline=None, max_examples=15)
@given(boards())
def test_any_board_is_valid_xml_with_every_field_named(board):
    drawn = fields_in(board._repr_svg_())
    assert list(drawn) == list(board.fields)
    assert all(name in group.itertext() for name, group in drawn.items())


@pytest.mark.parametrize(
    ("tokens", "names"), [("", []), ("- -", []), ("NWFHP9", ["a1"]), ("-\n- .", ["b2"])]
)
def test_a_half_finished_board_draws(tokens, names):
    assert list(fields_in(board_svg(Board.from_map(tokens)))) == names


def test_gaps_can_be_shown_for_painting_on():
    drawn = fields_in(board_picture(Board.from_map(". -"), gaps=True).svg())
    assert "no field" in drawn["b1"].get("aria-label")


def test_every_mark_can_be_told_apart_without_colour():
    tokens = [".", "F", "M", "H", "P", "1", "2", "NW", "SE", "FH", "MH"]
    shapes = {
        tuple((part.tag, part.text, part.get("href")) for part in field.iter())
        for field in (fields_in(board_svg(Board.from_map(token)))["a1"] for token in tokens)
    }
    assert len(shapes) == len(tokens)


def test_the_picture_has_a_legend_and_says_whose_board_it_is():
    words = " ".join(ElementTree.fromstring(board_svg(load_board("standard"))).itertext())
    for expected in ("Forest", "Mountain", "House", "Gold", "Power", "Not the author's"):
        assert expected in words


def test_markup_stays_text_in_the_picture():
    board = dataclasses.replace(Board.from_map("NW SE"), name=MARKUP, note=MARKUP)
    overlay = Overlay(labels={"a1": MARKUP}, remarks={"a1": MARKUP})
    picture = ElementTree.fromstring(board_svg(board, overlay))
    assert list(picture.itertext()).count(MARKUP) == 3
    assert picture.get("aria-label") == MARKUP
    assert not any("img" in part.tag or "onerror" in part.attrib for part in picture.iter())


@pytest.fixture(scope="module")
def study():
    rules = load_rules().changed(name=MARKUP, nations={"tauredar": {"name": MARKUP}})
    return in_blocks(plan_for(load_board("duel").renamed(MARKUP), rules), {0: 30, 1: 10})


@pytest.mark.parametrize("subject", CHARTS)
def test_markup_stays_text_in_every_chart_and_its_basis_is_named(study, subject):
    figure = chart(study, subject)
    strings = strings_in(figure.to_dict())
    assert not any("<img" in text for text in strings)
    if subject in ("nations", "corner_nations", "matchups"):
        assert MARKUP in map(unescape, strings)
    assert "Normal bot, 960 games" in figure.layout.title.text


def test_a_chart_plots_the_scores(study):
    (dots,) = chart(study, "corners").data
    assert dict(zip(dots.y, dots.x, strict=True)) == {"NW": 0.75, "SE": 0.25}


def test_a_chart_that_does_not_exist_is_refused(study):
    with pytest.raises(TaulinorError, match='Did you mean "corners"'):
        chart(study, "cornres")
    with pytest.raises(TaulinorError, match="only in duels"):
        chart(in_blocks(plan_for(players=3), {0: 1}), "matchups")
