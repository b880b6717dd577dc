"""Speed and memory of the engine: python -m benchmarks.engine (about four minutes)."""

import os
import subprocess
import sys
import tempfile
from typing import Any

import taulinor
from benchmarks.report import begin, figure, timed
from taulinor.bots.distances import distances_of
from taulinor.bots.kernel import Result, play_games
from taulinor.engine.jit.dual import blank
from taulinor.engine.layout import layout_of
from taulinor.studies.batch_player import equipment_of, fixtures_of
from taulinor.studies.plan import Plan

BOARD, RULES = taulinor.load_board(), taulinor.load_rules()
REPEATS = 3  # the best is kept, since noise only ever slows a run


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
    (tables, bots), fixtures = equipment_of(plan, layout), fixtures_of(plan, layout)
    arguments: Any = (
        tables,
        [distances_of(layout)],
        bots,
        fixtures,
        [],
        [blank(Result) for _ in fixtures],
        [],
        1,
        0,
    )
    return len(fixtures) / min(timed(lambda: play_games(*arguments))[0] for _ in range(REPEATS))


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


def ten_times_the_size() -> taulinor.Board:
    """The standard board's fields repeated, objectives too, with corners only at the far ends."""
    board = taulinor.new_board("rectangle", 27, 29)
    pattern = {(place.row, place.column): field for place, field in BOARD.places.items()}
    copies = {
        place.name: source
        for place, field in board.places.items()
        if (source := pattern.get((place.row % 10, place.column % 9)))
        and not (source.corner or field.corner)
    }
    return board.with_fields(copies)


def fresh_process(code: str, cache: str) -> tuple[float, str]:
    """Seconds taken, and what it printed."""
    environment = {**os.environ, "TAULINOR_CACHE": cache}
    command = [sys.executable, "-c", f"import taulinor; {code}"]
    return timed(lambda: subprocess.check_output(command, env=environment, text=True))


def main() -> None:
    begin("Engine")
    with tempfile.TemporaryDirectory() as cache:
        study = "taulinor.fairness('standard', games={}, progress=False)"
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
        code = f"s = {study.format(1_000_000)}; s.to_dict(); s.rows; {peak}"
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
