"""The compiled entry points. Run as a module, it starts their compiles and returns at once."""

from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.search_kernel import SEARCH_GAMES

KERNELS = (PLAY_GAMES, SEARCH_GAMES)


def start_compiling():
    for kernel in KERNELS:
        kernel.build_in_background()


if __name__ == "__main__":
    start_compiling()
