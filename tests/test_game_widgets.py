"""The stepper and the play table, driven by the commands that a browser would send."""

import re

import pytest

import taulinor
from taulinor.draw.log import log
from taulinor.experiments.chances import Chance, chance_at, turning_points
from taulinor.records.cursor import Cursor
from taulinor.studies.notable import notable_games
from taulinor.widgets import PlayTable, Stepper

from .driving import SEATS, do, notice, offered, press, shown, start
from .guards import caught


def actions(record):
    return [str(action) for action in record.game().history]


def comment(stepper, text):
    name = str(id(stepper._node))
    do(stepper, "comment", name, **{name: text})


def recruit(table, field="a1"):
    do(table, "card", "tau-macil")
    do(table, "press", field)


def test_hands_stay_hidden_on_a_shared_screen(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table)
    assert "tl-printed" not in shown(table) and "Pass the screen to Tauredar" in shown(table)
    do(table, "hand-over")
    assert "Tau di Macil" in shown(table._players)
    do(table, "end-turn")
    assert "tl-printed" not in shown(table)
    assert "Smau gyd" not in shown(table) and "Income: 1 card." in shown(table)
    do(table, "end-turn")  # nobody holds the screen, so nothing happens
    assert table.record.game().turn == "SE"


def test_undo_takes_back_the_bots_reply_and_an_interrupted_game_resumes(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table, se="heuristic")
    recruit(table)
    do(table, "end-turn")
    assert table.record.game().snapshot()["round"] == 2
    do(table, "undo")
    assert [str(action) for action in table.record.game().history] == ["recruit tau-macil a1"]
    table.close()

    example = Stepper(folder=tmp_path)
    comment(example, "A newer unsaved record, but no game of ours.")
    example.close()
    later = PlayTable("standard", folder=tmp_path)
    press(later, "resume")
    assert actions(later.record) == ["recruit tau-macil a1"]
    do(later, "save-as", name="Kept")
    do(later, "new")
    assert (tmp_path / "games/kept.game").exists() and not offered(later, "resume")


def test_undo_in_play_leaves_an_annotated_record_whole(tmp_path):
    game = taulinor.Game("duel", "standard", SEATS, seed=1)
    game.play("recruit tau-macil a1")
    record = taulinor.Record(game, "Notes")
    record.main_line()[1].comment = "Bold."
    record.root.play("end").comment = "Or wait."
    path, table = record.save(tmp_path / "games/notes.game"), PlayTable(folder=tmp_path)
    do(table, "open", path)
    do(table, "undo")
    assert actions(table.record) == [] and "You go on in a copy" in notice(table)
    do(table, "save")
    do(table, "save-as", name=table.record.title)
    assert actions(taulinor.load_record(tmp_path / "games/notes-taken-back.game")) == []
    assert path.read_text("utf-8") == record.to_text()


def test_comments_made_while_stepping_through_a_game_are_saved_with_it(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table, se="heuristic")
    recruit(table)
    do(table, "review")
    comment(table._guest, "Why not?")
    do(table, "back")
    do(table, "save-as", name="Kept")
    assert taulinor.load_record(tmp_path / "games/kept.game").root.comment == "Why not?"


def test_a_comment_and_a_cut_are_each_one_step_to_undo(tmp_path):
    stepper = Stepper(folder=tmp_path)
    whole = stepper.record.to_text()
    do(stepper, "seek", 2)
    for text in ("M", "My", "My word"):
        comment(stepper, text)
    do(stepper, "cut")
    assert actions(stepper.record) == []
    do(stepper, "undo")
    assert stepper.record.main_line()[1].comment == "My word"
    do(stepper, "undo")
    assert stepper.record.to_text() == whole and "unsaved changes" not in shown(stepper)


