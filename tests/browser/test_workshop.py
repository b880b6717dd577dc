"""The card workshop: an edit, a dead kernel, a spreadsheet and a sweep."""

import openpyxl
from playwright.sync_api import expect

import taulinor


def test_a_card_is_edited_recovered_sent_through_excel_and_swept(lab, tmp_path):
    lab.open_code(
        "from taulinor.widgets import CardWorkshop\nCardWorkshop(board='duel', reopen=True)"
    )
    lab.press("nation", "smaudim")
    lab.press("card", "smau-dnag")
    lab.find('[name="cards/smau-dnag/cost"]').fill("4")
    lab.page.keyboard.press("Tab")
    lab.settle()
    expect(lab.button("step", "cards/smau-dnag/cost=1")).to_be_focused()
    lab.double_click("step", "cards/smau-dnag/cost=1")
    expect(lab.find('[name="cards/smau-dnag/cost"]')).to_have_value("6")
    lab.double_click("remove-card")
    expect(lab.find(".tl-gallery svg")).to_have_count(2)
    lab.page.keyboard.press("Control+z")
    lab.find('[name="cards/smau-dnag/shield"]').fill("9")
    # Leaving the box redraws this button while it is held down. Both must count.
    lab.button("add-card", "leader").click(delay=300)
    expect(lab.find(".tl-grave").first).to_contain_text("Smau gyd Dnag is unkillable")
    expect(lab.find(".tl-gallery svg")).to_have_count(4)

    lab.restart_and_run()
    lab.press("side", "kills")
    expect(lab.find(".tl-kills")).to_contain_text("Smaudim leader")

    with lab.page.expect_download() as download:
        lab.choose("more", ".xlsx en")
    download.value.save_as(path := tmp_path / "cards.xlsx")
    book = openpyxl.load_workbook(path)
    book.active["B14"] = "Král hor"
    book.save(path)
    lab.find('input[data-do="upload"]').set_input_files(path)
    expect(lab.find(".tl-notice")).to_contain_text("Smaudim leader is renamed Král hor.")
    lab.press("apply-upload")
    lab.press("save")
    lab.press("save-as")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as my-standard.toml")
    cards = taulinor.load_rules(lab.folder / "rules" / "my-standard.toml").cards
    assert (cards["smau-dnag"].shield, cards["smaudim-leader"].name) == (9, "Král hor")

    lab.press("page", "balance")
    lab.find('[name="values"]').fill("1 5")
    lab.press("sweep")
    expect(lab.find(".js-plotly-plot")).to_contain_text("The effect of the cost")
    expect(lab.find(".tl-numbers tr")).to_have_count(1 + 2)
    lab.expect_chart("x", [1, 5])
    lab.choose("board", "symmetric")
    expect(lab.find(".js-plotly-plot")).to_have_count(0)
