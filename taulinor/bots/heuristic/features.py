"""What the heuristic notices about a choice, and how much it cares in each situation.

A choice's appeal is the sum of its features, each times a weight. A weight is in turn a sum over
the situation: a quick, frail archer fears a blow more than a shield-bearer whose side must stop a
victory. The weights in `tuned.json` came from self-play, and are frozen.
"""

from dataclasses import dataclass
from typing import Annotated

from taulinor.engine.jit.dual import jitable

FEATURE_NAMES = (
    *("progress", "steps_saved", "arrival", "linger", "staying", "own_corner", "rival_corner"),
    *("gold_field", "house_field", "power_field", "only_foothold", "power_in_reach", "ambush"),
    *("straggling", "leaving_post"),
    *("kill", "wound", "joint_kill", "company", "menace"),
    *("rough_death", "rough_hurt", "likely_death", "possible_death", "hurt", "unanswered"),
    *("post_at_risk", "power_at_risk", "backed_up", "taunt_cover"),
    *("lends_strength", "lends_shield", "firm_company", "gives_cover", "outnumbered"),
    *("recruit", "thrift", "price", "breaks_hoard", "shooter", "sturdy", "blow", "supporter"),
)
FEATURES = len(FEATURE_NAMES)
# Of a field to move to: where it lies,
PROGRESS, STEPS_SAVED, ARRIVAL, LINGER, STAYING, OWN_CORNER, RIVAL_CORNER = range(7)
GOLD_FIELD, HOUSE_FIELD, POWER_FIELD, ONLY_FOOTHOLD, POWER_IN_REACH, AMBUSH = range(7, 13)
STRAGGLING, LEAVING_POST = range(13, 15)
# the blows that can be given from it,
KILL, WOUND, JOINT_KILL, COMPANY, MENACE = range(15, 20)
# those that may be taken there.
ROUGH_DEATH, ROUGH_HURT, LIKELY_DEATH, POSSIBLE_DEATH, HURT, UNANSWERED = range(20, 26)
POST_AT_RISK, POWER_AT_RISK, BACKED_UP, TAUNT_COVER = range(26, 30)
# and what comrades do for each other.
LENDS_STRENGTH, LENDS_SHIELD, FIRM_COMPANY, GIVES_COVER, OUTNUMBERED = range(30, 35)
# Of a card to recruit.
RECRUIT, THRIFT, PRICE, BREAKS_HOARD, SHOOTER, STURDY, BLOW, SUPPORTER = range(35, FEATURES)

SITUATION_NAMES = (
    *("always", "quick_rivals", "army_lead", "income_lead", "own_hoard", "rival_hoard"),
    *("alarm", "token_in_reach", "crowd", "purse", "full_hand", "cooperative"),
    *("quick", "ranged", "quick_and_ranged", "frail", "shielded"),
)
SITUATIONS = len(SITUATION_NAMES)
# Of the player,
ALWAYS, QUICK_RIVALS, ARMY_LEAD, INCOME_LEAD, OWN_HOARD, RIVAL_HOARD = range(6)
ALARM, TOKEN_IN_REACH, CROWD, PURSE, FULL_HAND, COOPERATIVE = range(6, 12)
# and of the warrior in hand.
QUICK, RANGED, QUICK_AND_RANGED, FRAIL, SHIELDED = range(12, SITUATIONS)


@dataclass(slots=True)
class Scoring:
    """`table` holds every weight for the first situation, then for the second, and so on."""

    table: Annotated[list[float], SITUATIONS * FEATURES]
    situation: Annotated[list[float], SITUATIONS]
    players_weights: Annotated[list[float], FEATURES]
    weights: Annotated[list[float], FEATURES]
    features: Annotated[list[float], FEATURES]  # of the choice in hand


@jitable
def add_weights(scoring: Scoring, first: int, last: int) -> None:
    """Add what these situations call for to the present feature weights."""
    for situation in range(first, last):
        degree = scoring.situation[situation]
        if degree != 0.0:
            for feature in range(FEATURES):
                scoring.weights[feature] += degree * scoring.table[situation * FEATURES + feature]


@jitable
def settle_players_weights(scoring: Scoring) -> None:
    """The feature weights that follow from the player's situation alone."""
    for feature in range(FEATURES):
        scoring.weights[feature] = 0.0
    add_weights(scoring, ALWAYS, QUICK)
    for feature in range(FEATURES):
        scoring.players_weights[feature] = scoring.weights[feature]


@jitable
def settle_warriors_weights(scoring: Scoring) -> None:
    """The player's feature weights, adjusted for the warrior in hand."""
    for feature in range(FEATURES):
        scoring.weights[feature] = scoring.players_weights[feature]
    add_weights(scoring, QUICK, SITUATIONS)


@jitable
def appeal_of(scoring: Scoring, first: int, last: int) -> float:
    """The worth of these features of the choice in hand."""
    appeal = 0.0
    for feature in range(first, last):
        appeal += scoring.weights[feature] * scoring.features[feature]
    return appeal
