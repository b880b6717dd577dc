"""Positions, the best turn, the review, and what a table keeps hidden or hands out."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from taulinor import Game, Record, TaulinorError, load_board, load_record
from taulinor.draw.export import record_page
from taulinor.experiments.best_turn import best_turns
from taulinor.experiments.odds import odds_from
from taulinor.experiments.reasons import reason_for
from taulinor.experiments.review import annotate, mistakes
from taulinor.kit.turns import chosen_turns
from taulinor.play.insight import ranges
from taulinor.widgets import PlayTable, Stepper

from .driving import SEATS, do, notice, offered, press, shown, start
from .guards import caught


def position(warriors, turn="NW", **more):
    """Warriors are given as "b2:tau-macil c2:smau-dnag"."""
    placed = dict(each.split(":") for each in warriors.split())
    owners = {"tau": "NW", "sma": "SE"}
    warriors = {field: {"owner": owners[card[:3]], "card": card} for field, card in placed.items()}
    given = {"round": 5, "turn": turn, "phase": "recruit", "warriors": warriors, **more}
    return Record(Game("standard", "standard", SEATS, seed=1, position=given))


def played(record, *actions):
    node = record.root
    for action in actions:
        node = node.play(action)
    return node.path()


RICH = {"gold": 30, "was_rich": True}


def last_chance():
    """Smaudim win by gold, unless the sword and the bow together kill the Dnag."""
    return position("e4:tau-macil d4:tau-turma e5:smau-dnag", players={"SE": RICH, "NW": RICH})


def test_a_range_is_what_the_rules_allow():
    game = position("d4:tau-turma e5:smau-dnag f8:smau-bolga").start
    found = ranges(game)
    assert set(found["d4"].moves) == {a.target for a in game.legal_actions() if a.verb == "move"}
    assert (found["d4"].targets, found["e5"].targets, found["f8"].targets) == (("e5",), ("d4",), ())
    game.play("attack d4 e5")
    assert ranges(game)["d4"] == ((), ())


def test_the_best_turn_stops_a_win_and_says_so():
    best, *others = best_turns(last_chance().root)
    assert best.reason.startswith("Stops the win by gold. Kills the Dnag on e5.")
    assert len(others) == 2 and best.chance >= others[0].chance >= others[1].chance


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([], "Stays put."),
        (["move c2 e3"], "Takes the gold on e3. Gives up the house on c2."),
        (["move f6 f7"], "Only moves into position."),
        (["attack f6 h6"], "Hits the Bolg'a on h6."),
        (["recruit tau-macil a1"], "Recruits Macil."),
    ],
)
def test_a_reason_is_taken_from_the_turn(actions, reason):
    record = position(
        "c2:tau-macil f6:tau-turma h6:smau-bolga", players={"NW": {"hand": ["tau-macil"]}}
    )
    assert reason_for(played(record, *actions, "end")) == reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("record", "actions", "blunder"),
    [
        (last_chance, ["attack e4 e5", "end"], 0),
        # Tauredar step off their power field, and lose the race for the gold victory.
        (
            lambda: position(
                "d4:tau-quinga e6:smau-bolga",
                "SE",
                players={"NW": {"gold": 30}, "SE": {"gold": 30}},
            ),
            ["end", "move d4 c3", "end", "end", "end"],
            1,
        ),
    ],
)
def test_a_review_finds_a_planted_blunder(record, actions, blunder):
    line = played(record(), *actions)
    worst = max(mistakes(line), key=lambda mistake: mistake.cost)
    assert worst.played[0] is line[blunder]
    wrong = annotate(worst)
    text = line[0].record.to_text()
    assert wrong.mark.startswith("?") and wrong.parent.children[1].mark == "!"
    assert annotate(worst) is wrong and line[0].record.to_text() == text
    assert line[0].record.main_line() == line
    assert mistakes(line, hidden=SEATS) == []


def test_a_review_leaves_the_best_turn_alone():
    record = last_chance()
    assert mistakes(played(record, *best_turns(record.root, 1)[0].actions)) == []


@pytest.mark.compiled
def test_the_odds_know_a_lost_position_and_an_even_one():
    *_, lost = odds_from(position("a1:tau-macil e5:smau-dnag", players={"SE": RICH}).root, games=40)
    assert (lost.games, lost.share) == (40, [0, 1]) and 0.05 < lost.high[0] < 0.1
    *_, fresh = odds_from(Record(Game("symmetric", "standard", SEATS, seed=1)).root, SEATS, 40)
    assert 0 < fresh.share[0] < 1 and sum(fresh.share) == pytest.approx(1)


def test_a_position_is_set_up_by_clicks_and_leaves_the_game_alone(tmp_path):
    lesson = load_record("05-speed")
    text, stepper = lesson.to_text(), Stepper(lesson, folder=tmp_path)
    do(stepper, "page", "setup")
    do(stepper, "setup-clear")
    do(stepper, "setup-tool", "tau-quinga")
    do(stepper, "press", "d5")
    assert "may not stand on d5" in shown(stepper)
    do(stepper, "press", "e5")
    do(stepper, "setup-tool", "wound")
    for _ in range(4):  # its health is 2, so the third heals it
        do(stepper, "press", "e5")
    do(stepper, "setup-corner", "SE")
    do(stepper, "setup-gold", "gold", gold="17")
    for command in ("setup-turn", "setup-token"):
        do(stepper, command)
    do(stepper, "setup-draw", "smau-bolga")
    do(stepper, "setup-discard", "smau-dnag")
    now = stepper.record.game().snapshot()
    assert now["warriors"] == {"e5": {"owner": "NW", "card": "tau-quinga", "wounds": 1}}
    assert (now["turn"], now["token"], now["players"]["SE"]["gold"]) == ("SE", "SE", 17)
    assert now["players"]["SE"]["hand"] == ["smau-dorjar", "smau-bolga"]
    assert lesson.to_text() == text

    do(stepper, "undo")
    assert "smau-dnag" in stepper.record.game().snapshot()["players"]["SE"]["hand"]
    do(stepper, "setup-corner", "NE")
    do(stepper, "setup-nation", "Arzahag")
    assert list(stepper.record.start.seats) == ["NW", "NE", "SE"]
    do(stepper, "setup-nation", "")
    do(stepper, "setup-board", "duel")
    assert stepper.record.start.board == load_board("duel")
    do(stepper, "play-on")
    assert stepper._guest.record.bots == {"NW": "learned"} and offered(stepper, "end-turn")


def test_a_position_is_set_up_from_the_seating_and_played_on_there(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table, command="set-up")
    do(table._guest, "setup-gold", "gold", gold="11")
    press(table._guest, "play-on")
    assert not table._guest and table.record.game().snapshot()["players"]["NW"]["gold"] == 11


def test_a_hint_stays_while_it_is_followed(tmp_path):
    table = PlayTable(folder=tmp_path)
    table.record = Record(last_chance().start, bots={"SE": "basic"})
    do(table, "hint")
    table._wait()
    assert len(offered(table, "advice")) == 3
    first, *rest = (node.action for node in table._advice.plan)
    for field in (first.subject, first.target):
        do(table, "press", field)
    assert [node.action for node in table._advice.plan] == rest
    assert f'data-arrow="{rest[0].subject} {rest[0].target}"' in shown(table)
    do(table, "play-advice")
    assert table.record.game().history[: len(rest) + 1] == (first, *rest)
    assert not offered(table, "advice")


def test_a_bots_hand_stays_hidden_while_the_game_runs(tmp_path):
    game = Game("duel", "standard", SEATS, "SE", decks={"SE": ["smau-dorjar"] * 9}, seed=1)
    record = Record(game, bots={"SE": "basic"})
    stepper = Stepper(record, folder=tmp_path)
    for page in ("moves", "analyse"):
        do(stepper, "page", page)
        do(stepper, "step", "action 1")
        do(stepper, "best-turn")
        stepper._wait()
        assert "Dorjar" not in shown(stepper) and "tl-back" in shown(stepper)
    assert "Dorjar" not in record_page(record) and "Dorjar" in record_page(record, hidden=())
    do(stepper, "setup-token")
    assert stepper.record.game().snapshot()["players"]["SE"]["hand"] == []


def test_an_empty_seat_cannot_start(tmp_path):
    table = PlayTable(folder=tmp_path)
    nations = {f"{corner} nation": nation for corner, nation in SEATS.items()}
    do(table, "start", NW="person", SE="person", first="NE", mode="", **nations)
    assert table.record is None and "Nobody sits in NE" in notice(table) and caught()


def test_a_step_is_exported_as_a_picture(tmp_path, monkeypatch):
    stepper, saved = Stepper("07-cooperation", folder=tmp_path), {}
    monkeypatch.setattr(stepper._notices.surface, "offer_download", saved.__setitem__)
    for kind in ("svg", "png"):
        do(stepper, "export-step", kind)
    drawing = ElementTree.fromstring(saved["cooperation-round-5.svg"])
    used = {part.get("href") for part in drawing.iter()} - {None}
    assert used <= {f"#{part.get('id')}" for part in drawing.iter()}
    picture = Image.open(io.BytesIO(saved["cooperation-round-5.png"])).convert("RGB")
    assert picture.width == 1600 and (0xE0, 0xA8, 0) in {c for _, c in picture.getcolors(1 << 24)}


def test_a_turn_is_chosen_for_the_rule_book(tmp_path):
    stepper = Stepper("03-terrain-and-blocking", folder=tmp_path)
    with pytest.raises(TaulinorError, match="no turn for the rule book"):
        chosen_turns([stepper.record])
    do(stepper, "seek", 2)
    do(stepper, "in-rule-book")
    do(stepper, "save-as", name="Passes")
    (turn,) = chosen_turns([tmp_path / "games/passes.game"])
    assert [comment[:10] for comment in turn.comments] == ["Only one w", "Anyone may"]
    assert 'data-arrow="e4 e5"' in turn.svg and 'data-arrow="h6 i7"' in turn.svg
