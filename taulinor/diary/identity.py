"""The id by which a game is known in every diary, sheet and pack.

A game from Play gets it from its deal and its actions. A file without one gets it from its facts,
the same in every folder; two such files that look alike stay two games.
"""

import hashlib
import json
import re
import secrets

from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr

# The letter keeps a spreadsheet from taking an id for a number.
_ID = re.compile("g[0-9a-f]{16}")


def new_id() -> str:
    """An id that no other game has."""
    return f"g{secrets.token_hex(8)}"


def id_from(*facts: object) -> str:
    """The id that these facts give on every computer, and must give in every release."""
    return f"g{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]}"


def is_id(text: str) -> bool:
    """Whether this is one of our ids, and not someone's own numbering."""
    return bool(_ID.fullmatch(text))


def checked_id(value: object) -> str:
    """An id, or nothing for a game that has none yet."""
    if not isinstance(value, str) or (value and not is_id(value)):
        raise TaulinorError(
            tr("{value} is not a game's id. Delete this line to get one.", value=quoted(value))
        )
    return value
