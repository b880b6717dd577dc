"""Restricted play, in sections."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from taulinor.experiments.restricted import HOARDING, handicaps_of
from taulinor.reports.charts import styled
from taulinor.reports.figures import (
    Row,
    change,
    change_chart,
    share,
)
from taulinor.reports.section import Section
from taulinor.studies.plan import Plan
from taulinor.studies.study import DEFAULT_MARGIN
from taulinor.words import bot_label, listed

_TITLES = {
    "strategy": "Does a one-track strategy win?",
    "card": "Is every card needed?",
    "ability": "Does every ability matter?",
}
_SIGNS = {
    "strategy": "dominant strategy or dead rule",
    "card": "dead card",
    "ability": "dead ability",
}
_CAUTIONS = {
    "strategy": "A bot does not plan around its restriction as a person would, so the costs are "
    "overstated. The hoarder is always a simple bot; a cleverer one may do better.",
    "card": "The bot does not plan around its restriction, and the unplayed card clogs its hand, "
    "so the costs are overstated.",
    "ability": "The bot's habits were not made for a nation without its ability, so the costs may "
    "be overstated.",
}
_VERDICTS = {
    "better": "Wins more",
    "no loss": "Costs next to nothing",
    "costly": "Costs wins",
    "essential": "Costs most wins",
    "unclear": "Too few games to tell",
}


def restricted_sections(plan: Plan, rows: list[Row]) -> list[Section]:
    """Strategies, then cards, then abilities, as far as their games have been played."""
    counts = Counter(each.kind for each in handicaps_of(plan))
    played = {kind: [row for row in rows if row["kind"] == kind] for kind in counts}
    return [_section(plan, counts, kind, own) for kind, own in played.items() if own]


def _section(plan: Plan, counts: Counter[str], kind: str, rows: list[Row]) -> Section:
    rows = sorted(rows, key=lambda row: -row["change"])
    sizes = sorted({row["games"] for row in rows})
    games = f"{sizes[0]:,}" + (f" to {sizes[-1]:,}" if len(sizes) > 1 else "")
    basis = f"{bot_label(rows[0]['bot'])} bot, {games} {plan.describe()} a row, 95% intervals"
    so_far = [f"So far {len(rows)} of {counts[kind]} have been tried."] * (len(rows) < counts[kind])
    names = [row["name"] for row in rows]
    clear = [row["verdict"] not in ("no loss", "unclear") for row in rows]
    figure = change_chart(rows, "change", names, clear, "Change in games won")
    table = pd.DataFrame(
        {
            "Restriction": row["name"],
            "Verdict": _VERDICTS[row["verdict"]],
            "Wins": share(row, "score"),
            "Wins unrestricted": share(row, "usual"),
            "Change": change(row, "change"),
            "Games": f"{row['games']:,}",
        }
        for row in rows
    )
    return Section(
        _TITLES[kind],
        (*_sentences(kind, rows), *so_far, _CAUTIONS[kind]),
        styled(figure, "What it costs to do without", basis),
        table=table,
        basis=f"{basis}. The verdicts allow for there being {counts.total()} tests.",
    )


def _sentences(kind: str, rows: list[Row]) -> Iterator[str]:
    def having(*verdicts: str) -> list[Row]:
        return [row for row in rows if row["verdict"] in verdicts]

    warnings, unclear = having("better", "no loss"), having("unclear")
    yield from map(_warning, warnings)
    if not warnings:
        so_far = " so far" if unclear else ": everything tested costs wins"
        yield f"There is no sign of a {_SIGNS[kind]}{so_far}."
    if costly := having("costly", "essential"):
        worst = costly[-1]
        yield (
            f"{worst['name']} shows the largest clear loss: it wins {share(worst, 'score')} "
            f"of games instead of {share(worst, 'usual')}."
        )
    if essential := having("essential"):
        yield f"These lose most of their wins: {_names(essential)}."
    if unclear:
        yield f"It takes more games to judge these: {_names(unclear)}."


def _warning(row: Row) -> str:
    name, figures = row["name"], change(row, "change")
    if row["verdict"] == "better":
        meaning = (
            "That points to a dominant strategy."
            if row["kind"] == "strategy"
            else f"The {row['kind']} is a burden, or the bot misuses it."
        )
        return f"{name} wins more than ordinary play, by {figures}. {meaning}"
    meaning = f"That points to a dead {'rule' if row['kind'] == 'strategy' else row['kind']}."
    if name == HOARDING:
        meaning = "So simple a plan may be a dominant strategy."
    return f"{name} loses {DEFAULT_MARGIN:g} points at most, with a change of {figures}. {meaning}"


def _names(rows: list[Row]) -> str:
    return listed((row["name"] for row in rows), most=5)
