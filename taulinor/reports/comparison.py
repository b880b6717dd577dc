"""Two versions of a board or rule set side by side, in sections."""

from collections.abc import Iterator

import pandas as pd

from taulinor.experiments.changes import list_changes
from taulinor.experiments.compare import compare
from taulinor.reports.charts import styled
from taulinor.reports.figures import Row, change, change_chart, rows_of, triple
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS
from taulinor.words import bot_label, counted

_MAX_TOLD, _MAX_LISTED = 4, 8


def comparison_sections(before: Study, after: Study, earlier: str) -> Iterator[Section]:
    """What changed in who wins, and then in how games end, since the design called `earlier`. The
    scores themselves are left to the assessment."""
    changes = list_changes(before, after)
    edits = f"Since {earlier}: {' '.join(changes[:_MAX_LISTED])}"
    if len(changes) > _MAX_LISTED:
        edits += f" There are {len(changes):,} differences in all."
    rows = rows_of(compare(before, after))
    length = rows[-1]  # it counts every game that was compared
    basis = f"{bot_label(length['bot'])} bot, {length['games_after']:,} games each, 95% intervals"
    method = (
        "Both designs were played with the same seats and the same luck, game for game."
        if length["paired"]
        else "The designs differ in their corners or nations, so luck blurs the changes more."
    )
    scores = [row for row in rows if row["subject"] not in ("ending", "length")]
    for title, topic, axis, part in (
        ("Did the balance change?", "who wins", "games won", scores),
        ("Do games end differently?", "how or when games end", "games", rows[len(scores) :]),
    ):
        shares = [row for row in part if row is not length]
        labels, clear = [_label(row) for row in shares], [row["clear"] for row in shares]
        figure = change_chart(shares, "change", labels, clear, f"Change in the share of {axis}")
        yield Section(
            title,
            (*_sentences(topic, part), edits),
            styled(figure, f"Changes in {topic}", basis),
            table=pd.DataFrame(map(_cells, part)),
            basis=f"{basis}. {method} “Clear” allows for there being {len(rows)} comparisons.",
        )


def _sentences(topic: str, rows: list[Row]) -> Iterator[str]:
    clear = sorted((row for row in rows if row["clear"]), key=lambda row: -abs(row["change"]))
    if not clear:
        yield f"There is no clear change in {topic}."
        shares = [row for row in rows if row["subject"] != "length"]
        most = max(abs(end) for row in shares for end in triple(row, "change", 100))
        yield f"A change of up to {most:.1f} points could still have gone unseen in so many games."
        return
    yield f"That clearly changes {topic}."
    for row in clear[:_MAX_TOLD]:
        yield f"{_label(row)}: {_change(row)}."
    if rest := clear[_MAX_TOLD:]:
        yield f"The table has {counted(len(rest), 'more clear change')}."


def _label(row: Row) -> str:
    name = str(row["name"])
    labels = {
        "corner": f"The {name} corner",
        "order": "Whoever starts",
        "ending": f"Games that end {ENDING_WORDS.get(name)}",
        "length": "Average length",
    }
    return labels.get(row["subject"], name)


def _change(row: Row) -> str:
    return change(row, "change", "rounds" if row["subject"] == "length" else "points")


def _cells(row: Row) -> dict[str, str]:
    verdict = "Clear" if row["clear"] else "Could be luck"
    return {"What": _label(row), "Change": _change(row), "Verdict": verdict}
