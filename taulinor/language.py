"""The language that the suite speaks, and its messages in that language.

A message is a whole English sentence or label with named places: `tr("Open {name}", name=…)`.
`{games:# game|# games}` picks a form by a number; Czech has three, for 1, for 2 to 4 and for the
rest. The translations are the gettext catalogues in `locale`; see docs/extending.md.
"""

import gettext
import numbers
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "cs": "Čeština"}
KEY = "key"  # the context of a file's keys, said in words
SHIPPED = "shipped"  # the context of the names and notes in the suite's own files

# In Czech, a line never ends after a word of one letter, nor between a number and its unit.
_UNBROKEN = re.compile(r"(?<=(?<![\w’'-])[aikosuvzAIKOSUVZ#]) |(?<=\d) (?=%)")

Given = ParamSpec("Given")
Made = TypeVar("Made")

_chosen = ""
_borrowed: ContextVar[str] = ContextVar("language", default="")


def known_language(name: str) -> str | None:
    """The code of the language that "cs", "cs-CZ" or "cs_CZ.UTF-8" names, if the suite has it."""
    code = re.split(r"[-_.]", name.strip().lower())[0]
    return code if code in LANGUAGES else None


def current_language() -> str:
    """The one that was chosen, or else TAULINOR_LANG's, or else English."""
    named = os.environ.get("TAULINOR_LANG")
    return _borrowed.get() or _chosen or (named and known_language(named)) or ENGLISH


def choose_language(code: str) -> None:
    """Speak this language from now on, in every thread."""
    global _chosen
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak this language inside the block, in this thread alone."""
    token = _borrowed.set(code)
    try:
        yield
    finally:
        _borrowed.reset(token)


class Message:
    """A message that is translated when it is shown: by `str`, or by a call with any further
    values. A `context` tells apart two meanings of the same English."""

    __slots__ = ("_context", "_english", "_values")

    def __init__(self, english: str, context: str | None = None, /, **values: object) -> None:
        self._english, self._context, self._values = english, context, values

    def __call__(self, /, **more: object) -> str:
        text, values = self._english, self._values | more
        if (code := current_language()) != ENGLISH:
            text = _catalogue(code).texts.get((self._context, text), text)
        return filled(text, **values) if values else text

    def __repr__(self) -> str:
        return f"Message({self._english!r})"

    def __str__(self) -> str:
        return self()


Words: TypeAlias = str | Message


def tr(english: str, /, **values: object) -> str:
    """A message in the current language. The values are never read as a message."""
    return Message(english)(**values)


def filled(text: str, /, **values: object) -> str:
    """A message that is translated already, with the values in its places."""
    return _FORMATTER.vformat(text, (), values)


def translatable(english: str) -> str:
    """Marks a word that stays English in tables and files. `tr` translates it for the screen."""
    return english


def in_english(words: Words) -> str:
    """For a key of a table or a file, whatever the current language."""
    with speaking(ENGLISH):
        return str(words)


def shipped_text(text: str) -> str:
    """The translation of a name or note that the suite ships; any other stays as it is."""
    return Message(text, SHIPPED)()


def numeral(value: Any, spec: str = ",") -> str:
    """A number as `format` gives it, with the current language's signs: '1,234.5' or '1 234,5'."""
    text, code = format(value, spec), current_language()
    return text if code == ENGLISH else text.translate(_catalogue(code).signs)


def cached_by_language(size: int) -> Callable[[Callable[Given, Made]], Callable[Given, Made]]:
    """As `lru_cache`, for a function whose result has words in it."""

    def decorate(function: Callable[Given, Made]) -> Callable[Given, Made]:
        kept: Any = lru_cache(size)(lambda _, /, *given, **named: function(*given, **named))
        return wraps(function)(lambda *given, **named: kept(current_language(), *given, **named))

    return decorate


def catalogue_file(code: str) -> Path:
    """Where a language's translations are kept."""
    return Path(__file__).parent / "locale" / f"{code}.po"


class _Catalogue(NamedTuple):
    texts: dict[tuple[str | None, str], str]
    plural_form: Callable[[int], int]
    signs: dict[int, str]


@cache
def _catalogue(code: str) -> _Catalogue:
    from babel.messages.pofile import read_po  # English needs none of this
    from babel.numbers import get_decimal_symbol, get_group_symbol

    with catalogue_file(code).open("rb") as file:
        read = read_po(file)
    texts = {
        (each.context, str(each.id)): _UNBROKEN.sub("\xa0", str(each.string))
        for each in read
        if each.id and each.string
    }
    signs = {".": get_decimal_symbol(code), ",": get_group_symbol(code), "%": "\xa0%"}
    return _Catalogue(texts, gettext.c2py(read.plural_expr), str.maketrans(signs))


class _Counting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
            return numeral(value, format_spec) if is_number else format(value, format_spec)
        forms, code = format_spec.split("|"), current_language()
        form = int(value != 1) if code == ENGLISH else _catalogue(code).plural_form(int(value))
        return forms[min(form, len(forms) - 1)].replace("#", numeral(value))


_FORMATTER = _Counting()
