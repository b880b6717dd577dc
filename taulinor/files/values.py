"""Checks for single values. Each returns the clean value, or says what it should have been."""

import dataclasses
import numbers
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from taulinor.errors import TaulinorError, did_you_mean, located, quoted
from taulinor.language import tr

T = TypeVar("T")


@dataclass(frozen=True)
class Whole:
    """A whole number within limits; 3.0 and "3" count as 3."""

    low: int
    high: int

    def __call__(self, value: object) -> int:
        number = _as_whole(value)
        if number is None or not self.low <= number <= self.high:
            raise TaulinorError(
                tr(
                    "must be a whole number from {low:,} to {high:,}, not {value}.",
                    low=self.low,
                    high=self.high,
                    value=quoted(value),
                )
            )
        return number


def _as_whole(value: object) -> int | None:
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"\s*[+-]?[0-9]{1,30}\s*", value) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return (
        int(value) if isinstance(value, numbers.Integral) and not isinstance(value, bool) else None
    )


@dataclass(frozen=True)
class Choice:
    """One of a few words, in any letter case."""

    words: tuple[str, ...]

    def __call__(self, value: object) -> str:
        if isinstance(value, str):
            for word in self.words:
                if as_id(word) == as_id(value):
                    return word
        raise TaulinorError(
            tr(
                "{value} is not known.{hint}",
                value=quoted(value),
                hint=did_you_mean(value, self.words),
            )
        )


@dataclass(frozen=True)
class Text:
    """Words of a limited length, without control characters."""

    longest: int
    one_line: bool = True

    def __call__(self, value: object) -> str:
        if not isinstance(value, str):
            raise TaulinorError(
                tr("must be text in double quotes, not {value}.", value=quoted(value))
            )
        if len(value) > self.longest:
            raise TaulinorError(
                tr("is too long; the limit is {longest:,} characters.", longest=self.longest)
            )
        lines = [" ".join(line.split()) for line in value.splitlines()]
        text = (" " if self.one_line else "\n").join(lines).strip()
        # These cannot stand in an SVG or be saved as UTF-8.
        if odd := re.search("[\0-\x09\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]", text):
            raise TaulinorError(
                tr("holds an unprintable character (U+{code:04X}).", code=ord(odd[0]))
            )
        return unicodedata.normalize("NFC", text)


@dataclass(frozen=True)
class Several(Generic[T]):
    """A list of values without repeats; a single value counts as a list of one."""

    check: Callable[[object], T]

    def __call__(self, value: object) -> tuple[T, ...]:
        items: Iterable[object] = value if isinstance(value, list | tuple) else [value]
        return tuple(dict.fromkeys(self.check(item) for item in items))


def flag(value: object) -> bool:
    """True or false."""
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.strip().lower() in ("true", "false"):
        return value.strip().lower() == "true"
    raise TaulinorError(tr("must be true or false, not {value}.", value=quoted(value)))


@lru_cache(maxsize=1024)
def as_id(name: str) -> str:
    """The one spelling of a name that may be typed in several: 'Tau_Turma' is 'tau-turma'."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", name.strip().lower()))


def identifier(value: object) -> str:
    """The id of a card, nation or ability: one word, so that an action can name it."""
    name = as_id(Text(40)(value))
    if not re.fullmatch(r"\w[\w-]*", name):
        raise TaulinorError(
            tr("{value} cannot be an id; use letters, digits and hyphens.", value=quoted(value))
        )
    return name


def checked(check: Callable[[object], object], default: object = dataclasses.MISSING) -> Any:
    """A dataclass field whose value passes through `check`; see `Checked`."""
    return dataclasses.field(default=default, metadata={"check": check})


@dataclass(frozen=True)
class Checked:
    """A value that cleans and checks its fields, whether it comes from a file or from Python."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            if check := field.metadata.get("check"):
                with located(field.name):
                    object.__setattr__(self, field.name, check(getattr(self, field.name)))
