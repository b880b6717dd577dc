"""How strong and how fast the bots are, and how well they agree (about an hour of one core).

python -m benchmarks.bots RELEASE [PART ...], where RELEASE is a checkout of commit 4fa0f13.
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from scipy.stats import foldnorm

import taulinor
from benchmarks import report
from benchmarks.boards import random_board, random_rules, ten_times_the_size, tilted
from benchmarks.released import ReleasedBot, released_study
from benchmarks.report import begin, figure, row
from taulinor.bots.compiled import CompiledBots, play_by_turns
from taulinor.bots.fixtures import Result
from taulinor.bots.styles import CAMPER, HOARDER, LADDER, RUSHER, STYLES, Style, style_named
from taulinor.engine.jit.packing import dtype_of, pack
from taulinor.engine.layout import layout_of
from taulinor.stats.intervals import Z95, Numbers, wilson
from taulinor.studies.batch_player import BatchPlayer, fixtures_of
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import run_quietly
from taulinor.studies.simulation import Simulation

NEW = ("learned", "quick-search", "search")
AGREEMENT_GAMES = {"heuristic": 4320, "learned": 4320, "quick-search": 2880, "search": 1152}
TEAM_GAMES = {"heuristic": 1920, "learned": 1920, "quick-search": 768, "search": 384}


def unseen_plans(count: int = 12) -> list[Plan]:
    """Boards and card sets that nothing was trained or tuned on; every other board is tilted."""
    chance = random.Random("benchmark of the learned bots")
    plans: list[Plan] = []
    while len(plans) < count:
        board = random_board(chance)
        board = tilted(board, chance) if len(plans) % 2 else board
        if not taulinor.check(board):
            plans.append(Plan(board, random_rules(chance), seed=len(plans)))
    return plans


PLANS = unseen_plans()


def played_by(plan: Plan, bot: str) -> Plan:
    return replace(plan, contender=Contender(style_named(bot)))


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
        ours = CompiledBots([style_named(bot)], layout)
        theirs: Any = (
            ReleasedBot(release, other.name, plan, packed)
            if release
            else CompiledBots([other], layout)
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
    contest("", "learned", "heuristic", 4800, release, at_least=75)
    shipped = [replace(plan, rules=taulinor.load_rules()) for plan in PLANS]
    contest(", shipped cards", "learned", "heuristic", 2400, release, plans=shipped)
    shipped = [replace(plan, board=taulinor.load_board()) for plan in shipped]
    contest(", shipped board and cards", "learned", "heuristic", 2400, release, plans=shipped)
    contest("", "quick-search", "search", 960, release, at_least=50)
    contest("", "search", "search", 960, release, at_least=70)
    for worse, better in pairwise(LADDER):
        contest("", better, worse, 480)
    for bot in NEW:
        for exploiter in (HOARDER, RUSHER, CAMPER):
            contest("", bot, exploiter, 120, at_least=50)


def tables(release: str) -> None:
    for name, table, share in (
        ("3", (3, False), 33),
        ("4", (4, False), 25),
        ("2+2", (4, True), 50),
    ):
        contest(f", {name} players", "search", "search", 192, release, table, at_least=share)


def speed(release: str) -> None:
    """In seconds of the processor, board by board, so that other work slows all alike."""

    def today(plan: Plan, bot: str, games: int) -> Callable[[], int]:
        return lambda: len(Simulation(played_by(plan, bot), games, jobs=1).run())

    seconds: dict[str, list[float]] = defaultdict(list)
    games: dict[str, list[int]] = defaultdict(list)
    for plan in (replace(each, seating="opposite") for each in [PLANS[0], *PLANS]):
        players = {
            "released heuristic": released_study(release, plan, "heuristic", 4800),
            "learned": today(plan, "learned", 2400),
            "quick-search": today(plan, "quick-search", 480),
            "released search": released_study(release, plan, "search", 48),
            "search": today(plan, "search", 48),
        }
        for name, play in players.items():
            began, count = time.process_time(), play()
            seconds[name].append(time.process_time() - began)
            games[name].append(count)
    # The first of each only loads the compiled code.
    rates = {name: sum(games[name][1:]) / sum(seconds[name][1:]) for name in games}
    for name, rate in rates.items():
        figure(f"duels on one core, {name}", rate, "/s")
    for bot, old, target in zip(NEW, ("heuristic", "search", "search"), (0.4, 10, 1), strict=True):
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


@cache
def scores(number: int, bot: str, games: int, teams: bool) -> dict[str, Numbers]:
    """Scores and their standard errors on one board, by subject."""
    plan = replace(played_by(PLANS[number], bot), players=4 if teams else 2, teams=teams)
    study = run_quietly(replace(plan, seed=random.Random(f"{bot} {number}").getrandbits(48)), games)
    found = {"corners": study.corners, "nations": study.nations}
    if not teams:
        found["matchups"] = study.matchups.loc[list(combinations(plan.rules.nation_names, 2))]
    return {
        subject: 100 * np.array([each["score"], (each["high"] - each["low"]) / 2 / Z95])
        for subject, each in found.items()
    }


def compare(bot: str, games: int, boards: int, teams: bool = False, **targets: float) -> None:
    """The mean gap to `search`; what luck alone would make it; and the spread of what remains."""
    judge = "search", (TEAM_GAMES if teams else AGREEMENT_GAMES)["search"]
    for subject in ("corners",) if teams else ("corners", "nations", "matchups"):
        (one, one_error), (two, two_error) = (
            np.hstack([scores(number, *each, teams)[subject] for number in range(boards)])
            for each in ((bot, games), judge)
        )
        gaps, luck = np.abs(one - two), np.hypot(one_error, two_error)
        spread = max(np.mean(gaps**2 - luck**2), 0) ** 0.5
        found = gaps.mean(), foldnorm.mean(0) * luck.mean(), gaps.max(), Z95 * spread
        row(
            f"`{bot}`, {boards} × {games:,} {'team games' if teams else 'duels'}",
            subject,
            *(f"{each:.1f}" for each in found),
            str(targets.get(subject, "")),
        )


def agreement(release: str) -> None:
    targets: dict[str, dict[str, float]] = {
        "heuristic": {},
        "learned": {"corners": 2},
        "quick-search": {"matchups": 3.5},
    }
    for bot, target in targets.items():
        compare(bot, AGREEMENT_GAMES[bot], len(PLANS), False, **target)


def teams(release: str) -> None:
    for bot in ("heuristic", "learned", "quick-search"):
        compare(bot, TEAM_GAMES[bot], 8, teams=True)


def depth(release: str) -> None:
    deeper = f"search:{16 * STYLES['search'].budget}"
    compare(deeper, 288, 3, corners=3, matchups=3)


def symmetry(release: str) -> None:
    for bot, games in zip(NEW, (28_800, 4_320, 720), strict=True):
        corners = run_quietly(played_by(Plan(*SYMMETRIC), bot), games).corners
        half = 50 * (corners["high"] - corners["low"]).max()
        name = f"`{bot}`, {games:,} duels: the corner furthest from even"
        figure(name, 100 * (corners["score"] - 0.5).abs().max(), "pts", within=f"±{half:.1f}")


SYMMETRIC = taulinor.load_board("symmetric"), taulinor.load_rules()
GAPS = ("bot", "scores of", "mean gap", "… by luck alone", "worst", "19 in 20 within", "target")
PARTS = (speed, large_board, strength, tables, symmetry, agreement, teams, depth)

if __name__ == "__main__":
    begin("Bots, with 95% intervals")
    for part in PARTS:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            headings = GAPS if part in (agreement, teams, depth) else ()
            with report.table(f"benchmarks.bots {part.__name__}", *headings):
                part(sys.argv[1])
