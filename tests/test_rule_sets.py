"""Rule sets as data: bases, new cards and nations, and where each number comes from."""

import dataclasses
import pickle
import tomllib

import pytest
from hypothesis import given, settings

from taulinor import Game, TaulinorError, load_rules
from taulinor.rules import edits, parts

from .positions import BOARD
from .strategies import rule_sets

STANDARD = load_rules("standard")
NEW_CARD = {"nation": "tauredar", "copies": 1, "cost": 1, "strength": 1, "health": 1}


def written(path, text, base="standard"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'format = 1\nbase = "{base}"\n{text}')
    return path


def test_a_file_with_a_base_gives_only_its_differences(tmp_path):
    text = '[settings]\ndeath = "reach"\n[cards.smau-dnag]\ncost = 17'
    rules = load_rules(written(tmp_path / "hard.toml", text))
    dnag = dataclasses.replace(STANDARD.cards["smau-dnag"], cost=17)
    assert rules.name == "hard"
    assert rules.settings == dataclasses.replace(STANDARD.settings, death="reach")
    assert rules.cards == {**STANDARD.cards, "smau-dnag": dnag}
    assert (rules.nations, rules.abilities) == (STANDARD.nations, STANDARD.abilities)


def test_a_base_is_found_beside_the_file_and_the_nearer_value_prevails(tmp_path):
    written(tmp_path / "sets" / "rich.toml", "[settings]\nstart_gold = 9\nhand_limit = 7")
    path = written(tmp_path / "sets" / "richer.toml", "[settings]\nstart_gold = 12", "rich")
    rules = load_rules(path)
    assert (rules.settings.start_gold, rules.settings.hand_limit) == (12, 7)


def test_a_mistake_in_a_base_names_both_files(tmp_path):
    written(tmp_path / "one.toml", "[settings]\nstart_gold = -1")
    with pytest.raises(TaulinorError, match=r"two\.toml: base: .*one\.toml: .*start_gold"):
        load_rules(written(tmp_path / "two.toml", "", "one"))


def test_bases_may_not_go_round_in_a_circle(tmp_path):
    written(tmp_path / "one.toml", "", "two")
    with pytest.raises(TaulinorError, match="its own base"):
        load_rules(written(tmp_path / "two.toml", "", "one"))


def test_a_new_card_joins_its_deck_and_has_its_nations_ability():
    rules = STANDARD.changed(cards={"tau-aran": {**NEW_CARD, "nation": "Tauredar", "copies": 2}})
    assert rules.deck("Tauredar") == (*STANDARD.deck("Tauredar"), "tau-aran", "tau-aran")
    assert rules.effect("tau-aran").steps == 2
    assert {rules.cards["tau-aran"].source(key) for key in parts.CARD_NUMBERS} == {"provisional"}


def test_a_fifth_nation_can_be_added_in_a_file_and_played(tmp_path):
    text = """
        [abilities.flight]
        steps = 3
        [nations.eagles]
        name = "Sky Folk"
        abilities = ["flight"]
        [cards.eagle]
        nation = "Sky Folk"
        copies = 10
        cost = 2
        strength = 1
        health = 1
    """
    rules = load_rules(written(tmp_path / "five.toml", text))
    game = Game(BOARD, rules, {"NW": "Sky Folk", "SE": "Smaudim"}, seed=1)
    game.play("recruit eagle a1")
    game.play("move a1 d1")
    assert rules.nation_names == (*STANDARD.nation_names, "Sky Folk")
    assert game.snapshot()["warriors"] == {"d1": {"owner": "NW", "card": "eagle", "wounds": 0}}


@pytest.mark.parametrize(
    ("differences", "reason"),
    [
        ({"cards": {"hero": {"nation": "tauredar", "copies": 1}}}, "cost, strength and health"),
        ({"nations": {"eagles": {}}}, "deck is empty"),
        ({"nations": {"smaudim": {"name": "Tauredar"}}}, "needs its own"),
        ({"nations": {"smaudim": {"colour": '"><b>'}}}, "colour"),
        ({"nations": {"smaudim": {"may_not_enter": ["plain"]}}}, "may_not_enter"),
        ({"cards": {"a/b": NEW_CARD}}, "cannot be an id"),
        ({"cards": {"tau-macil": {"copies": parts.MAX_DECK}}}, f"limit is {parts.MAX_DECK}"),
        ({"cards": {f"c{n}": NEW_CARD for n in range(parts.MAX_CARDS)}}, "cards; the limit"),
        ({"nations": {f"n{n}": {} for n in range(parts.MAX_NATIONS)}}, "nations; the limit"),
    ],
)
def test_a_rule_set_that_could_not_be_played_is_refused(differences, reason):
    with pytest.raises(TaulinorError, match=reason):
        STANDARD.changed(**differences)


def test_a_changed_number_becomes_provisional_and_a_repeated_one_does_not():
    rules = STANDARD.changed(
        cards={"smau-dnag": {"strength": 5, "shield": 1}, "arz-dnag": {"shield": 7}}
    )
    assert rules.cards["smau-dnag"].source("strength") == "provisional"
    assert rules.cards["smau-dnag"].source("shield") == "stated"
    assert rules.cards["arz-dnag"].source("shield") == "provisional"
    assert STANDARD.cards["smau-dnag"].source("strength") == "stated"


TYPED = """# Harder hits
format = 1
name = "Hard hitters"  # for now
Base = "standard"

# The wall
[cards.Smau_Dnag]
cost = 5  # was cheaper
"""


