"""How far a score may be off: by luck, and because mastered play would give another.

Mastered play is `search` after a practice ten times as long as the usual, from another seed.
"""

import json
import math
from pathlib import Path
from typing import Any

from taulinor.bots.styles import HEURISTIC, STYLES
from taulinor.studies.plan import Plan
from taulinor.words import bot_label, listed

_EFFECTS_THE_HEURISTIC_IGNORES = ("income", "heals", "strikes_back", "any_terrain")

# By bot, table and subject, in points: 19 in 20 of a bot's scores would lie this near to those of
# mastered play, if there were no luck. `python -m benchmarks.mastery` writes the file.
DISTANCES_FILE = Path(__file__).with_name("distances.json")
DISTANCES: dict[str, dict[str, dict[str, float]]] = json.loads(DISTANCES_FILE.read_bytes())["bots"]


def measured_like(bot: str) -> str | None:
    """The bot whose distances stand for this one's: itself, or for a search with a budget of its
    own, the strongest of its family that tries no more turns. None for a user's bot."""
    family, _, turns = bot.partition(":")
    if family == "search" and turns.isdecimal():
        fitting = ("search", "quick-search", "learned")
        return next(name for name in fitting if STYLES[name].budget <= int(turns))
    return family if family in DISTANCES else None


def distance(plan: Plan, bot: str, subject: str) -> float:
    """In points; 0 for a user's bot, or for a subject that is no share of games. Games of three or
    four take the distances of team games."""
    if not (like := measured_like(bot)):
        return 0.0
    duel, teams = (DISTANCES[like][table] for table in ("duel", "teams"))
    return (duel if plan.players == 2 else duel | teams).get(subject, 0.0)


def plus_minus(plan: Plan, row: Any, subject: str) -> float:
    """The ± of a row of one of a study's tables, in points. Its two parts are independent, so
    they add as squares."""
    luck = 100 * max(row["high"] - row["score"], row["score"] - row["low"])
    return math.hypot(luck, distance(plan, row["bot"], subject))


def within_bot_error(plan: Plan, gap: float, margin: float, bot: str, subject: str) -> bool:
    """Whether mastered play may well bring a share that is `gap` from even within the margin."""
    return 100 * abs(gap) < margin + distance(plan, bot, subject)


def caution(plan: Plan, bot: str) -> str:
    """What to say after a study's 95% intervals, which allow for luck alone."""
    if bot == "random":
        return "It plays without aim, so this says little about people's games."
    if not (like := measured_like(bot)):
        return "People may play differently, and the nations' scores depend on the bot most."
    corners, nations = (distance(plan, bot, subject) for subject in ("corners", "nations"))
    sentence = (
        f"Beyond that, stronger play may move a corner by {corners:.0f} points and a nation by "
        f"{nations:.0f}, and people may play differently."
    )
    if like in ("basic", "heuristic", "learned"):
        return f"{sentence} Judge the nations by a stronger bot."
    return sentence


def unused_pieces(plan: Plan) -> str:
    """What the plan's bots do not play, in sentences; nothing if they use every piece."""
    rules, said = plan.rules, []
    dealt = [card_id for card_id, card in rules.cards.items() if card.copies]
    overlooked = ["never casts spells"] * any(rules.cards[each].spell for each in dealt)
    abilities = (each for card_id in dealt for each in rules.abilities_of(card_id))
    if names := {
        a.name: 1
        for a in abilities
        if any(getattr(a, key) for key in _EFFECTS_THE_HEURISTIC_IGNORES)
    }:
        overlooked.append(f"makes no plans for {listed(names, last='or')}")
    for style in {
        each.style.name: each.style for each in (plan.contender, plan.challenger) if each
    }.values():
        if overlooked and style.kind == HEURISTIC:
            said.append(
                f"The {bot_label(style.name)} bot {listed(overlooked)}, so it underrates whoever "
                "has them."
            )
    if texts := [rules.cards[each].name for each in dealt if rules.cards[each].text]:
        said.append(f"The free text on {listed(texts, 3)} is not simulated.")
    return " ".join(said)
