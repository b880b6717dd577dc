"""Bots by name, and playing a `Game` with one."""

import dataclasses
from dataclasses import dataclass
from typing import Protocol

from taulinor.board.field import CORNERS
from taulinor.bots.atlas import atlas_of
from taulinor.bots.mind import HEURISTIC, RANDOM, Mind, Weights
from taulinor.bots.turns import take_turn
from taulinor.engine.chance import BOT_STREAM, seed_stream
from taulinor.engine.dual import blank
from taulinor.errors import located
from taulinor.files.values import Choice
from taulinor.play.actions import Action, named_action
from taulinor.play.game import Game, checked_seed, working_table


class Bot(Protocol):
    """Anything that can take a turn."""

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end". The game is left as it is."""


@dataclass(frozen=True)
class Style:
    """A built-in way of playing."""

    name: str
    kind: int
    weights: Weights = dataclasses.field(default_factory=Weights, hash=False)

    def new_mind(self) -> Mind:
        """A mind that plays in this style, once its stream is seeded."""
        return blank(Mind, kind=self.kind, weights=dataclasses.replace(self.weights))


STYLES = {style.name: style for style in (Style("random", RANDOM), Style("heuristic", HEURISTIC))}

# Saves from its first gold field on, and sits on one power field.
HOARDER = Style(
    "hoarder",
    HEURISTIC,
    Weights(gold=5.0, foothold=30.0, power_push=0.0, hunt=0.0, patience=20.0, safe_army=0.0),
)


def style_named(name: str | Style) -> Style:
    """The built-in bot of this name."""
    with located("bot"):
        return name if isinstance(name, Style) else STYLES[Choice(tuple(STYLES))(name)]


class BuiltInBot:
    """Plays any seat. With a study game's seed, it makes that game's very moves."""

    def __init__(self, style: Style, seed: int) -> None:
        self.name = style.name
        self._minds = {corner: style.new_mind() for corner in CORNERS}
        for number, mind in enumerate(self._minds.values()):
            seed_stream(mind.stream, seed, BOT_STREAM + number)

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end"; nothing if the game is over."""
        if game.ending:
            return []
        layout, table = working_table(game)
        mind = self._minds[game.turn]
        take_turn(table, atlas_of(layout), mind)
        return [named_action(layout, mind.plan[index]) for index in range(mind.plan_length)]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def load_bot(name: str | Style = "heuristic", seed: int | None = None) -> Bot:
    """A built-in bot: "random" or "heuristic"."""
    return BuiltInBot(style_named(name), checked_seed(seed))
