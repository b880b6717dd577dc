"""What the networks see. No input names a field, a card or a nation.

Each is a number of roughly 0 to 2, and is capped so that an extreme rule set stays in range. Gold
and fighting numbers are in the design's own units (see `scale`).
Weights are saved by the input's name, and one that they lack counts for nothing. So a new input is
a line here and a line that fills it in; play is unchanged until training gives it weights.
"""

from dataclasses import dataclass
from typing import Annotated

GOLD_GOAL, HOUSE_GOAL, POWER_GOAL = range(3)
GOAL_KINDS = 3
FREE, LEFT_TO_A_FRIEND, ENEMY_HELD = range(3)
GOAL_STATES = 3


@dataclass(slots=True)
class CardInputs:
    """A card's numbers and effects, and how it fares against the rivals' decks."""

    cost: float
    strength: float
    life: float
    shield: float
    ranged: float
    extra_steps: float
    extra_attacks: float
    extra_multiplier: float
    least_damage: float
    taunts: float
    gives_shield: float
    gives_strength: float
    income: float
    heals: float
    strikes_back: float
    ignores_shield: float
    any_terrain: float
    punch: float  # kills a turn
    toughness: float  # blows that it lasts
    might: float  # the two together


@dataclass(slots=True)
class SpellInputs:
    """A spell's numbers."""

    cost: float
    heal: float
    strength: float
    shield: float


@dataclass(slots=True)
class FieldInputs:
    """What a field holds, where it lies, and who stands around it."""

    gold: float
    any_gold: float
    house: float
    power: float
    own_corner: float
    rival_corner: float
    from_home: float
    near_rival_corner: float
    near_enemy: float
    enemies_close: float  # within three fields
    near_friend: float
    friends_beside: float
    friends_close: float  # within two fields
    enemy_might: float  # this and the next are summed by nearness
    friendly_might: float
    added_strength: float
    added_shield: float
    healers_beside: float
    healed: float  # by them, as a share of its life
    healing: float  # the wounds that it would take off its neighbours


@dataclass(slots=True)
class DangerInputs:
    """What could hit a warrior before its next turn. Damage is a share of its life."""

    attackers: float
    damage: float
    dies: float
    dies_of_one_blow: float
    damage_despite_taunt: float
    dies_despite_taunt: float
    damage_by_recruits: float
    dies_with_recruits: float
    dies_if_rallied: float  # should the attackers gain strength from their friends
    open_sides: float
    weakest_attacker: float  # the share of that one's life which a blow in return would take


@dataclass(slots=True)
class WarriorInputs:
    """One warrior, for the value network."""

    card: CardInputs
    field: FieldInputs
    danger: DangerInputs
    life_left: float
    last_life: float
    extra_strength: float
    extra_shield: float
    might_left: float
    shared_damage: float  # if each attacker spread its blow over all that it can reach
    victims: float
    best_blow: float
    can_kill: float  # with others' help
    can_kill_on_power: float
    best_victim: float
    near_free: Annotated[list[float], GOAL_KINDS]
    near_enemy_held: Annotated[list[float], GOAL_KINDS]
    in_turn: float
    has_just_moved: float
    near_hoard: float
    near_token: float
    only_foothold: float
    freedom: float  # the fields that it can move to


@dataclass(slots=True)
class TableInputs:
    """What stays the same for a seat all game."""

    duel: float
    teams: float
    four_sides: float
    never_attacks: float
    hoard_size: float
    power_needed: float
    spare_power: float  # open to the side, beyond those needed
    token_possible: float
    army_limit: float
    relief_gold: float
    relief_card: float
    open_gold: float
    open_houses: float
    cheapest: float
    small_hoard: float
    small_army: float
    hand_limit: float
    corner_size: float
    to_power: float  # moves from home
    to_rival: float
    deck: CardInputs  # the mean warrior
    spell_share: float  # of the deck
    spells: SpellInputs  # the mean spell that it may cast


@dataclass(slots=True)
class PurseInputs:
    """A player's gold and cards."""

    gold: float
    any_gold: float
    hoard_share: float
    near_hoard: float  # by the turns that saving would take
    rich: float
    rich_after_income: float
    rich_after_two_incomes: float
    spare_gold: float
    hand: float
    no_hand: float
    army: float
    army_full: float
    few_warriors: float


@dataclass(slots=True)
class RaceInputs:
    """One kind of objective, summed by a seat's nearness to each."""

    free: float
    first_there: float
    next_move: float
    enemy_held: float


@dataclass(slots=True)
class ClockInputs:
    """How soon a seat could claim each victory, if nobody hindered it."""

    near_token: float
    token_in_two: float
    near_full_army: float  # enough warriors for the token
    near_hoard: float
    turns: float  # to the sooner of the two
    lead: float  # over the soonest rival
    is_first: float
    out_of_time: float
    just_in_time: float


