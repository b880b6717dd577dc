"""The dashboard and its report, driven by the commands that a browser would send."""

import dataclasses
import threading

import pytest

import taulinor
from taulinor.bots.styles import LADDER
from taulinor.experiments.findings import plan_with_bot
from taulinor.reports.ladder import rung_sections
from taulinor.reports.report import report_page, write_report
from taulinor.reports.section import Section
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.simulation import Progress, Simulation
from taulinor.widgets import CardWorkshop, Dashboard, Editor
from taulinor.widgets.core.tasks import LOCK, Task, TaskQueue
from taulinor.words import bot_label

from .driving import PATIENCE, do, notice, offered, paint, press, shown
from .guards import caught
from .studies import in_blocks, plan_for, played

TAG = "<img src=x onerror=alert(1)>"


pytestmark = pytest.mark.usefixtures("quick_searches")


@pytest.fixture(autouse=True)
def _brief_health(monkeypatch):
    """Every summary plays it, and its figures are tested elsewhere."""
    monkeypatch.setattr("taulinor.experiments.health._FEWEST_BATCHES", 2)


@pytest.fixture
def dashboard(tmp_path):
    dashboard = Dashboard(folder=tmp_path)
    dashboard.wait()
    return dashboard


@pytest.fixture
def hold(monkeypatch):
    """`hold(bot)` makes that bot's next simulation stand still after a block, until interrupted."""
    real = Simulation.run

    def hold(bot, blocks=1):
        standing = threading.Event()

        def run(simulation, report=lambda progress: None):
            if standing.is_set() or simulation.plan.contender.style.name != bot:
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


@pytest.mark.compiled
def test_it_gives_a_verdict_and_checks_it_unasked(dashboard):
    assert (dashboard.study.games, dashboard.check.games, dashboard.check.bot) == (
        288,
        144,
        "search",
    )
    assert dashboard.check.plan.seed != dashboard.study.plan.seed
    assert "tl-summary-tab" in shown(dashboard) and "<svg" in shown(dashboard._answer)
    page = open_tab(dashboard, "findings")
    assert "288 duels by the Normal bot" in page and "144 by the Hard bot" in page
    assert not offered(dashboard, "stop")
    do(dashboard, "watch", "5")
    assert dashboard._guest.record.title.startswith("Game 5 of")


@pytest.mark.compiled
def test_tabs_show_their_charts_and_reach_the_report(dashboard):
    assert "How often each corner wins" in open_tab(dashboard, "charts")
    do(dashboard, "section", 3)
    assert "Nation against nation" in shown(dashboard)
    assert all(f"{bot_label(bot)} bot</th>" in open_tab(dashboard, "ladder") for bot in LADDER)
    report = dashboard.report()
    assert ">Stronger bots</h2>" in report and ">Unclear rules</h2>" not in report
    assert (
        report.index(">Summary</h2>") < report.index("Tau di Turma") < report.index(">Charts</h2>")
    )


@pytest.mark.compiled
def test_a_cancelled_study_is_usable_and_carries_on(hold, tmp_path):
    standing = hold("learned")
    dashboard = Dashboard(folder=tmp_path)
    assert standing.wait(PATIENCE) and "144 of 288 games" in shown(dashboard)
    press(dashboard, "stop")
    assert dashboard.wait().games == 144 and dashboard.check is None
    assert "the first 144 of 288 games" in shown(dashboard)
    do(dashboard, "extend")
    assert dashboard.wait().rows.equals(played(plan_for("standard"), 288).rows)


@pytest.mark.compiled
def test_the_check_gives_way_to_a_tab_and_then_carries_on(hold, tmp_path):
    standing = hold("search")
    dashboard = Dashboard(folder=tmp_path)
    assert standing.wait(PATIENCE) and dashboard.study and not dashboard.check
    assert "picking first" in open_tab(dashboard, "choice").lower()
    assert dashboard.check.games == 144


