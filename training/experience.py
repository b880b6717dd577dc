"""Self-play on one random board and rule set after another, gathered into arrays."""

import random
import threading
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taulinor.board.field import CORNERS
from taulinor.bots.distances import distances_of
from taulinor.bots.fixtures import Entry, Fixture
from taulinor.engine.jit.packing import Packed, dtype_of, pack
from taulinor.engine.layout import Layout
from taulinor.engine.records import MAX_SEATS, NO_CARD
from training.boards import random_board
from training.cards import random_rules
from training.self_play import ROWS, SELF_PLAY, Learner

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

_TABLES = [(2, False)] * 20 + [(3, False)] + [(4, False), (4, True)] * 2
_FIXTURES = 16
_RESTRICTED = 0.03  # of the seats
_TRACE_DECAY = 0.75  # the λ of TD(λ), for a turn
_HASTE = 0.003  # each turn draws the chances so far towards even, so that a winner gets on with it

_scratch = threading.local()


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
    actors: Floats
    options: Floats


def joined(parts: list[Experience]) -> Experience:
    """Several lots of experience as one."""
    names = [field.name for field in fields(Experience)]
    return Experience(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


def gather(networks: Packed, seed: str, positions: int) -> Experience:
    """About so many positions, from whole games on the board and rules that the seed gives."""
    chance = random.Random(seed)
    players, teams = chance.choice(_TABLES)
    fixtures: list[Fixture] = []
    while not fixtures:
        layout = Layout(random_board(chance), random_rules(chance))
        fixtures = _random_fixtures(layout, players, chance)
    table = layout.new_table()
    table.player_count, table.teams = players, teams
    if getattr(_scratch, "positions", None) != positions:
        _scratch.positions, _scratch.learner = positions, np.zeros(1, dtype_of(Learner))
        _scratch.rows = {
            name: np.zeros(each * (positions + 250), dtype_of(record))
            for name, (record, each) in ROWS.items()
        }
    learner, rows = _scratch.learner, _scratch.rows
    inputs = pack(table), pack(distances_of(layout)), networks, learner, pack(*fixtures)
    SELF_PLAY.load()(*inputs, *rows.values(), chance.getrandbits(48), positions)
    return _experience(learner[0], rows, players, teams)


def _random_fixtures(layout: Layout, players: int, chance: random.Random) -> list[Fixture]:
    def entry(corner: int, nation: int) -> Entry:
        restriction = chance.randrange(4) if chance.random() < _RESTRICTED else None
        banned = chance.choice(layout.peoples[nation].deck) if restriction == 2 else NO_CARD
        return Entry(
            corner, nation, 0, restriction == 0, restriction == 1, banned, restriction == 3
        )

    corners = [CORNERS.index(corner) for corner in layout.board.corners]
    fixtures = []
    for _ in range(_FIXTURES):
        nations = chance.sample(range(len(layout.peoples)), players)
        entries = list(map(entry, sorted(chance.sample(corners, players)), nations))
        fixtures.append(Fixture(chance.randrange(players), entries))
    return fixtures


def _experience(written: Any, rows: dict[str, Packed], players: int, teams: bool) -> Experience:
    def numbers(name: str, count: int) -> Floats:
        return rows[name].view(np.float64).reshape(len(rows[name]), -1)[:count].astype(np.float32)

    count = int(written["positions"])
    positions, decisions = rows["positions"][:count], rows["decisions"][: written["decisions"]]
    compared = np.arange(decisions["rows"].shape[1]) < decisions["count"][:, None]
    is_scored, actors = compared & (decisions["rows"] >= 0), numbers("actors", written["options"])
    has_new_actor = (is_scored.cumsum(axis=1) == 1)[is_scored]
    has_new_actor[1:] |= (actors[1:] != actors[:-1]).any(axis=1)
    return Experience(
        seat_counts=np.full(count, players),
        teams=np.full(count, teams),
        turns=positions["turn"].copy(),
        endings=positions["ending"].copy(),
        targets=returns(positions["best"], positions["was_followed"], 2 if teams else players),
        decision_counts=np.bincount(decisions["position"], minlength=count),
        value_seats=numbers("value_seats", count * players),
        policy_seats=numbers("policy_seats", count * players),
        army_sizes=positions["armies"][:, :players].flatten(),
        warriors=numbers("warriors", written["warriors"]),
        chances=np.where(compared, decisions["chances"], np.nan).astype(np.float32),
        is_scored=is_scored,
        has_new_actor=has_new_actor,
        actors=actors,
        options=numbers("options", written["options"]),
    )


def returns(best: NDArray[np.float64], was_followed: NDArray[np.bool_], sides: int) -> Floats:
    """The TD(λ) target of each position: the chances after its best turn, blended with the next
    position's target where the game went on that way."""
    targets = np.zeros((len(best), MAX_SEATS), np.float32)
    later = np.full(sides, 1 / sides)
    for index in reversed(range(len(best))):
        trace = _TRACE_DECAY if was_followed[index] and index + 1 < len(best) else 0.0
        later = (1 - _HASTE) * (trace * later + (1 - trace) * best[index, :sides]) + _HASTE / sides
        # The bots' chances add up only nearly, and any excess would push every score up for ever.
        targets[index, :sides] = later / later.sum()
    return targets
