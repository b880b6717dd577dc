"""An explanation in sections: the causes in words, lit on the board, and charted by round."""

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from taulinor.draw import art
from taulinor.draw.board import board_picture
from taulinor.draw.overlay import HIGHLIGHT, Overlay
from taulinor.experiments.changes import title_of
from taulinor.experiments.why.results import Explanation, Imbalance
from taulinor.experiments.why.subjects import rows_of_subject
from taulinor.experiments.why.wording import name_of
from taulinor.language import Message, tr
from taulinor.reports.charts import NEUTRAL, as_text, styled
from taulinor.reports.section import Section
from taulinor.words import bot_label, capitalised

_MEASURES = {"gold": Message("Gold"), "army": Message("Warriors"), "power": Message("Power fields")}
_WITHOUT_A_CAUSE = {
    "corner": Message("Make it fairer, in the editor, can help without knowing the cause."),
    "nation": Message("Balance, under Cards, can help without knowing the cause."),
    "first": Message("Extra gold or cards for the others can even it out: see Rules, under Cards."),
}


def why_section(found: Explanation, subject: str) -> Section:
    """The causes of one uneven subject's score."""
    imbalance = next(each for each in found.imbalances if each.subject == subject)
    plan, causes = found.study.plan, imbalance.causes
    who = capitalised(name_of(plan, imbalance.family, imbalance.subject))
    sentences = [cause.sentence for cause in causes]
    rings = {name: HIGHLIGHT for cause in causes for name in cause.fields}
    overlay = Overlay(rings=rings, washes=dict.fromkeys(rings, "#ffd9d4"))
    pictures = (board_picture(plan.board, overlay, legend=False).thumbnail(),) if rings else ()
    return Section(
        who,
        (*sentences, imbalance.remainder, *[_WITHOUT_A_CAUSE[imbalance.family]()] * (not causes)),
        _by_round(found, imbalance, who),
        pictures,
        basis=" ".join(cause.basis for cause in causes),
        about=causes[0] if causes else None,
    )


def _by_round(found: Explanation, imbalance: Imbalance, who: str) -> go.Figure:
    turns, plan = found.rounds.turns, found.study.plan
    turns = turns[turns["round"] <= max(turns.groupby("game")["round"].max().median(), 3)]
    own = rows_of_subject(turns, imbalance.family, imbalance.subject)
    colours = {each.name: each.colour_code for each in plan.rules.nations.values()}
    colours |= art.CORNER_COLOURS
    figure = make_subplots(cols=3, horizontal_spacing=0.09)
    for name, rows, colour, dash in (
        (who, own, colours.get(imbalance.subject, HIGHLIGHT), "solid"),
        (tr("The others"), ~own, NEUTRAL, "dot"),
    ):
        by_round = turns[rows].groupby("round")
        for column, key in enumerate(_MEASURES, 1):
            line = go.Scatter(
                x=list(by_round.groups),
                y=by_round[key].mean().tolist(),
                error_y={
                    "array": (1.96 * by_round[key].sem()).tolist(),
                    "thickness": 0.7,
                    "width": 0,
                },
                name=as_text(name),
                showlegend=column == 1,
                mode="lines",
                line={"color": colour, "dash": dash},
            )
            figure.add_trace(line, row=1, col=column)
            figure.update_yaxes(
                title=_MEASURES[key](), title_standoff=4, rangemode="tozero", col=column
            )
    basis = tr(
        "“{board}”, {games:,} games, {bot} bot",
        board=title_of(plan.board),
        games=found.rounds.games,
        bot=bot_label(found.study.bot),
    )
    styled(figure.update_layout(height=250), tr("Round by round, in the games that go on"), basis)
    figure.update_xaxes(title=tr("Round"), showgrid=False).update_yaxes(gridcolor="#e6dfcc")
    legend = {
        "orientation": "h",
        "x": 1,
        "xanchor": "right",
        "y": 1.02,
        "yanchor": "bottom",
        "bgcolor": art.PAPER,
    }
    return figure.update_layout(showlegend=True, legend=legend, margin={"l": 40, "b": 50})