@pytest.mark.compiled
def test_a_cancelled_tab_keeps_what_it_has(dashboard, hold, monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "2880")  # more than the summary has played already
    standing = hold("quick-search")
    do(dashboard, "tab", "ladder")
    assert standing.wait(PATIENCE)
    press(dashboard, "stop")
    dashboard.wait()
    assert "Easy bot</th>" in shown(dashboard) and "this is unfinished" in shown(dashboard)
    press(dashboard, "carry-on")
    dashboard.wait()
    assert "Fairly hard bot</th>" in shown(dashboard)


@pytest.mark.compiled
def test_no_game_is_played_twice(monkeypatch):
    games, real = [], BatchPlayer.play

    def play(player, start, results):
        games.extend(range(start, start + len(results)))
        real(player, start, results)

    monkeypatch.setattr(BatchPlayer, "play", play)
    tasks = TaskQueue(lambda: None, lambda: None, pytest.fail)
    task = tasks.add(Task("", lambda: [[tasks.run(plan_for(), n).games for n in (144, 288, 144)]]))
    tasks.wait()
    assert task.result == [144, 288, 144]
    assert sorted(games) == list(range(288))


@pytest.mark.compiled
def test_an_old_boards_result_leaves_at_once(dashboard):
    with LOCK:  # so that no news can come meanwhile
        do(dashboard, "board", "duel")
        assert dashboard.study is dashboard.check is None
        assert "tl-findings" not in shown(dashboard) and "The corners" not in shown(dashboard)
    assert dashboard.wait().board == dashboard.check.board == taulinor.load_board("duel")
    do(dashboard, "choose", table="four", games="288")
    with pytest.raises(taulinor.TaulinorError, match="corners"):
        dashboard.wait()
    assert caught() and dashboard.study is None and "duels" not in shown(dashboard)


@pytest.mark.compiled
def test_an_edit_marks_the_result_as_old(tmp_path):
    editor = Editor(folder=tmp_path)
    dashboard = Dashboard(editor, folder=tmp_path)
    dashboard.wait()
    assert "not the chosen one" not in shown(dashboard)
    paint(editor, "b2")
    assert "not the chosen one" in shown(dashboard)
    do(dashboard, "run")
    assert dashboard.wait().board["b2"].gold == 2
    assert "not the chosen one" not in shown(dashboard)


@pytest.mark.compiled
def test_the_work_on_screen_is_the_after_of_a_comparison(tmp_path):
    workshop = CardWorkshop(folder=tmp_path)
    workshop.rules = workshop.rules.changed(cards={"smau-bolga": {"cost": 5}})
    dashboard = Dashboard("standard", workshop, folder=tmp_path)
    dashboard.wait()
    assert "data-chart" not in open_tab(dashboard, "compare")
    do(dashboard, "before-rules", "standard")
    page = open_tab(dashboard, "compare")
    assert "Smaudim: −" in page and "cost 2 becomes 5." in page
    assert "After: the board “Standard” with the rules “Standard (edited)”." in page
    assert "under the rules “Standard (edited)”" in dashboard.report()

    with LOCK:
        workshop.rules = workshop.rules.changed(cards={"smau-bolga": {"cost": 6}})
        assert "data-chart" not in shown(dashboard)
    assert "becomes 6." in open_tab(dashboard, "compare")


