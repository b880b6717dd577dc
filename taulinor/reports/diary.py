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
from taulinor.language import Message, shipped_text, tr
from taulinor.studies.summary import ENDING_WORDS
from taulinor.words import bot_label, listed, share_and_doubt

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
        element("th", word)
        for word in (tr("Game"), tr("Who played"), tr("Result"), tr("The bots expected"), "")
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
                    button(Message("Edit", "a game"), "edit-entry", path.name)
                    if editable
                    else None,
                )
            ),
        )
        for number, (path, entry) in list(enumerate(files.items(), 1))[-most:]
    ]
    older = len(files) - len(rows)
    return html(
        element("table", [element("tr", head), reversed(rows)], "tl-games"),
        button(tr("Show older games ({older:,} more)", older=older), "older") if older else None,
    )


def _players(entry: DiaryEntry) -> Iterator[Markup]:
    for nation, corner, person in zip_longest(
        entry.nations, entry.corners, entry.people, fillvalue=""
    ):
        more = [person, corner, tr("started") * (nation == entry.starter)]
        if nation:
            yield box(nation, words(f" {', '.join(filter(None, more))}", "tl-soft"))


def _result(entry: DiaryEntry) -> Content:
    winners = [nation for nation in entry.nations if entry.winner in entry.side_of(nation)]
    said = [
        tr("{winners} won", winners=listed(winners)) if winners else "",
        str(ENDING_WORDS.get(entry.ending, "")),
    ]
    length = [
        *[tr("{rounds:# round|# rounds}", rounds=entry.rounds or 0)] * bool(entry.rounds),
        *[tr("{minutes:# minute|# minutes}", minutes=entry.minutes or 0)] * bool(entry.minutes),
    ]
    result = ", ".join(filter(None, [" ".join(filter(None, said)), *length]))
    return box(result), paragraph(shipped_text(entry.notes), "tl-soft")


def _expected(entry: DiaryEntry, expected: Mapping[DiaryEntry, Expectation | None]) -> Markup:
    if not (entry.board and entry.rules):
        return words(tr("its board and rules are not kept"), "tl-soft")
    if not (found := expected.get(entry)):
        return words(tr("they cannot play it") if entry in expected else "…", "tl-soft")
    side = listed(sorted(entry.side_of(found.favourite), key=entry.nations.index))
    share = share_and_doubt(found.shares[found.favourite], found.doubt)
    tip = tr("From {games:,} games by the {bot} bot", games=found.games, bot=bot_label(found.bot))
    return element("span", f"{side} {share}", title=tip)


def timeline(entries: Sequence[DiaryEntry]) -> Markup:
    """Each version with what changed on the way to it, the newest first."""
    blocks = []
    for number, (games, design, changes, reason) in enumerate(versions_of(entries), 1):
        span = (
            tr("games {games} to {last}", games=games[0], last=games[-1])
            if games[1:]
            else tr("game {games}", games=games[0])
        )
        more = len(changes) - _MOST_CHANGES
        shown = changes[:_MOST_CHANGES] + [tr("And {more} more.", more=more)] * (more > 0)
        text = (
            paragraph(tr("Version {number}: {span}", number=number, span=span), "tl-lead"),
            paragraph(shipped_text(reason)),
            paragraph(" ".join(shown), "tl-soft"),
        )
        picture = board_picture(design.board, legend=False).thumbnail() if design else None
        blocks.append(box(picture, box(text, style="tl-grow"), style="tl-version"))
    return html(reversed(blocks))
