"""`taulinor app`: the suite as one page, with no code in sight."""

import argparse

from taulinor.cli import arguments, opening
from taulinor.language import tr


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser(
        "app", help=tr("open the suite as one page, with no code in sight")
    )
    opening.add_arguments(parser, port=8866)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Make the folder, start the one-time compile, and serve until Ctrl-C."""
    from taulinor.workspace.folder import make_folder

    folder, port = opening.folder_and_port(options)
    for message in make_folder(folder):
        print(message)
    print(tr("Your boards, rules and games are kept in {folder}", folder=folder))
    opening.prepare_simulator()
    print(tr("Starting the app…"), flush=True)

    from taulinor.workspace.app_server import serve_app  # slow to import, so the words go first

    serve_app(folder, port, browser=not options.no_browser)
    return 0
