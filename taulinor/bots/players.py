"""Playing a `Game` with a bot."""

from functools import lru_cache, partial
from typing import Protocol

from taulinor.board.field import CORNERS
from taulinor.bots.distances import distances_of
from taulinor.bots.kernel import Fixture, Result
from taulinor.bots.search import think_and_take_turn
from taulinor.bots.search_kernel import SEARCH_GAMES
from taulinor.bots.state import SEARCH, BotState
from taulinor.bots.styles import STYLES, Style, style_named, with_budget
from taulinor.engine.chance import BOT_STREAM, Stream, seed_stream
from taulinor.engine.jit.packing import Packed, none_of, pack
from taulinor.engine.layout import Layout
from taulinor.engine.records import State, Table
from taulinor.files.arguments import public
from taulinor.play.actions import Action, named_action
from taulinor.play.game import Game, checked_seed, working_table


class Bot(Protocol):
    """Anything that can take a turn."""

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end". The game is left as it is."""


@public
class BuiltInBot:
    """Plays any seat. With a study game's seed, it makes that game's very moves."""

    def __init__(self, style: Style, seed: int) -> None:
        self.name = style.name
        self._bots = {corner: style.new_state() for corner in CORNERS}
        self._dreamer = STYLES["heuristic"].new_state()
        for number, bot in enumerate(self._bots.values()):
            seed_stream(bot.stream, seed, BOT_STREAM + number)
        if style.kind == SEARCH:
            SEARCH_GAMES.build_in_background()

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end"; nothing if the game is over."""
        if game.ending:
            return []
        layout, table = working_table(game)
        bot = self._bots[game.turn]
        # Until the search is compiled it runs interpreted: slower, but with the same answer.
        if bot.kind == SEARCH and SEARCH_GAMES.is_built:
            codes = self._search_compiled(layout, table, bot)
        else:
            think_and_take_turn(table, distances_of(layout), bot, self._dreamer)
            codes = [bot.plan[index] for index in range(bot.plan_length)]
        return [named_action(layout, code) for code in codes]

    def _search_compiled(self, layout: Layout, table: Table, bot: BotState) -> list[int]:
        bots = pack(bot, self._dreamer)
        no_games = map(none_of, (Fixture, State, Result))
        SEARCH_GAMES.load()(pack(table), packed_distances(layout), bots, *no_games, 0, 0)
        bot.stream = Stream(*bots["stream"][0].tolist())
        return [int(code) for code in bots["plan"][0][: bots["plan_length"][0]]]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


@lru_cache(maxsize=2)
def packed_distances(layout: Layout) -> Packed:
    """The board's distances for compiled code, which only reads it."""
    return pack(distances_of(layout))


def is_slow_for_now(name: str) -> bool:
    """Whether this bot searches, and must do so interpreted."""
    return style_named(name).kind == SEARCH and not SEARCH_GAMES.is_built


@public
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
