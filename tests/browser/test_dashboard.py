"""The fairness dashboard: it runs, cancels, compares, and hands over its files."""

from playwright.sync_api import expect


def test_it_runs_compares_and_reports(lab, tmp_path):
    lab.open("06-fairness.ipynb")
    expect(lab.find(".tl-answer")).to_contain_text("1,440 duels by the heuristic")
    expect(lab.find(".tl-findings tr").first).to_be_in_viewport()

    lab.press("tab", "compare")
    lab.choose("rival", "board:symmetric")
    expect(lab.find(".js-plotly-plot")).to_contain_text("Changes in who wins")
    expect(lab.find(".tl-numbers")).to_contain_text("The NW corner")

    with lab.page.expect_download() as download:
        lab.press("csv")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 1 + 1440
    with lab.page.expect_download() as download:
        lab.press("report")
    download.value.save_as(tmp_path / "report.html")
    report, requests = lab.page.context.new_page(), []
    report.on("request", lambda request: requests.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator(".js-plotly-plot")).to_have_count(8 + 2)
    expect(report.locator("h2").last).to_contain_text("against the board “Symmetric”")
    local = ("http://127.0.0.1", "blob:", "data:", "file:")
    assert [url for url in lab.requests + requests if not url.startswith(local)] == []


def test_a_long_study_cancels_and_is_saved(lab):
    lab.open("06-fairness.ipynb")
    lab.choose("games", "1008000")
    expect(lab.find(".tl-activity")).to_contain_text("of 1,008,000 games, about")
    expect(lab.find(".tl-findings")).to_have_count(0)
    lab.page.wait_for_function("document.querySelector('progress[max=\"1008000\"]').value > 500")
    lab.press("cancel")
    expect(lab.find(".tl-caveat").first).to_contain_text("Stopped early. This is what the first")
    expect(lab.find(".tl-answer")).to_contain_text("duels by the heuristic bot")

    lab.press("save")
    lab.press("save-as")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as standard-duels.study")
    lab.press("ask-open")
    lab.press("open")
    expect(lab.find(".tl-contents")).to_contain_text("from standard-duels.study")
