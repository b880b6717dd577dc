"""The health of a game: its drama, its stalls, what each card does and where play happens.

The lead changes when, as a round begins, another side becomes the value network's favourite with
over 1.2 times an equal chance, or when another side wins. A comeback is a win from under half an
equal chance after round 1. A hand is locked if there are cards and room in the army, but too little
gold. Tokens are short at over 50 gold or 20 wounds.

Intervals allow for luck alone. Shares have Wilson's. Rates have score intervals, widened by the
scatter between 5 to 20 batches; rare events show too little, so one more run is imagined.
"""

import dataclasses
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from taulinor.board.model import Board
from taulinor.bots.fixtures import Result
from taulinor.bots.observer import Tally
from taulinor.bots.styles import DEFAULT_BOT
from taulinor.engine.combat import damage_dealt
from taulinor.engine.jit.packing import dtype_of
from taulinor.engine.layout import layout_of
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.stats.differences import bounded
from taulinor.stats.intervals import ratio_of_batches, wilson
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import PRACTISED_DUELS, Contender, Plan, plan_of
from taulinor.studies.practising import practised
from taulinor.studies.progress import progress_bar
from taulinor.studies.simulation import Progress
from taulinor.words import bot_label

_FEWEST_BATCHES, _MAX_BATCHES = 5, 20
_PIECE = 12  # games, between chances to stop
_CLUMP = 3.0  # blows on a field, or points of a warrior's damage, seldom come alone
_BOUNDS = ["value", "low", "high"]


class Health:
    """Counts from watched games. `low` and `high` bound each value's 95% interval."""

    def __init__(
        self, plan: Plan, games: int, report: Callable[[Progress], None] = lambda progress: None
    ) -> None:
        if not plan.contender.style.has_networks or plan.challenger:  # they judge who leads
            plan = dataclasses.replace(plan, contender=Contender(), challenger=None)
        plan = plan.sampled()
        self.plan, self.bot = plan, plan.contender.style.name
        blocks = plan.whole_blocks(games) // len(plan.lineups)
        batches = min(max(blocks, _FEWEST_BATCHES), _MAX_BATCHES)
        size = -(-blocks // batches) * len(plan.lineups)
        self.games = batches * size
        player = BatchPlayer(plan, lambda: report(Progress(0, self.games, preparing=True)))
        self._tallies: Any = np.zeros(batches, dtype_of(Tally))
        for batch in range(batches):
            for start in range(batch * size, (batch + 1) * size, _PIECE):
                report(Progress(start, self.games))
                count = min(_PIECE, (batch + 1) * size - start)
                player.play(start, np.zeros(count, dtype_of(Result)), self._tallies[batch:][:1])
        self.most_gold = int(self._tallies["most_gold"].max())
        self.most_wounds = int(self._tallies["most_wounds"].max())

    @cached_property
    def measures(self) -> pd.DataFrame:
        """Lead changes in a game; the share of wins that are comebacks; the share of turns with
        a locked hand; and the shares of games that need more tokens than the box holds."""
        tallies = self._tallies

        def share(count: str, among: str) -> tuple[float, ...]:
            total = tallies[among].sum()
            value = tallies[count].sum() / total if total else np.nan
            return value, *map(float, wilson(value, max(total, 1)))

        rows = {
            "lead_changes": ratio_of_batches(tallies["lead_changes"], tallies["games"]),
            "comebacks": share("comebacks", "decided"),
            "locked_hands": self._share_of_turns(tallies["locked_turns"]),
            "short_of_gold": share("short_of_gold", "games"),
            "short_of_wounds": share("short_of_wounds", "games"),
        }
        return pd.DataFrame.from_dict(rows, "index", columns=_BOUNDS)

    @cached_property
    def cards(self) -> pd.DataFrame:
        """For each card: times `played` in a game of its nation; `damage`, `kills` and `survival`
        to the end for each warrior, each with `_low` and `_high`; and whom it `cannot_hurt`."""
        rules, rows = self.plan.rules, {}
        for number, (card_id, card) in enumerate(rules.cards.items()):
            counts = self._tallies["cards"][:, number]
            games = self._tallies["nation_games"][:, list(rules.nations).index(card.nation)]
            recruited = counts["recruited"] * (not card.spell)
            ratios = {
                "played": ratio_of_batches(counts["recruited"], games),
                "damage": ratio_of_batches(counts["damage"], recruited, _CLUMP),
                "kills": ratio_of_batches(counts["kills"], recruited),
                "survival": ratio_of_batches(
                    recruited - counts["deaths"], recruited, is_share=True
                ),
            }
            row: dict[str, object] = {"name": card.name}
            for key, ratio in ratios.items():
                row |= bounded(key, *ratio)
            rows[card_id] = row | {"cannot_hurt": self._immune_to(card_id)}
        return pd.DataFrame.from_dict(rows, "index").rename_axis("card")

    @cached_property
    def fields(self) -> pd.DataFrame:
        """For each field: the share of turns that it is `occupied`, and harmful `blows` taken
        there in a game, each with `_low` and `_high`."""
        tallies, rows = self._tallies, {}
        for number, name in enumerate(self.plan.board.fields, 1):
            occupied = self._share_of_turns(tallies["occupied"][:, number])
            rows[name] = (
                *occupied,
                *ratio_of_batches(tallies["blows"][:, number], tallies["games"], _CLUMP),
            )
        columns = [key + end for key in ("occupied", "blows") for end in ("", "_low", "_high")]
        return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("field")

    def _share_of_turns(self, counts: Any) -> tuple[float, float, float]:
        """What holds in one turn tends to hold for the rest of that game."""
        turns = self._tallies["turns"]
        return ratio_of_batches(counts, turns, turns.sum() / self.games / 2, is_share=True)

    def _immune_to(self, card_id: str) -> tuple[str, ...]:
        """The other nations' cards that it cannot wound, by the printed numbers."""
        rules, layout = self.plan.rules, layout_of(self.plan.board, self.plan.rules)
        kind = layout.new_table().kinds[layout.card_numbers[card_id]]
        return tuple(
            other_id
            for other_id, other in rules.cards.items()
            if other.copies and other.nation != rules.cards[card_id].nation
            if not (other.spell or kind.is_spell)
            if damage_dealt(kind, kind.strength, other.shield) == 0
        )

    def __repr__(self) -> str:
        return f"<Health of {self.games:,} {self.plan.describe()} by the {bot_label(self.bot)} bot>"


@public
def health(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    games: int = PRACTISED_DUELS,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    progress: bool = True,
) -> Health:
    """Watch bots play, and count. The arguments are those of `fairness`. Only a bot with networks
    can tell who leads, so "learned" plays in place of any other."""
    plan = practised(
        plan_of(board, rules, players, teams, bot=bot, seed=seed), games, None, progress
    )
    with progress_bar(plan.sampled().whole_blocks(games), progress) as report:
        return Health(plan, games, report)
