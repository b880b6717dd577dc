"""Stopping, saving, carrying on and exporting a study."""

import csv
import dataclasses
import io
import json
import subprocess
import sys
import time
import zlib
from contextlib import contextmanager

import pytest

import taulinor
from taulinor import TaulinorError, fairness, load_study
from taulinor.bots.kernel import Result
from taulinor.bots.styles import STYLES, Style
from taulinor.cli import main
from taulinor.studies import progress
from taulinor.studies.batch_player import BatchPlayer
from taulinor.studies.plan import Contender, Plan
from taulinor.studies.simulation import Progress
from taulinor.studies.study_file import COLUMNS
from tests.studies import in_blocks, made_up, plan_for

BLOCK = 24  # two corners, twelve pairs of nations, two starters


@pytest.fixture
def path(tmp_path):
    return tmp_path / "duel.study"


def duel(blocks, **options):
    return fairness(
        **{"board": "duel", "games": blocks * BLOCK, "progress": False, "bot": "learned", **options}
    )


def rewritten(path, old, new):
    """As another release would have written it, with a sound checksum."""
    content = path.read_bytes()[:-4]
    assert old in content
    content = content.replace(old, new, 1)
    path.write_bytes(content + zlib.crc32(content).to_bytes(4, "little"))


def press_ctrl_c(monkeypatch, after):
    @contextmanager
    def bar(*_):
        def report(progress):
            if progress.played >= after:
                raise KeyboardInterrupt

        yield report

    monkeypatch.setattr("taulinor.studies.fairness.progress_bar", bar)


@pytest.mark.compiled
def test_a_saved_study_comes_back_whole(path):
    rules = taulinor.load_rules().changed(name='Těžké """', settings={"death": "reach"})
    study = duel(2, rules=rules, seed=2**63 - 1, margin=5)
    opened = load_study(study.save(path))
    assert opened.plan == study.plan and opened.to_dict() == study.to_dict()
    assert opened.rows.equals(study.rows)
    assert opened.replay(5).ending == study.rows["ending"][5]
    with pytest.raises(TaulinorError, match="already exists"):
        study.save(path)
    assert set(COLUMNS) == {field.name for field in dataclasses.fields(Result)}


def test_teams_and_a_restricted_challenger_are_saved(path):
    challenger = Contender(STYLES["random"], taulinor.Restriction(True, False, "tau-turma"))
    plan = plan_for(players=4, teams=True, challenger=challenger)
    in_blocks(plan, {0: 3, 1: 1}).save(path)
    opened = load_study(path.with_suffix(""))
    assert opened.plan == plan and opened.corners["score"]["NW"] == 0.75


@pytest.mark.compiled
def test_extending_plays_only_the_new_games(path, monkeypatch):
    whole, play, numbers = duel(5), BatchPlayer.play, []
    duel(2, save=path)

    def counting(player, start, results):
        numbers.extend(range(start, start + len(results)))
        play(player, start, results)

    monkeypatch.setattr(BatchPlayer, "play", counting)
    assert duel(5, save=path).rows.equals(whole.rows)
    assert duel(1, save=path).rows.equals(duel(5, save=path).rows[:BLOCK])
    assert sorted(numbers) == list(range(48, 120))
    assert load_study(path).to_dict() == whole.to_dict()


@pytest.mark.compiled
def test_extending_keeps_the_margin_unless_told(path):
    duel(1, save=path, margin=7)
    assert duel(2, save=path).margin == load_study(path).margin == 7
    assert duel(3, save=path, margin=4).margin == load_study(path).margin == 4


