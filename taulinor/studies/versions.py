"""Which behaviour of the engine and of each bot played a study.

Raise a number when a change alters any game; the golden results in the tests notice if you forget.
Studies saved under the old number then still open, but are not extended or replayed.
"""

from typing import TYPE_CHECKING

from taulinor.bots.styles import HEURISTIC, LEARNED, PRACTISED, RANDOM, SEARCH, Style
from taulinor.studies.plan import Plan

if TYPE_CHECKING:
    from taulinor.studies.study import Study

ENGINE = 1
# New weights for the networks raise both "learned" and "search". A practice brings its own.
BOTS = {
    "random": 1,
    "basic": 1,
    "heuristic": 1,
    "learned": 3,
    "search": 4,
    "practised": 1,
}

# The version of games played by a user's Python bot, whose code may change unseen.
OWN_BOT = "own bot"

# The first release wrote a hash of its source here. All its numbers were 1.
_FIRST_RELEASE = "772d5fb3851b6464-"


def has_own_bot(plan: Plan) -> bool:
    """Whether a user's Python bot takes a seat."""
    return any(style.maker for style in plan.styles)


def version_of(plan: Plan) -> str:
    """Today's version for a plan, such as "engine 1, heuristic 1"."""
    return OWN_BOT if has_own_bot(plan) else _version(plan, ENGINE, BOTS)


def is_outdated(study: "Study") -> bool:
    """Whether another engine or bot than today's played it."""
    return study.version != version_of(study.plan)


def read_version(saved: str, plan: Plan) -> str:
    """The version in a study's file, in the form that `version_of` gives."""
    if saved.startswith(_FIRST_RELEASE):
        return _version(plan, 1, dict.fromkeys(BOTS, 1))
    return saved


def _version(plan: Plan, engine: int, bots: dict[str, int]) -> str:
    families = dict.fromkeys(map(_family, plan.styles))
    return ", ".join([f"engine {engine}", *(f"{name} {bots.get(name, 0)}" for name in families)])


def _family(style: Style) -> str:
    """The code and the shipped numbers that a style plays by. Its own weights are in the plan."""
    tuned = "heuristic" if style.tuned else "basic"
    families = {RANDOM: "random", HEURISTIC: tuned, LEARNED: "learned", SEARCH: "search"}
    families[PRACTISED] = "practised"
    return families.get(style.kind, "unknown")
