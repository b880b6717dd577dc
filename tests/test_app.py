"""The app's tabs share one board and rule set."""

import asyncio
import re
import tempfile
from types import SimpleNamespace

import pytest

import taulinor
from taulinor.cli.opening import prepare_simulator
from taulinor.engine.jit.compiler import Kernel, cache_folder
from taulinor.storage.catalogue import on_offer
from taulinor.storage.kinds import RULES
from taulinor.widgets import Editor
from taulinor.widgets.app import App
from taulinor.workspace.app_server import OpeningPages

from .driving import do, notice, offered, press, shown, start

RICH = taulinor.load_rules().changed(name="Rich", cards={"tau-macil": {"cost": 0, "health": 9}})


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "1")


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
    assert list(app._pages) == ["edit"]
    stepper = turn_to(app, "examples")
    turn_to(app, "edit")
    assert turn_to(app, "examples") is stepper and list(app._pages) == ["edit", "examples"]


def test_the_app_has_at_most_22_pages_and_one_menu_for_the_board_and_for_the_rules(app):
    pages = 0
    for tab in offered(app, "app-tab"):
        page = turn_to(app, tab)
        pages += len({*offered(page, "page"), *offered(page, "tab")}) or 1
        assert [shown(app).count(f'<select name="{key}"') for key in ("board", "rules")] == [1, 1]
        assert tab not in ("edit", "cards") or 'name="open"' not in shown(page)
    assert pages <= 22


def test_the_menus_open_a_file_for_every_tab(app, tmp_path):
    dashboard, table = turn_to(app, "fairness"), turn_to(app, "play")
    do(app, "board", "duel")
    do(app, "rules", RICH.save(tmp_path / "rules" / "rich.toml"))
    for page in (dashboard, table, turn_to(app, "edit"), turn_to(app, "cards")):
        assert (page.board.name, page.rules) == ("Duel", RICH) and page.design is app.design


def test_a_reload_finds_every_choice_as_it_was(app, tmp_path, monkeypatch):
    monkeypatch.setattr("taulinor.widgets.printing.make_kit", lambda *_, **__: None)
    editor = turn_to(app, "edit")
    do(editor, "keep", **{"name-0": "Bare", "note-0": ""})
    paint(app)
    do(editor, "page", "versions")
    press(editor, "pin")
    do(editor, "flat")
    app.design.locks.limit(lock=["e5"], max_changes=3)
    do(turn_to(app, "cards"), "lock", "smau-dnag/cost")
    do(turn_to(app, "fairness"), "show-table", "teams")
    do(turn_to(app, "play"), "choose", NE="search", **{"NW nation": "Orontrim"})
    do(turn_to(app, "print"), "option", paper="Letter", bleed="2")
    stepper = turn_to(app, "examples")
    do(stepper, "open", "06-taunt")
    do(stepper, "seek", 2)
    tabs = ("edit", "play", "print", "examples")
    before = [shown(turn_to(app, tab)) for tab in tabs]
    app.close()

    again = App(folder=tmp_path)
    assert again._open == "examples" and turn_to(again, "examples")._cursor.place == 2
    for tab, old in zip(tabs, before, strict=True):
        chosen = re.compile(r'<option [^>]*selected>[^<]*|<[^>]*aria-pressed="true"|value="2"')
        assert chosen.findall(shown(turn_to(again, tab))) == chosen.findall(old)
    locks = again.design.locks
    assert "tl-flat" in turn_to(again, "edit")._dom_classes and again.design.pin.name == "“Bare”"
    assert (locks.limits.lock, locks.limits.max_changes) == ({"e5"}, 3)
    assert ("smau-dnag", "cost") in locks.numbers and turn_to(again, "fairness")._table == "teams"


@pytest.mark.parametrize("text", ["", "[1]", '{"format": 9}', '{"format": 1, %s}'])
def test_damaged_choices_are_passed_over(tmp_path, text):
    odd = '"tab": 5, "page": "gone", "way": [[]], "limits": {"a": 1}, "numbers": 3, "pinned": "x:"'
    (folder := tmp_path / ".taulinor" / "choices").mkdir(parents=True)
    for name in ("App", "Editor", "Stepper", "design"):
        (folder / f"{name}.json").write_text(text.replace("%s", odd))
    app = App(folder=tmp_path)
    assert app._open == "edit" and turn_to(app, "examples")._cursor.place == 0
    assert app.design.locks.limits.max_changes == 6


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


def test_a_slow_kernel_lives_for_as_long_as_its_page_asks_after_it(monkeypatch):
    pages, left = OpeningPages(kernels := Kernels(slow=0)), []
    for second, asks in ((0, False), (19, True), (38, True), (57, False), (59, False)):
        clock = SimpleNamespace(monotonic=lambda second=second: second)
        monkeypatch.setattr("taulinor.workspace.app_server.time", clock)
        if asks:
            pages.heard["slow"] = second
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


def test_a_new_folder_begins_with_the_balanced_game_and_python_with_the_standard(tmp_path):
    first = taulinor.load_board("even"), taulinor.load_rules("balanced")
    assert taulinor.current_rules(tmp_path) == taulinor.load_rules("standard")
    app = App(folder=tmp_path)
    assert (app.board, app.rules) == first == taulinor.current_design(tmp_path)
    assert taulinor.current_design(tmp_path / "another") == first
    assert "Balanced (built in)" in shown(app)
    assert shown(app).count("Even (built in)") == 1  # the board


def test_a_board_that_was_drawn_for_the_standard_cards_keeps_them(tmp_path):
    editor = Editor(folder=tmp_path, reopen=True)
    editor.board = drawn = editor.board.paint("b2", gold=1)
    editor.close()
    app = App(folder=tmp_path)
    assert (app.board, app.rules) == (drawn, taulinor.load_rules("standard"))


def test_a_designers_own_game_starts_from_the_rule_books_settings(app):
    do(app, "guide-start")
    assert app.rules.settings == taulinor.load_rules("standard").settings
    assert "You begin from the standard rules" in shown(app)


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize(("settings", "gold"), [({}, 0), ({"later_gold": 3}, 3)])
def test_an_own_game_keeps_the_designers_edits_but_not_our_help(tmp_path, reloaded, settings, gold):
    app = App(folder=tmp_path)
    edited = app.rules.changed(cards={"tau-macil": {"health": 9}}, settings=settings)
    turn_to(app, "cards").rules = edited
    if reloaded:
        app.close()
        app = App(folder=tmp_path)
    do(app, "guide-start")
    assert (app.rules.cards["tau-macil"].health, app.rules.settings.later_gold) == (9, gold)


def test_a_designers_own_file_called_balanced_keeps_its_meaning(tmp_path, monkeypatch):
    shipped = taulinor.load_rules("balanced")
    monkeypatch.chdir(tmp_path)
    RICH.save("balanced.toml")
    (tmp_path / "heir.toml").write_text('format = 1\nbase = "balanced"\n')
    assert taulinor.load_rules("balanced") == RICH
    assert taulinor.load_rules("heir.toml").cards == RICH.cards
    app = App(folder=tmp_path)
    assert app.rules == shipped
    labels = {label: source for source, label in on_offer(RULES, tmp_path).items()}
    assert taulinor.load_rules(labels["Balanced (built in)"]) == shipped
