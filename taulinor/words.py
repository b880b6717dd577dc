"""Small pieces of English shared by messages, summaries and pictures."""

from collections.abc import Iterable

BOT_LABELS = {"basic": "Easy", "learned": "Normal", "search": "Hard", "practised:40": "Hardest"}
_OTHER_BOTS = {
    "random": "Random",
    "heuristic": "Rule-of-thumb",
    "quick-search": "Fairly hard",
    "practised": "Practised",
    "practised:6": "Brisk practised",
    "practised:1": "Hasty practised",
}


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'1 house', '3 houses'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 8, last: str = "and") -> str:
    """'a, b and c'; a long list ends in 'and 5 more'."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def bot_label(name: str) -> str:
    """What a bot is called on screen."""
    return {**BOT_LABELS, **_OTHER_BOTS}.get(name, name)


def plus_minus(doubt: float) -> str:
    """How far a share may be off, in whole points: '±4'. It is never shown as nothing."""
    return f"±{max(round(100 * doubt), 1)}"
