"""The public calls, their arguments and the commands' flags, as plain data."""

import contextlib
import inspect
import io
import re

import taulinor
import taulinor.widgets
from taulinor.cli import main


def calls():
    """For each export and each of its own public members, its parameters; None if it has none."""
    found = {}
    for package in (taulinor, taulinor.widgets):
        for name in package.__all__:
            export = getattr(package, name)
            found[name] = parameters(export)
            for kind in inspect.getmro(export) if inspect.isclass(export) else ():
                if kind.__module__.startswith("taulinor"):
                    for member in (each for each in vars(kind) if not each.startswith("_")):
                        value = getattr(export, member, None)
                        is_method = inspect.isroutine(value) and callable(value)
                        found[f"{name}.{member}"] = parameters(value) if is_method else None
    return found


def parameters(call):
    """Their names, with "*" before one that only goes by keyword and "=" after an optional one."""
    if inspect.isclass(call):
        call = call.__init__
    return " ".join(
        ("*" if each.kind is each.KEYWORD_ONLY else "")
        + each.name
        + ("" if each.default is each.empty else "=")
        for each in inspect.signature(call).parameters.values()
        if each.name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    )


def flags():
    commands = re.findall(r"(?m)^    (\w+)  ", _help())
    return {name: " ".join(sorted(set(re.findall(r"--[\w-]+", _help(name))))) for name in commands}


def _help(*command):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        main([*command, "--help"])
    return printed.getvalue()
