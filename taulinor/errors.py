"""The errors that users see, and help in wording them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_LONGEST_QUOTE = 60
_MAX_CHOICES_LISTED = 16


class TaulinorError(Exception):
    """A user's file, value or action cannot be used. The message says where and why."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a designer's notebook shows the message alone.
        return [str(self)]


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place (a file, a key, a field) in front of any error raised inside."""
    try:
        yield
    except TaulinorError as error:
        raise type(error)(f"{place}: {error}") from None


def quoted(value: object) -> str:
    """A user's value, short and printable enough for a one-line message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    text = "".join(letter if letter.isprintable() else "?" for letter in str(value)[:200])
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return f'"{text}"' if isinstance(value, str) else text


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A sentence to append to a message: the nearest choice, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    typed = word[:200].lower() if isinstance(word, str) else ""
    if nearest := get_close_matches(typed, by_lower_case, n=1):
        return f' Did you mean "{by_lower_case[nearest[0]]}"?'
    if 0 < len(by_lower_case) <= _MAX_CHOICES_LISTED:
        return f" Choose from: {', '.join(by_lower_case.values())}."
    return ""
