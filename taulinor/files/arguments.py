"""The public boundary: each argument is held to its annotation before the call begins.

This settles the kind of a value. Its range is for `values`, which checks files too.
"""

import inspect
import numbers
import reprlib
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, wraps
from itertools import islice
from types import UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from taulinor.errors import TaulinorError, did_you_mean, located, quoted
from taulinor.files.values import flag
from taulinor.language import Message, Words, tr
from taulinor.words import listed

Public = TypeVar("Public", bound=Callable[..., Any])

_WORDS: dict[str, Words] = {
    "str": Message("text"),
    "PathLike": Message("a path"),
    "NoneType": "None",
    "DesignView": Message("an editor or a workshop"),
    "Study": Message("a result of fairness() or load_study()"),
    "Sweep": Message("a result of sweep()"),
}


class WrongCall(TaulinorError, TypeError):
    """An argument is missing, unknown or of the wrong kind."""


class _Kind(NamedTuple):
    """What an annotation allows, as a test and in words."""

    fits: Callable[[Any], bool]
    words: Callable[[], str]  # kinds are kept, and the language may change


def public(call: Public) -> Public:
    """Check the arguments of a function, or of a class's constructor and public methods."""
    if not inspect.isclass(call):
        return _checking(call)  # type: ignore[return-value]
    for name, member in list(vars(call).items()):
        if name == "__init__" or not name.startswith("_"):
            if isinstance(member, classmethod):
                setattr(call, name, classmethod(_checking(member.__func__)))
            elif inspect.isfunction(member):
                setattr(call, name, _checking(member))
    return call


def _checking(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*arguments: Any, **by_name: Any) -> Any:
        by_place = list(arguments)
        for place, name, kind in _parameters(function):
            given: Any
            given, key = (by_place, place) if place < len(by_place) else (by_name, name)
            if (given is by_name and name not in by_name) or (kind and kind.fits(given[key])):
                continue
            with located(name):
                if kind:
                    raise WrongCall(
                        tr(
                            "must be {kind}, not {given}. The call is {usage}.",
                            kind=kind.words(),
                            given=_described(given[key]),
                            usage=_usage(function),
                        )
                    )
                given[key] = _as_flag(given[key])
        try:
            return function(*by_place, **by_name)
        except TypeError:
            try:  # only now, since it is slow
                signature.bind(*by_place, **by_name)
            except TypeError as error:
                unknown = [name for name in by_name if name not in signature.parameters]
                hint = did_you_mean(unknown[0], _names(function)) if unknown else ""
                raise WrongCall(f"{_usage(function)}: {error}.{hint}") from None
            raise

    return checked


def _as_flag(value: Any) -> bool:
    """Programs also say 0, 1, None or NumPy's True; but "no" must not count as true."""
    is_number = isinstance(value, int) or getattr(value, "shape", None) == ()
    return bool(value) if value is None or (is_number and value in (0, 1)) else flag(value)


@cache
def _parameters(function: Callable[..., Any]) -> list[tuple[int, str, _Kind | None]]:
    """The place, name and kind of each; a flag has no kind. Annotations can be read only once
    everything is loaded."""
    hints, every = get_type_hints(function), list(inspect.signature(function).parameters)
    places = {name: every.index(name) for name in _names(function, by_place=True)}
    return [
        (places.get(name, sys.maxsize), name, None if hints[name] is bool else _kind(hints[name]))
        for name in _names(function)
    ]


def _kind(hint: Any) -> _Kind:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, UnionType):
        kinds = [_kind(part) for part in parts]
        tests = [kind.fits for kind in kinds]
        told = [kind for kind in kinds if kind.words() != "None" or kinds[2:]]
        return _Kind(
            lambda value: any(test(value) for test in tests),
            lambda: listed((kind.words() for kind in told), last="or"),
        )
    if origin in (int, float):  # "3" counts, as in a file
        return _Kind(lambda value: isinstance(value, numbers.Real | str), Message("a number"))
    if origin is Mapping:
        key, each = map(_kind, parts)
        return _Kind(
            lambda v: isinstance(v, Mapping) and all(key.fits(k) and each.fits(v[k]) for k in v),
            lambda: tr(
                "a dictionary from {keys} to {values}", keys=key.words(), values=each.words()
            ),
        )
    if origin is tuple and ... not in parts:
        each = _kind(parts[0])
        return _Kind(
            lambda v: isinstance(v, tuple | list) and len(v) == 2 and all(map(each.fits, v)),
            lambda: tr("a pair of {kind}", kind=each.words()),
        )
    if origin in (list, tuple, Sequence, Collection, Iterable):
        each = _kind(parts[0])
        return _Kind(
            lambda value: _holds(value, each),
            lambda: tr("a list, each item {kind}", kind=each.words()),
        )
    if origin is Any or not inspect.isclass(origin):
        return _Kind(lambda value: True, Message("a value"))
    name = origin.__name__
    return _Kind(lambda v: isinstance(v, origin), lambda: str(_WORDS.get(name) or _a(name)))


def _holds(items: object, each: _Kind) -> bool:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        return False
    # A generator would be used up by looking, and a range may be all but endless.
    return not isinstance(items, Collection) or all(map(each.fits, islice(items, 10_000)))


def _described(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, numbers.Real | None):
        return quoted(value)
    if isinstance(value, list | tuple | set | dict):
        return reprlib.repr(value)
    return _a(type(value).__name__)


def _a(noun: str) -> str:
    return tr("an {kind}", kind=noun) if noun[0] in "AEIOUaeiou" else tr("a {kind}", kind=noun)


def _names(function: Callable[..., Any], by_place: bool = False) -> list[str]:
    return [
        name
        for name, each in inspect.signature(function).parameters.items()
        if name not in ("self", "cls") and not name.startswith("_")
        if each.kind is each.POSITIONAL_OR_KEYWORD
        or (each.kind is each.KEYWORD_ONLY and not by_place)
    ]


def _usage(function: Callable[..., Any]) -> str:
    names = _names(function, by_place=True)
    if names != _names(function):
        names.append("…")
    return f"{function.__qualname__.removesuffix('.__init__')}({', '.join(names)})"
