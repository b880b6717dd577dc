"""The two kinds of search behind one face, for Python, the command line and the editor."""

import dataclasses
from collections.abc import Sequence
from typing import Protocol

from taulinor.language import tr
from taulinor.optimise.boards.clock import Clock
from taulinor.optimise.boards.generate import Contents, Generator
from taulinor.optimise.boards.limits import Limits
from taulinor.optimise.boards.reading import Reading
from taulinor.optimise.boards.results import Suggestions, answer
from taulinor.optimise.boards.search import Search
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study

DEFAULT_COUNT = 3


class Job(Protocol):
    """`result` may be asked for at any time, from any thread."""

    clock: Clock

    def run(self) -> None:
        """Search until the time is up or enough is found."""

    def wrap_up(self) -> None:
        """After an interruption, make the most of the clock's last moments."""

    def result(self) -> Suggestions:
        """What has been confirmed so far."""


def _answer(clock: Clock, words: str) -> str:
    return tr("The search was stopped early. {words}", words=words) if clock.stopped else words


class Improving:
    """Looks for edits to a board that suit every table at which it has been studied `before`."""

    def __init__(
        self,
        before: Sequence[Study],
        limits: Limits,
        clock: Clock,
        games: int,
        count: int = DEFAULT_COUNT,
        seed: int = 1,
    ) -> None:
        plan = dataclasses.replace(before[0].plan, seed=seed)
        self.clock, self._search = clock, Search(plan, limits, clock, games, count, before)

    def run(self) -> None:
        self._search.run(self.clock.seconds)

    def wrap_up(self) -> None:
        self._search.wrap_up(self.clock.seconds)

    def result(self) -> Suggestions:
        shortlist, clock = self._search.shortlist, self.clock
        found, words = shortlist.suggestions, ""
        if shortlist.before and (found or not clock.stopped):
            words = answer(shortlist.before, found, clock.boards, shortlist.starts_alike)
        words = words or tr("Nothing had been confirmed yet.")
        return Suggestions(tuple(found), _answer(clock, words), clock.stopped, clock.spent)


class Generating:
    """Fills the plan's bare board."""

    def __init__(
        self,
        plan: Plan,
        contents: Contents,
        distinct: bool,
        clock: Clock,
        games: int,
        count: int = DEFAULT_COUNT,
    ) -> None:
        self.clock = clock
        self._generator = Generator(plan, contents, distinct, clock, games, count)

    def run(self) -> None:
        self._generator.run()

    def wrap_up(self) -> None:
        """Each board is confirmed as it is made, so there is nothing to add."""

    def result(self) -> Suggestions:
        found = tuple(self._generator.found)
        fair = sum(Reading(each.after).is_level for each in found)
        if not found:
            words = tr("No board was finished. Allow more time.")
        elif fair == len(found):
            words = tr(
                "Made {boards:# new board|# new boards} whose corners score evenly.", boards=fair
            )
        else:
            words = tr(
                "Made {boards:# new board|# new boards}; {uneven} could not be evened out. More "
                "time may help.",
                boards=len(found),
                uneven=len(found) - fair,
            )
        return Suggestions(found, _answer(self.clock, words), self.clock.stopped, self.clock.spent)
