"""The print panel: choose, look, download."""

import pdfplumber
from playwright.sync_api import expect


def test_it_previews_and_downloads_the_kit(lab):
    lab.open_code("from taulinor.widgets.printing import PrintPanel\nPrintPanel('duel')")
    lab.choose("lang", "cs")
    lab.choose("paper", "Letter")
    expect(lab.find(".tl-print-preview")).to_contain_text("pages of Letter")
    lab.press("part", "cards")
    expect(lab.find(".tl-print-pages img")).to_have_count(14)
    with lab.page.expect_download() as download:
        lab.press("download")
    assert download.value.suggested_filename == "taulinor-duel-kit-cs.pdf"
    with pdfplumber.open(download.value.path()) as kit:
        assert "Sada k vytištění" in kit.pages[0].extract_text().replace("\xa0", " ")
        expect(lab.find(".tl-print-preview")).to_contain_text(f"has {len(kit.pages)} pages")
