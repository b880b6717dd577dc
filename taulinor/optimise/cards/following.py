"""Practice that follows the cards as Balance changes them."""

import random
from collections.abc import Sequence

from taulinor.bots.practice.model import Practice
from taulinor.optimise.cards.nudges import Nudge
from taulinor.studies.plan import Plan
from taulinor.studies.practising import Practiser

_FIRST_EFFORT = 0.4  # most of a practice's gain comes early, and each later one adds to it


class Following:
    """For each table, a practice of every set of changes that has been screened. None shares a seed
    or a start with the practice that judges the result, so the cards cannot come to suit its
    faults."""

    def __init__(self, plans: Sequence[Plan], practise: Practiser) -> None:
        self._plans, self._practise = plans, practise
        self._luck = random.Random(f"following {plans[0].seed}")
        self._practices: list[dict[frozenset[Nudge], Practice]] = [{} for _ in plans]

    def nearest(self, table: int, changes: frozenset[Nudge]) -> Practice:
        """That of the changes most like these; of several, the most practised."""
        if not (known := self._practices[table]):
            known[frozenset()] = self._practise(
                self._plans[table], self._seed(), _FIRST_EFFORT, None
            )
        return known[min(known, key=lambda each: (len(each ^ changes), -known[each].positions))]

    def go_on(self, table: int, changes: frozenset[Nudge], plan: Plan) -> Practice:
        """A practice of the `plan`, which has these changes, that goes on from the nearest."""
        practice = self._practise(plan, self._seed(), 1, self.nearest(table, changes))
        self._practices[table][changes] = practice
        return practice

    def _seed(self) -> int:
        return self._luck.randrange(1, 2**32)
