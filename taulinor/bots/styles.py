"""The ways of playing that bots have, by name."""

import dataclasses
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from taulinor.bots import judge
from taulinor.bots.heuristic.features import FEATURE_NAMES, SITUATION_NAMES, Scoring
from taulinor.bots.judge import Judge
from taulinor.bots.state import HEURISTIC, MAX_BUDGET, MOODS, RANDOM, SEARCH, BotState, Weights
from taulinor.engine.chance import Stream, fraction, seed_stream
from taulinor.engine.jit.dual import blank
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.values import Choice, Whole

TUNED_FILE = Path(__file__).with_name("tuned.json")  # written by the scripts in tuning/
_TUNED = json.loads(TUNED_FILE.read_text(encoding="utf-8"))

OWN = -1  # the kind of a user's bot
_GREATEST_SHAKE, _GREATEST_WHIM = 6.0, 12.0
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


@dataclass(frozen=True)
class Style:
    """A way of playing. `budget` is the turns that a search tries; `maker` gives a user's bot."""

    name: str
    kind: int
    weights: Weights = dataclasses.field(default_factory=Weights, hash=False)
    budget: int = 0
    maker: Callable[[int], Any] | None = None
    learned: bool = False  # has the feature weights of tuned.json

    def new_state(self) -> BotState:
        """The state of a bot in this style, once its stream is seeded."""
        bot = blank(BotState, kind=self.kind, weights=self.weights, budget=self.budget)
        bot.scoring = new_scoring(
            _TUNED["feature_weights"] if self.learned else PLAIN_FEATURE_WEIGHTS
        )
        if self.kind == SEARCH:
            bot.judge, bot.moods = new_judge(), _moods(dataclasses.astuple(self.weights))
        return bot


def new_scoring(feature_weights: dict[str, dict[str, float]]) -> Scoring:
    """Feature weights by situation and feature; those not named are 0."""
    rows = (feature_weights.get(situation, {}) for situation in SITUATION_NAMES)
    return blank(
        Scoring, table=[row.get(feature, 0.0) for row in rows for feature in FEATURE_NAMES]
    )


def new_judge() -> Judge:
    """The judge of positions, with its fitted weights."""
    names = judge.FEATURE_NAMES
    fitted = {who: [_TUNED[who][name] for name in names] for who in ("in_turn", "waiting")}
    return blank(Judge, **fitted)


def scaled(weights: Weights, factors: dict[str, float]) -> Weights:
    """The weights, each multiplied by its factor; those that are shares stay within 1."""
    values = {name: getattr(weights, name) * factor for name, factor in factors.items()}
    values |= {name: min(values[name], 1.0) for name in _SHARES if name in values}
    return dataclasses.replace(weights, **values)


@lru_cache(maxsize=4)
def _moods(values: tuple[float, ...]) -> list[Weights]:
    """The weights shaken in many ways, some gently and some hard."""
    weights, stream, moods = Weights(*values), blank(Stream), []
    seed_stream(stream, 0, 0)
    for _ in range(MOODS):
        reach = _GREATEST_SHAKE * fraction(stream)
        factors = {}
        for field in dataclasses.fields(Weights):
            factor = 1.0 + reach * fraction(stream)
            factors[field.name] = factor if fraction(stream) < 0.5 else 1.0 / factor
        mood = scaled(weights, factors)
        mood.whim += _GREATEST_WHIM * fraction(stream) * fraction(stream)
        mood.duty = max(30.0 * fraction(stream) - 18.0, 0.0)
        mood.cover = max(8.0 * fraction(stream) - 4.0, 0.0)
        mood.stray = max(0.8 * fraction(stream) - 0.5, 0.0)
        moods.append(mood)
    return moods


_WEIGHTS = Weights(**_TUNED["weights"])

STYLES = {
    style.name: style
    for style in (
        Style("random", RANDOM),
        Style("basic", HEURISTIC),  # the weights before tuning: the benchmark's yardstick
        Style("heuristic", HEURISTIC, _WEIGHTS, learned=True),
        Style("quick-search", SEARCH, _WEIGHTS, budget=10, learned=True),
        Style("search", SEARCH, _WEIGHTS, budget=32, learned=True),
    )
}
LADDER = tuple(STYLES)


def _single_minded(name: str, **weights: float) -> Style:
    return Style(name, HEURISTIC, dataclasses.replace(_WEIGHTS, **weights))


# One idea each, pursued whatever happens.
HOARDER = _single_minded(
    "hoarder", gold=15, foothold=40, power_push=0, hunt=0, patience=20, safe_army=0
)
RUSHER = _single_minded("rusher", power=40, power_push=60, patience=0)
CAMPER = _single_minded("camper", siege=30, hunt=2, patience=0)


def style_named(bot: object) -> Style:
    """A built-in bot by its name, such as "search" or "search:100" with a budget; or a user's own:
    an object with `plan_turn`, or something that makes one from a seed."""
    if isinstance(bot, Style):
        return bot
    with located("bot"):
        if isinstance(bot, str):
            name, colon, budget = bot.partition(":")
            style = STYLES[Choice(LADDER)(name)]
            return with_budget(style, budget) if colon else style
        if callable(bot):
            return Style(getattr(bot, "__name__", type(bot).__name__), OWN, maker=bot)
        if hasattr(bot, "plan_turn"):
            return Style(type(bot).__name__, OWN, maker=lambda seed: bot)
        raise TaulinorError(f"{quoted(bot)} is neither a bot's name nor has it a plan_turn method.")


def with_budget(style: Style, budget: object) -> Style:
    """A search bot that tries so many turns."""
    if style.kind != SEARCH:
        raise TaulinorError(f"Only a search bot has a budget, and {style.name} is not one.")
    with located("budget"):
        turns = Whole(1, MAX_BUDGET)(budget)
    return dataclasses.replace(style, name=f"search:{turns}", budget=turns)
