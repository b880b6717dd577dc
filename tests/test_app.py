"""The app's tabs share one board and rule set."""

import asyncio
import tempfile
from types import SimpleNamespace

import pytest

import taulinor
from taulinor.cli.opening import prepare_simulator
from taulinor.engine.jit.compiler import Kernel, cache_folder
from taulinor.widgets.app import App
from taulinor.workspace.app_server import OpeningPages

from .driving import do, notice, offered, shown, start

RICH = taulinor.load_rules().changed(name="Rich", cards={"tau-macil": {"cost": 0, "health": 9}})


@pytest.fixture(autouse=True)
def quick(monkeypatch, quick_searches):
    monkeypatch.setenv("TAULINOR_GAMES", "1")
    monkeypatch.setattr("taulinor.widgets.dashboard.study_run.checking_bot", lambda bot: "learned")


@pytest.fixture
def app(tmp_path):
    return App(folder=tmp_path)


def turn_to(app, name):
    do(app, "app-tab", name)
    visible = [page for page in app.children[1:] if page.layout.display != "none"]
    assert visible == [app._pages[name]], notice(app)
    return visible[0]


def paint(app, field="b2"):
    editor = turn_to(app, "edit")
    editor.board = editor.board.paint(field, gold=9)
    return editor.board


@pytest.mark.slow
def test_tabs_are_made_when_first_opened(app):
    assert list(app._pages) == ["edit", "cards"]
    stepper = turn_to(app, "examples")
    turn_to(app, "edit")
    assert turn_to(app, "examples") is stepper and list(app._pages) == ["edit", "cards", "examples"]


@pytest.mark.compiled
def test_the_scores_follow_the_board_and_the_rules(app):
    dashboard = turn_to(app, "fairness")
    first = dashboard.wait()
    turn_to(app, "edit")
    assert turn_to(app, "fairness").study is first
    board = paint(app)
    turn_to(app, "cards").rules = RICH
    assert turn_to(app, "fairness").study is not first
    assert (dashboard.wait().board, dashboard.study.plan.rules) == (board, RICH)
    assert turn_to(app, "edit").rules == RICH
    assert "Scores use the rules “Rich”" in shown(app._header)


@pytest.mark.compiled
def test_an_extended_study_is_kept_and_marked_as_older(app):
    dashboard = turn_to(app, "fairness")
    dashboard.wait()
    do(dashboard, "extend")
    study = dashboard.wait()
    assert "These results are about" not in shown(dashboard)
    paint(app)
    turn_to(app, "cards").rules = RICH
    assert turn_to(app, "fairness").study is study
    assert "another board and other rules" in shown(dashboard)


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


def test_a_new_page_reopens_the_board_the_rules_and_the_game(app, tmp_path):
    board = paint(app)
    turn_to(app, "cards").rules = RICH
    table = turn_to(app, "play")
    start(table)
    do(table, "hand-over")
    do(table, "end-turn")
    later = App(folder=tmp_path)
    assert (turn_to(later, "edit").board, later.rules) == (board, RICH)
    assert turn_to(later, "play").record.to_text() == table.record.to_text()


def test_a_folder_that_takes_no_files_is_named_on_the_page(tmp_path):
    assert "Nothing can be saved in" in notice(App(folder=tmp_path / "gone" / "too"))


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
    start(table, command="watch")
    assert offered(table, "tick")
    turn_to(app, "edit")
    assert not offered(turn_to(app, "play"), "tick")


class Kernels(dict):
    def list_kernels(self):
        return [{"id": kernel, "connections": count} for kernel, count in self.items()]

    def shutdown_kernel(self, kernel, now):
        del self[kernel]


def test_a_kernel_has_its_full_minute_to_start(monkeypatch):
    pages, left = OpeningPages(kernels := Kernels(slow=0)), []
    for second in (0, 21, 60, 79, 81):
        clock = SimpleNamespace(monotonic=lambda second=second: second)
        monkeypatch.setattr("taulinor.workspace.app_server.time", clock)
        asyncio.run(pages.end_abandoned())
        left.append(len(kernels))
    assert left == [1, 1, 1, 1, 0]


def test_playing_on_from_an_example_leaves_the_game_in_play_alone(app, tmp_path):
    table = turn_to(app, "play")
    start(table)
    do(table, "hand-over")
    do(table, "end-turn")
    game = table.record.to_text()
    stepper = turn_to(app, "examples")
    do(stepper, "play-on")
    do(stepper._guest, "end-turn")
    assert stepper._guest._document.draft
    app.close()
    assert turn_to(App(folder=tmp_path), "play").record.to_text() == game


def test_later_keeps_the_guides_step_and_a_typed_name(app, tmp_path):
    do(app, "guide-start")
    do(app, "guide-close", designer="Jana Nová")
    assert not shown(app._guide_line)
    do(app, "guide-start")
    assert 'value="Jana Nová"' in shown(app._guide_line)
    do(app, "guide-next", designer="Jana Nová")
    for command in ("guide-next", "guide-next", "guide-close", "guide-close"):
        do(app, command)
    app.close()
    again = App(folder=tmp_path)
    assert not shown(again._guide_line) and again.rules.designer == "Jana Nová"
    do(again, "guide-start")
    assert "Card 2 of 12" in shown(again._guide_line)


def test_only_the_kernel_of_a_page_that_went_while_opening_is_ended(monkeypatch):
    monkeypatch.setattr("taulinor.workspace.app_server._SECONDS_UNHEARD", 1e6)
    pages = OpeningPages(kernels := Kernels(gone=0, opening=0, asleep=1))
    asyncio.run(pages.end_abandoned())
    kernels["asleep"] = 0
    pages.heard |= dict.fromkeys(("gone", "asleep"), -1e7)
    asyncio.run(pages.end_abandoned())
    assert set(kernels) == {"opening", "asleep"}
