"""The manual's examples work, and the two ways to install agree."""

import re
import tomllib
from pathlib import Path

import taulinor

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readme_session_runs(capsys):
    names = {}
    exec(examples("README.md", "python")[0], names)
    assert capsys.readouterr().out.startswith("The corners are unfair: NW scores")
    assert names["game"].turn == "SE"


def test_the_example_bot_plays():
    names = {}
    exec(examples("docs/bots.md", "python")[0], names)
    assert names["study"].scores("role")["score"]["challenger"] < 0.5


def test_the_example_files_load(tmp_path):
    board, rules = tmp_path / "board.toml", tmp_path / "rules.toml"
    for path, text in zip((board, rules), examples("docs/formats.md", "toml"), strict=False):
        path.write_text(text, "utf-8")
    assert len(taulinor.load_board(board).fields) == 44
    assert taulinor.load_rules(rules).nation_names[-1] == "Trolls"
    (tmp_path / "typed.game").write_text(examples("docs/formats.md", "text")[0], "utf-8")
    assert list(taulinor.load_record(tmp_path / "typed.game").game().snapshot()["warriors"]) == [
        "c2"
    ]


def test_conda_gets_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = re.findall(r"- (\S+)", (ROOT / "environment.yml").read_text("utf-8"))
    listed = [each.replace("typst-py", "typst") for each in listed]  # conda's name for it
    assert set(project["dependencies"]) <= set(listed)
