"""The expansion's pieces in files, in sheets, in the workshop and in print."""

import tomllib

import pytest

from taulinor import Game, fairness, load_board, load_rules, read_cards, write_cards
from taulinor.kit.order import Order
from taulinor.kit.printing import make_kit
from taulinor.rules.parts import EFFECTS, Spell
from taulinor.widgets import CardWorkshop

from .driving import SEATS, do, shown
from .positions import BOARD
from .printed import Printed

STANDARD, EXPANSION = load_rules(), load_rules("expansion")
NEW_KEYS = [
    {"own": True},
    {"designer": "Jana"},
    {"settings": {"later_gold": 1}},
    {"abilities": {"speed": {"heals": 1}}},
    {"cards": {"tau-macil": {"leader": True}}},
    {"cards": {"tau-macil": {"text": "Swift."}}},
    {"cards": {"mend": {"nation": "tauredar", "copies": 1, "cost": 1, "spell": {"heal": 2}}}},
]


@pytest.mark.parametrize("change", NEW_KEYS, ids=str)
def test_a_file_is_saved_as_format_2_and_its_keys_are_read_under_format_1(change, tmp_path):
    rules = STANDARD.changed(**change)
    text = rules.save(tmp_path / "rules.toml").read_text("utf-8")
    assert tomllib.loads(text)["format"] == 2
    record = Game(BOARD, rules, SEATS, seed=1).save(tmp_path / "a.game")
    assert "format = 2" in record.read_text("utf-8").splitlines()[:3]
    (tmp_path / "typed.toml").write_text(text.replace("format = 2", "format = 1"), "utf-8")
    assert load_rules(tmp_path / "typed.toml") == load_rules(tmp_path / "rules.toml") == rules


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_a_sheet_keeps_spells_leaders_and_text(name, tmp_path):
    rules = EXPANSION.changed(
        cards={"oron-elder": {"text": "=Old, and wise"}, "tau-ward": {"cost": 0}}
    )
    write_cards(rules, tmp_path / name)
    assert read_cards(tmp_path / name, EXPANSION).cards == rules.cards


def test_a_sheet_may_bring_a_new_nation(tmp_path):
    rows = "name,nation,copies,cost,strength,health,leader\n"
    rows += "Grunt,Skřeti,9,1,1,1,\nBoss,Skřeti,1,4,3,3,yes"
    (tmp_path / "new.csv").write_text(rows, "utf-8")
    with pytest.warns(UserWarning, match="Skřeti"):
        rules = read_cards(tmp_path / "new.csv")
    assert [rules.cards[card].leader for card in rules.deck("Skřeti")] == [False] * 9 + [True]
    assert rules.deck("Tauredar") == STANDARD.deck("Tauredar")


def test_the_workshop_makes_a_spell_and_an_ability_of_any_effect(tmp_path):
    workshop = CardWorkshop(folder=tmp_path)
    do(workshop, "add-card", "spell")
    assert isinstance(workshop.rules.cards["tauredar-spell"].spell, Spell)
    assert "not simulated" in shown(workshop)
    do(workshop, "page", "nations")
    do(workshop, "add-ability", name="Rally")
    assert [key for key in EFFECTS if f"abilities/rally/{key}" not in shown(workshop)] == []
    do(workshop, "step", "abilities/rally/heals=1")
    assert workshop.rules.abilities["rally"].heals == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", ["Word of Might", "Leader", "Riposte"]), ("cs", ["Slovo síly", "Vůdce", "Protiúder"])],
)
def test_the_kit_prints_the_pieces(lang, words):
    one_each = EXPANSION.changed(cards={card: {"copies": 1} for card in EXPANSION.cards})
    printed = Printed(make_kit(Order(load_board("duel"), one_each, lang)))
    assert words[0] in printed.text("cards")
    assert all(word.lower() in printed.text("rules").lower() for word in words)


@pytest.mark.compiled
@pytest.mark.parametrize(("bot", "says"), [("heuristic", True), ("learned", False)])
def test_a_bot_that_cannot_cast_says_so(bot, says):
    study = fairness("duel", "expansion", bot=bot, games=1, progress=False)
    assert ("spells" in study.summary().replace(EXPANSION.note, "")) == says
