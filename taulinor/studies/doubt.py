"""How far a score may be off: by luck, and because stronger play would give another."""

import math
from typing import Any

# In points. 19 in 20 of a bot's scores would lie this near to those of stronger play, if there were
# no luck. `benchmarks.bots` measures them in duels; docs/benchmarks.md has the method.
DISTANCES = {
    "heuristic": {"corners": 10.0, "nations": 10.0},
    "learned": {"corners": 4.0, "nations": 7.0},
    "quick-search": {"corners": 3.0, "nations": 4.0},
    "search": {"corners": 2.0, "nations": 3.0},
}


def plus_minus(row: Any, subject: str) -> float:
    """The ± of a row of a study's "corners" or "nations", in points. Its two parts are independent,
    so they add as squares. For a bot that has not been measured it is luck alone."""
    luck = 100 * max(row["high"] - row["score"], row["score"] - row["low"])
    return math.hypot(luck, DISTANCES.get(row["bot"], {}).get(subject, 0.0))
