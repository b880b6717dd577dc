"""Counting what goes on in games, from the event log and the table at the start of each turn."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.learned.value import side_count
from taulinor.engine.events import DAMAGED, DIED, RECRUITED, SHIELDED, SPELL_CAST, STRUCK_BACK
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, MAX_SEATS, NO_CARD, NOBODY, PLAYING, Table
from taulinor.rules.parts import MAX_CARDS, MAX_NATIONS

BOX_GOLD, BOX_WOUNDS = 50, 20
CLEAR_LEAD = 1.2  # times an equal share of the chances
FAR_BEHIND = 0.5


@dataclass(slots=True)
class CardTally:
    """What the warriors of one card did. A spell counts as `recruited` when it is cast."""

    recruited: int
    damage: int
    kills: int
    deaths: int


@dataclass(slots=True)
class Tally:
    """Totals over some games."""

    games: int
    decided: int
    turns: int
    locked_turns: int
    lead_changes: int
    comebacks: int
    short_of_gold: int  # games that needed more tokens than the box holds
    short_of_wounds: int
    most_gold: int
    most_wounds: int
    nation_games: Annotated[list[int], MAX_NATIONS]
    cards: Annotated[list[CardTally], MAX_CARDS]
    occupied: Annotated[list[int], FIELD_SLOTS]  # turns
    blows: Annotated[list[int], FIELD_SLOTS]  # harmful blows taken there
    # About the game in progress:
    leader: int
    game_gold: int
    game_wounds: int
    fell_behind: Annotated[list[int], MAX_SEATS]


@jitable
def watch_start(table: Table, tally: Tally) -> None:
    """A game begins."""
    table.log.enabled = True
    table.log.count = 0
    tally.leader = NOBODY
    tally.game_gold = tally.game_wounds = 0
    for seat in range(table.player_count):
        tally.fell_behind[seat] = 0
        tally.nation_games[table.seats[seat].nation] += 1


@jitable
def hand_is_locked(table: Table) -> bool:
    """Whether the player has cards and room in the army, but can pay for none of them."""
    player = table.state.players[table.state.turn]
    for place in range(player.hand_size):
        if table.kinds[player.hand[place]].cost <= player.gold:
            return False
    return player.hand_size > 0 and player.army_size < table.rulings.army_limit


@jitable
def watch_turn(table: Table, tally: Tally) -> None:
    """A turn begins, and its income is in."""
    tally.turns += 1
    tally.locked_turns += hand_is_locked(table)
    gold = wounds = 0
    for seat in range(table.player_count):
        player = table.state.players[seat]
        gold += player.gold
        for slot in range(player.army_size):
            wounds += player.army[slot].wounds
            tally.occupied[player.army[slot].field] += 1
    tally.game_gold = max(tally.game_gold, gold)
    tally.game_wounds = max(tally.game_wounds, wounds)


@jitable
def watch_chances(table: Table, tally: Tally, chances: list[float]) -> None:
    """A round begins, with these chances for the sides."""
    favourite, best = 0, 0.0
    for side in range(side_count(table)):
        shares = chances[side] * side_count(table)
        tally.fell_behind[side] |= shares < FAR_BEHIND
        if shares > best:
            favourite, best = side, shares
    if best > CLEAR_LEAD:
        take_lead(tally, favourite)


@jitable
def take_lead(tally: Tally, side: int) -> None:
    """A side is clearly ahead."""
    tally.lead_changes += tally.leader != NOBODY and tally.leader != side
    tally.leader = side


@jitable
def watch_actions(table: Table, tally: Tally) -> None:
    """A turn has been played: empty the log into the tally."""
    striker, damage = NO_CARD, 0
    for index in range(table.log.count):
        event = table.log.events[index]
        if event.kind == RECRUITED or event.kind == SPELL_CAST:
            tally.cards[event.card].recruited += 1
        elif event.kind == DAMAGED or event.kind == STRUCK_BACK:
            striker, damage = event.card, event.amount
            tally.cards[striker].damage += damage
        elif event.kind == SHIELDED:
            tally.blows[event.field] += damage > 0
        elif event.kind == DIED:
            tally.cards[striker].kills += 1
            tally.cards[event.card].deaths += 1
    table.log.count = 0
    if table.state.ending != PLAYING:
        watch_end(table, tally)


@jitable
def watch_end(table: Table, tally: Tally) -> None:
    """The game is over."""
    winner = table.state.winning_side
    tally.games += 1
    if winner != NOBODY:
        tally.decided += 1
        tally.comebacks += tally.fell_behind[winner]
        take_lead(tally, winner)
    tally.short_of_gold += tally.game_gold > BOX_GOLD
    tally.short_of_wounds += tally.game_wounds > BOX_WOUNDS
    tally.most_gold = max(tally.most_gold, tally.game_gold)
    tally.most_wounds = max(tally.most_wounds, tally.game_wounds)
