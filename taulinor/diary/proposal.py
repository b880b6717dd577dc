"""The next game to play: a line-up that was never tried, or else the doubt that matters most."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from taulinor.board.field import CORNERS
from taulinor.diary.entry import DiaryEntry
from taulinor.diary.timeline import design_of
from taulinor.experiments.changes import Variant, changed_parts
from taulinor.language import tr
from taulinor.studies.study import Study
from taulinor.studies.summary import with_doubt
from taulinor.words import bot_label


@dataclass(frozen=True, repr=False)
class Proposal:
    """A game with no result yet, and why it is worth an evening."""

    entry: DiaryEntry
    reason: str

    def __repr__(self) -> str:
        entry = self.entry
        seats = [
            tr("{nation} in {corner}", nation=n, corner=c)
            for n, c in zip(entry.nations, entry.corners, strict=False)
        ] or entry.nations
        who = (
            tr("{one} against {other}", one=seats[0], other=seats[1])
            if len(seats) == 2
            else ", ".join(seats)
        )
        said = tr("Next, play {who}; {starter} start.", who=who, starter=entry.starter)
        if entry.teams:
            said = tr(
                "Next, play {who}, as two teams; {starter} start.", who=who, starter=entry.starter
            )
        return f"{said} {self.reason}"


def next_game(
    entries: Sequence[DiaryEntry], design: Variant, duels: Study | None = None
) -> Proposal:
    """`duels` is a study of the design, which says where the bots have their doubts."""
    names = design.rules.nation_names
    tried = Counter(frozenset(each.nations_in(design.rules)) for each in entries)
    # Games share their boards and rules, which are slow to compare.
    designs = {(id(e.board), id(e.rules)): design_of(e) for e in entries}
    alike = {key for key, own in designs.items() if own and not changed_parts(own, design)}
    current = (e for e in entries if (id(e.board), id(e.rules)) in alike)
    lately = Counter(frozenset(each.nations_in(design.rules)) for each in current)

    def lead(pair: tuple[str, str]) -> float:
        return float(duels.matchups["score"][pair]) - 0.5 if duels else 0.0

    def doubt(pair: tuple[str, str]) -> tuple[float, int]:
        return (abs(lead(pair)) + 0.02) / (1 + lately[frozenset(pair)]), -tried[frozenset(pair)]

    if untried := [pair for pair in combinations(names, 2) if not tried[frozenset(pair)]]:
        return Proposal(_seated(untried[0], entries, design), tr("These two have never met."))
    tables = {(len(each.nations), each.teams) for each in entries}
    for players, teams, words in (
        (4, True, tr("The game has never been tried in teams.")),
        (4, False, tr("The game has never been tried with four.")),
        (3, False, tr("The game has never been tried with three.")),
    ):
        if (players, teams) not in tables and players <= min(len(names), len(design.board.corners)):
            entry = _seated(names[:players], entries, design, teams)
            return Proposal(entry, words)
    pair = max(combinations(names, 2), key=doubt)
    pair = pair if lead(pair) >= 0 else pair[::-1]
    reason = tr(
        "People have played this version of it {times:# time|# times}.",
        times=lately[frozenset(pair)],
    )
    if duels:
        row: Any = duels.matchups.loc[pair]
        reason = tr(
            "The {bot} bot gives {pair} {score} of this duel, in {games:,} games. {reason}",
            bot=bot_label(duels.bot),
            pair=pair[0],
            score=with_doubt(row),
            games=row["games"],
            reason=reason,
        )
    return Proposal(_seated(pair, entries, design), reason)


def _seated(
    nations: Sequence[str], entries: Sequence[DiaryEntry], design: Variant, teams: bool = False
) -> DiaryEntry:
    """In the corners that these nations have had least, and with the rarest starter."""
    had = Counter(
        seat
        for each in entries
        for seat in zip(each.nations_in(design.rules), each.corners, strict=False)
    )
    starts = Counter(each.starter for each in entries)

    def staleness(corners: tuple[str, ...]) -> tuple[int, bool]:
        is_across = abs(CORNERS.index(corners[0]) - CORNERS.index(corners[1])) == 2
        times = sum(had[seat] for seat in zip(nations, corners, strict=True))
        return times, len(corners) == 2 and not is_across

    corners = min(permutations(design.board.corners, len(nations)), key=staleness, default=())
    starter = min(nations, key=starts.__getitem__)
    return DiaryEntry(
        tuple(nations), corners=corners, teams=teams, starter=starter, **design._asdict()
    )
