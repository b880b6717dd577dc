"""The `.study` file: a TOML header, a zero byte, any practices, the games, and a checksum.

The header has `format`, `version`, `schedule`, `games`, `wanted`, `margin` and the whole `plan`.
Its `practices` gives the lengths of their files, and a style names its own by a hash of the
weights. The games are one zlib stream of the columns seed, ending, winning_side, rounds and
actions, as little-endian 64-bit integers: every game's first byte, then every game's second, and so
on. The checksum is the CRC-32 of all before it, little-endian.

Game n has line-up n of the plan's repeating block, and `schedule` is a hash of that block. A study
of another schedule is refused, as its games would be credited to the wrong seats.
"""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tomlkit

from taulinor.bots.fixtures import Result
from taulinor.bots.practice.model import practice_bytes, read_practice
from taulinor.engine.jit.packing import Packed, dtype_of
from taulinor.engine.records import PLAYING, UNFINISHED
from taulinor.errors import TaulinorError, located
from taulinor.files import toml
from taulinor.files.text import MAX_FILE_BYTES, decode, opened
from taulinor.files.values import Text, Whole
from taulinor.language import Message, tr
from taulinor.studies.plan import MAX_GAMES, Plan
from taulinor.studies.plan_data import plan_data, practices_in, read_plan
from taulinor.studies.versions import read_version

FORMAT = 3
SUFFIX = ".study"
COLUMNS = ("seed", "ending", "winning_side", "rounds", "actions")

_OPENING = b"# A Taulinor study. Do not edit it.\n"
_KEYS = ("version", "schedule", "games", "wanted", "margin", "plan", "practices")
_MAX_GAMES = 2 * MAX_GAMES  # rounding up to whole blocks can pass the limit
_MAX_HEADER_BYTES = 2 * MAX_FILE_BYTES
MAX_BYTES = 400_000_000
_DAMAGED = Message("this study is damaged: it was edited, or only partly copied.")


class Saved(NamedTuple):
    """What the file holds, in the order of `Study`'s arguments."""

    plan: Plan
    results: Packed
    margin: float
    wanted: int
    version: str


def encode(saved: Saved) -> bytes:
    """The file's content."""
    plan = saved.plan
    if plan.only:
        raise TaulinorError(tr("This is only a first look at some of the seatings. Save it later."))
    practices = [practice_bytes(each) for each in practices_in(plan)]
    header = {
        "format": FORMAT,
        "version": saved.version,
        "schedule": saved.plan.schedule,
        "games": len(saved.results),
        "wanted": saved.wanted,
        "margin": saved.margin,
        "practices": list(map(len, practices)),
        "plan": plan_data(saved.plan),
    }
    parts, packer = (
        [_OPENING, tomlkit.dumps(header).encode(), b"\0", *practices],
        zlib.compressobj(1),
    )
    for name in COLUMNS:
        # All the first bytes, then all the second: the unused high bytes then shrink to nothing.
        planes = saved.results[name].astype("<i8").view(np.uint8).reshape(-1, 8).T
        parts.append(packer.compress(planes.tobytes()))
    content = b"".join([*parts, packer.flush()])
    return content + _checksum(content)


def check_header(content: bytes) -> None:
    """Refuse content whose plan would not be read, such as one with a bot's impossible values."""
    header, _, rest = content.partition(b"\0")
    _plan_and_games(toml.parse(decode(header, _MAX_HEADER_BYTES))[0], rest)


def _plan_and_games(keys: dict[str, Any], rest: bytes) -> tuple[Plan, bytes]:
    """The plan with its practices, and what follows those."""
    with located("practices"):
        sizes, practices = keys.get("practices", []), []
        if not isinstance(sizes, list) or len(sizes) > 2:
            raise TaulinorError(_DAMAGED)
        for size in map(Whole(1, MAX_BYTES), sizes):
            practices.append(read_practice(rest[:size]))
            rest = rest[size:]
    return read_plan(keys.get("plan"), practices), rest


def is_study(path: Path) -> bool:
    """Whether the file is meant as a study, by its name or its first line."""
    with suppress(OSError, ValueError):
        if path.suffix != SUFFIX and path.is_file():
            with path.open("rb") as file:
                return file.read(len(_OPENING)) == _OPENING
    return path.suffix == SUFFIX


def read_study(path: Path) -> Saved:
    """The checked content of a file. Errors name the file."""
    with opened(path) as file:
        if file.read(len(_OPENING)) != _OPENING:
            raise TaulinorError(tr("this is not a saved study."))
        if path.stat().st_size > MAX_BYTES:
            raise TaulinorError(_DAMAGED)
        content = _OPENING + file.read()
    with located(path):
        return decoded(content)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "little")


def decoded(content: bytes) -> Saved:
    """What a file with this content holds."""
    header, _, packed = content[:-4].partition(b"\0")
    try:
        data = toml.parse(decode(header, _MAX_HEADER_BYTES))[0]
    except TaulinorError:
        raise TaulinorError(_DAMAGED) from None
    toml.check_format(data.get("format"), FORMAT)  # first, as a later one may be summed otherwise
    if content[-4:] != _checksum(content[:-4]):
        raise TaulinorError(_DAMAGED)
    keys = toml.top_level(data, _KEYS, FORMAT)
    plan, packed = _plan_and_games(keys, packed)
    if keys.get("schedule", plan.schedule) != plan.schedule:
        # The file does not say who sat where, so every game would be credited to the wrong seats.
        raise TaulinorError(
            tr(
                "this study was played by a Taulinor that seats the players in another order, so "
                "its games would be misread. Open it with that version."
            )
        )
    with located("games"):
        games = Whole(1, _MAX_GAMES)(keys.get("games"))
    with located("wanted"):
        wanted = Whole(games, _MAX_GAMES)(keys.get("wanted"))
    with located("version"):
        version = read_version(Text(200)(keys.get("version")), plan)
    results = _unpacked(packed, games)
    if games % len(plan.lineups) or not _is_possible(results, plan):
        raise TaulinorError(_DAMAGED)
    return Saved(plan, results, keys.get("margin", 0), wanted, version)


def _unpacked(packed: bytes, games: int) -> Packed:
    size, unpacker = 8 * games * len(COLUMNS), zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, size + 1)
    except zlib.error:
        raise TaulinorError(_DAMAGED) from None
    if len(data) != size or not unpacker.eof:
        raise TaulinorError(_DAMAGED)
    results = np.zeros(games, dtype_of(Result))
    columns = np.frombuffer(data, np.uint8).reshape(len(COLUMNS), 8, games)
    for name, planes in zip(COLUMNS, columns, strict=True):
        results[name] = np.ascontiguousarray(planes.T).view("<i8").ravel()
    return results


def _is_possible(results: Packed, plan: Plan) -> bool:
    ending, side = results["ending"], results["winning_side"]
    decided = (ending > PLAYING) & (ending < UNFINISHED) & (side >= 0) & (side < plan.sides)
    counts = all(results[name].min() >= 0 for name in ("seed", "rounds", "actions"))
    return counts and bool((decided | ((ending == UNFINISHED) & (side == -1))).all())
