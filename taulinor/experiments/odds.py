"""How often each side wins from a position, found by letting bots play it out."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import numpy as np

from taulinor.bots.compiled import CompiledBots, kernel_of
from taulinor.bots.styles import style_named
from taulinor.engine.chance import BOT_STREAM, Stream, seed_stream
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import Packed, pack
from taulinor.engine.records import NOBODY, PLAYING
from taulinor.play.game import game_at, working_table
from taulinor.records.tree import Node
from taulinor.stats.intervals import wilson
from taulinor.studies.players import known_practice_of

GAMES, _BATCH = 400, 20


class Odds(NamedTuple):
    """For each side, its share of the games and the bounds of its 95% interval. An unfinished game
    counts as an equal share for all."""

    bot: str
    games: int
    unfinished: int
    share: list[float]
    low: list[float]
    high: list[float]


def odds_from(
    node: Node,
    hidden: Collection[str] = (),
    games: int = GAMES,
    waiting: Callable[[], None] = lambda: None,
) -> Iterator[Odds]:
    """The odds so far, after each batch. Every game shuffles the decks, and deals the `hidden`
    hands again. `waiting` is called during the one-time compile."""
    start = node.record.start
    style = style_named(known_practice_of(start) or "quick-search")
    kernel_of(style).load(waiting)
    layout, table = working_table(game_at(start, node.position))
    table.log.enabled = False
    bot, opening, random = CompiledBots([style], layout), pack(table), np.random.default_rng(1)
    seed_stream(stream := blank(Stream), 1, BOT_STREAM)
    bot.set_stream(stream)
    wins, unfinished = np.zeros(2 if start.teams else len(start.seats)), 0
    for played in range(1, games + 1):
        packed = opening.copy()
        state = packed["state"][0]
        for seat, corner in enumerate(start.seats):
            _shuffle(state["players"][seat], corner in hidden, random)
        while state["ending"] == PLAYING:
            bot.take_turn(packed)
        if state["winning_side"] == NOBODY:
            unfinished += 1
        else:
            wins[state["winning_side"]] += 1
        if played % _BATCH == 0 or played == games:
            share = (wins + unfinished / len(wins)) / played
            low, high = wilson(share, played)
            yield Odds(style.name, played, unfinished, list(share), list(low), list(high))


def _shuffle(player: Packed, with_hand: bool, random: np.random.Generator) -> None:
    hand = player["hand"][: player["hand_size"] if with_hand else 0]
    deck = player["deck"][: player["deck_size"]]
    mixed = random.permutation(np.concatenate([hand, deck]))
    hand[:], deck[:] = mixed[: len(hand)], mixed[len(hand) :]
