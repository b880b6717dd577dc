"""A practice: networks that have been trained on one design, and the file that holds them."""

import dataclasses
import hashlib
import math
import numbers
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import tomlkit

from taulinor.bots.learned.networks import SHAPES, Arrays
from taulinor.errors import TaulinorError, quoted
from taulinor.files import toml
from taulinor.files.archive import unzipped, zipped
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, decode, opened, require_size, require_suffix, write_file
from taulinor.files.values import Checked, Several, Text, Whole, checked, flag
from taulinor.language import Message, tr
from taulinor.words import listed

FORMAT, SUFFIX, MAX_BYTES = 1, ".practice", 8_000_000
# Raise it when the networks' shapes or the meaning of an input change, so that weights from
# before are not played by.
NETWORKS_VERSION = 1
MAX_EFFORT = 100

_ABOUT, _WEIGHTS, _DESIGN = "practice.toml", "weights.bin", "design.bin"
_COUNT = Whole(0, 2**63 - 1)
_TABLE_WORDS = {
    "duel": Message("duel"),
    "teams": Message("teams"),
    "three": Message("three"),
    "four": Message("four"),
}
_DAMAGED = Message("this is not a practice, or it was only partly copied.")


def _share(value: object) -> float:
    if isinstance(value, int | float) and 0 <= value <= 1:
        return float(value)
    raise TaulinorError(tr("must lie between 0 and 1, not {value}.", value=quoted(value)))


def checked_effort(effort: object) -> float:
    """How long to practise, where 1 is the usual."""
    if isinstance(effort, numbers.Real) and 0 < float(effort) <= MAX_EFFORT:
        return float(effort)
    raise TaulinorError(
        tr(
            "must be above 0 and at most {limit}, not {effort}.",
            limit=MAX_EFFORT,
            effort=quoted(effort),
        )
    )


@public
@dataclass(frozen=True, repr=False, eq=False)
class Practice(Checked):
    """What the bots have learned of one design. Pass it wherever a `bot` is wanted.

    `board` and `rules` are the design's names, and `positions` is how many were played in all.
    `score` is what these networks won of so many `games` against those that they began as, a half
    being even. A `partial` practice was stopped early. One that went on from another has the lesser
    `effort` of the two. Two are equal if their weights are.
    """

    weights: bytes  # 16-bit floats, in the order of `SHAPES`
    design: bytes  # see `studies.practices.marks_of`
    board: str
    rules: str
    tables: tuple[str, ...] = checked(Several(Text(20)), ())
    positions: int = checked(_COUNT, 0)
    score: float = checked(_share, 0.5)
    games: int = checked(_COUNT, 0)
    partial: bool = checked(flag, False)
    version: int = checked(_COUNT, NETWORKS_VERSION)
    effort: float = checked(checked_effort, 1.0)

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the weights."""
        return hashlib.sha256(self.weights).hexdigest()[:16]

    def save(self, path: PathLike, overwrite: bool = False) -> Path:
        """Write it to a .practice file, whose path will then do as a `bot` too."""
        require_suffix(path, SUFFIX, tr("that is how a practice is known"))
        return write_file(path, practice_bytes(self), overwrite=overwrite)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Practice) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        tables = listed(_TABLE_WORDS.get(each, each) for each in self.tables)
        said = [
            tr(
                "The bots have practised {board} with the rules {rules} ({tables}).",
                board=quoted(self.board),
                rules=quoted(self.rules),
                tables=tables,
            )
        ]
        if self.partial:
            said.append(tr("It was stopped early."))
        if self.games:
            luck = 100 / self.games**0.5  # two standard errors, at most
            said.append(
                tr(
                    "They now score {score:.0%} ±{luck:.0f} against their former selves, in "
                    "{games:,} games by a short search.",
                    score=self.score,
                    luck=luck,
                    games=self.games,
                )
            )
        else:
            said.append(tr("They found nothing better, so they play as they did before."))
        return " ".join(said)


def weights_of(arrays: Arrays) -> bytes:
    """The arrays as a practice holds them."""
    return b"".join(arrays[name].astype("<f2").tobytes() for name in SHAPES)


def arrays_of(practice: Practice) -> Arrays:
    """A practice's weights, as new arrays."""
    if practice.version != NETWORKS_VERSION:
        raise TaulinorError(
            tr("This practice is from a version of Taulinor with other networks. Practise again.")
        )
    numbers = np.frombuffer(practice.weights, "<f2").astype(np.float32)
    ends = np.cumsum([math.prod(shape) for shape in SHAPES.values()])
    parts = zip(SHAPES.items(), np.split(numbers, ends[:-1]), strict=True)
    return {name: part.reshape(shape) for (name, shape), part in parts}


def practice_bytes(practice: Practice) -> bytes:
    """The content of a practice's file, which is a zip file."""
    about = dataclasses.asdict(practice)
    files = {_WEIGHTS: about.pop("weights"), _DESIGN: about.pop("design")}
    return zipped({_ABOUT: tomlkit.dumps({"format": FORMAT, **about}).encode(), **files})


def read_practice(content: bytes) -> Practice:
    """The practice in a file with this content."""
    require_size(content, MAX_BYTES)
    try:
        files = unzipped(content, 8, MAX_BYTES, _DAMAGED)
        about, weights, design = (files[name] for name in (_ABOUT, _WEIGHTS, _DESIGN))
    except Exception:  # zipfile and zlib have no common class for a damaged file
        raise TaulinorError(_DAMAGED) from None
    names = [each.name for each in dataclasses.fields(Practice)][2:]
    keys = toml.top_level(toml.parse(decode(about))[0], names, FORMAT)
    board, rules = (Text(200)(keys.pop(key, "")) for key in ("board", "rules"))
    practice = Practice(weights, design, board, rules, **keys)
    size = 2 * sum(map(math.prod, SHAPES.values()))
    if len(design) % 8 or (
        practice.version == NETWORKS_VERSION
        and not (len(weights) == size and np.isfinite(np.frombuffer(weights, "<f2")).all())
    ):
        raise TaulinorError(_DAMAGED)
    return practice


@public
def load_practice(path: PathLike) -> Practice:
    """A practice that was saved."""
    with opened(user_path(path)) as file:
        return read_practice(file.read(MAX_BYTES + 1))
