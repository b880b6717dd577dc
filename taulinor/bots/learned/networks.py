"""The networks' weights: their shapes, and the file that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from taulinor.bots.learned.inputs import ActorInputs, OptionInputs, SeatInputs, WarriorInputs
from taulinor.bots.learned.layers import input_names

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")  # written by `python -m training`

WIDE, NARROW = 128, 64  # units in a layer

Wide = Annotated[list[float], WIDE, "f4"]
Narrow = Annotated[list[float], NARROW, "f4"]
Arrays = dict[str, NDArray[np.float32]]


# Each layer: what it reads, and its units.
_LAYERS: dict[str, tuple[type | int, int]] = {
    # Value: each warrior; their sum with the seat and those it faces; then all seats together.
    "value_warrior": (WarriorInputs, WIDE),
    "value_army": (WIDE, WIDE),
    **dict.fromkeys(("value_seat", "value_facing"), (SeatInputs, WIDE)),
    **dict.fromkeys(("value_own", "value_rivals", "value_partner"), (WIDE, WIDE)),
    # Policy: the situation, summed once a turn and once an actor; then two layers for each option.
    # The situation feeds the first of them, and says how much each unit of the second matters.
    **dict.fromkeys(("policy_own", "policy_rivals", "policy_partner"), (SeatInputs, WIDE)),
    "policy_actor": (ActorInputs, WIDE),
    "policy_option": (OptionInputs, NARROW),
    **dict.fromkeys(("policy_situation", "policy_stress"), (WIDE, NARROW)),
    "policy_hidden": (NARROW, NARROW),
}
INPUT_LAYERS = {
    layer: input_names(reads) for layer, (reads, _) in _LAYERS.items() if isinstance(reads, type)
}
SHAPES: dict[str, tuple[int, ...]] = {
    **{
        layer: (reads if isinstance(reads, int) else len(input_names(reads)), units)
        for layer, (reads, units) in _LAYERS.items()
    },
    **dict.fromkeys(("value_warrior_bias", "value_seat_bias", "value_bias", "value_out"), (WIDE,)),
    "policy_bias": (WIDE,),
    **dict.fromkeys(("policy_option_bias", "policy_hidden_bias", "policy_out"), (NARROW,)),
}
_SEAT, _WARRIOR, _ACTOR, _OPTION = (
    len(input_names(record)) for record in (SeatInputs, WarriorInputs, ActorInputs, OptionInputs)
)


@dataclass(slots=True)
class Networks:
    """Every weight, row after row. Threads share one."""

    value_warrior: Annotated[list[float], _WARRIOR * WIDE, "f4"]
    value_warrior_bias: Wide
    value_army: Annotated[list[float], WIDE * WIDE, "f4"]
    value_seat: Annotated[list[float], _SEAT * WIDE, "f4"]
    value_facing: Annotated[list[float], _SEAT * WIDE, "f4"]
    value_seat_bias: Wide
    value_own: Annotated[list[float], WIDE * WIDE, "f4"]
    value_rivals: Annotated[list[float], WIDE * WIDE, "f4"]
    value_partner: Annotated[list[float], WIDE * WIDE, "f4"]
    value_bias: Wide
    value_out: Wide
    policy_own: Annotated[list[float], _SEAT * WIDE, "f4"]
    policy_rivals: Annotated[list[float], _SEAT * WIDE, "f4"]
    policy_partner: Annotated[list[float], _SEAT * WIDE, "f4"]
    policy_actor: Annotated[list[float], _ACTOR * WIDE, "f4"]
    policy_bias: Wide
    policy_situation: Annotated[list[float], WIDE * NARROW, "f4"]
    policy_option: Annotated[list[float], _OPTION * NARROW, "f4"]
    policy_option_bias: Narrow
    policy_hidden: Annotated[list[float], NARROW * NARROW, "f4"]
    policy_hidden_bias: Narrow
    policy_stress: Annotated[list[float], WIDE * NARROW, "f4"]
    policy_out: Narrow


def networks_of(arrays: Arrays) -> Networks:
    """The record for arrays of the `SHAPES`."""
    flat: dict[str, Any] = {name: arrays[name].ravel() for name in SHAPES}
    return Networks(**flat)


def labelled(arrays: Arrays) -> dict[str, NDArray[Any]]:
    """The arrays as they are saved: with the name of each input."""
    return arrays | {f"{layer}.inputs": np.array(names) for layer, names in INPUT_LAYERS.items()}


def from_labelled(saved: Mapping[str, NDArray[Any]]) -> Arrays:
    """Saved arrays, arranged for today's inputs. An input that they lack gets weights of 0."""
    arrays = {name: saved[name] for name in SHAPES}
    for layer, names in INPUT_LAYERS.items():
        rows = dict(zip(saved[f"{layer}.inputs"].tolist(), saved[layer], strict=True))
        nothing = np.zeros(SHAPES[layer][1])
        arrays[layer] = np.array([rows.get(name, nothing) for name in names], np.float32)
    return arrays


def read_weights(path: Path) -> Arrays:
    """The weights that training wrote to a file."""
    with np.load(path) as saved:
        return from_labelled(saved)


@cache
def shipped_networks() -> Networks:
    """The networks that the built-in bots play by."""
    return networks_of(read_weights(WEIGHTS_FILE))
