"""A design's assessment in brief, as it stands beside the board and beside the cards."""

from markupsafe import Markup

from taulinor.design.design import Design
from taulinor.draw.controls import button, details, element, html, line, paragraph, words
from taulinor.language import shipped_text, tr
from taulinor.reports.overview import score_scale
from taulinor.studies.summary import basis_of, corners_verdict, nations_verdict, rival_corners
from taulinor.studies.tables import TABLE_LABELS
from taulinor.widgets.core.progress import progress
from taulinor.words import listed

_TEAMS = {"NW": "NW–SE", "NE": "NE–SW"}


def tables_markup(design: Design) -> Markup:
    """The choice of the tables that count, folded away."""
    keys = design.tables
    toggles = (
        button(label, "table", key, pressed=key in keys) for key, label in TABLE_LABELS.items()
    )
    names = listed(TABLE_LABELS[key]().lower() for key in keys)
    return details(tr("Designed for {names}", names=names), line(toggles, style="tl-toggles"))


def sharpness(design: Design, stop: str | None = None) -> Markup:
    """The one line that says how far the scores have come."""
    if task := design.assessor.task:
        return progress(task, stop)
    done = tr("The bots have practised this design.") * bool(design.assessment.final)
    return paragraph(done, "tl-soft tl-sharpness")


def live_scores(design: Design, family: str) -> Markup:
    """For each table, the verdict on each "corner" or on each "nation", and their scores."""
    assessment = design.assessment
    if not assessment.tables:
        return paragraph(
            tr("This design cannot be played yet. Edit lists its problems."), "tl-lead"
        )
    notes = (
        tr("The green band is fair. A verdict is given only if the whole of a ± supports it."),
        tr(
            "▲▼ is the change in points from {pin}, where it is more than luck.",
            pin=design.pin.name,
        ),
        *map(basis_of, assessment.studies.values()),
        shipped_text(design.rules.note),
    )
    content = (
        [_table(design, table, family) for table in assessment.tables],
        sharpness(design),
        details(tr("How sure is this?"), (paragraph(note, "tl-soft") for note in notes)),
    )
    return element("div", content, "tl-live", data_finished=not design.assessor.task)


def _table(design: Design, table: str, family: str) -> Markup:
    study, comparison = (
        getattr(design.assessment, each).get(table) for each in ("studies", "comparisons")
    )
    said = (
        (corners_verdict if family == "corner" else nations_verdict)(study)
        if study
        else tr("Playing…")
    )
    heading = line(
        element(
            "span",
            [words(f"{TABLE_LABELS[table]}. ", "tl-soft"), words(said, "tl-lead")],
            "tl-grow",
        ),
        button(tr("Why?"), "why", f"{table} {family}"),
        style="tl-verdict",
    )
    if not study:
        return element("div", heading, "tl-table")
    names = _TEAMS if study.plan.teams and family == "corner" else {}
    rows = (rival_corners(study) if family == "corner" else study.nations).rename(index=names)
    arrows = {
        names.get(name, name): f" {'▲' if change > 0 else '▼'}{100 * abs(change):.0f}"
        for (subject, name), change in (comparison.changes if comparison else {}).items()
        if subject == family
    }
    content = html(heading, score_scale(study, rows, arrows, table * (family == "corner")))
    return element("div", content, "tl-table", data_table=table, data_games=study.games)
