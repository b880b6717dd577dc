"""Each chart of a study, led by the sentence that it shows."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from taulinor.experiments.findings import findings
from taulinor.reports.charts import chart
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS, headline, with_interval
from taulinor.words import bot_label

_TITLES = {
    "corners": "Corners",
    "nations": "Nations",
    "corner_nations": "Corner × nation",
    "matchups": "Matchups",
    "seatings": "Seating",
    "turn_order": "Turn order",
    "endings": "Endings",
    "length": "Length",
}
_FOR_DUELS = ("matchups", "seatings")
_KINDS = {
    "nations": ("nation", "No nation is clearly stronger than another."),
    "corner_nations": ("corner × nation", "No corner clearly suits one nation more than another."),
    "matchups": ("matchup", "No nation clearly tends to beat another."),
    "seatings": ("seating", "It makes no clear difference where the rival sits."),
    "turn_order": ("turn order", "No place in the turn order is clearly better than another."),
}


def chart_sections(study: Study) -> Iterator[Section]:
    """One for each chart that suits the number of players."""
    found = findings(study)
    games = f"{study.games:,} {study.plan.describe()}"
    basis = f"From {games} by the {bot_label(study.bot)} bot; 95% intervals."
    for subject, title in _TITLES.items():
        if study.plan.players == 2 or subject not in _FOR_DUELS:
            sentences = _sentences(study, subject, found)
            yield Section(title, sentences, chart(study, subject), basis=basis)


def _sentences(study: Study, subject: str, found: pd.DataFrame) -> tuple[str, ...]:
    if subject == "corners":
        return (headline(study),)
    if subject == "endings":
        usual: Any = study.endings.iloc[int(study.endings["share"].argmax())]
        return (
            f"Games most often end {ENDING_WORDS[usual.name]}: {with_interval(usual, 'share')}.",
        )
    if subject == "length":
        return ("Most games last {short:.0f} to {long:.0f} rounds.".format_map(study.length),)
    kind, nothing = _KINDS[subject]
    largest = found.loc[found["kind"] == kind, "finding"].head(3).tolist()
    return (" ".join(largest) or nothing,)