@pytest.fixture
def typed(tmp_path):
    (tmp_path / "typed.toml").write_text(TYPED)
    return load_rules(tmp_path / "typed.toml")


def test_a_typed_file_changes_only_where_it_was_edited(typed, tmp_path):
    assert typed.save(tmp_path / "again.toml").read_text() == TYPED
    edited = typed.changed(cards={"smau-dnag": {"cost": 6, "strength": 3}}).renamed("Harder")
    text = TYPED.replace("Hard hitters", "Harder").replace("= 5", "= 6") + "strength = 3\n"
    assert pickle.loads(pickle.dumps(edited)).to_toml() == text


def test_a_typed_file_gains_only_what_was_added(typed):
    edited = edits.with_value(edits.with_new_card(typed, "tauredar"), "settings//hand_limit", 7)
    data = tomllib.loads(edited.to_toml())
    assert (data["Base"], data["settings"]) == ("standard", {"hand_limit": 7})
    assert list(data["cards"]) == ["Smau_Dnag", "tauredar-warrior"]


def test_what_a_base_cannot_say_is_written_in_full_with_the_comments_in_place(typed):
    text = edits.without_card(typed, "tau-macil").to_toml()
    assert text.startswith('# Harder hits\nformat = 2\nname = "Hard hitters"  # for now\n')
    assert "# The wall\n[cards.smau-dnag]\n" in text
    assert "\ncost = 5  # was cheaper\n" in text
    assert "tau-macil" not in text
    assert (
        "# The wall\n# cost = 5  # was cheaper\n"
        in edits.without_card(typed, "smau-dnag").to_toml()
    )


def test_a_base_that_is_a_file_is_kept_wherever_it_can_be_found(tmp_path):
    rich = written(tmp_path / "sets" / "rich.toml", "[settings]\nstart_gold = 9")
    rules = load_rules(written(tmp_path / "sets" / "mine.toml", "# Mine", "rich"))

    def saved(name):
        path = rules.save(tmp_path / name, overwrite=True)
        assert load_rules(path) == rules
        assert "# Mine" in path.read_text()
        return tomllib.loads(path.read_text())

    assert saved("sets/mine.toml") == {"format": 1, "base": "rich"}
    assert saved("moved.toml")["base"] == "sets/rich.toml"
    assert "base" not in tomllib.loads(rules.to_toml())
    written(rich, "[settings]\nstart_gold = 2")
    assert saved("sets/mine.toml")["settings"] == {"start_gold": 9}
    assert "base" not in saved("sets/rich.toml")


@pytest.mark.parametrize(
    "tables",
    [
        "[cards]\ntau-turma = { cost = 3 }  # Mine",
        "cards.tau-turma.cost = 3  # Mine\nsettings.start_gold = 1",
        "[cards.tau-turma]\n# Mine\n[settings]\n[cards.arz-dnag]\nstated = [\n'cost',\n]",
    ],
)
def test_any_way_of_typing_tables_takes_any_edit(tables, tmp_path):
    rules = load_rules(written(tmp_path / "mine.toml", tables))
    for edit in (
        lambda r: edits.with_value(r, "cards/tau-turma/health", 4),
        lambda r: edits.with_value(r, "cards/oron-macil/cost", 4),
        lambda r: edits.with_value(r, "settings//death", "reach"),
        lambda r: edits.with_nation(r, "Skřeti"),
        lambda r: edits.without_nation(r, "skreti").renamed('"Mine" #2'),
    ):
        path = (edited := edit(rules)).save(tmp_path / "mine.toml", overwrite=True)
        rules = load_rules(path)
        assert rules == edited
        assert 'base = "standard"' in path.read_text("utf-8")
        assert "# Mine" in path.read_text("utf-8")


def test_an_edit_is_refused_in_the_names_that_the_cards_bear():
    with pytest.raises(TaulinorError, match=r"^Smau gyd Dnag: shield must be a whole number"):
        edits.with_value(STANDARD, "cards/smau-dnag/shield", -1)
    with pytest.raises(TaulinorError, match=r"^Settings: hand limit must be a whole number"):
        edits.with_value(STANDARD, "settings//hand_limit", 0)


def test_a_rule_set_that_starts_from_a_shipped_one_saves_every_value(tmp_path):
    rules = load_rules("reach").changed(settings={"start_gold": 9, "death": "exceed"})
    data = tomllib.loads(rules.save(tmp_path / "full.toml").read_text("utf-8"))
    assert "base" not in data
    assert data["settings"] == {**STANDARD.to_dict()["settings"], "start_gold": 9}
    assert len(data["settings"]) == 18
    for section in ("cards", "nations", "abilities"):
        keys = {key: set(vars(part)) for key, part in getattr(STANDARD, section).items()}
        assert {key: set(table) for key, table in data[section].items()} == keys


def test_any_rule_set_survives_saving_and_pickling(tmp_path):
    @settings(derandomize=True, deadline=None, max_examples=8)
    @given(rule_sets())
    def round_trip(rules):
        loaded = load_rules(rules.save(tmp_path / "any.toml", overwrite=True))
        assert (loaded, hash(loaded)) == (rules, hash(rules))
        assert pickle.loads(pickle.dumps(rules)) == rules

    round_trip()


def test_a_rule_set_cannot_be_changed():
    with pytest.raises(TypeError):
        STANDARD.cards["tau-macil"] = None
    with pytest.raises(dataclasses.FrozenInstanceError):
        STANDARD.settings.start_gold = 99
