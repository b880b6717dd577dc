"""How strong and how fast the bots are: python -m benchmarks.bots (about ten minutes)."""

import dataclasses
import random
from itertools import pairwise

import numpy as np

import taulinor
from benchmarks.report import begin, figure, timed
from taulinor.bots.styles import CAMPER, HOARDER, LADDER, RUSHER, STYLES
from taulinor.stats.intervals import wilson
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.runner import run_quietly
from taulinor.studies.simulation import Simulation
from tuning.arena import random_board

RULES = taulinor.load_rules()
STANDARD = Plan(taulinor.load_board(), RULES, seed=101)
SEARCH = STYLES["search"]


def contest(name, plans, better, worse, games=1, **target):
    """The score of one bot at a table of another, in every seat and nation."""
    points = played = 0
    for plan in plans:
        plan = dataclasses.replace(plan, challenger=Contender(better), contender=Contender(worse))
        study = run_quietly(plan, games)
        points += study.scores("role")["score"]["challenger"] * study.games
        played += study.games
    low, high = wilson(points / played, played)
    name += f", {played:,} games ({100 * low:.1f}–{100 * high:.1f})"
    figure(f"{better.name} v {worse.name}{name}", 100 * points / played, "%", **target)


def strength():
    for worse, better in pairwise(LADDER[:-1]):
        contest("", [STANDARD], STYLES[better], STYLES[worse], 576)
    contest("", [STANDARD], SEARCH, STYLES["quick-search"])
    contest("", [STANDARD], STYLES["heuristic"], STYLES["random"], 2880, at_least=98)
    shipped = [
        Plan(taulinor.load_board(name), RULES, seed=102)
        for name in ("standard", "symmetric", "duel")
    ]
    chance = random.Random("benchmark")  # not the boards that anything was tuned on
    unseen = [Plan(random_board(chance), RULES, seating="opposite", seed=n) for n in range(8)]
    for name, plans in ((", shipped boards", shipped), (", new boards", unseen)):
        contest(name, plans, SEARCH, STYLES["basic"], at_least=85)
        contest(name, plans, SEARCH, STYLES["heuristic"], at_least=75)
    for exploiter in (HOARDER, RUSHER, CAMPER):
        contest("", [STANDARD], SEARCH, exploiter, at_least=50)
    for players, teams in ((3, False), (4, False), (4, True)):
        table = dataclasses.replace(STANDARD, players=players, teams=teams)
        contest(
            f", {table.describe()}",
            [table],
            SEARCH,
            STYLES["heuristic"],
            at_least=100 // table.sides,
        )


def speed():
    for name in LADDER:
        plan = dataclasses.replace(STANDARD, contender=Contender(STYLES[name]))
        Simulation(
            dataclasses.replace(plan, seating="opposite"), 1
        ).run()  # loads the compiled code
        seconds, results = timed(Simulation(plan, 1 if "search" in name else 7200, jobs=1).run)
        target = {"at_least": 15} if name == "search" else {}
        figure(f"duels a core, {name} in both seats", len(results) / seconds, "/s", **target)


def agreement():
    def study(name, games):
        return run_quietly(dataclasses.replace(STANDARD, contender=Contender(STYLES[name])), games)

    best = study("search", 2880)
    noise = (best.matchups["high"] - best.matchups["low"]).mean() / 2
    print(f"  Against {best.games:,} duels by search, whose matchups are each ±{100 * noise:.1f}:")
    for name, games in (("basic", 14_400), ("heuristic", 14_400), ("quick-search", 2880)):
        other = study(name, games)
        for subject in ("matchups", "corners"):
            gap = np.abs(getattr(other, subject)["score"] - getattr(best, subject)["score"]).mean()
            target = {"at_most": 5} if (name, subject) == ("heuristic", "matchups") else {}
            figure(f"mean gap in {subject}, {name} ({games:,} games)", 100 * gap, "pts", **target)


if __name__ == "__main__":
    begin("Bots, with 95% intervals")
    for part in (speed, strength, agreement):
        part()
