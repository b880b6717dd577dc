"""A random design with its seatings, for one lot of self-play."""

import random

from taulinor.board.field import CORNERS
from taulinor.bots.fixtures import Entry, Fixture
from taulinor.bots.practice.experience import Arena, arena_of
from taulinor.engine.layout import Layout
from taulinor.engine.records import NO_CARD
from training.boards import random_board
from training.cards import random_rules

_TABLES = [(2, False)] * 20 + [(3, False)] + [(4, False)] * 2 + [(4, True)] * 3
_FIXTURES = 16
_RESTRICTED = 0.03  # of the seats


def random_arena(chance: random.Random) -> Arena:
    """A new board and rule set, at a table of any size."""
    players, teams = chance.choice(_TABLES)
    gold_factor = chance.choices([1, 2, 3, 4], [24, 2, 1, 1])[0]
    layout = Layout(random_board(chance, gold_factor), random_rules(chance, gold_factor))
    fixtures = [_random_fixture(layout, players, chance) for _ in range(_FIXTURES)]
    return arena_of(layout, players, teams, fixtures)


def _random_fixture(layout: Layout, players: int, chance: random.Random) -> Fixture:
    def entry(corner: int, nation: int) -> Entry:
        restriction = chance.randrange(4) if chance.random() < _RESTRICTED else None
        banned = chance.choice(layout.peoples[nation].deck) if restriction == 2 else NO_CARD
        return Entry(
            corner, nation, 0, restriction == 0, restriction == 1, banned, restriction == 3, 0
        )

    corners = sorted(chance.sample(range(len(CORNERS)), players))
    nations = chance.sample(range(len(layout.peoples)), players)
    return Fixture(chance.randrange(players), list(map(entry, corners, nations)))
