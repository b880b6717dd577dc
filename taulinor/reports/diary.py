"""The diary's games and its versions, on the page."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from markupsafe import Markup

from taulinor.diary.entry import DiaryEntry
from taulinor.diary.expectations import Expectation
from taulinor.diary.timeline import versions_of
from taulinor.draw.board import board_picture
from taulinor.draw.controls import Content, box, button, element, html, paragraph, words
from taulinor.studies.summary import ENDING_WORDS
from taulinor.words import bot_label, counted, listed, plus_minus

GAMES_SHOWN = 50
_MOST_CHANGES = 12


def games_table(
    files: Mapping[Path, DiaryEntry],
    expected: Mapping[DiaryEntry, Expectation | None],
    editable: bool,
    most: int = GAMES_SHOWN,
) -> Markup:
    """The `most` newest games, the newest first, and a button for more."""
    head = (
        element("th", word) for word in ("Game", "Who played", "Result", "The bots expected", "")
    )
    rows = [
        element(
            "tr",
            (
                element("td", cell)
                for cell in (
                    [element("b", str(number)), words(f" {entry.date}", "tl-soft")],
                    _players(entry),
                    _result(entry),
                    _expected(entry, expected),
                    button("Edit", "edit-entry", path.name) if editable else None,
                )
            ),
        )
        for number, (path, entry) in list(enumerate(files.items(), 1))[-most:]
    ]
    older = len(files) - len(rows)
    return html(
        element("table", [element("tr", head), reversed(rows)], "tl-games"),
        button(f"Show older games ({older:,} more)", "older") if older else None,
    )


def _players(entry: DiaryEntry) -> Iterator[Markup]:
    for nation, corner, person in zip_longest(
        entry.nations, entry.corners, entry.people, fillvalue=""
    ):
        more = [person, corner, "started" * (nation == entry.starter)]
        if nation:
            yield box(nation, words(f" {', '.join(filter(None, more))}", "tl-soft"))


def _result(entry: DiaryEntry) -> Content:
    winners = [nation for nation in entry.nations if entry.winner in entry.side_of(nation)]
    said = [f"{listed(winners)} won" if winners else "", ENDING_WORDS.get(entry.ending, "")]
    length = [
        counted(n, noun) for n, noun in ((entry.rounds, "round"), (entry.minutes, "minute")) if n
    ]
    result = ", ".join(filter(None, [" ".join(filter(None, said)), *length]))
    return box(result), paragraph(entry.notes, "tl-soft")


def _expected(entry: DiaryEntry, expected: Mapping[DiaryEntry, Expectation | None]) -> Markup:
    if not (entry.board and entry.rules):
        return words("its board and rules are not kept", "tl-soft")
    if not (found := expected.get(entry)):
        return words("they cannot play it" if entry in expected else "…", "tl-soft")
    side = listed(sorted(entry.side_of(found.favourite), key=entry.nations.index))
    share = f"{found.shares[found.favourite]:.0%} {plus_minus(found.doubt)}"
    tip = f"From {found.games:,} games by the {bot_label(found.bot)} bot"
    return element("span", f"{side} {share}", title=tip)


def timeline(entries: Sequence[DiaryEntry]) -> Markup:
    """Each version with what changed on the way to it, the newest first."""
    blocks = []
    for number, (games, design, changes, reason) in enumerate(versions_of(entries), 1):
        span = f"games {games[0]} to {games[-1]}" if games[1:] else f"game {games[0]}"
        more = len(changes) - _MOST_CHANGES
        shown = changes[:_MOST_CHANGES] + [f"And {more} more."] * (more > 0)
        text = (
            paragraph(f"Version {number}: {span}", "tl-lead"),
            paragraph(reason),
            paragraph(" ".join(shown), "tl-soft"),
        )
        picture = board_picture(design.board, legend=False).thumbnail() if design else None
        blocks.append(box(picture, box(text, style="tl-grow"), style="tl-version"))
    return html(reversed(blocks))
