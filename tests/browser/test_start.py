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

    lab.press("play")
    lab.press("start")
    expect(lab.find('.tl-game [data-field="b2"]')).to_have_accessible_name("b2: plain with 2 gold.")
    expect(lab.button("end-turn")).to_be_in_viewport()
    lab.press("back")

    lab.press("run")
    lab.expect_chart("y", ["NW", "NE", "SE", "SW"])
    expect(lab.find(".tl-result")).to_contain_text("The corners are unfair: NW")
    lab.page.get_by_text("a win from SE").click()
    lab.press("step")
    lab.page.keyboard.press("End")
    expect(lab.find('[data-player="SE"]')).to_contain_text("winner")
    assert lab.requests_to_other_hosts() == []


def test_the_server_keeps_its_token(running_lab):
    contents = running_lab.address.replace("lab/tree/01-start.ipynb", "api/contents")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert direct.open(contents).status == 200
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(contents.split("?")[0])
