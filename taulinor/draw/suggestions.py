"""A suggested board as a difference from the designer's, with its figures before and after."""

import dataclasses

from markupsafe import Markup

from taulinor.board.hexes import Place
from taulinor.board.wording import steps_between
from taulinor.draw import art, controls
from taulinor.draw.board import Picture, board_picture
from taulinor.draw.cells import HEXAGON, centre, field_face
from taulinor.draw.controls import element, paragraph
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay
from taulinor.language import Message, shipped_text, tr
from taulinor.optimise.boards.results import Suggestion, Suggestions, ailments
from taulinor.studies.study import Study
from taulinor.studies.summary import ending_label, with_doubt

_KEY = Message("Changed fields are ringed, and a small hexagon shows what was there.")


def difference_picture(suggestion: Suggestion, *, legend: bool = True) -> Picture:
    """The suggested board, with a ring on each change and an arrow for each move."""
    note = tr(
        "A preview. {key} {note}",
        key=_KEY if suggestion.before else "",
        note=shipped_text(suggestion.board.note),
    )[:500]
    board = dataclasses.replace(suggestion.board, note=note)
    if not suggestion.before:
        return board_picture(board, legend=legend)
    old, changed = suggestion.before.board, suggestion.changed
    steps = steps_between(old, suggestion.board)
    moves = dict.fromkeys(step.fields for step in steps if len(step.fields) > 1)
    overlay = Overlay(
        rings=dict.fromkeys(changed, HIGHLIGHT),
        arrows=[Arrow(origin, target, HIGHLIGHT) for origin, target in moves],
        remarks={name: tr("Before: {field}.", field=old[name].describe()) for name in changed},
    )
    picture = board_picture(board, overlay, legend=legend)
    rim = f'<path d="{HEXAGON}" fill="none" stroke="{art.INK}" stroke-width="3"/>'
    insets = (
        art.placed(field_face(old[name]) + rim, x - 21, y - 20, 0.44)
        for name in changed
        for x, y in [centre(Place.named(name))]
    )
    return Picture(picture.opening, picture.parts | {"before": "".join(insets)})


def figures(suggestion: Suggestion) -> Markup:
    """Each corner's and nation's score, and each ending's share."""
    studies = {tr("Before"): suggestion.before, tr("After"): suggestion.after}
    if not suggestion.before:
        studies = {tr("Score"): suggestion.after}
    columns = {title: _column(study) for title, study in studies.items() if study}
    names = _column(suggestion.after)
    rows = [[name, *(column[name] for column in columns.values())] for name in names]
    table = element("div", controls.table([["", *columns], *rows]), "tl-figures")
    return table + paragraph(shipped_text(suggestion.after.rules.note), "tl-soft")


def _column(study: Study) -> dict[str, str]:
    endings = study.endings.rename(
        index=lambda name: tr("Ending: {ending}", ending=ending_label(name).lower()),
        columns={"share": "score"},
    )
    tables = study.corners, study.nations, endings
    return {str(name): with_doubt(row) for table in tables for name, row in table.iterrows()}


def remarks(suggestion: Suggestion) -> Markup:
    """Its effect, what it leaves uncured, and where the figures come from."""
    small_print = " ".join([*ailments(suggestion.after), suggestion.basis])
    return paragraph(suggestion.effect) + paragraph(small_print, "tl-soft")


def suggestions_html(suggestions: Suggestions) -> Markup:
    """For a notebook: the answer, then each picture beside its words and numbers."""
    entries = (
        element(
            "div",
            difference_picture(each).thumbnail()
            + element(
                "div",
                paragraph(each.description, "tl-lead") + remarks(each) + figures(each),
                "tl-grow",
            ),
            "tl-suggestion tl-large",
        )
        for each in suggestions
    )
    content = paragraph(suggestions.answer, "tl-lead") + controls.html(entries)
    return element("style", controls.STYLE_SHEET) + element("div", content, "tl-widget")
