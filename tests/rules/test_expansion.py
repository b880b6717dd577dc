"""Spells, leaders, the five further effects and the help for later players."""

import pytest

from taulinor import Game, Restriction, TaulinorError, load_record

from ..positions import (
    BOARD,
    DUEL,
    FOUR,
    MAGIC,
    THREE,
    assert_refused,
    gifted,
    gold,
    hand,
    legal,
    occupied,
    pass_round,
    play,
    set_up,
    skirmish,
    targets,
    wounds_on,
)


def casting(warriors, cards, coins=9, rules=MAGIC, **options):
    return skirmish(warriors, rules=rules, NW={"gold": coins, "hand": cards.split()}, **options)


def extras(game, field):
    warrior = game.snapshot()["warriors"][field]
    return {key: value for key, value in warrior.items() if key.startswith("extra")}


@pytest.mark.parametrize("before", [0, 1, 2])
def test_a_spell_is_paid_for_and_gone_even_if_it_changes_nothing(before):
    game = play(casting("tau-quinga d4", "mend mend", wounds={"d4": before}), "cast mend d4")
    assert (wounds_on(game, "d4"), gold(game), hand(game)) == (0, 8, ["mend"])
    assert extras(game, "d4") == {}


def test_healing_takes_off_no_more_than_its_number():
    rules = MAGIC.changed(cards={"tau-quinga": {"health": 5}})
    game = casting("tau-quinga d4", "mend", rules=rules, wounds={"d4": 5})
    assert wounds_on(play(game, "cast mend d4"), "d4") == 3


def test_casting_ends_no_phase_and_is_open_in_each():
    game = casting("tau-macil d4, smau-bolga f4", "mend mend mend tau-macil")
    play(game, "cast mend d4", "recruit tau-macil a1", "move d4 e4", "cast mend e4", "move a1 c1")
    play(game, "attack e4 f4", "cast mend c1")
    assert legal(game) == {"end"}


def test_a_cast_is_listed_once_for_each_friend_and_reaches_a_partner_only_in_teams():
    warriors = "tau-macil d4 a1, smau-bolga e4, arz-dnag g1"
    assert targets(casting(warriors, "ward ward"), "cast ward") == {"d4", "a1"}
    game = casting(warriors, "ward ward", teams=True)
    assert [a.target for a in game.legal_actions() if a.verb == "cast"].count("e4") == 1
    assert extras(play(game, "cast ward e4"), "e4") == {"extra_shield": 2}


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("cast might e4", "side"),
        ("cast might c3", "side"),
        ("cast ward d4", "hand"),
        ("cast all-three d4", "costs 3"),
        ("cast tau-macil d4", "spell"),
        ("recruit might a1", "spell"),
    ],
)
def test_a_wrong_cast_says_why(action, reason):
    game = casting("tau-macil d4, smau-bolga e4", "might all-three tau-macil", 2)
    assert_refused(game, action, reason)


def test_strength_adds_up_waits_for_the_next_attack_and_is_then_gone():
    rules = MAGIC.changed(cards={"smau-dnag": {"health": 20}})
    game = casting("tau-macil d4, smau-dnag e4", "might all-three", rules=rules)
    pass_round(play(game, "cast might d4", "cast all-three d4"))
    assert extras(game, "d4") == {"extra_strength": 3, "extra_shield": 1}
    assert wounds_on(play(game, "attack d4 e4"), "e4") == 2 + 3 - 1
    assert extras(game, "d4") == {"extra_shield": 1}
    assert wounds_on(play(pass_round(game), "attack d4 e4"), "e4") == 4 + 2 - 1


def test_strength_is_spent_on_a_blow_that_does_nothing():
    rules = MAGIC.changed(cards={"smau-dnag": {"shield": 9}})
    game = play(
        casting("tau-macil d4, smau-dnag e4", "might", rules=rules), "cast might d4", "attack d4 e4"
    )
    assert (wounds_on(game, "e4"), extras(game, "d4")) == (0, {})


def test_a_ward_stops_one_attack_only():
    game = casting("tau-quinga d4, arz-bolga e4 c4", "ward")
    play(game, "cast ward d4", "end", "attack e4 d4")
    assert (wounds_on(game, "d4"), extras(game, "d4")) == (0, {})
    assert wounds_on(play(game, "attack c4 d4"), "d4") == 2 - 1


def test_a_ward_comes_on_top_of_the_shield_that_cooperation_grants():
    rules = MAGIC.changed(cards={"ward": {"nation": "arzahag"}, "smau-bolga": {"strength": 4}})
    game = skirmish("arz-bolga d4, arz-dnag c4, smau-bolga e4", rules=rules, NE={"hand": ["ward"]})
    assert wounds_on(play(game, "cast ward d4", "end", "attack e4 d4"), "d4") == 4 - 1 - 2


def test_a_hand_of_spells_leaves_a_player_helpless():
    game = set_up("smau-bolga e4", rules=MAGIC, turn="SE", NW={"hand": ["ward"], "deck": []})
    assert (play(game, "end").ending or play(game, "end").ending) == "last-standing"


def test_a_seat_can_be_barred_from_casting():
    game = casting("tau-macil d4", "ward", restrictions={"NW": Restriction(never_casts=True)})
    assert legal(game, "cast ") == set()


def test_a_spell_outlasts_saving_in_the_middle_of_a_turn(tmp_path):
    game = play(casting("tau-macil d4", "all-three"), "cast all-three d4")
    path = game.save(tmp_path / "cast.game")
    assert load_record(path).game().position() == game.position()
    assert "format = 2" in path.read_text("utf-8")


