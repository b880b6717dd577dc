"""Experience dealt into batches. Each sum over rows, such as an army's, is a sparse matrix."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from taulinor.bots.learned.value import army_scale
from taulinor.bots.practice.experience import Experience, Floats, Ints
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
    seats, warriors, decisions, rows = map(
        _Runs,
        (
            experience.seat_counts,
            experience.army_sizes,
            experience.decision_counts,
            experience.is_scored.sum(axis=1),
        ),
    )
    actor_rows = experience.has_new_actor.cumsum() - 1
    order = random.permutation(len(experience.turns))
    for positions in np.array_split(order, max(len(order) // size, 1)):
        seat_rows, seat_owners = seats.of(positions)
        warrior_rows, warrior_owners = warriors.of(seat_rows)
        decision_rows, decision_owners = decisions.of(positions)
        option_rows, option_owners = rows.of(decision_rows)
        first_seats = np.searchsorted(seat_owners, np.arange(len(positions)))
        numbers = np.arange(len(seat_rows)) - first_seats[seat_owners]
        sides = np.where(experience.teams[positions][seat_owners], numbers % 2, numbers)
        rivals, partners = _relations(seat_owners, sides)
        scales = _ARMY_SCALES[experience.army_sizes[seat_rows]]
        armies = _one_each(warrior_owners, len(seat_rows), scales[warrior_owners]).T.tocsr()
        views, movers = (
            experience.policy_seats[seat_rows],
            first_seats + experience.turns[positions],
        )
        is_new = experience.has_new_actor[option_rows]
        actor_owners = decision_owners[option_owners[is_new]]
        yield (
            ValueBatch(
                experience.warriors[warrior_rows],
                experience.value_seats[seat_rows],
                armies,
                rivals,
                partners,
                seat_owners * MAX_SEATS + sides,
                experience.targets[positions],
            ),
            PolicyBatch(
                views[movers],
                (rivals @ views)[movers],
                (partners @ views)[movers],
                _one_each(actor_owners, len(positions), np.ones(len(actor_owners))),
                experience.actors[actor_rows[option_rows[is_new]]],
                _one_each(is_new.cumsum() - 1, len(actor_owners), np.ones(len(option_rows))),
                experience.options[option_rows],
                experience.is_scored[decision_rows],
                *_merits_and_weights(experience.chances[decision_rows]),
            ),
        )


class _Runs:
    """Rows that come in runs of given lengths, one run for each owner."""

    def __init__(self, lengths: Ints) -> None:
        self._lengths, self._starts = lengths, np.cumsum(lengths) - lengths

    def of(self, owners: Ints) -> tuple[Ints, Ints]:
        """These owners' rows, and for each row its owner's place among them."""
        lengths = self._lengths[owners]
        places = np.repeat(np.arange(len(owners)), lengths)
        shifts = self._starts[owners] - (np.cumsum(lengths) - lengths)
        return np.arange(len(places)) + shifts[places], places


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
