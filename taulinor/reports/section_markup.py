"""A section's HTML, in two halves, since a widget puts a live chart between them."""

from taulinor.draw import controls
from taulinor.draw.controls import element, paragraph
from taulinor.reports.findings import FindingsSection, findings_list
from taulinor.reports.section import Section


def above_chart(section: Section) -> str:
    """The sentences, with the answer in bold."""
    return "".join(
        paragraph(sentence, "" if number else "tl-lead")
        for number, sentence in enumerate(section.sentences)
    )


def below_chart(section: Section) -> str:
    """The boards, the numbers, and what they rest on."""
    markup = element("div", "".join(section.boards), "tl-maps") * bool(section.boards)
    if isinstance(section, FindingsSection):
        markup += findings_list(section.found)
    if section.table is not None and len(section.table):
        rows = [list(section.table.columns), *section.table.to_numpy().tolist()]
        markup += element("div", controls.table(rows), "tl-numbers")
    return markup + paragraph(section.basis, "tl-soft")
