"""The ways of playing that bots have, by name."""

import dataclasses
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from taulinor.bots.heuristic.features import FEATURE_NAMES, SITUATION_NAMES, Scoring
from taulinor.bots.heuristic.state import BotState, Weights
from taulinor.bots.learned.networks import Networks, networks_of, shipped_networks
from taulinor.bots.learned.opening import Script
from taulinor.bots.learned.search import LearnedBot
from taulinor.bots.practice.model import SUFFIX, Practice, arrays_of, load_practice
from taulinor.engine.jit.dual import blank
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.values import Choice, Whole
from taulinor.language import tr

TUNED_FILE = Path(__file__).with_name("tuned.json")  # the heuristic's numbers, from self-play
_TUNED = json.loads(TUNED_FILE.read_text(encoding="utf-8"))

# Kinds of bot; saved studies hold the numbers.
RANDOM, HEURISTIC, SEARCH, LEARNED, PRACTISED = range(5)
OWN = -1  # the kind of a user's bot
MAX_BUDGET = 1_024
_SHARES = ("further_house", "gang_up", "anchored")
# The untuned bot takes these features at face value, whatever the situation, and overlooks the
# rest. It recruits whenever that leaves its hoard whole.
PLAIN_FEATURE_WEIGHTS = {
    "always": {
        **dict.fromkeys(("progress", "steps_saved", "arrival", "linger", "own_corner"), 1.0),
        **dict.fromkeys(("kill", "wound", "joint_kill", "company"), 1.0),
        **dict.fromkeys(("rough_death", "rough_hurt"), 1.0),
        **dict.fromkeys(("blow", "sturdy", "shooter", "supporter", "thrift"), 1.0),
        "recruit": 1e4,
        "breaks_hoard": 1e6,
    }
}


class Line(NamedTuple):
    """An opening in the engine's numbers: the `posts` to hold at the end of round `until`."""

    until: int
    posts: tuple[int, ...]


@dataclass(frozen=True)
class Style:
    """A way of playing. `weights` steer the heuristic, `budget` is the turns that a search tries,
    `practice` has the networks of a practised bot, and `maker` gives a user's bot."""

    name: str
    kind: int
    weights: Weights = dataclasses.field(default_factory=Weights, hash=False)
    budget: int = 0
    maker: Callable[[int], Any] | None = None
    tuned: bool = False  # a heuristic with tuned.json's feature weights
    keenness: float = 0.0  # the networks' liking for houses, beyond what they are worth
    practice: Practice | None = None
    line: Line | None = None  # an opening that a bot with networks is made to play

    @property
    def needs_practice(self) -> bool:
        """Whether it is a practised bot that has yet to be given its practice."""
        return self.kind == PRACTISED and self.practice is None

    @property
    def searches(self) -> bool:
        """Whether it tries several turns."""
        return self.kind in (SEARCH, PRACTISED)

    @property
    def has_networks(self) -> bool:
        """Whether it plays by the learned networks."""
        return self.kind in (LEARNED, SEARCH, PRACTISED)

    def networks(self) -> Networks:
        """The networks that it plays by."""
        if self.needs_practice:
            raise ValueError("A practised bot cannot play before it is given its practice.")
        return _practised_networks(self.practice) if self.practice else shipped_networks()

    def new_state(self) -> BotState | LearnedBot:
        """The state of a bot in this style, once its stream is seeded."""
        if self.has_networks:
            until, posts = self.line or Line(0, ())
            script = Script(until, len(posts), list(posts))
            return blank(LearnedBot, budget=self.budget, keenness=self.keenness, script=script)
        scoring = new_scoring(_TUNED["feature_weights"] if self.tuned else PLAIN_FEATURE_WEIGHTS)
        return blank(BotState, is_random=self.kind == RANDOM, weights=self.weights, scoring=scoring)