@pytest.mark.compiled
def test_ctrl_c_keeps_whole_blocks_and_says_so(path, monkeypatch):
    with monkeypatch.context() as patch:
        press_ctrl_c(patch, after=BLOCK)
        study = duel(100_000, save=path)
    assert study.partial and study.games % BLOCK == 0
    assert f"partial: the study was stopped after {study.games:,} of 2,400,000" in repr(study)
    assert load_study(path).to_dict() == study.to_dict()
    assert study.rows.equals(duel(study.games // BLOCK).rows)


def test_ctrl_c_before_a_whole_block_leaves_nothing(path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(BatchPlayer, "__init__", interrupted)
    with pytest.raises(KeyboardInterrupt):
        duel(1, save=path)
    assert not path.exists()


@pytest.mark.compiled
def test_a_running_study_guards_its_file_and_a_killed_one_is_carried_on(path):
    line = [
        "fairness",
        "duel",
        "--games",
        "9000000",
        "--jobs",
        "1",
        "--bot",
        "learned",
        "--save",
        str(path),
    ]
    with subprocess.Popen([sys.executable, "-m", "taulinor", *line]) as process:
        try:
            while not path.exists():
                assert process.poll() is None
                time.sleep(0.05)
            with pytest.raises(TaulinorError, match="another study is running"):
                duel(1, save=path)
        finally:
            process.kill()
    left = load_study(path)
    blocks = left.games // BLOCK + 1
    assert left.partial and duel(blocks, save=path).to_dict() == duel(blocks).to_dict()
    assert not load_study(path).partial


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"board": "symmetric"}, "another board"),
        ({"rules": taulinor.load_rules().changed(settings={"death": "reach"})}, "other rules"),
        ({"seed": 2}, r"another seed \(1\)"),
        ({"bot": "random"}, r"another bot \(learned\)"),
    ],
)
def test_another_study_is_refused_and_untouched(path, change, words):
    before = in_blocks(plan_for("duel"), {0: 1}).save(path).read_bytes()
    with pytest.raises(TaulinorError, match=words):
        duel(2, save=path, **change)
    assert path.read_bytes() == before


def test_a_file_that_is_no_study_is_untouched(path):
    path.write_text("My notes")
    with pytest.raises(TaulinorError, match="not a saved study"):
        duel(1, save=path)
    assert path.read_text() == "My notes"


@pytest.mark.parametrize("changed", ["engine", "weights"])
def test_another_version_opens_but_is_not_extended(path, monkeypatch, changed):
    in_blocks(plan_for("duel"), {0: 1}).save(path)
    bot = STYLES["learned"]
    if changed == "engine":
        monkeypatch.setattr("taulinor.studies.versions.ENGINE", 99)
        load_study(path).save(path, overwrite=True)  # saving again does not make it current
        with pytest.raises(TaulinorError, match="another version"):
            load_study(path).replay(0)
    else:
        bot = dataclasses.replace(bot, weights=dataclasses.replace(bot.weights, gold=99.0))
    assert load_study(path).games == BLOCK
    with pytest.raises(TaulinorError, match=r"another version|other weights"):
        duel(2, save=path, bot=bot)


def test_another_schedule_is_not_misread(path, monkeypatch):
    study, lineups = in_blocks(plan_for("duel"), {0: 1}), Plan.lineups.func
    study.save(path)
    monkeypatch.setattr(Plan, "lineups", property(lambda plan: lineups(plan)[::-1]))
    with pytest.raises(TaulinorError, match="seats the players in another order"):
        load_study(path)


def test_a_study_from_before_the_newer_keys_opens(path):
    study = in_blocks(plan_for("duel", contender=Contender(STYLES["heuristic"])), {0: 2, 1: 1})
    study.save(path)
    for key in (b"schedule", b"teamwork"):
        rewritten(path, b"\n" + key + b" = ", b"\n# ")
    assert load_study(path).to_dict() == study.to_dict()


def test_a_forgotten_bot_opens(path):
    in_blocks(plan_for("duel"), {0: 1}).save(path)
    rewritten(path, b'name = "learned"', b'name = "oracle"\nforesight = 3')
    rewritten(path, b"whim = ", b"caprice = ")
    assert "played by the oracle bot" in load_study(path).summary()


