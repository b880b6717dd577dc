"""The errors and warnings that users see, and help in wording them."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches

from taulinor.language import tr

_LONGEST_QUOTE = 60
_MAX_CHOICES_LISTED = 16

_places: ContextVar[tuple[object, ...]] = ContextVar("places", default=())
_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


class TaulinorError(Exception):
    """A user's file, value or action cannot be used. The message says where and why."""

    places: tuple[object, ...] = ()  # outermost first; see `located`

    @property
    def problem(self) -> str:
        """The message without its places."""
        return super().__str__()

    def __str__(self) -> str:
        return placed(self.places, self.problem)

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a designer's notebook shows the message alone.
        return [str(self)]


class TaulinorWarning(UserWarning):
    """A reader has passed over, removed or guessed something. The message says where and what."""


def placed(places: Iterable[object], message: str) -> str:
    """A message with its places in front."""
    return ": ".join([*map(str, places), message])


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place (a file, a key, a field) in front of any error or warning raised inside."""
    token = _places.set((*_places.get(), place))
    try:
        yield
    except TaulinorError as error:
        error.places = (place, *error.places)
        raise error from None
    finally:
        _places.reset(token)


def warn(message: str) -> None:
    """Give a `TaulinorWarning`, or add it to the list of `collected_warnings`."""
    message = placed(_places.get(), message)
    if (collected := _collected.get()) is None:
        # Unlike `warnings.warn`, this shows no line of code, and tells of a file at every reading.
        warnings.warn_explicit(message, TaulinorWarning, "taulinor", 0)
    elif message not in collected:
        collected.append(message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The messages of this thread's warnings inside the block, which are then not shown."""
    messages: list[str] = []
    token = _collected.set(messages)
    try:
        yield messages
    finally:
        _collected.reset(token)


def quoted(value: object) -> str:
    """A user's value, short and printable enough for a one-line message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return tr("a huge number")
    if isinstance(value, dict | list):
        return tr("a table") if isinstance(value, dict) else tr("a list")
    text = "".join(letter if letter.isprintable() else "?" for letter in str(value)[:200])
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return f'"{text}"' if isinstance(value, str) else text


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A sentence to append to a message: the nearest choice, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    typed = word[:200].lower() if isinstance(word, str) else ""
    if nearest := get_close_matches(typed, by_lower_case, n=1):
        return " " + tr('Did you mean "{word}"?', word=by_lower_case[nearest[0]])
    if 0 < len(by_lower_case) <= _MAX_CHOICES_LISTED:
        return " " + tr("Choose from: {words}.", words=", ".join(by_lower_case.values()))
    return ""
