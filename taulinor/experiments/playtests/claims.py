"""A claim with its limits, and the verdict that follows from the games.

A claim reproduces if the whole of its Wilson interval lies where the author found it, and does not
if none of it does. Intervals are not widened for the number of claims. The next version is played
with the same seats and seeds. It holds all the changes that he made at once, so a cure cannot be
credited to one of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import nan
from typing import NamedTuple

import numpy as np

from taulinor.experiments.playtests.chronicle import Chronicle, Outcome
from taulinor.language import Message, Words, translatable
from taulinor.stats.differences import Estimate, counted_games, paired_change
from taulinor.stats.intervals import Numbers, wilson

BELOW, WITHIN, ABOVE = "below", "within", "above"

REPRODUCES, ABSENT, UNCLEAR = (
    translatable("reproduces"),
    translatable("does not reproduce"),
    translatable("too close to call"),
)
FINE, AMISS = translatable("within the limits"), translatable("outside the limits")
CURED, EASED, NOT_CURED, WORSE = (
    translatable("cured"),
    translatable("eased, not cured"),
    translatable("not cured"),
    translatable("made worse"),
)
PERHAPS_CURED, OVERSHOT = translatable("eased, perhaps cured"), translatable("tipped the other way")
NOTHING_TO_CURE, FINE_AFTER = translatable("nothing to cure"), translatable("fine afterwards")


class Contestants(NamedTuple):
    """Who plays. With `nations`, only their duels; with `grabber`, one is keen on houses."""

    nations: tuple[str, ...] = ()
    players: int = 2
    teams: bool = False
    grabber: bool = False


@dataclass(frozen=True)
class Claim:
    """A measure is fine within its `limits`. The author's finding is that it lies in one of the
    `found` places, of BELOW, WITHIN and ABOVE; none if he never tested it.

    `says` words the measure, with a place for its `share`. It reads either the `outcome` of a game,
    which is quick, or the whole `story`."""

    name: Words
    says: Message
    table: Contestants
    limits: tuple[float, float]
    found: tuple[str, ...] = (ABOVE,)
    outcome: Callable[[Outcome], float] | None = None
    story: Callable[[Chronicle], float] | None = None

    @property
    def is_complaint(self) -> bool:
        """Whether the author found something wrong, which his next version should cure."""
        return bool(self.found) and WITHIN not in self.found

    def measure(self, outcome: Outcome, game: Chronicle | None) -> float:
        """What one game says."""
        if self.outcome:
            return self.outcome(outcome)
        return self.story(game) if self.story and game else nan


class Share(NamedTuple):
    """A measure's mean and 95% interval, over the games in which it applies."""

    value: float
    low: float
    high: float
    games: int


def share_of(values: Numbers) -> Share:
    """Wilson's interval, which errs on the wide side for games that give a fraction."""
    values = counted_games(values)
    if not len(values):
        return Share(nan, 0.0, 1.0, 0)
    mean = float(values.mean())
    low, high = wilson(mean, len(values))
    return Share(mean, float(low), float(high), len(values))


@dataclass(frozen=True)
class Verdict:
    """A claim's figures in the version played and, for a complaint, in the next one."""

    claim: Claim
    before: Share
    after: Share | None = None
    change: Estimate | None = None

    @property
    def finding(self) -> str:
        """Whether the whole interval is where the author said, or the whole of it elsewhere."""
        places, found = self._places(self.before), set(self.claim.found or [WITHIN])
        yes, no = (REPRODUCES, ABSENT) if self.claim.found else (FINE, AMISS)
        return yes if places <= found else UNCLEAR if places & found else no

    @property
    def cure(self) -> str:
        """What the author's change did; nothing if there was none to test."""
        if self.after is None:
            return ""
        before, after = self._places(self.before), self._places(self.after)
        if after == {WITHIN}:
            return {REPRODUCES: CURED, ABSENT: NOTHING_TO_CURE}.get(self.finding, FINE_AFTER)
        outside = WITHIN not in after
        crossed = not before & {WITHIN, *after}
        if outside and (crossed or not after & set(self.claim.found)):
            return NOT_CURED if before == after else OVERSHOT
        if crossed:
            return PERHAPS_CURED
        if not self.change or not self.change.is_clear(1):
            return NOT_CURED if outside else UNCLEAR
        if (self.change.value > 0) == (ABOVE in after):
            return WORSE
        return EASED if outside else PERHAPS_CURED

    def _places(self, share: Share) -> set[str]:
        """Where the true figure could be."""
        least, most = self.claim.limits
        touched = {
            BELOW: share.low < least,
            WITHIN: share.high >= least and share.low <= most,
            ABOVE: share.high > most,
        }
        return {place for place, could_be in touched.items() if could_be}


def judge(claim: Claim, before: Numbers, after: Numbers | None = None) -> Verdict:
    """The verdict on a measure's values, which pair up game for game."""
    if after is None:
        return Verdict(claim, share_of(before))
    change = None if np.isnan(after - before).all() else paired_change(before, after)
    return Verdict(claim, share_of(before), share_of(after), change)