@pytest.mark.parametrize(("teams", "seats"), [(False, DUEL), (False, THREE), (True, FOUR)])
def test_everyone_but_the_starter_gets_the_help(teams, seats):
    rules = MAGIC.changed(settings={"later_gold": 2, "later_cards": 3, "relief_card": "off"})
    game = Game(BOARD, rules, seats, "SE", seed=1, teams=teams)
    found = {corner: (gold(game, corner), len(hand(game, corner))) for corner in seats}
    assert found == dict.fromkeys(seats, (7, 7)) | {"SE": (5, 4)}


@pytest.mark.parametrize(("start", "held"), [("deck", []), ("hand", ["tau-quinga"] * 2)])
def test_leaders_begin_in_the_hand_on_top_of_the_deal_only_if_asked(start, held):
    settings = {"leader_start": start, "relief_card": "off"}
    rules = MAGIC.changed(settings=settings, cards={"tau-quinga": {"leader": True}})
    deck = ["tau-macil"] * 4 + ["tau-quinga", "tau-turma", "tau-quinga"]
    game = Game(BOARD, rules, DUEL, "NW", seed=1, decks={"NW": deck})
    assert sorted(hand(game)) == ["tau-macil"] * 4 + held
    assert game.snapshot()["players"]["NW"]["deck"] == 3 - len(held)


@pytest.mark.parametrize(("marks", "income", "after"), [("", 1, 2), ("", 3, 3), ("1 d4", 3, 4)])
def test_income_is_no_gold_field_so_relief_follows(marks, income, after):
    game = set_up("tau-macil d4", marks, rules=gifted("tau-macil", income=income), NW={"gold": 0})
    assert gold(game) == after


def test_each_warrior_with_income_pays():
    assert gold(set_up("tau-macil d4 a1", rules=gifted("tau-macil", income=2))) == 5 + 4


def test_healers_add_up_and_heal_each_other_but_neither_themselves_nor_enemies():
    rules = gifted("tau-macil", heals=1).changed(cards={"tau-quinga": {"health": 5}})
    wounds = {"d4": 5, "c4": 1, "e4": 1, "f4": 1, "e3": 1, "a1": 1}
    warriors = "tau-quinga d4, tau-macil c4 e4 f4 a1, smau-bolga e3"
    game = set_up(warriors, rules=rules, wounds=wounds)
    assert {field: wounds_on(game, field) for field in wounds} == wounds | {
        "d4": 3,
        "e4": 0,
        "f4": 0,
    }


def test_a_healer_tends_a_partner_in_its_own_owners_turn():
    options = {"rules": gifted("tau-macil", heals=1), "seats": FOUR, "teams": True, "turn": "SE"}
    game = set_up("tau-macil d4, smau-bolga e4", wounds={"e4": 2}, **options)
    assert wounds_on(game, "e4") == 2
    assert wounds_on(play(game, "end", "end"), "e4") == 1


def test_a_survivor_strikes_back_through_any_shield_even_when_unhurt():
    rules = gifted("smau-dnag", strikes_back=2)
    game = play(skirmish("tau-quinga d4, smau-dnag e4", rules=rules), "attack d4 e4")
    assert (wounds_on(game, "d4"), wounds_on(game, "e4")) == (2, 0)


@pytest.mark.parametrize(
    ("warriors", "target", "wounds", "left"),
    [
        ("tau-macil d4, smau-bolga e4", "e4", 0, {"e4"}),
        ("tau-macil d4, smau-bolga e4", "e4", 1, {"d4"}),
        ("tau-turma d4, smau-bolga e4", "e4", 0, {"e4"}),
        ("tau-turma d4, smau-bolga f4", "f4", 0, {"d4", "f4"}),
    ],
    ids=["kills", "not when dead", "a bow beside it", "not from afar"],
)
def test_striking_back(warriors, target, wounds, left):
    game = skirmish(warriors, rules=gifted("smau-bolga", strikes_back=2), wounds={target: wounds})
    assert occupied(play(game, f"attack d4 {target}")) == left


def test_an_ignored_shield_counts_as_nothing_and_a_ward_is_still_used_up():
    game = casting(
        "tau-quinga d4, arz-bolga e4", "ward", rules=gifted("arz-bolga", MAGIC, ignores_shield=True)
    )
    play(game, "cast ward d4", "end", "attack e4 d4")
    assert (wounds_on(game, "d4"), extras(game, "d4")) == (2, {})


def test_any_terrain_opens_mountains_to_that_card_alone_but_no_gaps():
    rules, held = gifted("tau-macil", any_terrain=True), {"hand": ["tau-macil", "tau-turma"]}
    game = skirmish("tau-macil d4, tau-turma e5", "M e4, NWM a1, - c4", rules=rules, NW=held)
    assert {"e4", "f4"} <= targets(game, "move d4") and "c4" not in targets(game, "move d4")
    assert "e4" not in targets(game, "move e5")
    assert targets(game, "recruit tau-macil") - targets(game, "recruit tau-turma") == {"a1"}


@pytest.mark.parametrize("key", ["strength", "health", "leader"])
def test_a_spell_cannot_have_what_only_a_warrior_has(key):
    with pytest.raises(TaulinorError, match=f"{key}: a spell is no warrior"):
        MAGIC.changed(cards={"ward": {key: True if key == "leader" else 1}})
