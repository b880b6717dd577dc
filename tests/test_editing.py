"""Brushes, mirrored strokes, swaps and changes of shape."""

import networkx as nx
import pytest
from hypothesis import given, settings

from taulinor import Board, Field, TaulinorError, new_board
from taulinor.board.brushes import MARKS, Stroke, mirroring_problem, swap
from taulinor.board.shapes import EDGES, SHAPES, grow, trim
from taulinor.board.symmetry import HALF_TURN, SYMMETRIES, from_half, symmetries_of

from .strategies import boards

BLANK = Board.from_map(". . . . .\n. . . .\n. . . . .\n. . . .\n. . . . .")
# No two fields are alike, so each can be followed wherever it ends up.
MARKED = Board.from_map("1 2 3 4\n5 6 7 8\nF1 F2 - F4\nF5 F6 F7 F8\nM1 M2 M3 M4")


def dragged(board, brush, names, mirroring="off"):
    stroke = Stroke(board, brush, mirroring, names.split()[0])
    for name in names.split():
        board = stroke.over(board, name)
    return board


def marks(board):
    return {name: field.token for name, field in board.fields.items() if field != Field()}


def touching(board):
    """Which marked fields touch, and in which direction."""
    place = {field.token: at for at, field in board.places.items()}
    pairs = ((board[a].token, board[b].token) for a, b in board.graph.to_directed().edges)
    return {
        (a, b, place[b].row - place[a].row, place[b].across - place[a].across)
        for a, b in pairs
        if "." not in (a, b)
    }


@pytest.mark.parametrize(
    ("before", "brush", "after"),
    [
        ("MH", "forest", "FH"),
        ("F2", "mountain", "M2"),
        ("FP", "plain", "P"),
        ("F", "house", "FH"),
        ("H", "power", "HP"),
        ("H2", "gold-7", "H7"),
        ("NWF", "SE", "SEF"),
        ("NWFHP3", "erase", "."),
        ("H", "remove", "-"),
        ("-", "add", "."),
        ("H", "add", "H"),
        ("-", "forest", "-"),
        ("-", "erase", "-"),
    ],
)
def test_a_brush_changes_only_its_own_mark(before, brush, after):
    assert dragged(Board.from_map(f"{before} P"), brush, "a1") == Board.from_map(f"{after} P")


def test_a_stroke_that_starts_on_its_own_mark_takes_it_off():
    board = Board.from_map("F2 2 3 .")
    assert dragged(board, "gold-2", "a1 b1 c1 d1") == Board.from_map("F . 3 .")
    assert dragged(board, "gold-2", "d1 c1 b1 c1 d1") == Board.from_map("F2 2 2 2")


@pytest.mark.parametrize(
    ("mirroring", "corners"),
    [
        ("off", {"a2": "NW"}),
        ("left–right", {"a2": "NW", "d2": "NE"}),
        ("top–bottom", {"a2": "NW", "a4": "SW"}),
        ("half turn", {"a2": "NW", "d4": "SE"}),
        ("both", {"a2": "NW", "d2": "NE", "a4": "SW", "d4": "SE"}),
    ],
)
def test_mirroring_maps_corners_to_corners(mirroring, corners):
    painted = dragged(BLANK, "NW", "a2", mirroring)
    assert marks(painted) == corners
    assert dragged(painted, "NW", "a2", mirroring) == BLANK


def test_on_the_axis_the_brush_itself_prevails():
    assert marks(dragged(BLANK, "NW", "c1", "both")) == {"c1": "NW", "c5": "SW"}


@pytest.mark.parametrize("brush", [*MARKS, "erase", "remove"])
def test_a_mirrored_stroke_keeps_a_board_symmetric(brush):
    painted = dragged(new_board(), brush, "a1 b1 c2 c3", "both")
    assert symmetries_of(painted) == list(SYMMETRIES)


def test_an_outline_without_the_symmetry_says_so_and_is_not_mirrored():
    rhombus = new_board("rhombus", 5, 5)
    assert "no left–right mirror" in mirroring_problem(rhombus, "left–right")
    assert mirroring_problem(rhombus, "half turn") == ""
    assert dragged(rhombus, "house", "c1", "both") == rhombus.paint("c1", house=True)


