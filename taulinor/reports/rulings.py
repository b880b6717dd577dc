"""How much one of the rule book's unclear sentences matters."""

from typing import Any

from taulinor.language import Message, tr
from taulinor.reports.section import Section
from taulinor.words import bot_label

_MUCH, _SELDOM = 0.1, 0.05  # a shift in some nation's or matchup's share; games with another winner
_TURNS = Message("With “{reading}”, {share:.0%} of games get another winner.")
_SHIFTS = Message(
    "With “{reading}”, {share:.0%} of games get another winner, and {nation} moves by "
    "{shift:+.0f} points."
)


def ruling_section(rows: list[dict[str, Any]]) -> Section:
    """For the rows of `ruling_rows` that are about one setting."""
    if not rows:
        return Section(
            "", (tr("The other answer would not work, since some warrior has a health of 0."),)
        )
    clear = [row for row in rows if row["shift_low"] > 0 or row["shift_high"] < 0]
    lead = tr("It hardly matters.")
    if clear:
        is_much = max(abs(row["shift"]) for row in clear) >= _MUCH
        lead = tr("It matters a lot.") if is_much else tr("It matters a little.")
    elif max(row["other_winner"] for row in rows) > _SELDOM:
        lead = tr("It turns single games, but favours no nation clearly.")
    sentences = (
        (_SHIFTS if row in clear else _TURNS)(
            reading=row["reading"],
            share=row["other_winner"],
            nation=row["shift_in"],
            shift=100 * row["shift"],
        )
        for row in rows
    )
    ranges = "; ".join(
        tr(
            "another winner in {other_winner_low:.0%} to {other_winner_high:.0%}, and a largest "
            "move of {shift_low:+.0f} to {shift_high:+.0f} points",
            other_winner_low=row["other_winner_low"],
            other_winner_high=row["other_winner_high"],
            shift_low=100 * row["shift_low"],
            shift_high=100 * row["shift_high"],
        )
        for row in rows
    )
    basis = tr(
        "From {games:,} games for each answer, with the same deals, by the {bot} bot. 19 times in "
        "20: {ranges}.",
        games=rows[0]["games"],
        bot=bot_label(rows[0]["bot"]),
        ranges=ranges,
    )
    return Section("", (lead, *sentences), basis=basis)
