"""What the engine did, in words. Everything here is read from its events and the table."""

from collections.abc import Collection, Sequence

from taulinor.play.game import Event, Game
from taulinor.play.insight import power_to_win
from taulinor.records.tree import Node
from taulinor.rules.model import RuleSet
from taulinor.words import counted, listed

_SENTENCES = {
    "power-counted": "{who} control {power_fields}; it takes {power_needed} for the power token.",
    "token-taken": "They take the power token{source}, and win if they still have it and enough "
    "power fields at their next turn.",
    "token-lost": "That is too few, so {holder} lose the power token.",
    "rich": "{who} have {amount} gold and a power field: the same at their next turn wins.",
    "no-longer-rich": "With {amount} gold and that many power fields, "
    "their claim to the gold victory lapses.",
    "house-cards": "{who} are due {cards} for their houses.",
    "drew": "They draw {card}.",
    "hand-full": "Their hand is at its limit, so they go without {cards}.",
    "deck-empty": "Their deck is empty, so they go without {cards}.",
    "field-gold": "{who} take {amount} gold from their fields.",
    "relief-gold": "With no gold field and at most two warriors, "
    "{who} are topped up by {amount} gold.",
    "helpless": "{who} have no warrior and cannot recruit one: they are helpless.",
    "recruited": "{who} pay {amount} gold and recruit {card} on {field}.",
    "moved": "{card} moves from {origin} to {field}.",
    "survived": "{it} survives on {field}, with {wounds} against health {health}.",
    "died": "{it} dies on {field}, of {wounds} against health {health}.",
    "warrior-gold": "{who} take {amount} gold that their warriors earn.",
    "cast": "{who} pay {amount} gold and cast {card} on {field}.",
    "healed": "{card} on {field} is healed of {wounds}.",
    "strengthened": "{card} has {amount} more strength for its next attack.",
    "warded": "{card} has {amount} more shield against the next attack on it.",
    "struck-back": "It strikes back for {amount}.",
}
GOLD_TAKEN = ("field-gold", "warrior-gold", "relief-gold")
_OF_POWER = {"token-taken", "token-lost", "no-longer-rich"}
_SUMMARIES = {
    "token-taken": "They take the power token.",
    "token-lost": "The power token is lost.",
    "rich": "They claim the gold victory.",
    "no-longer-rich": "Their gold claim lapses.",
    "helpless": "They are helpless.",
    "recruited": "{short} is recruited on {field}.",
    "moved": "{short} moves to {field}.",
    "cast": "{card} is cast on {field}.",
    "healed": "{short} loses {wounds}.",
}
_ENDINGS = {
    "power": "{winners} win: they held the power token, and enough power fields, for a round.",
    "gold": "{winners} win: they had the gold and a power field for two turns in a row.",
    "last-standing": "{winners} win as the last side standing.",
    "unfinished": "The round limit is reached, and the game ends unfinished.",
}


def narrate(node: Node, events: Sequence[Event], hidden: Collection[str] = ()) -> list[str]:
    """Sentences for some of a node's events, the winner first. The cards drawn by `hidden` corners
    go unnamed."""
    game, kinds, said = node.record.start, {event.kind: event for event in events}, []
    for event in events:
        if event.kind == "struck":
            said.append(_blow(game, kinds))
        elif event.kind == "game-ended":
            said.insert(0, _ending(node))
        elif event.kind == "relief-card":
            said.append(_relief(node, str(event.corner)))
        elif event.kind == "power-counted" and not kinds.keys() & _OF_POWER:
            continue
        elif event.kind in _SENTENCES:
            is_striker = "struck" in kinds and event.field == kinds["struck"].field
            template = _SENTENCES[event.kind].replace("{it}", "{card}" if is_striker else "It")
            said.append(_worded(template, game, event, event.corner in hidden))
    return said


