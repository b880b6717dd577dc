"""The kit's words, pictures and refusals, its command and its panel."""

import dataclasses
import threading
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image

import taulinor
from taulinor import TaulinorError
from taulinor.cli import main
from taulinor.draw.card import card_svg
from taulinor.draw.emblems import nation_emblem, weapon_of
from taulinor.draw.language import Language
from taulinor.kit.booklet import Booklet
from taulinor.kit.order import Order
from taulinor.kit.printing import make_kit, print_kit
from taulinor.rules.parts import MAX_NATIONS, Ability, Settings
from taulinor.widgets import Editor, printing
from taulinor.widgets.printing import PrintPanel

from .driving import do, notice, shown
from .guards import caught
from .printed import Printed, shapes, within

BOARD = taulinor.Board.from_map("NW P SE", "Tiny")
RULES = taulinor.load_rules()
FEW = RULES.changed(cards={card: {"copies": 1} for card in RULES.cards})
LED = FEW.changed(cards={"tau-macil": {"leader": True}})
CHANGES = {
    "start_gold": (71, "Take 71 gold"),
    "start_hand": (1, "draw 1 card."),
    "power_needed_duel": (73, "You need 73 if two"),
    "power_needed": (74, "74 if more did"),
    "gold_needed": (75, "at least 75 gold"),
    "relief_card": ("any", "Draw one more card"),
    "hand_limit": (17, "Stop drawing at 17 cards"),
    "relief_gold": (77, "top your gold up to 77"),
    "army_limit": (2, "at most 2 warriors"),
    "ranged_adjacent": (False, "cannot hit their neighbours"),
    "ranged_blocked": (True, "in between blocks the shot"),
    "death": ("reach", "wounds reach its health"),
    "aura_shield": ("stack", "+1 shield (stacks)"),
    "aura_strength": ("stack", "+1 strength (stacks)"),
    "round_limit": (79, "after 79 rounds"),
    "later_gold": (81, "but the starter takes 81 more gold"),
    "later_cards": (1, "but the starter draws 1 more card."),
    "leader_start": ("hand", "Take your leaders out"),
}


def booklet(rules, lang="en"):
    """Without its last chapter, which would differ merely by listing what was changed."""
    blocks = Booklet(Order(BOARD, rules, lang)).rules()
    last = max(index for index, (kind, _) in enumerate(blocks) if kind == "heading")
    return str(blocks[:last]).replace("\\xa0", " ")


@pytest.mark.slow
def test_the_printed_booklet_follows_every_setting():
    assert set(CHANGES) == set(vars(Settings()))
    rules = LED.changed(settings={key: value for key, (value, _) in CHANGES.items()})
    printed, usual = Printed(make_kit(Order(BOARD, rules))), booklet(LED)
    text = printed.text("rules")
    for _, words in CHANGES.values():
        assert words in text and words not in usual
    assert "differ from the standard ones in: starting gold" in text
    assert "With 75 gold" in printed.text("aid") and "wounds reach" in printed.text("aid")


def test_the_czech_booklet_follows_every_setting():
    for key, (value, _) in CHANGES.items():
        assert booklet(LED.changed(settings={key: value}), "cs") != booklet(LED, "cs"), key


def test_rules_that_are_switched_off_are_not_printed():
    assert "Relief" in booklet(FEW)
    assert "Relief" not in booklet(FEW.changed(settings={"relief_card": "off", "relief_gold": 0}))


@pytest.mark.parametrize("lang", ["en", "cs"])
def test_every_effect_of_an_ability_has_words(lang):
    effects = {
        field.name: True if field.default is False else 3
        for field in dataclasses.fields(Ability)[1:]
    }
    said = {Language(lang).ability(Ability("", **{k: v}), Settings()) for k, v in effects.items()}
    assert len(said - {""}) == len(effects)
    rules = FEW.changed(abilities={"speed": {"name": "Haste", **effects}})
    assert all(words.replace("\xa0", " ") in booklet(rules, lang) for words in said)


@pytest.mark.parametrize(
    ("n", "cards", "gold"),
    [
        (0, "karet", "zlatých"),
        (1, "kartu", "zlatý"),
        (4, "karty", "zlaté"),
        (5, "karet", "zlatých"),
    ],
)
def test_czech_counts(n, cards, gold):
    said = Language("cs")("setup.deal", start_hand=n, start_gold=n).replace("\xa0", " ")
    assert f"{n} {cards}." in said and f"{n} {gold}." in said


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "P", "S"]), min_size=1, max_size=40))
def test_any_name_is_text_on_a_card_that_can_be_inlined(name):
    rules = RULES.changed(cards={"tau-macil": {"name": name}})
    card = ElementTree.fromstring(card_svg(rules, "tau-macil"))
    assert rules.cards["tau-macil"].name in "".join(card.itertext())
    assert not any("id" in part.attrib or part.tag.endswith("style") for part in card.iter())


def test_only_the_authors_numbers_go_without_a_star():
    def stars(*stated):
        rules = RULES.changed(cards={"tau-macil": {"stated": stated, "inferred": ["cost"]}})
        return "".join(ElementTree.fromstring(card_svg(rules, "tau-macil")).itertext()).count("*")

    assert stars("health") == 3 + 1  # and the footnote
    assert stars("cost", "strength", "health", "shield") == 0


