"""Playing a `Game` with a bot."""

from typing import Protocol

from taulinor.board.field import CORNERS
from taulinor.bots.compiled import CompiledBots
from taulinor.bots.distances import distances_of
from taulinor.bots.heuristic import turns
from taulinor.bots.heuristic.state import BotState
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.bots.learned import search
from taulinor.bots.learned.notes import take_notes
from taulinor.bots.styles import Style, style_named
from taulinor.engine.chance import BOT_STREAM, Stream, seed_stream
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import pack
from taulinor.files.arguments import public
from taulinor.play.actions import Action, named_action
from taulinor.play.game import Game, working_table


class Bot(Protocol):
    """Anything that can take a turn."""

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end". The game is left as it is."""


@public
class BuiltInBot:
    """Plays any seat. With a study game's seed, it makes that game's very moves."""

    def __init__(self, style: Style, seed: int) -> None:
        self.name, self._style = style.name, style
        self._bots = {corner: style.new_state() for corner in CORNERS}
        for number, bot in enumerate(self._bots.values()):
            seed_stream(bot.stream, seed, BOT_STREAM + number)
        if style.searches:
            PLAY_GAMES.build_in_background()

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end"; nothing if the game is over."""
        if game.ending:
            return []
        layout, table = working_table(game)
        bot, distances = self._bots[game.turn], distances_of(layout)
        if isinstance(bot, BotState):
            turns.take_turn(table, distances, bot)
        elif PLAY_GAMES.is_built:
            compiled = CompiledBots([self._style], layout)
            compiled.set_stream(bot.stream)
            compiled.take_turn(pack(table))
            played = compiled.bots[0]
            bot.stream = Stream(*played["stream"].tolist())
            bot.plan, bot.plan_length = played["plan"].tolist(), int(played["plan_length"])
        else:  # slower, but with the same answer
            room = blank(search.Search)
            take_notes(table, distances, room.notes)
            search.take_turn(table, distances, self._style.networks(), room, bot)
        return [named_action(layout, bot.plan[index]) for index in range(bot.plan_length)]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def is_slow_for_now(name: str) -> bool:
    """Whether this bot searches, and must do so interpreted."""
    return style_named(name).searches and not PLAY_GAMES.is_built


def bot_of(style: Style, seed: int) -> Bot:
    """A built-in bot or a user's. A practised one must have its practice."""
    bot: Bot = style.maker(seed) if style.maker else BuiltInBot(style, seed)
    return bot
