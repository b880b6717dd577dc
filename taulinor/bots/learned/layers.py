"""The arithmetic of a network, as the interpreter runs it; `lowering` has the compiled form.

Both add up 32-bit floats in the same order, and neither fuses a multiply with an add, so they give
the same bits on every machine. Units are stored before their activation, which is max(unit, 0).
"""

import dataclasses
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from taulinor.engine.jit.dual import members

Units = list[float]


@cache
def input_names(record: type) -> tuple[str, ...]:
    """The path of each number in a record of inputs, in order: "gold", "goals.0.nearest"."""
    names: list[str] = []
    for name, kind, capacity, _ in members(record):
        for path in [f"{name}.{index}" for index in range(capacity)] or [name]:
            nested = dataclasses.is_dataclass(kind)
            names += [f"{path}.{inner}" for inner in input_names(kind)] if nested else [path]
    return tuple(names)


def clear(inputs: Any) -> None:
    """Set every number in a record of inputs to 0."""
    record: type = type(inputs)
    for name, kind, capacity, _ in members(record):
        if kind is float:
            setattr(inputs, name, [0.0] * capacity if capacity else 0.0)
        else:
            for part in _parts(getattr(inputs, name), capacity):
                clear(part)


def mix(inputs: Any, others: Any, scale: float) -> None:
    """inputs += scale × others, for two records of one kind that hold no lists."""
    record: type = type(inputs)
    for name, kind, _, _ in members(record):
        if kind is float:
            setattr(inputs, name, getattr(inputs, name) + scale * getattr(others, name))
        else:
            mix(getattr(inputs, name), getattr(others, name), scale)


def add_inputs(out: Units, base: Units, inputs: Any, weights: Units, scale: float) -> None:
    """out = base + (scale × inputs) · weights, which has one row for each input."""
    _add_rows(out, base, _floats(np.array(_numbers(inputs), float) * scale), weights)


def add_units(out: Units, base: Units, units: Units, weights: Units) -> None:
    """out = base + max(units, 0) · weights, which has one row for each unit."""
    _add_rows(out, base, _active(units), weights)


def pool(out: Units, base: Units, units: Units, scale: float) -> None:
    """out = base + scale × max(units, 0)."""
    out[:] = (_floats(base) + _active(units) * np.float32(scale)).tolist()


def read_out(units: Units, weights: Units) -> float:
    """max(units, 0) · weights, summed by folding the products in half again and again."""
    products = _active(units) * _floats(weights)
    while len(products) > 1:
        products = np.add(*products.reshape(2, -1))
    return float(products[0])


def _add_rows(out: Units, base: Units, factors: NDArray[np.float32], weights: Units) -> None:
    rows = factors[:, None] * _floats(weights).reshape(len(factors), -1)
    rows[0] += _floats(base)
    out[:] = np.add.reduce(rows, axis=0).tolist()


def _floats(values: ArrayLike) -> NDArray[np.float32]:
    return np.asarray(values, np.float32)


def _active(units: Units) -> NDArray[np.float32]:
    return np.maximum(_floats(units), np.float32(0))


def _parts(value: Any, capacity: int) -> list[Any]:
    return [value[index] for index in range(capacity)] if capacity else [value]


def _numbers(inputs: Any) -> list[float]:
    record: type = type(inputs)
    numbers = []
    for name, kind, capacity, _ in members(record):
        if kind is float and not capacity:
            numbers.append(getattr(inputs, name))
        else:
            for part in _parts(getattr(inputs, name), capacity):
                numbers += [part] if kind is float else _numbers(part)
    return numbers
