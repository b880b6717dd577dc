"""Each named problem, made by one edit to a board that has none."""

import pytest

from taulinor import Board, TaulinorError, check, fairness

from .positions import RULES, board_with

SOUND = board_with("P c4 d4 e4 d5, H d1, 2 d7")
NW, NE, SW = ("a1", "b1", "a2", "b2"), ("f1", "g1", "f2", "g2"), ("a6", "b6", "a7", "b7")


def edited(token, names, board=SOUND):
    return board.with_fields(dict.fromkeys(names, token))


def found(board, players=2, rules=RULES, **options):
    return [(problem.name, problem.fields) for problem in check(board, rules, players, **options)]


def messages(board):
    return " ".join(problem.message for problem in check(board, RULES))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_sound_board_has_no_problems(players):
    assert found(SOUND, players) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("token", "names", "problem", "fields"),
    [
        (".", NE, "missing-corner", ()),
        (".", ["b2"], "odd-corner", ("a1", "b1", "a2")),
        ("NW", ["c1"], "odd-corner", ("a1", "b1", "c1", "a2", "b2")),
        (".", ["d5"], "too-few-power-fields", ("c4", "d4", "e4")),
        (".", ["d1"], "no-houses", ()),
        (".", ["d7"], "no-gold", ()),
        (".", ["i1", "j1"], "island", ("i1", "j1")),
        ("FH", ["d1"], "barred-objective", ("d1",)),
        ("MP", ["d4"], "barred-objective", ("d4",)),
        ("M", ["c1", "a3", "b3", "c3", "c2"], "walled-in-corner", NW),
    ],
)
def test_a_warning_names_its_fields_and_leaves_the_board_playable(token, names, problem, fields):
    problems = check(edited(token, names), RULES)
    assert [(p.name, p.fields, p.unplayable) for p in problems] == [(problem, fields, False)]


def test_a_corner_in_pieces():
    board = SOUND.with_fields({"b2": ".", "a4": "NW"})
    assert found(board) == [("split-corner", ("a1", "b1", "a2", "a4"))]


def test_an_objective_behind_forest_is_unreachable_from_every_corner():
    board = edited("F", ["c1", "e1", "c2", "d2"])
    assert found(board) == [("unreachable-objective", ("d1",))] * 4
    assert "From SE, Smaudim and Orontrim can never reach d1" in messages(board)


def test_only_the_nations_that_terrain_stops_are_named():
    assert "Smaudim and Orontrim can never hold d1" in messages(edited("FH", ["d1"]))
    walled_in = edited("M", ["c1", "a3", "b3", "c3", "c2"])
    assert "walled in for Tauredar and Arzahag" in messages(walled_in)


def test_the_power_fields_needed_depend_on_the_table_and_the_rules():
    three = edited(".", ["d5"])
    assert found(three, 3) == found(three, 4) == []
    assert found(three, rules=RULES.changed(settings={"power_needed_duel": 3})) == []
    assert found(three, 4, teams=True) == [("too-few-power-fields", ("c4", "d4", "e4"))]


@pytest.mark.parametrize(
    ("board", "players", "name"),
    [
        (Board.from_map(""), 2, "too-few-corners"),
        (edited(".", NE + SW), 3, "too-few-corners"),
        (edited("NWF", NW), 2, "closed-corner"),
    ],
)
def test_an_unplayable_problem_comes_first_and_stops_a_study(board, players, name):
    worst, *rest = check(board, RULES, players)
    assert (worst.name, worst.unplayable) == (name, True)
    assert not any(problem.unplayable for problem in rest)
    with pytest.raises(TaulinorError, match=worst.message):
        fairness(board, RULES, players=players)


def test_a_team_game_needs_four_corners():
    assert found(edited(".", NE), teams=True) == [("too-few-corners", ())]


def test_a_corner_is_open_if_each_nation_has_some_field_in_it():
    board = edited("NWM", ["a1", "b1"], edited("NWF", ["a2", "b2"]))
    assert not any(problem.unplayable for problem in check(board, RULES))


@pytest.mark.compiled
def test_games_run_on_a_board_with_nothing_but_warnings():
    board = Board.from_map("NW - . - SE")
    assert len(check(board, RULES)) > 5
    assert fairness(board, RULES, games=24, progress=False).games == 24