@pytest.mark.compiled
@pytest.mark.parametrize(
    "leave",
    [("run",), ("choose",), ("board", "duel"), ("rules", "reach"), ("open", "studies/other.study")],
)
def test_a_long_study_is_never_dropped(dashboard, leave, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    in_blocks(plan_for("duel"), {0: 3}).save("studies/other.study")
    do(dashboard, "extend")
    extended = dashboard.wait()
    do(dashboard, *leave)
    press(dashboard, "drafts")
    press(dashboard, "resume")
    assert dashboard.study.rows.equals(extended.rows) and "Unsaved (" not in shown(dashboard)


@pytest.mark.compiled
def test_a_long_study_that_is_replaced_as_it_runs_is_kept(hold, dashboard, monkeypatch):
    monkeypatch.setenv("TAULINOR_GAMES", "1")
    standing = hold(dashboard.study.bot, blocks=3)
    do(dashboard, "choose", games="72000")
    assert standing.wait(PATIENCE)
    do(dashboard, "choose", games="1")
    press(dashboard, "drafts")
    press(dashboard, "resume")
    assert "the first 432 of 72,000 games" in shown(dashboard)


@pytest.mark.compiled
def test_saving_opening_and_extending(dashboard, tmp_path):
    do(dashboard, "save-as", name="../První")
    do(dashboard, "save-as", name="První")
    assert "Replace it?" in shown(dashboard)
    later = Dashboard("symmetric", folder=tmp_path)
    do(later, "open", tmp_path / "studies/první.study")
    assert later.study.rows.equals(dashboard.study.rows) and "not the chosen one" in shown(later)
    do(later, "extend")
    assert later.wait().rows.equals(played(plan_for("standard"), 576).rows)

    (tmp_path / "studies" / "broken.study").write_text("?")
    do(later, "open", tmp_path / "studies/broken.study")
    assert "broken.study" in notice(later) and caught() and later.study.games == 576


@pytest.mark.compiled
def test_extending_keeps_the_margin(dashboard):
    dashboard.study = taulinor.Study(dashboard.study.plan, dashboard.study.results, margin=7)
    do(dashboard, "extend")
    assert (dashboard.wait().games, dashboard.study.margin) == (576, 7)


@pytest.mark.compiled
def test_another_versions_study_is_shown_but_not_extended(dashboard):
    old = in_blocks(plan_for("standard"), {0: 3}, version="older")
    dashboard.show(old)
    do(dashboard, "extend")
    assert dashboard.wait() is old and dashboard.check is None
    assert "Another version" in shown(dashboard)
    do(dashboard, "run")
    assert dashboard.wait().rows.equals(played(plan_for("standard"), 288).rows)


@pytest.mark.compiled
def test_a_fault_in_a_tab_is_shown(dashboard, monkeypatch):
    monkeypatch.setattr(Simulation, "run", lambda *_: 1 / 0)
    do(dashboard, "tab", "rulings")
    with pytest.raises(ZeroDivisionError):
        dashboard.wait()
    assert caught() and "ZeroDivisionError" in shown(dashboard) and "Try again" in shown(dashboard)


def test_the_ladder_names_the_score_that_moves():
    plan = plan_for("duel")
    usual = in_blocks(plan, {0: 75, 1: 25})
    for wins, told in ((57, "changes NW most: from 75.0%"), (73, "no score moves")):
        stronger = in_blocks(plan_with_bot(plan, "search"), {0: wins, 1: 100 - wins})
        assert told in next(rung_sections(usual, [usual, stronger])).sentences[0].replace(
            "SE most: from 25", "NW most: from 75"
        )


def test_the_report_is_one_file_in_which_text_stays_text(tmp_path):
    plan = plan_for()
    study = in_blocks(dataclasses.replace(plan, board=plan.board.renamed(TAG)), {0: 3, 1: 1})
    chapters = {TAG: [Section(TAG + "!", (TAG,), basis=TAG)]}
    page = write_report(study, tmp_path / "report.html", chapters=chapters).read_text("utf-8")
    assert TAG not in page and "&lt;img" in page
    assert page.count("* plotly.js v") == 1 and page.count("<div data-chart=") == 8
    assert "NW is a strong corner." in page and "not yet checked" in page
    assert "plotly.js" not in report_page("Words only", "", chapters)
    with pytest.raises(taulinor.TaulinorError, match="already exists"):
        write_report(study, tmp_path / "report.html")
