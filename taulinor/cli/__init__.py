"""The `taulinor` command."""

import errno
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from taulinor.cli import (
    app,
    balance,
    check,
    explain,
    export,
    fairness,
    lab,
    practise,
    printing,
    replay,
    strategies,
    suggest,
)
from taulinor.cli.arguments import Parser
from taulinor.errors import TaulinorError, TaulinorWarning
from taulinor.files.text import AlreadyExists, cause
from taulinor.language import tr

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page may lack a name's letters
    parser = Parser(prog="taulinor", description=tr("A design suite for the board game Taulinor."))
    commands = parser.add_subparsers(title=tr("commands"), metavar="COMMAND")
    studies = check, practise, fairness, explain, strategies, suggest, balance
    for command in (app, lab, *studies, replay, printing, export):
        command.add_to(commands)
    try:
        options = parser.parse_args(arguments)
        if "run" not in options:
            parser.print_help()
            return 0
        with _plain_warnings():
            code: int = options.run(options)
        sys.stdout.flush()
    except TaulinorError as error:
        if isinstance(error, AlreadyExists):
            error.args = (tr("add --overwrite"),)
        print(error, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print(tr("Stopped."), file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError) and error.errno != errno.ENOSPC:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has seen enough
            return 0
        print(tr("The output could not be written ({cause}).", cause=cause(error)), file=sys.stderr)
        return BAD_INPUT
    return code


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Each of our warnings once, at once, and without Python's trimmings."""
    told: set[str] = set()
    usual = warnings.showwarning

    def show(message: Any, category: type[Warning], *place: Any) -> None:
        if category is not TaulinorWarning:
            usual(message, category, *place)
        elif str(message) not in told:
            told.add(str(message))
            print(tr("Warning: {message}", message=message), file=sys.stderr)

    with warnings.catch_warnings(action="always", category=TaulinorWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
