"""The compiled entry points. Run as a module, it starts their compiles and returns at once."""

from taulinor.bots.heuristic.kernel import HEURISTIC_GAMES
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.practice.kernel import SELF_PLAY

KERNELS = (PLAY_GAMES, HEURISTIC_GAMES, SELF_PLAY)


def start_compiling():
    for kernel in KERNELS:
        kernel.build_in_background()


if __name__ == "__main__":
    start_compiling()
