"""How long records load, narrate and export: python -m benchmarks.records (a few minutes)."""

import random
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import taulinor
from benchmarks.report import begin, figure
from taulinor import Action, Board, Record, RuleSet
from taulinor.records.tree import MAX_ACTIONS
from taulinor.rules import parts

SEATS = {"NW": "Tauredar", "NE": "Smaudim", "SE": "Arzahag", "SW": "Orontrim"}
ENDLESS = {"round_limit": parts.MAX_ROUNDS, "gold_needed": 99_999, "power_needed": 99}
# In a process of its own, so that the peak of memory is the command's. Linux counts it in kB.
REPLAY = """
import resource, sys
from taulinor.cli import main
assert main(["replay", *sys.argv[1:]]) == 0
used = resource.getrusage(resource.RUSAGE_SELF)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1000, file=sys.stderr)
"""


def peaceful(board: Board, rules: RuleSet, actions: int) -> Record:
    """Random play without attacks, so that the armies are full and the game goes on."""
    game, chance = taulinor.Game(board, rules, SEATS, seed=1), random.Random(1)
    for _ in range(actions):
        legal = [each for each in game.legal_actions() if each.verb in ("recruit", "move")]
        recruits = [each for each in legal if each.verb == "recruit"]
        game.play(chance.choice(recruits or legal or [Action("end")]))
    return Record(game)


def usual(actions: int) -> Record:
    return peaceful(taulinor.load_board(), taulinor.load_rules().changed(settings=ENDLESS), actions)


def largest() -> Record:
    """The most actions, warriors and cards that the limits allow."""
    rows = ["NW " * 7 + ". " * 4 + "NE " * 7] * 6 + [". " * 18] * 4
    board = Board.from_map("\n".join(rows + ["SW " * 7 + ". " * 4 + "SE " * 7] * 6))
    limits = dict.fromkeys(("start_hand", "hand_limit"), parts.MAX_HAND)
    rules = taulinor.load_rules()
    rules = rules.changed(
        settings={**ENDLESS, **limits, "army_limit": parts.MAX_ARMY},
        cards={card: {"cost": 0, "copies": parts.MAX_DECK // 3} for card in rules.cards},
    )
    return peaceful(board, rules, MAX_ACTIONS)


def with_variations(record: Record) -> Record:
    """Beside every action, another."""
    game = record.start.copy()
    for parent, node in pairwise(record.main_line()):
        parent.play(next((a for a in game.legal_actions() if a != node.action), "end"))
        game.play(str(node.action))
    return record


def replay(record: Record, *options: str) -> tuple[float, float]:
    """The command's seconds of the processor, and its megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", REPLAY, str(record.save(Path(folder, "a.game"))), *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    seconds, megabytes = map(float, done.stderr.split()[-2:])
    return seconds, megabytes


def main() -> None:
    begin("Long records")
    short, long = (replay(usual(actions), "--html", "a.html")[0] for actions in (1000, 4000))
    figure("exporting 4,000 actions of four players", long, "s", at_most=10)
    figure("… against 1,000", long / short, "×", at_most=4.5)
    short, long = (replay(with_variations(usual(actions)))[0] for actions in (1000, 4000))
    figure("narrating 4,000 actions with 4,000 variations", long, "s")
    figure("… against 1,000", long / short, "×", at_most=4.5)
    took, megabytes = replay(largest(), "--json")
    figure(f"loading {MAX_ACTIONS:,} actions of 160 warriors", megabytes, "MB", at_most=300)
    figure("… takes", took, "s")


if __name__ == "__main__":
    main()
