"""What balancing the nations has found."""

from itertools import combinations

import pandas as pd
import plotly.graph_objects as go

from taulinor.draw import art
from taulinor.language import tr
from taulinor.optimise.cards.result import Balancing, balancing_sentences
from taulinor.reports.charts import BETTER, dots, in_percent, spans_of, styled
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import with_doubt
from taulinor.words import bot_label


def balancing_section(found: Balancing) -> Section:
    """The answer, and each matchup before and after."""
    before, after = found.before, found.after
    pairs = list(combinations(before.rules.nation_names, 2))
    labels = [tr("{nation} against {rival}", nation=nation, rival=rival) for nation, rival in pairs]
    studies = {tr("Before"): before} | ({tr("After"): after} if found.changes else {})
    tables = {name: study.matchups.loc[pairs] for name, study in studies.items()}
    columns = {
        f"{name} ({_played(studies[name])})": [with_doubt(row) for _, row in table.iterrows()]
        for name, table in tables.items()
    }
    basis = "; ".join(f"{name.lower()}: {_played(study)}" for name, study in studies.items())
    *sentences, source = balancing_sentences(found)
    return Section(
        tr("Balance the nations"),
        tuple(sentences),
        styled(_chart(tables, labels), tr("Nation against nation"), basis),
        table=pd.DataFrame({tr("The first nation's share of wins"): labels, **columns}),
        basis=source,
    )


def _played(study: Study) -> str:
    return tr("{games:,} duels, {bot} bot", games=study.games, bot=bot_label(study.bot))


def _chart(tables: dict[str, pd.DataFrame], labels: list[str]) -> go.Figure:
    figures = [
        dots(
            spans_of(table),
            labels,
            [f"{name}: {with_doubt(row)}" for _, row in table.iterrows()],
            colour,
        ).update_traces(mode="markers", offsetgroup=name, orientation="h", error_x_width=0)
        for (name, table), colour in zip(tables.items(), (art.PAPER, BETTER), strict=False)
    ]
    figure = figures[0].add_traces([trace for other in figures[1:] for trace in other.data])
    figure.add_vline(0.5, line={"dash": "dot", "color": art.FAINT_INK, "width": 1}, layer="below")
    title = tr("The first nation's share of wins")
    if len(tables) > 1:
        title = tr("The first nation's share of wins (hollow: before; blue: after)")
    figure.update_layout(scattermode="group", scattergap=0.3)
    return figure.update_xaxes(in_percent(), title=title)
