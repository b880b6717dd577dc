"""A sweep as a chart, and as a section."""

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from taulinor.draw import art
from taulinor.experiments.sweep import Sweep, sweep_sentences
from taulinor.files.arguments import public
from taulinor.language import tr
from taulinor.reports.charts import NEUTRAL, as_text, in_percent, styled
from taulinor.reports.section import Section
from taulinor.studies.summary import ending_label, with_doubt
from taulinor.words import bot_label

_DASHES = {"power": "solid", "gold": "dash", "last-standing": "dot", "unfinished": "dashdot"}
_SYMBOLS = {"power": "diamond", "gold": "square", "last-standing": "x", "unfinished": "circle-open"}


@public
def sweep_chart(sweep: Sweep) -> go.Figure:
    """The nations' scores and the endings' shares at each value."""
    figure = make_subplots(cols=2, column_widths=[0.55, 0.45], horizontal_spacing=0.16)
    first = next(iter(sweep.studies.values()))
    for (subject, name), rows in sweep.table.groupby(level=["subject", "name"], sort=False):
        if subject == "nation":
            colour = sweep.rules.nation(str(name)).colour_code
            figure.add_trace(_line(rows, str(name), colour), row=1, col=1)
        elif subject == "ending":
            line = _line(rows, ending_label(str(name)), NEUTRAL)
            line.update(line_dash=_DASHES[str(name)], marker_symbol=_SYMBOLS[str(name)])
            figure.add_trace(line, row=1, col=2)
    figure.add_hline(
        first.equal_share, line={"dash": "dot", "color": art.FAINT_INK, "width": 1}, col=1
    )
    now, label = sweep.dial.value(sweep.rules), sweep.dial.label(sweep.rules)
    ticks = [
        tr("{value} (now)", value=value) if value == now else str(value) for value in sweep.studies
    ]
    figure.update_xaxes(
        tickvals=list(sweep.studies), ticktext=ticks, showgrid=False, zeroline=False
    )
    figure.update_yaxes(in_percent(), gridcolor="#e6dfcc", zeroline=False)
    figure.update_yaxes(title=tr("Games won"), col=1).update_yaxes(title=tr("How games end"), col=2)
    basis = tr(
        "{bot} bot, {games:,} games for each value; ± holds 95% of the time",
        bot=bot_label(first.bot),
        games=first.games,
    )
    styled(figure, tr("The effect of {label}", label=label), basis)
    return figure.update_layout(showlegend=True, legend={"font_size": 12}, margin_b=34, height=300)


def _line(rows: pd.DataFrame, name: str, colour: str) -> go.Scatter:
    return go.Scatter(
        x=rows.index.get_level_values("value").tolist(),
        y=rows["figure"].tolist(),
        error_y={"array": rows["doubt"].tolist(), "thickness": 1},
        name=as_text(name),
        text=[f"{as_text(name)}: {with_doubt(row, 'figure')}" for _, row in rows.iterrows()],
        hoverinfo="text",
        mode="lines+markers",
        line_color=colour,
        marker={"size": 8, "line": {"color": art.INK, "width": 0.5}},
    )


def sweep_section(sweep: Sweep) -> Section:
    """The sentences, the chart, and each value's figures."""
    answer, *more, basis = sweep_sentences(sweep)
    rows = [
        [value, *(with_doubt(row) for _, row in study.nations.iterrows()), sweep.rounds(value)]
        for value, study in sweep.studies.items()
    ]
    nations = next(iter(sweep.studies.values())).nations.index
    table = pd.DataFrame(rows, columns=[tr("Value"), *nations, tr("Rounds")])
    sentences = (answer, " ".join(more))
    return Section(tr("Sweep"), sentences, sweep_chart(sweep), table=table, basis=basis)
