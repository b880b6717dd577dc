"""What all widgets share: traits, commands, errors, notices, the file bar and closing."""

import subprocess
import sys
import threading

import pytest
import traitlets
from ipywidgets.widgets.widget import _instances

import taulinor
from taulinor import TaulinorError, load_board, load_rules
from taulinor.engine.jit.compiler import Kernel
from taulinor.widgets import (
    CardWorkshop,
    Dashboard,
    Editor,
    PlayTable,
    PrintPanel,
    ReachExplorer,
    Stepper,
    StudyPanel,
)
from taulinor.widgets.app import App
from taulinor.widgets.core.commands import Command

from .driving import do, notice, offered, paint, press, shown
from .guards import caught
from .studies import in_blocks, plan_for

RICH = load_rules().changed(name="Rich", cards={"tau-macil": {"cost": 0, "health": 9}})


@pytest.fixture
def editor(tmp_path):
    return Editor("duel", folder=tmp_path)


@pytest.mark.slow
def test_traits_take_a_value_a_name_or_a_path_and_can_be_observed(editor, tmp_path):
    seen = []
    editor.observe(lambda change: seen.append((change.old.name, change.new.name)), "board")
    editor.board = "symmetric"
    editor.board = load_board("duel").renamed("Mine").save(tmp_path / "mine.toml")
    paint(editor, "c1")
    do(editor, "page", "shape")
    assert seen == [("Duel", "Symmetric"), ("Symmetric", "Mine"), ("Mine", "Mine")]
    editor.rules = "reach"
    assert editor.rules == load_rules("reach")

    stepper, panel = Stepper(folder=tmp_path), StudyPanel(folder=tmp_path)
    stepper.record = "06-taunt"
    assert stepper.record.title == taulinor.load_record("06-taunt").title
    panel.study = in_blocks(plan_for("duel"), {0: 3}).save(tmp_path / "a.study")
    assert panel.study.games == 72


@pytest.mark.parametrize("value", ["nowhere", 5, None, RICH])
def test_a_bad_value_for_a_trait_is_refused_and_changes_nothing(editor, tmp_path, value):
    for widget in (editor, ReachExplorer("duel", folder=tmp_path)):
        with pytest.raises(TaulinorError, match="board"):
            widget.board = value
        assert widget.board == load_board("duel")


def test_widgets_follow_each_other_unasked(editor, tmp_path):
    workshop, explorer = CardWorkshop(board=editor, folder=tmp_path), ReachExplorer(folder=tmp_path)
    editor.rules = workshop
    traitlets.dlink((editor, "board"), (explorer, "board"))
    workshop.rules = workshop.rules.changed(settings={"power_needed_duel": 9})
    assert "needs 9 power fields" in shown(editor)
    paint(editor, "c1")
    assert "c1: plain with 2 gold" in shown(explorer) and "Duel (edited)" in shown(explorer)


def test_widgets_with_the_same_board_and_rules_share_one_design(editor, tmp_path):
    dashboard, other = (
        Dashboard(editor, folder=tmp_path),
        Dashboard(editor, "reach", folder=tmp_path),
    )
    workshop = CardWorkshop("even", editor, folder=tmp_path)
    assert dashboard.design is editor.design is not workshop.design is not other.design
    editor.rules = workshop
    editor.rules = dashboard  # which follows the editor, so nothing changes
    assert dashboard.design is editor.design is workshop.design
    do(other, "board", "symmetric")
    assert (workshop.board.name, dashboard.rules.name, other.rules) == (
        "Symmetric",
        "Even",
        load_rules("reach"),
    )


def test_an_unknown_command_raises(editor):
    with pytest.raises(LookupError, match="no command 'pres'"):
        do(editor, "pres")
    assert "no command" in caught()


@pytest.mark.parametrize(
    "kind", [CardWorkshop, Dashboard, Editor, PlayTable, ReachExplorer, Stepper]
)
def test_every_control_on_every_page_has_its_command(kind, tmp_path):
    widget = kind(folder=tmp_path)
    for page in ["", *offered(widget, "page")]:
        if page:
            do(widget, "page", page)
        sent = {part.split('"')[0] for part in shown(widget).split('data-do="')[1:]}
        assert sent and sent - {""} <= set(widget._handlers)