def test_a_cancelled_save_as_keeps_the_games_name(tmp_path):
    Stepper(folder=tmp_path)._document.save("Taken")
    stepper = Stepper("06-taunt", folder=tmp_path)
    title = stepper.record.title
    do(stepper, "save-as", name="Taken")
    assert "Replace it?" in notice(stepper)
    do(stepper, "dismiss")
    assert stepper.record.title == title


def test_two_pages_on_one_unsaved_game_keep_a_copy_each(tmp_path):
    first = PlayTable("duel", folder=tmp_path, seed=1)
    start(first, se="basic")
    recruit(first)
    second = PlayTable("duel", folder=tmp_path)
    press(second, "resume")
    do(second, "end-turn")
    later = Stepper(folder=tmp_path)
    do(later, "drafts")
    assert len(offered(later, "resume")) == 2 and actions(first.record) == ["recruit tau-macil a1"]


def test_a_move_stands_even_if_no_copy_can_be_kept(tmp_path):
    (tmp_path / ".taulinor").write_text("in the way")
    table = PlayTable("duel", folder=tmp_path)
    start(table)
    do(table, "hand-over")
    do(table, "end-turn")
    assert table.record.game().snapshot()["turn"] == "SE"
    assert "no safety copy" in notice(table) and caught()


def test_the_chance_graph_recovers_from_an_error(tmp_path, monkeypatch):
    where = "taulinor.widgets.games.chance_graph.chance_at"
    monkeypatch.setattr(where, lambda *_: 1 / 0)
    stepper = Stepper("13-a-whole-duel", folder=tmp_path)
    with pytest.raises(ZeroDivisionError):
        stepper._wait()
    assert caught() and "Working out" not in shown(stepper)
    monkeypatch.setattr(where, lambda node: Chance(node, *[(0.5, 0.5)] * 3))
    press(stepper, "carry-on")
    stepper._wait()
    assert "Chance of winning: Orontrim 50%" in shown(stepper)


def test_the_prompt_says_what_to_do_with_a_picked_card(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table, se="heuristic")
    do(table, "card", "tau-macil")
    assert "to place the warrior" in table._caption.markup
    do(table, "press", "a1")
    assert "Click a card to recruit" in table._caption.markup


@pytest.mark.slow
def test_a_watched_game_plays_itself_to_the_end(tmp_path):
    rules = taulinor.load_rules().changed(settings={"gold_needed": 6})
    table = PlayTable("duel", rules, folder=tmp_path, seed=1)
    start(table, se="basic", command="watch")
    do(table, "tick", 0)
    turn = actions(table.record)
    do(table, "tick", 0)  # from a second view of the same table
    assert turn[-1] == "end" and actions(table.record) == turn
    while offered(table, "tick"):
        press(table, "tick")
    assert table.record.bots == {"NW": "learned", "SE": "basic"}
    assert re.match(r"(<[^>]*>)*\w+ win", table._caption.markup)


def test_a_picked_warrior_shows_the_damage_to_its_targets(tmp_path):
    rules = taulinor.load_rules().changed(cards={"tau-macil": {"strength": 2}})
    warriors = {
        "b2": {"owner": "NW", "card": "tau-macil"},
        "b3": {"owner": "SE", "card": "smau-dnag"},
    }
    game = taulinor.Game("duel", rules, SEATS, position={"phase": "move", "warriors": warriors})
    stepper = Stepper(game, folder=tmp_path)
    do(stepper, "press", "b2")
    assert "Takes 1." in stepper._picture.patch["b3"]
    do(stepper, "press", "b3")
    assert stepper.record.game().snapshot()["warriors"]["b3"]["wounds"] == 1


def test_the_cursor_moves_by_phase_and_by_turn():
    game = taulinor.Game("duel", "standard", SEATS, decks={"NW": ["tau-macil"] * 9}, seed=1)
    for action in ("recruit tau-macil a1", "recruit tau-macil b1", "move b1 c1", "end", "end"):
        game.play(action)
    cursor, visited = Cursor(taulinor.Record(game)), []
    for _ in range(5):
        cursor.move("phase", 1)
        visited.append((cursor.step.phase()[0], cursor.place))
    assert visited == [("B", 1), ("C", 3), ("D", 4), ("B", 5), ("B", 6)]
    cursor.move("turn", -1)
    assert cursor.step.title == "Round 1 · Smaudim (SE) · B. Income"
    cursor.move("turn", 1)
    assert cursor.step.title == "Round 2 · Tauredar (NW) · B. Income"


