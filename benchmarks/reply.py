"""Training a reply to one fixed bot, to see how far that bot can be exploited."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from taulinor.bots.distances import Distances
from taulinor.bots.fixtures import Fixture
from taulinor.bots.learned.inputs import ActorInputs, OptionInputs, SeatInputs, WarriorInputs
from taulinor.bots.learned.lowering import register_layers
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import take_notes
from taulinor.bots.learned.search import LearnedBot, Search, take_turn
from taulinor.bots.learned.value import evaluate
from taulinor.bots.practice import kernel
from taulinor.bots.practice.experience import Experience, arena_of, gather
from taulinor.bots.practice.kernel import SELF_PLAY, DecisionRow, Learner, PositionRow
from taulinor.bots.practice.model import Practice, arrays_of, weights_of
from taulinor.bots.practice.optimiser import Optimiser
from taulinor.bots.practice.rounds import learn
from taulinor.bots.practice.session import METHOD, ROUNDS, course_of
from taulinor.bots.styles import style_named
from taulinor.engine.chance import BOT_STREAM, below, seed_stream
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.jit.packing import Packed, pack, zeros_of
from taulinor.engine.layout import layout_of
from taulinor.engine.records import PLAYING, Table
from taulinor.studies.batch_player import fixtures_of
from taulinor.studies.plan import Plan
from taulinor.studies.simulation import usable_cores

_POSITIONS = 200  # in a lot. Only the learner's turns count, so it has the games of a practice.


def play_against(
    rival_networks: Sequence[Networks],
    rivals: Sequence[LearnedBot],
    searches: Sequence[Search],
    tables: Sequence[Table],
    all_distances: Sequence[Distances],
    all_networks: Sequence[Networks],
    learners: Sequence[Learner],
    fixtures: Sequence[Fixture],
    positions: Sequence[PositionRow],
    value_seats: list[SeatInputs],
    warriors: list[WarriorInputs],
    policy_seats: list[SeatInputs],
    decisions: Sequence[DecisionRow],
    actors: list[ActorInputs],
    options: list[OptionInputs],
    seed: int,
    wanted: int,
) -> None:
    """As `play_and_record`, in duels against the rival. The value network is shown only the
    positions after the learner's turns, so that it learns what this rival does with them."""
    table, distances, networks, learner = tables[0], all_distances[0], all_networks[0], learners[0]
    seed_stream(learner.stream, seed, 0)
    seed_stream(rivals[0].stream, seed, BOT_STREAM)
    learner.positions = learner.warriors = learner.decisions = learner.options = 0
    while learner.positions < wanted:
        kernel.start_close_game(table, distances, networks, learner, fixtures)
        take_notes(table, distances, searches[0].notes)
        seat, first_row = below(learner.stream, 2), learner.positions
        while table.state.ending == PLAYING:
            if table.state.turn != seat:
                take_turn(table, distances, rival_networks[0], searches[0], rivals[0])
            elif learner.positions == len(positions) or not kernel.has_room(
                table, learner, len(warriors), len(decisions), len(options)
            ):
                break
            else:
                kernel.teach_turn(
                    table, distances, networks, learner, policy_seats, decisions, actors, options
                )
                kernel.play_best(table, learner)
                if table.state.ending != PLAYING:  # which is no position to show
                    while learner.decisions > 0 and (
                        decisions[learner.decisions - 1].position == learner.positions
                    ):
                        learner.decisions -= 1
                        for place in range(decisions[learner.decisions].count):
                            learner.options -= decisions[learner.decisions].rows[place] >= 0
                    break
                position = positions[learner.positions]
                kernel.write_position(
                    table, distances, networks, learner, position, value_seats, warriors
                )
                position.turn, position.was_followed, position.ending = seat, True, PLAYING
                for side in range(2 * (learner.positions > first_row)):
                    positions[learner.positions - 1].best[side] = learner.chances[side]
                learner.positions += 1
        if learner.positions > first_row:
            evaluate(table, distances, networks, learner.notes, learner.valuation)
            last = positions[learner.positions - 1]
            last.was_followed, last.ending = False, table.state.ending
            for side in range(2):
                last.best[side] = learner.valuation.chances[side]
        if table.state.ending == PLAYING:
            return


PLAY_AGAINST = Kernel(
    play_against, (Networks, LearnedBot, Search, *SELF_PLAY.arguments), register_layers
)


def reply_to(practice: Practice, plan: Plan, rounds: int = ROUNDS) -> Practice:
    """Networks that begin as the practice's, and learn to beat the bot that plays by it."""
    rival, layout = style_named(practice), layout_of(plan.board, plan.rules)
    arena, frozen = arena_of(layout, 2, False, fixtures_of(plan, layout)), pack(rival.networks())

    def play(networks: Packed, number: int, lot: int) -> Experience:
        against = partial(PLAY_AGAINST.load(), frozen, pack(rival.new_state()), zeros_of(Search))
        seed = plan.seed << 32 | number << 8 | lot
        return gather(networks, arena, replace(METHOD, taught=0.7), seed, _POSITIONS, against)

    optimiser = Optimiser.starting_from(arrays_of(practice))
    for _ in learn(optimiser, play, course_of(rounds), plan.seed, usable_cores()):
        pass
    return replace(practice, weights=weights_of(optimiser.average))
