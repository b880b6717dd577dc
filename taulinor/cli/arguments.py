"""What the commands' arguments and output have in common."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from taulinor.errors import TaulinorError
from taulinor.language import Message, in_english, tr

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

# What argparse says itself, by the English that it looks up.
_STOCK = {
    in_english(each): each
    for each in (
        Message("usage: "),
        Message("positional arguments"),
        Message("options"),
        Message("show this help message and exit"),
        Message("argument %(argument_name)s: %(message)s"),
        Message("the following arguments are required: %s"),
        Message("unrecognized arguments: %s"),
        Message("ambiguous option: %(option)s could match %(matches)s"),
        Message("expected one argument"),
        Message("expected at least one argument"),
        Message("invalid %(type)s value: %(value)r"),
        Message("invalid choice: %(value)r (choose from %(choices)s)"),
    )
}
vars(argparse)["_"] = lambda english: str(_STOCK[english]) if english in _STOCK else english


class Parser(argparse.ArgumentParser):
    """Reports a mistake as one message, like any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise TaulinorError(
            tr("{prog}: {message}. See: {prog} --help", prog=self.prog, message=message)
        )


def add_board(parser: Parser) -> None:
    """The board and the rule set."""
    parser.add_argument(
        "board", metavar="BOARD", help=tr("a board file, or standard, even, symmetric, duel")
    )
    parser.add_argument(
        "--rules",
        metavar="R",
        default="standard",
        help=tr("a rule set file, or standard (default), balanced, expansion, reach"),
    )


def add_table(parser: Parser) -> None:
    """Who plays."""
    parser.add_argument("--players", metavar="N", type=int, help=tr("2 (default), 3 or 4"))
    parser.add_argument("--teams", action="store_true", help=tr("four players, in two teams"))


def add_bot(parser: Parser) -> None:
    """Which bot plays."""
    words = tr(
        "practised (default), learned (fast but rough), quick-search, search, or FILE.practice"
    )
    parser.add_argument("--bot", metavar="B", help=words)


def add_seed_and_jobs(parser: Parser) -> None:
    """The luck of the games, and the threads that play them."""
    add = parser.add_argument
    add(
        "--seed", metavar="S", type=int, help=tr("the same seed gives the same result (default: 1)")
    )
    add("--jobs", metavar="N", type=int, help=tr("threads (default: one for each core)"))


def add_tables(parser: Parser) -> None:
    """Several tables to satisfy at once."""
    words = tr("all of these at once: duel, across, teams, three, four")
    parser.add_argument("--tables", metavar="T", nargs="+", default=(), help=words)


def players_of(options: argparse.Namespace) -> int:
    """The number of players that `add_table`'s arguments ask for."""
    if options.players is None:
        return 4 if options.teams else 2
    return int(options.players)


def add_pictures(parser: Parser) -> None:
    """The designer's own art."""
    words = tr("pictures named after cards, such as tau-turma.png, and board.png")
    parser.add_argument("--pictures", metavar="FOLDER", help=words)


def mention_pictures(options: argparse.Namespace) -> None:
    """The app uses the folder's pictures by itself, so a designer may expect that here."""
    if options.pictures is None and Path("pictures").is_dir():
        print(tr("Your own pictures are not in it. For those, add: --pictures pictures"))


def add_json(parser: Parser) -> None:
    """Output for programs."""
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON alone"))


def print_json(data: Any) -> None:
    """ASCII only, so that no console's encoding can spoil it."""
    print(json.dumps(data, indent=1, allow_nan=False))


def print_table(title: str, rows: Sequence[Sequence[object]]) -> None:
    """A titled table with its columns lined up."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for row in rows:
        cells = (str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        print("  " + "  ".join(cells).rstrip())


def print_answer(found: Any, as_json: bool) -> None:
    """Print a result's `to_dict()` as JSON, or else its `summary()`."""
    if as_json:
        print_json(found.to_dict())
    else:
        print(found.summary())


def given(options: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    """Those of these options that the user has set, so that the rest keep the call's defaults."""
    return {name: value for name in names if (value := getattr(options, name)) is not None}
