"""How strong and how fast the bots are (about an hour of one core, most of it practice).

python -m benchmarks.bots RELEASE [PART ...], where RELEASE is a checkout of commit 49f39ef.
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

import taulinor
from benchmarks import report
from benchmarks.boards import ten_times_the_size
from benchmarks.designs import odd_plans, unseen_plans, with_fights_times, with_gold_times
from benchmarks.released import released_bot, released_study
from benchmarks.report import begin, figure
from taulinor.bots.compiled import CompiledBots, play_by_turns
from taulinor.bots.fixtures import Result
from taulinor.bots.styles import CAMPER, HOARDER, LADDER, RUSHER, Style, style_named
from taulinor.engine.jit.packing import dtype_of, pack
from taulinor.engine.layout import layout_of
from taulinor.rules.edits import without_nation
from taulinor.stats.intervals import wilson
from taulinor.studies.batch_player import BatchPlayer, fixtures_of
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.practising import practised
from taulinor.studies.runner import run_quietly
from taulinor.studies.simulation import Simulation

NEW = ("learned", "quick-search", "search")
PLANS = unseen_plans()


def played_by(plan: Plan, bot: object) -> Plan:
    return practised(replace(plan, contender=Contender(style_named(bot))), progress=False)


def contest(
    name: str,
    bot: str,
    rival: str | Style,
    games: int,
    release: str = "",
    table: tuple[int, bool] = (2, False),
    at_least: float | None = None,
    plans: list[Plan] = PLANS,
) -> None:
    """One bot's score at a table of another, which is the release's if that is given. On each
    board it takes every side of line-ups drawn at random, with the same deal."""
    other, points = style_named(rival), []
    for plan in plans:
        plan = replace(plan, players=table[0], teams=table[1], challenger=Contender())
        layout, chance = layout_of(plan.board, plan.rules), random.Random(plan.seed)
        dealt, fixtures = layout.new_table(), fixtures_of(plan, layout)
        dealt.player_count, dealt.teams = table
        packed = pack(dealt)
        ours = CompiledBots([played_by(plan, bot).contender.style], layout)
        theirs: Any = (
            released_bot(release, other.name, plan) if release else CompiledBots([other], layout)
        )
        bots = [theirs] * plan.players + [ours] * plan.players
        for _ in range(games // len(plans) // plan.sides):
            first, seed = chance.randrange(0, len(fixtures), plan.sides), chance.getrandbits(48)
            for side in range(plan.sides):
                winner = play_by_turns(dealt, packed, fixtures[first + side], seed, bots)[2]
                points.append(1 / plan.sides if winner < 0 else winner == side)
    score = float(np.mean(points))
    low, high = wilson(score, len(points))
    name = f"`{bot}` v {'released ' * bool(release)}`{other.name}`{name}, {len(points):,} games"
    figure(name, 100 * score, "%", at_least=at_least, within=f"{100 * low:.1f}–{100 * high:.1f}")


def strength(release: str) -> None:
    for bot, games in zip(NEW, (9600, 2400, 720), strict=True):
        contest("", bot, bot, games, release, at_least=62)
    for worse, better in pairwise(LADDER):
        contest("", better, worse, 480)
    for exploiter in (HOARDER, RUSHER, CAMPER):
        contest("", "learned", exploiter, 480, at_least=50)


def practice(release: str) -> None:
    contest("", "practised", "search", 960, release, at_least=55)


def tables(release: str) -> None:
    for name, table, share in (("4", (4, False), 25), ("2+2", (4, True), 50)):
        contest(f", {name} players", "learned", "learned", 2400, release, table, at_least=share)


def odd(release: str) -> None:
    for name, plan in odd_plans().items():
        contest(f": {name}", "learned", "heuristic", 480, at_least=55, plans=[plan])


def units(release: str) -> None:
    """Fighting numbers are multiplied without Arzahag, for whom that would be another game."""
    usual = Plan(taulinor.load_board(), taulinor.load_rules())
    three = replace(usual, rules=without_nation(usual.rules, "arzahag"))
    for name, plan, times in (
        ("gold", usual, with_gold_times),
        ("fights", three, with_fights_times),
    ):
        one, other = (run_quietly(each, 2880).nations["score"] for each in (plan, times(plan, 4)))
        shift = 100 * (one - other).abs().max()
        figure(
            f"`learned`, {name} times 4: the largest change for a nation", shift, "pts", at_most=2
        )


def speed(release: str) -> None:
    """In seconds of the processor, board by board, so that other work slows all alike."""

    def today(plan: Plan, bot: object, games: int) -> Callable[[], int]:
        return lambda: len(Simulation(played_by(plan, bot), games, jobs=1).run())

    seconds: dict[str, list[float]] = defaultdict(list)
    games: dict[str, list[int]] = defaultdict(list)
    for plan in (replace(each, seating="opposite") for each in [PLANS[0], *PLANS]):
        players = {
            f"{old}{bot}": released_study(release, plan, bot, n) if old else today(plan, bot, n)
            for bot, n in zip(NEW, (960, 144, 24), strict=True)
            for old in ("", "released ")
        }
        # A practice changes the weights and not the work, so a token one will do.
        token = taulinor.practise(plan.board, plan.rules, effort=0.005, progress=False)
        players["practised"] = today(plan, token, 144)
        for name, play in players.items():
            began, count = time.process_time(), play()
            seconds[name].append(time.process_time() - began)
            games[name].append(count)
    # The first of each only loads the compiled code.
    rates = {name: sum(games[name][1:]) / sum(seconds[name][1:]) for name in games}
    for name in (*NEW, "practised"):
        figure(f"duels on one core, `{name}`", rates[name], "/s")
    for bot, old, target in [*((each, each, 0.8) for each in NEW), ("practised", "search", 8)]:
        ratio = rates[bot] / rates[f"released {old}"]
        figure(f"`{bot}`, beside the released `{old}`", ratio, "×", at_least=target)


def large_board(release: str) -> None:
    rules, large = taulinor.load_rules(), ten_times_the_size()
    for bot, games in zip(NEW, (1440, 144, 48), strict=True):
        costs = []
        for board in (taulinor.load_board(), large):
            player = BatchPlayer(played_by(Plan(board, rules, seating="opposite"), bot))
            results = np.zeros(games, dtype_of(Result))
            player.play(0, results[:1])
            began = time.process_time()
            player.play(0, results)
            costs.append((time.process_time() - began) / results["actions"].sum())
        name = f"cost of an action by `{bot}` on {len(large.fields):,} fields, beside `standard`"
        figure(name, costs[1] / costs[0], "×", at_most=10)


def symmetry(release: str) -> None:
    for bot, games in zip((*NEW, "practised"), (28_800, 4_320, 720, 4_320), strict=True):
        corners = run_quietly(played_by(Plan(*SYMMETRIC), bot), games).corners
        half = 50 * (corners["high"] - corners["low"]).max()
        name = f"`{bot}`, {games:,} duels: the corner furthest from even"
        figure(name, 100 * (corners["score"] - 0.5).abs().max(), "pts", within=f"±{half:.1f}")


SYMMETRIC = taulinor.load_board("symmetric"), taulinor.load_rules()
PARTS = (speed, large_board, strength, practice, tables, odd, units, symmetry)

if __name__ == "__main__":
    begin("Bots, with 95% intervals")
    for part in PARTS:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            with report.table(f"benchmarks.bots {part.__name__}"):
                part(sys.argv[1])
