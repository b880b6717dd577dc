"""How far a score may be off: by luck, and because stronger play would give another."""

import math
from typing import Any

from taulinor.bots.styles import HEURISTIC
from taulinor.studies.plan import Plan
from taulinor.words import bot_label, listed

_BEYOND_THUMB = ("income", "heals", "strikes_back", "any_terrain")  # effects

# In points. 19 in 20 of a bot's scores would lie this near to those of `search`, if there were
# no luck. `benchmarks.bots` measures them; docs/benchmarks.md has the method.
DISTANCES = {
    "heuristic": {"corners": 8.5, "nations": 17.7, "teams": 12.7},
    "learned": {"corners": 4.9, "nations": 13.7, "teams": 11.7},
    "quick-search": {"corners": 2.8, "nations": 6.1, "teams": 7.6},
}


def distance(plan: Plan, bot: str, subject: str) -> float:
    """In points, or 0 where it has not been measured. A team has the errors of two corners."""
    if plan.teams and subject == "corners":
        subject = "teams"
    return DISTANCES.get(bot, {}).get(subject, 0.0)


def plus_minus(plan: Plan, row: Any, subject: str) -> float:
    """The ± of a row of one of a study's tables, in points. Its two parts are independent, so
    they add as squares."""
    luck = 100 * max(row["high"] - row["score"], row["score"] - row["low"])
    return math.hypot(luck, distance(plan, row["bot"], subject))


def may_be_the_bots(plan: Plan, gap: float, margin: float, bot: str, subject: str) -> bool:
    """Whether stronger play may well bring a share that far from even within the margin."""
    return 100 * abs(gap) < margin + distance(plan, bot, subject)


def caution(plan: Plan, bot: str) -> str:
    """What to say after a study's 95% intervals, which allow for luck alone."""
    if bot == "random":
        return "It plays without aim, so this says little about people's games."
    if bot not in DISTANCES:
        return "People may play differently, and the nations' scores depend on the bot most."
    corners, nations = (distance(plan, bot, subject) for subject in ("corners", "nations"))
    sentence = (
        f"Beyond that, stronger play may move a corner by {corners:.0f} points and a nation by "
        f"{nations:.0f}, and people may play differently."
    )
    if bot in ("heuristic", "learned"):
        return f"{sentence} Judge the nations by a stronger bot."
    return sentence


def unused_pieces(plan: Plan) -> str:
    """What the plan's bots do not play, in sentences; nothing if they use every piece."""
    rules, said = plan.rules, []
    dealt = [card_id for card_id, card in rules.cards.items() if card.copies]
    overlooked = ["never casts spells"] * any(rules.cards[each].spell for each in dealt)
    abilities = (each for card_id in dealt for each in rules.abilities_of(card_id))
    if names := {a.name: 1 for a in abilities if any(getattr(a, key) for key in _BEYOND_THUMB)}:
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
