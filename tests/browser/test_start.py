"""The main job, as a newcomer does it."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect


def test_gold_beside_a_corner_raises_its_score(lab):
    lab.open("01-start.ipynb")
    before = lab.final_score("NW")
    lab.click("b2")
    lab.expect_field("b2", "plain with 2 gold")
    expect(lab.find('[data-finished] [data-corner="NW"]')).to_contain_text("▲")
    assert lab.final_score("NW") > before + 0.1
    expect(lab.find(".tl-verdict")).to_contain_text("unfair: NW scores")

    lab.press("run")
    expect(lab.find(".js-plotly-plot")).to_contain_text("How often each corner wins")
    expect(lab.page.locator(".tl-widget").nth(1)).to_contain_text("The corners are unfair: NW")
    lab.press("subject", "matchups")
    expect(lab.find(".js-plotly-plot")).to_contain_text("Orontrim")
    assert lab.requests_to_other_hosts() == []


def test_a_long_study_shows_progress_and_cancels(lab):
    lab.open("01-start.ipynb")
    lab.choose("games", "1008000")
    lab.press("run")
    expect(lab.page.get_by_text("of 1,008,000 games")).to_be_visible()
    lab.page.wait_for_function("document.querySelector('progress[max=\"1008000\"]').value > 500")
    lab.press("cancel")
    expect(lab.find(".tl-notice")).to_contain_text("Cancelled. Below is what the first")
    expect(lab.find('[data-do="run"]')).to_be_enabled()


def test_the_server_keeps_its_token(running_lab):
    contents = running_lab.address.replace("lab/tree/01-start.ipynb", "api/contents")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert direct.open(contents).status == 200
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(contents.split("?")[0])
