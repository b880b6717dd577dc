"""Distances and races, on boards small enough to count by hand."""

from itertools import pairwise
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings

from taulinor import Board, TaulinorError, reach
from taulinor.draw.board import board_svg
from taulinor.draw.reach_maps import MAPS, Question
from taulinor.geometry.measures import measure_corners
from taulinor.geometry.race import Race
from taulinor.geometry.reach import Walker

from .positions import FOUR, RULES
from .strategies import boards

#                      a  b c  d e f  g
ROAD = Board.from_map("NW 2 H1 P P P3 SE")
WALKERS = {"NW": "Arzahag", "SE": "Smaudim"}  # one step a move; barred by mountain, by forest


def walker(tokens, nation="Smaudim", corner="NW"):
    board = Board.from_map(tokens) if isinstance(tokens, str) else tokens
    return Walker(board, RULES, corner, nation)


def race(tokens, seats=WALKERS):
    return Race([walker(tokens, nation, corner) for corner, nation in seats.items()])


def test_moves_count_from_the_nearest_field_of_the_corner():
    assert walker("NW NW . .").moves == {"a1": 0, "b1": 0, "c1": 1, "d1": 2}


def test_speed_halves_the_moves_rounding_up():
    assert list(walker(ROAD, "Tauredar").moves.values()) == [0, 1, 1, 2, 2, 3, 3]


def test_terrain_and_gaps_stop_a_walker():
    assert list(walker("NW M F . - .").moves) == ["a1", "b1"]
    assert list(walker("NW F . M .", "Tauredar").moves) == ["a1", "b1", "c1"]
    assert list(walker("NW . NWF .").moves) == ["a1", "b1"]


def test_a_path_goes_round_what_is_barred():
    dwarf = walker("NW F .\n. .")
    assert dwarf.path_to("c1") == ["a1", "a2", "b2", "c1"]
    assert (dwarf.path_to("a1"), dwarf.path_to("b1")) == (["a1"], [])


@settings(derandomize=True, deadline=None, max_examples=10)
@given(boards())
def test_every_path_is_a_legal_walk_of_the_stated_length(board):
    dwarf = walker(board)
    for name, moves in dwarf.moves.items():
        path = dwarf.path_to(name)
        assert (board[path[0]].corner, path[-1], len(path)) == ("NW", name, moves + 1)
        assert all(board.graph.has_edge(*step) for step in pairwise(path))
        assert all(board[field].terrain != "forest" for field in path)


def test_contact_is_when_both_can_stand_side_by_side():
    rival = walker(ROAD, corner="SE")
    assert walker(ROAD, "Arzahag").contact(rival)[0] == 3  # five steps between them
    assert walker(ROAD, "Tauredar").contact(rival)[0] == 2
    assert walker("NW - SE").contact(walker("NW - SE", corner="SE")) is None


def test_contact_needs_no_shared_ground():
    own, rival = race("NW F M SE").walkers.values()
    assert own.contact(rival) == (1, "b1", "c1")


def test_who_is_first_with_ties_shown_as_ties():
    assert list(race(ROAD).first.values()) == [("NW",)] * 3 + [("NW", "SE")] + [("SE",)] * 3


def test_safe_fields_are_those_reached_well_before_the_rival():
    # Safety is (theirs - own) / (theirs + own): 1, 2/3, 1/3 and 0 along the road.
    assert [race(ROAD).safety(name, "NW") for name in ("a1", "b1", "c1", "d1", "e1")] == (
        pytest.approx([1, 2 / 3, 1 / 3, 0, 0])
    )
    assert race(ROAD).safe == {"a1": ("NW",), "b1": ("NW",), "f1": ("SE",), "g1": ("SE",)}


def test_contested_objectives_are_reached_within_a_move_of_each_other():
    assert race("NW H P . H SE").contested == {"c1": ("NW", "SE")}


def test_fields_that_only_some_can_hold():
    assert race("NW F M SE\n. . .").exclusive == {"b1": ("NW",), "c1": ("SE",)}


def test_a_bridge_is_a_chokepoint_and_a_wide_road_has_none():
    assert race("NW . H SE").chokepoints == {"b1": ("NW",)}
    assert race("NW . H SE\n. . .").chokepoints == {}


def test_a_field_is_a_chokepoint_if_the_way_round_is_long():
    assert race("NW . H SE\n. - .\n- . .").chokepoints == {"b1": ("NW",)}


def test_a_perch_shoots_over_ground_that_the_target_cannot_cross():
    assert race("NW - SE").perches == {"a1": ("NW",), "c1": ("SE",)}
    assert race("NW F SE").perches == {"a1": ("NW",)}
    assert race("NW . SE").perches == {}


