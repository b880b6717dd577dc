"""`taulinor check`: a board's problems and distances."""

import argparse
import dataclasses

from taulinor.board.model import load_board
from taulinor.cli import arguments
from taulinor.errors import TaulinorError
from taulinor.geometry.measures import comparison_rows, comparison_sentence, measure_corners
from taulinor.geometry.problems import check
from taulinor.geometry.reach import moves_table
from taulinor.language import Message, shipped_text, tr
from taulinor.rules.file import load_rules

UNPLAYABLE = 1

_CAN = Message('"{board}" can be played by {players} players. It has {problems}.')
_CANNOT = Message('"{board}" cannot be played by {players} players. It has {problems}.')


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("check", help=tr("list a board's problems and distances"))
    arguments.add_board(parser)
    arguments.add_table(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Print the report; the exit code says whether the board can be played."""
    board, rules = load_board(options.board), load_rules(options.rules)
    players = arguments.players_of(options)
    if options.teams and players != 4:
        raise TaulinorError(tr("A team game has 4 players, not {players}.", players=players))
    problems = check(board, rules, players, teams=options.teams)
    playable = not any(problem.unplayable for problem in problems)
    corners = measure_corners(board, rules, 2 if options.teams else players)
    if options.json:
        arguments.print_json(
            {
                "board": board.name,
                "rules": rules.name,
                "players": players,
                "playable": playable,
                "problems": [dataclasses.asdict(problem) for problem in problems],
                "corners": corners,
                "reach": moves_table(board, rules),
            }
        )
    else:
        can = _CAN if playable else _CANNOT
        found = (
            tr("{problems:# problem|# problems}", problems=len(problems))
            if problems
            else tr("no problems")
        )
        print(can(board=shipped_text(board.name), players=players, problems=found))
        for problem in problems:
            weight = tr("Unplayable") if problem.unplayable else tr("Warning")
            print(f"  {weight}: {problem.message} [{problem.name}]")
        if corners:
            arguments.print_table(comparison_sentence(corners), comparison_rows(corners))
        if board.note:
            print(f"\n{shipped_text(board.note)}")
    return 0 if playable else UNPLAYABLE
