"""The `check` and `fairness` commands: their output, exit codes and manners."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from taulinor import Board, fairness
from taulinor.cli import main

SCORE = {"score", "low", "high"}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds a few files."""
    monkeypatch.chdir(tmp_path)
    Board.from_map("NW F . M SE", "Road").save("road.toml")
    Board.from_map("NW . .").save("lonely.toml")
    (tmp_path / "broken.toml").write_text('format = 1\nmap = "NW X"')
    (tmp_path / "fast.toml").write_text('format = 1\nbase = "standard"\nabilities.speed.steps = 1')
    (tmp_path / "brief.toml").write_text('format = 1\nbase = "standard"\nsettings.round_limit = 1')
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_check_lists_problems_and_compares_the_corners(run):
    code, out, err = run("check road.toml")
    assert (code, err) == (0, "")
    for words in ('"Road" can be played by 2', "too-few-power-fields", "Moves to first contact"):
        assert words in out


def test_check_gives_the_moves_as_json_and_leaves_out_what_cannot_be_reached(run):
    code, out, err = run("check road.toml --json")
    reach = json.loads(out)["reach"]
    assert (code, err) == (0, "")
    assert reach["NW"]["Tauredar"] == {"a1": 0, "b1": 1, "c1": 1}
    assert reach["NW"]["Smaudim"] == {"a1": 0}
    assert reach["SE"]["Smaudim"] == {"e1": 0, "d1": 1, "c1": 2}


def test_check_follows_the_rule_set(run):
    out = run("check road.toml --rules fast.toml --json")[1]
    assert json.loads(out)["reach"]["NW"]["Tauredar"]["c1"] == 2


@pytest.mark.parametrize("line", ["lonely.toml", "road.toml --players 3", "road.toml --teams"])
def test_check_exits_with_1_if_the_board_is_unplayable(run, line):
    code, out, err = run(f"check {line}")
    assert (code, err) == (1, "")
    assert "cannot be played" in out
    code, out, _ = run(f"check {line} --json")
    assert (code, json.loads(out)["problems"][0]["name"]) == (1, "too-few-corners")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check standrad", 'Did you mean "standard"?'),
        ("check broken.toml --json", "broken.toml: map: field b1"),
        ("check .", "folder"),
        ("check standard --rules road.toml", "not a rule set"),
        ("check standard --players 5", "players"),
        ("check standard --players two", "--players"),
        ("check standard --players 2 --teams", "4 players"),
        ("check standard --players 3 --teams", "4 players"),
        ("check", "BOARD"),
        ("chekc standard", "check"),
        ("fairness lonely.toml --json", "cannot be played"),
        ("fairness standard --bot clever", "heuristic"),
        ("fairness standard --games 0", "games"),
        ("fairness standard --games 99999999999", "games"),
        ("fairness standard --seating oposite", 'Did you mean "opposite"?'),
        ("fairness standard --players 3 --teams", "4 players"),
        ("fairness standard --colour red", "--colour"),
    ],
)
def test_bad_input_is_one_message_on_stderr_and_exit_2(run, line, words):
    code, out, err = run(line)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert words in err


@pytest.mark.compiled
def test_fairness_json_has_the_promised_shape(run):
    code, out, _ = run("fairness standard --games 100 --json")
    data = json.loads(out)
    assert (code, data["games"], data["players"], data["bot"]) == (0, 144, 2, "practised")
    assert data["verdict"] in ("undecided", "unfair")
    assert set(data["endings"]) == {"power", "gold", "last-standing", "unfinished"}
    assert sum(data["endings"].values()) == pytest.approx(1)
    assert list(data["corners"]) == ["NW", "NE", "SE", "SW"]
    there, back = data["matchups"]["Tauredar"]["Smaudim"], data["matchups"]["Smaudim"]["Tauredar"]
    assert there["score"] + back["score"] == pytest.approx(1)
    for score in (*data["corners"].values(), *data["nations"].values(), data["first"], there):
        assert set(score) >= SCORE
        assert 0 <= score["low"] <= score["score"] <= score["high"] <= 1


@pytest.mark.compiled
def test_fairness_passes_its_options_to_the_study(run):
    out = run("fairness symmetric --seating opposite --games 1 --bot random --seed 9 --json")[1]
    study = fairness("symmetric", seating="opposite", games=1, bot="random", seed=9, jobs=1)
    assert json.loads(out) == study.to_dict()


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("options", "games"),
    [("", "144 duels"), ("--players 3", "288 3-player games"), ("--teams", "96 team games")],
)
def test_fairness_prints_a_summary_and_tables(run, options, games):
    code, out, _ = run(f"fairness standard --games 1 {options}")
    assert code == 0
    for words in (games, "Corners", "Nations", "Turn order", "Not the author's board"):
        assert words in out
    assert ("Matchups: opposite" in out) == ("duels" in games)


@pytest.mark.compiled
def test_fairness_says_first_that_games_were_unfinished(run):
    out = run("fairness duel --rules brief.toml --games 1")[1]
    assert out.startswith("Too many games are unfinished") and "100%" in out.splitlines()[0]


def test_the_real_command_prints_json_alone_on_a_narrow_code_page(tmp_path):
    path = Board.from_map("NW", "Žluť 龍").save(tmp_path / "far.toml")
    command = [sys.executable, "-m", "taulinor", "check", path, "--json"]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, env=environment)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["board"]) == (1, b"", "Žluť 龍")


@pytest.mark.compiled
def test_ctrl_c_stops_a_study_cleanly(run, monkeypatch):
    def interrupt_once_playing(bar, games):
        if games >= 144:  # a whole block; a hidden bar is told the total so far
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("tqdm.tqdm.update", interrupt_once_playing)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        code, out, err = run("fairness standard --games 50000 --json")
    finally:
        signal.signal(signal.SIGINT, usual)
    result = json.loads(out)
    assert (code, result["partial"], result["games"] % 144) == (130, True, 0)
    assert result["summary"].startswith("This result is partial")
    assert "Traceback" not in err


def test_a_saved_board_is_pointed_to(run, tmp_path):
    Board.from_map("NW . SE").save(tmp_path / "boards" / "mine.toml")
    assert f'Did you mean "{Path("boards", "mine.toml")}"?' in run("check mine")[2]
