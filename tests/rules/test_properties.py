"""What holds in every game, on random boards under random rule sets."""

import random
from collections import Counter

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from taulinor import Game, TaulinorError, load_bot

from ..positions import legal, play
from ..strategies import CORNERS, boards, rule_sets

OPPOSITE = {"NW": "SE", "NE": "SW", "SE": "NW", "SW": "NE"}


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


@st.composite
def games(draw):
    """Games of two to four. Most begin with warriors scattered about, so that they soon fight."""
    board, rules = draw(boards()), draw(rule_sets())
    seed = draw(st.integers(0, 2**32))
    chance = random.Random(seed)
    count, teams = draw(st.sampled_from([(2, False), (3, False), (4, False), (4, True)]))
    corners = chance.sample(CORNERS, count)
    seats = dict(zip(corners, chance.sample(rules.nation_names, count), strict=True))
    position = scattered(board, rules, seats, chance) if chance.random() < 0.75 else None
    return Game(board, rules, seats, seed=seed, teams=teams, position=position)


def scattered(board, rules, seats, chance):
    decks = {corner: list(rules.deck(nation)) for corner, nation in seats.items()}
    for deck in decks.values():
        chance.shuffle(deck)
    warriors, armies = {}, Counter()
    for name in chance.sample(list(board.fields), len(board.fields) * 2 // 3):
        corner = chance.choice(list(seats))
        card = next((card for card in decks[corner] if not rules.cards[card].spell), None)
        if (
            card
            and may_enter(board, rules, card, name)
            and armies[corner] < rules.settings.army_limit
        ):
            warriors[name] = {"owner": corner, "card": card}
            decks[corner].remove(card)
            armies[corner] += 1
    size = rules.settings.start_hand
    players = {corner: {"hand": deck[:size], "deck": deck[size:]} for corner, deck in decks.items()}
    return {"warriors": warriors, "players": players, "phase": "recruit"}


def wander(game, steps):
    """Play at random, pausing before the first action and after each one."""
    chance = random.Random(game.seed)
    yield
    for _ in range(steps):
        if game.ending:
            return
        # Choosing the verb first keeps the many moves from crowding out the few attacks.
        actions = game.legal_actions()
        verb = chance.choice(sorted({action.verb for action in actions}))
        game.play(chance.choice([action for action in actions if action.verb == verb]))
        yield


def side_of(game, corner):
    return {corner, OPPOSITE[corner]} if game.teams else {corner}


def abilities_of(rules, card_id):
    card = rules.cards[card_id]
    return [rules.abilities[name] for name in card.abilities + rules.nations[card.nation].abilities]


def most(rules, card_id, effect, default):
    return max([default, *(getattr(ability, effect) for ability in abilities_of(rules, card_id))])


def may_enter(board, rules, card, field):
    barred = rules.nations[rules.cards[card].nation].may_not_enter
    return board[field].terrain not in barred or most(rules, card, "any_terrain", False)


def centre(graph, field):
    """In rows and half-hexes, so that straight lines are straight in the numbers too."""
    node = graph.nodes[field]
    return complex(2 * node["column"] + node["row"] % 2, node["row"])


def can_hit(game, warriors, origin, target):
    graph, rulings = game.board.graph, game.rules.settings
    ranged = game.rules.cards[warriors[origin]["card"]].ranged
    if graph.has_edge(origin, target):
        return rulings.ranged_adjacent or not ranged
    step = (centre(graph, target) - centre(graph, origin)) / 2
    in_line = (abs(step.real), abs(step.imag)) in {(2, 0), (1, 1)}
    between = any(centre(graph, field) == centre(graph, origin) + step for field in warriors)
    return ranged and in_line and not (between and rulings.ranged_blocked)


def actions_by_the_book(game):
    """The legal actions, from the snapshot, the graph and what was played this turn."""
    if game.ending:
        return set()
    rules, graph, snapshot = game.rules, game.board.graph, game.snapshot()
    warriors, player = snapshot["warriors"], snapshot["players"][game.turn]
    done = []
    for action in game.history:
        done = [] if action.verb == "end" else [*done, action]
    verbs = {action.verb for action in done}
    moved = {action.target for action in done if action.verb == "move"}
    attacked = Counter(action.subject for action in done if action.verb == "attack")

    def free(card):
        return {name for name in graph if may_enter(game.board, rules, card, name)} - {*warriors}

    army = {name: one["card"] for name, one in warriors.items() if one["owner"] == game.turn}
    side = side_of(game, game.turn)
    enemies = [name for name, one in warriors.items() if one["owner"] not in side]

    actions = {"end"}
    for card in (card for card in player["hand"] if rules.cards[card].cost <= player["gold"]):
        if rules.cards[card].spell:
            actions |= {f"cast {card} {name}" for name in warriors if name not in enemies}
        elif verbs <= {"recruit", "cast"} and len(army) < rules.settings.army_limit:
            home = [name for name in free(card) if graph.nodes[name]["corner"] == game.turn]
            actions |= {f"recruit {card} {name}" for name in home}
    for origin, card in army.items():
        if "attack" not in verbs and origin not in moved:
            ground, steps = graph.subgraph(free(card) | {origin}), most(rules, card, "steps", 1)
            reached = nx.single_source_shortest_path_length(ground, origin, steps)
            actions |= {f"move {origin} {name}" for name in reached if name != origin}
        if attacked[origin] < most(rules, card, "attacks", 1):
            hit = [name for name in enemies if can_hit(game, warriors, origin, name)]
            taunts = [name for name in hit if most(rules, warriors[name]["card"], "taunts", False)]
            actions |= {f"attack {origin} {name}" for name in taunts or hit}
    return actions


def check_player(game, position, corner):
    rules, nation, player = game.rules, game.seats[corner], position["players"][corner]
    army = {name: one for name, one in position["warriors"].items() if one["owner"] == corner}
    dead = [e.card for e in game.events if e.corner == corner and e.kind in ("died", "cast")]
    cards = player["hand"] + player["deck"] + [one["card"] for one in army.values()] + dead
    assert sorted(cards) == sorted(rules.deck(nation))
    assert player["gold"] >= 0
    dealt = rules.settings.start_hand + rules.settings.later_cards * (corner != game.first)
    if rules.settings.leader_start == "hand":
        dealt += sum(rules.cards[card].leader for card in cards)
    assert len(player["hand"]) <= max(rules.settings.hand_limit, dealt)
    assert len({one["number"] for one in army.values()}) == len(army) <= rules.settings.army_limit
    for name, warrior in army.items():
        assert may_enter(game.board, rules, warrior["card"], name)
        fatal = rules.cards[warrior["card"]].health + (rules.settings.death == "exceed")
        assert 0 <= warrior["wounds"] < fatal


@pytest.mark.slow
@examples(40)
@given(games())
def test_random_play_keeps_every_invariant(game):
    for _ in wander(game, 60):
        position = game.position()
        for corner in game.seats:
            check_player(game, position, corner)
        assert 1 <= position["round"] <= game.rules.settings.round_limit
        assert position["token"] in (None, *game.seats)
        assert bool(game.legal_actions()) == (game.ending is None)
        if game.ending in (None, "unfinished"):
            assert game.winners == []
        else:
            assert set(game.winners) == side_of(game, game.winners[0])


@pytest.mark.slow
@examples(60)
@given(games())
def test_the_legal_actions_are_those_of_the_rules_each_once(game):
    for _ in wander(game, 40):
        assert sorted(map(str, game.legal_actions())) == sorted(actions_by_the_book(game))


@examples(20)
@given(games(), st.integers(0, 12))
def test_play_accepts_exactly_the_legal_actions(game, steps):
    list(wander(game, steps))
    before, listed, fields = game.position(), legal(game), list(game.board.fields)
    # One empty field and the printed cards stand for all that cannot act.
    origins = [
        *before["warriors"],
        *[name for name in fields if name not in before["warriors"]][:1],
    ]
    cards = {*list(game.rules.cards)[:12], *before["players"][game.turn]["hand"]}
    starts = [f"{verb} {origin}" for verb in ("move", "attack") for origin in origins]
    starts += [f"{verb} {card}" for verb in ("recruit", "cast") for card in cards]
    conceivable = {"end", *(f"{start} {field}" for start in starts for field in fields)}
    assert listed <= conceivable
    for action in sorted(conceivable - listed):
        with pytest.raises(TaulinorError):
            game.play(action)
    assert game.position() == before
    for action in sorted(listed):
        assert str(play(game.copy(), action).history[-1]) == action


@examples(20)
@given(games(), st.integers(0, 20))
def test_a_game_set_up_from_its_position_plays_on_alike(game, steps):
    for _ in wander(game, steps):
        if not game.ending:
            position, played = game.position(), len(game.history)
    if game.history:
        twin = Game(
            game.board, game.rules, game.seats, game.first, teams=game.teams, position=position
        )
        list(wander(game, 20))
        play(twin, *game.history[played:])
        assert (twin.position(), twin.snapshot()) == (game.position(), game.snapshot())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["random", "heuristic"])
@examples(25)
@given(games())
def test_a_bot_plans_the_legal_rest_of_a_turn_and_leaves_the_game_alone(name, game):
    bot = load_bot(name, seed=game.seed)
    for _ in wander(game, 12):
        before = game.position(), game.history, game.events
        plan = [str(action) for action in bot.plan_turn(game)]
        assert (game.position(), game.history, game.events) == before
        if game.ending:
            assert plan == []
        else:
            assert plan.index("end") == len(plan) - 1
            play(game.copy(), *plan)  # raises at an illegal action
