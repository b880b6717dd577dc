"""The main job, as a newcomer does it."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect


def test_gold_beside_a_corner_raises_its_score(lab):
    lab.open("01-edit-a-board.ipynb")
    lab.page.get_by_text("Designed for").first.click()
    lab.press("table", "teams")  # which would only take longer
    before = lab.final_score("NW")
    lab.click("b2")
    lab.expect_field("b2", "plain with 2 gold")
    expect(lab.find('[data-finished] [data-label="NW"]')).to_contain_text("▲")
    assert lab.final_score("NW") > before + 0.1
    expect(lab.find(".tl-verdict").first).to_contain_text(
        "The corners are unfair: NW wins too often."
    )
    expect(lab.page.locator(".tl-still")).to_be_hidden()

    lab.press("play")
    lab.press("start")
    expect(lab.find('.tl-game [data-field="b2"]')).to_have_accessible_name("b2: plain with 2 gold.")
    expect(lab.button("end-turn")).to_be_in_viewport()
    lab.press("back")

    lab.press("why", "duel corner")
    expect(lab.find(".tl-result")).to_contain_text("NW holds the 2 gold on b2 from round 1.")
    expect(lab.find(".js-plotly-plot")).to_contain_text("Round by round")
    lab.press("watch")
    expect(lab.find(".tl-game .tl-title")).to_contain_text("of the study of Even (edited)")
    assert lab.requests_to_other_hosts() == []

    lab.command("docmanager:save")
    lab.leave()
    lab.page.goto(lab.address)
    expect(lab.page.locator(".tl-still")).to_contain_text(
        "The corners are unfair: NW wins too often."
    )
    expect(lab.page.locator(".tl-still > img")).to_be_visible()
    expect(lab.page.locator(".jp-Notebook")).not_to_contain_text("model not found")


def test_the_server_keeps_its_token(running_lab):
    contents = running_lab.address.replace("lab/tree/01-edit-a-board.ipynb", "api/contents")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert direct.open(contents).status == 200
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(contents.split("?")[0])
