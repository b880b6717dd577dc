"""The dashboard, the study panel and the report, driven by the commands that a browser sends."""

import dataclasses
import threading

import pytest

import taulinor
from taulinor.bots.styles import STYLES
from taulinor.design.tasks import LOCK
from taulinor.reports.report import report_page, write_report
from taulinor.reports.section import Section
from taulinor.studies.simulation import Progress, Simulation
from taulinor.widgets import CardWorkshop, Dashboard, Editor, StudyPanel

from .driving import PATIENCE, do, notice, offered, press, shown
from .guards import caught
from .planted import MINES, TWINS
from .studies import in_blocks, plan_for, played

compiled = pytest.mark.compiled

TAG = "<img src=x onerror=alert(1)>"
DUEL = taulinor.load_board("duel")
MIGHTY = taulinor.load_rules().changed(
    cards={"oron-macil": {"cost": 0, "strength": 9, "health": 9}}
)


@pytest.fixture
def dashboard(tmp_path):
    dashboard = Dashboard("duel", folder=tmp_path)
    dashboard.wait()
    return dashboard


@pytest.fixture
def panel(tmp_path):
    panel = StudyPanel("duel", folder=tmp_path)
    do(panel, "choose", bot="learned")
    panel.run()
    return panel


@pytest.fixture
def hold(monkeypatch):
    """`hold(blocks)` makes the next simulation stand still after so many, until interrupted."""
    real = Simulation.run

    def hold(blocks):
        standing = threading.Event()

        def run(simulation, report=lambda progress: None):
            if standing.is_set():
                return real(simulation, report)
            games, simulation.games = simulation.games, blocks * len(simulation.plan.lineups)
            real(simulation)
            for _ in range(PATIENCE * 100):
                report(Progress(simulation.played, games))
                standing.set()
                threading.Event().wait(0.01)
            raise AssertionError("never interrupted")

        monkeypatch.setattr(Simulation, "run", run)
        return standing

    return hold


def open_tab(dashboard, tab):
    do(dashboard, "tab", tab)
    dashboard.wait()
    assert not notice(dashboard)
    return shown(dashboard)


@compiled
def test_it_practises_unasked_and_every_page_has_its_answer(dashboard):
    assert dashboard.study.bot == "practised" and "have practised this design" in shown(dashboard)
    assert "<svg" in shown(dashboard._answer) and not offered(dashboard, "stop")
    for page in ("scores", "games"):
        open_tab(dashboard, page)
        for part in offered(dashboard, "section"):
            assert "tl-lead" in open_tab(dashboard, f"{page} {part}").split("tl-sections")[1]
    do(dashboard, "watch", "5")
    assert dashboard._guest.record.title.startswith("Game 5 of")
    report = dashboard.report()
    chapters = ("Summary", "How games go", "The board and the cards", "Charts")
    places = [report.index(f">{each}</h2>") for each in chapters]
    assert places == sorted(places)


@compiled
def test_the_first_answers_about_play_show_while_the_specialists_work(dashboard, monkeypatch):
    waiting, go_on, real = threading.Event(), threading.Event(), dashboard.design.games.run

    def run(plan, games, purpose):
        while purpose.startswith("Specialists") and not go_on.wait(0.01):
            dashboard.design.tasks.tell()
            waiting.set()
        return real(plan, games, purpose)

    monkeypatch.setattr(dashboard.design.jobs, "_run", run)
    do(dashboard, "tab", "played plans")
    assert waiting.wait(PATIENCE) and "The plans come last" in shown(dashboard)
    do(dashboard, "section", "openings")
    do(dashboard, "opening-nation", "Arzahag")
    assert "Made to play it" in shown(dashboard)
    do(dashboard, "watch-opening", "SE 1")
    assert dashboard._guest.record.title == "Arzahag from SE: the usual opening"
    press(dashboard, "back")
    go_on.set()
    assert "Against each rival and plan" in open_tab(dashboard, "played plans")
    assert "Before anybody has moved" in open_tab(dashboard, "played decided")
    assert "Openings of Orontrim" in dashboard.report()


