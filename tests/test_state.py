"""By reflection: whatever is added to a game's state must be copied, saved and told apart."""

import copy
import dataclasses

import pytest

from taulinor import Game
from taulinor.bots.learned.shortlist import fingerprint_of
from taulinor.engine.codes import VERBS, encode
from taulinor.engine.jit.dual import blank, members
from taulinor.engine.records import Player, State, Warrior
from taulinor.engine.refusals import UNKNOWN_VERB
from taulinor.engine.setup import copy_state
from taulinor.engine.turn import action_refusal

from .positions import MAGIC, skirmish

VALUES = [
    (record, member.name)
    for record in (State, Player, Warrior)
    for member in members(record)
    if not dataclasses.is_dataclass(member.kind)
]
# A position is of a game that goes on, and it does not say how many actions led there.
NOT_IN_A_POSITION = {"ending", "winning_side", "actions_taken"}
# The fingerprint tells apart the turns that one player could play from one position.
THE_SAME_AFTER_ANY_TURN = {"was_rich", "helpless", "deck", "deck_size"}
OF_NO_USE_AFTER_THE_TURN = {"number", "has_moved", "attacks_made"}

every_value = pytest.mark.parametrize(
    ("record", "name"), VALUES, ids=lambda each: getattr(each, "__name__", each)
)


def game_with_another(record=None, name=None):
    game = skirmish("tau-quinga d4, smau-bolga a4", rules=MAGIC, NW={"hand": ["tau-turma", "ward"]})
    state = game._table.state
    parts = {State: state, Player: state.players[0], Warrior: state.players[0].army[0]}
    if record:
        part = parts[record]
        value = getattr(part, name)
        if isinstance(value, list):
            value[0] = next(card for card in (0, 1) if card != value[0])
        else:
            step = -1 if name.endswith("_size") or name == "card" else 1
            setattr(part, name, not value if isinstance(value, bool) else value + step)
    return game


def value_in(state, record, name):
    player = state.players[0]
    value = getattr({State: state, Player: player, Warrior: player.army[0]}[record], name)
    return value[0] if isinstance(value, list) else value


@every_value
def test_a_copy_keeps_it(record, name):
    game, saved = game_with_another(record, name), copy.deepcopy(game_with_another()._table.state)
    value, fresh = value_in(game._table.state, record, name), blank(State)
    assert value_in(saved, record, name) != value
    for target in (saved, fresh):
        copy_state(game._table.state, target, 4)
        assert value_in(target, record, name) == value
    assert value_in(game.copy()._table.state, record, name) == value


@every_value
def test_a_position_keeps_it(record, name):
    game = game_with_another(record, name)
    assert (game.position() == game_with_another().position()) == (name in NOT_IN_A_POSITION)
    if name not in {*NOT_IN_A_POSITION, "helpless"}:  # nobody is helpless who has a warrior
        twin = Game(game.board, game.rules, game.seats, position=game.position())
        assert twin.position() == game.position()


@every_value
def test_the_fingerprint_of_a_turn_sees_it(record, name):
    prints = {
        fingerprint_of(game._table)
        for game in (game_with_another(), game_with_another(record, name))
    }
    if record is not State and name not in THE_SAME_AFTER_ANY_TURN | OF_NO_USE_AFTER_THE_TURN:
        assert len(prints) == 2
    elif name != "turn":
        assert len(prints) == 1


def test_an_unknown_verb_is_refused_and_not_taken_for_the_end_of_the_turn():
    assert action_refusal(game_with_another()._table, encode(len(VERBS), 0, 0)) == UNKNOWN_VERB
