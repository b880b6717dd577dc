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

WIDE, NARROW = 64, 32  # units in a layer

Wide = Annotated[list[float], WIDE, "f4"]
Narrow = Annotated[list[float], NARROW, "f4"]
Arrays = dict[str, NDArray[np.float32]]

# The layers that read inputs. Each has a row of WIDE weights for each input.
INPUT_LAYERS = {
    "value_warrior": input_names(WarriorInputs),
    "value_seat": input_names(SeatInputs),
    "policy_own": input_names(SeatInputs),
    "policy_rivals": input_names(SeatInputs),
    "policy_partner": input_names(SeatInputs),
    "policy_actor": input_names(ActorInputs),
    "policy_option": input_names(OptionInputs),
}
SHAPES: dict[str, tuple[int, ...]] = {
    **{layer: (len(names), WIDE) for layer, names in INPUT_LAYERS.items()},
    **dict.fromkeys(("value_warrior_bias", "value_seat_bias", "policy_bias"), (WIDE,)),
    "value_army": (WIDE, WIDE),
    **dict.fromkeys(("value_own", "value_rivals", "value_partner"), (WIDE, NARROW)),
    "policy_hidden": (WIDE, NARROW),
    **dict.fromkeys(("value_bias", "value_out", "policy_hidden_bias", "policy_out"), (NARROW,)),
}


@dataclass(slots=True)
class Networks:
    """Every weight, row after row. Threads share one."""

    # Value: each warrior; their sum with the seat; the seat beside its rivals and its partner.
    value_warrior: Annotated[list[float], len(input_names(WarriorInputs)) * WIDE, "f4"]
    value_warrior_bias: Wide
    value_army: Annotated[list[float], WIDE * WIDE, "f4"]
    value_seat: Annotated[list[float], len(input_names(SeatInputs)) * WIDE, "f4"]
    value_seat_bias: Wide
    value_own: Annotated[list[float], WIDE * NARROW, "f4"]
    value_rivals: Annotated[list[float], WIDE * NARROW, "f4"]
    value_partner: Annotated[list[float], WIDE * NARROW, "f4"]
    value_bias: Narrow
    value_out: Narrow
    # Policy: one layer, summed once a turn, once an actor and once an option; then a second.
    policy_own: Annotated[list[float], len(input_names(SeatInputs)) * WIDE, "f4"]
    policy_rivals: Annotated[list[float], len(input_names(SeatInputs)) * WIDE, "f4"]
    policy_partner: Annotated[list[float], len(input_names(SeatInputs)) * WIDE, "f4"]
    policy_actor: Annotated[list[float], len(input_names(ActorInputs)) * WIDE, "f4"]
    policy_option: Annotated[list[float], len(input_names(OptionInputs)) * WIDE, "f4"]
    policy_bias: Wide
    policy_hidden: Annotated[list[float], WIDE * NARROW, "f4"]
    policy_hidden_bias: Narrow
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
        arrays[layer] = np.array([rows.get(name, np.zeros(WIDE)) for name in names], np.float32)
    return arrays


def read_weights(path: Path) -> Arrays:
    """The weights that training wrote to a file."""
    with np.load(path) as saved:
        return from_labelled(saved)


@cache
def shipped_networks() -> Networks:
    """The networks that the built-in bots play by."""
    return networks_of(read_weights(WEIGHTS_FILE))
