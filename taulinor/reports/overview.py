"""The summary: at most five points, each with a sentence, a picture and a next step."""

from collections.abc import Mapping

import pandas as pd
from markupsafe import Markup

from taulinor.draw import art
from taulinor.draw.controls import paragraph
from taulinor.draw.scale import Mark, scale
from taulinor.experiments.health import Health
from taulinor.experiments.points import Point, points_of
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.strategies.wording import plans_basis
from taulinor.language import Message, tr
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import basis_of, headline, nations_headline
from taulinor.words import bot_label

_ADVICE = {
    "corners": Message("Find the field behind it, or press Make it fairer in the editor."),
    "nation": Message(
        "Find the card behind it, or let Balance, under Cards, even out the nations."
    ),
    "matchup": Message(
        "Change one of their cards, or let Balance, under Cards, even out the nations."
    ),
    "setups": Message(
        "Recommend the fair ones, or let Make it fairer or Balance aim at the set-ups."
    ),
    "starter": Message(
        "Give the others more gold or cards to start: see Rules or Balance, under Cards."
    ),
    "rush": Message("Watch one. Power fields or rivals may lie too near a corner."),
    "stall": Message("Watch one. More gold, or a lower gold target, ends games sooner."),
    "ending": Message("Change the board, or what that victory takes, under Cards."),
    "card": Message("Make it cheaper or stronger, under Cards."),
    "dominant": Message("Players will soon all do the same. Find what makes that plan so easy."),
    "unstoppable": Message("Find what is behind it, and see How is it played? for the rest."),
}
# For the points that are not about scores.
_AXES = {
    "rush": Message("of games are over"),
    "stall": Message("of games"),
    "ending": Message("of games"),
    "card": Message("plays in a game"),
    "dominant": Message("won that way by {nation}"),
}


def summary_sections(
    study: Study, health: Health | None = None, played: Strategies | None = None
) -> list[Section]:
    """One for each point, the gravest first. Then the verdicts on the corners and the nations, if
    no point has given them."""
    points, basis = points_of(study, health, played), basis_of(study)
    sections = [_section(study, point, _basis(study, point, health, played)) for point in points]
    for kind, sentence, rows in (
        ("corners", headline(study), study.corners),
        ("nation", nations_headline(study), study.nations),
    ):
        if all(point.kind != kind for point in points):
            picture = score_scale(study, rows)
            sections.append(Section(kind, _lead_first(sentence), None, (picture,), basis=basis))
    return sections


def _lead_first(sentences: str) -> tuple[str, ...]:
    lead, stop, rest = sentences.partition(". ")
    return (lead + stop.strip(), rest) if rest else (sentences,)


def _basis(study: Study, point: Point, health: Health | None, played: Strategies | None) -> str:
    if played and point.news:
        return plans_basis(played)
    if health and point.kind == "card":
        return tr(
            "From {games:,} {table} by the {bot} bot. The ± allows for luck alone.",
            games=health.games,
            table=health.plan.describe(),
            bot=bot_label(health.bot),
        )
    return basis_of(study)


def _section(study: Study, point: Point, basis: str) -> Section:
    if point.kind in _AXES:
        nation = point.news.nation if point.news else ""
        picture = scale(_marks(study, point.rows, {}), _AXES[point.kind](nation=nation))
    else:
        picture = score_scale(study, point.rows)
    has_lead = point.kind in ("corners", "setups", "unstoppable")
    said = _lead_first(point.sentence) if has_lead else (point.sentence,)
    pictures = picture, paragraph(_ADVICE[point.kind], "tl-advice-line")
    return Section(point.kind, said, None, pictures, basis=basis, about=point)


def score_scale(
    study: Study, rows: pd.DataFrame, more: Mapping[str, str] | None = None, table: str = ""
) -> Markup:
    """A study's scores around an equal share. `more` has anything to add to a label's figure. The
    corners of a `table` show where the brush's preview would move them."""
    marks = _marks(study, rows, more or {})
    if table:
        marks = [each._replace(would_be=f"{table}-{each.label[:2]}") for each in marks]
    return scale(marks, tr("won"), study.equal_share, study.margin / 100)


def _marks(study: Study, rows: pd.DataFrame, more: Mapping[str, str]) -> list[Mark]:
    """Each row in its corner's or its nation's colour."""
    colours = art.CORNER_COLOURS | {n.name: n.colour_code for n in study.rules.nations.values()}
    return [
        Mark(name, row["score"], row["doubt"], colours.get(name, art.FAINT_INK), more.get(name))
        for name, row in ((str(label), row) for label, row in rows.iterrows())
    ]
