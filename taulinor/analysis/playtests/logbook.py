"""Playing a plan's games one at a time in compiled code, and reading each one's event log."""

import numpy as np

from taulinor.analysis.playtests.chronicle import KINDS_READ, Chronicle, Outcome
from taulinor.analysis.workbench import Workbench, play_in_python
from taulinor.bots.kernel import Result
from taulinor.bots.styles import OWN
from taulinor.engine.events import EVENT_NAMES, MOVED
from taulinor.engine.packing import Packed, dtype_of, none_of
from taulinor.engine.records import ENDINGS, MAX_EVENTS, NO_CARD
from taulinor.play.game import Event

_IS_READ = np.isin(EVENT_NAMES, KINDS_READ)


class Logbook(Workbench):
    """The games are those of `play_in_python`, number for number. Threads may share one."""

    def outcome(self, number: int) -> Outcome:
        """How one of the plan's games ended."""
        plan, result = self._plan, np.zeros(1, dtype_of(Result))
        self.play(number, result)
        lineup, side = plan.lineups[number % len(plan.lineups)], int(result["winning_side"][0])
        return Outcome(
            dict(zip(lineup.corners, lineup.nations, strict=True)),
            lineup.corners[lineup.first],
            lineup.corners[side :: plan.sides] if side >= 0 else (),
            ENDINGS[result["ending"][0]],
            plan.sides,
            self._challenger(number),
        )

    def chronicle(self, number: int) -> Chronicle:
        """All that happened in one of the plan's games."""
        if OWN not in self._kinds:
            self.play(number, none_of(Result))  # no game, but it lays this thread's table
            table = self._own.equipment[0][0]
            table["log"]["enabled"], table["log"]["count"] = True, 0
            outcome = self.outcome(number)
            if table["log"]["count"] < MAX_EVENTS:  # or else the end of a long game is missing
                return self._read(table, outcome)
        return Chronicle.of(play_in_python(self._plan, number), self._challenger(number))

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
