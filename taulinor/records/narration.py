"""What the engine did, in words. Everything here is read from its events and the table."""

from collections.abc import Collection, Sequence

from taulinor.language import Message, shipped_text, tr
from taulinor.play.game import Event, Game
from taulinor.play.insight import power_to_win
from taulinor.records.tree import Node
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import key_words
from taulinor.words import listed

_SENTENCES = {
    "power-counted": Message(
        "{who} control {amount:# power field|# power fields}; it takes {power_needed} for the "
        "power token."
    ),
    "token-taken": Message(
        "They take the power token, and win if they still have it and enough power fields at "
        "their next turn."
    ),
    "token-lost": Message("That is too few, so {holder} lose the power token."),
    "rich": Message(
        "{who} have {amount} gold and a power field: the same at their next turn wins."
    ),
    "no-longer-rich": Message(
        "With {amount} gold and that many power fields, their claim to the gold victory lapses."
    ),
    "house-cards": Message("{who} are due {amount:# card|# cards} for their houses."),
    "drew": Message("They draw {card}."),
    "hand-full": Message("Their hand is at its limit, so they go without {amount:# card|# cards}."),
    "deck-empty": Message("Their deck is empty, so they go without {amount:# card|# cards}."),
    "field-gold": Message("{who} take {amount} gold from their fields."),
    "relief-gold": Message(
        "With no gold field and at most two warriors, {who} are topped up by {amount} gold."
    ),
    "helpless": Message("{who} have no warrior and cannot recruit one: they are helpless."),
    "recruited": Message("{who} pay {amount} gold and recruit {card} on {field}."),
    "moved": Message("{card} moves from {origin} to {field}."),
    "survived": Message(
        "It survives on {field}, with {amount:# wound|# wounds} against health {health}."
    ),
    "died": Message("It dies on {field}, of {amount:# wound|# wounds} against health {health}."),
    "warrior-gold": Message("{who} take {amount} gold that their warriors earn."),
    "cast": Message("{who} pay {amount} gold and cast {card} on {field}."),
    "healed": Message("{card} on {field} is healed of {amount:# wound|# wounds}."),
    "strengthened": Message("{card} has {amount} more strength for its next attack."),
    "warded": Message("{card} has {amount} more shield against the next attack on it."),
    "struck-back": Message("It strikes back for {amount}."),
}
GOLD_TAKEN = ("field-gold", "warrior-gold", "relief-gold")
_OF_POWER = {"token-taken", "token-lost", "no-longer-rich"}
# What is said in place of those when `_is_unusual`.
_UNUSUAL = {
    "power-counted": Message(
        "{who} and their partner control {amount:# power field|# power fields}; it takes "
        "{power_needed} for the power token."
    ),
    "token-taken": Message(
        "They take the power token from {holder}, and win if they still have it and enough power "
        "fields at their next turn."
    ),
    "drew": Message("They draw a card."),
    "survived": Message(
        "{card} survives on {field}, with {amount:# wound|# wounds} against health {health}."
    ),
    "died": Message(
        "{card} dies on {field}, of {amount:# wound|# wounds} against health {health}."
    ),
}
_SUMMARIES = {
    "token-taken": Message("They take the power token."),
    "token-lost": Message("The power token is lost."),
    "rich": Message("They claim the gold victory."),
    "no-longer-rich": Message("Their gold claim lapses."),
    "helpless": Message("They are helpless."),
    "recruited": Message("{short} is recruited on {field}."),
    "moved": Message("{short} moves to {field}."),
    "cast": Message("{card} is cast on {field}."),
    "healed": Message("{short} loses {amount:# wound|# wounds}."),
}
_ENDINGS = {
    "power": Message(
        "{winners} win: they held the power token, and enough power fields, for a round."
    ),
    "gold": Message("{winners} win: they had the gold and a power field for two turns in a row."),
    "last-standing": Message("{winners} win as the last side standing."),
    "unfinished": Message("The round limit is reached, and the game ends unfinished."),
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
            sentences = _UNUSUAL if _is_unusual(game, event, kinds, hidden) else _SENTENCES
            said.append(_worded(sentences[event.kind], game, event))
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
        blow = {"striker": striker, "target": target, "field": game.board.label(field)}
        if field in dead:
            return tr("{striker} kills {target} on {field}.", **blow)
        if dead:
            return tr(
                "{striker} hits {target} on {field} for {damage}, and dies of the blow back.",
                damage=damage,
                **blow,
            )
        if back := kinds.get("struck-back"):
            return tr(
                "{striker} hits {target} on {field} for {damage}, and takes {back}.",
                damage=damage,
                back=back.amount,
                **blow,
            )
        return tr("{striker} hits {target} on {field} for {damage}.", damage=damage, **blow)
    cards = sum(event.kind == "drew" for event in events)
    gold = sum(event.amount for event in events if event.kind in GOLD_TAKEN)
    income = [
        words
        for words, n in (
            (tr("{cards:# card|# cards}", cards=cards), cards),
            (tr("{gold} gold", gold=gold), gold),
        )
        if n
    ]
    said = [tr("Income: {income}.", income=listed(income))] if income else []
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
    shown = shipped_text(card.name)
    return word if is_short and shown == card.name else shown


def _ending(node: Node) -> str:
    nations = listed(node.record.start.seats[corner] for corner in node.winners)
    return _ENDINGS[str(node.ending)](winners=nations)


def _relief(node: Node, corner: str) -> str:
    """Which of the rule's conditions held, by the table as it was before the draw."""
    position, who = node.position, node.record.start.seats[corner]
    army = sum(warrior["owner"] == corner for warrior in position["warriors"].values())
    if any(event.kind == "house-cards" for event in node.events):
        return tr("With at most one card in hand, {who} are due a relief card.", who=who)
    if army > 2:
        return tr(
            "With no house and at most one card in hand, {who} are due a relief card.", who=who
        )
    return tr("With no house and at most two warriors, {who} are due a relief card.", who=who)


def _worded(sentence: Message, game: Game, event: Event) -> str:
    card = game.rules.cards.get(event.card or "")
    return sentence(
        who=game.seats[str(event.corner)],
        card=card and shipped_text(card.name),
        short=card and short_name(game.rules, str(event.card)),
        health=card and card.health,
        field=game.board.label(event.field or ""),
        origin=game.board.label(event.origin or ""),
        holder=game.seats.get(event.origin or ""),
        amount=event.amount,
        power_needed=power_to_win(game),
    )


def _is_unusual(game: Game, event: Event, kinds: dict[str, Event], hidden: Collection[str]) -> bool:
    """Whether a partner counts, the token had a holder, a card is secret or an attacker hurt."""
    if event.kind in ("survived", "died"):
        return "struck" in kinds and event.field == kinds["struck"].field
    return {
        "power-counted": game.teams,
        "token-taken": event.origin in game.seats,
        "drew": not event.card or event.corner in hidden,
    }.get(event.kind, False)


def _blow(game: Game, events: dict[str, Event]) -> str:
    struck, shielded, rules = events["struck"], events["shielded"], game.rules

    def ability(event: Event, effect: str) -> str:
        """What the rule set calls the card's ability with this effect."""
        own = rules.abilities_of(str(event.card))
        return shipped_text(max(own, key=lambda each: getattr(each, effect)).name)

    def fighter(event: Event, number: str) -> str:
        card = rules.cards[str(event.card)]
        ignored = events.get(f"{number}-ignored")
        total, spell = (ignored or event).amount, events.get(f"{number}-spent")
        parts = [f"{key_words(number)} {total}"]
        if boost := total - getattr(card, number) - (spell.amount if spell else 0):
            givers = (a.name for a in rules.abilities.values() if getattr(a, f"gives_{number}"))
            parts.append(
                tr(
                    "{amount} of it from {ability}",
                    amount=boost,
                    ability=shipped_text(next(givers)),
                )
            )
        if spell:
            parts.append(tr("{amount} of it from a spell", amount=spell.amount))
        return f"{shipped_text(card.name)} ({', '.join(parts)})"

    damage = events["damaged"].amount
    blow = tr(
        "{striker} hits {target} for {damage}",
        striker=fighter(struck, "strength"),
        target=fighter(shielded, "shield"),
        damage=damage,
    )
    if "shield-ignored" in events:
        blow += "; " + tr("{ability} passes any shield", ability=ability(struck, "ignores_shield"))
    if "pierced" in events:
        blow += "; " + tr(
            "{ability} always deals at least that", ability=ability(struck, "least_damage")
        )
    if "multiplied" in events:
        blow += "; " + tr(
            "{ability} made it ×{amount}",
            ability=ability(struck, "damage_multiplier"),
            amount=events["multiplied"].amount,
        )
    if "taunted" in events:
        blow += "; " + tr("{ability} allowed no other target", ability=ability(shielded, "taunts"))
    return blow + "."
