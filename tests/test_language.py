"""Czech: the catalogue is whole, and what a designer reads follows the language."""

import json
import re
from string import Formatter

import pytest

import taulinor
from taulinor import TaulinorError, language
from taulinor.cli import main
from taulinor.draw.faces import faces_of
from taulinor.draw.language import Language, phrases
from taulinor.language import numeral, tr
from taulinor.reports.charts import in_percent
from taulinor.widgets.app import _TABS, App
from taulinor.words import listed
from taulinor.workspace.page_language import language_for

from . import catalogue
from .driving import do, offered, shown

COMMANDS = "app lab check practise fairness explain strategies suggest balance replay print export"
ENGLISH_WORDS = re.compile(r"\b(the|and|of|is|with|for|their|wins?|has|are|from)\b")


@pytest.fixture
def czech():
    taulinor.set_language("cs")


def plain(text):
    return str(text).replace("\xa0", " ")


def places(text):
    """Each with how its number is written, unless that is by counting."""
    found = {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}
    counted = {name for name, spec in found if "|" in spec or spec in ("", ",")}
    return {(name, "" if name in counted else spec) for name, spec in found} | {
        *re.findall(r"%(?:\(\w+\))?[sr]\b", text)
    }


@pytest.mark.slow
@pytest.mark.parametrize("code", catalogue.TRANSLATED)
def test_every_message_has_a_translation_with_the_same_places(code):
    translated = {(each.id, each.context): each.string for each in catalogue.read(code) if each.id}
    wanted = {(text, context) for text, context, _ in catalogue.messages()}
    assert wanted ^ translated.keys() == set(), "run: python -m tests.catalogue"
    assert [english for (english, _), own in translated.items() if not own] == []
    assert [own for (english, _), own in translated.items() if places(own) != places(english)] == []


def test_other_places_are_noticed():
    assert places("{n} of {all:.0%}") == places("{all:.0%}: {n:# kus|# kusy}")
    assert places("{n} of {all:.0%}") not in (places("{n} z {all}"), places("{m} z {all:.0%}"))


@pytest.mark.parametrize(
    ("count", "said"), [(0, "0 karet"), (1, "1 karta"), (4, "4 karty"), (2016, "2 016 karet")]
)
def test_czech_counts_in_three_ways(czech, count, said):
    assert plain(tr("{cards:# card|# cards}", cards=count)) == said


def test_czech_writes_decimal_commas(czech):
    assert plain(numeral(1234.5)) == "1 234,5" and plain(numeral(0.256, ".1%")) == "25,6 %"
    assert plain(listed("xyz", last="nor")) == "x, y ani z"


def test_a_value_is_never_read_as_a_message(czech):
    assert plain(tr("Wrote {path}", path="a {b} #|1.5%")) == "Zapsáno: a {b} #|1.5%"


@pytest.mark.parametrize(("named", "code"), [("cs", "cs"), ("cs_CZ.UTF-8", "cs"), ("de", "en")])
def test_the_environment_names_the_language_until_one_is_set(monkeypatch, named, code):
    monkeypatch.setenv("TAULINOR_LANG", named)
    assert language.current_language() == code
    taulinor.set_language("EN")
    assert language.current_language() == "en"


def test_an_unknown_language_is_refused():
    with pytest.raises(TaulinorError, match=r'does not speak "de"\. Choose from: en, cs'):
        taulinor.set_language("de")


def test_an_error_is_in_the_language_of_the_moment(czech):
    with pytest.raises(TaulinorError, match="Na plánu není pole z9"):
        taulinor.load_board().paint("z9", gold=1)


def test_kept_pictures_follow_the_language(monkeypatch):
    game = taulinor.Game("duel", "standard", {"NW": "Tauredar", "SE": "Smaudim"}, seed=1)
    english = faces_of(game)
    monkeypatch.setenv("TAULINOR_LANG", "cs")
    assert faces_of(game) is faces_of(game) is not english


