"""The shipped boards and rule sets against all that the author's text says of them."""

from collections import Counter
from dataclasses import replace

import pytest

from taulinor import check, fairness, load_board, load_rules
from taulinor.board.symmetry import SYMMETRIES, symmetries_of
from taulinor.optimise.boards.limits import alike_starts
from taulinor.optimise.cards.character import outclassed, traits_of
from taulinor.rules.parts import CARD_NUMBERS

RULES, REACH, EVEN, BALANCED = map(load_rules, ("standard", "reach", "even", "balanced"))
CARDS = RULES.cards
STANDARD, SYMMETRIC = load_board("standard"), load_board("symmetric")
STATED = {
    ("tau-turma", "health"): 1,
    ("tau-macil", "health"): 1,
    ("tau-quinga", "strength"): 1,
    ("smau-dnag", "strength"): 2,
    ("smau-dnag", "shield"): 1,
}

every_board = pytest.mark.parametrize(
    "board", [STANDARD, SYMMETRIC, load_board("even")], ids=lambda board: board.name
)
every_set = pytest.mark.parametrize(
    "rules", [RULES, REACH, EVEN, BALANCED], ids=lambda rules: rules.name
)


def cards_of(rules, nation):
    return [rules.cards[card] for card in rules.deck(nation)]


def ranked(rules, quality):
    """The nations, from the one whose deck has least of it."""
    return sorted(rules.nation_names, key=lambda n: sum(map(quality, cards_of(rules, n))))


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
        "later_gold": 0,
        "later_cards": 0,
        "leader_start": "deck",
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


@every_set
def test_exactly_the_authors_numbers_are_marked_as_stated(rules):
    marked = {
        (name, number): getattr(card, number)
        for name, card in rules.cards.items()
        for number in CARD_NUMBERS
        if card.source(number) == "stated"
    }
    assert marked == STATED


@every_set
def test_no_tauredar_is_stronger_than_two_and_turma_or_macil_has_two(rules):
    assert max(card.strength for card in cards_of(rules, "Tauredar")) == 2
    assert 2 in (rules.cards["tau-turma"].strength, rules.cards["tau-macil"].strength)


@pytest.mark.parametrize("card", ["tau-quinga", "oron-quinga", "smau-dnag", "arz-dnag"])
@every_set
def test_every_quinga_and_dnag_has_a_shield(rules, card):
    assert rules.cards[card].shield >= 1
    assert rules.cards[card].source("shield") != "provisional"


@every_set
def test_some_orontrim_card_has_strength_one(rules):
    assert 1 in {card.strength for card in cards_of(rules, "Orontrim")}


@pytest.mark.parametrize("nation", RULES.nation_names)
@every_set
def test_each_deck_has_a_cheap_card_and_none_over_five(rules, nation):
    costs = [card.cost for card in cards_of(rules, nation)]
    assert min(costs) <= 2
    assert max(costs) <= 5


@every_set
def test_each_nation_keeps_its_character(rules):
    assert ranked(rules, lambda card: card.strength)[-1] == "Smaudim"
    assert ranked(rules, lambda card: card.health + card.shield)[-1] == "Orontrim"
    for nation in ("Tauredar", "Arzahag"):
        assert max(card.strength for card in cards_of(rules, nation)) <= 2


def test_reach_changes_the_ruling_on_death_and_card_numbers_only():
    assert vars(REACH.settings) == vars(RULES.settings) | {"death": "reach"}
    assert (REACH.nations, REACH.abilities) == (RULES.nations, RULES.abilities)
    assert all(REACH.deck(nation) == RULES.deck(nation) for nation in RULES.nation_names)


@every_board
def test_the_board_has_what_the_text_describes(board):
    fields = board.fields.values()
    assert {field.terrain for field in fields} == {"plain", "forest", "mountain"}
    assert [len(names) for names in board.corners.values()] == [4, 4, 4, 4]
    assert sum(field.house and field.gold != 1 for field in fields) == 4
    assert {field.house for field in fields if field.gold == 1} == {True}
    assert any(field.gold >= 2 for field in fields)
    assert sum(field.power for field in fields) == 5


@every_board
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


def test_even_is_a_mirrored_board_with_two_forests_and_two_mountains_swapped():
    board = load_board("even")
    assert symmetries_of(board) == [] and alike_starts(board, {}) == 0
    for forest, mountain in (("d9", "e2"), ("f9", "e8")):
        assert (board[forest].terrain, board[mountain].terrain) == ("forest", "mountain")
        board = board.paint(forest, terrain="mountain").paint(mountain, terrain="forest")
    assert symmetries_of(board) == list(SYMMETRIES)


def test_even_changes_card_numbers_and_the_help_for_later_players_only():
    assert replace(EVEN.settings, later_gold=0, later_cards=0) == RULES.settings
    assert (EVEN.nations, EVEN.abilities) == (RULES.nations, RULES.abilities)
    assert all(EVEN.deck(nation) == RULES.deck(nation) for nation in RULES.nation_names)


def test_balanced_keeps_the_rule_books_settings_and_has_no_needless_card():
    assert replace(BALANCED.settings, later_gold=0, later_cards=0) == RULES.settings
    assert (BALANCED.nations, BALANCED.abilities) == (RULES.nations, RULES.abilities)
    assert traits_of(RULES) <= traits_of(BALANCED) and not outclassed(BALANCED)


def test_what_is_not_the_authors_says_so():
    for name in ("standard", "reach", "even", "balanced", "expansion"):
        assert "provisional" in load_rules(name).note
    for name in ("standard", "symmetric", "even", "duel"):
        assert "Not the author's" in load_board(name).note


@pytest.mark.compiled
def test_the_duel_board_is_playable_by_two():
    assert [problem.name for problem in check("duel")] == ["missing-corner"]
    assert (
        fairness("duel", games=240, bot="learned", progress=False).endings["share"]["unfinished"]
        < 0.1
    )
