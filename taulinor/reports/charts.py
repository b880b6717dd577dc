"""Plotly charts of a study. Each names its bot and its number of games."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from taulinor.draw import art
from taulinor.errors import TaulinorError, located
from taulinor.experiments.changes import title_of
from taulinor.files.arguments import public
from taulinor.files.values import Choice
from taulinor.language import Message, Words, numeral, tr
from taulinor.studies.study import Study
from taulinor.studies.summary import ending_label, with_doubt
from taulinor.words import bot_label

_HEIGHT = 330
NEUTRAL = "#5b6b7a"
WORSE, BETTER = "#e08a5e", "#6aa6d6"
_WORSE_TO_BETTER = [[0, WORSE], [0.5, "#ffffff"], [1, BETTER]]


@public
def chart(study: Study, subject: str = "corners") -> go.Figure:
    """A chart of "corners", "nations", "corner_nations", "matchups", "seatings", "turn_order",
    "endings" or "length"."""
    with located("chart"):
        title, draw = CHARTS[Choice(tuple(CHARTS))(subject)]
    basis = tr(
        "“{board}”, {bot} bot, {games:,} games; ± holds 95% of the time",
        board=title_of(study.board),
        bot=bot_label(study.bot),
        games=study.games,
    )
    return styled(draw(study), title, basis)


def styled(figure: go.Figure, title: Words, basis: str) -> go.Figure:
    """The figure in the suite's look, under two lines of plain text. It keeps a height it has."""
    figure.update_layout(
        title={"text": f"<b>{as_text(str(title))}</b><br><sup>{as_text(basis)}</sup>", "x": 0.02},
        template="none",
        height=figure.layout.height or _HEIGHT,
        margin={"l": 70, "r": 24, "t": 64, "b": 58},
        paper_bgcolor=art.PAPER,
        plot_bgcolor=art.PAPER,
        font={"family": art.FONT, "color": art.INK, "size": 13},
        showlegend=False,
        separators=numeral(0.5)[1] + numeral(1000)[1],  # the decimal sign, then the thousands'
        dragmode=False,
        modebar_remove=["sendChartToCloud"],  # it would upload the designer's figures
    )
    return figure.update_xaxes(
        automargin=True, title={"standoff": 6, "font_size": 12}
    ).update_yaxes(automargin=True)


def in_percent() -> dict[str, Any]:
    """The settings of an axis of shares. Plotly itself knows no language that writes "20 %"."""
    ticks = {f"{whole}%": numeral(whole / 100, ".0%") for whole in range(101)}
    return {"tickformat": ".0%", "labelalias": {a: b for a, b in ticks.items() if a != b} or None}


def as_text(label: object) -> str:
    """Plotly reads tags in labels, but not the entities for quotes."""
    return escape(str(label), quote=False)


def dots(
    figures: Sequence[Sequence[float]],
    labels: Sequence[str],
    words: Sequence[str],
    colours: Sequence[str] | str = NEUTRAL,
) -> go.Figure:
    """A labelled row for each (value, low, high): a dot on its interval, with words above it."""
    trace = go.Scatter(
        x=[value for value, _, _ in figures],
        y=[as_text(label) for label in labels],
        error_x={
            "array": [high - value for value, _, high in figures],
            "arrayminus": [value - low for value, low, _ in figures],
            "color": art.INK,
            "thickness": 1.5,
        },
        mode="markers+text" if len(figures) <= 6 else "markers",
        text=[as_text(text) for text in words],
        textposition="top center",
        cliponaxis=False,
        hoverinfo="text",
        marker={"size": 12, "color": colours, "line": {"color": art.INK, "width": 1}},
    )
    figure = go.Figure(trace).update_layout(height=max(_HEIGHT, 122 + 24 * len(figures)))
    figure.update_xaxes(gridcolor="#e6dfcc", zeroline=False)
    return figure.update_yaxes(type="category", range=[len(figures) - 0.5, -0.7], showgrid=False)


def spans_of(table: pd.DataFrame, column: str = "score") -> list[tuple[float, float, float]]:
    """Each of a study's shares, and the two ends of its ±."""
    pairs = zip(table[column].tolist(), table["doubt"].tolist(), strict=True)
    return [(share, max(share - doubt, 0), min(share + doubt, 1)) for share, doubt in pairs]


def _dots(
    table: pd.DataFrame, labels: Sequence[str], colours: Sequence[str] | str, column: str = "score"
) -> go.Figure:
    figures = spans_of(table, column)
    words = [with_doubt(row, column) for _, row in table.iterrows()]
    return dots(figures, labels, words, colours).update_xaxes(in_percent())


