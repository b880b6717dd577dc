"""Self-play in which every choice is drawn by its appeal, and noted with what came of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.distances import Atlas
from taulinor.bots.heuristic import features as m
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
from taulinor.bots.state import Mind, act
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

MOST_TURNS = 60 * MAX_SEATS + 1  # the standard round limit
MOST_CHOICES = 12 * MOST_TURNS
FADE = 0.8  # of a choice's credit, each round


@dataclass(slots=True)
class Lesson:
    """One choice. `surprise` is its merits less those expected, and `gain` is how much better
    than expected the game then went for its side."""

    turn: int
    side: int
    gain: float
    situation: Annotated[list[float], m.SITUATIONS, "f4"]
    surprise: Annotated[list[float], m.MERITS, "f4"]


@dataclass(slots=True)
class Option:
    """A field or a card."""

    subject: int
    appeal: float
    merits: Annotated[list[float], m.MERITS]


@dataclass(slots=True)
class Jotter:
    """Working space. `chances` and `gains` go by turn, then side."""

    lessons: int
    turn: int
    count: int
    options: Annotated[list[Option], MAX_DESTINATIONS + 1]
    chances: Annotated[list[float], MOST_TURNS * MAX_SEATS]
    gains: Annotated[list[float], MOST_TURNS * MAX_SEATS]


@jitable
def offer(jotter: Jotter, mind: Mind, subject: int, appeal: float, first: int, last: int) -> None:
    """Add the choice in hand, with these of its merits."""
    option = jotter.options[jotter.count]
    option.subject, option.appeal = subject, appeal
    for merit in range(m.MERITS):
        option.merits[merit] = mind.palate.merits[merit] if first <= merit < last else 0.0
    jotter.count += 1


@jitable
def draw(table: Table, mind: Mind, jotter: Jotter, lessons: Sequence[Lesson]) -> int:
    """Pick an option with odds of exp(appeal), and note the lesson unless it was all but sure."""
    count, jotter.count = jotter.count, 0
    best, total = jotter.options[0].appeal, 0.0
    for index in range(count):
        best = max(best, jotter.options[index].appeal)
    for index in range(count):
        jotter.options[index].appeal = math.exp(jotter.options[index].appeal - best)
        total += jotter.options[index].appeal
    number, left = 0, fraction(mind.stream) * total - jotter.options[0].appeal
    while left > 0.0 and number < count - 1:
        number += 1
        left -= jotter.options[number].appeal
    chosen = jotter.options[number]
    if chosen.appeal < 0.999 * total:
        lesson = lessons[jotter.lessons]
        jotter.lessons += 1
        lesson.turn, lesson.side = jotter.turn, table.seats[table.state.turn].side
        for situation in range(m.SITUATIONS):
            lesson.situation[situation] = mind.palate.situation[situation]
        for merit in range(m.MERITS):
            expected = 0.0
            for index in range(count):
                expected += jotter.options[index].appeal * jotter.options[index].merits[merit]
            lesson.surprise[merit] = chosen.merits[merit] - expected / total
    return chosen.subject


@jitable
def try_recruits(
    table: Table, atlas: Atlas, mind: Mind, jotter: Jotter, lessons: Sequence[Lesson]
) -> None:
    """As `muster`."""
    player = table.state.players[table.state.turn]
    for situation in range(m.QUICK, m.SITUATIONS):
        mind.palate.situation[situation] = 0.0
    while True:
        offer(jotter, mind, NO_CARD, 0.0, 0, 0)
        for place in range(player.hand_size):
            card = player.hand[place]
            if card_refusal(table, card) == ALLOWED and place_in_hand(player, card) == place:
                offer(jotter, mind, card, card_appeal(table, mind, card), m.RECRUIT, m.MERITS)
        card = draw(table, mind, jotter, lessons)
        field = NOWHERE if card == NO_CARD else choose_start(table, atlas, mind, card)
        if field == NOWHERE:
            return
        act(table, mind, encode(RECRUIT, card, field))


@jitable
def try_moves(
    table: Table, atlas: Atlas, mind: Mind, jotter: Jotter, lessons: Sequence[Lesson]
) -> None:
    """As `march`."""
    seat = table.state.turn
    player = table.state.players[seat]
    count_awaited_blows(table, atlas, mind)
    for _ in range(player.army_size):
        slot = next_to_move(table, atlas, mind)
        warrior = player.army[slot]
        take_in_hand(table, atlas, mind, warrior)
        choices = find_destinations(table, seat, warrior)
        table.owner_at[warrior.field] = NOBODY
        for index in range(-1, choices):
            field = warrior.field if index < 0 else table.destinations[index]
            appeal = field_appeal(table, atlas, mind, warrior, mind.orders[slot], field)
            offer(jotter, mind, field, appeal, 0, m.RECRUIT if mind.near_count else m.KILL)
        table.owner_at[warrior.field] = seat
        go_to(table, atlas, mind, warrior, mind.orders[slot], draw(table, mind, jotter, lessons))


@jitable
def note_chances(table: Table, atlas: Atlas, mind: Mind, jotter: Jotter) -> None:
    """Each side's chance as this turn begins, or its points at the end. Those exceed any chance,
    so that a side which is sure to win still learns to get on with it."""
    duel = side_count(table) == 2
    for side in range(side_count(table)):
        place = jotter.turn * MAX_SEATS + side
        if duel and side == 1:
            jotter.chances[place] = 1.0 - jotter.chances[place - 1]
        else:
            jotter.chances[place] = prospects_of(table, atlas, mind.judge, side)
        jotter.gains[place] = 0.0


def learn_games(
    tables: Sequence[Table],
    atlases: Sequence[Atlas],
    minds: Sequence[Mind],
    fixtures: Sequence[Fixture],
    openings: Sequence[State],
    jotters: Sequence[Jotter],
    lessons: Sequence[Lesson],
    seed: int,
) -> None:
    """Play each fixture with the first mind in every seat, for as long as `lessons` has room."""
    table, atlas, mind, jotter = tables[0], atlases[0], minds[0], jotters[0]
    for number in range(len(fixtures)):
        first, jotter.turn = jotter.lessons, 0
        if first + MOST_CHOICES > len(lessons):
            return
        start_game(table, minds, fixtures[number], openings, game_seed(mind.stream, seed, number))
        note_chances(table, atlas, mind, jotter)
        while table.state.ending == PLAYING:
            mind.plan_length = 0
            survey(table, atlas, mind)
            size_up(table, mind)
            list_goals(table, atlas, mind)
            try_recruits(table, atlas, mind, jotter, lessons)
            give_orders(table, atlas, mind)
            make_way(table, atlas, mind)
            try_moves(table, atlas, mind, jotter, lessons)
            strike(table, mind)
            act(table, mind, END)
            jotter.turn += 1
            note_chances(table, atlas, mind, jotter)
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


LEARN_GAMES = Kernel(learn_games, (Table, Atlas, Mind, Fixture, State, Jotter, Lesson, int))
