"""TOML as people type it, and the format version that every file carries."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from typing import Any

from taulinor.errors import TaulinorError, did_you_mean, located, quoted, warn
from taulinor.files.values import Whole, as_id
from taulinor.language import Message, Words, tr

_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff]")
_CURLY_QUOTES = re.compile("[“”„]")
_CAPITAL_BOOLEAN = re.compile(r"^([^=\n\"]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
# The parser needs quadratic time for a key with thousands of dots.
_DOTTED_KEY = r"(?:\.[ \t]*(?:[\w-]+|\"[^\"\n]*\"|'[^'\n]*')[ \t]*){40}"
# A wide map's row, ". F . F …", looks like such a key, so the search steps over text and comments.
_TEXT = r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*+"' r"|'''.*?'{3,5}|'[^'\n]*'"
_TOKENS = re.compile(
    rf"(?<![\w-])(?P<key>[\w-]++)[ \t]*+=[ \t]*+(?:(?P<text>{_TEXT})|(?P<dot>\d{{1,3}}\.000\b))"
    rf"|{_TEXT}|#[^\n]*|(?P<long_key>{_DOTTED_KEY})",
    re.DOTALL,
)
_OUR_KEY = re.compile(
    r"^\W{0,99}(format|name|title|map|base)\W{0,99}=", re.IGNORECASE | re.MULTILINE
)
_MAX_DOUBTS = 1_000
_PATH_KEYS = ("base", "board", "rules")
_ONE_LINE_KEYS = ("name", "title", *_PATH_KEYS)
_BACKSLASH = Message(
    'a backslash in text must be doubled; a Windows path may also be written "rules/my.toml"'
)
_STATEMENT = re.compile(rf"((?:{_TEXT}|[^#\n])*+)(#[^\n]*)?\n", re.DOTALL)

_PLAIN_CAUSES = {
    "Invalid value": Message("the value cannot be read; words need double quotes around them"),
    "Cannot overwrite a value": Message("this key is given twice"),
    "Cannot declare": Message("this table is given twice"),
    "Expected '=' after a key": Message(
        'a line needs the form key = value, or "#" before a comment'
    ),
    "Invalid statement": Message('a line needs the form key = value, or "#" before a comment'),
    "Expected newline": Message("something follows the value; a decimal comma or a stray quote?"),
    "Unterminated string": Message('the closing quotes (""" after a map) are missing'),
    "Illegal character '\\n'": Message("the closing quote is missing"),
    "Unescaped '\\'": _BACKSLASH,
    "Invalid hex value": _BACKSLASH,
}


def plain_spaces(text: str) -> str:
    """The text with no-break and other odd spaces made plain, and invisible marks gone."""
    return _INVISIBLE.sub("", _ODD_SPACES.sub(" ", text))


def parse(text: str, foreign: Words = "") -> tuple[dict[str, Any], str]:
    """The data, and the valid TOML that it was read from. `foreign` is the message for text that
    is nothing like one of our files."""
    if long_key := next((found for found in _TOKENS.finditer(text) if found["long_key"]), None):
        raise TaulinorError(tr("{line}: too many dots in a row of words.", line=_line_of(long_key)))
    failure = ""
    for attempt in _repairs(text):
        try:
            data = tomllib.loads(attempt)
            meant = _as_meant(attempt)
            return data if meant == attempt else tomllib.loads(meant), meant
        except tomllib.TOMLDecodeError as error:
            failure = _explained(str(error), attempt)
        except (RecursionError, ValueError):
            raise TaulinorError(
                tr("a value is nested too deeply, or a number is too long.")
            ) from None
    raise TaulinorError(foreign if foreign and not _OUR_KEY.search(text) else failure)


def _as_meant(text: str) -> str:
    """Valid TOML, with a warning wherever it says something else than its author seems to mean."""
    doubts = 0

    def meant(found: re.Match[str]) -> str:
        nonlocal doubts
        typed, key = found["text"] or "", as_key(found["key"] or "")
        escapes = {"b", "f", "r"} | ({"n", "t"} if key in _ONE_LINE_KEYS else set())
        slips = escapes.intersection(re.findall(r"\\(.)", typed))
        backslash = slips and key != "map" and typed[0] == '"' and typed[1:3] != '""'
        if not (backslash or found["dot"]):
            return found[0]
        doubts += 1
        with located(f"{_line_of(found)}, {quoted(found[0])}"):
            if doubts > _MAX_DOUBTS:
                raise TaulinorError(tr("too many values are in doubt. Mend those above first."))
            if found["dot"]:
                whole, _, zeros = found["dot"].partition(".")
                warn(
                    tr(
                        "this was read as {whole}. If it means thousands, write {whole}{zeros}.",
                        whole=whole,
                        zeros=zeros,
                    )
                )
                return found[0]
            if key in _PATH_KEYS:
                raise TaulinorError(f"{_BACKSLASH}.")
            warn(tr("this was read as it stands, but {backslash}.", backslash=_BACKSLASH))
        return re.sub(r'\\([\\"uU])|\\', lambda each: each[0] if each[1] else "\\\\", found[0])

    return _TOKENS.sub(meant, text)


