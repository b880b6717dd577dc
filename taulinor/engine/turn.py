"""A turn: the legal actions, carrying one out, and passing to the next player."""

from taulinor.engine.attack import attack, attack_refusal, find_attacks
from taulinor.engine.codes import ATTACK, CAST, END, MOVE, RECRUIT, decode
from taulinor.engine.events import TURN_BEGAN, note
from taulinor.engine.income import collect_income, heal_beside_healers
from taulinor.engine.jit.dual import jitable
from taulinor.engine.move import find_moves, move, move_refusal
from taulinor.engine.records import NOBODY, PLAYING, RECRUITING, UNFINISHED, Table
from taulinor.engine.recruit import find_recruits, recruit, recruit_refusal
from taulinor.engine.refusals import ALLOWED, GAME_OVER, UNKNOWN_VERB
from taulinor.engine.spells import cast, cast_refusal, find_casts
from taulinor.engine.victory import check_last_standing, check_victory, end_game


@jitable
def begin_turn(table: Table) -> None:
    """Phases A and B, in which the player has nothing to decide."""
    note(table, TURN_BEGAN, table.state.round)
    table.state.phase = RECRUITING
    check_victory(table)
    if table.state.ending == PLAYING:
        collect_income(table)
        heal_beside_healers(table)
        check_last_standing(table)


@jitable
def end_turn(table: Table) -> None:
    """Pass the turn clockwise, unless the last round is over."""
    state = table.state
    player = state.players[state.turn]
    for slot in range(player.army_size):
        player.army[slot].has_moved = False
        player.army[slot].attacks_made = 0
    following = state.turn + 1 if state.turn + 1 < table.player_count else 0
    if following == state.first:
        if state.round >= table.rulings.round_limit:
            end_game(table, UNFINISHED, NOBODY)
            return
        state.round += 1
    state.turn = following
    begin_turn(table)


@jitable
def find_options(table: Table) -> int:
    """Fill `table.options` with every legal action. Returns how many."""
    if table.state.ending != PLAYING:
        return 0
    count = find_casts(table, find_attacks(table, find_moves(table, find_recruits(table, 0))))
    table.options[count] = END
    return count + 1


@jitable
def action_refusal(table: Table, action: int) -> int:
    """The rule that forbids an action, or ALLOWED."""
    verb, subject, target = decode(action)
    if table.state.ending != PLAYING:
        return GAME_OVER
    if verb == RECRUIT:
        return recruit_refusal(table, subject, target)
    if verb == MOVE:
        return move_refusal(table, subject, target)
    if verb == ATTACK:
        return attack_refusal(table, subject, target)
    if verb == CAST:
        return cast_refusal(table, subject, target)
    return ALLOWED if verb == END else UNKNOWN_VERB


@jitable
def perform(table: Table, action: int) -> None:
    """Carry out a legal action."""
    verb, subject, target = decode(action)
    table.state.actions_taken += 1
    if verb == RECRUIT:
        recruit(table, subject, target)
    elif verb == MOVE:
        move(table, subject, target)
    elif verb == ATTACK:
        attack(table, subject, target)
    elif verb == CAST:
        cast(table, subject, target)
    elif verb == END:
        end_turn(table)
