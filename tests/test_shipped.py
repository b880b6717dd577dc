"""The shipped boards and rule set against all that the author's text says of them."""

from collections import Counter

import pytest

from taulinor import check, fairness, load_board, load_rules
from taulinor.board.symmetry import SYMMETRIES, symmetries_of
from taulinor.rules.parts import CARD_NUMBERS

RULES = load_rules("standard")
CARDS = RULES.cards
STANDARD, SYMMETRIC = load_board("standard"), load_board("symmetric")
STATED = {
    ("tau-turma", "health"): 1,
    ("tau-macil", "health"): 1,
    ("tau-quinga", "strength"): 1,
    ("smau-dnag", "strength"): 2,
    ("smau-dnag", "shield"): 1,
}

both_boards = pytest.mark.parametrize("board", [STANDARD, SYMMETRIC], ids=lambda board: board.name)


def cards_of(nation):
    return [CARDS[card] for card in RULES.deck(nation)]


def test_the_settings_are_the_published_ones():
    assert vars(RULES.settings) == {
        "start_gold": 5,
        "start_hand": 4,
        "power_needed_duel": 4,
        "power_needed": 3,
        "gold_needed": 18,
        "relief_card": "no-house",
        "hand_limit": 5,
        "relief_gold": 2,
        "army_limit": 6,
        "ranged_adjacent": True,
        "ranged_blocked": False,
        "death": "exceed",
        "aura_shield": "grant",
        "aura_strength": "once",
        "round_limit": 60,
    }


@pytest.mark.parametrize(
    ("nation", "colour", "barred", "ability", "cards"),
    [
        ("Tauredar", "green", "mountain", "Speed", "tau-turma tau-macil tau-quinga"),
        ("Smaudim", "red", "forest", "Taunt", "smau-bolga smau-dnag smau-dorjar"),
        ("Arzahag", "yellow", "mountain", "Cooperation", "arz-dnag arz-bolga arz-dorjar"),
        ("Orontrim", "blue", "forest", "Pierce", "oron-macil oron-quinga oron-turma"),
    ],
)
def test_each_nation_is_as_published(nation, colour, barred, ability, cards):
    assert (RULES.nation(nation).colour, RULES.nation(nation).may_not_enter) == (colour, (barred,))
    assert Counter(RULES.deck(nation)) == dict(zip(cards.split(), (6, 5, 4), strict=True))
    assert {each.name for card in cards.split() for each in RULES.abilities_of(card)} == {ability}


def test_there_are_sixty_cards_and_the_bows_and_guns_are_ranged():
    assert sum(card.copies for card in CARDS.values()) == 60
    ranged = {name for name, card in CARDS.items() if card.ranged}
    assert ranged == {"tau-turma", "oron-turma", "smau-dorjar", "arz-dorjar"}


def test_exactly_the_authors_numbers_are_marked_as_stated():
    marked = {
        (name, number): getattr(card, number)
        for name, card in CARDS.items()
        for number in CARD_NUMBERS
        if card.source(number) == "stated"
    }
    assert marked == STATED


def test_no_tauredar_is_stronger_than_two_and_turma_or_macil_has_two():
    assert max(card.strength for card in cards_of("Tauredar")) == 2
    assert 2 in (CARDS["tau-turma"].strength, CARDS["tau-macil"].strength)


@pytest.mark.parametrize("card", ["tau-quinga", "oron-quinga", "smau-dnag", "arz-dnag"])
def test_every_quinga_and_dnag_has_a_shield(card):
    assert CARDS[card].shield >= 1
    assert CARDS[card].source("shield") != "provisional"


def test_some_orontrim_card_has_strength_one():
    assert 1 in {card.strength for card in cards_of("Orontrim")}


@pytest.mark.parametrize("nation", RULES.nation_names)
def test_each_deck_has_a_cheap_card_and_none_over_five(nation):
    costs = [card.cost for card in cards_of(nation)]
    assert min(costs) <= 2
    assert max(costs) <= 5


@both_boards
def test_the_board_has_what_the_text_describes(board):
    fields = board.fields.values()
    assert {field.terrain for field in fields} == {"plain", "forest", "mountain"}
    assert [len(names) for names in board.corners.values()] == [4, 4, 4, 4]
    assert sum(field.house and field.gold != 1 for field in fields) == 4
    assert {field.house for field in fields if field.gold == 1} == {True}
    assert any(field.gold >= 2 for field in fields)
    assert sum(field.power for field in fields) == 5


@both_boards
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_board_has_no_problems(board, players):
    assert check(board, RULES, players) == []


def test_symmetric_has_every_symmetry_and_standard_none():
    assert symmetries_of(SYMMETRIC) == list(SYMMETRIES)
    assert symmetries_of(STANDARD) == []


def test_standard_is_symmetric_with_two_forests_and_two_mountains_swapped():
    swapped = [name for name in SYMMETRIC.fields if SYMMETRIC[name] != STANDARD[name]]
    terrains = Counter(SYMMETRIC[name].terrain for name in swapped)
    assert terrains == {"forest": 2, "mountain": 2}
    board = SYMMETRIC
    for name in swapped:
        other = "mountain" if board[name].terrain == "forest" else "forest"
        board = board.paint(name, terrain=other)
    assert board.rows == STANDARD.rows


def test_what_is_not_the_authors_says_so():
    assert "provisional" in RULES.note
    for name in ("standard", "symmetric", "duel"):
        assert "Not the author's" in load_board(name).note


def test_the_duel_board_is_playable_by_two():
    assert [problem.name for problem in check("duel")] == ["missing-corner"]
    assert fairness("duel", games=240, progress=False).endings["share"]["unfinished"] < 0.1
