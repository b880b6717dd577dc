"""What the engine would say about a position, for showing to people."""

from typing import NamedTuple

from taulinor.engine.armies import gold_income, power_held
from taulinor.engine.combat import shield_at, strength_at, wounds_to_kill
from taulinor.engine.victory import power_needed
from taulinor.play.actions import Action
from taulinor.play.game import Game, last_step, shown_table
from taulinor.play.position import army_of


class Fighter(NamedTuple):
    """A warrior's numbers where it stands, with Cooperation. `life` is the wounds that kill it."""

    field: str
    card: str
    number: int
    strength: int
    shield: int
    wounds: int
    life: int


class Standing(NamedTuple):
    """How one player stands. `power` counts a partner's fields too."""

    power: int
    income: int
    army: list[Fighter]


def power_to_win(game: Game) -> int:
    """The power fields that earn the token in this game."""
    return power_needed(shown_table(game)[1])


def standings(game: Game) -> dict[str, Standing]:
    """Each corner's standing."""
    layout, table = shown_table(game)
    found = {}
    for seat, corner in enumerate(game.seats):
        army = [
            Fighter(
                layout.field_names[warrior.field],
                layout.card_ids[warrior.card],
                warrior.number,
                strength_at(table, seat, warrior.card, warrior.field),
                shield_at(table, seat, warrior.card, warrior.field),
                warrior.wounds,
                wounds_to_kill(table, warrior),
            )
            for warrior in sorted(army_of(table.state.players[seat]), key=lambda w: w.number)
        ]
        found[corner] = Standing(power_held(table, seat), gold_income(table, seat), army)
    return found


def outcome_of(game: Game, attack: Action) -> tuple[int, bool]:
    """The damage that a legal attack would deal, and whether it would kill; found by trying it."""
    trial = game.copy()
    trial.play(attack)
    amounts = {event.kind: event.amount for event in last_step(trial)[1]}
    return amounts["damaged"], "died" in amounts
