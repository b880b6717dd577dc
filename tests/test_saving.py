"""Whatever saves opens again; or else the save is refused, and the old file stays."""

import dataclasses
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

from taulinor import Board, Game, Record, Study, TaulinorError, load_record, load_rules
from taulinor.bots.kernel import Result
from taulinor.bots.styles import STYLES
from taulinor.cli import main
from taulinor.engine.jit.packing import dtype_of
from taulinor.files.text import MAX_FILE_BYTES, write_file
from taulinor.records import file as record_file
from taulinor.rules.file import rules_from_text
from taulinor.studies.plan import plan_of

SEATS = {"NW": "Tauredar", "SE": "Smaudim"}
FULL = "#" * (MAX_FILE_BYTES - 100) + "\nformat = 1\n"


def commented(actions):
    record = Record(Game("duel", load_rules().changed(settings={"round_limit": 999}), SEATS))
    node = record.root
    for _ in range(actions):
        node = node.play("end")
        node.comment = "Ž" * 10_000
    return record


def study_of_a_bot_with_too_long_a_name():
    plan = plan_of("duel", "standard", 2, False)
    style = dataclasses.replace(STYLES["random"], name="x" * 999)
    plan = dataclasses.replace(plan, contender=dataclasses.replace(plan.contender, style=style))
    return Study(plan, np.zeros(len(plan.lineups), dtype_of(Result)))


@pytest.mark.slow
def test_a_record_of_six_megabytes_opens_again(tmp_path):
    path = commented(300).save(tmp_path / "long.game")
    assert path.stat().st_size > 6e6
    assert load_record(path).main_line()[300].comment == "Ž" * 10_000


def test_a_name_with_a_quote_and_many_dots_opens_again(tmp_path):
    title = '"' + "a." * 50
    path = Record(Game("duel", "standard", SEATS), title).save(tmp_path / "dots.game")
    assert load_record(path).title == title


@pytest.mark.slow
@pytest.mark.parametrize(
    "work",
    [
        lambda: Board.from_toml(FULL + 'map = "."').renamed("x" * 200),
        lambda: rules_from_text(FULL + 'base = "standard"').renamed("x" * 200),
        lambda: commented(3),
        study_of_a_bot_with_too_long_a_name,
    ],
    ids=["board", "rules", "record", "study"],
)
def test_what_would_not_open_again_is_not_saved(work, tmp_path, monkeypatch):
    monkeypatch.setattr(record_file, "MAX_RECORD_BYTES", 50_000)
    path = tmp_path / "mine"
    path.write_text("precious")
    with pytest.raises(TaulinorError, match=r"mine: nothing was saved.*the limit is"):
        work().save(path, overwrite=True)
    assert path.read_text() == "precious"


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_save_waits_briefly_for_a_virus_scanner(refusals, tmp_path, monkeypatch):
    path, replace, waits = tmp_path / "mine", Path.replace, []
    path.write_text("old")

    def scanned(source, target):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr("time.sleep", waits.append)
    with pytest.raises(TaulinorError, match="denied") if refusals == 99 else nullcontext():
        write_file(path, "new", overwrite=True)
    assert path.read_text() == ("old" if refusals == 99 else "new")
    assert sum(waits) < 2 and list(tmp_path.iterdir()) == [path]


def test_no_command_speaks_of_a_python_argument(tmp_path, capsys):
    taken = tmp_path / "1.toml"
    for path in (taken, taken.with_suffix(".pdf")):
        path.write_text("mine")
    for command in (
        ["replay", "06-taunt", "--html", taken],
        ["fairness", "duel", "--csv", taken],
        ["suggest", "duel", "--out", tmp_path],
        ["print", "duel", "--out", taken.with_suffix(".pdf")],
    ):
        assert main([*map(str, command)]) == 2
        assert capsys.readouterr().err.endswith("or add --overwrite to replace it.\n")
    assert main(["replay", "06-taunt", "--html", str(taken), "--overwrite"]) == 0
    assert "<html" in taken.read_text("utf-8")
