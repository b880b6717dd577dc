"""The lessons: they are played on the standard game, their puzzles work, and their words hold."""

from functools import cache
from pathlib import Path

import pytest

from taulinor import Action, Game, TaulinorError, load_board, load_record, load_rules
from taulinor.play.game import game_at, opening_position
from taulinor.play.insight import ranges, standings
from taulinor.records.file import read_record
from taulinor.records.puzzles import Attempt
from taulinor.records.steps import steps_of
from taulinor.widgets import Stepper
from taulinor.widgets.games.course import LESSONS

from .driving import do, offered, shown

PUZZLES = (*range(1, 12), 15, 16)


@cache
def example(number):
    """The main line: the start, and then a node for each action."""
    return load_record(LESSONS[number - 1]).main_line()


def puzzle_of(number):
    (node,) = (node for node in example(number) if node.puzzle)
    return node


def at(number, action):
    return next(node for node in example(number) if str(node.action) == action)


def game(node):
    return game_at(node.record.start, node.position)


def said(node):
    return {event.kind: event.amount for event in node.events}


def attempt(puzzle, actions):
    tried = Attempt(puzzle)
    for action in actions:
        tried.play(action if isinstance(action, Action) else Action(*action.split()))
    return tried


@pytest.mark.parametrize("number", range(1, 17))
def test_a_lesson_is_on_a_shipped_game_and_survives_a_save(number):
    record, rules = example(number)[0].record, "standard" if number <= 14 else "expansion"
    assert (record.start.board, record.start.rules) == (load_board(), load_rules(rules))
    assert record.root.comment and max(len(n.comment) for n in record.root.walk()) <= 265
    again = read_record(record.to_text(), Path())
    notes = [
        [(n.comment, n.puzzle, n.in_rule_book) for n in r.root.walk()] for r in (record, again)
    ]
    assert notes[0] == notes[1] and len(LESSONS) == 16


@pytest.mark.parametrize("number", PUZZLES)
def test_the_answer_solves_a_puzzle_and_each_wrong_one_is_explained(number):
    puzzle = puzzle_of(number)
    answer = []
    for node in puzzle.onward()[1:]:
        if node.opens_turn:
            break
        assert not attempt(puzzle, answer).verdict
        for wrong in node.parent.children[1:]:
            assert attempt(puzzle, [*answer, wrong.action]).verdict == (False, wrong.comment)
        answer.append(node.action)
        praise = node.comment
    assert praise and attempt(puzzle, answer).verdict == (True, praise)
    gave_up = attempt(puzzle, ["end"]).verdict
    assert not gave_up.solved and gave_up.words.endswith(puzzle.children[0].comment)


def can_reach(goal, now, seen):
    """Whether any way through the rest of the turn reaches the goal, by trying them all."""
    (verb, *fields), position = goal, now.position()
    owners = [position["warriors"].get(field, {}).get("owner") for field in fields]
    if all(o == now.turn if verb == "hold" else o in (None, now.turn) for o in owners):
        return True
    own = {f: w for f, w in position["warriors"].items() if w["owner"] == now.turn}
    usable = sum(field in fields or not warrior["has_moved"] for field, warrior in own.items())
    if verb == "hold" and position["phase"] != "recruit" and usable < len(fields):
        return False
    if (key := repr((position["phase"], sorted(position["warriors"].items())))) in seen:
        return False
    seen.add(key)
    for action in now.legal_actions():
        if action.verb in ("move", "recruit", "cast") or (action.verb, verb) == ("attack", "kill"):
            then = now.copy()
            then.play(action)
            if can_reach(goal, then, seen):
                return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("number", PUZZLES)
def test_an_answer_that_is_called_wrong_cannot_be_mended(number):
    puzzle = puzzle_of(number)
    wrong = [node for node in puzzle.walk() if node.mark == "?"]
    assert wrong and can_reach(puzzle.puzzle, game(puzzle.children[0]), set())
    for node in wrong:
        assert not can_reach(puzzle.puzzle, game(node), set()), node


def test_another_way_to_the_goal_is_right_too():
    other = ["move c2 e3"], ["recruit tau-macil a2", "move c2 e3", "move a2 c2"]
    assert [attempt(puzzle_of(1), each).verdict.solved for each in other] == [False, True]
    half = attempt(puzzle_of(5), ["move e6 e5", "attack e5 g5"]).verdict
    assert half.words.startswith("The Smau gyd Bolg'a on g5 still has 1 life.")


@pytest.mark.parametrize(
    ("number", "action", "strength", "shield", "damage", "dies"),
    [
        (1, "attack a6 b5", 2, 0, 2, True),
        (4, "attack d4 e6", 2, 0, 2, False),
        (4, "attack e5 e6", 1, 0, 1, True),
        (4, "attack f7 e5", 3, 1, 2, False),
        (4, "attack d6 e5", 2, 1, 1, True),
        (5, "attack e6 f8", 2, 0, 2, True),
        (6, "attack e4 e5", 1, 1, 0, False),
        (7, "attack d4 e6", 3, 1, 2, False),
        (7, "attack e5 e6", 2, 1, 1, True),
        (7, "attack f4 d4", 2, 1, 1, False),
        (8, "attack d4 e5", 1, 1, 1, False),
        (8, "attack e4 e5", 2, 1, 1, True),
        (8, "attack e5 d4", 1, 1, 0, False),
        (9, "attack f7 e6", 2, 0, 2, True),
        (12, "attack f7 e5", 3, 0, 3, False),
        (15, "attack f6 d6", 3, 3, 0, False),
        (15, "attack e7 d6", 2, 1, 1, False),
        (15, "attack f1 f2", 4, 0, 4, True),
        (16, "attack d5 e5", 2, 0, 2, True),
    ],
)
def test_a_blow_is_what_its_comment_says(number, action, strength, shield, damage, dies):
    events = said(at(number, action))
    found = events["struck"], events["shielded"], events["damaged"], "died" in events
    assert found == (strength, shield, damage, dies)


