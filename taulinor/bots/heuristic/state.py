"""A bot's weights, its luck, and its notes about the turn that it is planning."""

from dataclasses import dataclass
from typing import Annotated

from taulinor.bots.heuristic.features import Scoring
from taulinor.engine.chance import Stream, fraction
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import FIELD_SLOTS, MAX_SEATS, MAX_TURN_LENGTH, Table
from taulinor.engine.turn import perform
from taulinor.rules.parts import MAX_ARMY

MAX_CAMPS = 32  # fields of the rivals' corners that are watched
MAX_ENEMIES = (MAX_SEATS - 1) * MAX_ARMY
MAX_GOALS = 2 * FIELD_SLOTS + MAX_ENEMIES  # objectives, corner fields and enemies


@dataclass(slots=True)
class Weights:
    """What the heuristic cares about, in rough gold pieces. These untuned values are the "basic"
    bot, which the benchmark keeps as its yardstick; tuned.json has the "heuristic" bot's. Those
    for steps and spending size the features, which `features` then weighs by the situation."""

    # Fields to hold
    house: float = 4.0
    further_house: float = 0.5  # each house after the first is worth this share of the last
    gold: float = 2.2
    hoard_greed: float = 1.0  # gold fields matter more as the hoard grows
    power: float = 1.5
    power_push: float = 6.0  # once the army is large enough to take the token
    foothold: float = 8.0  # the one power field that the gold victory needs
    winning: float = 30.0
    denial: float = 0.3  # a free power field that a rival wants
    siege: float = 0.0  # a free field of a rival's corner
    # Enemies
    body: float = 2.0
    per_cost: float = 0.6
    evict: float = 0.7  # the share of a field's worth that its enemy holder adds
    alarm_now: float = 30.0
    alarm_soon: float = 6.0
    hunt: float = 0.8
    gang_up: float = 0.7
    # Choosing goals
    distance: float = 0.22
    stay: float = 1.1
    # Choosing steps
    advance: float = 0.5
    restless: float = 0.3
    arrive: float = 0.8
    linger: float = 0.4
    kill: float = 1.0
    wound: float = 0.6
    teamwork: float = 0.0  # a wound matters more if comrades could finish the enemy
    death: float = 0.6
    hurt: float = 0.25
    anchored: float = 0.5  # an enemy seldom leaves a good field to attack
    formation: float = 0.4
    guard: float = 0.3
    corner_block: float = 0.3
    claim: float = 0.0  # the duty to take a power field unopposed, when that could win the token
    # Spending
    patience: float = 3.0  # turns of saving that are worth the gold victory
    safe_army: float = 0.7  # save only with this share of the strongest rival's warriors
    offence: float = 1.0
    toughness: float = 0.6
    ranged: float = 0.8
    support: float = 0.6
    thrift: float = 1.0
    whim: float = 0.05  # breaks ties, so that field order favours no corner


@dataclass(slots=True)
class Outlook:
    """What things are worth to the player this turn."""

    house: float
    gold: float
    power: float
    foothold: float
    token_in_reach: bool
    reserve: int  # gold that must not be spent
    alarm: Annotated[list[float], MAX_SEATS]  # worth of driving each seat off a power field


@dataclass(slots=True)
class Enemy:
    """An enemy warrior, as seen when the turn began."""

    seat: int
    field: int
    card: int
    strength: int
    shield: int
    steps: int
    life: int  # wounds that would kill it
    worth: float
    readiness: float  # how likely it is to leave its field for an attack
    planned: int  # damage that this turn's warriors are lined up to deal to it
    concern: int  # beyond this distance, it and the warrior in hand cannot meet next turn
    awaited: int  # damage that those who have yet to move could add


@dataclass(slots=True)
class Order:
    """Where one warrior is heading."""

    goal: int
    stop_at: int  # steps short of the goal: 0 for a field, the weapon's range for an enemy
    worth: float
    urge: float
    given: bool
    carried_out: bool
    target: int  # once carried out: the enemy that it means to strike, or -1,
    exposure: float  # the share of its life that a shield would save,
    lacks_strength: bool  # and what Cooperation could still give it
    lacks_shield: bool


@dataclass(slots=True)
class BotState:
    """One seat's bot."""

    is_random: bool
    weights: Weights
    scoring: Scoring
    stream: Stream
    outlook: Outlook
    plan_length: int
    plan: Annotated[list[int], MAX_TURN_LENGTH]  # this turn's actions so far
    enemy_count: int
    enemies: Annotated[list[Enemy], MAX_ENEMIES]
    near_count: int
    near: Annotated[list[int], MAX_ENEMIES]  # the enemies that matter to the warrior in hand
    lacks_foothold: bool  # no other of the player's warriors is on a power field
    prize_count: int
    prizes: Annotated[list[int], FIELD_SLOTS]  # power fields to be had, near the warrior in hand
    near_a_camp: bool
    camp_count: int
    camps: Annotated[list[int], MAX_CAMPS]
    camp_reach: Annotated[list[int], MAX_CAMPS]
    orders: Annotated[list[Order], MAX_ARMY]
    goal_count: int
    goals: Annotated[list[int], MAX_GOALS]
    goal_worth: Annotated[list[float], MAX_GOALS]
    pull: Annotated[list[float], MAX_ARMY * MAX_GOALS]  # by warrior, then goal
    enemy_at: Annotated[list[int], FIELD_SLOTS]


@jitable
def act(table: Table, bot: BotState, action: int) -> None:
    """Take a legal action and remember it as part of the plan."""
    bot.plan[bot.plan_length] = action
    bot.plan_length += 1
    perform(table, action)


@jitable
def whim(bot: BotState) -> float:
    """A little noise to add to a score."""
    return fraction(bot.stream) * bot.weights.whim