def test_speed_spoils_a_perch():
    tokens = "NW - SE\n. ."
    assert race(tokens).perches["a1"] == ("NW", "SE")
    assert race(tokens, {"NW": "Arzahag", "SE": "Tauredar"}).perches["a1"] == ("SE",)


def test_every_measure_of_a_start():
    assert reach(ROAD, RULES, players=3).starts.loc["NW", "Smaudim"].to_dict() == pytest.approx(
        {
            "safe_gold": 2 * 2 / 3 + 1 / 3,
            "safe_houses": 1 / 3,
            "safe_power": 0,
            "safe_area": 2,
            "gold_within_1": 2,
            "gold_within_2": 3,
            "gold_within_3": 3,
            "houses_within_1": 0,
            "houses_within_2": 1,
            "houses_within_3": 1,
            "to_gold": 1,
            "to_house": 2,
            "to_power": 3,
            "to_enough_power": 5,
            "to_contact": 3,
        }
    )


def test_corners_are_averaged_over_nations_and_never_is_missing():
    corners = reach(ROAD, RULES).corners
    assert corners.loc["SE", "to_house"] == (2 + 4 + 4 + 4) / 4
    assert corners["to_enough_power"].isna().all()
    assert measure_corners(Board.from_map("NW F H"), RULES)["NW"]["to_house"] is None


def test_the_corners_of_a_symmetric_board_measure_alike():
    survey = reach("symmetric")
    assert len(survey.corners.round(9).drop_duplicates()) == 1
    assert "level" in repr(survey)


def test_the_tables():
    survey = reach(Board.from_map("NW F . P SE"), RULES)
    assert survey.moves["NW", "Tauredar"].tolist() == [0, 1, 1, 2, 2]
    assert survey.moves["SE", "Smaudim"].tolist() == [pd.NA, pd.NA, 2, 1, 0]
    assert survey.contacts["moves"]["NW", "Tauredar", "SE", "Smaudim"] == 1
    assert survey.contacts["moves"]["NW", "Orontrim", "SE", "Smaudim"] is pd.NA
    assert survey.path("nw", "tauredar", "C1") == ["a1", "b1", "c1"]
    assert survey.race(WALKERS)["first"].tolist() == ["NW", "NW", "NW SE", "SE", "SE"]


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (lambda: reach(Board.from_map(". .")), "has none"),
        (lambda: reach(ROAD).path("NE", "Smaudim", "a1"), "no NE corner"),
        (lambda: reach(ROAD).path("NW", "Smaudin", "a1"), 'Did you mean "Smaudim"'),
        (lambda: reach(ROAD).path("NW", "Smaudim", "z9"), "no field z9"),
        (lambda: reach(ROAD).race({"NW": "Smaudim"}), "two corners"),
    ],
)
def test_a_question_without_an_answer_is_refused(ask, reason):
    with pytest.raises(TaulinorError, match=reason):
        ask()


ODD_MAPS = ["NW", "NWM SEF", "NWHP9 - SE - H", "NW\nP\nSE", "NW F M NE\n- P -\nSW M F SE"]


@pytest.mark.parametrize("tokens", ODD_MAPS)
def test_the_tables_work_on_odd_boards(tokens):
    board = Board.from_map(tokens)
    survey, corners = reach(board, RULES), len(board.corners)
    assert survey.moves.shape == (len(board.fields), 4 * corners)
    assert (len(survey.corners), len(survey.starts)) == (corners, 4 * corners)
    assert len(survey.contacts) == corners * (corners - 1) * 12


@pytest.mark.parametrize("title", MAPS)
def test_every_map_draws_on_odd_boards(title):
    for board in map(Board.from_map, ODD_MAPS):
        seating = race(board, {corner: FOUR[corner] for corner in board.corners})
        for field in (None, list(board.fields)[-1]):
            overlay, sentence = MAPS[title].draw(Question(seating, seating.walkers["NW"], field, 4))
            assert sentence.endswith(".")
            assert "None" not in sentence
            assert {*overlay.washes, *overlay.labels, *overlay.rings} <= set(board.fields)
            assert ElementTree.fromstring(board_svg(board, overlay)).tag.endswith("svg")


def test_the_maps_show_the_way_and_the_ties():
    seating = race(ROAD)
    question = Question(seating, seating.walkers["NW"], "c1", 4)
    overlay, sentence = MAPS["moves"].draw(question)
    assert "2 moves: a1 → b1 → c1" in sentence
    assert [arrow[:2] for arrow in overlay.arrows] == [("a1", "b1"), ("b1", "c1")]
    assert MAPS["first"].draw(question)[0].labels["d1"] == "NW=SE"
