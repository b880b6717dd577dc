"""What lets one piece of code run both interpreted and compiled.

A record is a dataclass of ints, floats, bools, records and lists with a stated capacity. The
interpreter uses it as it is; `packing` lays it out as a NumPy record for compiled code.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")

JITABLE: list[Callable[..., Any]] = []

_LONGEST_READY_MADE = 128


def jitable(function: Function) -> Function:
    """Mark a function as callable from compiled code. Numba is not imported until a study runs."""
    JITABLE.append(function)
    return function


class Member(NamedTuple):
    """One attribute of a record. `capacity` is 0 unless it is a list, of `kind`."""

    name: str
    kind: type
    capacity: int
    stored_as: str | None


@cache
def members(record: type) -> tuple[Member, ...]:
    """A record's attributes; a list is declared as `Annotated[list[kind], capacity]`."""
    found = []
    for field in dataclasses.fields(record):
        declared: Any = field.type
        if get_origin(declared) is Annotated:
            container, capacity, *dtype = get_args(declared)
            kind = get_args(container)[0]
            found.append(Member(field.name, kind, capacity, dtype[0] if dtype else None))
        else:
            found.append(Member(field.name, declared, 0, None))
    return tuple(found)


def blank(record: type[Record], /, **given: Any) -> Record:
    """A record with zero for every value that is not given."""
    for name, kind, capacity, _ in members(record):  # type: ignore[arg-type]
        if name not in given:
            make = partial(blank, kind) if dataclasses.is_dataclass(kind) else kind
            if capacity == 0:
                given[name] = make()
            elif capacity <= _LONGEST_READY_MADE and make is kind:
                given[name] = [make()] * capacity
            else:
                given[name] = defaultdict(make)  # grows as it is used
    return record(**given)
