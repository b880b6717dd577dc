"""How far a score may be off: by luck, and because mastered play would give another.

Mastered play is `search` after a practice ten times as long as the usual, from another seed.

Games of three or four take the distance of team games. A search with a budget of its own takes that
of the next weaker bot; a practice of another design, or one cut short, that of the same search with
no practice. Duel corners that mirrors make alike have none, as every bot finds them even.
"""

import json
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from taulinor.board.model import Board
from taulinor.board.symmetry import symmetries_of
from taulinor.bots.styles import HEURISTIC, PRACTISED, STYLES
from taulinor.language import shipped_text, tr
from taulinor.rules.parts import EFFECTS
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.practices import marks_of
from taulinor.studies.tables import practice_table
from taulinor.words import bot_label, listed

# By bot, table and subject, in points: 19 in 20 of a bot's scores would lie this near to those of
# mastered play, if there were no luck. `python -m benchmarks.mastery` writes the file.
DISTANCES_FILE = Path(__file__).with_name("distances.json")
DISTANCES: dict[str, dict[str, dict[str, float]]] = json.loads(DISTANCES_FILE.read_bytes())["bots"]


def is_practised(plan: Plan) -> bool:
    """Whether its bot searches as `practised` does, on a whole practice of just this design."""
    style = plan.contender.style
    if style.kind != PRACTISED or style.budget < STYLES["practised"].budget:
        return False
    return not (practice := style.practice) or (
        practice.effort >= 1
        and not practice.partial
        and practice_table(plan.players, plan.teams) in practice.tables
        and practice.design == marks_of(plan.board, plan.rules)
    )


def measured_like(plan: Plan) -> str | None:
    """The bot whose distances stand for those of the plan's; None for a user's own. Any other
    search takes those of the strongest general bot that tries no more turns."""
    style = plan.contender.style
    if style.maker or (family := style.name.partition(":")[0]) not in DISTANCES:
        return None
    if is_practised(plan):
        return "practised"
    general = ("search", "quick-search", "learned")
    return (
        next(n for n in general if STYLES[n].budget <= style.budget) if style.searches else family
    )


def subject_of(groups: Collection[str]) -> str:
    """The subject whose distance goes for scores that are grouped by these; see `Study.scores`."""
    if "role" in groups:
        return ""  # a contest between bots is about those bots
    if "rival" in groups:
        return "matchups"
    if "nation" in groups:
        return "corner_nations" if "corner" in groups else "nations"
    return "order" if "order" in groups else "corners" if set(groups) == {"corner"} else "nations"


def distance(plan: Plan, subject: str) -> float:
    """How far mastered play may lie from the plan's bot, as a share. Games of three or four take
    the distances of team games."""
    if not (like := measured_like(plan)) or (subject == "corners" and has_like_corners(plan)):
        return 0.0
    duel, teams = (DISTANCES[like][table] for table in ("duel", "teams"))
    return (duel if plan.players == 2 else duel | teams).get(subject, 0.0) / 100


def has_like_corners(plan: Plan) -> bool:
    """Whether mirrors make all corners alike, so that any bot finds them even. That holds in duels
    alone: with more players, a mirror reverses the order of turns."""
    first, *others = plan.board.corners
    images = {symmetry.corner(first) for symmetry in symmetries_of(plan.board)}
    return plan.players == 2 and images.issuperset(others)


def evened(board: Board, players: int, by_corner: Numbers) -> Numbers:
    """Figures whose last axis is the corners, each as the mean of its mirror images. In duels those
    are truly the same, so this takes out luck."""
    corners = list(board.corners)
    orders = [
        [corners.index(symmetry.corner(corner)) for corner in corners]
        for symmetry in (symmetries_of(board) if players == 2 else ())
    ]
    return np.asarray(np.mean([by_corner, *(by_corner[..., each] for each in orders)], axis=0))


def luck_of(scores: pd.DataFrame) -> "pd.Series[float]":
    """The part of each row's ± that more games would take away."""
    value = scores["score" if "score" in scores else "share"]
    return pd.Series(np.maximum(scores["high"] - value, value - scores["low"]))


def doubted(scores: pd.DataFrame, plan: Plan, subject: str) -> pd.DataFrame:
    """The scores with their `doubt`, the ±. Its two parts are independent, so add as squares."""
    return scores.assign(doubt=np.hypot(luck_of(scores), distance(plan, subject)))


def unused_pieces(plan: Plan) -> str:
    """What the plan's bots do not play, in sentences; nothing if they use every piece."""
    rules, said = plan.rules, []
    dealt = [card_id for card_id, card in rules.cards.items() if card.copies]
    overlooked = [tr("never casts spells")] * any(rules.cards[each].spell for each in dealt)
    abilities = (each for card_id in dealt for each in rules.abilities_of(card_id))
    unknown = [key for key, effect in EFFECTS.items() if not effect.knows]
    if names := {
        shipped_text(a.name): 1 for a in abilities if any(getattr(a, key) for key in unknown)
    }:
        overlooked.append(tr("makes no plans for {names}", names=listed(names, last="nor")))
    for style in {each.name: each for each in plan.styles}.values():
        if overlooked and style.kind == HEURISTIC:
            said.append(
                tr(
                    "The {bot} bot {overlooked}, so it underrates whoever has them.",
                    bot=bot_label(style.name),
                    overlooked=listed(overlooked),
                )
            )
    if texts := [rules.cards[each].name for each in dealt if rules.cards[each].text]:
        said.append(tr("The free text on {texts} is not simulated.", texts=listed(texts, 3)))
    return " ".join(said)
