"""The annotated examples: each one replays, and what its comments state is true."""

from functools import cache

import networkx as nx
import pytest

from taulinor import Game, TaulinorError, load_record
from taulinor.files.shipped import EXAMPLES, shipped_files
from taulinor.play.game import last_step, opening_position
from taulinor.play.insight import outcome_of, power_to_win, standings

NAMES = [
    *("01-first-turn", "02-income-and-relief", "03-terrain-and-blocking", "04-range-and-shields"),
    *("05-speed", "06-taunt", "07-cooperation", "08-pierce", "09-power-victory"),
    *("10-gold-victory", "11-last-standing", "12-a-ruling-matters", "13-a-whole-duel"),
    "14-a-team-game",
]
POWER_FIELDS = {"d4", "e4", "e5", "d6", "e6"}


@cache
def example(number):
    """The main line: the start, and then a node for each action."""
    return load_record(NAMES[number - 1]).main_line()


def variation(node):
    """The line that leaves the main line at this node."""
    return node.children[1].line()[len(node.path()) :]


def after(node, *actions):
    game = node.record.game_from(node.position)
    for action in actions:
        game.play(action)
    return game


def refused(node, action, why):
    with pytest.raises(TaulinorError, match=why):
        after(node, action)


def said(source):
    """The amount of each kind of event in a node, or in a game's last action."""
    events = last_step(source)[1] if isinstance(source, Game) else source.events
    return {event.kind: event.amount for event in events}


def drawn(node):
    return [event.card for event in node.events if event.kind == "drew"]


def blow(source):
    """Strength, shield, damage, and whether it killed."""
    events = said(source)
    return events["struck"], events["shielded"], events["damaged"], "died" in events


def gold(node, corner):
    return node.position["players"][corner]["gold"]


def hand(node, corner):
    return node.position["players"][corner]["hand"]


def costs(node, corner):
    return sorted(node.record.start.rules.cards[card].cost for card in hand(node, corner))


def army(node, corner):
    return {field for field, each in node.position["warriors"].items() if each["owner"] == corner}


def card_on(node, field):
    return node.record.start.rules.cards[node.position["warriors"][field]["card"]]


def wounds(node, field):
    return node.position["warriors"][field]["wounds"]


def options(game, verb, subject=None):
    return [a for a in game.legal_actions() if a.verb == verb and subject in (None, a.subject)]


def can_hit(node, field):
    """Whom this warrior can attack, from where it stands or after any move."""
    game = after(node)
    found = {attack.target for attack in options(game, "attack", field)}
    for move in options(game, "move", field):
        found |= {attack.target for attack in options(after(node, move), "attack", move.target)}
    return found


def distance(node, origin, target, avoiding=None):
    board = node.record.start.board
    open_fields = [name for name, field in board.fields.items() if field.terrain != avoiding]
    return nx.shortest_path_length(board.graph.subgraph(open_fields), origin, target)


def result(source):
    return source.ending, source.winners


def test_these_are_all_the_examples():
    assert list(shipped_files(EXAMPLES, ".game")) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_saved_as_it_was_read_and_is_briefly_annotated(name):
    record = example(NAMES.index(name) + 1)[0].record
    assert record.to_text() == (EXAMPLES / f"{name}.game").read_text(encoding="utf-8")
    assert record.root.comment
    assert max(len(node.comment) for node in record.root.walk()) <= 265
    assert "Not the author's" in record.start.board.note
    assert "provisional" in record.start.rules.note


