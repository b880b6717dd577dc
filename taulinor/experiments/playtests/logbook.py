"""Playing a plan's games one at a time in compiled code, and reading each one's event log."""

from collections.abc import Callable

import numpy as np

from taulinor.bots.fixtures import Result
from taulinor.engine.events import EVENT_NAMES, MOVED
from taulinor.engine.jit.packing import Packed, dtype_of
from taulinor.engine.layout import layout_of
from taulinor.engine.records import ENDINGS, MAX_EVENTS, NO_CARD
from taulinor.experiments.playtests.chronicle import KINDS_READ, Chronicle, Outcome
from taulinor.play.game import Event
from taulinor.studies.batch_player import BatchPlayer, play_in_python
from taulinor.studies.plan import Plan

_IS_READ = np.isin(EVENT_NAMES, KINDS_READ)


class Logbook:
    """The games are those of `play_in_python`, number for number. Threads may share one."""

    def __init__(self, plan: Plan, waiting: Callable[[], None] = lambda: None) -> None:
        self._plan, self._layout = plan, layout_of(plan.board, plan.rules)
        self._bench = BatchPlayer(plan, waiting)

    def outcome(self, number: int) -> Outcome:
        """How one of the plan's games ended."""
        result = np.zeros(1, dtype_of(Result))
        self._bench.play(number, result)
        return self._outcome(number, result)

    def chronicle(self, number: int) -> Chronicle:
        """All that happened in one of the plan's games."""
        result = np.zeros(1, dtype_of(Result))
        table = self._bench.play_logged(number, result)
        if table is None or table["log"]["count"] >= MAX_EVENTS:  # a full log lacks the game's end
            return Chronicle.of(play_in_python(self._plan, number), self._challenger(number))
        return self._read(table, self._outcome(number, result))

    def _outcome(self, number: int, result: Packed) -> Outcome:
        plan = self._plan
        lineup, side = plan.lineups[number % len(plan.lineups)], int(result["winning_side"][0])
        return Outcome(
            dict(zip(lineup.corners, lineup.nations, strict=True)),
            lineup.corners[lineup.first],
            lineup.corners[side :: plan.sides] if side >= 0 else (),
            ENDINGS[result["ending"][0]],
            plan.sides,
            self._challenger(number),
        )

    def _challenger(self, number: int) -> str | None:
        lineup = self._plan.lineups[number % len(self._plan.lineups)]
        return None if lineup.challenging_side is None else lineup.corners[lineup.challenging_side]

    def _read(self, table: Packed, outcome: Outcome) -> Chronicle:
        corners, cards, fields = (
            tuple(outcome.seats),
            self._layout.card_ids,
            self._layout.field_names,
        )
        logged = table["log"]["events"][: table["log"]["count"]]
        events = [
            Event(
                EVENT_NAMES[kind],
                corners[seat],
                None if card == NO_CARD else cards[card],
                fields[field],
                amount,
                fields[amount] if kind == MOVED else None,
            )
            for kind, seat, card, field, amount in logged[_IS_READ[logged["kind"]]].tolist()
        ]
        hands = {
            corner: [cards[card] for card in player["hand"][: player["hand_size"]]]
            for corner, player in zip(corners, table["state"]["players"], strict=False)
        }
        return Chronicle(self._plan.board, self._plan.rules, outcome, events, hands)
