"""Random numbers that are the same interpreted and compiled: sfc32, masked inside 64 bits."""

from dataclasses import dataclass

from taulinor.engine.jit.dual import jitable

MAX_SEED = 2**63 - 1

# One seed feeds separate streams, so that changing one deck or bot leaves the others' luck alone.
DECK_STREAM, BOT_STREAM, STARTER_STREAM, FIRST_GAME_STREAM = 0, 4, 8, 16

_MASK = 0xFFFFFFFF


@dataclass(slots=True)
class Stream:
    """The generator's state."""

    a: int
    b: int
    c: int
    counter: int


@jitable
def seed_stream(stream: Stream, seed: int, purpose: int) -> None:
    """Start the stream that a seed gives for one purpose."""
    stream.a = purpose & _MASK
    stream.b = seed & _MASK
    stream.c = (seed >> 32) & _MASK
    stream.counter = 1
    for _ in range(16):
        next_bits(stream)


@jitable
def next_bits(stream: Stream) -> int:
    """32 random bits."""
    bits = (stream.a + stream.b + stream.counter) & _MASK
    stream.counter = (stream.counter + 1) & _MASK
    stream.a = stream.b ^ (stream.b >> 9)
    stream.b = (stream.c + (stream.c << 3)) & _MASK
    stream.c = (((stream.c << 21) | (stream.c >> 11)) + bits) & _MASK
    return bits


@jitable
def below(stream: Stream, count: int) -> int:
    """One of 0 … count − 1."""
    return (next_bits(stream) * count) >> 32


@jitable
def fraction(stream: Stream) -> float:
    """A number from 0 up to 1."""
    return next_bits(stream) * (1.0 / 4294967296.0)


@jitable
def next_seed(stream: Stream) -> int:
    """A new seed of 48 bits, which JSON and spreadsheets keep exactly."""
    high = next_bits(stream) >> 16
    return (high << 32) | next_bits(stream)


@jitable
def game_seed(stream: Stream, study_seed: int, number: int) -> int:
    """The seed of a study's game, whichever thread plays it. Uses `stream` as scratch."""
    seed_stream(stream, study_seed, FIRST_GAME_STREAM + number)
    return next_seed(stream)