@pytest.mark.parametrize(
    ("number", "action", "why"),
    [(3, "move e4 f5", "mountains"), (4, "attack d4 d6", "straight"), (6, "attack e4 f4", "Taunt")],
)
def test_what_a_lesson_forbids_is_refused(number, action, why):
    with pytest.raises(TaulinorError, match=why):
        game(example(number)[0]).play(action)


def test_the_incomes_are_what_their_comments_say():
    relief, full, nothing = (node for node in example(2)[1:] if node.opens_turn)
    assert (said(relief)["relief-card"], said(relief)["relief-gold"]) == (1, 1)
    assert (said(full)["house-cards"], said(full)["hand-full"], said(full)["field-gold"]) == (
        2,
        1,
        3,
    )
    assert set(said(nothing)) == {"turn-began", "power-counted"}
    assert standings(game(example(2)[-1]))["SE"].income == 3
    assert ranges(game(at(5, "move h5 g5")))["g5"].targets == ()
    assert "e6" in ranges(game(puzzle_of(9)))["f7"].moves


def test_the_lives_are_what_the_expansions_lessons_say():
    def life(node, corner, field):
        return next(f.life for f in standings(game(node))[corner].army if f.field == field)

    assert (life(example(15)[0], "NW", "d6"), life(puzzle_of(15), "SE", "f2")) == (1, 3)
    assert (life(example(16)[0], "SE", "e5"), life(puzzle_of(16), "SE", "e5")) == (1, 2)


def test_the_victories_are_what_their_titles_say():
    endings = [(example(n)[-1].ending, example(n)[-1].winners) for n in (9, 10, 11, 12)]
    assert endings == [(e, ["NW"]) for e in ("power", "gold", "last-standing", "gold")]
    assert "token-taken" in said(puzzle_of(9)) and "rich" in said(puzzle_of(10))
    start = example(12)[0].record.start
    rules = start.rules.changed(settings={"death": "reach"})
    other = Game(start.board, rules, start.seats, position=opening_position(start))
    for node in example(12)[1:]:
        other.play(node.action)
    assert (other.ending, other.winners) == ("last-standing", ["SE"])


@pytest.mark.parametrize(("number", "teams"), [(13, False), (14, True)])
def test_a_whole_game_is_between_the_strongest_bots(number, teams):
    record = example(number)[0].record
    assert record.bots == dict.fromkeys(record.start.seats, "search")
    assert record.start.teams == teams and example(number)[-1].winners


def test_words_show_at_one_step_only(tmp_path):
    stepper = Stepper(folder=tmp_path)
    assert "Press Next to watch" in shown(stepper) and "Chance of winning" not in shown(stepper)
    do(stepper, "step", "action 1")
    assert "Press Next to watch" not in shown(stepper)
    assert [step.is_annotated for step in steps_of(puzzle_of(9))] == [False, True]


def test_the_course_leads_on_and_remembers(tmp_path):
    stepper = Stepper("06-taunt", folder=tmp_path)
    text = stepper.record.to_text()
    while not offered(stepper, "try-again"):
        do(stepper, "step", "action 1")
    do(stepper, "page", "moves")
    assert "moves to c6" not in shown(stepper)
    for field in ("c4", "d4"):
        do(stepper, "press", field)
    assert "Taunt forbids the shot" in shown(stepper) and "Lessons 0/16" in shown(stepper)
    do(stepper, "try-again")
    for field in ("c4", "c6", "c6", "e6"):
        do(stepper, "press", field)
    assert "Next lesson" in shown(stepper) and stepper.record.to_text() == text
    do(stepper, "step", "action 1")
    assert stepper.record.title == "Cooperation" and stepper._cursor.place == 0
    assert "✓ 6. Taunt" in shown(Stepper(folder=tmp_path))


@pytest.mark.parametrize("lesson", LESSONS[:12])
def test_ending_a_turn_of_ones_own_does_not_finish_a_lesson(lesson, tmp_path):
    stepper = Stepper(lesson, folder=tmp_path)
    do(stepper, "end-turn")
    assert "Lessons 0/16" in shown(stepper)


def test_the_whole_games_turn_where_their_comments_say():
    duel, team = example(13), example(14)
    kills = [
        (duel, 73),
        (duel, 102),
        (duel, 120),
        *((team, n) for n in (58, 61, 86, 120, 140, 176)),
    ]
    assert all(line[n].comment and "died" in said(line[n]) for line, n in kills)
    assert [len(each.army) for each in standings(game(duel[86])).values()] == [6, 6]
    assert [standings(game(duel[n]))["SE"].power for n in (86, 96, 119, 120)] == [1, 0, 1, 0]
    assert [standings(game(duel[n]))["SE"].income for n in (101, 102)] == [3, 2]
    assert duel[120].position["players"]["NW"]["gold"] == 17 and "rich" in said(duel[145])
    assert {"helpless", "hand-full"} <= set(said(team[96]))
    assert [standings(game(team[n]))["NW"].power for n in (156, 165, 176)] == [4, 5, 4]
    assert (duel[-1].ending, team[-1].ending) == ("gold", "power")
