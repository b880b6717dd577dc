"""The option of casting a spell on a warrior, as inputs for the policy."""

from taulinor.bots.distances import Distances
from taulinor.bots.learned.layers import mix
from taulinor.bots.learned.notes import Notes
from taulinor.bots.learned.options import Decision, describe_option
from taulinor.engine.armies import warrior_at
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import Table


@jitable
def describe_cast(
    table: Table, distances: Distances, notes: Notes, decision: Decision, card: int
) -> None:
    """The actor staying where it is with the spell on it, and what the spell makes of that."""
    spell, inputs, field = table.kinds[card].spell, decision.option, decision.origin
    warrior, life = warrior_at(table, field), decision.life
    describe_option(table, distances, notes, decision, field)
    damage, kills = inputs.target.damage, inputs.target.kill_with_help
    danger, dies = inputs.danger.damage_despite_taunt, inputs.danger.dies_despite_taunt

    healed = min(spell.heal, warrior.wounds)
    decision.life += healed
    decision.extra_shield += spell.shield
    decision.extra_strength += spell.strength
    describe_option(table, distances, notes, decision, field)
    decision.life -= healed
    decision.extra_shield -= spell.shield
    decision.extra_strength -= spell.strength

    cast = inputs.cast
    mix(cast.spell, notes.spells[card], 1.0)
    cast.on_partner = table.owner_at[field] != table.state.turn
    cast.healed = min(healed / life, 2.0)
    cast.healing_wasted = min((spell.heal - healed) * notes.scale.blow / 2, 2.0)
    cast.more_damage = max(inputs.target.damage - damage, 0.0)
    cast.less_danger = danger - inputs.danger.damage_despite_taunt
    cast.makes_kill = inputs.target.kill_with_help > kills
    cast.saves = dies > inputs.danger.dies_despite_taunt
    cast.saves_power = cast.saves * inputs.field.power
    helped = warrior.extra_strength + warrior.extra_shield
    cast.already_helped = min(helped * notes.scale.blow / 2, 2.0)
