"""The optional log in which the rules say what they did."""

from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import MAX_EVENTS, Table

# Each kind, with what its `amount` means.
EVENT_NAMES = (
    "turn-began",  # the round
    "power-counted",  # power fields that the side controls
    "token-taken",  # the seat that had it, or -1
    "token-lost",  # the seat that had it
    "rich",  # gold; the gold victory's conditions hold for the first time
    "no-longer-rich",  # gold
    "house-cards",  # cards due
    "relief-card",  # cards due
    "drew",
    "hand-full",  # cards not drawn
    "deck-empty",  # cards not drawn
    "field-gold",  # gold taken
    "relief-gold",  # gold taken
    "helpless",
    "recruited",  # cost
    "moved",  # the field left
    "taunted",
    "struck",  # the attacker's strength, with Cooperation and spells
    "shielded",  # the target's shield as it counts, with Cooperation and spells
    "multiplied",  # the multiplier
    "pierced",  # the least damage
    "damaged",  # damage
    "survived",  # wounds
    "died",  # wounds
    "game-ended",  # the ending
    "cast",  # cost; the card is the spell, and the field its target's
    "healed",  # wounds taken off, by a spell or by healers
    "strengthened",  # the one-off strength that a spell gave
    "warded",  # the one-off shield that a spell gave
    "warrior-gold",  # gold taken for warriors with an income
    "strength-spent",  # the one-off strength in this blow
    "shield-spent",  # the one-off shield that this blow used up
    "shield-ignored",  # the shield that would have counted
    "struck-back",  # wounds dealt to the attacker, whose own "survived" or "died" follows
)
(
    TURN_BEGAN,
    POWER_COUNTED,
    TOKEN_TAKEN,
    TOKEN_LOST,
    RICH,
    NO_LONGER_RICH,
    HOUSE_CARDS,
    RELIEF_CARD,
    DREW,
    HAND_FULL,
    DECK_EMPTY,
    FIELD_GOLD,
    RELIEF_GOLD,
    HELPLESS,
    RECRUITED,
    MOVED,
    TAUNTED,
    STRUCK,
    SHIELDED,
    MULTIPLIED,
    PIERCED,
    DAMAGED,
    SURVIVED,
    DIED,
    GAME_ENDED,
    SPELL_CAST,
    HEALED,
    STRENGTHENED,
    WARDED,
    WARRIOR_GOLD,
    STRENGTH_SPENT,
    SHIELD_SPENT,
    SHIELD_IGNORED,
    STRUCK_BACK,
) = range(len(EVENT_NAMES))


@jitable
def note_about(table: Table, kind: int, seat: int, card: int, field: int, amount: int) -> None:
    """Log an event about a card or a warrior."""
    log = table.log
    if log.enabled and log.count < MAX_EVENTS:
        event = log.events[log.count]
        event.kind = kind
        event.seat = seat
        event.card = card
        event.field = field
        event.amount = amount
        log.count += 1


@jitable
def note(table: Table, kind: int, amount: int) -> None:
    """Log an event about the player whose turn it is."""
    note_about(table, kind, table.state.turn, -1, 0, amount)
