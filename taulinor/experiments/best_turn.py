"""The best turns from a position: bots propose them, and the value network judges each.

The Hard bot proposes one, and weaker bots seven more.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from taulinor.bots.styles import style_named
from taulinor.experiments.chances import chance_at
from taulinor.experiments.reasons import reason_for
from taulinor.play.actions import Action
from taulinor.play.game import game_at
from taulinor.play.position import FROM_SPELLS
from taulinor.records.tree import Node, Record
from taulinor.studies.players import known_practice_of, load_bot

ADVISER = "search"
_OTHER_ADVISERS = ("search:8", "heuristic", "search:4", "learned", "basic", "learned", "random")


class AdvisedTurn(NamedTuple):
    """The rest of a turn, through "end", with the chance of winning that it leaves to its side."""

    actions: tuple[Action, ...]
    chance: float
    reason: str


def best_turns(
    node: Node, count: int = 3, tell: Callable[[], None] = lambda: None
) -> list[AdvisedTurn]:
    """Up to `count` turns that leave different tables, the best first. `tell` is called often."""
    found: dict[object, AdvisedTurn] = {}
    for actions in _proposals(node, count):
        tell()
        nodes = tried(node, actions)
        table = frozenset(
            (field, *(each.get(key) for key in ("card", "wounds", *FROM_SPELLS)))
            for field, each in nodes[-1].position["warriors"].items()
        )
        if table not in found:
            found[table] = AdvisedTurn(tuple(actions), chance_after(nodes), reason_for(nodes))
    ranked = sorted(found.values(), key=lambda turn: -turn.chance)
    firsts = {turn.reason: turn for turn in reversed(ranked)}  # another idea tells the most
    chosen = sorted(ranked, key=lambda turn: firsts[turn.reason] is not turn)[:count]
    return [turn for turn in ranked if turn in chosen]


def tried(node: Node, actions: Sequence[Action]) -> list[Node]:
    """The position and what these actions make of it, on a record of their own."""
    nodes = [Record(game_at(node.record.start, node.position)).root]
    for action in actions:
        nodes.append(nodes[-1].play(action))
    return nodes


def chance_after(turn: Sequence[Node]) -> float:
    """The chance that a turn, from its first position to its "end", leaves to its own side."""
    shares = chance_at(turn[-1]).share
    return shares[list(turn[0].record.start.seats).index(turn[0].position["turn"]) % len(shares)]


def _proposals(node: Node, count: int) -> Iterator[list[Action]]:
    game = game_at(node.record.start, node.position)
    practice = known_practice_of(game)
    for seed, name in enumerate((ADVISER, *_OTHER_ADVISERS[: 3 * count - 2]), 1):
        style = style_named(name)
        bot = (
            load_bot(practice, seed, budget=style.budget)
            if practice and style.searches
            else load_bot(style, seed)
        )
        yield bot.plan_turn(game)
    yield [Action("end")]
