"""The app's tabs share one board and rule set, and widgets offer the saved rule sets."""

import tempfile

import pytest

import taulinor
from taulinor.cli.opening import prepare_simulator
from taulinor.engine.jit.compiler import Kernel, cache_folder
from taulinor.records.file import load_record
from taulinor.widgets import Dashboard, PlayTable, ReachExplorer, StudyPanel
from taulinor.widgets.app import App

from .test_widgets import do, shown, start

RICH = taulinor.load_rules().changed(name="Rich", cards={"tau-macil": {"cost": 0, "health": 9}})


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "1")
    monkeypatch.setattr("taulinor.widgets.dashboard.study_run._CHECKING_BOT", "heuristic")


@pytest.fixture
def app(tmp_path):
    app = App(folder=tmp_path)
    yield app
    for page in app._pages.values():
        page.close()


def turn_to(app, name):
    do(app, "app-tab", name)
    visible = [page for page in app.children[1:] if page.layout.display != "none"]
    assert visible == [app._pages[name]], shown(app._notice)
    return visible[0]


def paint(app, field="b2"):
    editor = turn_to(app, "edit")
    editor.board = editor.board.paint(field, gold=9)
    return editor.board


def test_tabs_are_made_when_first_opened(app):
    assert list(app._pages) == ["edit"]
    stepper = turn_to(app, "examples")
    turn_to(app, "edit")
    assert turn_to(app, "examples") is stepper and list(app._pages) == ["edit", "examples"]


def test_the_scores_follow_the_board_and_the_rules(app):
    dashboard = turn_to(app, "fairness")
    first = dashboard.wait()
    turn_to(app, "edit")
    assert turn_to(app, "fairness").study is first
    board = paint(app)
    turn_to(app, "cards").rules = RICH
    assert turn_to(app, "fairness").study is not first
    assert (dashboard.wait().board, dashboard.study.plan.rules) == (board, RICH)
    assert turn_to(app, "edit")._scores.plan_for(board).rules == RICH
    assert "Scores use the rules “Rich”" in shown(app._header)


def test_an_extended_study_is_kept_and_marked_as_older(app):
    dashboard = turn_to(app, "fairness")
    dashboard.wait()
    do(dashboard, "extend")
    study = dashboard.wait()
    assert "These results are about" not in shown(dashboard)
    paint(app)
    turn_to(app, "cards").rules = RICH
    assert turn_to(app, "fairness").study is study
    assert "not the chosen board" in shown(dashboard) and "about other rules" in shown(dashboard)


def test_a_game_waits_and_says_that_it_is_older(app):
    table = turn_to(app, "play")
    start(table)
    do(table, "hand-over")
    do(table, "end-turn")
    assert "that it began with" not in shown(table)
    board = paint(app)
    turn_to(app, "cards").rules = RICH
    assert turn_to(app, "play").record.game().snapshot()["turn"] == "SE"
    assert "keeps the board and rules that it began with" in shown(table)

    do(turn_to(app, "edit"), "play")
    assert app._open == "play" and "Resume the unsaved game" in shown(table)
    start(table)
    assert (table.record.start.board, table.record.start.rules) == (board, RICH)


def test_two_pages_on_one_unsaved_game_keep_a_copy_each(tmp_path):
    first, second = PlayTable("duel", folder=tmp_path), PlayTable("duel", folder=tmp_path)
    start(first)
    copies = tmp_path / ".taulinor" / "unsaved-games"
    do(second, "open", str(next(copies.iterdir())))
    for table in (first, first, second):
        do(table, "hand-over")
        do(table, "end-turn")
    turns = [load_record(path).game().snapshot()["turn"] for path in copies.iterdir()]
    assert sorted(turns) == ["NW", "SE"]


def test_a_new_page_points_to_unsaved_rules(app, tmp_path):
    assert "unsaved" not in shown(app._notice)
    turn_to(app, "cards").rules = RICH
    later = App(folder=tmp_path)
    assert "unsaved changes to the cards" in shown(later._notice)
    assert "“Rich”" in shown(turn_to(later, "cards")._notice) and not shown(later._notice)


def test_a_folder_that_takes_no_files_is_named_on_the_page(tmp_path):
    assert "Nothing can be saved in" in shown(App(folder=tmp_path / "gone")._notice)


def test_a_move_stands_even_if_no_copy_can_be_kept(tmp_path):
    (tmp_path / ".taulinor").write_text("in the way")
    table = PlayTable("duel", folder=tmp_path)
    start(table)
    do(table, "hand-over")
    do(table, "end-turn")
    assert table.record.game().snapshot()["turn"] == "SE"
    assert "no safety copy of the game" in shown(table._notice)


@pytest.mark.parametrize("kind", [Dashboard, PlayTable, ReachExplorer, StudyPanel])
def test_a_saved_rule_set_is_offered_and_a_broken_one_is_named(tmp_path, kind):
    path = RICH.save(tmp_path / "rules" / "rich.toml")
    (tmp_path / "rules" / "broken.toml").write_text("format = ")
    widget = kind("duel", folder=tmp_path)
    assert "rules: rich.toml" in shown(widget)
    do(widget, "rules", str(path))
    do(widget, "rules", str(path.with_name("broken.toml")))
    assert widget.rules == RICH and "broken.toml: line 1" in shown(widget._notice)
    widget.close()


def test_kernels_share_the_stand_in_for_an_unwritable_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TAULINOR_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(Kernel, "build_in_background", lambda _: None)
    stand_in = cache_folder.__wrapped__()
    monkeypatch.setattr("taulinor.engine.jit.compiler.cache_folder", lambda: stand_in)
    prepare_simulator()
    assert cache_folder.__wrapped__() == stand_in


def test_a_watched_game_waits_while_another_tab_is_open(app):
    table = turn_to(app, "play")
    table._autoplay_seconds = 600
    start(table, command="watch")
    timer = table._timer
    turn_to(app, "edit")
    timer.cancel()
    assert table._timer is None
