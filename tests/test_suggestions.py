"""Suggested edits and generated boards, from Python, the command line and the editor."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

import taulinor
from taulinor import Board, TaulinorError
from taulinor.board.symmetry import LEFT_RIGHT, symmetries_of
from taulinor.board.wording import describe
from taulinor.cli import main
from taulinor.design.tasks import LOCK
from taulinor.optimise.boards import calls
from taulinor.optimise.boards.calls import generate_boards, suggest
from taulinor.optimise.boards.clock import Clock
from taulinor.optimise.boards.edits import Edits
from taulinor.optimise.boards.limits import Limits, alike_starts
from taulinor.optimise.boards.reading import Reading
from taulinor.optimise.boards.results import Suggestion, Suggestions
from taulinor.optimise.boards.search import Search
from taulinor.optimise.boards.shortlist import Shortlist
from taulinor.widgets import Editor
from tests.studies import in_blocks, plan_for

from .driving import do, shown
from .guards import caught

# Fair by symmetry, whatever the cards and the bot.
EVEN = Board.from_map(
    """
    NW NW .  H  .  NE NE
      NW .  .  .  .  NE
    NW 1  .  P  .  1  NE
      .  .  P  P  .  .
    SW 1  .  P  .  1  SE
      SW .  .  .  .  SE
    SW SW .  H  .  SE SE
    """
)
TILTED = EVEN.with_fields({"b2": "5"})
SIZE = {"games": 1440, "progress": False}
QUICK = SIZE | {"bot": "learned"}


@pytest.fixture(autouse=True)
def seconds_are_games(monkeypatch):
    """A clock that counts 1,000 games as a second, so that a busy computer changes nothing."""
    monkeypatch.setattr(Clock, "spent", property(lambda clock: clock.games / 1000))


@pytest.mark.compiled
def test_a_hoard_beside_one_corner_is_cured_and_confirmed_on_other_seeds(monkeypatch):
    seeds, play = Counter(), Clock.play

    def noting(clock, plan, games, *rest):
        seeds[plan.seed] = max(seeds[plan.seed], games)
        return play(clock, plan, games, *rest)

    monkeypatch.setattr(Clock, "play", noting)
    found = suggest(TILTED, count=1, seconds=12, **QUICK)
    (best,) = found
    assert "b2" in best.changed and Reading(best.after).worst < 6 < Reading(best.before).worst
    assert best.before.verdict == "unfair" and best.before.board == TILTED
    assert seeds.pop(best.after.plan.seed) == best.after.games == 1440
    assert 0 < max(seeds.values()) < 1440
    assert "1,440 fresh duels by the Normal bot" in repr(found)
    assert "<img" in found._repr_html_() and best.description in best._repr_html_()


@pytest.mark.compiled
def test_an_edit_is_confirmed_at_every_table_that_counts():
    (best,) = suggest(TILTED, tables=["duel", "teams"], count=1, seconds=14, **QUICK)
    (teams,) = best.others
    assert teams.plan.teams and teams.board == best.board and "In team games: " in best.effect
    assert "b2" in best.changed and Reading(teams).worst < 10


@pytest.mark.compiled
def test_a_lost_symmetry_is_mended_across_several_fields():
    careless = EVEN.with_fields({"b2": "5", "f5": ".", "c4": "FP"})
    mends = Edits(careless, Limits(), random.Random(1)).mends()
    assert EVEN in map(careless.with_fields, mends)


@pytest.mark.compiled
def test_a_fair_board_is_called_fair():
    found = suggest(EVEN, seconds=80, games=8640, bot="learned", lock=EVEN.fields, progress=False)
    assert not found and found.answer.startswith("The corners are fair.")


@pytest.mark.compiled
def test_when_nothing_may_change_it_says_so():
    found = suggest(TILTED, lock=TILTED.fields, **QUICK)
    assert not found and found.answer.startswith("No edit could be tried.")


@pytest.mark.compiled
def test_suggestions_keep_to_the_limits_and_differ():
    limits = {"lock": "b3, f3", "max_changes": 2, "keep_counts": True}
    found = suggest(TILTED, seconds=7, **limits, **QUICK)
    assert found
    for each in found:
        assert len(each.changed) <= 2 and not {"b3", "f3"} & set(each.changed)
        assert sum(field.gold for field in each.board.fields.values()) == 9
        assert not taulinor.check(each.board)
    assert len({frozenset(each.changed) for each in found}) == len(found)


@pytest.mark.compiled
def test_the_shortlist_drops_an_edit_that_only_adds_to_a_simpler_one():
    def reading(board):
        return Reading(taulinor.fairness(board, games=288, bot="learned", progress=False))

    shortlist, cured = Shortlist(TILTED, Limits(), 3), reading(EVEN)
    shortlist.begin(reading(TILTED))
    plain, forest = taulinor.Field(), taulinor.Field("forest")
    for changes in ({"b2": forest, "c1": forest}, {"b2": plain}, {"c3": forest}):
        shortlist.consider(changes, cured)
    shortlist.consider({"a4": forest}, shortlist.before)  # no better
    assert [list(changes) for changes, _ in shortlist._entries] == [["b2"], ["c3"]]


@pytest.mark.compiled
def test_distinct_starts_break_every_symmetry():
    assert alike_starts(EVEN, {}) == 6
    assert alike_starts(EVEN, {"a1": taulinor.Field("forest", corner="NW")}) == 3
    (best,) = suggest(TILTED, distinct_starts=True, count=1, seconds=7, **QUICK)
    assert alike_starts(best.board, {}) == 0 and not symmetries_of(best.board)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(), st.booleans(), st.integers(2, 6), st.sets(st.sampled_from(list(EVEN.fields))))
def test_every_proposal_is_within_the_limits(seed, keep_counts, most, lock):
    board, chance = EVEN.with_fields({"b2": "3", "e2": "3"}), random.Random(seed)
    edits = Edits(board, Limits(lock, most, keep_counts, "left-right"), chance)
    proposals = [*edits.mends(), *edits.steps_from({})]
    for changes in proposals[-1:]:
        proposals += [*edits.steps_from(changes), *edits.parts_of(changes)]
    for changes in chance.sample(proposals, min(len(proposals), 40)):
        after = board.with_fields(changes)
        assert 0 < len(changes) <= most and not lock & set(changes)
        assert LEFT_RIGHT in symmetries_of(after) and after.corners == board.corners
        for part in ("house", "gold", "power") * keep_counts:
            old, new = ([getattr(f, part) for f in b.fields.values()] for b in (board, after))
            assert (sum(old), old.count(0)) == (sum(new), new.count(0))


@pytest.mark.compiled
def test_an_edit_that_adds_a_problem_or_stalls_games_is_unsound():
    search = Search(plan_for(TILTED), Limits(), Clock(), 144, 1)
    assert search._is_sound({"b2": taulinor.Field()})
    assert not search._is_sound({"d3": taulinor.Field()})  # too few power fields
    assert not search._is_sound({"d1": taulinor.Field("forest", house=True)})
    short = taulinor.load_rules().changed(settings={"round_limit": 3})
    usual, stalled = (
        Reading(taulinor.fairness(EVEN, rules, games=144, bot="learned", progress=False))
        for rules in ("standard", short)
    )
    assert stalled.stalls_more_than(usual) and not usual.stalls_more_than(stalled)
    # Mirrors make the corners alike, so each has its nation's score.
    assert usual.cells.ravel() == pytest.approx(list(usual.study.nations["score"]) * 4)


@pytest.mark.parametrize(
    ("before", "after", "sentence"),
    [
        ("H . 3", ". H 1", "Move the house from a1 to b1, and take 2 gold off c1."),
        ("F M .", "M F P", "Swap the forest on a1 with the mountain on b1, and add a power"),
        (". . F", "1 1 M", "Add 1 gold to each of a1 and b1, and turn c1 from forest into"),
        ("3 1 M", "2 2 .", "Move 1 gold from a1 to b1, and take the mountain off c1."),
    ],
)
def test_an_edit_is_put_into_words(before, after, sentence):
    assert describe(Board.from_map(before), Board.from_map(after)).startswith(sentence)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"lock": ["z9"]}, "lock: The board has no field z9"),
        ({"max_changes": 0}, "max_changes: must be a whole number"),
        ({"keep_symmetry": "both"}, "symmetry to keep. It has: none"),
        ({"keep_symmetry": "half-turn", "distinct_starts": True}, "not both"),
        ({"seconds": float("nan")}, "seconds: must be from 1"),
        ({"jobs": 0}, "jobs: must be"),
    ],
)
def test_impossible_wishes_are_refused(wrong, message):
    with pytest.raises(TaulinorError, match=message):
        suggest(TILTED, **wrong)


@pytest.mark.compiled
def test_a_generated_board_holds_what_was_asked_for():
    counts = {"houses": 3, "gold": 7, "gold_fields": 4, "power": 5, "forests": 4, "mountains": 2}
    (made,) = generate_boards("rectangle", 7, 7, count=1, seconds=8, **counts, **SIZE)
    fields = made.board.fields.values()
    assert sum(field.house for field in fields) == 3 and sum(f.power for f in fields) == 5
    assert sum(field.gold for field in fields) == 7 and sum(f.gold > 0 for f in fields) == 4
    assert Counter(field.terrain for field in fields) == {"plain": 40, "forest": 4, "mountain": 2}
    assert not taulinor.check(made.board) and "Not the author's" in made.board.note
    with pytest.raises(TaulinorError, match="Make it larger"):
        generate_boards("rectangle", 5, 5)
    with pytest.raises(TaulinorError, match="power victory needs"):
        generate_boards(power=0, **SIZE)


@pytest.mark.compiled
def test_ctrl_c_writes_what_was_found_and_nothing_is_overwritten(tmp_path, capsys, monkeypatch):
    race = Search._race_a_round

    def interrupted(search):
        race(search)
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "_race_a_round", interrupted)
    monkeypatch.setattr(calls, "suggest", lambda *a, **k: suggest(*a, **k, **QUICK))
    out = tmp_path / "fairer"
    command = ["suggest", str(TILTED.save(tmp_path / "tilted.toml")), "--out", str(out)]
    assert main([*command, "--lock", "b3,f3", "--lock", "d1"]) == 130
    assert capsys.readouterr().out.startswith("The search was stopped early.")
    written = (out / "1.toml").read_bytes()
    assert taulinor.load_board(out / "1.toml").rows != TILTED.rows
    assert main(command) == 2
    assert (
        "1.toml: already exists. Choose another name, or add --overwrite" in capsys.readouterr().err
    )
    assert main(["suggest", str(out / "1.toml"), "--out", str(out), "--overwrite"]) == 2
    assert (out / "1.toml").read_bytes() == written
    EVEN.save(out / "9.toml")
    assert main([*command, "--overwrite"]) == 130
    assert not (out / "9.toml").exists()


@pytest.mark.compiled
def test_a_suggestion_applies_only_to_the_board_that_it_was_made_for(tmp_path, monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "432")
    editor = Editor(TILTED, folder=tmp_path)
    page = editor._suggestions
    do(editor, "table", "teams")
    do(editor, "seconds", "15")
    do(editor, "suggest")
    editor._wait()
    best = editor.design.jobs.suggesting.found[0]
    assert best.description in shown(editor)
    number = page._numbers[best]

    do(editor, "preview", str(number))
    do(editor, "press", "c4")  # closes the preview, and paints nothing
    do(editor, "release")
    assert editor.board == TILTED and not page.previewed

    editor.board = newer = TILTED.paint("a4", house=True)
    do(editor, "apply", str(number))
    assert editor.board == newer and "no longer on offer" in shown(editor)
    do(editor, "undo")
    do(editor, "apply", str(number))
    assert editor.board == best.board
    assert best.description not in shown(editor)
    do(editor, "undo")
    editor.rules = editor.rules.changed(settings={"gold_needed": 30})
    do(editor, "apply", str(number))
    assert editor.board == TILTED and caught().count("Traceback") == 2


@pytest.mark.compiled
def test_a_stroke_abandons_the_search(tmp_path, monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "1")
    editor = Editor(TILTED, folder=tmp_path)
    with LOCK:
        do(editor, "suggest")
        do(editor, "press", "a4")
        do(editor, "release")
    editor._wait()
    assert editor.design.jobs.suggesting.task.result is None and "<progress" not in shown(editor)


def test_an_older_suggestion_that_cannot_be_removed_is_named(tmp_path):
    (tmp_path / "2.toml").mkdir()
    found = Suggestions((Suggestion(in_blocks(plan_for("duel"), {0: 1})),), "")
    with pytest.raises(TaulinorError, match=r"2\.toml: could not be removed"):
        found.save(tmp_path, overwrite=True)
