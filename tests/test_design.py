"""A design with no widget: its assessment, its one store of games, and every job."""

import threading
from collections import Counter

import pytest

import taulinor
from taulinor import TaulinorError, load_board
from taulinor.bots.practice import session
from taulinor.design.design import Design
from taulinor.design.tasks import LOCK, Listener, Priority, Task, TaskQueue
from taulinor.diary.entry import DiaryEntry
from taulinor.experiments.sweep import Dial
from taulinor.optimise.boards.clock import Clock
from taulinor.optimise.boards.generate import Contents
from taulinor.rules.model import build_rules
from taulinor.studies import practising
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.practices import marks_of
from taulinor.studies.summary import corners_verdict

from .driving import PATIENCE

compiled = pytest.mark.compiled

DUEL = load_board("duel")
GOLDEN = DUEL.paint("b2", gold=5)
EFFORT = 0.01


@pytest.fixture
def design(tmp_path):
    made = Design.open(DUEL, folder=tmp_path, effort=EFFORT)
    yield made
    made.close()


@pytest.fixture
def played(monkeypatch):
    """How often each game has been played."""
    counts, real = Counter(), BatchPlayer.play

    def play(player, start, results, *tally, **traces):
        plan = player._plan
        key = marks_of(plan.board, plan.rules), plan.players, plan.contender, plan.seed
        is_new = threading.current_thread().name.startswith("taulinor-games")  # and no replay
        counts.update((key, n) for n in range(start, start + len(results)) if is_new)
        real(player, start, results, *tally, **traces)

    monkeypatch.setattr(BatchPlayer, "play", play)
    return counts


def assessed(design):
    design.assess()
    return design.wait().studies["duel"]


def test_tasks_go_by_priority_and_then_as_they_are_asked():
    order, queue = [], TaskQueue()
    with LOCK:
        for name, priority, first in (
            ("practice", Priority.PRACTICE, True),
            ("older", Priority.ASKED, False),
            ("newer", Priority.ASKED, True),
            ("look", Priority.FIRST_LOOK, False),
        ):
            queue.add(Task(name, lambda n=name: [order.append(n)], priority=priority), first=first)
    queue.wait()
    assert order == ["look", "newer", "older", "practice"]


def test_nothing_is_played_until_it_is_asked_to_assess(design):
    design.board = GOLDEN
    assert design.wait().tables == ()
    design.boards.undo()
    assert design.follow() and design.board == DUEL and not design.follow()


def test_the_tables_that_count_are_those_chosen_that_can_be_played(design):
    assert design.tables == ("duel", "teams") and list(design.plans()) == ["duel"]
    for key in ("across", "teams", "across"):
        design.toggle_table(key)
    assert design.tables == Design.open(folder=design.folder).tables == ("across",)


@compiled
def test_it_sharpens_from_the_fast_bot_to_what_the_call_gives(design, monkeypatch):
    seen = []

    def note():
        seen.extend(study.bot for study in design.assessment.studies.values())

    design.tasks.listeners.append(Listener(note, lambda: None, pytest.fail))
    study = assessed(design)
    assert seen[0] == "learned" and seen[-1] == "practised" and design.assessment.final == {"duel"}
    monkeypatch.setattr(practising, "USUAL_EFFORT", EFFORT)
    assert study.to_dict() == taulinor.fairness(DUEL, games=study.games, progress=False).to_dict()


@compiled
def test_no_game_is_played_twice_through_strokes_names_undo_and_jobs(design, played):
    first = assessed(design)
    design.board = GOLDEN
    design.jobs.explain(assessed(design), "corner", "NW")
    design.wait()
    count = played.total()
    design.board = GOLDEN.renamed("Mine")
    design.rules = design.rules.changed(name="Ours", cards={"tau-macil": {"text": "Swift."}})
    renamed = assessed(design)
    assert (renamed.board.name, renamed.rules.name, played.total()) == ("Mine", "Ours", count)
    design.board = DUEL
    assert assessed(design).rows.equals(first.rows) and max(played.values()) == 1


@compiled
def test_a_change_takes_the_old_scores_away_at_once_and_is_compared(design):
    assessed(design)
    with LOCK:
        design.board = GOLDEN
        assert not design.assessment.studies
    changes = design.wait().comparisons["duel"].changes
    assert changes["corner", "NW"] == pytest.approx(-changes["corner", "SE"])
    assert changes["corner", "NW"] > 0.3
    design.pin.choose("rules:standard")  # which is today's board with today's rules
    design.follow()
    assert not design.wait().comparisons


