"""Everything on the table, as records. Fields, cards, nations and seats go by number."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.board.file import MAX_FIELDS
from taulinor.rules.parts import (
    MAX_ARMY,
    MAX_ATTACKS,
    MAX_CARDS,
    MAX_DECK,
    MAX_HAND,
    MAX_NATIONS,
    MAX_STEPS,
)
from taulinor.terrain import BARRIERS

MAX_SEATS = 4
FIELD_SLOTS = MAX_FIELDS + 1
MAX_DESTINATIONS = 3 * MAX_STEPS * (MAX_STEPS + 1)
MAX_TARGETS = 12
HAND_SLOTS = max(MAX_HAND, MAX_DECK)  # leaders and later cards come on top of the hand dealt
# A card is recruited onto a field, or cast on a warrior, who stands on one.
MAX_OPTIONS = HAND_SLOTS * MAX_FIELDS + MAX_ARMY * (MAX_DESTINATIONS + MAX_TARGETS) + 1
# Each warrior is recruited, moves and attacks; each card is cast; a bot's three stops; the end.
MAX_TURN_LENGTH = MAX_ARMY * (2 + MAX_ATTACKS) + HAND_SLOTS + 4
_EVENTS_OF_A_BLOW, _EVENTS_OF_A_CAST, _EVENTS_OF_A_CHECK = 12, 4, 16
MAX_EVENTS = (
    MAX_ARMY * (2 + MAX_ATTACKS * _EVENTS_OF_A_BLOW)
    + HAND_SLOTS * _EVENTS_OF_A_CAST
    # Two turns begin in a game's first log, each with cards drawn and two armies healed.
    + 2 * (_EVENTS_OF_A_CHECK + MAX_HAND + 2 * MAX_ARMY)
)

NOWHERE = 0  # field 0 stands for every gap and edge, so a neighbour always exists
NOBODY = -1
NO_CARD = -1

# Ground, as bits: a seat may enter a field when it shares no bit with what is barred to it.
GAP = 1 << len(BARRIERS)  # each terrain that can be barred has a bit below this one
TERRAIN, HOUSE = GAP - 1, GAP << 1

RECRUITING, MOVING, ATTACKING = range(3)

PLAYING, POWER, GOLD, LAST_STANDING, UNFINISHED = range(5)
VICTORIES = ("power", "gold", "last-standing")
ENDINGS = (None, *VICTORIES, "unfinished")

RELIEF_NO_HOUSE, RELIEF_ANY, RELIEF_OFF = range(3)
SHIELD_GRANT, SHIELD_ADD, SHIELD_STACK = range(3)


@dataclass(slots=True)
class Rulings:
    """A rule set's settings."""

    start_gold: int
    start_hand: int
    power_needed_duel: int
    power_needed: int
    gold_needed: int
    relief_card: int
    hand_limit: int
    relief_gold: int
    army_limit: int
    ranged_adjacent: bool
    ranged_blocked: bool
    survives_equal_wounds: bool
    aura_shield: int
    strength_stacks: bool
    round_limit: int
    later_gold: int
    later_cards: int
    leaders_in_hand: bool


@dataclass(slots=True)
class Hex:
    """A field. `beyond[d]` lies two fields away in direction d, behind `beside[d]`."""

    ground: int
    house: bool
    gold: int
    power: bool
    corner: int
    beside: Annotated[list[int], 6]
    beyond: Annotated[list[int], 6]


@dataclass(slots=True)
class FieldList:
    """Any number of fields."""

    count: int
    fields: Annotated[list[int], FIELD_SLOTS]


@dataclass(slots=True)
class Gift:
    """What a spell gives."""

    heal: int
    strength: int
    shield: int


@dataclass(slots=True)
class Kind:
    """A card, with its own and its nation's abilities."""

    cost: int
    strength: int
    health: int
    shield: int
    ranged: bool
    steps: int
    attacks: int
    damage_multiplier: int
    least_damage: int
    taunts: bool
    gives_shield: bool
    gives_strength: bool
    income: int
    heals: int
    strikes_back: int
    ignores_shield: bool
    any_terrain: bool
    is_leader: bool
    is_spell: bool
    spell: Gift


@dataclass(slots=True)
class People:
    """A nation."""

    barred: int
    has_auras: bool
    has_healers: bool
    deck_size: int
    deck: Annotated[list[int], MAX_DECK]


@dataclass(slots=True)
class Seat:
    """Who sits where, and any restriction that a study puts on them. Seats run clockwise."""

    corner: int
    nation: int
    side: int
    never_attacks: bool
    avoids_houses: bool
    banned_card: int
    never_casts: bool
    wins_by: int  # the one ending that counts for it, or PLAYING for any
    barred: int  # this and the rest are worked out when the game is set up
    friends: int  # as bits; see `seat_bit`
    enemies: int
    has_auras: bool
    has_healers: bool


@dataclass(slots=True)
class Warrior:
    """A card in play. `number` is the number on its token."""

    field: int
    card: int
    number: int
    wounds: int
    has_moved: bool
    attacks_made: int
    extra_strength: int  # from spells, for its next attack
    extra_shield: int  # against the next attack on it


@dataclass(slots=True)
class Player:
    """One seat's belongings. The top card of the deck is the last."""

    gold: int
    was_rich: bool  # met the gold victory's conditions at their last victory check
    helpless: bool
    hand_size: int
    deck_size: int
    army_size: int
    hand: Annotated[list[int], HAND_SLOTS]
    deck: Annotated[list[int], MAX_DECK]
    army: Annotated[list[Warrior], MAX_ARMY]


@dataclass(slots=True)
class State:
    """All that changes in play, and nothing as large as the board, so it is cheap to copy."""

    round: int
    first: int
    turn: int
    phase: int
    token: int
    ending: int
    winning_side: int
    actions_taken: int
    players: Annotated[list[Player], MAX_SEATS]


@dataclass(slots=True)
class Event:
    """Something that a rule did; `engine.events` says what the values mean."""

    kind: int
    seat: int
    card: int
    field: int
    amount: int


@dataclass(slots=True)
class Log:
    """Events since a reader last emptied the log. It holds a whole turn."""

    enabled: bool
    count: int
    events: Annotated[list[Event], MAX_EVENTS]


@dataclass(slots=True)
class Table:
    """The board, the rules and a game in progress."""

    rulings: Rulings
    player_count: int
    teams: bool
    field_count: int  # with NOWHERE
    seats: Annotated[list[Seat], MAX_SEATS]
    state: State
    kinds: Annotated[list[Kind], MAX_CARDS]
    peoples: Annotated[list[People], MAX_NATIONS]
    hexes: Annotated[list[Hex], FIELD_SLOTS]
    corners: Annotated[list[FieldList], 4]
    # Who stands where: an index of the armies, kept in step with them.
    owner_at: Annotated[list[int], FIELD_SLOTS]
    slot_at: Annotated[list[int], FIELD_SLOTS]
    log: Log
    # Compiled code allocates nothing, so the find_… functions leave their answers here. They write
    # each candidate and count it only if it qualifies, which spares the processor a guess.
    destinations: Annotated[list[int], MAX_DESTINATIONS + 1]
    targets: Annotated[list[int], MAX_TARGETS]
    options: Annotated[list[int], MAX_OPTIONS]
