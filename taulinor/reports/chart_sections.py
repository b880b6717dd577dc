"""Each chart of a study, led by the sentence that it shows."""

from typing import Any

import pandas as pd

from taulinor.draw.setups import setups_picture
from taulinor.experiments.findings import findings
from taulinor.language import Message, cached_by_language, tr
from taulinor.reports.charts import chart
from taulinor.reports.section import Section
from taulinor.studies import summary
from taulinor.studies.claims import uneven
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS, with_doubt

SCORE_TITLES = {
    "corners": Message("Corners"),
    "nations": Message("Nations"),
    "matchups": Message("Matchups"),
    "setups": Message("Set-ups"),
    "corner_nations": Message("Corner × nation"),
    "seatings": Message("Seating"),
    "turn_order": Message("Turn order"),
}
FLOW_TITLES = {"endings": Message("Endings"), "length": Message("Length")}
FOR_DUELS = ("matchups", "seatings")

_HEADLINES = {
    "corners": summary.headline,
    "nations": summary.nations_headline,
    "turn_order": summary.starter_headline,
}
# The kind of finding that a chart is led by, and what to say if there is none.
_FINDINGS = {
    "corner_nations": (
        "corner × nation",
        Message("No corner is shown to suit one nation more than others."),
    ),
    "seatings": ("seating", Message("Where the rival sits is not shown to matter.")),
}
_MOST_TOLD = 3
_TOGETHER = Message(
    "Each set-up has few games, so they are estimated together, and luck picks no extremes."
)


def chart_sections(study: Study) -> list[Section]:
    """One for each chart that suits the number of players."""
    subjects = SCORE_TITLES | FLOW_TITLES
    return [
        chart_section(study, subject)
        for subject in subjects
        if study.plan.players == 2 or subject not in FOR_DUELS
    ]


def chart_section(study: Study, subject: str) -> Section:
    """One of the charts."""
    title, basis = (SCORE_TITLES | FLOW_TITLES)[subject], summary.basis_of(study)
    if subject == "setups":
        verdict = summary.setups_verdict(study)
        said = verdict, summary.setups_headline(study).removeprefix(verdict).strip()
        return Section(title(), said, None, (setups_picture(study),), basis=f"{_TOGETHER} {basis}")
    return Section(title(), (_sentence(study, subject),), chart(study, subject), basis=basis)


def _sentence(study: Study, subject: str) -> str:
    if subject in _HEADLINES:
        return _HEADLINES[subject](study)
    if subject == "endings":
        usual: Any = study.endings.iloc[int(study.endings["share"].argmax())]
        return tr(
            "Games most often end {ending}: {score}.",
            ending=ENDING_WORDS[usual.name],
            score=with_doubt(usual, "share"),
        )
    if subject == "length":
        return tr("Most games last {short:.0f} to {long:.0f} rounds.", **study.length)
    if subject == "matchups":
        pairs: Any = uneven(study, study.matchups).query("gap > 0").index[:_MOST_TOLD]
        said = " ".join(
            tr("{nation} beat {rival} too often.", nation=nation, rival=rival)
            for nation, rival in pairs
        )
        return said or tr("No nation is shown to beat another too often.")
    (kind, nothing), found = _FINDINGS[subject], _claimed(study)
    return " ".join(found["finding"][found["kind"] == kind].head(_MOST_TOLD)) or nothing()


@cached_by_language(1)
def _claimed(study: Study) -> pd.DataFrame:
    found = findings(study)
    return found[found["claimed"].astype(bool)]
