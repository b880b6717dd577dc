"""No chart of ours has plotly's button that uploads it."""

from pathlib import Path

import nbformat
import plotly.graph_objects as go

from taulinor.reports.charts import styled


def test_a_figure_in_the_suites_look_has_no_upload_button():
    assert "sendChartToCloud" in styled(go.Figure(), "", "").layout.modebar.remove


def test_a_notebook_that_draws_its_own_charts_removes_the_button_first():
    paths = (Path(__file__).parent.parent / "notebooks").glob("*.ipynb")
    cells = [cell.source for path in paths for cell in nbformat.read(path, 4).cells]
    importing = [source for source in cells if "import plotly" in source]
    assert importing and all("sendChartToCloud" in source for source in importing)
