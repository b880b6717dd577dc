"""How much one of the rule book's unclear sentences matters."""

from typing import Any

from taulinor.reports.section import Section
from taulinor.words import bot_label

_MUCH, _SELDOM = 0.1, 0.05  # a shift in some nation's or matchup's share; games with another winner


def ruling_section(rows: list[dict[str, Any]]) -> Section:
    """For the rows of `ruling_rows` that are about one setting."""
    if not rows:
        return Section(
            "", ("The other answer would not work, since some warrior has a health of 0.",)
        )
    clear = [row for row in rows if row["shift_low"] > 0 or row["shift_high"] < 0]
    lead = "It hardly matters."
    if clear:
        is_much = max(abs(row["shift"]) for row in clear) >= _MUCH
        lead = "It matters a lot." if is_much else "It matters a little."
    elif max(row["other_winner"] for row in rows) > _SELDOM:
        lead = "It turns single games, but favours no nation clearly."
    sentences = (
        f"With “{row['reading']}”, {row['other_winner']:.0%} of games get another winner"
        + (
            f", and {row['shift_in']} moves by {100 * row['shift']:+.0f} points."
            if row in clear
            else "."
        )
        for row in rows
    )
    ranges = "; ".join(
        f"another winner in {row['other_winner_low']:.0%} to {row['other_winner_high']:.0%}, and a "
        f"largest move of {100 * row['shift_low']:+.0f} to {100 * row['shift_high']:+.0f} points"
        for row in rows
    )
    basis = (
        f"From {rows[0]['games']:,} games for each answer, with the same deals, by the "
        f"{bot_label(rows[0]['bot'])} bot. 19 times in 20: {ranges}."
    )
    return Section("", (lead, *sentences), basis=basis)
