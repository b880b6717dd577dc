"""The notebooks read well with no kernel, and run on any playable board."""

import re

import nbformat
import plotly.graph_objects as go
import pytest

import taulinor
from taulinor.widgets import Editor

from .notebooks import PATHS, REMAKE, basis, shorten_games, shown

each_notebook = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)

# Two corners, nothing to hold, and a field that nobody can reach.
BARE = "NW . M . -  .\n NW F . SE - -\n. . . SE -  -"


def test_the_first_three_are_the_three_jobs_and_ten_is_the_most():
    assert len(PATHS) <= 10
    assert [path.stem for path in PATHS if path.stem != "01-upravte-plan"][:3] == [
        "01-edit-a-board",
        "02-judge-the-corners",
        "03-step-through-turns",
    ]


@each_notebook
def test_it_is_saved_small_with_pictures_and_no_path(path):
    notebook, text = nbformat.read(path, 4), path.read_text("utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    kinds = {kind for cell in code for each in cell.outputs for kind in each.get("data", ())}
    assert all(cell.execution_count for cell in code), REMAKE
    assert "image/png" in kinds and kinds <= {"image/png", "text/html", "text/plain"}
    assert len(text.encode()) < 1_000_000
    words = re.sub(r'"image/png": ".*"', "", text)
    assert not re.findall(r"[\s\"'(]/\w+/\w|[A-Z]:\\\\|\"stderr\"", words)
    assert set(re.findall(r"\]\((.*?\.ipynb)\)", text)) <= {each.name for each in PATHS}


@each_notebook
def test_its_figures_come_from_todays_games(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.get("basis") == basis(notebook), REMAKE


def test_another_bot_would_make_them_stale(monkeypatch):
    notebook = nbformat.read(PATHS[0], 4)
    before = basis(notebook)
    monkeypatch.setitem(taulinor.studies.versions.BOTS, "practised", 99)
    assert basis(notebook) != before


def test_a_picture_is_held_to_its_numbers():
    def chart(height):
        figure = go.Figure(go.Bar(y=[1, height])).to_dict()
        return shown([{"data": {"application/vnd.plotly.v1+json": figure}}])

    def drawing(number):
        board = taulinor.colour_board(taulinor.load_board("duel"), {"b2": number})
        return shown([{"data": {"image/svg+xml": board.svg}}])

    assert chart(2) == chart(2 + 1e-9) != chart(2.01)
    assert drawing(3) == drawing(3) != drawing(4)


def run(path):
    """Its cells in this process, without the widgets' pictures."""
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


@pytest.mark.compiled
@pytest.mark.parametrize(
    "path", [each for each in PATHS if "twelve" not in each.stem], ids=lambda path: path.stem
)
def test_it_runs_on_a_bare_board(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shorten_games(monkeypatch.setattr, every_bot=True)
    editor = Editor(reopen=True)
    editor.board = taulinor.Board.from_map(BARE).renamed("Bare")
    editor.close()
    assert run(path)["board"].name == "Bare"
    assert "nan" not in re.findall(r"\w+", capsys.readouterr().out)
