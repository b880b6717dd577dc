"""`taulinor lab`: the notebooks in JupyterLab."""

import argparse

from taulinor.cli import arguments, opening
from taulinor.language import tr


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("lab", help=tr("open the notebooks in JupyterLab"))
    opening.add_arguments(parser, port=8888)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Set the folder up, start the one-time compile, and serve until Ctrl-C."""
    from taulinor.workspace.folder import first_notebook, set_up
    from taulinor.workspace.server import serve_lab

    folder, port = opening.folder_and_port(options)
    for message in set_up(folder):
        print(message)
    print(tr("Your notebooks and boards are in {folder}", folder=folder))
    opening.prepare_simulator()
    print(tr("Starting JupyterLab…"), flush=True)
    serve_lab(folder, first_notebook(), port, browser=not options.no_browser)
    return 0
