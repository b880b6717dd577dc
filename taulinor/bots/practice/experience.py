"""Self-play at one table, gathered into arrays."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taulinor.bots.distances import Distances, distances_of
from taulinor.bots.fixtures import Fixture
from taulinor.bots.practice.kernel import ROWS, SELF_PLAY, Learner, Method
from taulinor.engine.jit.packing import Packed, fill, pack, zeros_of
from taulinor.engine.layout import Layout
from taulinor.engine.records import MAX_SEATS, PLAYING, Table

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

_TRACE_DECAY = 0.85  # the λ of TD(λ), for a turn
_HASTE = 0.003  # each turn draws the chances so far towards even, so that a winner gets on with it
_SPECIALISTS_HASTE = 0.008  # towards a loss, since a plan that only stalls has failed
_ROOM_TO_FINISH = 250  # positions, for the game that is under way when there are enough

_scratch = threading.local()


class Arena(NamedTuple):
    """A board, rules and a number of players, with the seatings to draw games from."""

    table: Packed
    distances: Distances  # packed, it would take the room of the largest board
    fixtures: Packed
    players: int
    teams: bool

    @property
    def sides(self) -> int:
        """How many sides compete."""
        return 2 if self.teams else self.players

    def laid_out(self) -> tuple[Packed, Packed]:
        """The table and the distances, in this thread's own room, until it lays out another."""
        if not hasattr(_scratch, "table"):
            _scratch.table, _scratch.distances = zeros_of(Table), zeros_of(Distances)
        _scratch.table.view(np.uint8)[:] = self.table.view(np.uint8)
        fill(_scratch.distances[0], self.distances)
        return _scratch.table, _scratch.distances


def arena_of(layout: Layout, players: int, teams: bool, fixtures: Sequence[Fixture]) -> Arena:
    """The arena, laid out for compiled code. Threads may share one."""
    table = layout.new_table()
    table.player_count, table.teams = players, teams
    return Arena(pack(table), distances_of(layout), pack(*fixtures), players, teams)


@dataclass
class Experience:
    """Positions, with the rows that belong to them in the same order."""

    # For each position:
    seat_counts: Ints
    teams: NDArray[np.bool_]
    turns: Ints
    endings: Ints
    targets: Floats  # each side's chance, as the rest of the game showed it
    decision_counts: Ints
    # For each seat of each position:
    value_seats: Floats
    policy_seats: Floats
    army_sizes: Ints
    # For each warrior of each seat:
    warriors: Floats
    # For each decision of each position, by option:
    chances: Floats  # NaN beyond the options compared
    is_scored: NDArray[np.bool_]  # by the network, and so has a row below
    # For each option that is scored:
    has_new_actor: NDArray[np.bool_]  # else it is that of the decision's option before
    options: Floats
    # For each of those with a new actor:
    actors: Floats