def test_first_turn():
    line = example(1)
    start = line[0].record.start
    for player in opening_position(start)["players"].values():
        assert (player["gold"], len(player["hand"])) == (5, 4)
    assert "relief-card" in said(line[0])
    assert "relief-card" in said(line[5])
    refused(line[0], "recruit tau-turma c1", "own corner")
    assert gold(line[2], "NW") == 2
    refused(line[2], "recruit tau-quinga a1", "costs 4")
    refused(line[3], "recruit tau-turma a1", "after moving")
    assert distance(line[0], "b1", "c2") == 2
    assert all(start.board[field].house for field in ("c2", "b5", "c8"))
    assert start.board["b5"].gold == 1
    assert not options(after(line[4]), "attack")
    assert [field for field in start.board.corners["SW"] if distance(line[0], field, "b5") < 3] == [
        "a7"
    ]
    assert blow(line[10]) == (3, 0, 3, True)
    assert (card_on(line[9], "b5").health, wounds(line[10], "a6")) == (1, 0)
    refused(line[10], "move b8 c8", "after attacking")
    assert (line[11].position["round"], said(line[11])["house-cards"]) == (2, 1)
    assert gold(line[11], "NW") == 2
    assert {name for name, field in start.board.fields.items() if field.power} == POWER_FIELDS
    assert power_to_win(start) == 4

    (safer,) = variation(line[3])
    assert distance(safer, "b3", "b5", avoiding="mountain") == 2
    # One step and a range of two.
    assert min(distance(safer, field, "b3") for field in start.board.corners["SW"]) > 3


def test_income_and_relief():
    line = example(2)
    assert (said(line[0])["house-cards"], len(drawn(line[0]))) == (2, 1)
    assert (len(hand(line[0], "NW")), said(line[0])["field-gold"]) == (5, 3)
    hoarded = variation(line[0])[-1]
    assert (said(hoarded)["hand-full"], drawn(hoarded), said(hoarded)["field-gold"]) == (2, [], 3)
    assert len(hand(line[2], "NW")) == 3
    assert (len(army(line[3], "SE")), gold(line[2], "SE"), gold(line[3], "SE")) == (2, 1, 2)
    assert (said(line[3])["relief-card"], said(line[3])["relief-gold"]) == (1, 1)
    assert len(drawn(line[6])) == 2
    assert (said(line[7])["house-cards"], said(line[7])["field-gold"]) == (1, 1)

    idle = variation(line[4])[-1]
    assert (len(army(idle, "SE")), len(hand(idle, "SE"))) == (3, 2)
    assert (gold(idle, "SE"), drawn(idle)) == (0, [])
    position = after(line[4], "end").position()
    position["players"]["SE"]["hand"].pop()
    one_card = idle.record.game_from(position)
    one_card.play("end")
    assert "relief-card" in said(one_card)


def test_terrain_and_blocking():
    line = example(3)
    barred = {n.name: list(n.may_not_enter) for n in line[0].record.start.rules.nations.values()}
    assert barred["Arzahag"] == barred["Tauredar"] == ["mountain"]
    assert barred["Smaudim"] == barred["Orontrim"] == ["forest"]
    refused(line[0], "move d4 d5", "mountains")
    refused(line[0], "move e4 f5", "mountains")
    refused(line[0], "move d4 e4", "occupied")
    refused(line[4], "recruit smau-bolga i7", "occupied")
    assert {a.target for a in options(after(line[4]), "recruit")} == {"h8", "h9", "i9"}
    refused(line[6], "move f7 e8", "forests")
    assert (distance(line[6], "f7", "e9"), distance(line[6], "f7", "e9", "forest")) == (2, 3)
    assert blow(line[11]) == (1, 0, 1, False)


def test_range_and_shields():
    line = example(4)
    cards = line[0].record.start.rules.cards
    assert all(card.ranged == name.endswith(("turma", "dorjar")) for name, card in cards.items())
    assert distance(line[0], "d4", "d6") == distance(line[0], "d4", "e6") == 2
    refused(line[0], "attack d4 d6", "straight line")
    assert (blow(line[1]), card_on(line[1], "e6").health) == ((2, 0, 2, False), 2)
    assert blow(line[2]) == (1, 0, 1, True)
    (spread,) = variation(line[1])
    assert len(army(spread, "SE")) == 3
    assert blow(after(spread, "end", "attack e6 e5"))[0] == card_on(spread, "e6").strength
    assert distance(line[3], "f7", "d4") == 3
    refused(line[3], "attack f7 d4", "out of range")
    assert blow(variation(line[3])[-1]) == (3, 0, 3, True)
    assert (blow(line[4]), blow(line[5])) == ((3, 1, 2, False), (3, 1, 2, True))
    assert (said(line[5])["died"], card_on(line[4], "e5").health) == (4, 3)


