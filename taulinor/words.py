"""Small pieces of wording shared by messages, summaries and pictures."""

from collections.abc import Iterable

from taulinor.language import (
    Message,
    Words,
    numeral,
    tr,
)

BOT_LABELS = {
    "basic": Message("Easy"),
    "learned": Message("Normal"),
    "search": Message("Hard"),
    "practised:40": Message("Hardest"),
}
_LISTS = {
    "and": Message("{first} and {last}"),
    "clause": Message("{first}, and {last}"),
    "or": Message("{first} or {last}"),
    "nor": Message("{first} or {last}", "after a denial"),
}
BOT_WORDS = BOT_LABELS | {
    "random": Message("Random"),
    "heuristic": Message("Rule-of-thumb"),
    "quick-search": Message("Fairly hard"),
    "practised": Message("Practised"),
    "practised:6": Message("Brisk practised"),
    "practised:1": Message("Hasty practised"),
}


def listed(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    """'a, b and c'; a long list ends in 'and 5 more'. `last` is "and", "or", "nor" after a
    denial, or "clause" for ", and"."""
    words = list(map(str, items))
    if len(words) > most:
        words = [*words[: most - 1], tr("{count:,} more", count=len(words) - most + 1)]
    if len(words) < 2:
        return "".join(words)
    return _LISTS[last](first=", ".join(words[:-1]), last=words[-1])


def capitalised(words: Words) -> str:
    """With a capital first letter, and the rest as it is."""
    return str(words)[:1].upper() + str(words)[1:]


def bot_label(name: str) -> str:
    """What a bot is called on screen."""
    return str(BOT_WORDS.get(name, name))


def plus_minus(doubt: float) -> str:
    """How far a share may be off, in whole points: '±4'. It is never shown as nothing."""
    return f"±{max(round(100 * doubt), 1)}"


def share_and_doubt(share: float, doubt: float) -> str:
    """'51% ±4'."""
    return f"{numeral(share, '.0%')} {plus_minus(doubt)}"
