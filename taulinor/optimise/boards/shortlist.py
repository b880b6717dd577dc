"""The confirmed suggestions: each helps, and no two are much alike."""

from taulinor.board.model import Board
from taulinor.optimise.boards.limits import Changes, Limits, alike_starts
from taulinor.optimise.boards.pool import CHANGE_COST
from taulinor.optimise.boards.reading import DRIFT, Reading, unevenness
from taulinor.optimise.boards.results import Suggestion

_CLEARLY_HEALTHIER, _EVEN_SETUPS = 3.0, 7.0  # points


class Shortlist:
    """Up to `count` suggestions for a board, the best first."""

    def __init__(self, board: Board, limits: Limits, count: int) -> None:
        self.count, self._board = count, board
        self.before: Reading | None = None
        self.starts_alike = limits.distinct_starts and alike_starts(board, {}) > 0
        self._entries: list[tuple[Changes, Reading]] = []
        self._fair: list[Changes] = []
        self._costs: dict[Reading, float] = {}
        self._needless = False

    def begin(self, before: Reading) -> None:
        """Take the board's own games, which may show that there is nothing to cure."""
        self.before = before
        ailing = before.has_misfit or before.shortfall >= _CLEARLY_HEALTHIER or self.starts_alike
        self._needless = before.is_level and not ailing and not _has_lopsided_setups(before)

    @property
    def is_complete(self) -> bool:
        """Whether searching on would be a waste."""
        enough = len(self._fair) >= self.count and not self._upsets(self._entries[0][1])
        return self._needless or (enough and not _has_lopsided_setups(self._entries[0][1]))

    @property
    def suggestions(self) -> list[Suggestion]:
        """The suggestions that have been confirmed so far."""
        before = self.before.study if self.before else None
        return [
            Suggestion(each.study, before, tuple(other.study for other in each.others))
            for _, each in self._entries
        ]

    def has_room_for(self, changes: Changes) -> bool:
        """Whether these differ from each fair suggestion, or do its job with fewer fields."""
        return not any(len(changes) >= len(f) and self._are_alike(changes, f) for f in self._fair)

    def consider(self, changes: Changes, after: Reading, raced: Reading | None = None) -> None:
        """List a candidate if its fresh games show that it helps. Those may be few, so its place
        in the list goes by the games that it `raced` too."""
        if not self.before or not self._helps(self.before, after):
            return
        self._costs[after] = _cost_by_both(after, raced)
        entries: list[tuple[Changes, Reading]] = []
        for entry in sorted([*self._entries, (changes, after)], key=self._rank):
            if not any(self._are_alike(entry[0], listed) for listed, _ in entries):
                entries.append(entry)
        self._entries = entries[: self.count]
        self._fair = [listed for listed, reading in self._entries if reading.is_level]

    def _are_alike(self, one: Changes, other: Changes) -> bool:
        """Whether they mostly touch the same fields, or one does all that the other does."""
        shared = len(one.keys() & other.keys())
        if 2 * shared > len(one.keys() | other.keys()):
            return True
        if shared < min(len(one), len(other)):
            return False
        first, second = self._deeds(one), self._deeds(other)
        return first <= second or second <= first

    def _deeds(self, changes: Changes) -> set[tuple[str, object]]:
        old = self._board.fields
        return {
            (name, part)
            for name, new in changes.items()
            for part in vars(new).items() - vars(old[name]).items()
        }

    def _helps(self, before: Reading, after: Reading) -> bool:
        if after.stalls_more_than(before):
            return False
        if self.starts_alike and after.study.verdict != "unfair":
            return True
        if not before.is_level:
            luck = 2 * (before.error**2 + after.error**2) ** 0.5
            return bool(after.worst < before.worst - (luck / 2 if after.is_level else luck))
        suits_all = before.has_misfit and after.misfit < before.misfit - 2 * after.cell_error
        healthier = after.shortfall <= before.shortfall - _CLEARLY_HEALTHIER
        seats_better = after.aims_at_setups and (
            after.spread < before.spread - 1.5 * (before.luck**2 + after.luck**2) ** 0.5
        )
        if seats_better and after.study.verdict != "unfair":
            return True
        return after.is_level and (suits_all or healthier) and after.cost < before.cost

    def _upsets(self, after: Reading) -> bool:
        return self.before is not None and after.upsets_nations_of(self.before)

    def _rank(self, entry: tuple[Changes, Reading]) -> tuple[bool, bool, float]:
        changes, reading = entry
        fair = reading.is_level
        # Once the corners are fair, keeping to the designer's board matters more.
        cost = self._costs[reading] + (1 + fair) * CHANGE_COST * len(changes)
        return not fair, fair and self._upsets(reading), cost


def _cost_by_both(after: Reading, raced: Reading | None) -> float:
    """With the doubt that is left about the corners."""
    if not raced or not after.error:
        return after.cost + after.error
    trust = after.error**2 / (after.error**2 + raced.error**2 + DRIFT**2)
    tilts = after.tilts + trust * (raced.tilts - after.tilts)
    gain = float(unevenness(after.tilts) - unevenness(tilts))
    return float(after.cost - gain + after.error * (1 - trust) ** 0.5)


def _has_lopsided_setups(reading: Reading) -> bool:
    return reading.aims_at_setups and reading.spread > _EVEN_SETUPS