def test_speed():
    line = example(5)
    assert distance(line[0], "d4", "g6") == 4
    assert distance(line[0], "c2", "e1") == distance(line[0], "d4", "e6") == 2
    refused(line[0], "move c2 d2", "mountains")
    refused(line[1], "move c4 e4", "over free fields")
    (short,) = variation(line[1])
    refused(short, "move e5 e6", "already moved")
    refused(short, "attack e5 g6", "out of range")
    assert blow(line[4])[3]
    refused(line[5], "move h7 f6", "1 step")
    assert can_hit(line[5], "h7") == set()
    assert card_on(line[5], "h7").strength > card_on(line[5], "e6").health


def test_taunt():
    line = example(6)
    refused(line[0], "attack d4 e6", "Taunt")
    wasted, _, reply = variation(line[0])
    assert (blow(wasted), blow(reply)) == ((2, 1, 1, False), (3, 0, 3, True))
    refused(line[2], "attack f4 e5", "out of range")
    refused(line[2], "attack d4 d5", "Taunt")
    assert wounds(line[2], "d5") == card_on(line[2], "d5").health
    assert blow(line[3]) == (2, 0, 2, True)
    assert [a.target for a in options(after(line[3]), "attack")] == ["e5"]
    assert blow(line[4]) == (1, 1, 0, False)
    assert str(variation(line[3])[0].action) == "end"


def test_cooperation():
    line = example(7)
    fighters = {each.field: each for each in standings(after(line[2]))["NW"].army}
    assert (fighters["d4"].shield, fighters["e5"].shield) == (1, 1)
    assert not options(after(line[2]), "attack", "e4")
    gun = card_on(line[0], "d4")
    assert (gun.strength, gun.health, gun.shield) == (2, 1, 0)
    assert (blow(line[3]), blow(line[4])) == ((3, 1, 2, False), (2, 1, 1, True))
    assert said(line[4])["died"] == card_on(line[0], "e6").health + 1
    assert blow(line[7]) == (2, 1, 1, False)
    hasty = variation(line[1])
    refused(hasty[0], "move f3 e4", "after attacking")
    assert blow(hasty[-1]) == (2, 0, 2, True)


def test_pierce():
    line = example(8)
    dnag, quinga = card_on(line[0], "e5"), card_on(line[0], "e4")
    assert (dnag.shield, dnag.health, wounds(line[0], "e5")) == (1, 3, 1)
    assert [blow(n) for n in line[1:4]] == [(1, 1, 1, False), (2, 1, 1, False), (1, 1, 1, True)]
    assert ["pierced" in said(node) for node in line[1:4]] == [True, False, True]
    assert (dnag.strength, dnag.shield) == (quinga.strength, quinga.shield)
    assert blow(line[6]) == (1, 1, 0, False)
    assert blow(variation(line[5])[0]) == (1, 0, 1, False)


def test_power_victory():
    line = example(9)
    assert [standings(after(line[n]))["NW"].power for n in (0, 1, 6, 8)] == [3, 4, 5, 4]
    assert [node.position["token"] for node in line[:6]] == [None] * 5 + ["NW"]
    assert can_hit(line[3], "g7") == set()
    assert blow(line[8])[3]
    assert not options(after(line[8]), "attack")
    assert result(line[9]) == ("power", ["NW"])
    assert gold(line[9], "NW") == gold(line[8], "NW")
    lost = variation(line[5])[-1]
    assert (said(lost)["power-counted"], lost.position["token"], lost.ending) == (3, None, None)


def test_gold_victory():
    line = example(10)
    start = line[0].record.start
    assert (opening_position(start)["players"]["NW"]["gold"], gold(line[0], "NW")) == (16, 19)
    assert "rich" not in said(line[0])
    assert gold(line[0], "NW") - costs(line[0], "NW")[0] < start.rules.settings.gold_needed == 18
    assert (said(line[3])["rich"], gold(line[3], "NW"), gold(line[4], "NW")) == (19, 22, 20)
    assert said(variation(line[4])[-1])["no-longer-rich"] == 16
    assert blow(line[7]) == (3, 1, 2, False)
    assert card_on(line[7], "d4").health < 2 * said(line[7])["damaged"]
    assert result(line[8]) == ("gold", ["NW"])
    assert (said(line[8])["power-counted"], line[8].position["token"]) == (1, None)


