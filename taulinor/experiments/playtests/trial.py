"""Playing the games of a chapter: each version on the same seeds, until done or interrupted."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from taulinor.bots.styles import HEURISTIC, SEARCH, Style, scaled
from taulinor.errors import TaulinorError
from taulinor.experiments.playtests.chapters import Chapter
from taulinor.experiments.playtests.claims import Claim, Contestants, Verdict, judge
from taulinor.experiments.playtests.logbook import Logbook
from taulinor.experiments.playtests.versions import Version, version_of_test
from taulinor.language import tr
from taulinor.play.game import Game
from taulinor.stats.intervals import Numbers
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.practising import practised
from taulinor.studies.simulation import usable_cores

KEENNESS = 3.0  # the grabber values a house so many times more than usual, its rival so much less
_NETWORK_KEENNESS = 1.0  # added to the networks' scores, or taken off
_GAMES_PER_REPORT = 12


class Run:
    """The games of one version at one table, and what each says about some claims."""

    def __init__(self, plan: Plan, table: Contestants, claims: Sequence[Claim], games: int) -> None:
        self.plan, self.claims = plan, claims
        places = [n for n, each in enumerate(plan.lineups) if {*table.nations} <= {*each.nations}]
        size, blocks = len(plan.lineups), -(-games // len(places))
        self.numbers = [block * size + place for block in range(blocks) for place in places]
        self.rows: list[list[float]] = []

    def play(self, report: Callable[[bool], None]) -> None:
        """Play the games that are still missing."""
        missing = self.numbers[len(self.rows) :]
        if not missing:
            return
        book = Logbook(self.plan, lambda: report(True))
        pool = ThreadPoolExecutor(usable_cores(), "taulinor-playtests")
        # Reading a log holds Python's lock, so only the search's long games gain from threads.
        each: Any = pool.map if self.plan.contender.style.kind == SEARCH else map
        try:
            for row in each(partial(self._measure, book), missing):
                self.rows.append(row)
                if len(self.rows) % _GAMES_PER_REPORT == 0:
                    report(False)
        finally:
            pool.shutdown(cancel_futures=True)

    def values(self, claim: Claim) -> Numbers:
        """The claim's measure in each game."""
        return np.array(self.rows)[:, self.claims.index(claim)]

    def _measure(self, book: Logbook, number: int) -> list[float]:
        game = book.chronicle(number) if any(claim.story for claim in self.claims) else None
        outcome = game.outcome if game else book.outcome(number)
        return [claim.measure(outcome, game) for claim in self.claims]


class _Sitting(NamedTuple):
    test: int
    table: Contestants


class Trial:
    """A chapter's games. After an interruption, `play` carries on where it was."""

    def __init__(
        self,
        chapter: Chapter,
        style: Style,
        games: int,
        seed: int,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.chapter, self.bot, self.settings = chapter, style.name, dict(settings or {})
        wanted: dict[_Sitting, list[Claim]] = {}
        for claim in chapter.claims:
            for sitting in self._sittings(claim):
                wanted.setdefault(sitting, []).append(claim)
        self._runs = {
            sitting: Run(
                _plan(version_of_test(sitting.test, settings), sitting.table, style, seed),
                sitting.table,
                claims,
                games,
            )
            for sitting, claims in wanted.items()
        }
        self.games = sum(len(run.numbers) for run in self._runs.values())

    @property
    def played(self) -> int:
        """The games finished so far."""
        return sum(len(run.rows) for run in self._runs.values())

    def play(self, report: Callable[[bool], None] = lambda preparing: None) -> None:
        """Play all that is left. `report` is called often, with True during the compile."""
        for run in self._runs.values():
            run.play(report)

    def verdicts(self) -> list[Verdict]:
        """One for each claim, once all is played."""
        return [
            judge(claim, *(self._runs[each].values(claim) for each in self._sittings(claim)))
            for claim in self.chapter.claims
        ]

    def example(self) -> Game:
        """The first game that shows the chapter's first claim at its strongest."""
        claim = self.chapter.claims[0]
        run = self._runs[self._sittings(claim)[0]]
        place = int(np.nan_to_num(run.values(claim), nan=-1).argmax())
        return play_in_python(run.plan, run.numbers[place])

    def _sittings(self, claim: Claim) -> list[_Sitting]:
        later = [self.chapter.next_test] if claim.is_complaint else []
        return [_Sitting(test, claim.table) for test in (self.chapter.test, *later)]


def _plan(version: Version, table: Contestants, style: Style, seed: int) -> Plan:
    plan = Plan(
        version.board, version.rules, table.players, table.teams, "all", Contender(style), seed=seed
    )
    plan = practised(plan)
    style = plan.contender.style
    if not table.grabber:
        return plan
    if style.kind != HEURISTIC and not style.has_networks:
        raise TaulinorError(
            tr(
                "This playtest needs a bot that can be made keen on houses, and {style} cannot. "
                'Choose "learned" or "search".',
                style=style.name,
            )
        )
    idle, keen = (Contender(_with_taste_for_houses(style, way)) for way in (-1, 1))
    return replace(plan, contender=idle, challenger=keen)


def _with_taste_for_houses(style: Style, way: int) -> Style:
    if style.has_networks:
        return replace(style, keenness=way * _NETWORK_KEENNESS)
    return replace(style, weights=scaled(style.weights, {"house": KEENNESS**way}))