@pytest.mark.parametrize("kind", [Dashboard, StudyPanel, PrintPanel])
def test_waiting_raises_what_went_wrong(kind, tmp_path, monkeypatch):
    def missing(*_, **__):
        raise ImportError("No module named 'numba'")

    monkeypatch.setattr(Kernel, "load", missing)
    monkeypatch.setattr("taulinor.widgets.printing.make_kit", missing)
    widget = kind(folder=tmp_path)
    with pytest.raises(ImportError):
        widget.run() if kind is StudyPanel else widget.wait()
    assert "numba" in caught() and "numba" in notice(widget) and "Try again" in shown(widget)


@pytest.mark.slow
def test_a_caught_error_fails_the_test_or_the_notebook_that_caused_it(tmp_path):
    nbformat = pytest.importorskip("nbformat")
    code = "from taulinor.widgets import ReachExplorer as R; from tests.driving import do; "
    code += "do(R(), 'board', 'nowhere')"
    (tmp_path / "test_it.py").write_text(f"def test_it():\n    {code}\n")
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "it.ipynb")
    options = ["-p", "tests.guards", "--nbval-lax", "--nbval-current-env", "--rootdir", tmp_path]
    command = [sys.executable, "-m", "pytest", *options, tmp_path]
    report = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace").stdout
    assert "2 failed" in report and "nowhere: there is no such board" in report


def test_closing_stops_all_work_and_leaves_no_part_open(tmp_path):
    before = set(_instances)
    app, editor = App(folder=tmp_path), Editor(folder=tmp_path)
    for tab in ("fairness", "examples", "play"):
        do(app, "app-tab", tab)
    do(editor, "play")
    app.close()
    editor.close()
    for thread in threading.enumerate():
        if thread.name == "taulinor":
            thread.join()
    assert set(_instances) == before


def test_a_notice_lasts_only_while_it_is_true(editor):
    do(editor, "save-as", name="Mine")
    do(editor, "brush", "house")
    do(editor, "press", "c1")
    assert "Saved as mine.toml" in notice(editor)  # the board must not jump in mid-stroke
    do(editor, "release")
    assert notice(editor) == ""
    do(editor, "open", "nowhere")
    assert "nowhere" in caught() and "nowhere" in notice(editor)
    editor.board = "duel"
    assert notice(editor) == ""


def test_unsaved_work_stays_listed_with_its_picture_and_a_discard_is_undone(editor, tmp_path):
    paint(editor, "c1")
    painted = editor.board
    later = Editor(folder=tmp_path)
    do(later, "drafts")
    assert "Open on another page" in shown(later) and not offered(later, "discard")
    editor.close()

    later = Editor(folder=tmp_path)
    assert "unsaved work from earlier" in notice(later)
    do(later, "dismiss")
    press(later, "drafts")
    assert "<img" in shown(later._files.surface)
    press(later, "discard")
    assert "Unsaved (0)" in shown(later)
    press(later, "restore-draft")
    press(later, "resume")
    assert later.board == painted


def test_an_untouched_new_board_is_no_draft_but_an_upload_is(editor, tmp_path):
    do(editor, "new", shape="rectangle", width="9", height="9")
    do(editor, "duplicate")
    editor.dispatch(Command("upload", "sent.toml", upload=b'format = 1\nmap = "NW . SE"'))
    do(editor, "open", "duel")
    assert "Unsaved (1)" in shown(editor)


@pytest.mark.slow
def test_reopening_goes_back_to_the_file_or_the_draft_of_that_source(tmp_path):
    first = Editor("duel", folder=tmp_path, reopen=True)
    do(first, "save-as", name="Mine")
    second = Editor("duel", folder=tmp_path, reopen=True)
    assert second.board.name == "Mine"
    paint(second, "c1")
    third = Editor("duel", folder=tmp_path, reopen=True)
    assert third.board == second.board and "Unsaved (" not in shown(third)
    assert Editor("symmetric", folder=tmp_path, reopen=True).board.name == "Symmetric"
    assert Editor("duel", folder=tmp_path).board == load_board("duel")


@pytest.mark.parametrize("kind", [Dashboard, PlayTable, ReachExplorer, StudyPanel])
def test_a_saved_rule_set_is_offered_and_a_broken_one_is_named(tmp_path, kind):
    path = RICH.save(tmp_path / "rules" / "rich.toml")
    (tmp_path / "rules" / "broken.toml").write_text("format = ")
    widget = kind("duel", folder=tmp_path)
    assert "rich.toml</option>" in shown(widget)
    do(widget, "rules", path)
    do(widget, "rules", path.with_name("broken.toml"))
    assert widget.rules == RICH and "broken.toml: line 1" in notice(widget) and caught()
