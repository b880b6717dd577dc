"""The rulings that matter most, as a section."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from taulinor.errors import quoted
from taulinor.experiments.rulings import alternatives_of, ranked
from taulinor.reports.charts import dots, styled
from taulinor.reports.figures import (
    Row,
    change,
    gathered,
    partial_note,
    rows_of,
    share,
    triple,
)
from taulinor.reports.section import Section
from taulinor.studies.plan import Plan
from taulinor.studies.summary import ENDING_WORDS
from taulinor.words import bot_label, listed


def rulings_sections(plan: Plan, rows: Iterator[Row]) -> Iterator[Section]:
    """One section that ranks every other reading of the rulings."""
    yield from gathered(rows, partial(_section, plan))


def _section(plan: Plan, done: list[Row]) -> Section:
    rows, alternatives = rows_of(ranked(done)), alternatives_of(plan)
    refused = [each.reading for each in alternatives if each.plan is None]
    sentences = [*partial_note(len(rows), len(alternatives) - len(refused)), *_sentences(rows)]
    if refused:
        sentences.append(f"This rule set cannot be played with {_quotes(refused)}.")
    games = min(row["games"] for row in rows)
    basis = f"{bot_label(rows[0]['bot'])} bot, {games:,} {plan.describe()} a row, 95% intervals"
    figure = dots(
        [triple(row, "other_winner") for row in rows],
        [row["reading"] for row in rows],
        [share(row, "other_winner") for row in rows],
    )
    reach = 1.2 * max(row["other_winner_high"] for row in rows)
    figure.update_xaxes(
        tickformat=".0%", range=[-0.04 * reach, reach], title="Games with another winner"
    )
    table = pd.DataFrame(
        {
            "If instead": row["reading"],
            "Setting": f"{row['setting']} = {quoted(row['value'])}",
            "Another winner": share(row, "other_winner"),
            "Largest shift in wins": _largest(row, "shift", row["shift_in"]),
            "Largest shift in endings": _largest(row, "ending", ENDING_WORDS[row["ending_in"]]),
            "Length": change(row, "rounds", "rounds"),
        }
        for row in rows
    )
    return Section(
        "Which rules need rewriting first?",
        tuple(sentences),
        styled(figure, "How much each other reading changes", basis),
        table=table,
        basis=f"{basis}. Every reading is dealt the same cards. The intervals of the shifts and "
        "lengths are widened to allow for their number.",
    )


def _sentences(rows: list[Row]) -> Iterator[str]:
    if not rows[0]["other_winner"]:
        yield "No other reading changed the winner of a single game."
        return
    # The text plainly has a relief card, so leaving it out is no sentence to rewrite.
    doubts = [row for row in rows if (row["setting"], row["value"]) != ("relief_card", "off")]
    if doubts and doubts[0]["other_winner"]:
        top, *rest = doubts
        yield (
            f"Settle first whether this is meant: “{top['reading']}”. "
            f"It gives {share(top, 'other_winner')} of the games another winner."
        )
        if close := [row for row in rest if row["other_winner_high"] >= top["other_winner_low"]]:
            yield f"The order is not certain: {_readings(close)} may matter as much."
    if rows[0] not in doubts:
        yield (
            "Dropping the relief card changes the most winners, "
            f"{share(rows[0], 'other_winner')}, but nobody would read the text that way."
        )
    if tilting := [row for row in rows if _is_clear(row, "shift")]:
        most = max(tilting, key=lambda row: abs(row["shift"]))
        yield (
            f"The balance between nations clearly moves with {_readings(tilting)}. The largest "
            f"shift is {change(most, 'shift')} for {most['shift_in']}, with “{most['reading']}”."
        )
    else:
        yield "No reading clearly moves the balance between nations."
    if idle := [row for row in rows if not row["other_winner"]]:
        yield f"Not one winner changed with {_readings(idle)}."
    yield "One different move can turn a game, so another winner need not mean another balance."


def _is_clear(row: Row, column: str) -> bool:
    _, low, high = triple(row, column)
    return low > 0 or high < 0


def _largest(row: Row, column: str, name: str) -> str:
    if not row[column]:
        return "None seen"
    doubt = "" if _is_clear(row, column) else ", could be luck"
    return f"{name[0].upper()}{name[1:]}: {change(row, column)}{doubt}"


def _readings(rows: list[Row]) -> str:
    return _quotes([row["reading"] for row in rows])


def _quotes(readings: list[str]) -> str:
    return listed((f"“{reading}”" for reading in readings), most=4)