def _scores(
    study: Study, table: pd.DataFrame, labels: Sequence[str], colours: Sequence[str] | str
) -> go.Figure:
    even, margin = study.equal_share, study.margin / 100
    reach = 1.25 * max(((table["score"] - even).abs() + table["doubt"]).max(), 2 * margin)
    figure = _dots(table, labels, colours)
    figure.add_vrect(even - margin, even + margin, fillcolor="#dcebd2", line_width=0, layer="below")
    figure.add_vline(even, line={"dash": "dot", "color": "#9db58f", "width": 1}, layer="below")
    return figure.update_xaxes(
        range=[max(even - reach, -0.05), min(even + reach, 1.05)],
        title=tr(
            "Share of games won (shaded: within {margin:g} points of even)", margin=study.margin
        ),
    )


def _grid(study: Study, table: pd.DataFrame, rows: str, columns: str) -> go.Figure:
    if table.empty:
        raise TaulinorError(tr("Matchups exist only in duels. Run the study with two players."))
    scores = table["score"].unstack()
    words = table.apply(with_doubt, axis=1).unstack()
    spread = max((table["score"] - study.equal_share).abs().max(), 0.15)
    grid = go.Heatmap(
        z=scores.astype(object).where(scores.notna(), None).to_numpy().tolist(),
        x=[as_text(label) for label in scores.columns],
        y=[as_text(label) for label in scores.index],
        text=words.fillna("").to_numpy().tolist(),
        texttemplate="%{text}",
        textfont={"color": art.INK, "size": 12},
        zmin=study.equal_share - spread,
        zmax=study.equal_share + spread,
        colorscale=_WORSE_TO_BETTER,
        showscale=False,
        hoverinfo="skip",
        xgap=3,
        ygap=3,
    )
    figure = go.Figure(grid).update_xaxes(type="category", title=columns, showgrid=False)
    return figure.update_yaxes(type="category", title=rows, showgrid=False, autorange="reversed")


def _corners(study: Study) -> go.Figure:
    corners = list(study.corners.index)
    return _scores(study, study.corners, corners, [art.CORNER_COLOURS[c] for c in corners])


def _nations(study: Study) -> go.Figure:
    names = list(study.nations.index)
    return _scores(study, study.nations, names, [study.rules.nation(n).colour_code for n in names])


def _seatings(study: Study) -> go.Figure:
    table = study.scores("seating", "corner")
    rival = {
        "opposite": Message("{corner} v the opposite corner"),
        "neighbours": Message("{corner} v a neighbour"),
    }
    labels = [
        rival[seating](corner=corner) if seating in rival else corner
        for seating, corner in table.index
    ]
    return _scores(study, table, labels, [art.CORNER_COLOURS[corner] for _, corner in table.index])


def _turn_order(study: Study) -> go.Figure:
    places = tr("Goes first"), tr("Goes second"), tr("Goes third"), tr("Goes fourth")
    labels = [places[order - 1] for order in study.turn_order.index]
    return _scores(study, study.turn_order, labels, NEUTRAL)


def _endings(study: Study) -> go.Figure:
    labels = [ending_label(ending) for ending in study.endings.index]
    figure = _dots(study.endings, labels, NEUTRAL, "share")
    return figure.update_xaxes(range=[-0.12, 1.12], title=tr("Share of games"))


def _length(study: Study) -> go.Figure:
    shares = study.rows["rounds"].value_counts(normalize=True).sort_index()
    figure = go.Figure(go.Bar(x=shares.index.tolist(), y=shares.tolist(), marker_color=NEUTRAL))
    figure.update_xaxes(
        title=tr("Rounds: {mean:.1f} ({low:.1f}–{high:.1f}) on average", **study.length)
    )
    return figure.update_yaxes(in_percent(), title=tr("Share of games"), gridcolor="#e6dfcc")


CHARTS: dict[str, tuple[Message, Callable[[Study], go.Figure]]] = {
    "corners": (Message("How often each corner wins"), _corners),
    "nations": (Message("How often each nation wins"), _nations),
    "corner_nations": (
        Message("How each nation does from each corner"),
        lambda study: _grid(study, study.corner_nations, tr("From"), tr("Played by")),
    ),
    "matchups": (
        Message("Nation against nation"),
        lambda study: _grid(study, study.matchups, tr("Score of"), tr("Against")),
    ),
    "seatings": (Message("Corners, by where the rival sits"), _seatings),
    "turn_order": (Message("Does it pay to start?"), _turn_order),
    "endings": (Message("How games end"), _endings),
    "length": (Message("How long games last"), _length),
}
