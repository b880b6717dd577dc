"""Playing a `Game` with a bot."""

from functools import lru_cache, partial
from typing import Protocol

from taulinor.board.field import CORNERS
from taulinor.bots.distances import atlas_of
from taulinor.bots.kernel import Fixture, Result
from taulinor.bots.search import think_and_take_turn
from taulinor.bots.search_kernel import SEARCH_GAMES
from taulinor.bots.state import SEARCH, Mind
from taulinor.bots.styles import STYLES, Style, style_named, with_budget
from taulinor.engine.chance import BOT_STREAM, Stream, seed_stream
from taulinor.engine.jit.packing import Packed, none_of, pack
from taulinor.engine.layout import Layout
from taulinor.engine.records import State, Table
from taulinor.play.actions import Action, named_action
from taulinor.play.game import Game, checked_seed, working_table


class Bot(Protocol):
    """Anything that can take a turn."""

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end". The game is left as it is."""


class BuiltInBot:
    """Plays any seat. With a study game's seed, it makes that game's very moves."""

    def __init__(self, style: Style, seed: int) -> None:
        self.name = style.name
        self._minds = {corner: style.new_mind() for corner in CORNERS}
        self._dreamer = STYLES["heuristic"].new_mind()
        for number, mind in enumerate(self._minds.values()):
            seed_stream(mind.stream, seed, BOT_STREAM + number)
        if style.kind == SEARCH:
            SEARCH_GAMES.build_in_background()

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end"; nothing if the game is over."""
        if game.ending:
            return []
        layout, table = working_table(game)
        mind = self._minds[game.turn]
        # Until the search is compiled it runs interpreted: slower, but with the same answer.
        if mind.kind == SEARCH and SEARCH_GAMES.is_built:
            codes = self._search_compiled(layout, table, mind)
        else:
            think_and_take_turn(table, atlas_of(layout), mind, self._dreamer)
            codes = [mind.plan[index] for index in range(mind.plan_length)]
        return [named_action(layout, code) for code in codes]

    def _search_compiled(self, layout: Layout, table: Table, mind: Mind) -> list[int]:
        minds = pack(mind, self._dreamer)
        no_games = map(none_of, (Fixture, State, Result))
        SEARCH_GAMES.load()(pack(table), packed_atlas(layout), minds, *no_games, 0, 0)
        mind.stream = Stream(*minds["stream"][0].tolist())
        return [int(code) for code in minds["plan"][0][: minds["plan_length"][0]]]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


@lru_cache(maxsize=2)
def packed_atlas(layout: Layout) -> Packed:
    """The board's atlas for compiled code, which only reads it."""
    return pack(atlas_of(layout))


def is_slow_for_now(name: str) -> bool:
    """Whether this bot searches, and must do so interpreted."""
    return style_named(name).kind == SEARCH and not SEARCH_GAMES.is_built


def load_bot(
    name: str | Style = "heuristic", seed: int | None = None, *, budget: int | None = None
) -> Bot:
    """A built-in bot: "random", "basic", "heuristic", "quick-search" or "search". A search's
    `budget` is the number of turns that it tries."""
    style = style_named(name)
    if budget is not None:
        style = with_budget(style, budget)
    bot: Bot = (style.maker or partial(BuiltInBot, style))(checked_seed(seed))
    return bot