def summary(node: Node, events: Sequence[Event]) -> str:
    """What a step did in a few words, for a log that says whose turn it is."""
    game, kinds = node.record.start, {event.kind: event for event in events}
    if "game-ended" in kinds:
        return _ending(node)
    if "struck" in kinds:
        striker, target = (
            short_name(game.rules, str(kinds[k].card)) for k in ("struck", "shielded")
        )
        field, damage = str(kinds["shielded"].field), kinds["damaged"].amount
        dead = [event.field for event in events if event.kind == "died"]
        if field in dead:
            return f"{striker} kills {target} on {game.board.label(field)}."
        answer = f", and takes {kinds['struck-back'].amount}" if "struck-back" in kinds else ""
        answer = ", and dies of the blow back" if dead else answer
        return f"{striker} hits {target} on {game.board.label(field)} for {damage}{answer}."
    cards = sum(event.kind == "drew" for event in events)
    gold = sum(event.amount for event in events if event.kind in GOLD_TAKEN)
    income = [words for words, n in ((counted(cards, "card"), cards), (f"{gold} gold", gold)) if n]
    said = [f"Income: {listed(income)}."] if income else []
    said += [_worded(_SUMMARIES[e.kind], game, e) for e in events if e.kind in _SUMMARIES]
    return " ".join(said)


def short_name(rules: RuleSet, card_id: str) -> str:
    """Just "Turma" for "Tau di Turma", where the rest is what its nation's cards have in common."""
    card = rules.cards[card_id]
    start, _, word = card.name.rpartition(" ")
    own = [c.name.rpartition(" ") for c in rules.cards.values() if c.nation == card.nation]
    is_short = (
        sum(each[0] == start for each in own) > 1 and sum(each[2] == word for each in own) == 1
    )
    return word if is_short else card.name


def _ending(node: Node) -> str:
    nations = listed(node.record.start.seats[corner] for corner in node.winners)
    return _ENDINGS[str(node.ending)].format(winners=nations)


def _relief(node: Node, corner: str) -> str:
    """Which of the rule's conditions held, by the table as it was before the draw."""
    position, who = node.position, node.record.start.seats[corner]
    army = sum(warrior["owner"] == corner for warrior in position["warriors"].values())
    if any(event.kind == "house-cards" for event in node.events):
        return f"With at most one card in hand, {who} are due a relief card."
    if army > 2:
        return f"With no house and at most one card in hand, {who} are due a relief card."
    return f"With no house and at most two warriors, {who} are due a relief card."


def _worded(template: str, game: Game, event: Event, secret: bool = False) -> str:
    card, holder = game.rules.cards.get(event.card or ""), game.seats.get(event.origin or "")
    who, counts_partner = (
        game.seats[str(event.corner)],
        game.teams and event.kind == "power-counted",
    )
    return template.format(
        who=f"{who} and their partner" if counts_partner else who,
        card="a card" if not card or (secret and event.kind == "drew") else card.name,
        short=card and short_name(game.rules, str(event.card)),
        health=card and card.health,
        field=game.board.label(event.field or ""),
        origin=game.board.label(event.origin or ""),
        holder=holder,
        source=f" from {holder}" if holder else "",
        amount=event.amount,
        cards=counted(event.amount, "card"),
        wounds=counted(event.amount, "wound"),
        power_fields=counted(event.amount, "power field"),
        power_needed=power_to_win(game),
    )


def _blow(game: Game, events: dict[str, Event]) -> str:
    struck, shielded, rules = events["struck"], events["shielded"], game.rules

    def ability(event: Event, effect: str) -> str:
        """What the rule set calls the card's ability with this effect."""
        return max(rules.abilities_of(str(event.card)), key=lambda a: getattr(a, effect)).name

    def fighter(event: Event, number: str) -> str:
        card = rules.cards[str(event.card)]
        ignored = events.get(f"{number}-ignored")
        total, spell = (ignored or event).amount, events.get(f"{number}-spent")
        parts = [f"{number} {total}"]
        if boost := total - getattr(card, number) - (spell.amount if spell else 0):
            givers = (a.name for a in rules.abilities.values() if getattr(a, f"gives_{number}"))
            parts.append(f"{boost} of it from {next(givers)}")
        if spell:
            parts.append(f"{spell.amount} of it from a spell")
        return f"{card.name} ({', '.join(parts)})"

    damage = events["damaged"].amount
    blow = f"{fighter(struck, 'strength')} hits {fighter(shielded, 'shield')} for {damage}"
    if "shield-ignored" in events:
        blow += f"; {ability(struck, 'ignores_shield')} passes any shield"
    if "pierced" in events:
        blow += f"; {ability(struck, 'least_damage')} always deals at least that"
    if "multiplied" in events:
        blow += f"; {ability(struck, 'damage_multiplier')} made it ×{events['multiplied'].amount}"
    if "taunted" in events:
        blow += f"; {ability(shielded, 'taunts')} allowed no other target"
    return blow + "."
