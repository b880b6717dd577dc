"""The words for each rule that can forbid an action."""

from taulinor.board.field import CORNERS
from taulinor.engine import codes, refusals
from taulinor.engine.armies import warrior_at
from taulinor.engine.attack import find_targets
from taulinor.engine.layout import Layout
from taulinor.engine.records import NO_CARD, NOBODY, Table
from taulinor.language import Message, tr
from taulinor.terrain import TERRAINS
from taulinor.words import listed

_HOUSES = Message("houses", "may not enter")
_OUT_OF_SHOT = Message(
    "{card} hits only up to two fields away in a straight line, so {target} is out of range from "
    "{origin}"
)
_OBJECTIONS = {
    refusals.GAME_OVER: Message("The game is over, so no action can be played"),
    refusals.TOO_LATE_TO_RECRUIT: Message(
        "A player cannot recruit after moving or attacking in that turn"
    ),
    refusals.NOT_IN_HAND: Message("{nation} have no {card} in hand"),
    refusals.ARMY_FULL: Message(
        "{nation} are at the army limit of {army_limit:# warrior|# warriors} on the board"
    ),
    refusals.TOO_DEAR: Message("{card} costs {cost} gold, and {nation} have {gold}"),
    refusals.NOT_OWN_CORNER: Message(
        "{nation} recruit only in their own corner, {corner}, and {target} lies outside it"
    ),
    refusals.BARRED_GROUND: Message("{nation} may not enter {ground}: {target}"),
    refusals.OCCUPIED: Message(
        "Only one warrior may stand on a field, and this one is occupied: {target}"
    ),
    refusals.TOO_LATE_TO_MOVE: Message("A player cannot move after attacking in that turn"),
    refusals.NO_WARRIOR: Message("No warrior stands on {origin}"),
    refusals.NOT_OWN_WARRIOR: Message(
        "It is {nation}'s turn, and this warrior is not theirs: {origin}"
    ),
    refusals.ALREADY_MOVED: Message(
        "A warrior moves once a turn, and {card} has already moved: {origin}"
    ),
    refusals.SAME_FIELD: Message("A move must end on another field than it began: {origin}"),
    refusals.OUT_OF_REACH: Message(
        "{card} moves {steps:# step|# steps} a turn, over free fields that {nation} may enter, so "
        "it cannot reach {target} from {origin}"
    ),
    refusals.ALREADY_ATTACKED: Message(
        "{card} has {attacks:# attack|# attacks} a turn, and has already attacked: {origin}"
    ),
    refusals.NO_TARGET: Message("There is no enemy to attack on {target}"),
    refusals.FRIENDLY_TARGET: Message(
        "A player cannot attack their own or a partner's warrior: {target}"
    ),
    refusals.OUT_OF_RANGE: Message(
        "{card} hits only neighbours, so {target} is out of range from {origin}"
    ),
    refusals.TOO_CLOSE: Message(
        "Ranged warriors cannot hit neighbours (ranged_adjacent = false): {target}"
    ),
    refusals.SHOT_BLOCKED: Message(
        "A warrior in between blocks the shot (ranged_blocked = true): {target}"
    ),
    refusals.TAUNT: Message("Taunt: {card} can hit {taunters}, so it may attack nobody else"),
    refusals.RESTRICTED: Message("{nation} play under a restriction that forbids this"),
    refusals.NOT_A_WARRIOR: Message("{card} is a spell: it is cast on a warrior, not recruited"),
    refusals.NOT_A_SPELL: Message("{card} is a warrior, not a spell, so it cannot be cast"),
    refusals.NO_FRIEND: Message(
        "A spell is cast on a warrior of one's own side, and none is on {target}"
    ),
}


def objection(layout: Layout, table: Table, action: int, refusal: int) -> str:
    """A sentence that names the rule behind the engine's refusal."""
    verb, subject, target = codes.decode(action)
    turn = table.state.turn
    seat = table.seats[turn]
    nation = layout.rules.nations[layout.nation_ids[seat.nation]]
    facts: dict[str, object] = {
        "nation": nation.name,
        "corner": CORNERS[seat.corner],
        "gold": table.state.players[turn].gold,
        "army_limit": table.rulings.army_limit,
        "target": layout.board.label(layout.field_names[target]),
    }
    card = subject
    if codes.VERBS[verb].subject == "field":
        facts["origin"] = layout.board.label(layout.field_names[subject])
        card = NO_CARD if table.owner_at[subject] == NOBODY else warrior_at(table, subject).card
    if card != NO_CARD:
        kind = table.kinds[card]
        facts |= {
            "card": layout.card_name(card),
            "cost": kind.cost,
            "steps": kind.steps,
            "attacks": kind.attacks,
        }
    if refusal == refusals.BARRED_GROUND:
        terrain = layout.board[layout.field_names[target]].terrain
        barred = layout.rules.barred_to_card(layout.card_ids[card])
        facts["ground"] = TERRAINS[terrain].closed if terrain in barred else _HOUSES
    if refusal == refusals.TAUNT:
        fields = table.targets[: find_targets(table, turn, card, subject)]
        facts["taunters"] = listed(
            tr(
                "{card} on {field}",
                card=layout.card_name(warrior_at(table, field).card),
                field=layout.field_names[field],
            )
            for field in fields
        )
    if refusal == refusals.OUT_OF_RANGE and table.kinds[card].ranged:
        return _OUT_OF_SHOT(**facts)
    return _OBJECTIONS[refusal](**facts)