@lru_cache(maxsize=4)
def _practised_networks(practice: Practice) -> Networks:
    return networks_of(arrays_of(practice))


def new_scoring(feature_weights: dict[str, dict[str, float]]) -> Scoring:
    """Feature weights by situation and feature; those not named are 0."""
    rows = (feature_weights.get(situation, {}) for situation in SITUATION_NAMES)
    return blank(
        Scoring, table=[row.get(feature, 0.0) for row in rows for feature in FEATURE_NAMES]
    )


def scaled(weights: Weights, factors: dict[str, float]) -> Weights:
    """The weights, each multiplied by its factor; those that are shares stay within 1."""
    values = {name: getattr(weights, name) * factor for name, factor in factors.items()}
    values |= {name: min(values[name], 1.0) for name in _SHARES if name in values}
    return dataclasses.replace(weights, **values)


_WEIGHTS = Weights(**_TUNED["weights"])

STYLES = {
    style.name: style
    for style in (
        Style("random", RANDOM),
        Style("basic", HEURISTIC),  # the weights before tuning: the benchmark's yardstick
        Style("heuristic", HEURISTIC, _WEIGHTS, tuned=True),
        Style("learned", LEARNED),
        Style("quick-search", SEARCH, budget=10),
        Style("search", SEARCH, budget=40),
        Style("practised", PRACTISED, budget=16),  # the least that looks at the reply
    )
}
LADDER = tuple(name for name in STYLES if name != "practised")  # these play any design at once
DEFAULT_BOT = "practised"  # of every analysis
FAST_BOT = "learned"
HARDEST_BOT = "practised:40"


def _single_minded(name: str, **weights: float) -> Style:
    return Style(name, HEURISTIC, dataclasses.replace(_WEIGHTS, **weights))


# One idea each, pursued whatever happens.
HOARDER = _single_minded(
    "hoarder", gold=15, foothold=40, power_push=0, hunt=0, patience=20, safe_army=0
)
RUSHER = _single_minded("rusher", power=40, power_push=60, patience=0)
CAMPER = _single_minded("camper", siege=30, hunt=2, patience=0)


def style_named(bot: object) -> Style:
    """A built-in bot by its name, such as "search" or "search:100" with a budget; a practice or
    its file; or a user's own: an object with `plan_turn`, or something that makes one from a seed.
    """
    if isinstance(bot, Style):
        return bot
    with located("bot"):
        if isinstance(bot, os.PathLike) or (isinstance(bot, str) and bot.lower().endswith(SUFFIX)):
            bot = load_practice(bot)
        if isinstance(bot, Practice):
            arrays_of(bot)  # refuses one of another version
            return dataclasses.replace(STYLES["practised"], practice=bot)
        if isinstance(bot, str):
            name, colon, budget = bot.partition(":")
            style = STYLES[Choice(tuple(STYLES))(name)]
            return with_budget(style, budget) if colon else style
        if callable(bot):
            return Style(getattr(bot, "__name__", type(bot).__name__), OWN, maker=bot)
        if hasattr(bot, "plan_turn"):
            return Style(type(bot).__name__, OWN, maker=lambda seed: bot)
        raise TaulinorError(
            tr("{bot} is neither a bot's name nor has it a plan_turn method.", bot=quoted(bot))
        )


def with_budget(style: Style, budget: object) -> Style:
    """A search bot that tries so many turns."""
    if not style.searches:
        raise TaulinorError(
            tr("Only a search bot has a budget, and {style} is not one.", style=style.name)
        )
    with located("budget"):
        turns = Whole(1, MAX_BUDGET)(budget)
    family = "search" if style.kind == SEARCH else "practised"
    return dataclasses.replace(style, name=f"{family}:{turns}", budget=turns)


def at_most(style: Style, budget: int) -> Style:
    """The same bot, but trying no more than so many turns. With 1 it is as fast as any."""
    return with_budget(style, budget) if style.budget > budget else style
