"""Scores up the ladder of bots: a line that levels off can be trusted, and a moving one cannot."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import pandas as pd
import plotly.graph_objects as go

from taulinor.draw import art
from taulinor.experiments.ladder import largest_clear_change
from taulinor.reports.charts import ORDINALS, as_text, styled
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import with_interval
from taulinor.words import bot_label, listed

_TITLES = {
    "corners": "Corners",
    "nations": "Nations",
    "matchups": "Matchups",
    "order": "Turn order",
}
_COLOURS = ("#1f6fc5", "#c2600a", "#2f7040", "#ad3f83", "#4b2e83", "#6b6051")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")  # to tell without colour


def rung_sections(study: Study, rungs: Sequence[Study]) -> Iterator[Section]:
    """The same scores in each of `rungs`, weakest bot first. `study` is one of them."""
    basis = listed(f"{rung.games:,} by {rung.bot}" for rung in rungs)
    basis = f"{study.plan.describe().capitalize()} played: {basis}; 95% intervals."
    for subject, title in _TITLES.items():
        tables = {rung.bot: _scores(rung, subject) for rung in rungs}
        if tables[study.bot].empty:
            continue
        cells = {
            f"{bot_label(bot)} bot": [with_interval(row) for _, row in table.iterrows()]
            for bot, table in tables.items()
        }
        yield Section(
            title,
            (_sentence(tables, study.bot), "Trust a line that levels off towards the right."),
            _figure(study, subject, tables),
            table=pd.DataFrame({title: tables[study.bot].index, **cells}),
            basis=basis,
        )


def _scores(study: Study, subject: str) -> pd.DataFrame:
    if subject == "matchups":
        pairs = list(combinations(study.rules.nation_names, 2)) if study.plan.players == 2 else []
        return study.matchups.loc[pairs].set_axis([" v ".join(pair) for pair in pairs])
    if subject == "order":
        places = [f"Going {ordinal}" for ordinal in ORDINALS]
        return study.turn_order.set_axis(places[: study.plan.players]).head(study.plan.sides)
    table = study.corners if subject == "corners" else study.nations
    return table.set_axis([str(name) for name in table.index])


def _sentence(tables: dict[str, pd.DataFrame], usual: str) -> str:
    strongest = list(tables)[-1]
    if strongest == usual:
        return f"No bot stronger than the {usual} bot has played here."
    before, after = tables[usual], tables[strongest]
    name = largest_clear_change(before, after)
    if name is None:
        return f"From the {usual} bot to the {strongest} bot, no score moves more than luck may."
    return (
        f"Stronger play changes {name} most: from {with_interval(before.loc[name])} under the "
        f"{usual} bot to {with_interval(after.loc[name])} under the {strongest} bot."
    )


def _figure(study: Study, subject: str, tables: dict[str, pd.DataFrame]) -> go.Figure:
    figure, names = go.Figure(), list(tables[study.bot].index)
    for number, name in enumerate(names):
        line = pd.DataFrame([table.loc[name] for table in tables.values()])
        colour = _COLOURS[number % len(_COLOURS)]
        if subject == "corners":
            colour = art.CORNER_COLOURS[name]
        elif subject == "nations":
            colour = study.rules.nation(name).colour_code
        aside = 0.2 * ((number + 0.5) / len(names) - 0.5)  # so that intervals do not overlap
        figure.add_scatter(
            x=[rung + aside for rung in range(len(line))],
            y=line["score"].tolist(),
            error_y={
                "array": (line["high"] - line["score"]).tolist(),
                "arrayminus": (line["score"] - line["low"]).tolist(),
                "thickness": 1,
                "width": 2,
            },
            name=as_text(name),
            mode="lines+markers",
            line_color=colour,
            marker={"size": 8, "symbol": _SYMBOLS[number % len(_SYMBOLS)]},
            text=[with_interval(row) for _, row in line.iterrows()],
            hoverinfo="text+name",
        )
    figure.add_hline(study.equal_share, line={"dash": "dot", "color": "#9db58f", "width": 1})
    labels = [
        f"{as_text(bot)}<br>{int(table['games'].max()):,} games each"
        for bot, table in tables.items()
    ]
    figure = styled(
        figure, f"{_TITLES[subject]}, from the weakest bot to the strongest", "95% intervals"
    )
    figure.update_xaxes(
        tickvals=list(range(len(labels))), ticktext=labels, showgrid=False, zeroline=False
    )
    figure.update_yaxes(title="Share of games won", tickformat=".0%", gridcolor="#e6dfcc")
    return figure.update_layout(showlegend=True)
