"""Which format a rule set's file needs. It is the oldest that can hold it, so that an earlier
release opens all that it understands, and says of the rest that it needs a newer Taulinor."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from taulinor.files.toml import as_key

FORMAT = 2

# The keys that format 2 brought, by section, with the values at which they change nothing.
_ADDED: dict[str, dict[str, object]] = {
    "": {"own": False, "designer": ""},
    "settings": {"later_gold": 0, "later_cards": 0, "leader_start": "deck"},
    "abilities": {
        "income": 0,
        "heals": 0,
        "strikes_back": 0,
        "ignores_shield": False,
        "any_terrain": False,
    },
    "cards": {"leader": False, "text": "", "spell": False},
}
UNUSED = {key: value for keys in _ADDED.values() for key, value in keys.items()}

_Table = MutableMapping[str, Any]


def _added_keys(data: _Table) -> Iterator[tuple[_Table, str, object]]:
    """Each table of a file that has a key of format 2, that key as it is spelt, and its default."""
    sections = {as_key(key): value for key, value in data.items()}
    for section, defaults in _ADDED.items():
        found = sections.get(section, {}) if section else data
        for table in found.values() if section in ("abilities", "cards") else [found]:
            yield from (
                (table, key, defaults[as_key(key)]) for key in table if as_key(key) in defaults
            )


def format_of(data: _Table) -> int:
    """The oldest format that has all of this file's keys."""
    return FORMAT if any(_added_keys(data)) else 1


def in_oldest_format(values: dict[str, Any]) -> dict[str, Any]:
    """Every value of a rule set as a file: with a format, and without new keys that it does not
    use. `values` is changed."""
    for table, key, default in list(_added_keys(values)):
        if table[key] == default:
            del table[key]
    return {"format": format_of(values), **values}
