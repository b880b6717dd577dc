"""A study as one HTML page that needs no network."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from string import Template

from markupsafe import Markup, escape
from plotly.offline import get_plotlyjs

from taulinor.draw.board import board_svg
from taulinor.draw.card import card_svg
from taulinor.draw.controls import STYLE_SHEET, box, element, paragraph
from taulinor.experiments.changes import title_of
from taulinor.experiments.findings import require_comparable
from taulinor.experiments.health import Health
from taulinor.experiments.strategies.result import Strategies
from taulinor.files.arguments import public
from taulinor.files.text import PathLike, write_file
from taulinor.language import current_language, shipped_text, tr
from taulinor.play.notes import notes_on
from taulinor.reports.chart_sections import chart_sections
from taulinor.reports.overview import summary_sections
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.words import capitalised

Chapters = Mapping[str, Iterable[Section]]

_PAGE = Path(__file__).with_name("report.html")


@public
def write_report(
    study: Study, path: PathLike, check: Study | None = None, *, overwrite: bool = False
) -> Path:
    """Save a study's summary and charts. With a `check` by a stronger bot, the report is of
    whichever of the two has the smaller ±."""
    if check:
        require_comparable(study, check)
        study = min(check, study, key=lambda each: each.nations["doubt"].max())
    return write_file(path, study_report(study), overwrite=overwrite)


def study_report(
    study: Study,
    health: Health | None = None,
    more: Chapters | None = None,
    played: Strategies | None = None,
) -> str:
    """The summary, any `more` chapters, the design, and the charts."""
    board = study.board.renamed(title_of(study.board))
    cards = tuple(
        Markup(card_svg(study.rules, key)) for key, card in study.rules.cards.items() if card.copies
    )
    notes = notes_on(study.board, study.rules)
    design = Section("", (notes,), pictures=(board_svg(board), box(cards, style="tl-deck")))
    chapters: Chapters = {
        tr("Summary"): [
            replace(each, title="") for each in summary_sections(study, health, played)
        ],
        **(more or {}),
        tr("The board and the cards"): [design],
        tr("Charts"): chart_sections(study),
    }
    about = tr(
        "{table}, under the rules “{rules}”.",
        table=capitalised(study.plan.describe()),
        rules=title_of(study.rules),
    )
    return report_page(
        tr("How fair is “{board}”?", board=shipped_text(board.name)), about, chapters
    )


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
        language=current_language(),
        title=escape(title),
        about=paragraph(about),
        links=" · ".join(links),
        style=STYLE_SHEET,
        body="\n".join(body),
        plotly=get_plotlyjs() if charted else "",
    )


def _section(section: Section, heading: str) -> Markup:
    name = None if section.title in ("", heading) else element("h3", section.title)
    return element("section", [name, section.answer, section.evidence])
