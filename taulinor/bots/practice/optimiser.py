"""The weights in training: how they begin, how a gradient moves them, and their checkpoint."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from taulinor.bots.learned.networks import SHAPES, Arrays, from_labelled, labelled
from taulinor.bots.practice.experience import Floats
from taulinor.files.text import write_file

_MOMENTUM, _VARIANCE, _AVERAGE = 0.9, 0.98, 0.998  # the share of each that a step keeps
_WEIGHT_DECAY = 0.01
_STEPS_BETWEEN_LOOKS, _STEPS_BETWEEN_TURNS = 4, 60  # of a layer's axes


class _Axes:
    """The directions in which a layer's gradients vary on their own, by input and by unit."""

    def __init__(self, gradient: Floats) -> None:
        self._spreads = [gradient @ gradient.T, gradient.T @ gradient]
        self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]

    def observe(self, gradient: Floats, turn: bool) -> None:
        for spread, rows in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _VARIANCE) * (rows @ rows.T - spread)
        if turn:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]

    def along(self, array: Floats) -> Floats:
        turned: Floats = self._axes[0].T @ array @ self._axes[1]
        return turned

    def back(self, array: Floats) -> Floats:
        turned: Floats = self._axes[0] @ array @ self._axes[1].T
        return turned


@dataclass
class Optimiser:
    """SOAP (Vyas and others, 2024): Adam along each layer's own axes. Many inputs here say nearly
    the same, which plain Adam is slow to tell apart. `average` is a running mean of the weights;
    it is steadier, so it is what plays."""

    weights: Arrays
    average: Arrays
    rounds: int = 0
    positions: int = 0  # played so far

    def __post_init__(self) -> None:
        # These settle within a round or two, so a checkpoint leaves them out.
        self._steps = dict.fromkeys(self.weights, 0)
        self._axes: dict[str, _Axes] = {}
        self._momentum = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self._variance = {name: np.zeros_like(each) for name, each in self.weights.items()}

    @classmethod
    def starting_from(cls, weights: Arrays) -> "Optimiser":
        """An optimiser that has these weights, and has taken no step."""
        return cls(weights, {name: each.copy() for name, each in weights.items()})

    def step(self, gradients: Arrays, rate: float) -> None:
        """Move the weights that have a gradient. Threads may move different ones at once."""
        kept = min(_AVERAGE, 1 - 1 / (10 + self.rounds))
        for name, gradient in gradients.items():
            if not gradient.any():  # such as a partner's layers, in duels
                continue
            self._steps[name] += 1
            weights, warmth = self.weights[name], min(self._steps[name] / _STEPS_BETWEEN_TURNS, 1)
            direction = self._direction(name, gradient).reshape(weights.shape)
            weights -= rate * warmth * (direction + _WEIGHT_DECAY * weights)
            self.average[name] += (1 - kept) * (weights - self.average[name])

    def _direction(self, name: str, gradient: Floats) -> Floats:
        momentum, variance = self._momentum[name], self._variance[name]
        momentum += (1 - _MOMENTUM) * (gradient - momentum)
        axes, steps = None, self._steps[name]
        if gradient.ndim == 2:
            axes = self._axes[name] = self._axes.get(name) or _Axes(gradient)
            if steps % _STEPS_BETWEEN_LOOKS == 0 or steps < 8:
                axes.observe(gradient, steps % _STEPS_BETWEEN_TURNS == 0 or steps < 8)
            gradient, momentum = axes.along(gradient), axes.along(momentum)
        share = max(1 - _VARIANCE, 1 / steps)
        variance += share * (gradient * gradient + 1e-14 - variance)
        # Just after the axes have turned, a variance may belong to another direction.
        direction: Floats = np.clip(momentum / np.sqrt(variance), -1, 1)
        return axes.back(direction) if axes else direction

    def save(self, path: Path) -> None:
        """Write a checkpoint."""
        arrays = {
            f"{part}/{name}": array
            for part in ("weights", "average")
            for name, array in labelled(getattr(self, part)).items()
        }
        save_arrays(path, rounds=self.rounds, positions=self.positions, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Optimiser":
        """Read a checkpoint, which may be from before an input was added."""
        with np.load(path) as saved:
            weights, average = (
                from_labelled({name.removeprefix(f"{part}/"): saved[name] for name in saved})
                for part in ("weights", "average")
            )
            return cls(weights, average, int(saved["rounds"]), int(saved["positions"]))


def random_weights(random: np.random.Generator) -> Arrays:
    """Weights that know nothing."""
    return {
        name: random.normal(0, _spread(name, shape), shape).astype(np.float32)
        for name, shape in SHAPES.items()
    }


def _spread(name: str, shape: tuple[int, ...]) -> float:
    if name.endswith(("bias", "stress")):
        return 0.0
    return 0.1 if name.endswith("out") else 0.7 / shape[0] ** 0.5


def save_arrays(path: Path, **arrays: object) -> None:
    """Write an .npz file, whole or not at all."""
    packed = io.BytesIO()
    np.savez(packed, **arrays)  # type: ignore[arg-type]
    write_file(path, packed.getvalue(), overwrite=True)