@dataclass(slots=True)
class SeatInputs:
    """One seat at the start of somebody's turn."""

    table: TableInputs
    purse: PurseInputs
    in_turn: float
    has_just_moved: float
    wait: float
    near_round_limit: float
    income: float
    any_income: float
    safe_income: float
    houses: float
    any_house: float
    deck: float
    no_cards_left: float
    no_warriors: float
    helpless: float
    recruits: float  # that it can expect to pay for in its next turn
    hand_seen: float  # this and the next five are 0 for a hidden hand
    hand_might: float
    playable: float
    playable_might: float
    spells_held: float
    castable: SpellInputs  # summed
    might: float
    might_at_risk: float
    idle_warriors: float
    power: float
    foothold: float
    two_footholds: float
    safe_foothold: float
    foothold_in_reach: float
    two_from_token: float
    one_from_token: float
    enough_power: float
    spare_power: float
    enough_safe_power: float
    enough_power_in_reach: float
    enough_warriors: float
    token: float
    wins_by_power: float  # at its next check, as things stand
    was_rich: float
    claims_gold: float
    wins_by_gold: float
    races: Annotated[list[RaceInputs], GOAL_KINDS]
    clock: ClockInputs


@dataclass(slots=True)
class ActorInputs:
    """The warrior or recruit that a decision is about, and how the turn stands."""

    card: CardInputs
    purse: PurseInputs  # with its card paid for
    recruits: float
    moves: float
    attacks: float
    casts: float
    castable: SpellInputs  # summed over the spells that would be left to cast
    spell_lost: float  # to paying for the card
    hand_full: float
    breaks_hoard: float
    can_recruit_again: float
    dearest_in_hand: float
    next_might: float  # of the best other warrior that could still be paid for
    forgone_might: float  # of the best that no longer could
    life_left: float
    last_life: float
    on_gold: float
    on_house: float
    on_power: float
    can_be_relieved: float  # a friend who has yet to move could take its field
    relief_gain: float  # to such a friend, over the best that it could do otherwise
    friends_to_move: float
    others_income: float
    others_houses: float
    no_other_foothold: float
    completes_token: float  # if it ends on a power field
    completes_token_with_friends: float
    enough_power_without_it: float
    enemies_doomed: float
    rival_about_to_win: float  # even once the doomed are dead


@dataclass(slots=True)
class TargetInputs:
    """The enemy that an option would strike. Damage is a share of its life."""

    damage: float
    kills_alone: float
    completes_kill: float
    kill_with_help: float
    kill_with_standing_help: float  # of friends who need not move for it
    kill_with_idle_help: float  # or need leave no objective
    kill_with_spell: float  # and not without
    answer: float  # the wounds that it would strike back with, as a share of the striker's life
    answer_kills: float
    extra_shield: float
    earns: float
    dies_anyway: float  # of others' blows, lined up or still possible
    lined_up: float
    might: float
    ranged: float
    supports: float
    taunts: float
    its_blow: float  # on the striker, as a share of the striker's life
    on_gold: float
    on_house: float
    on_power: float
    stops_token: float
    delays_token: float
    stops_hoard: float
    delays_hoard: float
    choices: float


@dataclass(slots=True)
class CastInputs:
    """What a spell would change for the warrior that it is cast on."""

    spell: SpellInputs
    on_partner: float
    healed: float  # this and the next three are shares of a life
    healing_wasted: float
    more_damage: float
    less_danger: float
    makes_kill: float
    saves: float
    saves_power: float
    already_helped: float


@dataclass(slots=True)
class FormationInputs:
    """What friends who have yet to move could do for a warrior on a field, and what it would do
    for those who have moved."""

    followers: float  # who could end beside it
    rivals_for_field: float  # followers who could end on the field itself
    denied: float  # the most that one of them would lose by it
    sure_strength: float  # from friends who will stay beside it
    sure_shield: float
    strength_to_come: float
    shield_to_come: float
    damage_if_rallied: float
    kills_if_rallied: float
    danger_if_left: float
    dies_if_left: float
    danger_if_covered: float
    dies_if_covered: float
    lends_damage: float
    lends_kills: float
    spares_friends: float  # by its shield, its Taunt, its body or its kill
    saves_friends: float
    saves_holder: float  # of a power field
    power_in_reach: float  # that the side could hold as the turn ends, of those needed
    token_in_reach: float


@dataclass(slots=True)
class GoalInputs:
    """The nearest objective of one kind and state."""

    nearness: float
    progress: float


@dataclass(slots=True)
class OptionInputs:
    """The field that a warrior would end on, and what it would strike from there."""

    field: FieldInputs
    danger: DangerInputs
    target: TargetInputs
    cast: CastInputs
    formation: FormationInputs
    stays: float
    advance: float
    enemies_in_reach: float  # in its next move
    best_blow_in_reach: float
    strikers_beside: float
    holders_beside: float
    unmoved_beside: float
    goals: Annotated[list[GoalInputs], GOAL_KINDS * GOAL_STATES]
    first_there: Annotated[list[float], GOAL_KINDS]
    next_move: Annotated[list[float], GOAL_KINDS]
