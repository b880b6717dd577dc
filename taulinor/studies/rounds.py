"""What happened in a plan's first games, round by round, as tables."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random

import pandas as pd

from taulinor.studies.plan import Plan
from taulinor.studies.watching import SeenGame, watch

_WHO = ["game", "corner", "nation", "starts", "won"]


class Rounds:
    """Each table has a game's number, and a player's corner and nation, whether they `starts` and
    whether they `won`."""

    def __init__(self, plan: Plan, seen: Sequence[SeenGame]) -> None:
        self.plan, self.games, self._seen = plan, len(seen), seen

    @cached_property
    def turns(self) -> pd.DataFrame:
        """As each turn begins: the player's `gold`, `army`, `houses` and `power` fields."""
        fields = self.plan.board.fields
        rows = (
            (
                *(*self._who(game, turn.seat), turn.round, turn.gold, len(turn.army)),
                sum(fields[name].house for name in turn.army),
                sum(fields[name].power for name in turn.army),
            )
            for game in self._seen
            for turn in game.turns
        )
        return pd.DataFrame(rows, columns=[*_WHO, "round", "gold", "army", "houses", "power"])

    @cached_property
    def held(self) -> pd.DataFrame:
        """The `round` in which a player first ended a turn on a `field` that yields something."""
        fields, first = self.plan.board.fields, dict[tuple[object, ...], int]()
        for game in self._seen:
            for turn in game.turns:
                for name in (each for each in turn.army if fields[each].is_objective):
                    first.setdefault((*self._who(game, turn.seat), name), turn.round - 1)
        rows = ((*key, since) for key, since in first.items())
        return pd.DataFrame(rows, columns=[*_WHO, "field", "round"])

    @cached_property
    def kills(self) -> pd.DataFrame:
        """The `kills` made with each `card`."""
        kills = Counter(
            (*self._who(game, seat), card)
            for game in self._seen
            for turn in game.turns
            for seat, card in turn.kills
        )
        rows = ((*key, count) for key, count in kills.items())
        return pd.DataFrame(rows, columns=[*_WHO, "card", "kills"])

    def _who(self, game: SeenGame, seat: int) -> tuple[object, ...]:
        corners, nations, first = game.lineup.corners, game.lineup.nations, game.lineup.first
        has_won = seat % self.plan.sides == game.winner
        return game.number, corners[seat], nations[seat], seat == first, has_won


def rounds_of(
    plan: Plan, games: int, waiting: Callable[[], None] = lambda: None, most: int = 0
) -> Rounds:
    """Follow so many games. If whole blocks come to over `most`, so many are drawn from them."""
    whole = plan.whole_blocks(games)
    numbers = sorted(Random(0).sample(range(whole), min(whole, most or whole)))
    return Rounds(plan, watch(plan, numbers, lambda progress: waiting()))
