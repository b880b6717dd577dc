"""The app, from painting to a PDF, and what it does when things end. One server serves all."""

import os
import signal
import socket
import urllib.error
import urllib.request

import pdfplumber
import psutil
import pytest
from playwright.sync_api import expect

from .lab import PATIENCE, AppPage, started


@pytest.fixture(scope="module")
def running_app(browser, tmp_path_factory):
    """It is told to use a port that is taken."""
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        with started("app", tmp_path_factory.mktemp("app"), 1, "--port", port) as running:
            assert f":{port}/" not in running[1]
            yield running


def kernels_of(server):
    children = psutil.Process(server.pid).children(recursive=True)
    return [c for c in children if c.status() != "zombie" and "ipykernel_launcher" in c.cmdline()]


def test_nothing_is_served_without_the_token(running_app):
    server, address, folder = running_app
    (folder / "picture.png").write_bytes(b"mine")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    home = address.split("?")[0]
    for path in ("voila/files/picture.png", "picture.png", "api/contents", "?token=old", ""):
        with pytest.raises(urllib.error.HTTPError) as refusal:
            direct.open(home + path)
        assert refusal.value.code in (403, 404)
    assert b"Copy the whole" in refusal.value.read()
    assert kernels_of(server) == []


def test_a_czech_browser_gets_czech_until_the_switch_is_thrown(browser, running_app):
    server, address, folder = running_app
    page = browser.new_context(locale="cs-CZ").new_page()
    page.goto(address)
    expect(page.locator(".tl-app-header")).to_contain_text("Férovost")
    page.get_by_role("link", name="English").click()
    expect(page.locator(".tl-app-header")).to_contain_text("Fairness")
    assert "language" not in page.url
    assert '"en"' in (folder / ".taulinor/choices/language.json").read_text()
    kernels = kernels_of(server)
    page.goto("about:blank")
    assert not psutil.wait_procs(kernels, PATIENCE / 1000)[1]
    page.context.close()


def test_an_app_that_cannot_open_says_so(browser, tmp_path):
    with started("app", tmp_path, 1) as (_, address, folder), browser.new_context() as context:
        folder.rmdir()
        (page := context.new_page()).goto(address)
        expect(page.get_by_role("dialog")).to_contain_text("The app could not open")
    assert "FileNotFoundError" in (tmp_path / "app.log").read_text("utf-8")


def test_from_painting_to_a_pdf_and_through_every_way_of_ending(browser, running_app):
    server, address, folder = running_app
    app = AppPage(browser, address, folder).open()
    expect(app.find(".tl-board svg").first).to_be_in_viewport(ratio=0.99)
    expect(app.page.locator("body")).not_to_contain_text("import", use_inner_text=True)
    app.choose("gold", "9")
    app.click("b2")
    app.expect_field("b2", "plain with 9 gold")
    app.choose("more", "ask-rename")
    app.find('input[name="name"]').fill("Žlutý důl")
    app.press("rename")
    expect(app.find(".tl-title")).to_contain_text("Žlutý důl")

    (kernel,) = kernels_of(server)
    kernel.kill()
    trouble = app.page.get_by_role("dialog")
    expect(trouble).to_contain_text("This page has stopped working")
    trouble.get_by_role("button").click()
    app.expect_field("b2", "plain with 9 gold")

    app.turn_to("print")
    with app.page.expect_download() as download:
        app.press("download")
    with pdfplumber.open(download.value.path()) as kit:
        assert "Žlutý důl" in kit.pages[0].extract_text()
    assert len(app.requests) > 10 and app.requests_to_other_hosts() == []

    app.turn_to("cards")
    app.press("step", "cards/tau-turma/cost=1")
    app.turn_to("play")
    app.press("start")
    app.press("end-turn")
    app.turn_to("examples")
    app.page.keyboard.press("ArrowRight")  # with the focus still on the tab
    expect(app.find(".tl-caption")).to_contain_text("B. Income")
    app.press("page", "notes")
    app.find("textarea").press_sequentially("Still typing")
    app.settle()

    (kernel,) = kernels_of(server)
    app.page.reload()
    kernel.wait(PATIENCE / 1000)  # a page that goes takes its kernel along
    expect(app.find('select[name="rules"]')).to_contain_text("rules: Balanced (edited)")
    expect(app.find(".tl-comment")).to_contain_text("Still typing")  # on the tab that was open
    app.turn_to("edit")
    app.expect_field("b2", "plain with 9 gold")
    app.turn_to("play")
    expect(app.find(".tl-caption")).to_contain_text("Round 2")

    (kernel,) = kernels_of(server)
    server.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
    assert server.wait(PATIENCE / 1000) == 0 and not kernel.is_running()
    expect(trouble).to_contain_text("The app is closed")
    terminal = (folder.parent / "app.log").read_text(encoding="utf-8")
    assert terminal.endswith("Ctrl-C closes the suite.\n") and len(terminal.splitlines()) < 12
    app.page.context.close()
