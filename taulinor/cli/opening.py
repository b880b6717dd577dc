"""What `taulinor app` and `taulinor lab` do before they serve."""

import argparse
import os
from pathlib import Path

from taulinor.errors import located
from taulinor.files.shipped import user_path
from taulinor.files.values import Whole
from taulinor.language import tr

DEFAULT_FOLDER = "~/taulinor-designs"


def add_arguments(parser: argparse.ArgumentParser, port: int) -> None:
    """The folder, the port, and whether to open a browser."""
    add = parser.add_argument
    add(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default=DEFAULT_FOLDER,
        help=tr("default: {folder}", folder=DEFAULT_FOLDER),
    )
    add("--port", type=int, default=port, help=tr("another is used if it is busy"))
    add("--no-browser", action="store_true", help=tr("only print the address"))


def folder_and_port(options: argparse.Namespace) -> tuple[Path, int]:
    """The two, checked."""
    with located("port"):
        return user_path(options.folder).absolute(), Whole(0, 65_535)(options.port)


def prepare_simulator() -> None:
    """Start the one-time compile, so that it runs while the browser opens."""
    from taulinor.bots.kernel import PLAY_GAMES
    from taulinor.engine.jit.compiler import cache_folder

    # If the usual cache is read-only, each kernel would compile into a stand-in of its own.
    os.environ["TAULINOR_CACHE"] = str(cache_folder().parent.absolute())
    if not PLAY_GAMES.is_built:
        PLAY_GAMES.build_in_background()
        print(tr("Preparing the simulator in the background (once, about a minute)."))
