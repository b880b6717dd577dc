"""Guessing the cards that a player cannot see, so that looking ahead never reads them."""

from taulinor.engine.chance import Stream, below
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Player, Table
from taulinor.engine.setup import shuffle_deck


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
