"""Dates as people and spreadsheets write them, in English and Czech."""

import datetime
import re
from collections.abc import Collection
from contextlib import suppress

from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr
from taulinor.storage.cards.card_columns import folded
from taulinor.words import listed

_MONTH_NAMES = (
    "january leden ledna",
    "february unor unora",
    "march brezen brezna",
    "april duben dubna",
    "may kveten kvetna",
    "june cerven cervna cvn",
    "july cervenec cervence cvc",
    "august srpen srpna",
    "september sept zari",
    "october rijen rijna",
    "november listopad listopadu",
    "december prosinec prosince",
)
_MONTHS = {
    word: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for word in (name, name[:3])
    if word != "cer"  # June or July
}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_CZECH_WEEKDAYS = "pondeli utery streda ctvrtek patek sobota nedele"
_PADDING = {
    *(day[:length] for day in _WEEKDAYS.split() for length in (3, 4, 9)),
    *(day[:length] for day in _CZECH_WEEKDAYS.split() for length in (2, 9)),
    *("st", "nd", "rd", "th", "of", "the", "at", "v"),
}
_TIME = re.compile(r"[\sT]\d\d?(:\d\d|\s?[ap]m\b).*", re.IGNORECASE)
_EXCELS_DAY_0 = datetime.date(1899, 12, 30)


def readings(value: object) -> dict[str, str]:
    """Each day that a date may mean, by the order of its parts: "dmy", "mdy" or "ymd". The key is
    "" for a form that has one reading only."""
    text = _TIME.sub("", str(value)[:100]).strip()
    if serial := re.fullmatch(r"([34]\d{4}|5[0-4]\d{3})([.,]\d+)?", text):  # a cell with no format
        return {"": (_EXCELS_DAY_0 + datetime.timedelta(int(serial[1]))).isoformat()}
    text = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text)
    words = map(folded, re.findall(r"[0-9]+|[^\W\d_]+", text))
    parts = [word for word in words if word not in _PADDING]
    if len(parts) != 3:
        return {}
    is_plain = len(parts[0]) == 4 and parts[0].isdigit()
    has_name = any(part in _MONTHS for part in parts)
    orders = ["ymd"] if is_plain else ["dmy", "mdy"] + ["ymd"] * ("-" in text and not has_name)
    found = {}
    for order in orders:
        year, month, day = (parts[order.index(part)] for part in "ymd")
        with suppress(ValueError, OverflowError):
            if len(year) in (2, 4) and len(day) <= 2:
                date = datetime.date(
                    int(year) + 2000 * (len(year) == 2), _MONTHS.get(month) or int(month), int(day)
                )
                found["" if is_plain or has_name else order] = date.isoformat()
    return found


def plain_date(value: object, orders: Collection[str] = ()) -> str:
    """As 2026-03-31. Slashes mean one thing in Britain and another in America, so they pass only
    where the numbers leave no doubt, or the `orders` that other dates have shown."""
    if not str(value or "").strip():
        return ""
    if not (found := readings(value)):
        raise TaulinorError(
            tr("must look like 2026-03-31 or 31.3.2026, not {value}.", value=quoted(value))
        )
    usual = ["dmy"] if re.search(r"\d\.\s*\d+\.", str(value)) else []
    days = {found[order] for order in orders or usual if order in found} or set(found.values())
    if len(days) > 1:
        raise TaulinorError(
            tr(
                "{value} could be {days}. Write one of these.",
                value=quoted(value),
                days=listed(sorted(days), last="or"),
            )
        )
    return days.pop()
