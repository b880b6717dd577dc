"""The manual's examples work, its links lead somewhere, and the two ways to install agree."""

import dataclasses
import re
import tomllib
from pathlib import Path

import pytest

import taulinor
import taulinor.widgets
from taulinor.cli import main
from taulinor.draw.language import Language
from taulinor.geometry.measures import MEASURES
from taulinor.language import LANGUAGES
from taulinor.rules.parts import Ability, Settings

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def prose(page):
    return re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_export_and_command_is_listed(capsys):
    text = prose(ROOT / "docs/python.md")
    exports = {*taulinor.__all__, *taulinor.widgets.__all__}
    assert exports - set(re.findall(r"`(\w+)[`(]", text)) == set()
    with pytest.raises(SystemExit):
        main(["--help"])
    commands = set(re.findall(r"(?m)^    (\w+)\s", capsys.readouterr().out))
    assert "fairness" in commands
    assert commands == set(re.findall(r"\| `taulinor (\w+)", text))


@pytest.mark.parametrize("page", ["architecture.md", "extending.md"])
def test_source_files_that_are_named_exist(page):
    names = re.findall(r"`(\w+/[\w/*.]*)`", prose(ROOT / "docs" / page))
    assert names
    for name in names:
        assert any([*ROOT.glob(name), *(ROOT / "taulinor").glob(name)]), name


@pytest.mark.compiled
def test_the_extensions_work(monkeypatch):
    names = {}
    for example in examples("docs/extending.md", "python"):
        exec(example, names)
    assert names["rules"].effect("tau-macil").attacks == 2
    assert names["study"].scores("role")["games"]["challenger"] == 48
    monkeypatch.setitem(MEASURES, *names["entry"].popitem())
    assert taulinor.reach("symmetric").corners["power_within_2"].nunique() == 1


@pytest.mark.parametrize("effect", dataclasses.fields(Ability)[1:], ids=lambda field: field.name)
def test_every_effect_is_listed_and_worded(effect):
    assert f"`{effect.name}`" in prose(ROOT / "docs/formats.md")
    ability = Ability("", **{effect.name: effect.type(effect.default + 1)})
    assert all(Language(code).ability(ability, Settings()) for code in LANGUAGES)


@pytest.mark.compiled
def test_the_readme_session_runs(capsys):
    names = {}
    exec(examples("README.md", "python")[0], names)
    assert capsys.readouterr().out.startswith("The corners are unfair: NW wins too often.")
    assert names["game"].turn == "SE"


@pytest.mark.compiled
def test_the_czech_readme_session_runs(capsys):
    exec(examples("README.cs.md", "python")[0], {})
    assert capsys.readouterr().out.startswith("Rohy nejsou férové")


@pytest.mark.slow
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
    assert {each for each in project["dependencies"] if ";" not in each} <= set(listed)