def _line_of(found: re.Match[str]) -> str:
    return tr("line {number}", number=found.string.count("\n", 0, found.start()) + 1)


def _repairs(text: str) -> Iterator[str]:
    """The text as it is, then with what word processors do to it undone, mildest first."""
    yield text
    text = _CAPITAL_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), plain_spaces(text))
    yield text
    yield _CURLY_QUOTES.sub('"', text)


def _explained(message: str, text: str) -> str:
    cause = re.sub(r" \(at .*\)$", "", message)
    cause = next(
        (str(plain) for key, plain in _PLAIN_CAUSES.items() if cause.startswith(key)), cause
    )
    if place := re.search(r"at line (\d+), column (\d+)\)$", message):
        line = text.split("\n")[int(place[1]) - 1]
        before, at = line[: int(place[2]) - 1], line[int(place[2]) - 1 :][:1]
        if at.isalpha() and not at.isascii() and "=" not in before.rpartition("{")[2]:
            cause = tr('an id with accents needs double quotes around it, as in [nations."skřeti"]')
        elif re.match(r'\s*map\s*=(?!\s*""")', line, re.IGNORECASE) and line.count('"') != 2:
            cause = tr('the rows of a map need """ before them, on this line, and """ after them')
        return tr(
            "line {place}, {line}: {cause}.", place=place[1], line=quoted(line.strip()), cause=cause
        )
    return tr(
        "line {count}, at the end of the file: {cause}.",
        count=text.rstrip().count(chr(10)) + 1,
        cause=cause,
    )


def with_comments(text: str, typed: str) -> str:
    """TOML with the comments of an earlier version, each at its table or key. Those whose place
    has gone come first."""
    places = {place for place, _, _ in _statements(text)}
    above: dict[tuple[str, ...], list[str]] = {}
    beside: dict[tuple[str, ...], str] = {}
    waiting: list[str] = []
    for place, code, comment in _statements(typed):
        if place and place in places and place not in beside:
            above[place], beside[place], waiting = waiting, comment, []
        elif code.strip():
            waiting += [f"# {' '.join(code.split())}  {comment}"] if comment else []
            above.setdefault((), []).extend(waiting)
            waiting = []
        elif comment:
            waiting.append(comment)
    lines = above.pop((), [])
    for place, code, _ in _statements(text):
        lines += [*above.get(place, []), f"{code}  {beside.get(place, '')}".rstrip()]
    return "\n".join([*lines, *waiting, ""])


def _statements(text: str) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """For each line of valid TOML: the table or key that it gives, its code, and its comment."""
    table: tuple[str, ...] = ()
    for code, comment in _STATEMENT.findall(text.rstrip() + "\n"):
        words = tuple(map(as_key, re.findall(r"\w[\w -]*", code.partition("=")[0])))
        if code.lstrip().startswith("["):
            table, words = words, ()
        yield table + words if code.strip() else (), code, comment


def as_key(name: str) -> str:
    """The one spelling of a key: 'Hand-Limit' is 'hand_limit'."""
    return as_id(name).replace("-", "_")


def entries(table: object, spelling: Callable[[str], str]) -> dict[str, Any]:
    """A table with its keys in their one spelling."""
    if not isinstance(table, dict):
        raise TaulinorError(
            tr("must be a table with a [heading] of its own, not {table}.", table=quoted(table))
        )
    clean: dict[str, Any] = {}
    for key, value in table.items():
        name = spelling(str(key))
        if name in clean:
            raise TaulinorError(tr("{key} is given twice, in two spellings.", key=quoted(key)))
        clean[name] = value
    return clean


def known_keys(table: object, known: Collection[str]) -> dict[str, Any]:
    """A table in which a misspelt key is an error, not a value that is silently left out."""
    clean = entries(table, as_key)
    for key in clean:
        if key not in known:
            raise TaulinorError(
                tr(
                    "the key {key} is not known.{hint}",
                    key=quoted(key),
                    hint=did_you_mean(key, known),
                )
            )
    return clean


def top_level(data: dict[str, Any], known: Collection[str], newest: int) -> dict[str, Any]:
    """A file's own keys, once its format version is known to be one that we can read."""
    version = entries(data, as_key).get("format")
    if version is not None:
        check_format(version, newest)
    clean = known_keys(data, ["format", *known])
    if clean.pop("format", None) is None:
        raise TaulinorError(
            tr(
                'the key "format" is missing. Put format = {newest} on the first line.',
                newest=newest,
            )
        )
    return clean


def check_format(version: object, newest: int) -> None:
    """Refuse a file from a later release before misreading it."""
    with located("format"):
        if Whole(1, 9999)(version) > newest:
            raise TaulinorError(
                tr(
                    "format {version} needs a newer Taulinor; this one reads up to format "
                    "{newest}.",
                    version=version,
                    newest=newest,
                )
            )
