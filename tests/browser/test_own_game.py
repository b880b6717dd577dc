"""From an empty folder to an own game, a game in the diary, and a pack in a second folder."""

import base64

from PIL import Image
from playwright.sync_api import expect

import taulinor
from taulinor.pictures.raster import encoded

from .lab import AppPage, started

PICTURE = encoded(Image.linear_gradient("L").convert("RGB"), "PNG")
DROP = """(target, data) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], "me.png"));
  target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def upload(app, command, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    app.find(f'label:has([data-do="{command}"])').locator("input").set_input_files(file)


def enter_a_game(app):
    app.press("guide-start")
    app.find('input[name="designer"]').fill("Jana Nová")
    app.press("guide-next")
    upload(app, "picture", "photo.png", PICTURE)
    expect(app.find(".tl-board svg image")).to_be_attached()
    app.choose("gold", "9")
    app.click("b2")
    app.expect_field("b2", "plain with 9 gold")
    app.press("guide-next")
    app.press("step", "cards/tau-turma/cost=-1")
    app.find("[data-drop]").first.evaluate(DROP, base64.b64encode(PICTURE).decode())
    expect(app.find("[data-drop] image")).to_be_attached()
    expect(app.page.locator("body")).not_to_contain_text("provisional", use_inner_text=True)
    while not app.find(".tl-question").count():
        app.press("guide-next")
    app.press("put", "settings//death=reach")
    while app.button("guide-next").inner_text() == "Next":
        app.press("guide-next")
    app.press("guide-next")


def test_an_own_game_with_its_diary_goes_to_a_second_folder(browser, tmp_path_factory):
    with started("app", tmp_path_factory.mktemp("mine"), 144) as (_, address, mine):
        app = AppPage(browser, address, mine).open()
        enter_a_game(app)
        app.find('input[name="person 0"]').fill("Olin")
        app.choose("winner", "Tauredar")
        app.find('input[name="minutes"]').fill("40")
        app.choose("ending", "gold")
        expect(app.find('select[name="ending"]').locator("[selected]")).to_contain_text("gold")
        app.page.reload()  # the diary is still open, and the form still filled in
        app.double_click("keep")
        expect(app.find(".tl-games")).to_contain_text("Tauredar won on gold, 40 minutes")
        app.press("pack")
        expect(app.find(".tl-details")).to_contain_text("Tester ")
        app.press("pack", "real")
        expect(app.find(".tl-details")).to_contain_text("Olin")
        with app.page.expect_download() as download:
            app.press("send")
        pack = download.value.path().read_bytes()
        app.page.context.close()

    with started("app", tmp_path_factory.mktemp("theirs"), 144) as (_, address, theirs):
        app = AppPage(browser, address, theirs).open()
        app.press("guide-close")
        app.turn_to("diary")
        upload(app, "unpack", "design.zip", pack)
        expect(app.find(".tl-games")).to_contain_text("Olin")
        app.turn_to("cards")
        expect(app.find("[data-drop] image")).to_be_attached()
        app.turn_to("edit")
        app.expect_field("b2", "plain with 9 gold")
        app.page.context.close()

    (entry,) = taulinor.Diary(theirs).entries
    assert [entry] == taulinor.Diary(mine).entries and entry.board.note == ""
    rules = taulinor.load_rules(theirs / "rules/my-rules.toml")
    assert (rules.own, rules.designer, rules.settings.death) == (True, "Jana Nová", "reach")
    assert rules.cards["tau-turma"].cost == 3
