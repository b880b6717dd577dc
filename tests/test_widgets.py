"""The widgets' behaviour, driven by the commands that a browser would send."""

import ipywidgets
import pytest
from plotly.graph_objects import Bar, Figure
from taulinor.widgets.core.chart import ChartBox

import taulinor
from taulinor.engine.jit.compiler import Kernel
from taulinor.experiments.chances import Chance, chance_at, turning_points
from taulinor.records.cursor import Cursor
from taulinor.studies.notable import notable_games
from taulinor.widgets import Editor, PlayTable, Stepper, StudyPanel
from taulinor.widgets.core.surface import Command, Surface

SEATS = {"NW": "Tauredar", "SE": "Smaudim"}


def do(widget, name, argument="", /, **values):
    widget.dispatch(Command(name, argument, values))


def shown(widget):
    if isinstance(widget, Surface):
        return widget.markup + "".join(widget.patch.values())
    return "".join(map(shown, getattr(widget, "children", ())))


def start(table, nw="person", se="person", command="start"):
    nations = {f"{corner} nation": nation for corner, nation in SEATS.items()}
    do(table, command, NW=nw, SE=se, first="NW", mode="", **nations)


def recruit(table, field="a1"):
    do(table, "card", "tau-macil")
    do(table, "press", field)


def test_an_old_score_leaves_with_the_first_touch_of_the_brush(tmp_path):
    editor = Editor(folder=tmp_path)
    editor._scores.background.wait()
    assert "data-score" in editor._side.patch["scores"]
    do(editor, "press", "b2")
    assert "data-score" not in editor._side.patch["scores"]
    assert editor.board["b2"].gold == 2


def test_a_fault_in_the_background_is_shown(tmp_path, monkeypatch):
    monkeypatch.setattr("taulinor.studies.simulation.Simulation.run", lambda *_: 1 / 0)
    panel = StudyPanel(folder=tmp_path)
    assert panel.run() is None
    assert "ZeroDivisionError" in shown(panel)


def test_hands_stay_hidden_on_a_shared_screen(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table)
    assert "tl-card" not in shown(table) and "Pass the screen to Tauredar" in shown(table)
    do(table, "hand-over")
    assert "Tau di Macil" in table._players.patch["NW"]
    do(table, "end-turn")
    panels = table._players.patch
    assert "tl-card" not in panels["NW"] + panels["SE"]
    assert "Smau gyd" not in shown(table) and "They draw a card" in shown(table)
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

    later = PlayTable("standard", folder=tmp_path)
    (unsaved,) = (tmp_path / ".taulinor/unsaved-games").iterdir()
    assert "Unsaved" in shown(later)
    do(later, "open", str(unsaved))
    do(later, "end-turn")
    assert later.record.game().snapshot()["round"] == 2
    do(later, "save-as", name="Kept")
    assert not unsaved.exists() and (tmp_path / "games/kept.game").exists()


def test_the_prompt_says_what_to_do_with_a_picked_card(tmp_path):
    table = PlayTable("duel", folder=tmp_path, seed=1)
    start(table, se="heuristic")
    do(table, "card", "tau-macil")
    assert "to place the warrior" in table._caption.markup
    do(table, "press", "a1")
    assert "click a card to recruit" in table._caption.markup


def test_a_watched_game_plays_itself_to_the_end(tmp_path):
    rules = taulinor.load_rules().changed(settings={"gold_needed": 6})
    table = PlayTable("duel", rules, folder=tmp_path, seed=1)
    table._autoplay_seconds = 0
    start(table, se="basic", command="watch")
    while True:
        with table._lock:
            timer = table._timer
        if not timer:
            break
        timer.join()
    assert table.record.bots == {"NW": "heuristic", "SE": "basic"}
    assert "The game is over" in table._caption.markup


def test_a_chart_is_whole_in_its_first_message(monkeypatch):
    box, opened = ChartBox(), []
    monkeypatch.setattr(ipywidgets.Widget, "open", lambda widget: opened.append(widget.get_state()))
    monkeypatch.setattr(box, "_should_send_property", lambda *_: False)
    box.show(Figure(Bar(y=[3, 1]), {"title": "Wins"}))
    (state,) = [state for state in opened if "_config" in state]
    assert state["_config"]["displayModeBar"] is False
    assert state["_widget_layout"]["title"]["text"] == "Wins" and len(state["_widget_data"]) == 1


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
        visited.append((cursor.step.phase[0], cursor.place))
    assert visited == [("A", 1), ("B", 2), ("C", 4), ("D", 5), ("A", 6)]
    cursor.move("turn", 1)
    assert cursor.step.title == "Round 2 · Tauredar (NW) · A. Victory check"
    cursor.move("turn", -1)
    assert cursor.step.title == "Round 1 · Smaudim (SE) · A. Victory check"


def test_a_game_draws_itself_with_its_wounds():
    warriors = {"d4": {"owner": "SE", "card": "smau-dnag", "wounds": 1}}
    picture = taulinor.Game("duel", "standard", SEATS, position={"warriors": warriors})._repr_svg_()
    assert ">Dna<" in picture and ">−1<" in picture


def test_playouts_know_a_won_position():
    warriors = {"d4": {"owner": "SE", "card": "smau-dnag"}}
    position = {"warriors": warriors, "players": {"SE": {"gold": 30, "was_rich": True}}}
    record = taulinor.Record(taulinor.Game("duel", "standard", SEATS, position=position))
    assert chance_at(record.root).share == (0, 1)


@pytest.mark.parametrize(("half_width", "expected"), [(0.05, [1]), (0.25, [])])
def test_only_a_clear_swing_is_a_turning_point(half_width, expected):
    chances = [
        Chance(None, (p,), (p - half_width,), (p + half_width,)) for p in (0.5, 0.4, 0.8, 0.8)
    ]
    assert turning_points(chances) == expected


def test_notable_games_are_what_their_labels_say():
    rules = taulinor.load_rules().changed(settings={"round_limit": 12})
    study = taulinor.fairness("standard", rules, games=288, progress=False)
    games = {label: study.replay(number) for label, number in notable_games(study).items()}
    assert games["a win from SW"].winners == ["SW"]
    assert games["an unfinished one"].ending == "unfinished"
    assert games["the shortest"].snapshot()["round"] == study.rows["rounds"].min()


@pytest.mark.parametrize(("bot", "times"), [("search:2", 1), ("heuristic", 0)])
def test_a_search_bot_says_that_it_thinks_until_it_is_compiled(bot, times, tmp_path, monkeypatch):
    monkeypatch.setattr(Kernel, "is_built", False)
    monkeypatch.setattr(Kernel, "build_in_background", lambda kernel: None)
    table, captions = PlayTable("duel", folder=tmp_path, seed=1), []
    start(table, se=bot)
    table._caption.observe(lambda change: captions.append(change.new), "markup")
    do(table, "end-turn")
    assert sum("is thinking" in caption for caption in captions) == times
    assert "Round 2, Tauredar" in captions[-1]