@pytest.mark.parametrize(
    ("half", "expected"),
    [
        ("left", {"a2": "NW", "d2": "NE"}),
        ("right", {"a4": "F", "d4": "F"}),
        ("top", {"a2": "NW", "a4": "SW"}),
        ("bottom", {"d2": "F", "d4": "F"}),
        ("turn", {"a2": "NW", "d4": "SE"}),
    ],
)
def test_a_finished_half_replaces_the_other(half, expected):
    assert marks(from_half(BLANK.with_fields({"a2": "NW", "d4": "F"}), half)) == expected


def test_swapping_exchanges_whole_fields():
    assert swap(Board.from_map("FH . NW2"), "a1", "c1") == Board.from_map("NW2 . FH")
    assert swap(MARKED, "a1", "a1") == MARKED
    with pytest.raises(TaulinorError, match="no field c3"):
        swap(MARKED, "a1", "c3")


def test_a_mirrored_swap_swaps_each_pair_once():
    board = BLANK.with_fields({"a1": "F", "e1": "M"})
    assert marks(swap(board, "a1", "a2", "left–right")) == {"a2": "F", "d2": "M"}
    assert marks(swap(board, "a1", "e1", "left–right")) == {"a1": "M", "e1": "F"}


@pytest.mark.parametrize(
    ("shape", "rows", "symmetries"),
    [
        ("rectangle", [7, 6, 7, 6, 7], list(SYMMETRIES)),
        ("hexagon", [5, 6, 7, 6, 5], list(SYMMETRIES)),
        ("rhombus", [7, 7, 7, 7, 7], [HALF_TURN]),
    ],
)
def test_new_boards_have_their_shape(shape, rows, symmetries):
    board = new_board(shape, 7, 5)
    assert [sum(field is not None for field in row) for row in board.rows] == rows
    assert symmetries_of(board) == symmetries


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("width", "height"), [(6, 5), (8, 6), (9, 9), (12, 8)])
def test_new_boards_are_in_one_piece_with_four_whole_corners(shape, width, height):
    board = new_board(shape, width, height)
    assert nx.is_connected(board.graph)
    assert [len(names) for names in board.corners.values()] == [4, 4, 4, 4]
    assert all(nx.is_connected(board.graph.subgraph(n)) for n in board.corners.values())


@pytest.mark.parametrize(
    ("size", "reason"),
    [
        (("hexagn", 9, 9), 'Did you mean "hexagon"'),
        (("rectangle", 1, 9), "width"),
        (("hexagon", 5, 20), "needs a width of 14"),
        (("rectangle", 60, 60), "limit"),
    ],
)
def test_an_impossible_new_board_is_refused(size, reason):
    with pytest.raises(TaulinorError, match=reason):
        new_board(*size)


@pytest.mark.parametrize("edge", EDGES)
def test_growing_keeps_every_neighbour_and_trimming_undoes_it(edge):
    grown = grow(MARKED, edge)
    assert len(grown.fields) == len(MARKED.fields) + (4 if edge in ("top", "bottom") else 5)
    assert touching(grown) == touching(MARKED)
    assert trim(grown, edge) == MARKED


@pytest.mark.parametrize(
    ("edge", "lost"),
    [
        ("top", "1 2 3 4"),
        ("bottom", "M1 M2 M3 M4"),
        ("left", "1 5 F1 F5 M1"),
        ("right", "4 8 F4 F8 M4"),
    ],
)
def test_trimming_takes_one_edge_and_keeps_the_other_neighbours(edge, lost):
    kept = {pair for pair in touching(MARKED) if not {*pair[:2]} & {*lost.split()}}
    assert touching(trim(MARKED, edge)) == kept


@settings(derandomize=True, deadline=None, max_examples=10)
@given(boards())
def test_growing_any_board_and_trimming_it_again_leaves_the_same_graph(board):
    for edge in EDGES:
        again = trim(grow(board, edge), edge)
        renamed = dict(zip(board.fields, again.fields, strict=True))
        assert list(again.fields.values()) == list(board.fields.values())
        assert set(nx.relabel_nodes(board.graph, renamed).edges) == set(again.graph.edges)


def test_an_empty_board_can_grow_and_the_last_field_cannot_be_trimmed():
    board = grow(Board.from_map(""), "top")
    assert list(board.fields) == ["a1"]
    with pytest.raises(TaulinorError, match="no fields"):
        trim(board, "left")
