"""A study as one HTML page that needs no network."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template

from markupsafe import Markup, escape
from plotly.offline import get_plotlyjs

from taulinor.draw.board import board_svg
from taulinor.draw.card import card_svg
from taulinor.draw.controls import STYLE_SHEET, box, element, paragraph
from taulinor.experiments.changes import title_of
from taulinor.experiments.findings import plan_for_nations
from taulinor.files.arguments import public
from taulinor.files.text import PathLike, write_file
from taulinor.reports.chart_sections import chart_sections
from taulinor.reports.findings import findings_section
from taulinor.reports.overview import summary_sections
from taulinor.reports.section import Section
from taulinor.studies.study import Study

Chapters = Mapping[str, Iterable[Section]]

_PAGE = Path(__file__).with_name("report.html")


@public
def write_report(
    study: Study,
    path: PathLike,
    check: Study | None = None,
    *,
    chapters: Chapters | None = None,
    overwrite: bool = False,
) -> Path:
    """Save a study's findings and charts, and any further sections under their headings."""
    return write_file(path, study_report(study, check, chapters), overwrite=overwrite)


def study_report(
    study: Study,
    check: Study | None = None,
    chapters: Chapters | None = None,
    opening: Chapters | None = None,
) -> str:
    """The page that `write_report` saves. It opens with the summary, unless told otherwise."""
    board = study.board.renamed(title_of(study.board))
    cards = tuple(
        Markup(card_svg(study.rules, key)) for key, card in study.rules.cards.items() if card.copies
    )
    strong = check or (study if plan_for_nations(study.plan) == study.plan else None)
    design = Section(
        "The board and the cards", (), pictures=(board_svg(board), box(cards, style="tl-deck"))
    )
    own: Chapters = {
        **(opening or {"Summary": summary_sections(study, strong)}),
        design.title: [design],
        "All findings": [findings_section(study, check)],
        "Charts": chart_sections(study),
    }
    about = f"{study.plan.describe().capitalize()}, under the rules “{title_of(study.rules)}”."
    return report_page(f"How fair is “{board.name}”?", about, {**own, **(chapters or {})})


def report_page(title: str, about: str, chapters: Chapters) -> str:
    """Sections under their headings. Plotly's script is in the page once, if it has a chart."""
    links, body, charted = [], [], False
    for number, (heading, sections) in enumerate(chapters.items()):
        links.append(element("a", heading, href=f"#part-{number}"))
        body.append(element("h2", heading, id=f"part-{number}"))
        for section in sections:
            charted |= section.figure is not None
            body.append(_section(section, heading))
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(
        title=escape(title),
        about=paragraph(about),
        links=" · ".join(links),
        style=STYLE_SHEET,
        body="\n".join(body),
        plotly=get_plotlyjs() if charted else "",
    )


def _section(section: Section, heading: str) -> Markup:
    name = None if section.title in (heading, *section.sentences) else element("h3", section.title)
    return element("section", [name, section.answer, section.evidence])
