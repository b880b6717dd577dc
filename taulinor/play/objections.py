"""The words for each rule that can forbid an action."""

from taulinor.board.field import CORNERS
from taulinor.engine import codes, refusals
from taulinor.engine.armies import warrior_at
from taulinor.engine.attack import find_targets
from taulinor.engine.layout import Layout
from taulinor.engine.records import NO_CARD, NOBODY, Table
from taulinor.words import counted, listed

_OBJECTIONS = {
    refusals.GAME_OVER: "The game is over, so no action can be played",
    refusals.TOO_LATE_TO_RECRUIT: "A player cannot recruit after moving or attacking in that turn",
    refusals.NOT_IN_HAND: "{nation} have no {card} in hand",
    refusals.ARMY_FULL: "{nation} are at the army limit of {army_limit} on the board",
    refusals.TOO_DEAR: "{card} costs {cost} gold, and {nation} have {gold}",
    refusals.NOT_OWN_CORNER: "{nation} recruit only in their own corner, {corner}, "
    "and {target} lies outside it",
    refusals.BARRED_GROUND: "{nation} may not enter {ground}: {target}",
    refusals.OCCUPIED: "Only one warrior may stand on a field, and this one is occupied: {target}",
    refusals.TOO_LATE_TO_MOVE: "A player cannot move after attacking in that turn",
    refusals.NO_WARRIOR: "No warrior stands on {origin}",
    refusals.NOT_OWN_WARRIOR: "It is {nation}'s turn, and this warrior is not theirs: {origin}",
    refusals.ALREADY_MOVED: "A warrior moves once a turn, and {card} has already moved: {origin}",
    refusals.SAME_FIELD: "A move must end on another field than it began: {origin}",
    refusals.OUT_OF_REACH: "{card} moves {steps} a turn, over free fields that {nation} may enter, "
    "so it cannot reach {target} from {origin}",
    refusals.ALREADY_ATTACKED: "{card} has {attacks} a turn, and has already attacked: {origin}",
    refusals.NO_TARGET: "There is no enemy to attack on {target}",
    refusals.FRIENDLY_TARGET: "A player cannot attack their own or a partner's warrior: {target}",
    refusals.OUT_OF_RANGE: "{card} hits only {range}, so {target} is out of range from {origin}",
    refusals.TOO_CLOSE: "Ranged warriors cannot hit neighbours (ranged_adjacent = false): {target}",
    refusals.SHOT_BLOCKED: "A warrior in between blocks the shot (ranged_blocked = true): {target}",
    refusals.TAUNT: "Taunt: {card} can hit {taunters}, so it may attack nobody else",
    refusals.RESTRICTED: "{nation} play under a restriction that forbids this",
    refusals.NOT_A_WARRIOR: "{card} is a spell: it is cast on a warrior, not recruited",
    refusals.NOT_A_SPELL: "{card} is a warrior, not a spell, so it cannot be cast",
    refusals.NO_FRIEND: "A spell is cast on a warrior of one's own side, and none is on {target}",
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
        "army_limit": counted(table.rulings.army_limit, "warrior"),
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
            "steps": counted(kind.steps, "step"),
            "attacks": counted(kind.attacks, "attack"),
            "range": "up to two fields away in a straight line" if kind.ranged else "neighbours",
        }
    if refusal == refusals.BARRED_GROUND:
        terrain = layout.board[layout.field_names[target]].terrain
        barred = layout.rules.barred_to_card(layout.card_ids[card])
        facts["ground"] = f"{terrain}s" if terrain in barred else "houses"
    if refusal == refusals.TAUNT:
        fields = table.targets[: find_targets(table, turn, card, subject)]
        facts["taunters"] = listed(
            f"{layout.card_name(warrior_at(table, field).card)} on {layout.field_names[field]}"
            for field in fields
        )
    return _OBJECTIONS[refusal].format_map(facts)
