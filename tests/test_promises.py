"""The two promises: released programs keep working, and released files keep opening."""

import inspect
import json
import shutil
from pathlib import Path

import pytest

import taulinor
from taulinor.bots.styles import STYLES
from taulinor.engine.jit.compiler import compiled_sources
from taulinor.engine.jit.dual import JITABLE
from taulinor.storage.document import Document
from taulinor.storage.drafts import drafts_in
from taulinor.storage.kinds import BOARD, RECORD, RULES
from taulinor.storage.versions import versions_in
from taulinor.workspace.folder import set_up
from tests import golden
from tests.compiled import KERNELS
from tests.released import interface, program

RELEASED = Path(__file__).parent / "released"
INTERFACE = json.loads((RELEASED / "interface.json").read_text("utf-8"))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "folder", tmp_path / "designs")


def test_every_released_call_takes_what_it_took():
    today = interface.calls()
    assert INTERFACE["calls"].keys() - today.keys() == set()
    for name, parameters in INTERFACE["calls"].items():
        old, new = (parameters or "").split(), (today[name] or "").split()
        by_place = [[p.rstrip("=") for p in each if p[0] != "*"] for each in (old, new)]
        assert by_place[1][: len(by_place[0])] == by_place[0], name
        assert {p.strip("*=") for p in old} <= {p.strip("*=") for p in new}, name
        needed = [{p.strip("*") for p in each if p[-1] != "="} for each in (old, new)]
        assert needed[1] <= needed[0], name


def test_every_released_flag_is_there():
    today = interface.flags()
    for command, flags in INTERFACE["flags"].items():
        assert set(flags.split()) <= set(today[command].split()), command


def test_the_released_program_edits_and_plays(tmp_path):
    program.boards_rules_and_games(tmp_path)


@pytest.mark.compiled
@pytest.mark.parametrize("part", [program.studies, program.notebook])
def test_the_released_program_studies(part, tmp_path):
    part(tmp_path)


@pytest.mark.compiled
@pytest.mark.full_search
@pytest.mark.parametrize("bot", STYLES)
def test_a_bot_plays_the_games_of_its_version(bot):
    for plan in golden.PLANS:
        study = golden.play(bot, plan)
        assert golden.digest(study) == golden.stored()[golden.key(study)][plan], golden.__doc__


def test_the_compile_cache_notices_every_compiled_file():
    functions = [*JITABLE, *(kernel.function for kernel in KERNELS)]
    files = {Path(inspect.getfile(each)).resolve() for each in functions}
    package = Path(taulinor.__file__).resolve().parent
    assert {file for file in files if file.is_relative_to(package)} <= set(compiled_sources())


def test_released_boards_rules_and_sheets_open(folder):
    assert taulinor.load_board(folder / "boards/ostrov-1-zlato.toml")["c3"].gold == 3
    assert "# for now" in taulinor.load_board(folder / "boards/typed.toml").to_toml()
    assert taulinor.load_rules(folder / "rules/typed.toml").cards["smau-dnag"].cost == 5
    saved = taulinor.load_rules(folder / "rules/poor-realm.toml")
    assert saved == taulinor.load_rules().changed(name="Poor realm", settings={"gold_needed": 12})
    for sheet in ("cards.csv", "cards.xlsx"):
        assert taulinor.read_cards(folder / sheet, saved) == saved


def test_a_released_record_opens_with_its_annotations(folder):
    record = taulinor.load_record(folder / "games/opening.game")
    first = record.main_line()[1]
    assert (record.title, record.bots) == ("Opening", {"SE": "heuristic"})
    assert (first.comment, first.mark) == ("A quiet start.\nŽádný spěch.", "!?")
    assert (first.arrows, first.highlights) == ((("a1", "b2"),), ("c3",))
    assert record.root.children[1].comment == "Or wait."
    assert sorted(record.game().snapshot()["warriors"]) == ["a7", "b3", "f5", "f6", "g3"]


@pytest.mark.parametrize(
    ("bot", "games", "north_west"),
    [("random", 24, 10 / 24), ("basic", 288, 76 / 216), ("quick-search", 24, 10 / 24)],
)
def test_a_released_study_opens(folder, bot, games, north_west):
    study = taulinor.load_study(folder / f"studies/{bot}.study")
    assert (study.bot, study.games) == (bot, games)
    assert study.corners["score"]["NW"] == pytest.approx(north_west)


def test_a_study_by_the_networks_of_an_earlier_release_opens_but_is_not_replayed():
    study = taulinor.load_study(RELEASED / "expansion.study")
    assert (study.bot, study.games, study.rules.name) == ("learned", 40, "Expansion")
    assert study.corners["score"]["NW"] == pytest.approx(0.475)
    with pytest.raises(taulinor.TaulinorError, match="another version"):
        study.replay(0)


@pytest.mark.compiled
@pytest.mark.parametrize("bot", ["random", "basic", "heuristic"])
def test_a_released_study_extends_and_replays(folder, bot):
    path = folder / f"studies/{bot}.study"
    old = taulinor.load_study(path)
    assert len(old.replay(7).history) == old.rows["actions"][7]
    options = {"players": old.plan.players, "games": 2 * old.games, "bot": bot, "seed": 5}
    extended = taulinor.fairness(old.board, save=path, progress=False, **options)
    assert extended.rows.equals(taulinor.fairness(old.board, progress=False, **options).rows)
    assert taulinor.load_study(path).games == 2 * old.games


def test_released_drafts_and_versions_open_and_go_when_they_are_saved(folder):
    found = []
    for kind in (BOARD, RULES, RECORD):
        for path in drafts_in(kind, folder):
            document = Document(kind, folder)
            document.resume(path)
            found.append(document.work)
            saved = document.save(overwrite=kind is RECORD)
            assert kind.to_text(kind.load(saved), saved) == kind.to_text(document.work, saved)
        assert drafts_in(kind, folder) == []
    boards = {board.name: board for board in found[:2]}
    assert boards["Ostrov +1 zlato"]["c3"].house and len(boards["Never saved"].fields) == 46
    assert taulinor.load_board(folder / "boards/ostrov-1-zlato.toml") == boards["Ostrov +1 zlato"]
    assert (found[2].name, found[3].game().snapshot()["round"]) == ("Poor realm", 3)
    (version,), failures = versions_in(folder)
    assert (version.name, version.note, version.work["c3"].gold) == ("První", "Gold on c3", 3)
    assert (version.verdict, failures) == ("The corners are fair.", [])


def test_the_released_list_of_copies_tells_an_old_notebook_from_an_edited_one(folder):
    edited = folder / "boards/duel.toml"
    edited.write_text("# Mine\n" + edited.read_text("utf-8"), "utf-8")
    assert set_up(folder) == []
    assert edited.read_text("utf-8").startswith("# Mine")
    (earlier,) = (folder / "earlier-notebooks").iterdir()
    assert earlier.read_bytes() == (RELEASED / "folder/01-start.ipynb").read_bytes()
    assert not (folder / "01-start.ipynb").exists() and (folder / "01-edit-a-board.ipynb").exists()