def joined(parts: list[Experience]) -> Experience:
    """Several lots of experience as one."""
    names = [field.name for field in fields(Experience)]
    return Experience(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


def shuffled(whole: Experience, parts: int, random: np.random.Generator) -> Iterator[Experience]:
    """The positions in a random order, cut into so many parts."""
    lengths = (
        whole.seat_counts,
        whole.army_sizes,
        whole.decision_counts,
        whole.is_scored.sum(axis=1),
    )
    seats_of, warriors_of, decisions_of, options_of = map(_runs, lengths)
    actor_of = whole.has_new_actor.cumsum() - 1
    for positions in np.array_split(random.permutation(len(whole.turns)), parts):
        seats, decisions = seats_of(positions), decisions_of(positions)
        options = options_of(decisions)
        rows = {
            "seat_counts teams turns endings targets decision_counts": positions,
            "value_seats policy_seats army_sizes": seats,
            "warriors": warriors_of(seats),
            "chances is_scored": decisions,
            "has_new_actor options": options,
            "actors": actor_of[options[whole.has_new_actor[options]]],
        }
        yield Experience(
            **{name: getattr(whole, name)[rows[names]] for names in rows for name in names.split()}
        )


def _runs(lengths: Ints) -> Callable[[Ints], Ints]:
    """For rows that come in runs of these lengths, a function from some runs to their rows."""
    starts = np.cumsum(lengths) - lengths

    def rows_of(runs: Ints) -> Ints:
        own = lengths[runs]
        rows: Ints = np.arange(own.sum()) + np.repeat(starts[runs] - (np.cumsum(own) - own), own)
        return rows

    return rows_of


def gather(
    networks: Packed,
    arena: Arena,
    method: Method,
    seed: int,
    positions: int,
    kernel: Callable[..., None] | None = None,
) -> Experience:
    """About so many positions, from whole games. They depend on the arguments alone. Another
    `kernel` may play them in place of `SELF_PLAY`."""
    room = positions + _ROOM_TO_FINISH
    if getattr(_scratch, "room", None) != room:
        _scratch.room, _scratch.learner = room, zeros_of(Learner)
        _scratch.rows = {name: zeros_of(kind, each * room) for name, (kind, each) in ROWS.items()}
    learner, rows = _scratch.learner, _scratch.rows
    learner["method"] = pack(method)
    inputs = *arena.laid_out(), networks, learner, arena.fixtures
    (kernel or SELF_PLAY.load())(*inputs, *rows.values(), seed, positions)
    return _experience(learner[0], rows, arena.players, arena.teams)


def _experience(written: Any, rows: dict[str, Packed], players: int, teams: bool) -> Experience:
    def numbers(name: str, count: int) -> Floats:
        return rows[name].view(np.float64).reshape(len(rows[name]), -1)[:count].astype(np.float32)

    count = int(written["positions"])
    positions, decisions = rows["positions"][:count], rows["decisions"][: written["decisions"]]
    compared = np.arange(decisions["rows"].shape[1]) < decisions["count"][:, None]
    is_scored, actors = compared & (decisions["rows"] >= 0), numbers("actors", written["options"])
    has_new_actor = (is_scored.cumsum(axis=1) == 1)[is_scored]
    has_new_actor[1:] |= (actors[1:] != actors[:-1]).any(axis=1)
    is_free = positions["wins_by"][:, : 2 if teams else players] == PLAYING
    return Experience(
        seat_counts=np.full(count, players),
        teams=np.full(count, teams),
        turns=positions["turn"].copy(),
        endings=positions["ending"].copy(),
        targets=returns(positions["best"], positions["was_followed"], is_free),
        decision_counts=np.bincount(decisions["position"], minlength=count),
        value_seats=numbers("value_seats", count * players),
        policy_seats=numbers("policy_seats", count * players),
        army_sizes=positions["armies"][:, :players].flatten(),
        warriors=numbers("warriors", written["warriors"]),
        chances=np.where(compared, decisions["chances"], np.nan).astype(np.float32),
        is_scored=is_scored,
        has_new_actor=has_new_actor,
        options=numbers("options", written["options"]),
        actors=actors[has_new_actor],
    )


def returns(
    best: NDArray[np.float64], was_followed: NDArray[np.bool_], is_free: NDArray[np.bool_]
) -> Floats:
    """The TD(λ) target of each position: the chances after its best turn, blended with the next
    position's target where the game went on that way. `is_free` says of each position's sides
    whether every ending counts for them."""
    targets, sides = np.zeros((len(best), MAX_SEATS), np.float32), is_free.shape[1]
    delays = _SPECIALISTS_HASTE * is_free * ~is_free.all(axis=1, keepdims=True)
    later = np.full(sides, 1 / sides)
    for index in reversed(range(len(best))):
        trace = _TRACE_DECAY if was_followed[index] and index + 1 < len(best) else 0.0
        later = (1 - _HASTE) * (trace * later + (1 - trace) * best[index, :sides]) + _HASTE / sides
        if delays[index].any():
            later = (1 - delays[index].sum()) * later + delays[index]
        # The bots' chances add up only nearly, and any excess would push every score up for ever.
        targets[index, :sides] = later / later.sum()
    return targets