@pytest.mark.parametrize("command", COMMANDS.split())
def test_each_commands_help_is_czech(czech, command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    said = capsys.readouterr().out
    assert said.startswith("použití") and not ENGLISH_WORDS.findall(said)


@pytest.mark.parametrize(
    "lesson", ["01-first-turn", "07-cooperation", "14-a-team-game", "15-spells"]
)
def test_lessons_are_told_in_czech(czech, lesson, capsys):
    assert main(["replay", lesson]) == 0
    said = capsys.readouterr().out
    assert "Verbování" in said or "Útok" in said
    assert not ENGLISH_WORDS.findall(said)


def test_files_and_keys_stay_english(monkeypatch, capsys):
    def stored():
        main(["check", "standard", "--json"])
        record = taulinor.load_record("05-speed")
        works = taulinor.load_board().paint("b2", gold=1), taulinor.load_rules("expansion")
        return json.loads(capsys.readouterr().out), record.to_text(), [w.to_toml() for w in works]

    english = stored()
    monkeypatch.setenv("TAULINOR_LANG", "cs")
    assert stored() == english


@pytest.mark.compiled
def test_a_study_is_summed_up_in_czech_with_the_same_keys(monkeypatch):
    board = taulinor.load_board().paint("b2", gold=5)
    study = taulinor.fairness(board, games=288, bot="learned", progress=False)
    english = study.to_dict(), taulinor.findings(study).drop(columns=["finding", "figures"])
    monkeypatch.setenv("TAULINOR_LANG", "cs")
    assert study.summary().startswith("Rohy nejsou férové: NW")
    assert not ENGLISH_WORDS.findall(study.summary())
    assert study.to_dict().keys() == english[0].keys()
    assert taulinor.findings(study).drop(columns=["finding", "figures"]).equals(english[1])


def test_the_app_follows_the_browser_until_its_switch_is_thrown(tmp_path, monkeypatch):
    assert language_for(tmp_path, "", "de-DE,de;q=0.9") == "en"
    assert language_for(tmp_path, "", "sk, cs-CZ;q=0.8, en;q=0.5") == "cs"
    assert language_for(tmp_path, "__import__", "en-GB,cs;q=0.5") == "en"
    monkeypatch.setenv("TAULINOR_LANG", "cs")
    assert language_for(tmp_path, "", "en") == "cs"
    assert language_for(tmp_path, "en", "cs") == language_for(tmp_path, "", "cs") == "en"


@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_help_has_no_stray_word(language, capsys):
    taulinor.set_language(language)
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "None" not in capsys.readouterr().out


def test_a_missing_board_and_a_refused_save_are_told_in_czech(tmp_path):
    taulinor.set_language("cs")
    with pytest.raises(taulinor.TaulinorError, match=r"nenalezeno \(herní plán\)"):
        taulinor.load_board("nic")
    with pytest.raises(taulinor.TaulinorError, match="příliš dlouhý název"):
        taulinor.load_board("duel").save(tmp_path / ("x" * 300 + ".toml"))


def test_an_own_game_drops_the_daggers_of_rulings_but_not_of_names():
    say = Language("en", own=True)
    assert "†" in phrases()["setup.later-gold"]
    assert say("setup.later-gold", later_gold="†") == "Everyone but the starter takes † more gold."


@pytest.mark.parametrize("tab", _TABS)
def test_a_screen_reader_names_every_control_in_czech(tab, tmp_path):
    def names(language):
        taulinor.set_language(language)
        app = App(folder=tmp_path / language)
        do(app, "app-tab", tab)
        screens = [shown(app)]
        page = app._pages[tab]
        for name in offered(page, "page"):
            do(page, "page", name)
            screens.append(shown(app))
        app.close()
        controls = re.findall(r"<(?:select|input|textarea) [^>]*", "".join(screens))
        return {name for each in controls for name in re.findall(r'aria-label="(.*?)"', each)}

    english = names("en")
    assert english and english & names("cs") <= {"Export"}  # which is Czech too


def test_an_axis_writes_its_shares_as_the_text_does(czech):
    assert in_percent()["labelalias"]["20%"] == "20\xa0%"
