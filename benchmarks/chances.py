"""How far the value network's chances can be trusted, and whether it can take the luck out of a
score: python -m benchmarks.chances (about two minutes of one core)."""

import random
from typing import Any

import numpy as np

from benchmarks.bots import PLANS
from benchmarks.judging import JUDGE
from benchmarks.report import begin, figure, table
from taulinor.bots.compiled import CompiledBots, deal, packed_distances, packed_networks
from taulinor.bots.learned.search import Search
from taulinor.bots.styles import STYLES
from taulinor.engine.chance import Stream
from taulinor.engine.jit.packing import dtype_of, pack
from taulinor.engine.layout import layout_of
from taulinor.engine.records import PLAYING
from taulinor.stats.intervals import Z95
from taulinor.studies.batch_player import fixtures_of
from taulinor.studies.plan import Plan

REDRAWS, PLAYOUTS = 8, 24


class Duels:
    """Duels on one of the benchmark's boards, turn by turn. A chance is the first seat's."""

    def __init__(self, plan: Plan, bot: str) -> None:
        layout = layout_of(plan.board, plan.rules)
        self.fixtures, self.random = fixtures_of(plan, layout), np.random.default_rng(plan.seed)
        self._dealt = layout.new_table()
        self._dealt.player_count = 2
        self._table, self._search = pack(self._dealt), np.zeros(1, dtype_of(Search))
        self._bot, self._distances = CompiledBots([STYLES[bot]], layout), packed_distances(layout)
        self._bot.set_stream(Stream(1, 2, 3, plan.seed))
        self.state = self._table["state"][0]

    def start(self, number: int) -> None:
        deal(self._dealt, self._table, self.fixtures[number], int(self.random.integers(2**48)))

    def chance(self) -> float:
        JUDGE.load()(self._table, self._distances, packed_networks(STYLES["learned"]), self._search)
        return float(self._search["valuation"]["chances"][0, 0])

    def turn(self) -> float:
        """Play one, and return the chance after it."""
        self._bot.take_turn(self._table)
        return self.chance()

    def finish(self) -> list[float]:
        """Play to the end, and return the chance after each turn. The last is the result."""
        chances = [self.chance()]
        while self.state["ending"] == PLAYING:
            chances.append(self.turn())
        return chances

    def saved(self) -> dict[str, Any]:
        return {key: self._table[key].copy() for key in ("state", "owner_at", "slot_at")}

    def restore(self, saved: dict[str, Any]) -> None:
        for key, value in saved.items():
            self._table[key] = value

    def redraw(self, seat: int, cards: int) -> None:
        """Shuffle the deck together with the last cards of the hand."""
        player = self.state["players"][seat]
        hand = player["hand"][player["hand_size"] - cards : player["hand_size"]]
        deck = player["deck"][: player["deck_size"]]
        mixed = self.random.permutation(np.concatenate([hand, deck]))
        hand[:], deck[:] = mixed[:cards], mixed[cards:]


def calibration(bot: str, games: int) -> None:
    """Of all the turns with a given chance, how many were won."""
    rows = []
    for plan in PLANS:
        duels = Duels(plan, bot)
        for number in random.Random(plan.seed).sample(range(len(duels.fixtures)), games):
            duels.start(number)
            *chances, result = duels.finish()
            rows += [(c, result) if c >= 0.5 else (1 - c, 1 - result) for c in chances]
    said, won = np.array(rows).T
    figure(f"turns judged, in {games * len(PLANS):,} duels by `{bot}`", len(rows))
    for tenth in range(5, 10):
        chosen = np.minimum(said * 10 // 1, 9) == tenth
        name = f"a favourite that was given {said[chosen].mean():.1%} at {chosen.sum():,} turns won"
        figure(name, 100 * won[chosen].mean(), "%")


def doubt(bot: str, positions: int) -> None:
    """How far single chances lie from playing the position out, less the playouts' own luck."""
    gaps, scales = [], []
    for plan in PLANS:
        duels, found = Duels(plan, bot), 0
        while found < positions:
            duels.start(int(duels.random.integers(len(duels.fixtures))))
            for _ in range(duels.random.integers(24)):
                if duels.state["ending"] == PLAYING:
                    duels.turn()
            if duels.state["ending"] != PLAYING:
                continue
            saved, chance, results = duels.saved(), duels.chance(), []
            for _ in range(PLAYOUTS):
                duels.restore(saved)
                seat = int(duels.state["turn"])  # whose hand the value network does not see
                duels.redraw(seat, duels.state["players"]["hand_size"][seat])
                duels.redraw(1 - seat, 0)
                results.append(duels.finish()[-1])
            gaps.append((np.mean(results) - chance) ** 2 - np.var(results, ddof=1) / PLAYOUTS)
            scales.append(4 * chance * (1 - chance))
            found += 1
    name = f"standard error of an even chance, from {PLAYOUTS} playouts of {len(gaps)} positions"
    figure(name, 100 * np.sqrt(sum(gaps) / sum(scales)), "pts")


def luck_of_a_game(duels: Duels) -> tuple[float, float]:
    """The result, and the luck in it: for each turn, the chance after it less the mean chance after
    that turn with other cards drawn and other moves. So the luck's expectation is 0."""
    players, luck = duels.state["players"], 0.0
    unseen = (players["deck_size"] + players["hand_size"])[:2].tolist()
    while duels.state["ending"] == PLAYING:
        seat, saved, others = int(duels.state["turn"]), duels.saved(), []
        drawn = unseen[seat] - players["deck_size"][seat]
        unseen[seat] = int(players["deck_size"][seat])
        # For a player with no warriors, the draw may already have decided that the game goes on.
        is_fair = players["army_size"][seat] > 0 or duels.state["round"] == 1
        for _ in range(REDRAWS if is_fair else 0):
            duels.redraw(seat, drawn)
            others.append(duels.turn())
            duels.restore(saved)
        chance = duels.turn()
        luck += chance - float(np.mean(others or [chance]))
    return chance, luck


def subtracted_luck(bot: str, lineups: int) -> None:
    """Each line-up is played twice, since a study's interval rests on the spread within one."""
    rows = []
    for plan in PLANS:
        duels = Duels(plan, bot)
        for number in 2 * random.Random(plan.seed).sample(range(len(duels.fixtures)), lineups):
            duels.start(number)
            rows.append(luck_of_a_game(duels))
    results, luck = np.array(rows).T.reshape(2, len(PLANS), 2, lineups)
    plain, lessened = (np.mean(np.diff(each, axis=1) ** 2) for each in (results, results - luck))
    error = 100 * Z95 * luck.std() / luck.size**0.5
    figure(
        f"mean luck in {luck.size:,} duels by `{bot}`",
        100 * luck.mean(),
        "pts",
        within=f"±{error:.1f}",
    )
    figure("… subtracting it divides the games needed by", plain / lessened, "×", at_least=2)


if __name__ == "__main__":
    begin("Chances")
    with table("benchmarks.chances"):
        calibration("quick-search", 96)
        doubt("quick-search", 16)
        subtracted_luck("learned", 24)
        subtracted_luck("quick-search", 6)