def test_a_users_bot_is_saved_but_goes_no_further(path):
    @dataclasses.dataclass(frozen=True)
    class Own(Style):
        maker: object = None

    bot = Own("mine", STYLES["heuristic"].kind, maker=lambda seed: None)
    in_blocks(plan_for("duel", contender=Contender(bot)), {0: 1}).save(path)
    assert load_study(path).bot == "mine"
    with pytest.raises(TaulinorError, match="not saved with it"):
        load_study(path).replay(0)
    with pytest.raises(TaulinorError, match="own bot cannot be carried on"):
        duel(2, bot=bot, save=path)
    with pytest.raises(TaulinorError, match="only on this computer"):
        duel(2, bot=bot, scheduler="unused")


@pytest.mark.slow
def test_damage_anywhere_is_noticed(path):
    content = in_blocks(plan_for("duel"), {0: 1, 1: 1}).save(path).read_bytes()
    for at in [*range(0, len(content), 97), *range(len(content) - 40, len(content))]:
        for damaged in (content[:at], content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(TaulinorError, match=r"duel\.study"):
                load_study(path)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"format = 3", b"format = 4", "newer Taulinor"),
        (b"games = 48", b"games = 24", "damaged"),
        (b"games = 48", b"games = -1", "games"),
        (b"margin = 3.0", b"margin = []", "margin"),
        (b"players = 2", b"players = 9", "players"),
        (b"whim = ", b"whim = [] #", "whim"),
        (b'banned_card = ""', b"banned_card = 3", "banned_card"),
    ],
)
def test_impossible_values_are_refused(path, old, new, words):
    rewritten(in_blocks(plan_for("duel"), {0: 2}).save(path), old, new)
    with pytest.raises(TaulinorError, match=words):
        load_study(path)


def test_impossible_games_and_paths_are_refused(path):
    made_up(plan_for("duel"), [2] * BLOCK).save(path)
    for bad in (path, path.parent, path.parent / "absent", "a\0b", "", None):
        with pytest.raises(TaulinorError):
            load_study(bad)


@pytest.mark.compiled
def test_a_failing_disk_does_not_cost_the_result(path, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert duel(2, save=path).games == 48
    assert capsys.readouterr().err.count("no space left") == 1
    assert main(["fairness", "duel", "--games", "48", "--save", str(path)]) == 2
    printed = capsys.readouterr()
    assert "Corners" in printed.out and "only 0 of 48 games could be saved" in printed.err


def test_csv_has_a_row_for_each_game_and_no_formula(tmp_path):
    names = {"tauredar": {"name": "=1+1"}, "smaudim": {"name": "Ďas;@A1"}}
    study = in_blocks(plan_for("duel", taulinor.load_rules().changed(nations=names)), {1: 1, -1: 1})
    text = study.to_csv(tmp_path / "games.csv").read_text("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    one, other = study.board.corners
    assert text == study.csv_text() and len(rows) == 49
    assert rows[1] == ["0", "0", "'=1+1", "Ďas;'@A1", one, other, "power", "10", "0"]
    assert rows[25][5:7] == ["", "unfinished"]
    with pytest.raises(TaulinorError, match="already exists"):
        study.to_csv(tmp_path / "games.csv")


@pytest.mark.compiled
def test_the_command_saves_extends_shows_and_exports(tmp_path, monkeypatch, capsys):
    def run(line):
        return main(["fairness", *line.split()]), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    assert run("duel --games 24 --save a --csv a.csv")[0] == 0
    code, out, err = run("duel --games 48 --save a --csv a.csv")
    assert (code, out) == (2, "") and "--overwrite" in err
    assert run("duel --save a --csv a --overwrite")[0] == run("a --games 96")[0] == 2
    code, out, err = run("duel --games 48 --save a --csv a.csv --overwrite --json")
    assert json.loads(out)["games"] == 48 and "already holds 24 games" in err
    assert len((tmp_path / "a.csv").read_bytes().splitlines()) == 49
    assert run("a --json") == (0, out, "")


def test_time_left_counts_only_the_games_of_this_run(monkeypatch, capsys):
    clock = [0]
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    with progress.progress_bar(2000, earlier=900) as report:
        clock[0] = 500
        report(Progress(900, 2000, preparing=True))
        clock[0] = 560
        report(Progress(1000, 2000))
    assert capsys.readouterr().err.endswith("1,000 of 2,000 games, about 10 minutes left.\n")
