"""Studies for tests: played by bots, or made up from known chances."""

import numpy as np

import taulinor
from taulinor.bots.fixtures import Result
from taulinor.engine.jit.packing import dtype_of
from taulinor.engine.records import ENDINGS
from taulinor.studies.plan import Plan
from taulinor.studies.simulation import Simulation

UNFINISHED = -1


def plan_for(board="symmetric", rules="standard", **options):
    return Plan(taulinor.load_board(board), taulinor.load_rules(rules), **options)


def played(plan, games, jobs=None):
    return taulinor.Study(plan, Simulation(plan, games, jobs).run())


def made_up(plan, winning_sides, **options):
    """A study in which these sides won, game by game: on power, in ten rounds."""
    results = np.zeros(len(winning_sides), dtype_of(Result))
    results["winning_side"] = winning_sides
    results["ending"] = np.where(
        results["winning_side"] == UNFINISHED, ENDINGS.index("unfinished"), ENDINGS.index("power")
    )
    results["rounds"] = 10
    return taulinor.Study(plan, results, **options)


def in_blocks(plan, blocks, **options):
    """A study in which each side won so many whole blocks: `{0: 60, 1: 40}`."""
    sides = np.repeat(list(blocks), list(blocks.values()))
    return made_up(plan, np.repeat(sides, len(plan.lineups)), **options)


def won_by(plan, chance_of_first_seat, blocks=20):
    """Each line-up is won by its first seat in just so large a share of the blocks."""
    shares = np.array([chance_of_first_seat(lineup) for lineup in plan.lineups])
    return made_up(plan, (np.arange(blocks)[:, None] + 0.5 > blocks * shares).ravel().astype(int))


def favouring(nation, share):
    return lambda each: (
        {0: share, 1: 1 - share}[each.nations.index(nation)] if nation in each.nations else 0.5
    )
