"""Bots by name, to play a `Game`."""

import dataclasses

from taulinor.bots.players import Bot, BuiltInBot, bot_of
from taulinor.bots.practice.model import Practice
from taulinor.bots.styles import FAST_BOT, Style, style_named, with_budget
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.play.actions import Action
from taulinor.play.game import Game, checked_seed
from taulinor.studies import practices
from taulinor.studies.tables import practice_table


class _PractisingBot:
    """Practises the design of each game that it is given, unless that is done."""

    def __init__(self, style: Style, seed: int) -> None:
        self.name, self._style, self._seed = style.name, style, seed
        self._bots: dict[object, BuiltInBot] = {}

    def plan_turn(self, game: Game) -> list[Action]:
        """The rest of this turn, through "end"; nothing if the game is over."""
        from taulinor.studies.practising import practise  # slow to import

        table = practice_table(len(game.seats), game.teams)
        if (key := (game.board, game.rules, table)) not in self._bots:
            practice = practise(game.board, game.rules, tables=table)
            if practice.partial:
                raise KeyboardInterrupt
            style = dataclasses.replace(self._style, practice=practice)
            self._bots[key] = BuiltInBot(style, self._seed)
        return self._bots[key].plan_turn(game)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


@public
def load_bot(
    name: PathLike | Style | Practice = FAST_BOT,
    seed: int | None = None,
    *,
    budget: int | None = None,
) -> Bot:
    """A built-in bot: "random", "basic", "heuristic", "learned", "quick-search", "search" or
    "practised"; or a short search on a given practice. A search's `budget` is the number of turns
    that it tries."""
    style, seed = style_named(name), checked_seed(seed)
    if budget is not None:
        style = with_budget(style, budget)
    return _PractisingBot(style, seed) if style.needs_practice else bot_of(style, seed)


def known_practice_of(game: Game) -> Practice | None:
    """A practice of the game's design and table, if one happens to be in the cache."""
    table = practice_table(len(game.seats), game.teams)
    return practices.known_practice(practices.marks_of(game.board, game.rules), table)
