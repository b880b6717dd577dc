"""The notebooks' saved outputs: `python -m tests.notebooks [NAME …]` remakes them.

Every widget, chart and drawing is saved as a PNG, which GitHub shows, and JupyterLab too before it
trusts a notebook. nbval holds each cell to the words and numbers that it showed. A cell tagged
`nbval-ignore-output` rests on a practice or a long run, so the tests play it briefly, and hold the
notebook to its `basis` instead.
"""

import base64
import hashlib
import io
import json
import re
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from markupsafe import Markup

from taulinor.draw.controls import STYLE_SHEET
from taulinor.files.shipped import BOARDS, NOTEBOOKS, PACKAGE
from taulinor.language import LANGUAGES, speaking
from taulinor.studies import progress, versions

PATHS = sorted(NOTEBOOKS.glob("*.ipynb"))
REMAKE = "Remake the outputs with: python -m tests.notebooks"

_CHART, _DRAWING, _PAGE = "application/vnd.plotly.v1+json", "image/svg+xml", "text/html"
_DATA = (
    "bots/learned/weights.npz",
    "studies/distances.json",
    "rules/sets/*.toml",
    "experiments/playtests/**/*.toml",
)
_WIDTH, _SHARPNESS, _COLOURS = 900, 1.25, 128
_LAB_LOOK = "--jp-ui-font-family: sans-serif; --jp-ui-font-size1: 13px; font: 13px sans-serif"


def basis(notebook):
    """A fingerprint of all that decides the games behind a notebook's figures."""
    files = [*BOARDS.glob("*.toml"), *(path for each in _DATA for path in PACKAGE.glob(each))]
    data = sorted(_digest(path.read_bytes()) for path in files)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return _digest(json.dumps([versions.ENGINE, versions.BOTS, data, code]).encode())


def shown(outputs):
    """What a reader learns from a cell: its text, and a fingerprint for each picture's words and
    numbers. Lines about waiting are left out, since they depend on what is cached."""
    lines = []
    for output in outputs:
        data = output.get("data", {})
        if recorded := output.get("metadata", {}).get("shows"):
            lines.append(recorded)
        elif _is_picture(data):
            lines.append(f"a picture, {_digest(_told_by(data).encode())}")
        elif _PAGE in data:
            lines.append(_words(data[_PAGE]))
        else:
            lines += _without_waiting(output.get("text") or data.get("text/plain", "")).splitlines()
    return lines


def shorten_games(patch, every_bot=False):
    """Let a practice take a moment, and the bots that have one play one block of games."""
    from taulinor.studies import plan, practising

    whole_blocks = plan.Plan.whole_blocks

    def few(self, games=None):
        slow = every_bot or any(each.practice or each.needs_practice for each in self.styles)
        return whole_blocks(self, 1 if slow else games)

    patch(plan.Plan, "whole_blocks", few)
    patch(practising, "checked_effort", lambda effort: min(effort, 0.002))


def show_only_stills():
    """In the kernel of a remake: a widget finishes its scores, and leaves its picture alone."""
    from taulinor.widgets.core.widget import Widget

    def show(widget):
        design = getattr(widget, "design", None)
        while design and (design.assessor.task or not design.previewing.is_ready):
            time.sleep(0.5)
        widget._refresh()
        widget._still.add(widget._still_content())
        widget._hide()
        for queue in widget._queues():
            queue.close()

    Widget._ipython_display_ = show


def remake(path, page):
    """Run a notebook in a new folder, as a designer would, and save it with its pictures."""
    from nbclient import NotebookClient

    notebook = nbformat.read(path, 4)
    first = f"import runpy; runpy.run_path({__file__!r})['show_only_stills']()"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first))
    with tempfile.TemporaryDirectory() as folder:
        options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
        NotebookClient(notebook, resources={"metadata": {"path": folder}}, **options).execute()
    del notebook.cells[0]
    for count, cell in enumerate((each for each in notebook.cells if "outputs" in each), 1):
        cell.execution_count = count
        cell.outputs = [_saved(each, page, count) for each in cell.outputs if shown([each])]
    notebook.metadata.update(language_info={"name": "python"}, basis=basis(notebook))
    nbformat.write(notebook, path)


def _saved(output, page, count):
    if output.output_type == "stream":
        output.text = _without_waiting(output.text)
    elif _is_picture(output.data):
        png, width = _photograph(output.data, page)
        about = {"shows": shown([output])[0], "image/png": {"width": width}}
        words = _words(output.data[_PAGE]) if _PAGE in output.data else "<A picture>"
        data = {"image/png": base64.b64encode(png).decode(), "text/plain": words}
        return nbformat.v4.new_output("display_data", data, metadata=about)
    elif _PAGE in output.data:
        output.data[_PAGE] = _without_style(output.data[_PAGE])
    if "execution_count" in output:
        output.execution_count = count
    return output


def _photograph(data, page):
    from PIL import Image
    from plotly.offline import get_plotlyjs

    width = "fit-content" if _DRAWING in data else f"{_WIDTH}px"
    page.goto("about:blank")
    page.set_content(
        f"<!DOCTYPE html><style>{STYLE_SHEET} body {{ {_LAB_LOOK} }}</style>"
        f'<div id="it" class="tl-widget" style="width: {width}">'
        + (data.get(_PAGE) or data.get(_DRAWING, ""))
    )
    page.evaluate("Promise.all([...document.images].map(each => each.decode()))")
    if chart := data.get(_CHART):
        page.add_script_tag(content=get_plotlyjs())
        page.evaluate("c => Plotly.newPlot('it', c.data, c.layout, {staticPlot: true})", chart)
    picture, png = Image.open(io.BytesIO(page.locator("#it").screenshot())), io.BytesIO()
    few = picture.convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=0)
    few.save(png, "PNG", optimize=True)
    return png.getvalue(), round(picture.width / _SHARPNESS)


def _is_picture(data):
    page = _without_style(data.get(_PAGE, ""))
    return _CHART in data or _DRAWING in data or re.search("<svg|<img|tl-still", page)


def _told_by(data):
    if not (chart := data.get(_CHART)):
        return _words(data.get(_PAGE) or data[_DRAWING])
    series = [
        _numbers(trace.get(key)) for trace in chart["data"] for key in ("name", "x", "y", "z")
    ]
    return json.dumps([chart["layout"].get("title", {}).get("text"), series])


def _numbers(series):
    if isinstance(series, dict):  # plotly's packed array
        series = np.frombuffer(base64.b64decode(series["bdata"]), series["dtype"]).tolist()
    if isinstance(series, list):
        return [_numbers(each) for each in series]
    return f"{series:.4g}" if isinstance(series, int | float) else series


def _words(markup):
    return Markup(_without_style(markup).replace("<", " <")).striptags()


def _without_style(markup):
    return re.sub(r"(?s)<style.*?</style>", "", markup)


def _without_waiting(text):
    notices = []
    for code in LANGUAGES:
        with speaking(code):
            notices += map(str, (progress.PREPARING, progress.PRACTISING, progress.SPECIALISING))
    lines = (line for line in text.splitlines(True) if line.strip())
    return "".join(e for e in lines if not (e.startswith(tuple(notices)) or e.endswith("…\n")))


def _digest(content):
    return hashlib.sha256(content).hexdigest()[:12]


if __name__ == "__main__":
    from tests.browser.lab import chromium

    with chromium() as browser:
        tab = browser.new_page(device_scale_factor=_SHARPNESS)
        for each in PATHS:
            if not sys.argv[1:] or any(Path(name).stem in each.stem for name in sys.argv[1:]):
                print(each.name, flush=True)
                remake(each, tab)
