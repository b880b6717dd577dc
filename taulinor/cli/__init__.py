"""The `taulinor` command."""

import io
import os
import sys
from collections.abc import Sequence

from taulinor.cli import app, check, fairness, lab, printing, replay, suggest
from taulinor.cli.arguments import Parser
from taulinor.errors import TaulinorError

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page may lack a name's letters
    parser = Parser(prog="taulinor", description="A design suite for the board game Taulinor.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (app, lab, check, fairness, suggest, replay, printing):
        command.add_to(commands)
    try:
        options = parser.parse_args(arguments)
        if "run" not in options:
            parser.print_help()
            return 0
        code: int = options.run(options)
        sys.stdout.flush()
    except TaulinorError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return code
