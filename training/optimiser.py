"""The weights in training: how they begin, how a gradient moves them, and their checkpoint."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from taulinor.bots.learned.networks import SHAPES, Arrays, from_labelled, labelled
from taulinor.files.text import write_file

_PARTS = ("weights", "average", "momentum", "variance")
_MOMENTUM, _VARIANCE, _AVERAGE = 0.9, 0.995, 0.998  # the share of each that a step keeps
_WEIGHT_DECAY = 0.01


@dataclass
class Optimiser:
    """AdamW. `average` is a running mean of the weights; it is steadier, so it is what plays."""

    weights: Arrays
    average: Arrays
    momentum: Arrays
    variance: Arrays
    rounds: int = 0
    positions: int = 0  # played so far

    @classmethod
    def starting_from(cls, weights: Arrays) -> "Optimiser":
        """Before its first step."""
        copies = [{name: share * each for name, each in weights.items()} for share in (1, 1, 0, 0)]
        return cls(**dict(zip(_PARTS, copies, strict=True)), rounds=0, positions=0)

    def step(self, gradients: Arrays, rate: float) -> None:
        """Move the weights that have a gradient."""
        kept = min(_AVERAGE, 1 - 1 / (10 + 3 * self.rounds))
        for name, gradient in gradients.items():
            weights, momentum, variance = (
                self.weights[name],
                self.momentum[name],
                self.variance[name],
            )
            momentum += (1 - _MOMENTUM) * (gradient - momentum)
            variance += (1 - _VARIANCE) * (gradient * gradient + 1e-14 - variance)
            weights -= rate * (momentum / np.sqrt(variance) + _WEIGHT_DECAY * weights)
            self.average[name] += (1 - kept) * (weights - self.average[name])

    def save(self, path: Path) -> None:
        """Write a checkpoint."""
        arrays = {
            f"{part}/{name}": array
            for part in _PARTS
            for name, array in labelled(getattr(self, part)).items()
        }
        save_arrays(path, rounds=self.rounds, positions=self.positions, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Optimiser":
        """Read a checkpoint, which may be from before an input was added."""
        with np.load(path) as saved:
            weights, average, momentum, variance = (
                from_labelled({name.removeprefix(f"{part}/"): saved[name] for name in saved})
                for part in _PARTS
            )
            counts = int(saved["rounds"]), int(saved["positions"])
        return cls(weights, average, momentum, variance, *counts)


def random_weights(random: np.random.Generator) -> Arrays:
    """Weights that know nothing."""
    return {
        name: random.normal(0, _spread(name, shape), shape).astype(np.float32)
        for name, shape in SHAPES.items()
    }


def _spread(name: str, shape: tuple[int, ...]) -> float:
    return 0.0 if name.endswith("bias") else 0.1 if name.endswith("out") else 0.7 / shape[0] ** 0.5


def save_arrays(path: Path, **arrays: object) -> None:
    """Write an .npz file, whole or not at all."""
    packed = io.BytesIO()
    np.savez(packed, **arrays)  # type: ignore[arg-type]
    write_file(path, packed.getvalue(), overwrite=True)