@compiled
def test_a_stroke_does_not_wait_for_a_practice_nor_lose_it(design, monkeypatch):
    begun, scored, sessions = threading.Event(), threading.Event(), []
    run = session.Session.run

    def held(self):
        sessions.append(self)
        begun.set()
        assert scored.wait(PATIENCE)
        return run(self)

    def note():
        if any(each.board == GOLDEN for each in design.assessment.studies.values()):
            scored.set()

    monkeypatch.setattr(session.Session, "run", held)
    design.tasks.listeners.append(Listener(note, lambda: None, pytest.fail))
    design.assess()
    assert begun.wait(PATIENCE)
    design.board = GOLDEN
    practice = design.wait().studies["duel"].plan.contender.style.practice
    assert practice.design == marks_of(GOLDEN, design.rules)
    assert len(sessions) == 2 and practice.positions == sum(each.positions for each in sessions)


@compiled
def test_a_cause_is_found_and_mended_in_the_design_itself(design):
    design.board = GOLDEN
    study = assessed(design)
    assert corners_verdict(study) == "The corners are unfair: NW wins too often."
    task = design.jobs.explain(study, "corner", "NW")
    design.wait()
    assert task is design.jobs.explain(study, "corner", "NW") and task.result.study is study
    cause = task.result.causes[0]
    design.jobs.mend(task.result.study, cause)
    assert cause.fields == ("b2",) and design.board == DUEL
    with pytest.raises(TaulinorError, match="another board"):
        design.jobs.mend(task.result.study, cause)


@compiled
def test_suggestions_start_from_the_assessment_and_keep_to_the_locks(design, monkeypatch):
    monkeypatch.setattr(Clock, "spent", property(lambda clock: clock.games / 100))
    design.board = GOLDEN
    study, search = assessed(design), design.jobs.suggesting
    design.locks.limit(lock=["c3"], max_changes=2)
    search.improve(seconds=12)
    design.wait()
    best = search.found[0]
    assert best.before.rows.equals(study.rows) and best.after.bot == "practised"
    assert len(best.changed) <= 2 and "c3" not in best.changed
    search.apply(best)
    assert design.board.rows == best.board.rows and search.found == ()


def test_locks_go_with_the_board_and_its_outline(design):
    design.locks.limit(lock=["c3"], keep_symmetry="half-turn")
    design.board = GOLDEN
    assert (design.locks.limits.lock, design.locks.limits.keep_symmetry) == ({"c3"}, "off")
    design.board = "symmetric"
    assert not design.locks.limits.lock
    with pytest.raises(TaulinorError, match="Make it larger"):
        design.jobs.suggesting.generate(taulinor.new_board("rectangle", 5, 5), Contents())


@compiled
def test_balance_starts_from_the_assessment_and_ends_as_the_next_one(design, played):
    cards = {
        key: {"nation": key, "copies": 12, "cost": 2, "strength": 2, "health": 2} for key in "ab"
    }
    twins = build_rules({"nations": {"a": {}, "b": {}}, "cards": cards}, None)
    design.rules = twins.changed(cards={"b": {"strength": 4}})
    for pair in {(c, n) for c in "ab" for n in twins.cards[c].numbers} - {("b", "strength")}:
        design.locks.toggle_number(*pair)
    before = assessed(design)
    design.jobs.balance()
    design.wait()
    found = design.jobs.balanced
    assert found.confirmed and found.before.rows.equals(before.rows)
    assert found.rules.cards["b"].strength < 4
    design.jobs.apply_balance()
    assert assessed(design).rows.equals(found.after.rows) and max(played.values()) == 1


@compiled
def test_the_other_jobs_use_the_assessments_bot(design):
    study, jobs = assessed(design), design.jobs
    entry = DiaryEntry(
        ("Tauredar", "Smaudim"), board=GOLDEN, rules=design.rules, corners=("SE", "NW")
    )
    health, ruling, expected = jobs.health(study), jobs.ruling("death"), jobs.expectations([entry])
    jobs.sweep(Dial("gold_needed"), [6, 18], "duel")
    design.wait()
    assert health.result.plan == study.plan and ruling.result[0]["bot"] == "practised"
    assert (expected.result[entry].favourite, expected.result[entry].bot) == (
        "Smaudim",
        "practised",
    )
    swept = jobs.swept.studies
    assert swept[18].rows.equals(study.rows[: swept[18].games])
    assert swept[6].length["mean"] < swept[18].length["mean"]
    design.rules = design.rules.changed(settings={"gold_needed": 6})
    assert jobs.swept
    design.board = GOLDEN
    assert jobs.swept is None
