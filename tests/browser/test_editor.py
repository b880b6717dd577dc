"""The editor and the reachability maps."""

import re

from playwright.sync_api import expect

import taulinor
from tests.guards import caught

EDITOR = "from taulinor.widgets import Editor\nEditor('symmetric', reopen=True)"
MARKUP = "<img src=x onerror=document.title='run'>"


def save_as(lab, name):
    lab.press("ask-save-as")
    lab.find('input[name="name"]').fill(name)
    lab.page.keyboard.press("Enter")
    lab.settle()


def upload(lab, content):
    file = {"name": "sent.toml", "mimeType": "text/plain", "buffer": content}
    lab.find("input[type=file]").set_input_files(file)


def expect_one_screen(lab):
    expect(lab.find(".tl-scores")).to_have_count(2)
    for part in (".tl-title", ".tl-palette", ".tl-board svg", ".tl-scores", ".tl-inventory"):
        expect(lab.find(part).last).to_be_in_viewport(ratio=0.99)


def test_all_fits_one_screen_and_a_mirrored_drag_is_one_step_to_undo(lab):
    lab.open_code(EDITOR)
    expect_one_screen(lab)
    cells = lab.page.locator(".jp-Cell").count()
    lab.choose("mirror", "both")
    lab.find('select[name="mirror"]').press("h")  # in a menu, this would choose "half turn"
    expect(lab.button("brush", "house")).to_have_attribute("aria-pressed", "true")
    lab.press("brush", "forest")
    lab.drag("c1", "e1")
    for name in ("c1", "d1", "f1", "g1", "c9", "g9"):
        lab.expect_field(name, "forest")
    expect(lab.find(".tl-inventory")).to_contain_text("top–bottom mirror and half turn")
    lab.find('select[name="mirror"]').press("Control+z")
    lab.expect_field("c1", "plain")
    lab.expect_field("f9", "plain")
    lab.press("redo")
    lab.expect_field("f9", "forest")

    # In Lab itself, X would cut the cell.
    lab.page.keyboard.press("x")
    lab.page.mouse.dblclick(*lab.middle("b2"))  # which must not take the mark off again
    lab.settle()
    lab.expect_field("b2", "plain, in corner SE")
    lab.expect_field("g8", "plain, in corner NW")
    expect(lab.find(".tl-board .tl-hint")).to_have_text("b2: plain, in corner SE.")
    assert lab.page.locator(".jp-Cell").count() == cells
    lab.press("light", 0)
    expect(lab.find("[data-ring]")).to_have_count(5)


def test_saving_reopening_and_a_file_that_changed_on_disk(lab):
    lab.open_code(EDITOR)
    lab.click("c1")
    save_as(lab, "Údolí")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as údolí.toml")
    path = lab.folder / "boards" / "údolí.toml"
    assert taulinor.load_board(path)["c1"].gold == 2

    lab.press("undo")
    expect(lab.find(".tl-title")).to_have_text("Údolí · unsaved changes")
    expect(lab.find(".tl-notice")).to_have_count(0)
    lab.press("redo")

    lab.choose("open", "duel")
    expect(lab.find(".tl-title")).to_contain_text("Duel")
    lab.choose("open", str(path))
    lab.expect_field("c1", "plain with 2 gold")
    path.write_text("# from elsewhere\n" + path.read_text("utf-8"), "utf-8")
    lab.click("d1")
    lab.press("save")
    expect(lab.find(".tl-notice")).to_contain_text("has changed on disk")
    assert taulinor.load_board(path)["d1"].gold == 0
    lab.press("overwrite")
    expect(lab.find(".tl-notice")).to_contain_text("Saved")
    assert taulinor.load_board(path)["d1"].gold == 2

    with lab.page.expect_download() as download:
        lab.choose("more", "download")
    assert taulinor.load_board(download.value.path()) == taulinor.load_board(path)

    lab.open_code("from taulinor.widgets import ReachExplorer\nReachExplorer()")
    lab.press("map", "moves")
    lab.choose("board", str(path))
    lab.click("d1")
    expect(lab.find(".tl-answer")).to_contain_text("reach d1 in 1 move: b1 → c1 → d1")
    expect(lab.find("[data-arrow]")).to_have_count(2)


def test_work_outlasts_a_restart_a_discard_and_double_clicks(lab):
    lab.open_code(EDITOR)
    for name in ("c1", "d1"):
        lab.click(name)
        expect(lab.find(".tl-title")).to_contain_text("unsaved changes")
        lab.choose("open", "symmetric")
        lab.expect_field(name, "plain")
    lab.click("f1")
    expect(lab.find(".tl-title")).to_contain_text("unsaved changes")
    lab.restart_and_run()
    lab.expect_field("f1", "plain with 2 gold")

    lab.press("drafts")
    expect(lab.find(".tl-drafts img")).to_have_count(2)
    lab.double_click("discard")
    expect(lab.button("drafts")).to_have_text("Unsaved (1)")
    lab.press("restore-draft")
    lab.double_click("resume")
    lab.expect_field("d1", "plain with 2 gold")
    expect(lab.button("undo")).to_be_disabled()

    save_as(lab, "Ostrov +1 zlato")
    lab.click("c1")
    save_as(lab, "Ostrov -1 zlato")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as ostrov-1-zlato-2.toml")