@compiled
def test_a_dominant_plan_becomes_a_point_unasked_and_why_mends_it(tmp_path, monkeypatch):
    monkeypatch.setattr("taulinor.design.design.Design.is_settled", True)
    monkeypatch.setattr("taulinor.design.jobs.STRATEGY_GAMES", 4_800)
    monkeypatch.setattr("taulinor.design.jobs.PROVING_GAMES", 19_200)
    dashboard = Dashboard(MINES, TWINS, folder=tmp_path)
    dashboard.wait()
    assert "Only one plan works for East and West: playing for gold." in shown(dashboard)
    do(dashboard, "explain", "dominant East")
    dashboard.wait()
    assert "would win" in shown(dashboard)
    do(dashboard, "watch")
    assert dashboard._guest.record.game().ending == "gold"
    press(dashboard, "back")
    do(dashboard, "mend")
    mended = dashboard.design
    assert mended.board["b2"].gold < 9 or mended.rules.settings.gold_needed > 18


@compiled
def test_each_why_explains_its_own_point(tmp_path, monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "432")
    dashboard = Dashboard(DUEL.paint("b2", gold=4), MIGHTY, folder=tmp_path)
    dashboard.wait()
    assert {"corner NW", "nation Orontrim"} <= set(offered(dashboard, "explain"))
    for point, cause in (("nation Orontrim", "of the kills of Orontrim"), ("corner NW", "on b2")):
        do(dashboard, "explain", point)
        dashboard.wait()
        assert cause in shown(dashboard).split('class="tl-why"')[1].split("</p>")[0]
    assert ">Why</h2>" in dashboard.report()


@compiled
def test_a_file_picked_here_is_the_editors_and_so_is_its_mending(tmp_path):
    editor = Editor("duel", folder=tmp_path)
    dashboard = Dashboard(editor, folder=tmp_path)
    do(dashboard, "board", DUEL.paint("b2", gold=5).save(tmp_path / "boards" / "rich.toml"))
    assert editor.board["b2"].gold == 5
    dashboard.ask_why("duel", "corner")
    dashboard.wait()
    press(dashboard, "mend")
    assert editor.board == DUEL
    do(editor, "rename", name="Renamed")
    dashboard.wait()
    assert "How fair is “Renamed”?" in dashboard.report()


@compiled
def test_an_old_boards_result_leaves_at_once(dashboard):
    with LOCK:  # so that no news can come meanwhile
        dashboard.board = DUEL.paint("b2", gold=1)
        assert dashboard.study is None and "The corners" not in shown(dashboard)
    assert dashboard.wait().board["b2"].gold == 1
    dashboard.board = DUEL.with_fields(dict.fromkeys(DUEL.corners["NW"], "."))
    assert dashboard.wait() is None and "cannot be played yet" in shown(dashboard)


@compiled
def test_the_work_on_screen_is_compared_with_the_pinned_design(tmp_path, monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "432")
    workshop = CardWorkshop(board="duel", folder=tmp_path)
    dashboard = Dashboard(workshop, folder=tmp_path)
    assert "Nothing differs yet" in open_tab(dashboard, "compare")
    workshop.rules = MIGHTY
    page = open_tab(dashboard, "compare")
    assert "Orontrim: +" in page and "Since the design as opened: " in page
    assert "▲" in shown(workshop) and ">What changed</h2>" in dashboard.report()
    do(dashboard, "pin", "board:symmetric")
    assert "Since the board “Symmetric”" in open_tab(dashboard, "compare")


@compiled
def test_a_saved_study_stays_until_the_designer_goes_back(dashboard, tmp_path):
    live = dashboard.study
    do(dashboard, "save-as", name="Live")
    assert taulinor.load_study(tmp_path / "studies/live.study").rows.equals(live.rows)
    dashboard.study = old = in_blocks(plan_for("standard"), {0: 3}, version="older")
    dashboard.board = DUEL.renamed("Other")
    assert dashboard.wait() is old and "This is a saved study" in shown(dashboard)
    press(dashboard, "explain")
    assert "Another version" in shown(dashboard) and not offered(dashboard, "mend")
    press(dashboard, "live")
    assert dashboard.study.rows.equals(live.rows) and dashboard.study.board.name == "Other"


