"""A turn is credited only with what would have been otherwise, had the player passed."""

import random
import re

import pytest
from hypothesis import given, settings, strategies as st

from taulinor import Board, Game, Record, load_rules
from taulinor.experiments.best_turn import tried
from taulinor.experiments.reasons import _achievements, reason_for
from taulinor.play.game import game_at

# So small and so rich that random turns often decide something.
BOARD = Board.from_map("NW1 HP NE1\n P 2 P\nSW1 HP SE1")
RULES = load_rules("expansion").changed(
    settings={"gold_needed": 7, "power_needed_duel": 2, "power_needed": 1, "round_limit": 12}
)
TABLES = [("NW SE", False), ("NW NE SW", False), ("NW NE SE SW", True)]


def random_turn(game, chance):
    """Played on the game, and returned."""
    actions = []
    while not game.ending and (not actions or actions[-1].verb != "end"):
        actions.append(chance.choice(game.legal_actions()))
        game.play(actions[-1])
    return actions


def winners_if_all_pass(game, corner):
    game = game.copy()
    for _ in range(len(game.seats) - 2):
        if not game.ending:
            game.play("end")
    return set() if corner in game.winners else set(game.winners), game.ending


def check(sentence, corner, passed, played):
    """Against the two games, each just after the turn's end."""
    fields = re.findall(r"\b[a-d][1-3]\b", sentence)
    idle, now = (each.position()["warriors"] for each in (passed, played))
    ours = [{f for f, w in each.items() if w["owner"] == corner} for each in (idle, now)]
    rivals, ending = winners_if_all_pass(passed, corner)
    match sentence.split()[0]:
        case "Wins" | "The":
            assert corner in played.winners
            assert (corner in passed.winners) == sentence.endswith("anyway.")
        case "Lets":
            assert played.winners and corner not in played.winners and not rivals
        case "Stops" | "Does":
            assert rivals and ending.replace("-", " one ") in sentence
            assert bool(winners_if_all_pass(played, corner)[0]) == sentence.startswith("Does")
        case "Kills":
            assert all(f in idle and f not in ours[0] and now.get(f) != idle[f] for f in fields)
            assert sum(map(len, (idle, ours[1]))) - len(now) - len(ours[0]) >= len(fields)
        case "Hits":
            assert all(now[f].get("wounds", 0) > idle[f].get("wounds", 0) for f in fields)
        case "Takes":
            assert set(fields) <= ours[1] - ours[0]
        case "Gives":
            assert set(fields) <= ours[0] - ours[1]
        case "Reaches":
            side = list(played.seats)[list(played.seats).index(corner) % 2 :: 2]
            side = side if played.teams else [corner]
            held = (
                sum(BOARD[f].power and w["owner"] in side for f, w in each.items())
                for each in (idle, now)
            )
            assert next(held) < (1 if len(played.seats) == 3 else 2) <= next(held)
        case "Recruits" | "Casts":
            hands = (each.position()["players"][corner]["hand"] for each in (passed, played))
            assert len(next(hands)) > len(next(hands))
        case _:
            pytest.fail(f"This kind of reason is not checked: {sentence}")


@pytest.mark.slow
def test_every_kind_of_reason_holds_against_passing():
    kinds = set()

    @settings(derandomize=True, deadline=None, max_examples=40)
    @given(st.sampled_from(TABLES), st.integers(0, 10**6))
    def in_any_game(table, seed):
        chance = random.Random(seed)
        seats = dict(zip(table[0].split(), chance.sample(RULES.nation_names, 4), strict=False))
        game = Game(BOARD, RULES, seats, seed=seed, teams=table[1])
        while not game.ending:
            corner, start, passed = game.turn, Record(game_at(game, game.position())), game.copy()
            passed.play("end")
            for sentence in _achievements(tried(start.root, random_turn(game, chance))):
                check(sentence, corner, passed, game)
                kinds.add(sentence.split()[0])

    in_any_game()
    assert kinds >= {"Stops", "Does", "Kills", "Hits", "Takes", "Gives", "Reaches", "Recruits"}


def test_gold_that_a_rival_has_spent_is_not_a_win_that_was_stopped():
    warriors = {
        "b2": {"owner": "NW", "card": "tau-macil"},
        "b1": {"owner": "SE", "card": "smau-dnag"},
    }
    players = {"SE": {"gold": 0, "was_rich": True}}
    seats = {"NW": "Tauredar", "SE": "Smaudim"}
    position = {"turn": "NW", "phase": "move", "warriors": warriors, "players": players}
    root = Record(Game(BOARD, RULES, seats, position=position)).root
    assert reason_for(tried(root, ["end"])) == "Stays put."
    players["SE"]["gold"] = 7
    root = Record(Game(BOARD, RULES, seats, position=position)).root
    assert reason_for(tried(root, ["end"])) == "Does not stop the win by gold."
