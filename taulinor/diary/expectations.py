"""What the bots expected of each game's line-up, and whether people's results disagree.

Each line-up is played about 200 times, by one practice for all versions; what was not written down
is played every way. The wins of the bots' favourite, and of each nation, are held against the
games' chances, at 5% for all together. No chance counts as over 95%.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from taulinor.bots.styles import STYLES, Style
from taulinor.diary.entry import DiaryEntry
from taulinor.errors import TaulinorError
from taulinor.language import tr
from taulinor.stats.intervals import Z95, wilson
from taulinor.studies.doubt import distance
from taulinor.studies.plan import Lineup, Plan
from taulinor.studies.runner import Runner
from taulinor.words import listed

BotChoice = Callable[[Plan], Style]  # who is to play at a table

GAMES = 200
_SUREST = 0.95  # people make mistakes, so no result is taken for impossible
_TELLING = 0.15  # the gap in the share of wins that the games must be able to show


class Expectation(NamedTuple):
    """Each nation's share of so many games, with its partner's in teams. `distance` is how far
    mastered play may lie from the `bot`."""

    shares: dict[str, float]
    games: int
    bot: str = ""
    distance: float = 0.0

    @property
    def favourite(self) -> str:
        """The nation that won most."""
        return max(self.shares, key=self.shares.__getitem__)

    def bounds(self) -> tuple[float, float]:
        """The 95% interval of the favourite's share."""
        low, high = wilson(self.shares[self.favourite], self.games)
        return float(low), float(high)

    @property
    def doubt(self) -> float:
        """The ± of the favourite's share."""
        luck = max(abs(end - self.shares[self.favourite]) for end in self.bounds())
        return float(np.hypot(luck, self.distance))


def _general(plan: Plan) -> Style:
    return STYLES["quick-search"]


def expectation_of(
    entry: DiaryEntry, run: Runner, games: int = GAMES, bot_for: BotChoice = _general
) -> Expectation | None:
    """None if it has no board and rules that the bots can play. Whatever else it leaves out,
    corners or the starter, is played every way."""
    if not (entry.board and entry.rules):
        return None
    try:
        plan = Plan(entry.board, entry.rules, len(entry.nations), entry.teams)
    except TaulinorError:
        return None
    if not (only := tuple(each for each in plan.lineups if _fits(entry, each))):
        return None
    study = run(
        replace(plan.played_by(bot_for(plan)), only=only), games, tr("Playing your line-ups")
    )
    sides = study.results["winning_side"]
    shares = {}
    for nation in entry.nations:
        own = np.resize([each.nations.index(nation) % plan.sides for each in only], len(sides))
        shares[nation] = float(np.where(sides < 0, 1 / plan.sides, sides == own).mean())
    return Expectation(shares, len(sides), study.bot, distance(study.plan, "matchups"))


def _fits(entry: DiaryEntry, lineup: Lineup) -> bool:
    if set(lineup.nations) != set(entry.nations):
        return False
    seats = dict(zip(lineup.nations, lineup.corners, strict=True))
    return (
        entry.starter in ("", lineup.nations[lineup.first])
        and all(seats[n] == corner for n, corner in zip(entry.nations, entry.corners, strict=False))
        and (not entry.teams or entry.side_of(lineup.nations[0]) == set(lineup.nations[::2]))
    )


def verdict_on(
    entries: Sequence[DiaryEntry], expected: Mapping[DiaryEntry, Expectation | None]
) -> list[str]:
    """Whether people and bots disagree, and the count that it rests on. Games against a bot say
    nothing of that, and are left out."""
    games = [
        (entry, expectation)
        for entry in entries
        if entry.winner and len(entry.humans) == len([*filter(None, entry.people)])
        if (expectation := expected.get(entry))
    ]
    if not games:
        return [tr("No game between people has both a winner and its board and rules yet.")]
    claims = {tr("the bots' favourite"): [(entry, e, e.favourite) for entry, e in games]}
    for nation in dict.fromkeys(nation for entry, _ in games for nation in entry.nations):
        claims[nation] = [(entry, e, nation) for entry, e in games if nation in entry.nations]
    counts = {
        name: (
            sum(entry.winner in entry.side_of(nation) for entry, _, nation in rows),
            np.clip([e.shares[nation] for _, e, nation in rows], 1 - _SUREST, _SUREST),
        )
        for name, rows in claims.items()
    }

    def told(name: str) -> str:
        wins, chances = counts[name]
        return tr(
            "{name} won {wins} of {games:# game|# games}, where the bots expected {chances:.0f}",
            name=name,
            wins=wins,
            games=len(chances),
            chances=chances.sum(),
        )

    if odd := [name for name, each in counts.items() if _chance_of(*each) < 0.05 / len(counts)]:
        return [
            tr("People and bots disagree."),
            tr("Beyond luck: {odd}.", odd=listed(map(told, odd))),
        ]
    chances = next(iter(counts.values()))[1]
    reach = Z95 * np.sqrt((chances * (1 - chances)).sum()) / len(chances)
    answer = (
        tr("People and bots agree so far.")
        if reach <= _TELLING
        else tr("There are too few games to tell whether people and bots disagree.")
    )
    return [answer, tr("So far {told}.", told=told(next(iter(counts))))]


def _chance_of(wins: int, chances: np.ndarray) -> float:
    """Of a count at least so far out on either side, if each game had its chance."""
    counts = reduce(np.convolve, ([1 - each, each] for each in chances), np.ones(1))
    return float(2 * min(counts[: wins + 1].sum(), counts[wins:].sum()))


def line_up_of(entry: DiaryEntry) -> Hashable:
    """All that the bots' expectation depends on."""
    return entry.nations, entry.corners, entry.teams, entry.starter, entry.board, entry.rules


def expectations(
    entries: Sequence[DiaryEntry],
    run: Runner,
    games: int = GAMES,
    bot_for: BotChoice = _general,
) -> Iterator[dict[DiaryEntry, Expectation | None]]:
    """One dictionary as it grows, after each game; the newest game first. Each line-up is played
    once."""
    found: dict[DiaryEntry, Expectation | None] = {}
    played: dict[Hashable, Expectation | None] = {}
    for entry in reversed(entries):
        if (line_up := line_up_of(entry)) not in played:
            played[line_up] = expectation_of(entry, run, games, bot_for)
        found[entry] = played[line_up]
        yield found
