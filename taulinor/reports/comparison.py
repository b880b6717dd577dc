"""Two versions of a board or rule set side by side, in sections."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from taulinor.experiments.changes import list_changes
from taulinor.experiments.compare import compare
from taulinor.language import Message, tr
from taulinor.reports.charts import styled
from taulinor.reports.figures import Row, change, change_chart, rows_of, triple
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS
from taulinor.words import bot_label

_MAX_TOLD, _MAX_LISTED = 4, 8


class _Topic(NamedTuple):
    title: Message
    chart: Message
    axis: Message
    changed: Message
    unchanged: Message


_WINS = _Topic(
    Message("Did the balance change?"),
    Message("Changes in who wins"),
    Message("Change in the share of games won"),
    Message("That clearly changes who wins."),
    Message("There is no clear change in who wins."),
)
_ENDS = _Topic(
    Message("Do games end differently?"),
    Message("Changes in how or when games end"),
    Message("Change in the share of games"),
    Message("That clearly changes how or when games end."),
    Message("There is no clear change in how or when games end."),
)


def comparison_sections(before: Study, after: Study, earlier: str) -> Iterator[Section]:
    """What changed in who wins, and then in how games end, since the design called `earlier`. The
    scores themselves are left to the assessment."""
    changes = list_changes(before, after)
    edits = tr(
        "Since {earlier}: {changes}", earlier=earlier, changes=" ".join(changes[:_MAX_LISTED])
    )
    if len(changes) > _MAX_LISTED:
        edits += tr(" There are {changes:,} differences in all.", changes=len(changes))
    rows = rows_of(compare(before, after))
    length = rows[-1]  # it counts every game that was compared
    basis = tr(
        "{bot} bot, {games:,} games each, 95% intervals",
        bot=bot_label(length["bot"]),
        games=length["games_after"],
    )
    method = (
        tr("Both designs were played with the same seats and the same luck, game for game.")
        if length["paired"]
        else tr("The designs differ in their corners or nations, so luck blurs the changes more.")
    )
    scores = [row for row in rows if row["subject"] not in ("ending", "length")]
    for topic, part in ((_WINS, scores), (_ENDS, rows[len(scores) :])):
        shares = [row for row in part if row is not length]
        labels, clear = [_label(row) for row in shares], [row["clear"] for row in shares]
        figure = change_chart(shares, "change", labels, clear, topic.axis())
        yield Section(
            topic.title(),
            (*_sentences(topic, part), edits),
            styled(figure, topic.chart, basis),
            table=pd.DataFrame(map(_cells, part)),
            basis=f"{basis}. {method} "
            + tr("“Clear” allows for there being {count} comparisons.", count=len(rows)),
        )


def _sentences(topic: _Topic, rows: list[Row]) -> Iterator[str]:
    clear = sorted((row for row in rows if row["clear"]), key=lambda row: -abs(row["change"]))
    if not clear:
        yield topic.unchanged()
        shares = [row for row in rows if row["subject"] != "length"]
        most = max(abs(end) for row in shares for end in triple(row, "change", 100))
        yield tr(
            "A change of up to {most:.1f} points could still have gone unseen in so many games.",
            most=most,
        )
        return
    yield topic.changed()
    for row in clear[:_MAX_TOLD]:
        yield f"{_label(row)}: {_change(row)}."
    if rest := clear[_MAX_TOLD:]:
        yield tr(
            "The table has {changes:# more clear change|# more clear changes}.", changes=len(rest)
        )


def _label(row: Row) -> str:
    name = str(row["name"])
    labels = {
        "corner": tr("The {name} corner", name=name),
        "order": tr("Whoever starts"),
        "ending": tr("Games that end {ending}", ending=ENDING_WORDS.get(name)),
        "length": tr("Average length"),
    }
    if row["subject"] == "matchup":
        one, _, other = name.partition(" against ")
        return tr("{one} against {other}", one=one, other=other)
    return labels.get(row["subject"], name)


def _change(row: Row) -> str:
    return change(row, "change", "rounds" if row["subject"] == "length" else "points")


def _cells(row: Row) -> dict[str, str]:
    verdict = tr("Clear") if row["clear"] else tr("Could be luck")
    return {tr("What"): _label(row), tr("Change"): _change(row), tr("Verdict"): verdict}