def test_last_standing():
    line = example(11)
    assert (army(line[0], "SE"), line[0].ending, said(line[0])["relief-gold"]) == (set(), None, 2)
    assert (said(line[1])["recruited"], costs(line[1], "SE")) == (2, [4, 5])
    assert "h6" in can_hit(line[3], "f6") & can_hit(line[3], "g5")
    assert (blow(line[5])[3], blow(line[6])[3], line[6].ending) == (False, True, None)
    assert drawn(line[0]) == drawn(line[7]) == ["smau-dnag"]
    assert "helpless" in said(line[7])
    assert result(line[7]) == ("last-standing", ["NW"])

    position = after(line[6]).position()
    position["players"]["SE"]["deck"] = ["smau-bolga"]
    luckier = line[0].record.game_from(position)
    luckier.play("end")
    assert luckier.ending is None


@pytest.mark.parametrize(
    ("death", "dies", "outcome"),
    [("exceed", False, ("gold", ["NW"])), ("reach", True, ("last-standing", ["SE"]))],
)
def test_a_ruling_changes_who_wins(death, dies, outcome):
    line = example(12)
    start = line[0].record.start
    assert (start.rules.settings.death, result(line[-1])) == ("exceed", ("gold", ["NW"]))
    assert (army(line[0], "NW"), card_on(line[0], "e5").health) == ({"e5"}, 3)
    assert hand(line[0], "NW") == line[0].position["players"]["NW"]["deck"] == []
    rules = start.rules.changed(settings={"death": death})
    game = Game(start.board, rules, start.seats, position=opening_position(start))
    for node in line[1:]:
        game.play(node.action)
        if node.action.verb == "attack":
            assert blow(game) == (3, 0, 3, dies)
    assert result(game) == outcome


@pytest.mark.parametrize("number", [13, 14])
def test_a_whole_game_says_who_played_it(number):
    root = example(number)[0]
    assert "basic bot played" in root.comment
    assert root.record.bots == dict.fromkeys(root.record.start.seats, "basic")


def test_the_duel_opens_with_a_race():
    line = example(13)
    board = line[0].record.start.board
    assert board["b5"] == board["h5"]
    assert (line[4].position["round"], line[4].action.target) == (1, "b5")
    assert min(distance(line[0], field, "h5") for field in board.corners["SE"]) == 2
    assert {field for field in army(line[16], "NW") if board[field].house} == {"b5", "c2"}
    now = standings(after(line[16]))
    assert (now["NW"].power, now["NW"].income, now["SE"].income) == (1, 3, 0)
    assert not any(board[field].house for field in army(line[16], "SE"))
    assert board[line[28].action.subject].gold == max(f.gold for f in board.fields.values())
    assert max(gold(node, "NW") for node in line[28:]) == 3
    assert (len(army(line[36], "NW") & POWER_FIELDS), line[36].position["round"]) == (4, 4)
    assert not any(can_hit(line[38], field) for field in army(line[38], "SE"))
    assert standings(after(line[42]))["SE"].income == 0
    assert not any(said(n).get("recruited") for n in line[42:] if n.position["turn"] == "SE")
    assert can_hit(line[48], "d9") == set()


def test_the_duel_had_a_forced_win_that_the_bot_missed():
    line = example(13)
    assert line[44].position["token"] == "NW"
    passed = after(line[44], "end")
    threats = {
        move.subject
        for move in options(passed, "move")
        if {a.target for a in options(after(line[44], "end", move), "attack")} & POWER_FIELDS
    }
    assert threats == {"f6", "g5"}
    assert (said(line[53])["power-counted"], line[53].position["token"]) == (3, None)

    better = variation(line[44])
    reply = next(node for node in better if node.position["turn"] == "SE")
    assert army(reply, "NW") >= POWER_FIELDS
    assert not options(after(reply), "recruit")
    assert [field for field in army(reply, "SE") if can_hit(reply, field)] == ["g5"]
    assert (result(better[-1]), better[-1].position["round"]) == (("power", ["NW"]), 6)


