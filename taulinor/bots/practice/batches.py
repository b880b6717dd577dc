"""Experience dealt into batches. Each sum over rows, such as an army's, is a sparse matrix."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from taulinor.bots.learned.value import army_scale
from taulinor.bots.practice.experience import Experience, Floats, Ints, shuffled
from taulinor.engine.records import MAX_SEATS
from taulinor.rules.parts import MAX_ARMY

_TEMPERATURE = 0.1  # the gain in log odds that makes an option e times as likely
_SUREST = 0.003  # chances are kept this far from 0 and 1
_LEAST_WEIGHT = 0.15  # of a decided position, against 1 for an even one
_ARMY_SCALES = np.array([army_scale(size) for size in range(MAX_ARMY + 1)])


class ValueBatch(NamedTuple):
    """Positions for the value network."""

    warriors: Floats
    seats: Floats
    armies: Any  # seats × warriors
    rivals: Any  # seats × seats
    partners: Any
    sides: Ints  # for each seat, its side's place in the flattened targets
    targets: Floats  # positions × MAX_SEATS; 0 where there is no such side


class PolicyBatch(NamedTuple):
    """Decisions for the policy network."""

    own: Floats  # for each position
    rivals: Floats
    partner: Floats
    positions: Any  # actors × positions
    actors: Floats
    actor_of: Any  # options × actors
    options: Floats
    is_scored: NDArray[np.bool_]  # decisions × options
    merits: Floats  # what the scores should be, give or take a constant; NaN for no option
    weights: Floats


def deal(
    experience: Experience, size: int, random: np.random.Generator
) -> Iterator[tuple[ValueBatch, PolicyBatch]]:
    """The positions in a random order, in batches of about this size."""
    return map(_batches, shuffled(experience, max(len(experience.turns) // size, 1), random))


def _batches(part: Experience) -> tuple[ValueBatch, PolicyBatch]:
    seat_owners, warrior_owners = _owners(part.seat_counts), _owners(part.army_sizes)
    option_positions = _owners(part.decision_counts)[_owners(part.is_scored.sum(axis=1))]
    first_seats = np.cumsum(part.seat_counts) - part.seat_counts
    numbers = np.arange(len(seat_owners)) - first_seats[seat_owners]
    sides = np.where(part.teams[seat_owners], numbers % 2, numbers)
    rivals, partners = _relations(seat_owners, sides)
    scales = _ARMY_SCALES[part.army_sizes][warrior_owners]
    views, movers, actors = part.policy_seats, first_seats + part.turns, len(part.actors)
    return (
        ValueBatch(
            part.warriors,
            part.value_seats,
            _one_each(warrior_owners, len(seat_owners), scales).T.tocsr(),
            rivals,
            partners,
            seat_owners * MAX_SEATS + sides,
            part.targets,
        ),
        PolicyBatch(
            views[movers],
            (rivals @ views)[movers],
            (partners @ views)[movers],
            _one_each(option_positions[part.has_new_actor], len(movers), np.ones(actors)),
            part.actors,
            _one_each(part.has_new_actor.cumsum() - 1, actors, np.ones(len(part.options))),
            part.options,
            part.is_scored,
            *_merits_and_weights(part.chances),
        ),
    )


def _owners(lengths: Ints) -> Ints:
    """For rows that come in runs of these lengths, the number of each row's run."""
    return np.repeat(np.arange(len(lengths)), lengths)


def _one_each(columns: Ints, width: int, values: NDArray[Any]) -> Any:
    starts = np.arange(len(columns) + 1)
    return csr_array((values.astype(np.float32), columns, starts), (len(columns), width))


def _relations(owners: Ints, sides: Ints) -> tuple[Any, Any]:
    """The matrices that give each seat the mean of its rivals, and its partner."""
    count = len(owners)
    others = np.arange(count)[:, None] + np.arange(1 - MAX_SEATS, MAX_SEATS)
    together = (others >= 0) & (others < count) & (owners[others % count] == owners[:, None])
    together[:, MAX_SEATS - 1] = False  # the seat itself
    allied = sides[others % count] == sides[:, None]

    def mean_over(pairs: NDArray[np.bool_]) -> Any:
        counts = pairs.sum(axis=1)
        shares = (1 / np.repeat(counts, counts)).astype(np.float32)
        return csr_array((shares, others[pairs], np.append(0, counts.cumsum())), (count, count))

    return mean_over(together & ~allied), mean_over(together & allied)


def _merits_and_weights(chances: Floats) -> tuple[Floats, Floats]:
    """Options are compared in log odds, so that a player who is far ahead still has a best move."""
    squeezed = _SUREST + (1 - 2 * _SUREST) * chances
    highest, lowest = np.nanmax(squeezed, axis=1), np.nanmin(squeezed, axis=1)
    doubt = np.clip(np.float32(0.5), lowest, highest)
    weights: Any = _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * 4 * doubt * (1 - doubt)
    return np.log(squeezed / (1 - squeezed)) / _TEMPERATURE, weights
