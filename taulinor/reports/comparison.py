"""Two versions of a board or rule set side by side, in sections."""

from collections.abc import Iterator

import pandas as pd

from taulinor.experiments.changes import list_changes
from taulinor.experiments.compare import compare
from taulinor.reports.charts import styled
from taulinor.reports.figures import Row, change, change_chart, rows_of, share, triple
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS
from taulinor.words import bot_label, counted

_MAX_TOLD, _MAX_LISTED = 4, 8


def comparison_sections(before: Study, after: Study, names: tuple[str, str]) -> Iterator[Section]:
    """What changed in who wins, and then in how games end. `names` says what each side is."""
    changes = list_changes(before, after)
    sides = "Before: {}. After: {}.".format(*names), " ".join(changes[:_MAX_LISTED])
    if rest := changes[_MAX_LISTED:]:
        sides = sides[0], f"{sides[1]} There are {len(rest) + _MAX_LISTED:,} differences in all."
    rows = rows_of(compare(before, after))
    length = rows[-1]  # it counts every game that was compared
    games = f"{length['games_before']:,} games before and {length['games_after']:,} after"
    basis = f"{bot_label(length['bot'])} bot, {games}, 95% intervals"
    method = (
        "Both versions were played with the same seats and the same luck, game for game."
        if length["paired"]
        else "The studies differ in seed or seating, so luck blurs the changes more."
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
            (*_sentences(topic, part), *sides, *_cautions(before, after)),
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
    yield f"The new version clearly changes {topic}."
    for row in clear[:_MAX_TOLD]:
        yield "{}: {}, from {} to {}.".format(_label(row), *_figures(row))
    if rest := clear[_MAX_TOLD:]:
        yield f"The table has {counted(len(rest), 'more clear change')}."


def _cautions(before: Study, after: Study) -> Iterator[str]:
    if before.bot != after.bot:
        yield f"The bot changed too, from {before.bot} to {after.bot}, which may be the cause."
    if before.plan.seating != after.plan.seating:
        old, new = before.plan.describe(), after.plan.describe()
        yield f"The seating changed too, from {old} to {new}, which may be the cause."


def _label(row: Row) -> str:
    name = str(row["name"])
    labels = {
        "corner": f"The {name} corner",
        "order": "Whoever starts",
        "ending": f"Games that end {ENDING_WORDS.get(name)}",
        "length": "Average length",
    }
    return labels.get(row["subject"], name)


def _figures(row: Row) -> tuple[str, str, str]:
    """The change, and the figures before and after."""
    if row["subject"] != "length":
        return change(row, "change"), share(row, "before"), share(row, "after")
    old, new = ("{:.1f} ({:.1f}–{:.1f})".format(*triple(row, when)) for when in ("before", "after"))
    return change(row, "change", "rounds"), old, new


def _cells(row: Row) -> dict[str, str]:
    difference, old, new = _figures(row)
    sizes = dict.fromkeys(f"{row[column]:,}" for column in ("games_before", "games_after"))
    return {
        "What": _label(row),
        "Before": old,
        "After": new,
        "Change": difference,
        "Verdict": "Clear" if row["clear"] else "Could be luck",
        "Games": " and ".join(sizes),
    }