def test_the_duel_ends_for_want_of_income():
    line = example(13)
    cards = line[0].record.start.rules.cards
    hammer = cards["smau-bolga"]
    for elf in (cards["tau-macil"], cards["tau-turma"]):
        assert hammer.strength > elf.health
        assert elf.strength <= hammer.health < 2 * elf.strength
    assert (len(army(line[59], "NW")), len(army(line[59], "SE"))) == (6, 2)
    for node in (line[72], line[84]):
        assert (costs(node, "SE"), gold(node, "SE"), drawn(node)) == ([4, 4, 4, 4, 5], 2, [])
    assert (army(line[81], "SE"), wounds(line[81], "e5"), blow(line[81])[3]) == ({"e5"}, 2, True)
    assert sorted(death.card[:3] for death in line[84].deaths) == ["sma"] * 4 + ["tau"] * 4
    assert result(line[84]) == ("last-standing", ["NW"])


def test_the_team_game_is_fought_on_the_flanks():
    line = example(14)
    assert line[0].record.start.teams
    shots = [line[n] for n in (22, 45, 65)]
    assert [(n.position["round"], n.action.target, blow(n)[3]) for n in shots] == [
        (number, "b5", True) for number in (1, 2, 3)
    ]
    archers = [node.position["warriors"][node.action.subject] for node in shots]
    assert len({(each["card"], each["number"]) for each in archers}) == 1
    assert not any(death.card == "oron-turma" for death in line[65].deaths)
    assert (wounds(line[36], "h6"), card_on(line[36], "h6").health) == (3, 3)
    assert blow(line[41]) == (3, 0, 3, True)
    assert (wounds(line[40], "h5"), card_on(line[40], "h5").health) == (0, 2)
    assert card_on(line[40], "h6").strength == 2
    pricks = [n for n in line if str(n.action) == "attack d9 e9" and said(n)["pierced"] == 1]
    assert [node.position["round"] for node in pricks] == [3, 4, 5, 6]
    assert blow(pricks[-1])[3]
    assert (wounds(line[90], "h5"), distance(line[90], "i7", "h5")) == (2, 2)
    assert outcome_of(after(line[95]), line[96].action) == (1, True)
    assert "helpless" in said(line[109])
    assert (costs(line[109], "NE"), gold(line[109], "NE")) == ([4, 4, 4, 5, 5], 2)
    assert army(line[109], "SW")
    assert not any(army(node, "NE") for node in line[109:])


def test_the_team_game_is_won_on_pooled_fields():
    line = example(14)
    first = next(node for node in line if POWER_FIELDS & set(node.position["warriors"]))
    assert (first, first.position["round"]) == (line[113], 6)
    assert (str(line[128].action), str(line[129].action)) == ("end", "end")
    assert line[128].position["turn"] == "SE"
    assert min(distance(line[128], "h6", enemy) for enemy in army(line[128], "SW")) > 3
    idle = line[0].record.start.board["h6"]
    assert not (idle.house or idle.gold or idle.power)
    assert (blow(line[150])[0], card_on(line[150], "e5").strength) == (3, 2)
    assert card_on(line[150], "e6").name == "Arz gyd Bolg'a"
    assert [len(army(line[162], corner) & POWER_FIELDS) for corner in ("NW", "SE")] == [3, 1]
    assert ("token-taken" in said(line[164]), line[164].position["token"]) == (True, "SE")
    assert not any(can_hit(line[169], field) & POWER_FIELDS for field in army(line[169], "SW"))
    assert all(field.house for field in map(first.record.start.board.fields.get, ("b5", "c8")))
    assert army(line[171], "SW") == {"b5", "c8"}
    waiting = line[172]
    assert (said(waiting)["power-counted"], waiting.position["token"]) == (4, "SE")
    assert result(line[174]) == ("power", ["NW", "SE"])