def test_new_nations_and_cards_get_emblems():
    new = [f"new-{n}" for n in range(MAX_NATIONS - 4)]
    card = {"copies": 1, "cost": 1, "strength": 1, "health": 1, "ranged": True}
    rules = RULES.changed(
        nations={key: {} for key in new}, cards={key: card | {"nation": key} for key in new}
    )
    assert len({nation_emblem(rules, key, "red") for key in rules.nations}) == MAX_NATIONS
    assert (weapon_of(rules, "new-0"), weapon_of(rules, "arz-bolga")) == ("bow", "hammer")


@pytest.mark.slow
def test_a_picture_goes_on_its_own_card(tmp_path):
    Image.new("RGB", (55, 32), "red").save(tmp_path / "Tau_Macil.JPG", "PNG")  # misnamed, too
    (tmp_path / "tau-macil.psd").write_text("the painter's working file")
    kit = print_kit(BOARD, tmp_path / "kit.pdf", FEW, pictures=tmp_path)
    page = Printed(kit).part("cards")[0]
    [picture] = page.images
    assert within(picture, shapes(page, 63, 88)[1])
    assert "no picture for Tau di Turma (tau-turma), Tau di Quinga" in repr(kit)


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short"])
def test_a_bad_picture_names_its_card(tmp_path, fault):
    file = tmp_path / "picture.png"
    Image.effect_noise((60, 60), 50).save(file)
    content = {"empty": b"", "text": b"a dwarf", "cut short": file.read_bytes()[:500]}
    file.write_bytes(content[fault]) if fault in content else file.unlink()
    with pytest.raises(TaulinorError, match=r"Smau gyd Dnag.*smau-dnag.*picture\.png"):
        print_kit(BOARD, tmp_path / "kit.pdf", pictures={"smau-dnag": file})
    assert not (tmp_path / "kit.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--token", "500"], "token: must be a whole number from 15 to 50"),
        (["--lang", "de"], 'lang: "de" is not known'),
        (["--paper", "a3"], 'paper: "a3" is not known'),
        (["--pictures", "nowhere"], "nowhere: there is no such folder"),
        (["--pictures", "."], "no picture for any card. Name each picture after its card: tau-"),
        (["--out", "board.toml", "--overwrite"], 'must end in ".pdf"'),
        (["--poster"], "kit-poster.pdf: already exists"),
    ],
)
def test_the_command_refuses_bad_input(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kit-poster.pdf").write_text("mine")
    assert main(["print", "duel", "--out", "kit.pdf", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_command_replaces_a_file_when_told_to(tmp_path, capsys):
    out = tmp_path / "kit.pdf"
    out.write_text("old")
    board, rules = (
        BOARD.with_fields({"c1": "."}).save(tmp_path / "b.toml"),
        FEW.save(tmp_path / "r"),
    )
    options = ["--rules", str(rules), "--lang", "cs", "--paper", "letter", "--overwrite"]
    assert main(["print", str(board), "--out", str(out), *options]) == 0
    assert out.read_bytes().startswith(b"%PDF")
    said = capsys.readouterr().out
    assert "pages of Letter" in said and "cannot be played yet" in said


def test_absurd_kits_are_refused_before_typesetting(tmp_path, monkeypatch):
    monkeypatch.setattr("taulinor.kit.printing.press", None)
    crowd = RULES.changed(
        settings={"army_limit": 40},
        nations={f"n{n}": {} for n in range(4)},
        cards={card: {"copies": 33} for card in RULES.cards}
        | {
            f"c{n}": {"nation": f"n{n}", "copies": 99, "cost": 1, "strength": 1, "health": 1}
            for n in range(4)
        },
    )
    for board, rules, poster, message in [
        (taulinor.Board.from_map((". " * 44 + "\n") * 44), FEW, False, "sheets; the limit is 60"),
        (BOARD, crowd, False, "pages; the limit is 200"),
        (taulinor.Board.from_map(". " * 100), FEW, True, "the limit is 5 m"),
        (taulinor.Board(((None,),)), FEW, False, "no fields to print"),
    ]:
        with pytest.raises(TaulinorError, match=message):
            print_kit(board, tmp_path / "kit.pdf", rules, poster=poster)


@pytest.mark.slow
def test_the_panel_downloads_the_latest_board_and_choices(tmp_path, monkeypatch):
    editor, go, sent = Editor(BOARD, folder=tmp_path), threading.Event(), []
    monkeypatch.setattr(printing, "make_kit", lambda *a, **k: go.wait() and make_kit(*a, **k))
    panel = PrintPanel(editor, FEW, folder=tmp_path)
    panel._notices.download = lambda name, pdf: sent.append((name, pdf))
    editor.board = BOARD.renamed("Repainted")
    do(panel, "option", lang="cs")
    do(panel, "download")
    assert "<progress" in shown(panel) and not sent
    go.set()
    panel.wait()
    [(name, pdf)] = sent
    printed = Printed(dataclasses.replace(panel._making.result, pdf=pdf))
    assert name == "taulinor-repainted-kit-cs.pdf"
    assert "herní plán: Repainted" in printed.text("cover")
    assert f"The kit has {len(printed.pages)} pages" in shown(panel)


def test_the_panel_shows_errors_and_recovers(tmp_path):
    panel = PrintPanel(BOARD, FEW, folder=tmp_path)
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/arz-dnag.png").write_text("not a picture")
    do(panel, "dismiss")
    with pytest.raises(TaulinorError, match="Arz gyd Dnag"):
        panel.wait()
    assert caught() and "Arz gyd Dnag" in notice(panel) and "<progress" not in shown(panel)
    Image.new("RGB", (5, 5)).save(tmp_path / "pictures/arz-dnag.png")
    do(panel, "dismiss")
    panel.wait()
    assert not notice(panel) and "<img" in shown(panel)
