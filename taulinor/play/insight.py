"""What the engine would say about a position, for showing to people."""

from typing import NamedTuple

from taulinor.engine.armies import power_held, whole_income
from taulinor.engine.attack import find_targets
from taulinor.engine.combat import shield_of, strength_of, wounds_to_kill
from taulinor.engine.move import find_destinations
from taulinor.engine.records import ATTACKING, NOBODY
from taulinor.engine.victory import power_for_token
from taulinor.play.actions import Action
from taulinor.play.game import Game, last_step, shown_table
from taulinor.play.position import army_of


class Fighter(NamedTuple):
    """A warrior's numbers where it stands, with Cooperation and spells. `life` is the wounds that
    kill it."""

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


class Range(NamedTuple):
    """The fields that a warrior can move to, and the enemies that it can hit, after a move too."""

    moves: tuple[str, ...]
    targets: tuple[str, ...]


def power_to_win(game: Game) -> int:
    """The power fields that earn the token in this game."""
    return power_for_token(shown_table(game)[1])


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
                strength_of(table, warrior.field),
                shield_of(table, warrior.field),
                warrior.wounds,
                wounds_to_kill(table, warrior),
            )
            for warrior in sorted(army_of(table.state.players[seat]), key=lambda w: w.number)
        ]
        found[corner] = Standing(power_held(table, seat), whole_income(table, seat), army)
    return found


def ranges(game: Game) -> dict[str, Range]:
    """Each warrior's range, by its field: in the rest of this turn, or else in its next."""
    layout, table = shown_table(game)
    found = {}
    for seat in range(table.player_count):
        now = seat == table.state.turn
        for warrior in army_of(table.state.players[seat]):
            stays = now and (warrior.has_moved or table.state.phase == ATTACKING)
            moves = [] if stays else table.destinations[: find_destinations(table, seat, warrior)]
            spent = now and warrior.attacks_made >= table.kinds[warrior.card].attacks
            targets: set[int] = set()
            table.owner_at[warrior.field] = NOBODY  # it does not block its own shot
            for field in () if spent else (warrior.field, *moves):
                targets.update(table.targets[: find_targets(table, seat, warrior.card, field)])
            table.owner_at[warrior.field] = seat
            found[layout.field_names[warrior.field]] = Range(
                *(tuple(layout.field_names[n] for n in each) for each in (moves, sorted(targets)))
            )
    return found


def outcome_of(game: Game, attack: Action) -> tuple[int, bool]:
    """The damage that a legal attack would deal, and whether it would kill; found by trying it."""
    trial = game.copy()
    trial.play(attack)
    events = last_step(trial)[1]
    damage = next(event.amount for event in events if event.kind == "damaged")
    return damage, any((event.kind, event.field) == ("died", attack.target) for event in events)
