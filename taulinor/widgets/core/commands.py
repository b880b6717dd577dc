"""What the designer does on a surface, and the methods that are registered to answer it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

Method = TypeVar("Method", bound=Callable[..., None])


class Command(NamedTuple):
    """A control's `data-do` and `data-arg`, the values of its surface's named inputs, and the
    bytes of an uploaded file."""

    name: str
    argument: str = ""
    values: Mapping[str, str] = {}
    upload: bytes = b""


class Handler(NamedTuple):
    """A `quiet` command only looks around, so a notice outlasts it unless the work changes."""

    run: Callable[[Command], None]
    quiet: bool = False


def on(name: str, *, quiet: bool = False) -> Callable[[Method], Method]:
    """Register a method for a command. An overriding method takes its place."""

    def register(method: Any) -> Any:
        method.command = name, quiet
        return method

    return register


def handlers_of(*owners: object) -> dict[str, Handler]:
    """The registered methods of these objects, by command."""
    return {
        member.command[0]: Handler(getattr(owner, key), member.command[1])
        for owner in owners
        for kind in reversed(type(owner).__mro__)
        for key, member in vars(kind).items()
        if hasattr(member, "command")
    }
