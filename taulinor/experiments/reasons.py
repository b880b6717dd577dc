"""What a turn achieves, in words that are taken from what it does."""

from collections.abc import Iterator, Sequence
from itertools import islice

from taulinor.play.game import game_at
from taulinor.play.insight import power_to_win, standings
from taulinor.records.narration import short_name
from taulinor.records.tree import Node
from taulinor.words import listed

_MOST_SENTENCES = 3
_PRIZES = {
    "power": ("power field", "power fields"),
    "house": ("house", "houses"),
    "gold": ("gold", "gold"),
}


def reason_for(turn: Sequence[Node]) -> str:
    """For a turn from its first position to its "end": the weightiest things first."""
    moves = len(turn) > 2
    quiet = "Only moves into position." if moves else "Stays put."
    return " ".join(islice(_achievements(turn), _MOST_SENTENCES)) or quiet


def _achievements(turn: Sequence[Node]) -> Iterator[str]:
    first, last = turn[0], turn[-1]
    game, corner = first.record.start, first.position["turn"]
    events = [event for node in turn[1:] for event in node.events]
    kinds, label = {event.kind for event in last.events}, game.board.label

    def named(kind: str) -> list[str]:
        struck = {e.field: e for e in events if e.kind in ("survived", "died", "recruited")}
        chosen = (e for e in struck.values() if e.kind == kind and e.corner != corner)
        return [
            f"the {short_name(game.rules, str(e.card))} on {label(str(e.field))}" for e in chosen
        ]

    def held(node: Node) -> set[str]:
        return {f for f, each in node.position["warriors"].items() if each["owner"] == corner}

    def prizes(fields: set[str]) -> str:
        found = []
        for key, (one, many) in _PRIZES.items():
            if names := sorted(name for name in fields if getattr(game.board[name], key)):
                found.append(f"the {many if names[1:] else one} on {listed(map(label, names))}")
        return listed(found)

    if last.winners:
        yield "Wins the game." if corner in last.winners else "Lets the other side win."
    elif "token-lost" in kinds and first.position["token"] not in (None, corner):
        yield "Stops the win by power."
    elif "no-longer-rich" in kinds:
        yield "Stops the win by gold."
    if kills := named("died"):
        yield f"Kills {listed(kills)}."
    before, after = (standings(game_at(game, n.position))[corner].power for n in (first, last))
    if before < power_to_win(game) <= after:
        yield "Reaches enough power fields for the token."
    cards = game.rules.cards
    spells = (e for e in events if e.kind == "cast")
    if casts := [f"{cards[str(e.card)].name} on {label(str(e.field))}" for e in spells]:
        yield f"Casts {listed(casts)}."
    if taken := prizes(held(last) - held(first)):
        yield f"Takes {taken}."
    if left := prizes(held(first) - held(last)):
        yield f"Gives up {left}."
    if wounded := named("survived"):
        yield f"Hits {listed(wounded)}."
    if recruits := [short_name(game.rules, str(e.card)) for e in events if e.kind == "recruited"]:
        yield f"Recruits {listed(recruits)}."
