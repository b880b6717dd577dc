"""The summary: at most five points, each with a sentence, a picture and a next step."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from taulinor.draw import art
from taulinor.draw.controls import paragraph
from taulinor.draw.scale import Mark, scale
from taulinor.experiments.health import Health
from taulinor.experiments.points import Point, points_of
from taulinor.reports.section import Section
from taulinor.studies.doubt import caution, plus_minus, unused_pieces
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.summary import verdict
from taulinor.words import bot_label

# For each kind of point: its axis, what doubt.py knows it as, and what to do.
_KINDS = {
    "corners": (
        "of games won",
        "corners",
        "Find the field behind it, or press Make it fairer in the editor.",
    ),
    "nation": (
        "of games won",
        "nations",
        "Find the card behind it, or let Cards balance the nations.",
    ),
    "starter": (
        "of games won",
        "order",
        "Give the others more gold or cards at the start: see Settings or Balance, under Cards.",
    ),
    "rush": (
        "of games are over",
        "endings",
        "Watch one. Power fields or rivals may lie too near a corner.",
    ),
    "stall": (
        "of games",
        "endings",
        "Watch one. More gold, or a lower gold target, ends games sooner.",
    ),
    "ending": ("of games", "endings", "Change the board, or what that victory takes, under Cards."),
    "card": ("plays in a game", "", "Make it cheaper or stronger, under Cards."),
}


def summary_sections(
    study: Study, strong: Study | None = None, health: Health | None = None
) -> list[Section]:
    """One for each point, the gravest first; or one that says that all is well."""
    if found := points_of(study, strong, health):
        return [_section(point, study) for point in found]
    nothing = (
        "Nothing stands out."
        if strong
        else "Nothing stands out so far; the nations are yet to be judged."
    )
    picture = score_scale(study, study.corners, "corners")
    return [
        Section(
            "Summary", (f"{nothing} {verdict(study)}",), None, (picture,), basis=basis_of(study)
        )
    ]


def _section(point: Point, study: Study) -> Section:
    axis, subject, advice = _KINDS[point.kind]
    picture = scale(marks_of(point.rows, study.plan, subject), axis)
    if point.kind in ("corners", "nation", "starter"):
        picture = score_scale(study, point.rows, subject)
    pictures = picture, paragraph(advice, "tl-advice-line")
    return Section(
        point.sentence, (point.sentence,), None, pictures, basis=basis_of(point.study), about=point
    )


def score_scale(study: Study, rows: pd.DataFrame, subject: str, more: Any = None) -> Markup:
    """Scores around an equal share. `more` has anything to add to each label's figure."""
    marks = [
        mark._replace(more=(more or {}).get(mark.label))
        for mark in marks_of(rows, study.plan, subject)
    ]
    return scale(marks, "won", study.equal_share, study.margin / 100)


def marks_of(rows: pd.DataFrame, plan: Plan, subject: str) -> list[Mark]:
    """Each row in its corner's or its nation's colour."""
    colours = {
        **art.CORNER_COLOURS,
        **{each.name: each.colour_code for each in plan.rules.nations.values()},
    }
    return [
        Mark(
            str(label),
            row["score"],
            plus_minus(plan, {"bot": "", **row}, subject) / 100,
            colours.get(str(label), art.FAINT_INK),
        )
        for label, row in rows.iterrows()
    ]


def basis_of(study: Study | Health) -> str:
    """The games, the bot, and how far to trust them."""
    return (
        f"From {study.games:,} {study.plan.describe()} by the {bot_label(study.bot)} bot. "
        f"Luck stays within the ± 19 times in 20. {caution(study.plan, study.bot)} "
        f"{unused_pieces(study.plan)}"
    ).strip()