@compiled
def test_a_fault_in_a_page_is_shown(dashboard, monkeypatch):
    monkeypatch.setattr(Simulation, "run", lambda *_: 1 / 0)
    do(dashboard, "tab", "played")
    with pytest.raises(ZeroDivisionError):
        dashboard.wait()
    assert caught() and "ZeroDivisionError" in shown(dashboard) and "Try again" in shown(dashboard)


@compiled
def test_a_cancelled_study_is_usable_and_carries_on(hold, tmp_path):
    standing, panel = hold(2), StudyPanel("duel", folder=tmp_path)
    do(panel, "choose", bot="learned")
    do(panel, "run")
    assert standing.wait(PATIENCE) and "48 of 144 games" in shown(panel)
    press(panel, "stop")
    assert panel.wait().games == 48 and "the first 48 of 144 games" in shown(panel)
    do(panel, "extend")
    assert panel.wait().rows.equals(played(plan_for("duel"), 144).rows)


@compiled
@pytest.mark.parametrize("leave", [("run",), ("open", "studies/other.study")])
def test_a_long_study_is_never_dropped(panel, leave, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    in_blocks(plan_for("duel"), {0: 3}).save("studies/other.study")
    do(panel, "extend")
    extended = panel.wait()
    do(panel, *leave)
    press(panel, "drafts")
    press(panel, "resume")
    assert panel.study.rows.equals(extended.rows) and "Unsaved (" not in shown(panel)


@compiled
def test_a_long_study_that_is_replaced_as_it_runs_is_kept(hold, panel):
    standing = hold(9)
    do(panel, "choose", games="72000")
    do(panel, "run")
    assert standing.wait(PATIENCE)
    do(panel, "choose", games="")
    panel.run()
    press(panel, "drafts")
    press(panel, "resume")
    assert "the first 216 of 72,000 games" in shown(panel)


@compiled
def test_saving_opening_and_extending_keep_the_games_and_the_margin(panel, tmp_path):
    panel.study = taulinor.Study(panel.study.plan, panel.study.results, margin=7)
    do(panel, "save-as", name="../První")
    do(panel, "save-as", name="První")
    assert "Replace it?" in shown(panel)
    later = StudyPanel("symmetric", folder=tmp_path)
    do(later, "open", tmp_path / "studies/první.study")
    assert later.study.rows.equals(panel.study.rows) and "another board" in shown(later)
    do(later, "extend")
    assert later.wait().rows.equals(played(plan_for("duel"), 288).rows) and later.study.margin == 7

    (tmp_path / "studies" / "broken.study").write_text("?")
    do(later, "open", tmp_path / "studies/broken.study")
    assert "broken.study" in notice(later) and caught() and later.study.games == 288


def test_the_report_is_one_file_in_which_text_stays_text(tmp_path):
    plan = plan_for()
    study = in_blocks(dataclasses.replace(plan, board=plan.board.renamed(TAG)), {0: 3, 1: 1})
    page = write_report(study, tmp_path / "report.html").read_text("utf-8")
    assert TAG not in page and "&lt;img" in page and "NW wins too often." in page
    assert page.count("* plotly.js v") == 1 and page.count("<div data-chart=") == 8
    words = report_page(TAG, "", {TAG: [Section(TAG + "!", (TAG,), basis=TAG)]})
    assert "plotly.js" not in words and TAG not in words
    with pytest.raises(taulinor.TaulinorError, match="already exists"):
        write_report(study, tmp_path / "report.html")


def test_a_report_with_a_check_gives_only_the_surer_answer(tmp_path):
    plan = plan_for("duel")
    study = in_blocks(plan, {0: 90, 1: 10})
    check = in_blocks(plan.played_by(STYLES["practised"]), {0: 10, 1: 90})
    page = write_report(study, tmp_path / "report.html", check).read_text("utf-8")
    assert "SE wins too often" in page and "NW wins too often" not in page
