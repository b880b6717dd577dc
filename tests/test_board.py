"""The board as a value: its geometry, its graph and its file."""

import dataclasses
import pickle

import networkx as nx
import pytest
from hypothesis import given, settings

from taulinor import Board, Field, TaulinorError, load_board
from taulinor.board.hexes import Place

from .strategies import boards

TINY_MAP = """
NW  NW  .   H1  .   NE  NE
  NW  F   .   .   M   NE
NW  P   FH  P2  MH  P   NE
  .   .   -   -   .   .
SW  P   .   H1  .   P   SE
  SW  M   .   .   F   SE
SW  SW  .   3   .   SE  SE
"""
TINY = Board.from_map(TINY_MAP, "Tiny")
COMMENTED = '''# Drawn on the train.
format = 1
name = "Commented"  # a working title

# The middle is still empty.
map = """
NW . .
   .   .   SE
"""  # two rows will do
# To do: houses.
'''


@pytest.mark.parametrize(
    ("field", "neighbours"),
    [
        ("b2", "b1 c1 a2 c2 b3 c3"),
        ("b3", "a2 b2 a3 c3 a4 b4"),
        ("a1", "b1 a2"),
        ("g1", "f1 f2"),
        ("d3", "c2 d2 c3 e3"),  # the gaps c4 and d4 lie below it
    ],
)
def test_neighbours(field, neighbours):
    assert set(TINY.graph[field]) == set(neighbours.split())


@pytest.mark.parametrize(
    ("name", "row", "column"),
    [("a1", 0, 0), ("b3", 2, 1), ("z10", 9, 25), ("aa1", 0, 26), ("ba2", 1, 52), ("aaa1", 0, 702)],
)
def test_fields_are_named_like_spreadsheet_cells(name, row, column):
    assert Place(row, column).name == name
    assert Place.named(name.upper()) == (row, column)


def test_indentation_means_nothing():
    flush_left = "\n".join(line.strip() for line in TINY_MAP.splitlines())
    assert Board.from_map(flush_left, "Tiny") == TINY


@pytest.mark.parametrize("token", ["SEFHP7", "7phfse", "hSe7Fp"])
def test_marks_come_in_any_order_and_letter_case(token):
    assert Board.from_map(token)["a1"] == Field("forest", True, 7, True, "SE")


def test_the_graph_has_a_node_for_each_field_with_its_marks():
    assert isinstance(TINY.graph, nx.Graph)
    assert len(TINY.graph) == 4 * 7 + 3 * 6 - 2
    assert "c4" not in TINY.graph
    marks = {"terrain": "plain", "house": False, "gold": 2, "power": True, "corner": None}
    assert TINY.graph.nodes["d3"] == {**marks, "row": 2, "column": 3}


def test_corners_come_clockwise():
    assert list(TINY.corners.items()) == [
        ("NW", ("a1", "b1", "a2", "a3")),
        ("NE", ("f1", "g1", "f2", "g3")),
        ("SE", ("g5", "f6", "f7", "g7")),
        ("SW", ("a5", "a6", "a7", "b7")),
    ]


@pytest.mark.parametrize("name", ["c4", "z99", "4c", ""])
def test_a_field_that_is_not_there_is_refused(name):
    with pytest.raises(TaulinorError, match="field"):
        TINY[name]


def test_a_board_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        TINY.name = "Other"
    with pytest.raises(dataclasses.FrozenInstanceError):
        TINY["a1"].gold = 3
    with pytest.raises(TypeError):
        TINY.fields["a1"] = Field()
    with pytest.raises(nx.NetworkXError):
        TINY.graph.remove_node("a1")


def test_an_edit_gives_a_new_board():
    edited = TINY.paint("b2", gold=3).with_fields({"c4": "P", "c1": None})
    assert (edited["b2"], edited["c4"]) == (Field("forest", gold=3), Field(power=True))
    assert "c1" not in edited.graph
    assert Board.from_map(TINY_MAP, "Tiny") == TINY != edited


@pytest.mark.parametrize("marks", [{"gold": 10}, {"terrain": "swamp"}, {"corner": "N"}])
def test_painting_an_impossible_mark_names_the_field(marks):
    with pytest.raises(TaulinorError, match=f"b2: {next(iter(marks))}"):
        TINY.paint("b2", **marks)


def test_painting_a_misspelt_mark_suggests_the_right_one():
    with pytest.raises(TaulinorError, match='Did you mean "house"'):
        TINY.paint("b2", houses=True)


def test_a_board_survives_pickling_with_its_comments():
    board = Board.from_toml(COMMENTED)
    edges = set(board.graph.edges)
    twin = pickle.loads(pickle.dumps(board))
    assert (twin, hash(twin), set(twin.graph.edges)) == (board, hash(board), edges)
    assert twin.to_toml() == COMMENTED


@settings(derandomize=True, deadline=None, max_examples=25)
@given(boards())
def test_any_board_reads_back_as_it_was_written(board):
    assert Board.from_toml(board.to_toml()) == board


@pytest.mark.parametrize("tokens", ["", "-", "- -\n- -", ". - -\n. - -", "-\n.\n-", ". F " * 50])
def test_half_finished_and_odd_boards_save_and_load(tmp_path, tokens):
    board = Board.from_map(tokens)
    assert load_board(board.save(tmp_path / "odd.toml")) == board


def test_awkward_words_save_and_load(tmp_path):
    board = dataclasses.replace(TINY, name='Žluť """ \\n # \'', note="one\ntwo")
    assert load_board(board.save(tmp_path / "words.toml")) == board


def test_an_unchanged_board_saves_exactly_as_typed():
    assert Board.from_toml(COMMENTED).to_toml() == COMMENTED


def test_saving_an_edited_board_keeps_its_comments():
    edited = Board.from_toml(COMMENTED).paint("b1", house=True).renamed("Housed")
    text = edited.to_toml()
    assert Board.from_toml(text) == edited
    for line in COMMENTED.splitlines():
        assert line.partition("#")[2] in text


def test_a_board_without_a_name_is_called_after_its_file(tmp_path):
    (tmp_path / "marsh.toml").write_text('format = 1\nmap = "NW SE"')
    assert load_board(tmp_path / "marsh").name == "marsh"
