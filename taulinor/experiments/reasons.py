"""What a turn achieves: only what would have been otherwise, had the player passed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from taulinor.language import Message, tr
from taulinor.play.game import Game, game_at
from taulinor.play.insight import power_to_win, standings
from taulinor.records.narration import short_name
from taulinor.records.tree import Node
from taulinor.words import listed

_MOST_SENTENCES = 3
_STOPS = {
    "power": Message("Stops the win by power."),
    "gold": Message("Stops the win by gold."),
    "last-standing": Message("Stops the win as the last one standing."),
}
_FAILS_TO_STOP = {
    "power": Message("Does not stop the win by power."),
    "gold": Message("Does not stop the win by gold."),
    "last-standing": Message("Does not stop the win as the last one standing."),
}
_PRIZES = {
    "power": Message("the {count:power field|power fields} on {fields}", "object"),
    "house": Message("the {count:house|houses} on {fields}", "object"),
    "gold": Message("the gold on {fields}", "object"),
}


def reason_for(turn: Sequence[Node]) -> str:
    """For a turn from its first position to its "end": the weightiest things first."""
    moves = any(node.action and node.action.verb == "move" for node in turn[1:])
    quiet = tr("Only moves into position.") if moves else tr("Stays put.")
    return " ".join(islice(_achievements(turn), _MOST_SENTENCES)) or quiet


def _achievements(turn: Sequence[Node]) -> Iterator[str]:
    first, last = turn[0], turn[-1]
    game, corner = first.record.start, first.position["turn"]
    events = [event for node in turn[1:] for event in node.events]
    label = game.board.label
    now = last.position["warriors"]
    hurt = {
        field for field, was in first.position["warriors"].items() if _is_hurt(was, now.get(field))
    }

    def named(kind: str) -> list[str]:
        struck = {e.field: e for e in events if e.kind in ("survived", "died", "recruited")}
        chosen = (e for e in struck.values() if e.kind == kind and e.corner != corner)
        chosen = (e for e in chosen if e.field in hurt)
        return [
            tr(
                "the {card} on {field}",
                card=short_name(game.rules, str(e.card)),
                field=label(str(e.field)),
            )
            for e in chosen
        ]

    def held(node: Node) -> set[str]:
        return {f for f, each in node.position["warriors"].items() if each["owner"] == corner}

    def prizes(fields: set[str]) -> str:
        found = []
        for key, prize in _PRIZES.items():
            if names := sorted(name for name in fields if getattr(game.board[name], key)):
                found.append(prize(count=len(names), fields=listed(map(label, names))))
        return listed(found)

    yield from _outcome(first, last)
    if kills := named("died"):
        yield tr("Kills {kills}.", kills=listed(kills))
    before, after = (standings(game_at(game, n.position))[corner].power for n in (first, last))
    if before < power_to_win(game) <= after:
        yield tr("Reaches enough power fields for the token.")
    cards = game.rules.cards
    spells = (e for e in events if e.kind == "cast")
    if casts := [
        tr("{card} on {field}", card=cards[str(e.card)].name, field=label(str(e.field)))
        for e in spells
    ]:
        yield tr("Casts {casts}.", casts=listed(casts))
    if taken := prizes(held(last) - held(first)):
        yield tr("Takes {taken}.", taken=taken)
    if left := prizes(held(first) - held(last)):
        yield tr("Gives up {left}.", left=left)
    if wounded := named("survived"):
        yield tr("Hits {wounded}.", wounded=listed(wounded))
    if recruits := [short_name(game.rules, str(e.card)) for e in events if e.kind == "recruited"]:
        yield tr("Recruits {recruits}.", recruits=listed(recruits))


def _is_hurt(was: Mapping[str, Any], now: Mapping[str, Any] | None) -> bool:
    return not now or bool(now.get("wounds", 0) > was.get("wounds", 0))


def _outcome(first: Node, last: Node) -> Iterator[str]:
    """How the turn bears on the end of the game."""
    game, corner = first.record.start, first.position["turn"]
    passed = game_at(game, first.position)
    passed.play("end")
    if corner in last.winners:
        yield tr("The game is won anyway.") if corner in passed.winners else tr("Wins the game.")
        return
    would_lose = _loss(passed, corner)
    loses = last.winners if last.ending else _loss(game_at(game, last.position), corner)
    if would_lose:
        yield (_FAILS_TO_STOP if loses else _STOPS)[would_lose]()
    elif last.winners:
        yield tr("Lets the other side win.")


def _loss(game: Game, corner: str) -> str | None:
    """The ending by which a rival wins before the corner's next turn, if all the others pass."""
    order = list(game.seats)
    while not game.ending and game.turn != order[order.index(corner) - 1]:
        game.play("end")
    return game.ending if game.winners and corner not in game.winners else None
