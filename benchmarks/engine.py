"""Speed and memory of the engine: python -m benchmarks.engine (about four minutes)."""

import os
import subprocess
import sys
import tempfile
from typing import Any

import taulinor
from benchmarks.boards import ten_times_the_size
from benchmarks.report import begin, figure, timed
from taulinor.bots.distances import distances_of
from taulinor.bots.fixtures import Result
from taulinor.bots.heuristic.kernel import heuristic_games
from taulinor.bots.styles import STYLES
from taulinor.engine.jit.dual import blank
from taulinor.engine.layout import layout_of
from taulinor.studies.batch_player import fixtures_of
from taulinor.studies.plan import Plan

BOARD, RULES = taulinor.load_board(), taulinor.load_rules()
REPEATS = 3  # the best is kept, since noise only ever slows a run
MILLION = "1_000_000, bot='random'"  # the memory is the same for every bot


def rates(board: taulinor.Board, bot: str, games: int, jobs: int = 1) -> tuple[float, float]:
    """Games and actions a second, compiled."""
    runs = [
        timed(lambda: taulinor.fairness(board, bot=bot, games=games, jobs=jobs, progress=False))
        for _ in range(REPEATS)
    ]
    seconds, study = min(runs, key=lambda run: run[0])
    return study.games / seconds, study.rows["actions"].sum() / seconds


def interpreted_games() -> float:
    """Games a second of the very function that is compiled, over one block."""
    plan, layout = Plan(BOARD, RULES), layout_of(BOARD, RULES)
    table, fixtures = layout.new_table(), fixtures_of(plan, layout)
    table.player_count, results = 2, [blank(Result) for _ in fixtures]
    bots = [STYLES["heuristic"].new_state() for _ in range(2)]
    arguments: Any = ([table], [distances_of(layout)], bots, fixtures, results, 1, 0)
    seconds = min(timed(lambda: heuristic_games(*arguments))[0] for _ in range(REPEATS))
    return len(fixtures) / seconds


def breakthrough_actions() -> float:
    """Actions a second in OpenSpiel's C++ random rollouts of Breakthrough, another game."""
    import pyspiel  # only the extra "benchmark" has it

    game, rollouts = pyspiel.load_game("breakthrough"), 20_000
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    lengths = []
    for seed in range(2000):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        lengths.append(len(state.history()))
    # A search of one simulation evaluates the opening once, with every rollout inside C++.
    search = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2, 1, 99, False, 1, False
    )
    start = game.new_initial_state()
    seconds = min(timed(lambda: search.mcts_search(start))[0] for _ in range(REPEATS))
    return rollouts * sum(lengths) / len(lengths) / seconds


def fresh_process(code: str, cache: str) -> tuple[float, str]:
    """Seconds taken, and what it printed."""
    environment = {**os.environ, "TAULINOR_CACHE": cache}
    command = [sys.executable, "-c", f"import taulinor; {code}"]
    return timed(lambda: subprocess.check_output(command, env=environment, text=True))


def main() -> None:
    begin("Engine")
    with tempfile.TemporaryDirectory() as cache:
        study = "taulinor.fairness('standard', games={}, bot='learned', progress=False)"
        figure(
            "cold compile and first study",
            fresh_process(study.format(1), cache)[0],
            "s",
            at_most=60,
        )
        figure(
            "cached start and first study", fresh_process(study.format(1), cache)[0], "s", at_most=3
        )
        figure(
            "import taulinor, with Python's start", fresh_process("", cache)[0], "s", at_most=0.7
        )
        peak = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
        code = f"s = {study.format(MILLION)}; s.to_dict(); s.rows; {peak}"
        megabytes = int(fresh_process(code, cache)[1]) / (1e6 if sys.platform == "darwin" else 1e3)
        figure("peak memory for a million games", megabytes, "MB", at_most=500)

    games, actions = rates(BOARD, "heuristic", 14_400)
    figure("heuristic duels on one thread", games, "/s", at_least=3000)
    figure("… against the same code interpreted", games / interpreted_games(), "×", at_least=150)
    figure("… on two threads", rates(BOARD, "heuristic", 28_800, 2)[0] / games, "×", at_least=1.7)
    random_actions = rates(BOARD, "random", 14_400)[1]
    figure("random actions on one thread", random_actions, "/s")
    ratio = random_actions / breakthrough_actions()
    figure("… against OpenSpiel's rollouts of Breakthrough (another game)", ratio, "×", at_least=2)

    large = ten_times_the_size()
    size = f"{len(large.fields)} fields against {len(BOARD.fields)}"
    cost = random_actions / rates(large, "random", 7200)[1]
    figure(f"cost of a random action, {size}", cost, "×", at_most=2)
    cost = actions / rates(large, "heuristic", 2880)[1]
    figure(f"cost of a heuristic action, {size}", cost, "×", at_most=10)


if __name__ == "__main__":
    main()
