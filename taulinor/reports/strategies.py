"""How a design is played: openings as arrows on the board, plans, and when a game is decided."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup

from taulinor.draw import art, controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import box, button
from taulinor.draw.overlay import HIGHLIGHT, OPEN, Arrow, Overlay
from taulinor.draw.scale import Mark, scale
from taulinor.engine.records import VICTORIES
from taulinor.experiments.strategies import wording
from taulinor.experiments.strategies.decided import SURE
from taulinor.experiments.strategies.plans import ANY
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.strategies.wording import with_luck
from taulinor.experiments.why.results import Cause
from taulinor.language import Message, numeral, tr
from taulinor.reports.charts import NEUTRAL, in_percent, styled
from taulinor.reports.section import Section
from taulinor.studies.summary import ending_label, with_doubt
from taulinor.words import bot_label

_LINE_COLOURS = art.INK, OPEN, "#b3541e"
_VERDICTS = {
    "dominant": Message("the only one"),
    "viable": Message("works"),
    "unclear": Message("unclear"),
    "fails": Message("fails"),
}
_NO_CAUSE = Message(
    "No single change to a setting, a field or a card was shown to put an end to it."
)


def strategy_sections(found: Strategies) -> list[Section]:
    """All of it, for a report."""
    openings = (openings_section(found, nation) for nation in found.rules.nation_names)
    return [*plan_sections(found), *openings, *course_sections(found)]


def openings_section(found: Strategies, nation: str, has_buttons: bool = False) -> Section:
    """One nation's lines from each corner."""
    table = found.openings.reset_index()
    corners = table[table["nation"] == nation].groupby("corner", sort=False)
    return Section(
        tr("Openings of {nation}", nation=nation),
        tuple(wording.opening_sentences(found, nation)),
        pictures=tuple(_corner(found, rows.to_dict("records"), has_buttons) for _, rows in corners),
        basis=f"{wording.basis(found)} {wording.openings_basis(found)}",
    )


def _corner(found: Strategies, lines: list[Any], has_buttons: bool) -> Markup:
    """The usual line is drawn last, so it lies on top."""
    coloured = list(zip(lines, _LINE_COLOURS, strict=False))
    moves = {move: colour for line, colour in coloured[::-1] for move in line["moves"]}
    rings = {name: colour for line, colour in coloured[::-1] for name in line["fields"]}
    overlay = Overlay(
        rings=rings, arrows=[Arrow(a, b, colour, size=2) for (a, b), colour in moves.items()]
    )

    def told(line: Any) -> Iterator[controls.Content]:
        name = tr("The usual line") if line["line"] == 1 else tr("Or")
        yield controls.element("b", f"{name}. ")
        yield f"{wording.opening_line(found, line)} "
        yield controls.words(f"{wording.opening_figures(line)} ", "tl-soft")
        if has_buttons:
            yield button(tr("Watch"), "watch-opening", f"{line['corner']} {line['line']}")

    said = (controls.in_colour(colour, told(line), "p") for line, colour in coloured)
    picture = board_picture(found.board, overlay, legend=False).thumbnail()
    title = controls.line(controls.corner_tag(lines[0]["corner"]), lines[0]["nation"])
    return box(picture, box(title, said), style="tl-opening")


def plan_sections(found: Strategies) -> list[Section]:
    """The answer, and then each nation's plans; nothing until the specialists have played."""
    if found.partial:
        return []
    lead = Section(tr("Plans"), (wording.plans_headline(found),), basis=wording.plans_basis(found))
    return [lead, *(_plans(found, nation) for nation in found.rules.nation_names)]


def _plans(found: Strategies, nation: str) -> Section:
    own: Any = found.plans.loc[nation]
    colour = found.rules.nation(nation).colour_code
    marks = [
        Mark(ending_label(way), row["score"], row["doubt"], colour, f" {_VERDICTS[row['verdict']]}")
        for way, row in own.iterrows()
    ]
    cells: Any = found.contests.loc[nation]
    answers = {ANY: tr("as they like")} | {way: ending_label(way).lower() for way in VICTORIES}
    rows = [
        [f"{rival}, {label}", *(with_doubt(cells.loc[(way, rival, answer)]) for way in VICTORIES)]
        for rival in found.rules.nation_names
        if rival != nation
        for answer, label in answers.items()
    ]
    table = controls.table([[tr("Against"), *map(ending_label, VICTORIES)], *rows])
    each = controls.details(tr("Against each rival and plan"), box(table, style="tl-numbers"))
    first, *rest = wording.plan_sentences(found, nation)
    return Section(
        nation, (first, " ".join(rest)), pictures=(scale(marks, tr("won that way")), each)
    )


def course_sections(found: Strategies) -> list[Section]:
    """When a game is decided, and which cards are bought."""
    first, *rest = wording.decided_sentences(found)
    figure = _leaders(found) if len(found.decided) else None
    cards, basis = found.cards.sort_values("score"), wording.basis(found)
    table = pd.DataFrame(
        {
            tr("Card"): row["name"],
            tr("Bought when it can be"): with_luck(row),
            tr("Games"): numeral(row["games"]),
        }
        for _, row in cards.iterrows()
    )
    return [
        Section(tr("When is it decided?"), (first, " ".join(rest)), figure, basis=basis),
        Section(
            tr("Which cards are bought?"),
            tuple(wording.card_sentences(found)),
            table=table,
            basis=basis,
        ),
    ]


def _leaders(found: Strategies) -> go.Figure:
    table = found.decided
    rounds, scores = list(table.index), table["score"]
    errors = {"array": list(table["high"] - scores), "arrayminus": list(scores - table["low"])}
    leaders = go.Scatter(
        x=rounds,
        y=list(scores),
        error_y={**errors, "thickness": 0.7, "width": 0},
        name=tr("The leader wins, or has won"),
        line={"color": HIGHLIGHT},
    )
    playing = go.Scatter(
        x=rounds,
        y=list(table["playing"]),
        name=tr("Still playing"),
        line={"color": NEUTRAL, "dash": "dot"},
    )
    basis = tr(
        "{bot} bot, {games:,} games",
        bot=bot_label(found.plan.contender.style.name),
        games=table["games"].iloc[0],
    )
    figure = styled(go.Figure([leaders, playing]), tr("As each round begins"), basis)
    figure.add_hline(SURE, line={"color": art.FAINT_INK, "width": 1}, layer="below")
    figure.update_traces(mode="lines").update_xaxes(title_text=tr("Round"), showgrid=False)
    figure.update_yaxes(in_percent(), range=[0, 1.02], gridcolor="#e6dfcc")
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1.02, "yanchor": "bottom"}
    return figure.update_layout(height=260, showlegend=True, legend=legend)


def cause_section(found: Strategies, causes: list[Cause]) -> Section:
    """Why a plan dominates or cannot be stopped, with any fields lit on the board."""
    if not causes:
        return Section("", (_NO_CAUSE(),))
    cause = causes[0]
    overlay = Overlay(rings=dict.fromkeys(cause.fields, HIGHLIGHT))
    picture = board_picture(found.board, overlay, legend=False).thumbnail()
    pictures = (picture,) * bool(cause.fields)
    return Section("", (cause.sentence,), None, pictures, None, cause.basis, cause)
