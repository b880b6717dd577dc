"""The fairness dashboard: it runs, cancels, compares, and hands over its files."""

from playwright.sync_api import expect

NATIONS = ["Tauredar", "Smaudim", "Arzahag", "Orontrim"]
EDITED = """
from taulinor.widgets import Dashboard
import os, taulinor
os.environ["TAULINOR_GAMES"] = "432"
mighty = {"cost": 1, "strength": 9, "health": 9, "ranged": True}
cards = {f"smau-{card}": mighty for card in ("bolga", "dnag", "dorjar")}
Dashboard("duel", taulinor.load_rules().changed(cards=cards))
"""


def test_it_charts_compares_and_reports(lab, tmp_path):
    lab.open_code(EDITED)
    expect(lab.find(".tl-main-part")).to_contain_text("The bots have practised this design.")
    expect(lab.find(".tl-result .tl-lead").first).to_contain_text("Smaudim are too strong")

    # The second chart is asked for before the first can have been drawn.
    lab.press("tab", "scores")
    lab.button("section", "nations").click()
    lab.expect_chart("y", NATIONS)
    lab.command("docmanager:save")
    lab.page.reload()
    lab.expect_chart("y", NATIONS)

    lab.press("tab", "compare")
    lab.choose("before", "rules:standard")
    expect(lab.find(".js-plotly-plot").first).to_contain_text("Changes in who wins")
    expect(lab.find(".tl-result")).to_contain_text("Smaudim: +")
    expect(lab.find(".tl-result")).to_contain_text("Since the rules “Standard”")

    with lab.page.expect_download() as download:
        lab.choose("more", "csv")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 1 + 72
    with lab.page.expect_download() as download:
        lab.choose("more", "report")
    download.value.save_as(tmp_path / "report.html")
    report, requests = lab.page.context.new_page(), []
    report.on("request", lambda request: requests.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator(".js-plotly-plot")).to_have_count(8 + 2)
    report.close()
    local = ("http://127.0.0.1", "blob:", "data:", "file:")
    assert [url for url in lab.requests + requests if not url.startswith(local)] == []


def test_a_long_study_is_stopped_and_kept(lab):
    lab.open_code("from taulinor.widgets import StudyPanel\nStudyPanel()")
    lab.choose("bot", "learned")
    lab.choose("games", "1008000")
    lab.press("run")
    expect(lab.find(".tl-activity")).to_contain_text("of 1,008,000 games, about")
    expect(lab.find(".tl-result section")).to_have_count(0)
    lab.page.wait_for_function("document.querySelector('.tl-activity progress').value > 0.002")
    lab.double_click("stop")
    expect(lab.find(".tl-caveat").first).to_contain_text("Stopped early. This is what the first")
    lab.choose("games", "")
    lab.press("run")
    lab.press("drafts")
    lab.press("resume")
    expect(lab.find(".tl-caveat").first).to_contain_text("of 1,008,000 games say")
    lab.press("save")
    lab.press("save-as")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as standard-duels.study")
