"""Findings for people: a sentence, a bar and a mark for each."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from markupsafe import Markup

from taulinor.draw.controls import element, paragraph, words
from taulinor.experiments.findings import DEPENDS, HOLDS, UNCHECKED, findings
from taulinor.play.notes import board_note
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import headline, percent
from taulinor.words import bot_label, counted, listed

_MARKS = {HOLDS: ("✓", "tl-holds"), DEPENDS: ("≠", "tl-depends"), UNCHECKED: ("?", "")}


def findings_section(study: Study, check: Study | None = None) -> Section:
    """The verdict on the corners, then all that stands out from luck."""
    found = findings(study, check)
    sentences = [headline(study), _overview(found, check)]
    if check:
        sentences += _missed(study, check, found)
    basis = f"From {study.games:,} {study.plan.describe()} by the {bot_label(study.bot)} bot (●)"
    if check:
        basis += f", checked with {check.games:,} by the {bot_label(check.bot)} bot (○)"
    basis += (
        ". A gap is in percentage points, with its 95% interval. The list allows for the number "
        "of questions asked: at most one study in twenty has a finding that is only luck."
    )
    notes = (note for note in (board_note(study.board, study.rules), study.rules.note) if note)
    pictures = () if found.empty else (_listed(found),)
    return Section(
        "All findings", tuple(sentences), None, pictures, basis=" ".join([basis, *notes])
    )


def _overview(found: pd.DataFrame, check: Study | None) -> str:
    asked = f"{found.attrs['tested']} questions about corners, nations and turn order"
    if found.empty:
        return f"None of {asked} shows more than luck. More games can reveal smaller gaps."
    overview = f"Asking {asked} gave {counted(len(found), 'finding')}, listed largest first."
    if not check:
        return overview
    holding, depending, unclear = (int((found["status"] == mark).sum()) for mark in _MARKS)
    tallies = {
        "confirms {}": holding,
        "overturns or halves {}": depending,
        "needs more games to judge {}": unclear,
    }
    return f"{overview} Stronger play {listed(t.format(n) for t, n in tallies.items() if n)}."


def _missed(study: Study, check: Study, found: pd.DataFrame) -> Iterator[str]:
    """What the stronger bot shows and the study does not, which no mark on the list would tell."""
    if check.verdict == "unfair" and study.verdict != "unfair":
        yield f"The stronger {bot_label(check.bot)} bot disagrees. {headline(check)}"
    theirs = findings(check)
    if new := theirs[~theirs["finding"].isin(found["finding"])].to_dict("records"):
        yield (
            f"Stronger play also has {counted(len(new), 'finding')} of its own. "
            f"The largest: {new[0]['finding']} {new[0]['figures']}. {_gap(new[0], '')}"
        )


def _listed(found: pd.DataFrame) -> Markup:
    """A list that needs no chart, and so appears at once."""
    ends = found[["low", "high", "check_low", "check_high"]].astype(float)
    span = min(ends.min().min(), 0), ends.max().max()
    rows = (_row(row, span) for row in found.to_dict("records"))
    return element("table", rows, "tl-findings")


def _row(row: dict[Any, Any], span: tuple[float, float]) -> Markup:
    sign, style = _MARKS[row["status"]]
    figures = f"{row['figures']}. {_gap(row, '')}"
    bars, checked = _bar(row, "", span, 9, "currentColor"), ""
    if not pd.isna(row["check_size"]):
        bars += _bar(row, "check_", span, 22, "var(--paper)")
        checked = f"{percent(row['check_score'])} won. {_gap(row, 'check_')}"
    zero = _across(0, span)
    cells = (
        paragraph(row["finding"], "tl-lead") + paragraph(figures, "tl-soft"),
        Markup(f'<svg><line x1="{zero}" x2="{zero}" y2="100%" stroke="#888"/>{bars}</svg>'),
        words(f"{sign} {row['status']}", f"tl-mark {style}") + paragraph(checked, "tl-soft"),
    )
    return element("tr", (element("td", cell) for cell in cells), data_kind=row["kind"])


def _gap(row: dict[Any, Any], prefix: str) -> str:
    size, low, high = (
        f"{100 * row[prefix + key]:.1f}".replace("-", "−") for key in ("size", "low", "high")
    )
    games, bot = int(row[prefix + "games"]), row[prefix + "bot"]
    return f"Gap {size} points ({low} to {high}); {games:,} games, {bot_label(bot)} bot."


def _across(value: float, span: tuple[float, float]) -> str:
    return f"{4 + 92 * (value - span[0]) / (span[1] - span[0]):.1f}%"


def _bar(row: dict[Any, Any], prefix: str, span: tuple[float, float], y: int, fill: str) -> str:
    size, low, high = (_across(row[prefix + key], span) for key in ("size", "low", "high"))
    return (
        f'<line x1="{low}" x2="{high}" y1="{y}" y2="{y}" stroke="currentColor" stroke-width="2"/>'
        f'<circle cx="{size}" cy="{y}" r="3.5" style="fill:{fill}" stroke="currentColor"/>'
    )
