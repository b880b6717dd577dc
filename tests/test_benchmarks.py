"""The benchmarks still run against today's code. Their figures are no concern of the tests."""

import importlib
import itertools
import pkgutil
import random

import pytest

import benchmarks
import taulinor
from benchmarks import engine, explain, kit, records, report, standard
from benchmarks.boards import random_board, tilted
from taulinor.studies.plan import Plan


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in pkgutil.iter_modules(benchmarks.__path__)])
def test_each_can_be_imported_without_running(name, capsys):
    assert importlib.import_module(f"benchmarks.{name}").__doc__
    assert capsys.readouterr().out == ""


def test_a_figure_is_held_to_its_target(capsys):
    report.figure("speed", 2, at_least=3)
    report.figure("wait", 2, at_most=3)
    missed, met = capsys.readouterr().out.splitlines()
    assert "MISSES" in missed and "meets" in met


@pytest.mark.parametrize(("score", "is_met"), [(0.198, False), (0.2, True), (0.31, False)])
def test_a_shipped_game_is_held_to_both_ends_of_its_aim(score, is_met, capsys):
    standard.held_to("Smaudim", {"score": score, "low": 0.1, "high": 0.4}, 20, 30)
    assert ("missed" not in capsys.readouterr().out) == is_met


def test_a_finished_table_replaces_its_own_place_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MANUAL", tmp_path)
    page, other = tmp_path / "page.md", "<!-- b -->\nkept\n<!-- end -->"
    page.write_text(f"<!-- a -->\nold\n<!-- end -->\n{other}")
    with pytest.raises(KeyboardInterrupt), report.table("a"):
        raise KeyboardInterrupt
    assert "old" in page.read_text()
    with report.table("a"):
        report.figure("wait", 2, "s", at_most=3)
    assert page.read_text().endswith(f"| wait | 2 s | at most 3 |\n<!-- end -->\n{other}")
    assert "old" not in page.read_text()


@pytest.mark.slow
def test_the_cases_are_what_they_are_said_to_be(tmp_path):
    chance = random.Random(1)
    board = random_board(chance)
    assert taulinor.check(board) == [] and tilted(board, chance) != board
    assert len(records.usual(40).main_line()) > 40
    assert kit.command("nowhere", "--out", tmp_path / "kit.pdf")[1] == 2


@pytest.mark.compiled
def test_the_measurements_run(monkeypatch):
    monkeypatch.setattr(engine, "REPEATS", 1)
    monkeypatch.setattr(explain, "EXPLAINING_GAMES", 288)
    games, actions = engine.rates(taulinor.load_board("duel"), "heuristic", 24)
    assert actions > games > 0
    plan = Plan(taulinor.load_board("duel").paint("b2", gold=5), taulinor.load_rules())
    causes, _ = explain.causes_of(plan, "corner")
    assert set(itertools.chain(*(cause.fields for cause in causes))) == {"b2"}
