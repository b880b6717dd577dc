"""Setting a game up, and saving and restoring its state."""

from taulinor.engine.armies import are_allies, copy_warrior, seat_bit
from taulinor.engine.chance import DECK_STREAM, Stream, below, seed_stream
from taulinor.engine.income import take_top_card
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import GAP, HOUSE, NOBODY, PLAYING, RECRUITING, Player, State, Table


@jitable
def prepare_seats(table: Table) -> None:
    """Work out what follows from who sits where."""
    for number in range(table.player_count):
        # Seats run clockwise, so with four players 0 and 2 are opposite.
        table.seats[number].side = number % 2 if table.teams else number
    for number in range(table.player_count):
        seat = table.seats[number]
        seat.barred = table.peoples[seat.nation].barred | GAP | (HOUSE if seat.avoids_houses else 0)
        seat.friends = seat.enemies = 0
        seat.has_auras = seat.has_healers = False
        for other in range(table.player_count):
            if are_allies(table, number, other):
                seat.friends |= seat_bit(other)
                seat.has_auras |= table.peoples[table.seats[other].nation].has_auras
                seat.has_healers |= table.peoples[table.seats[other].nation].has_healers
            else:
                seat.enemies |= seat_bit(other)


@jitable
def clear_table(table: Table, first: int) -> None:
    """An empty board, starting gold and whole decks, not yet shuffled."""
    lift_warriors(table)
    state = table.state
    state.round = 1
    state.first = state.turn = first
    state.phase = RECRUITING
    state.token = state.winning_side = NOBODY
    state.ending = PLAYING
    state.actions_taken = 0
    for seat in range(table.player_count):
        player, people = state.players[seat], table.peoples[table.seats[seat].nation]
        player.gold = table.rulings.start_gold
        player.was_rich = player.helpless = False
        player.hand_size = player.army_size = 0
        player.deck_size = people.deck_size
        for place in range(people.deck_size):
            player.deck[place] = people.deck[place]


@jitable
def shuffle_decks(table: Table, stream: Stream, seed: int) -> None:
    """Shuffle each deck from its own corner's stream."""
    for seat in range(table.player_count):
        seed_stream(stream, seed, DECK_STREAM + table.seats[seat].corner)
        shuffle_deck(table.state.players[seat], stream)


@jitable
def shuffle_deck(player: Player, stream: Stream) -> None:
    """Put the deck in a random order."""
    for place in range(player.deck_size - 1, 0, -1):
        other = below(stream, place + 1)
        player.deck[place], player.deck[other] = player.deck[other], player.deck[place]


@jitable
def deal_hands(table: Table) -> None:
    """Deal the starting hands, and give those who do not start their help."""
    rulings = table.rulings
    for seat in range(table.player_count):
        player, is_later = table.state.players[seat], seat != table.state.first
        player.gold += rulings.later_gold * is_later
        if rulings.leaders_in_hand:
            take_leaders(table, player)
        for _ in range(min(rulings.start_hand + rulings.later_cards * is_later, player.deck_size)):
            take_top_card(player)


@jitable
def take_leaders(table: Table, player: Player) -> None:
    """Move the leaders into the hand. The rest of the deck keeps its order."""
    kept = 0
    for place in range(player.deck_size):
        card = player.deck[place]
        if table.kinds[card].is_leader:
            player.hand[player.hand_size] = card
            player.hand_size += 1
        else:
            player.deck[kept] = card
            kept += 1
    player.deck_size = kept


@jitable
def lift_warriors(table: Table) -> None:
    """Empty the index of who stands where, without visiting the whole board."""
    for seat in range(table.player_count):
        player = table.state.players[seat]
        for slot in range(player.army_size):
            table.owner_at[player.army[slot].field] = NOBODY


@jitable
def restore_state(table: Table, saved: State) -> None:
    """Put the table back as it was when `copy_state` saved it."""
    lift_warriors(table)
    copy_state(saved, table.state, table.player_count)
    for seat in range(table.player_count):
        player = table.state.players[seat]
        for slot in range(player.army_size):
            table.owner_at[player.army[slot].field] = seat
            table.slot_at[player.army[slot].field] = slot


@jitable
def copy_state(source: State, copy: State, player_count: int) -> None:
    """Copy only what is in use, however large the limits are."""
    copy.round = source.round
    copy.first = source.first
    copy.turn = source.turn
    copy.phase = source.phase
    copy.token = source.token
    copy.ending = source.ending
    copy.winning_side = source.winning_side
    copy.actions_taken = source.actions_taken
    for seat in range(player_count):
        player, twin = source.players[seat], copy.players[seat]
        twin.gold = player.gold
        twin.was_rich = player.was_rich
        twin.helpless = player.helpless
        twin.hand_size = player.hand_size
        twin.deck_size = player.deck_size
        twin.army_size = player.army_size
        for place in range(player.hand_size):
            twin.hand[place] = player.hand[place]
        for place in range(player.deck_size):
            twin.deck[place] = player.deck[place]
        for slot in range(player.army_size):
            copy_warrior(player.army[slot], twin.army[slot])
