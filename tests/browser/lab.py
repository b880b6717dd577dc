"""Real JupyterLab, started by `taulinor lab`, in Chromium. The benchmarks use this too."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # ms; only ever reached when something is broken

# In one step, since a redraw may replace the element at any moment.
MIDDLE_OF_FIELD = """name => {
  const fields = [...document.querySelectorAll(`.tl-board [data-field="${name}"]`)];
  const field = fields.find(each => each.getBoundingClientRect().width);
  field?.scrollIntoView({block: "nearest"});
  const box = field?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""

CLOSE_NOTEBOOKS = """async () => {
  if (!window.jupyterapp) return;
  for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
  await jupyterapp.serviceManager.sessions.shutdownAll();
}"""

expect.set_options(timeout=PATIENCE)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("TAULINOR_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def served(home, games):
    """The address that `taulinor lab` prints, and the designer's folder."""
    with started("lab", home, games) as (_, address, folder):
        yield address, folder


@contextmanager
def started(verb, home, games, *options):
    """The process of `taulinor lab` or `taulinor app`, its address, and the designer's folder."""
    folder, config, log = home / "Mé návrhy her", home / "config", home / f"{verb}.log"
    config.mkdir()
    settings = {"LabApp": {"expose_app_in_browser": True}}
    (config / "jupyter_server_config.json").write_text(json.dumps(settings))
    environment = {
        **os.environ,
        "JUPYTER_CONFIG_DIR": str(config),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "IPYTHONDIR": str(home / "ipython"),
        "TAULINOR_GAMES": str(games),
    }
    command = [sys.executable, "-m", "taulinor", verb, str(folder), "--no-browser", *options]
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not (
            found := re.search(r"http://127\S+token=\w+\s", log.read_text(errors="replace"))
        ):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield server, found[0].strip(), folder
    finally:
        server.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        try:
            server.wait(30)
        finally:
            server.kill()


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    # As if offline: no other name or address resolves, and no proxy is asked.
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()


class Lab:
    """One browser tab on a 1366 × 768 laptop."""

    def __init__(self, browser, address, folder, locale="en-GB"):
        self.address, self.folder = address, Path(folder)
        screen = {"width": 1366, "height": 768}
        self.page = browser.new_context(viewport=screen, locale=locale).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.requests, self._clicked = [], None
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, notebook, theme="JupyterLab Light"):
        settings = self.folder.parent / "config/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "themes.jupyterlab-settings").write_text(json.dumps({"theme": theme}))
        if self.page.evaluate("window.jupyterapp && document.body.dataset.jpThemeName") == theme:
            self.close_notebooks()  # much quicker than loading Lab again
            self.command("docmanager:open", path=notebook)
        else:
            self.page.goto(self.address.replace("01-edit-a-board.ipynb?", f"{notebook}?reset&"))
        self.page.wait_for_selector(".jp-Notebook .jp-Cell")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.run_all()
        return self

    def open_code(self, code, theme="JupyterLab Light"):
        """A notebook of one cell."""
        name = f"scratch-{time.time_ns()}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return self.open(name, theme)

    def run_all(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        self.command("notebook:run-all-cells")
        shown = self.page.wait_for_selector('.tl-board svg, [data-mime-type$=".stderr"]')
        assert shown.get_attribute("role") == "img", shown.text_content()
        expect(self.find(".tl-board svg").first).to_be_in_viewport(ratio=0.9)

    def restart_and_run(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.command("notebook:clear-all-cell-outputs")
        self.run_all()

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def close_notebooks(self):
        """Without saving them, and their kernels too."""
        self.page.evaluate(CLOSE_NOTEBOOKS)
        for other in self.page.context.pages[1:]:
            other.close()

    def leave(self):
        self.close_notebooks()
        self.page.goto("about:blank")

    def find(self, selector, **filters):
        return self.page.locator(f".tl-widget {selector}", **filters)

    def button(self, command, argument=None):
        wanted = "" if argument is None else f'[data-arg="{argument}"]'
        return self.find(f'button[data-do="{command}"]{wanted}').first

    def press(self, command, argument=None):
        self.button(command, argument).click()
        self.settle()

    def double_click(self, command, argument=None):
        """A slow one: the page has answered the first click when the second comes."""
        self.button(command, argument).hover()
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            self.settle()

    def settle(self):
        """Wait until every command sent has been answered."""
        self.page.wait_for_function("!document.querySelector('.tl-content[aria-busy=true]')")

    def expect_chart(self, trace, values):
        """What plotly has drawn, not what it was sent."""
        drawn = f"document.querySelector('.js-plotly-plot')?._fullData?.[0]?.{trace}"
        self.page.wait_for_function(f"values => String({drawn}) === String(values)", arg=values)

    def choose(self, menu, value):
        self.find(f'select[name="{menu}"]').first.select_option(value)

    def field(self, name):
        return self.find(f'.tl-board [data-field="{name}"]').first

    def middle(self, name):
        return self.page.wait_for_function(MIDDLE_OF_FIELD, arg=name).json_value()

    def click(self, name):
        last, self._clicked = self._clicked, name
        if last == name:
            self.page.wait_for_timeout(550)  # or it would be a double click
        self.page.mouse.click(*self.middle(name))

    def drag(self, start, end):
        self.page.mouse.move(*self.middle(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.middle(end))
        self.page.mouse.up()

    def expect_field(self, name, description):
        expect(self.field(name)).to_have_attribute("aria-label", f"{name}: {description}.")

    def final_score(self, corner):
        row = self.find(f'[data-finished] [data-table="duel"] [data-label="{corner}"]')
        return float(row.get_attribute("data-score"))

    def requests_to_other_hosts(self):
        own = self.address.split("/", 3)[2]
        local = (f"http://{own}/", f"blob:http://{own}/", "data:")
        return [url for url in self.requests if not url.startswith(local)]


class AppPage(Lab):
    """The same browser tab, on `taulinor app`. Only the open tab's controls are found."""

    def open(self):
        self.page.goto(self.address)
        self.page.wait_for_selector(".tl-board svg")
        return self

    def find(self, selector, **filters):
        return super().find(selector, **filters).locator("visible=true")

    def turn_to(self, tab):
        self.press("app-tab", tab)
        expect(self.find(f'.tl-app-header [data-arg="{tab}"][aria-pressed="true"]')).to_be_visible()
        expect(self.find(".tl-advice")).to_have_count(0)  # "Opening…"
