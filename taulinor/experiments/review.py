"""Reviewing a game: the turns that cost their players most."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from taulinor.experiments.best_turn import AdvisedTurn, best_turns, chance_after
from taulinor.experiments.chances import percent
from taulinor.language import tr
from taulinor.records.tree import Node

MOST_MISTAKES = 3
LEAST_COST, BLUNDER = 0.12, 0.3  # in the chance of winning


class Mistake(NamedTuple):
    """A turn as it was played, from its first position to its "end", and a better one."""

    played: Sequence[Node]
    chance: float
    better: AdvisedTurn

    @property
    def cost(self) -> float:
        """The chance of winning that was given away."""
        return self.better.chance - self.chance


def mistakes(
    line: Sequence[Node],
    hidden: Collection[str] = (),
    tell: Callable[[float], None] = lambda share: None,
) -> list[Mistake]:
    """The costliest whole turns, in the order of play. A better turn would show a `hidden`
    player's cards, so theirs are passed over. `tell` is given the share that is done."""
    starts = [n for n, node in enumerate(line) if node.opens_turn]
    found = []
    for start, end in pairwise(starts):
        tell(start / len(line))
        played = line[start : end + 1]
        if (
            played[0].position["turn"] not in hidden
            and (chance := chance_after(played)) < 1 - LEAST_COST
        ):
            found.append(Mistake(played, chance, best_turns(played[0], 1)[0]))
    worst = sorted(found, key=lambda each: -each.cost)[:MOST_MISTAKES]
    return [each for each in found if each in worst and each.cost >= LEAST_COST]


def annotate(mistake: Mistake) -> Node:
    """Mark the action at which the turn went wrong, which is returned, and add the better turn as
    a variation. Marks and comments that are there already stay."""
    better, node, added = mistake.better, mistake.played[0], []
    for action in better.actions:
        added.append(node := node.play(action))
    wrong, right = next(pair for pair in zip(mistake.played[1:], added) if pair[0] is not pair[1])  # noqa: B905
    nation = node.record.start.seats[mistake.played[0].position["turn"]]
    wrong.mark = wrong.mark or ("??" if mistake.cost >= BLUNDER else "?")
    right.mark = right.mark or "!"
    cost = tr(
        "This turn leaves {nation} a {percent} chance of winning, where a better one leaves "
        "{better}.",
        nation=nation,
        percent=percent(mistake.chance),
        better=percent(better.chance),
    )
    for each, words in (
        (wrong, cost),
        (right, tr("The better turn. {reason}", reason=better.reason)),
    ):
        if words not in each.comment:
            each.comment = f"{each.comment}\n{words}".strip()
    return wrong
