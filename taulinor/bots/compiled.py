"""Bots laid out for their compiled entry point, to play whole games or one turn at a time."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import lru_cache

from taulinor.bots.distances import distances_of
from taulinor.bots.fixtures import Fixture, Result, start_game
from taulinor.bots.heuristic.kernel import HEURISTIC_GAMES
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.learned.search import Search
from taulinor.bots.observer import Tally
from taulinor.bots.styles import Style
from taulinor.bots.traces import Trace
from taulinor.engine.chance import BOT_STREAM, Stream, seed_stream
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import Packed, none_of, pack, zeros_of
from taulinor.engine.layout import Layout
from taulinor.engine.records import NOBODY, PLAYING, Table

_NO_GAMES = none_of(Fixture), none_of(Result), 0, 0
NO_TALLY, NO_TRACES = none_of(Tally), none_of(Trace)


def kernel_of(style: Style) -> Kernel:
    """The entry point that plays a built-in style."""
    return PLAY_GAMES if style.has_networks else HEURISTIC_GAMES


@lru_cache(maxsize=2)
def packed_distances(layout: Layout) -> Packed:
    """The board's distances for compiled code, which only reads it."""
    return pack(distances_of(layout))


@lru_cache(maxsize=4)
def packed_networks(*styles: Style) -> Packed:
    """Each style's weights for compiled code, which only reads them."""
    return pack(*(style.networks() for style in styles))


class CompiledBots:
    """A bot for each style; they must share a kernel. Each thread needs its own."""

    def __init__(self, styles: Sequence[Style], layout: Layout) -> None:
        self._kernel, self._distances = kernel_of(styles[0]).load(), packed_distances(layout)
        self.bots = pack(*(style.new_state() for style in styles))
        self._equipment: tuple[Packed, ...] = ()
        if styles[0].has_networks:
            different = list(dict.fromkeys(styles))
            self.bots["networks"] = [different.index(style) for style in styles]
            self._equipment = packed_networks(*different), zeros_of(Search)

    def play_games(
        self,
        table: Packed,
        fixtures: Packed,
        results: Packed,
        seed: int,
        start: int,
        tally: Packed = NO_TALLY,
        traces: Packed = NO_TRACES,
    ) -> None:
        """Fill `results` with a study's games from number `start`. Only bots with networks fill a
        `tally` or `traces`."""
        extra = (*self._equipment, tally, traces) if self._equipment else ()
        self._kernel(table, self._distances, self.bots, fixtures, results, seed, start, *extra)

    def move_to(self, layout: Layout) -> None:
        """Play on another board from now on."""
        self._distances = pack(distances_of(layout))

    def take_turn(self, table: Packed) -> None:
        """The first bot plays the rest of this turn."""
        self.play_games(table, *_NO_GAMES)

    def set_stream(self, stream: Stream) -> None:
        """Give the first bot its luck."""
        self.bots["stream"][0] = astuple(stream)


def deal(table: Table, packed: Packed, fixture: Fixture, seed: int) -> None:
    """Start a game on `table`, and bring `packed`, a copy of it, up to date."""
    start_game(table, fixture, blank(Stream), seed)
    seats = [table.seats[seat] for seat in range(table.player_count)]
    packed["seats"][0, : len(seats)] = pack(*seats)
    packed["state"], packed["owner_at"] = pack(table.state), NOBODY


def play_by_turns(
    table: Table, packed: Packed, fixture: Fixture, seed: int, bots: Sequence[CompiledBots]
) -> tuple[int, ...]:
    """One game between bots that share no kernel, as a `Result`. `bots` go by the fixture's
    numbers."""
    deal(table, packed, fixture, seed)
    stream = blank(Stream)
    for entry in fixture.entries:
        seed_stream(stream, seed, BOT_STREAM + entry.corner)
        bots[entry.bot].set_stream(stream)
    state = packed["state"][0]
    while state["ending"] == PLAYING:
        bots[fixture.entries[state["turn"]].bot].take_turn(packed)
    return seed, *(int(state[key]) for key in ("ending", "winning_side", "round", "actions_taken"))