def test_a_pasted_map_opens_and_an_editor_shown_twice_downloads_once(lab):
    lab.open_code("from taulinor.widgets import Editor\neditor = Editor()\ndisplay(editor, editor)")
    lab.press("page", "shape")
    lab.find('textarea[name="map"]').first.click()
    lab.page.keyboard.insert_text("NW\t.\tF\r\n.\t\tSE\r\n")
    lab.press("paste")
    expect(lab.find(".tl-notice").first).to_contain_text("field b2 is an empty cell")
    assert "empty cell" in caught()
    expect(lab.find('textarea[name="map"]').first).to_have_value("NW\t.\tF\n.\t\tSE\n")
    lab.find('textarea[name="map"]').first.fill("NW\t.\tF\n.\t2\tSE\n")
    lab.press("paste")
    lab.expect_field("b2", "plain with 2 gold")

    names = []
    lab.page.on("download", note := lambda download: names.append(download.suggested_filename))
    for entry, suffix in (("download", ".toml"), ("download-picture", ".svg")):
        with lab.page.expect_download(
            lambda each, end=suffix: each.suggested_filename.endswith(end)
        ):
            lab.choose("more", entry)
    lab.page.remove_listener("download", note)
    assert names == ["pasted-map.toml", "pasted-map.svg"]


def test_failures_show_in_the_widget_and_markup_stays_text(lab):
    lab.open_code(EDITOR)
    lab.click("c1")
    expect(lab.find(".tl-title")).to_contain_text("unsaved changes")
    for _ in range(2):  # the same file twice must be heard twice
        upload(lab, b'format = 1\nmap = "NW Q"')
        expect(lab.find(".tl-error")).to_contain_text("sent.toml: map: field b1")
        lab.press("dismiss")
    upload(lab, b" " * 13_000_000)
    expect(lab.find(".tl-error")).to_contain_text("too large")
    (lab.folder / "boards" / "blocked.toml").mkdir()
    save_as(lab, "blocked")
    lab.press("overwrite")
    expect(lab.find(".tl-error")).to_contain_text("this is a folder")
    lab.expect_field("c1", "plain with 2 gold")
    assert caught().count("Traceback") == 4

    upload(lab, taulinor.load_board("duel").renamed(MARKUP).to_toml().encode("utf-16"))
    expect(lab.find(".tl-title")).to_contain_text(MARKUP)
    expect(lab.button("drafts")).to_have_text("Unsaved (1)")
    lab.press("page", "versions")
    lab.find('input[name="name-0"]').fill(MARKUP)
    lab.find('input[name="note-0"]').fill(MARKUP)
    lab.double_click("keep")
    expect(lab.find(".tl-version")).to_contain_text("duels by the")
    expect(lab.find(".tl-version .tl-lead")).to_have_text(MARKUP)
    assert lab.page.locator('img[src="x"]').count() == 0


def test_a_suggestion_is_shown_applied_and_undone_in_the_dark_theme(lab):
    lab.open_code(EDITOR, "JupyterLab Dark")
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")
    expect_one_screen(lab)
    lab.press("brush", "gold")
    lab.page.keyboard.press("9")
    lab.click("b2")
    lab.press("limits")
    lab.press("locking")
    lab.drag("d4", "e4")
    expect(lab.find(".tl-side")).to_contain_text("2 fields locked")
    lab.choose("changes", "1")
    lab.press("suggest")
    expect(lab.find(".tl-side")).to_contain_text(re.compile(r"Tried (1[3-9]|[2-9]\d)|Found"))
    lab.page.evaluate("document.querySelector('[data-do=stop-suggesting]')?.click()")
    expect(lab.find("[data-searched]")).to_be_visible()
    lab.press("preview")
    expect(lab.find('.tl-board [data-ring="b2"]')).to_be_visible()
    expect(lab.field("b2")).to_have_attribute("aria-label", re.compile("Before: plain with 9 gold"))
    expect(lab.find(".tl-figures")).to_contain_text("Before")
    lab.double_click("apply")
    expect(lab.field("b2")).not_to_have_attribute("aria-label", re.compile("9 gold"))
    expect(lab.find(".tl-suggestion")).to_have_count(0)
    lab.press("undo")
    lab.expect_field("b2", "plain with 9 gold")
    expect(lab.find(".tl-suggestion").first).to_be_visible()


def test_hovering_tells_what_the_brush_would_do_and_where_the_scores_would_go(lab):
    lab.open_code("from taulinor.widgets import Editor\nEditor('duel')")
    lab.choose("gold", "9")
    expect(lab.find('[data-about="b2"]')).to_have_attribute("data-says", re.compile("helps NW"))
    lab.page.mouse.move(*lab.middle("b2"))
    expect(lab.find(".tl-board .tl-hint")).to_contain_text(re.compile("b2: plain. A .*helps NW by"))
    would_be = lab.find('[data-label="NW"] span.tl-would-be').first
    score = "e => getComputedStyle(e).getPropertyValue('--to')"
    assert int(would_be.evaluate(score)) > 60
    lab.page.mouse.move(0, 0)
    assert int(would_be.evaluate(score)) == -1
