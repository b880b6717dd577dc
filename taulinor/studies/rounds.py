"""What happened in a plan's first games, round by round, read from the engine's log."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from random import Random

import numpy as np
import pandas as pd

from taulinor.bots.fixtures import Result
from taulinor.engine import events
from taulinor.engine.jit.packing import Packed, dtype_of
from taulinor.engine.layout import layout_of
from taulinor.errors import TaulinorError
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Plan

_WHO = ["game", "corner", "nation", "starts", "won"]
_GOLD_TAKEN = (events.FIELD_GOLD, events.WARRIOR_GOLD, events.RELIEF_GOLD)


class Rounds:
    """Each table has a game's number, and a player's corner and nation, whether they `starts` and
    whether they `won`. A very long game is followed only as far as its log reaches. If whole blocks
    come to over `most` games, so many are drawn from them."""

    def __init__(
        self, plan: Plan, games: int, waiting: Callable[[], None] = lambda: None, most: int = 0
    ) -> None:
        whole = plan.whole_blocks(games)
        self.plan, self.games = plan, min(whole, most or whole)
        self._layout = layout_of(plan.board, plan.rules)
        self._turns: list[tuple[object, ...]] = []
        self._held: list[tuple[object, ...]] = []
        self._kills: Counter[tuple[object, ...]] = Counter()
        player, result = BatchPlayer(plan, waiting), np.zeros(1, dtype_of(Result))
        for done, number in enumerate(sorted(Random(0).sample(range(whole), self.games))):
            if done % 8 == 0:
                waiting()
            if (table := player.play_logged(number, result)) is None:
                raise TaulinorError("Only games between built-in bots of one kind can be followed.")
            log = table["log"]["events"][: table["log"]["count"]]
            self._read(number, int(result["winning_side"][0]), log)

    @cached_property
    def turns(self) -> pd.DataFrame:
        """As each turn begins: the player's `gold`, `army`, `houses` and `power` fields."""
        return pd.DataFrame(
            self._turns, columns=[*_WHO, "round", "gold", "army", "houses", "power"]
        )

    @cached_property
    def held(self) -> pd.DataFrame:
        """The `round` in which a player first ended a turn on a `field` that yields something."""
        return pd.DataFrame(self._held, columns=[*_WHO, "field", "round"])

    @cached_property
    def kills(self) -> pd.DataFrame:
        """The `kills` made with each `card`."""
        rows = [(*key, count) for key, count in self._kills.items()]
        return pd.DataFrame(rows, columns=[*_WHO, "card", "kills"])

    def _read(self, number: int, winner: int, log: Packed) -> None:
        plan, names, fields = self.plan, self._layout.field_names, self.plan.board.fields
        lineup = plan.lineups[number % len(plan.lineups)]
        who = [
            (number, corner, nation, seat == lineup.first, seat % plan.sides == winner)
            for seat, (corner, nation) in enumerate(
                zip(lineup.corners, lineup.nations, strict=True)
            )
        ]
        settings, seats = plan.rules.settings, range(plan.players)
        gold = [settings.start_gold + settings.later_gold * (n != lineup.first) for n in seats]
        armies: list[set[int]] = [set() for _ in who]
        taken: set[tuple[int, int]] = set()
        striker = 0, 0
        for kind, seat, card, field, amount in log.tolist():
            if kind == events.MOVED:
                armies[seat] ^= {amount, field}
            elif kind == events.RECRUITED:
                armies[seat].add(field)
                gold[seat] -= amount
            elif kind == events.SPELL_CAST:
                gold[seat] -= amount
            elif kind in _GOLD_TAKEN:
                gold[seat] += amount
            elif kind in (events.DAMAGED, events.STRUCK_BACK):
                striker = seat, card
            elif kind == events.DIED:
                armies[seat].discard(field)
                self._kills[(*who[striker[0]], self._layout.card_ids[striker[1]])] += 1
            elif kind == events.TURN_BEGAN:
                ground = {each: fields[names[each]] for each in armies[seat]}
                houses = sum(each.house for each in ground.values())
                power = sum(each.power for each in ground.values())
                self._turns.append((*who[seat], amount, gold[seat], len(ground), houses, power))
                for each in ground:
                    if ground[each].is_objective and (seat, each) not in taken:
                        taken.add((seat, each))
                        self._held.append((*who[seat], names[each], amount - 1))
