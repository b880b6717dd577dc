"""The search bot: it tries many whole turns, and plays the one whose playouts go best.

The turns come from the heuristic in different moods. They are compared over the same imagined
deals, and the worse ones are dropped, heat by heat, until one is left.
"""

from taulinor.bots.distances import Distances
from taulinor.bots.judge import prospects_of
from taulinor.bots.state import MOODS, SEARCH, BotState, Candidate, act
from taulinor.bots.turns import heuristic_actions, take_turn
from taulinor.engine.chance import Stream, below, next_seed, seed_stream
from taulinor.engine.codes import END
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import NOBODY, PLAYING, Player, Table
from taulinor.engine.setup import copy_state, restore_state, shuffle_deck
from taulinor.engine.turn import perform

MAX_ROUNDS = 2  # played out after the rivals have replied; the first heat stops at the replies


@jitable
def strike_off(player: Player, card: int) -> None:
    """Take one copy of a card out of the deck, if there is one."""
    for place in range(player.deck_size):
        if player.deck[place] == card:
            player.deck_size -= 1
            player.deck[place] = player.deck[player.deck_size]
            return


@jitable
def imagine_cards(table: Table, stream: Stream) -> None:
    """Replace every card that the player in turn cannot see by one that might be there.

    The guess starts from the nation's printed deck, so the real hidden cards play no part in it.
    """
    for seat in range(table.player_count):
        player, people = table.state.players[seat], table.peoples[table.seats[seat].nation]
        own, deck_size = seat == table.state.turn, player.deck_size
        player.deck_size = people.deck_size
        for place in range(people.deck_size):
            player.deck[place] = people.deck[place]
        for slot in range(player.army_size):
            strike_off(player, player.army[slot].card)
        for place in range(player.hand_size if own else 0):
            strike_off(player, player.hand[place])
        shuffle_deck(player, stream)
        for place in range(0 if own else player.hand_size):
            player.deck_size = max(player.deck_size - 1, 0)
            player.hand[place] = player.deck[player.deck_size]
        for place in range(player.deck_size, deck_size):  # a stacked deck may be the longer
            player.deck[place] = people.deck[below(stream, people.deck_size)]
        player.deck_size = deck_size


@jitable
def fingerprint_of(table: Table) -> int:
    """The same for turns that leave the same table, in whatever order they were played."""
    total = table.state.players[table.state.turn].gold
    for seat in range(table.player_count):
        player = table.state.players[seat]
        for slot in range(player.army_size):
            warrior = player.army[slot]
            mixed = (warrior.field * 40503 + warrior.card * 6151 + warrior.wounds * 193) % 1000003
            total += mixed * mixed % 2147483647
    return total


@jitable
def propose_turns(table: Table, distances: Distances, bot: BotState, dreamer: BotState) -> int:
    """Fill `bot.search.candidates` with different turns. Returns how many."""
    search, count = bot.search, 0
    for attempt in range(bot.budget):
        restore_state(table, search.start)
        dreamer.weights = bot.weights if attempt == 0 else bot.moods[below(bot.stream, MOODS)]
        dreamer.plan_length = 0
        heuristic_actions(table, distances, dreamer)
        candidate = search.candidates[count]
        candidate.fingerprint = fingerprint_of(table)
        twins = 0
        for earlier in range(count):
            twins += search.candidates[earlier].fingerprint == candidate.fingerprint
        if twins == 0:
            candidate.total = 0.0
            candidate.length = dreamer.plan_length
            for index in range(dreamer.plan_length):
                candidate.actions[index] = dreamer.plan[index]
            search.ranking[count] = count
            count += 1
    return count


@jitable
def play_out(
    table: Table,
    distances: Distances,
    bot: BotState,
    dreamer: BotState,
    candidate: Candidate,
    rounds: int,
) -> float:
    """How well the game stands after this turn, the rivals' replies, and so many more rounds."""
    side = table.seats[table.state.turn].side
    for index in range(candidate.length):
        perform(table, candidate.actions[index])
    perform(table, END)
    for _ in range((rounds + 1) * table.player_count - 1):
        if table.state.ending == PLAYING:
            take_turn(table, distances, dreamer)
    for _ in range(table.player_count):  # a claim on the token is played out, not guessed at
        if table.state.ending == PLAYING and table.state.token != NOBODY:
            take_turn(table, distances, dreamer)
    return prospects_of(table, distances, bot.judge, side)


@jitable
def race_turns(
    table: Table, distances: Distances, bot: BotState, dreamer: BotState, count: int
) -> None:
    """Leave the best candidate first in `bot.search.ranking`."""
    search = bot.search
    dreamer.weights = bot.weights
    rounds = 0
    while count > 1:
        deals = min(max(bot.budget // (2 * count), 1), bot.budget // 4 + 1)
        for _ in range(deals):
            restore_state(table, search.start)
            imagine_cards(table, bot.stream)
            copy_state(table.state, search.imagined, table.player_count)
            luck = next_seed(bot.stream)
            for rank in range(count):
                candidate = search.candidates[search.ranking[rank]]
                restore_state(table, search.imagined)
                seed_stream(dreamer.stream, luck, 0)
                candidate.total += play_out(table, distances, bot, dreamer, candidate, rounds)
        for rank in range(1, count):  # insertion sort, best first
            number, place = search.ranking[rank], rank
            total = search.candidates[number].total
            while place > 0 and search.candidates[search.ranking[place - 1]].total < total:
                search.ranking[place] = search.ranking[place - 1]
                place -= 1
            search.ranking[place] = number
        count = (count + 1) // 2 if count < 8 else count // 3
        rounds = min(rounds + 1, MAX_ROUNDS)


@jitable
def think_and_take_turn(
    table: Table, distances: Distances, bot: BotState, dreamer: BotState
) -> None:
    """As `take_turn`, for any bot. `dreamer` is a heuristic bot that plays the imagined turns."""
    if bot.kind != SEARCH:
        take_turn(table, distances, bot)
        return
    search, logging = bot.search, table.log.enabled
    table.log.enabled = False
    copy_state(table.state, search.start, table.player_count)
    seed_stream(dreamer.stream, next_seed(bot.stream), 0)
    race_turns(table, distances, bot, dreamer, propose_turns(table, distances, bot, dreamer))
    restore_state(table, search.start)
    table.log.enabled = logging
    best = search.candidates[search.ranking[0]]
    bot.plan_length = 0
    for index in range(best.length):
        act(table, bot, best.actions[index])
    act(table, bot, END)