def test_a_blunder_of_ending_the_turn_is_on_the_row_of_who_ended_it():
    record = taulinor.Record(taulinor.Game("duel", "standard", SEATS, first="NW", seed=1))
    record.root.play("end").mark = "??"
    turns = re.findall("<section.*?</section>", log(Cursor(record).steps, 0, clickable=True))
    assert [re.search(r"Round 1, (\w+)", turn)[1] for turn in turns if "lunder" in turn] == [
        "Tauredar"
    ]


def test_a_game_draws_itself_with_its_wounds():
    warriors = {"d4": {"owner": "SE", "card": "smau-dnag", "wounds": 1}}
    picture = taulinor.Game("duel", "standard", SEATS, position={"warriors": warriors})._repr_svg_()
    assert "Smau gyd Dnag: strength 2, shield 1, 1 wound, 1 life left." in picture


def test_the_chances_know_a_won_position():
    warriors = {"d4": {"owner": "SE", "card": "smau-dnag"}}
    position = {"warriors": warriors, "players": {"SE": {"gold": 30, "was_rich": True}}}
    record = taulinor.Record(taulinor.Game("duel", "standard", SEATS, position=position))
    assert chance_at(record.root).share[1] > 0.9


@pytest.mark.parametrize(("half_width", "expected"), [(0.05, [1]), (0.25, [])])
def test_only_a_clear_swing_is_a_turning_point(half_width, expected):
    chances = [
        Chance(None, (p,), (p - half_width,), (p + half_width,)) for p in (0.5, 0.4, 0.8, 0.8)
    ]
    assert turning_points(chances) == expected


@pytest.mark.compiled
def test_notable_games_are_what_their_labels_say():
    rules = taulinor.load_rules().changed(settings={"round_limit": 12})
    study = taulinor.fairness("standard", rules, games=288, bot="learned", progress=False)
    games = {label: study.replay(number) for label, number in notable_games(study)}
    assert games["a win from SW"].winners == ["SW"]
    assert games["an unfinished one"].ending == "unfinished"
    assert games["the shortest"].snapshot()["round"] == study.rows["rounds"].min()


@pytest.mark.parametrize(("bot", "times"), [("search:2", 1), ("heuristic", 0)])
def test_a_search_bot_says_that_it_thinks_until_it_is_compiled(bot, times, tmp_path):
    table, captions = PlayTable("duel", folder=tmp_path, seed=1), []
    start(table, se=bot)
    table._caption.observe(lambda change: captions.append(change.new), "markup")
    do(table, "end-turn")
    assert sum("is thinking" in caption for caption in captions) == times
    assert "Round 2, Tauredar" in captions[-1]


def test_the_still_picture_catches_up_after_a_pause(tmp_path):
    stepper = Stepper("06-taunt", folder=tmp_path)
    opening = stepper._still_content()
    do(stepper, "step", "action 1")
    assert stepper._still_content() == opening
    do(stepper, "rest")
    assert "bring up a bow" in stepper._still_content()[1]


def test_a_game_is_still_in_the_diary_after_a_reload(tmp_path):
    rules = taulinor.load_rules().changed(settings={"round_limit": 1})
    table = PlayTable("duel", rules, folder=tmp_path, reopen=True)
    start(table)
    for command in ("hand-over", "end-turn", "hand-over", "end-turn"):
        do(table, command)
    assert "Add to the diary" in shown(table)
    do(table, "diary")
    assert "In the diary ✓" in shown(PlayTable(folder=tmp_path, reopen=True))
