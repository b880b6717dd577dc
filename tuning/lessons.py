"""Self-play in which every choice is drawn by its appeal, and noted with what came of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Distances
from taulinor.bots.heuristic import features as f
from taulinor.bots.heuristic.goals import give_orders, list_goals, make_way
from taulinor.bots.heuristic.march import (
    count_awaited_blows,
    field_appeal,
    go_to,
    next_to_move,
)
from taulinor.bots.heuristic.muster import card_appeal, choose_start
from taulinor.bots.heuristic.outlook import survey
from taulinor.bots.heuristic.situation import size_up
from taulinor.bots.heuristic.strike import strike
from taulinor.bots.heuristic.surroundings import take_in_hand
from taulinor.bots.judge import prospects_of, side_count
from taulinor.bots.kernel import Fixture, start_game
from taulinor.bots.state import BotState, act
from taulinor.engine.chance import fraction, game_seed
from taulinor.engine.codes import END, RECRUIT, encode
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.jit.dual import jitable
from taulinor.engine.move import find_destinations
from taulinor.engine.records import (
    MAX_DESTINATIONS,
    MAX_SEATS,
    NO_CARD,
    NOBODY,
    NOWHERE,
    PLAYING,
    State,
    Table,
)
from taulinor.engine.recruit import card_refusal, place_in_hand
from taulinor.engine.refusals import ALLOWED

MAX_TURNS = 60 * MAX_SEATS + 1  # the standard round limit
MAX_CHOICES = 12 * MAX_TURNS
FADE = 0.8  # of a choice's credit, each round


@dataclass(slots=True)
class Lesson:
    """One choice. `surprise` is its features less those expected, and `gain` is how much better
    than expected the game then went for its side."""

    turn: int
    side: int
    gain: float
    situation: Annotated[list[float], f.SITUATIONS, "f4"]
    surprise: Annotated[list[float], f.FEATURES, "f4"]


@dataclass(slots=True)
class Option:
    """A field or a card."""

    subject: int
    appeal: float
    features: Annotated[list[float], f.FEATURES]


@dataclass(slots=True)
class Jotter:
    """Working space. `chances` and `gains` go by turn, then side."""

    lessons: int
    turn: int
    count: int
    options: Annotated[list[Option], MAX_DESTINATIONS + 1]
    chances: Annotated[list[float], MAX_TURNS * MAX_SEATS]
    gains: Annotated[list[float], MAX_TURNS * MAX_SEATS]


@jitable
def offer(
    jotter: Jotter, bot: BotState, subject: int, appeal: float, first: int, last: int
) -> None:
    """Add the choice in hand, with these of its features."""
    option = jotter.options[jotter.count]
    option.subject, option.appeal = subject, appeal
    for feature in range(f.FEATURES):
        option.features[feature] = bot.scoring.features[feature] if first <= feature < last else 0.0
    jotter.count += 1


@jitable
def draw(table: Table, bot: BotState, jotter: Jotter, lessons: Sequence[Lesson]) -> int:
    """Pick an option with odds of exp(appeal), and note the lesson unless it was all but sure."""
    count, jotter.count = jotter.count, 0
    best, total = jotter.options[0].appeal, 0.0
    for index in range(count):
        best = max(best, jotter.options[index].appeal)
    for index in range(count):
        jotter.options[index].appeal = math.exp(jotter.options[index].appeal - best)
        total += jotter.options[index].appeal
    number, left = 0, fraction(bot.stream) * total - jotter.options[0].appeal
    while left > 0.0 and number < count - 1:
        number += 1
        left -= jotter.options[number].appeal
    chosen = jotter.options[number]
    if chosen.appeal < 0.999 * total:
        lesson = lessons[jotter.lessons]
        jotter.lessons += 1
        lesson.turn, lesson.side = jotter.turn, table.seats[table.state.turn].side
        for situation in range(f.SITUATIONS):
            lesson.situation[situation] = bot.scoring.situation[situation]
        for feature in range(f.FEATURES):
            expected = 0.0
            for index in range(count):
                expected += jotter.options[index].appeal * jotter.options[index].features[feature]
            lesson.surprise[feature] = chosen.features[feature] - expected / total
    return chosen.subject


@jitable
def try_recruits(
    table: Table, distances: Distances, bot: BotState, jotter: Jotter, lessons: Sequence[Lesson]
) -> None:
    """As `muster`."""
    player = table.state.players[table.state.turn]
    for situation in range(f.QUICK, f.SITUATIONS):
        bot.scoring.situation[situation] = 0.0
    while True:
        offer(jotter, bot, NO_CARD, 0.0, 0, 0)
        for place in range(player.hand_size):
            card = player.hand[place]
            if card_refusal(table, card) == ALLOWED and place_in_hand(player, card) == place:
                offer(jotter, bot, card, card_appeal(table, bot, card), f.RECRUIT, f.FEATURES)
        card = draw(table, bot, jotter, lessons)
        field = NOWHERE if card == NO_CARD else choose_start(table, distances, bot, card)
        if field == NOWHERE:
            return
        act(table, bot, encode(RECRUIT, card, field))


@jitable
def try_moves(
    table: Table, distances: Distances, bot: BotState, jotter: Jotter, lessons: Sequence[Lesson]
) -> None:
    """As `march`."""
    seat = table.state.turn
    player = table.state.players[seat]
    count_awaited_blows(table, distances, bot)
    for _ in range(player.army_size):
        slot = next_to_move(table, distances, bot)
        warrior = player.army[slot]
        take_in_hand(table, distances, bot, warrior)
        choices = find_destinations(table, seat, warrior)
        table.owner_at[warrior.field] = NOBODY
        for index in range(-1, choices):
            field = warrior.field if index < 0 else table.destinations[index]
            appeal = field_appeal(table, distances, bot, warrior, bot.orders[slot], field)
            offer(jotter, bot, field, appeal, 0, f.RECRUIT if bot.near_count else f.KILL)
        table.owner_at[warrior.field] = seat
        go_to(table, distances, bot, warrior, bot.orders[slot], draw(table, bot, jotter, lessons))


@jitable
def note_chances(table: Table, distances: Distances, bot: BotState, jotter: Jotter) -> None:
    """Each side's chance as this turn begins, or its points at the end. Those exceed any chance,
    so that a side which is sure to win still learns to get on with it."""
    duel = side_count(table) == 2
    for side in range(side_count(table)):
        place = jotter.turn * MAX_SEATS + side
        if duel and side == 1:
            jotter.chances[place] = 1.0 - jotter.chances[place - 1]
        else:
            jotter.chances[place] = prospects_of(table, distances, bot.judge, side)
        jotter.gains[place] = 0.0


def learn_games(
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    bots: Sequence[BotState],
    fixtures: Sequence[Fixture],
    openings: Sequence[State],
    jotters: Sequence[Jotter],
    lessons: Sequence[Lesson],
    seed: int,
) -> None:
    """Play each fixture with the first bot in every seat, for as long as `lessons` has room."""
    table, distances, bot, jotter = tables[0], all_distances[0], bots[0], jotters[0]
    for number in range(len(fixtures)):
        first, jotter.turn = jotter.lessons, 0
        if first + MAX_CHOICES > len(lessons):
            return
        start_game(table, bots, fixtures[number], openings, game_seed(bot.stream, seed, number))
        note_chances(table, distances, bot, jotter)
        while table.state.ending == PLAYING:
            bot.plan_length = 0
            survey(table, distances, bot)
            size_up(table, bot)
            list_goals(table, distances, bot)
            try_recruits(table, distances, bot, jotter, lessons)
            give_orders(table, distances, bot)
            make_way(table, distances, bot)
            try_moves(table, distances, bot, jotter, lessons)
            strike(table, bot)
            act(table, bot, END)
            jotter.turn += 1
            note_chances(table, distances, bot, jotter)
        fade = FADE ** (1.0 / table.player_count)
        for place in range(jotter.turn * MAX_SEATS - 1, -1, -1):
            change = jotter.chances[place + MAX_SEATS] - jotter.chances[place]
            jotter.gains[place] = change + fade * jotter.gains[place + MAX_SEATS]
        for index in range(first, jotter.lessons):
            lesson = lessons[index]
            place = lesson.turn * MAX_SEATS + lesson.side
            # Little is at stake in a game that is all but decided, yet it must be played well.
            stakes = 0.15 + 1.7 * math.sqrt(jotter.chances[place] * (1.0 - jotter.chances[place]))
            lesson.gain = jotter.gains[place] / stakes


LEARN_GAMES = Kernel(learn_games, (Table, Distances, BotState, Fixture, State, Jotter, Lesson, int))
