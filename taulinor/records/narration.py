"""What the engine did, in words. Everything here is read from its events; no rule is restated."""

from collections.abc import Collection, Iterator, Sequence

from taulinor.engine.records import ENDINGS
from taulinor.play.game import Event, Game
from taulinor.play.insight import power_to_win
from taulinor.words import counted, listed

_SENTENCES = {
    "power-counted": "{who} control {power_fields}; it takes {power_needed} for the power token.",
    "token-taken": "They take the power token{source}, and win if they still have it and enough "
    "power fields at their next check.",
    "token-lost": "That is too few, so {holder} lose the power token.",
    "rich": "They have {amount} gold and a power field: the same at their next check wins.",
    "no-longer-rich": "With that and {amount} gold, their claim to the gold victory lapses.",
    "house-cards": "{who} are due {cards} for their houses.",
    "relief-card": "{who} are due a card under the relief rule, for players short of cards.",
    "drew": "They draw {card}.",
    "hand-full": "Their hand is at its limit, so they go without {cards}.",
    "deck-empty": "Their deck is empty, so they go without {cards}.",
    "field-gold": "{who} take {amount} gold from their fields.",
    "relief-gold": "With a small army and no gold field, {who} are topped up by {amount} gold.",
    "helpless": "{who} have no warrior and cannot recruit one: they are helpless.",
    "recruited": "{who} pay {amount} gold and recruit {card} on {field}.",
    "moved": "{card} moves from {origin} to {field}.",
    "survived": "It survives on {field}, with {wounds} against health {health}.",
    "died": "It dies on {field}, of {wounds} against health {health}.",
}
_ENDINGS = {
    "power": "{winners} win: they held the power token, and enough power fields, for a round.",
    "gold": "{winners} win: they had the gold and a power field at two checks in a row.",
    "last-standing": "{winners} win as the last side standing.",
    "unfinished": "The round limit is reached, and the game ends unfinished.",
}


def narrate(
    game: Game, events: Sequence[Event], winners: Sequence[str], hidden: Collection[str] = ()
) -> list[str]:
    """Sentences for one step's events. The cards drawn by `hidden` corners go unnamed."""
    return list(_sentences(game, events, winners, hidden))


def _sentences(
    game: Game, events: Sequence[Event], winners: Sequence[str], hidden: Collection[str]
) -> Iterator[str]:
    for event in events:
        card = game.rules.cards[event.card] if event.card else None
        if event.kind == "struck":
            yield _blow(game, {each.kind: each for each in events})
        elif event.kind == "game-ended":
            nations = listed(game.seats[corner] for corner in winners)
            yield _ENDINGS[str(ENDINGS[event.amount])].format(winners=nations)
        elif event.kind in _SENTENCES and event.corner:
            secret = event.kind == "drew" and event.corner in hidden
            holder = game.seats.get(event.origin or "")
            who = game.seats[event.corner]
            counts_partner = game.teams and event.kind == "power-counted"
            yield _SENTENCES[event.kind].format(
                who=f"{who} and their partner" if counts_partner else who,
                card="a card" if secret or not card else card.name,
                health=card and card.health,
                field=event.field,
                origin=event.origin,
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
        boost = event.amount - getattr(card, number)
        if not boost:
            return f"{card.name} ({number} {event.amount})"
        givers = (a.name for a in rules.abilities.values() if getattr(a, f"gives_{number}"))
        return f"{card.name} ({number} {event.amount}, {boost} of it from {next(givers)})"

    damage = events["damaged"].amount
    blow = f"{fighter(struck, 'strength')} hits {fighter(shielded, 'shield')} for {damage}"
    if "pierced" in events:
        blow += f"; {ability(struck, 'least_damage')} always deals at least that"
    if "multiplied" in events:
        blow += f"; {ability(struck, 'damage_multiplier')} made it ×{events['multiplied'].amount}"
    if "taunted" in events:
        blow += f"; {ability(shielded, 'taunts')} allowed no other target"
    return blow + "."
