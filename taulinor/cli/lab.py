"""`taulinor lab`: the notebooks in JupyterLab."""

import argparse

from taulinor.cli import arguments
from taulinor.errors import located
from taulinor.files.shipped import user_path
from taulinor.files.values import Whole

USUAL_FOLDER = "~/taulinor-designs"


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("lab", help="open the notebooks in JupyterLab")
    add = parser.add_argument
    add("folder", metavar="FOLDER", nargs="?", default=USUAL_FOLDER, help="default: %(default)s")
    add("--port", type=int, default=8888, help="a nearby one is used if it is busy")
    add("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Set the folder up, start the one-time compile, and serve until Ctrl-C."""
    from taulinor.bots.kernel import PLAY_GAMES
    from taulinor.workspace.folder import FIRST_NOTEBOOK, set_up
    from taulinor.workspace.server import serve_lab

    with located("port"):
        port = Whole(0, 65_535)(options.port)
    folder = user_path(options.folder).absolute()
    for message in set_up(folder):
        print(message)
    print(f"Your notebooks and boards are in {folder}")
    if not PLAY_GAMES.is_built:
        PLAY_GAMES.build_in_background()
        print("Preparing the simulator in the background (once, up to a minute).")
    print("Starting JupyterLab…", flush=True)
    serve_lab(folder, FIRST_NOTEBOOK, port, browser=not options.no_browser)
    return 0
