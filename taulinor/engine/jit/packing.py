"""Records laid out in memory for compiled code."""

import dataclasses
from collections import defaultdict
from collections.abc import Container
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taulinor.engine.jit.dual import members

Packed = NDArray[np.void]

# One width for all numbers: Python's ints then behave alike, and each function compiles once.
_SCALARS = {int: "i8", float: "f8", bool: "?"}
_CACHE_LINE = 64  # bytes


@cache
def dtype_of(record: type) -> np.dtype[np.void]:
    """The record's layout. It is the same for every board and rule set, so nothing recompiles."""
    layout: list[Any] = []
    for name, kind, capacity, stored_as in members(record):
        item = stored_as or _SCALARS.get(kind) or dtype_of(kind)
        layout.append((name, item, (capacity,)) if capacity else (name, item))
    return np.dtype(layout, align=True)


def pack(*records: Any) -> Packed:
    """An array of these records, which are all of one kind."""
    kind: type = type(records[0])
    packed = zeros_of(kind, len(records))
    for index, record in enumerate(records):
        fill(packed[index], record)
    return packed


def zeros_of(record: type, count: int = 1) -> Packed:
    """Blank records that begin on a cache line, where vector instructions read them fastest."""
    size = count * dtype_of(record).itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start + size].view(dtype_of(record))


def none_of(record: type) -> Packed:
    """An empty array of a record, for an optional argument."""
    return np.zeros(0, dtype_of(record))


@cache
def _parts(record: type) -> list[tuple[str, bool, int]]:
    """Each member's name, whether it holds records, and its capacity."""
    return [(name, dataclasses.is_dataclass(kind), size) for name, kind, size, _ in members(record)]


def fill(target: Any, record: Any, only: Container[str] | None = None) -> None:
    """Write a record, or `only` some of its members, into one item of a packed array. A short list
    leaves the rest as it was."""
    record_type: type = type(record)
    for name, nested, capacity in _parts(record_type):
        if only is not None and name not in only:
            continue
        value = getattr(record, name)
        if not capacity:
            if nested:
                fill(target[name], value)
            else:
                target[name] = value
        elif nested or isinstance(value, defaultdict):
            items = target[name]
            for index, item in value.items() if isinstance(value, dict) else enumerate(value):
                if nested:
                    fill(items[index], item)
                else:
                    items[index] = item
        else:
            target[name][: len(value)] = value  # raises if it exceeds the capacity
