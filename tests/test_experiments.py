"""Restricted play, rulings, comparisons and the choice of corners, on cases with known answers."""

import re
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

from taulinor import TaulinorError, load_rules
from taulinor.experiments.choice import CornerChoice, corner_choice
from taulinor.experiments.compare import compare
from taulinor.experiments.restricted import (
    HOARDING,
    NO_ATTACKS,
    NO_HOUSES,
    handicaps_of,
    restricted_play,
    restricted_rows,
    without_ability,
)
from taulinor.experiments.rulings import READINGS, alternatives_of, ranked, ruling_rows, rulings
from taulinor.reports import rulings as rulings_report
from taulinor.reports.choice import choice_sections
from taulinor.reports.comparison import comparison_sections
from taulinor.rules.model import build_rules
from taulinor.studies.plan import Plan
from tests.studies import UNFINISHED, in_blocks, made_up, plan_for

RULES = load_rules("standard")
FOUR, DUEL = plan_for(), plan_for("duel")
TABLES = [{}, {"players": 3}, {"players": 4}, {"players": 4, "teams": True}]

# Two like nations of swordsmen. Nobody can pay for the giant, and Idle does nothing.
SWORD = {"copies": 10, "cost": 2, "strength": 2, "health": 2}
PLAIN = build_rules(
    {
        "abilities": {"idle": {}},
        "nations": {"ants": {"abilities": ["idle"]}, "bees": {"name": "<b>Bees"}},
        "cards": {
            "ant": {**SWORD, "nation": "ants"},
            "bee": {**SWORD, "nation": "bees"},
            "giant": {**SWORD, "nation": "bees", "copies": 1, "cost": 99},
        },
    },
    None,
)


class Stopped(Exception):
    pass


def weight_of(setting, plan, games, run):
    return " ".join(
        rulings_report.ruling_section(list(ruling_rows(plan, games, run, setting))).sentences
    )


def decided(plan, winner, blocks=8):
    """A study in which `winner(lineup, block)` is the side that won."""
    return made_up(plan, [winner(each, block) for block in range(blocks) for each in plan.lineups])


def by_lot(plan, blocks, seed):
    rng = np.random.default_rng(seed)
    return made_up(plan, rng.integers(plan.sides, size=blocks * len(plan.lineups)))


def runner(winner=lambda plan, lineup: None, studies=1_000):
    """The sides win in turn, except where `winner` names one. It stops after so many studies."""
    allowed = iter(range(studies))

    def run(plan, games, purpose):
        if next(allowed, None) is None:
            raise Stopped

        def side(lineup, block):
            named = winner(plan, lineup)
            return block % plan.sides if named is None else named

        return decided(plan, side, games // len(plan.lineups))

    return run


def words(sections):
    return " ".join(sentence for section in sections for sentence in section.sentences)


def rigged(plan, lineup):
    """Hoarding always wins. Peace loses, as do the lack of a Smau Dnag and the lack of Speed."""
    side, restriction = lineup.challenging_side, plan.challenger.restriction
    if plan.challenger.style.name == "hoarder":
        return side
    lacks_dnag = restriction.banned_card == "smau-dnag" and "Smaudim" in lineup.nations[side::2]
    if restriction.never_attacks or lacks_dnag:
        return 1 - side
    if not plan.rules.nation("Tauredar").abilities and "Tauredar" in lineup.nations:
        return 1 - lineup.nations.index("Tauredar") % 2
    return None


@pytest.mark.parametrize(("plan", "seated"), [(DUEL, 0.5), (plan_for(players=4, teams=True), 1)])
def test_each_restriction_is_measured_on_the_games_that_it_touches(plan, seated):
    rows = {row.pop("name"): row for row in restricted_rows(plan, 1_152, runner(rigged))}
    expected = {
        HOARDING(): (0.5, "better", 1_152),
        NO_ATTACKS(): (-0.5, "essential", 1_152),
        NO_HOUSES(): (0, "no loss", 1_152),
        "Smaudim without Smau gyd Dnag": (-0.5, "essential", 576 * seated),
        "Tauredar without Speed": (-0.5, "essential", 1_152 * seated),
        "Arzahag without Cooperation": (0, "no loss", 1_152 * seated),
    }
    for name, answer in expected.items():
        assert (rows[name]["change"], rows[name]["verdict"], rows[name]["games"]) == answer


def test_a_few_equal_games_do_not_make_a_rule_dead():
    assert {row["verdict"] for row in restricted_rows(DUEL, 96, runner())} == {"unclear"}


def test_an_ability_is_taken_whole_and_from_one_nation():
    shared = RULES.changed(nations={"smaudim": {"abilities": ["cooperation-shield"]}})
    rules = without_ability(shared, "arzahag", "Cooperation")
    assert not any(rules.abilities_of(card) for card in rules.deck("arzahag"))
    assert rules.effect("smau-bolga").gives_shield


def test_a_card_without_copies_is_not_tested():
    plan = Plan(DUEL.board, RULES.changed(cards={"smau-dnag": {"copies": 0}}))
    assert not [t for t in handicaps_of(plan) if "Smau gyd Dnag" in t.name() or "Taunt" in t.name()]


@pytest.mark.compiled
def test_played_games_show_an_idle_ability_and_an_only_card():
    table = restricted_play("duel", PLAIN, games=160, bot="quick-search", progress=False)
    assert table["change"]["ability", "Ants without Idle"] == 0
    assert table["change"]["card", "Ants without Ant"] < 0
    assert table["score"]["card", "Ants without Ant"] < 0.05


def test_every_ruling_in_the_manual_has_its_readings():
    page = (Path(__file__).parent.parent / "docs/rules.md").read_text("utf-8")
    page = page.partition("## Expansion pieces")[0]
    lines = dict(re.findall(r"^\| `(\w+)` \|(.*)", page, re.MULTILINE))
    assert set(lines) == set(READINGS)
    for setting, line in lines.items():
        assert set(re.findall(r'`"([\w-]+)"`', line)) <= set(READINGS[setting])


def test_rulings_are_ranked_by_the_winners_that_they_change():
    def winner(plan, lineup):
        if plan.rules.settings.death == "reach" and set(lineup.nations) == {"Tauredar", "Smaudim"}:
            return lineup.nations.index("Smaudim")
        return UNFINISHED if plan.rules.settings.ranged_blocked else None

    table = ranked(ruling_rows(DUEL, 960, runner(winner)))
    blocked, death = table.iloc[0], table.iloc[1]
    assert table["other_winner"].tolist() == pytest.approx([1, 1 / 12] + [0] * (len(table) - 2))
    assert (blocked["setting"], abs(blocked["ending"]), blocked["shift"]) == (
        "ranged_blocked",
        1,
        0,
    )
    assert (death["shift_in"], death["shift"]) == ("Tauredar against Smaudim", -0.5)
    told = weight_of("death", DUEL, 960, runner(winner))
    assert told.startswith("It matters a lot.") and "Tauredar against Smaudim moves by -50" in told
    assert weight_of("aura_shield", DUEL, 960, runner(winner)).startswith("It hardly matters.")


def test_a_reading_that_the_rules_refuse_is_skipped():
    plan = Plan(DUEL.board, RULES.changed(cards={"tau-macil": {"health": 0}}))
    assert len(list(ruling_rows(plan, 48, runner()))) == len(alternatives_of(plan)) - 1
    assert "would not work" in weight_of("death", plan, 48, runner())


@pytest.mark.compiled
def test_played_games_ignore_rulings_about_cards_that_nobody_has():
    changed = rulings("duel", PLAIN, games=120, bot="quick-search", progress=False)["other_winner"]
    assert changed["death", "reach"] > 0
    assert not changed[["ranged_adjacent", "ranged_blocked", "aura_shield", "aura_strength"]].any()


def test_a_comparison_finds_what_was_changed_and_nothing_else():
    before = decided(FOUR, lambda lineup, block: block % 2)
    after = decided(FOUR, lambda lineup, block: lineup.first)
    table = compare(before, after)
    assert table["change"][table["change"] != 0].to_dict() == {("order", "first player"): 0.5}
    assert table["clear"].sum() == 1
    assert len(table) == 4 + 4 + 6 + 1 + 4 + 1
    assert "Whoever starts: +50.0 points" in words(
        comparison_sections(before, after, "the last one")
    )


def test_endings_and_length_are_compared():
    before, after = in_blocks(DUEL, {0: 8}), in_blocks(DUEL, {0: 6, UNFINISHED: 2})
    after.rows["rounds"] += 2
    changes = compare(before, after)["change"]
    assert changes["ending", "unfinished"] == -changes["ending", "power"] == 0.25
    assert changes["length", "rounds"] == 2


def test_other_schedules_are_compared_unpaired():
    before, better = in_blocks(DUEL, {0: 50, 1: 50}), {0: 55, 1: 45}
    for plan, variance in ((DUEL, 0.05 * 0.95), (plan_for("duel", seed=2), 0.5)):
        row = compare(before, in_blocks(plan, better)).loc["corner", "NW"]
        assert row["paired"] == (plan is DUEL)
        assert row["change"] == pytest.approx(0.05)
        assert row["change_high"] - 0.05 == pytest.approx(1.96 * (variance / 2_400) ** 0.5, 0.02)


@pytest.mark.slow
def test_luck_is_seldom_called_a_change():
    pairs = ((by_lot(FOUR, 4, seed), by_lot(FOUR, 4, 100 + seed)) for seed in range(40))
    assert sum(compare(*pair)["clear"].any() for pair in pairs) <= 5


def test_other_tables_are_not_compared():
    with pytest.raises(TaulinorError, match="duels and the other of 3-player games"):
        compare(by_lot(FOUR, 1, 0), by_lot(plan_for(players=3), 1, 0))
    with pytest.raises(TaulinorError, match="a result of fairness"):
        compare("standard", "symmetric")


@pytest.mark.parametrize("table", TABLES)
def test_the_first_to_pick_takes_the_winning_corner(table):
    plan = plan_for(**table)

    def winner(lineup, block):
        seat = lineup.corners.index("SE") if "SE" in lineup.corners else block // 2
        return seat % plan.sides

    study = decided(plan, winner, 4)
    first = corner_choice(study).xs(1, level="pick")
    assert set(first["corner"]) <= ({"SE", "NW"} if plan.teams else {"SE"})
    assert (first["score"] == 1).all()
    assert CornerChoice(study).worth()["gain"][1] == pytest.approx(1 - 1 / plan.sides)
    assert "Picking first is an advantage" in words(choice_sections(study))


def test_the_first_pick_foresees_the_reply():
    # NW beats two corners, but SW answers it. Only SW is never beaten.
    beats = {("NW", "NE"), ("NW", "SE"), ("SW", "NW"), ("NE", "SE")}

    def winner(lineup, block):
        pairs = [lineup.corners in beats, lineup.corners[::-1] in beats]
        return pairs.index(True) if any(pairs) else UNFINISHED

    choice = CornerChoice(decided(FOUR, winner))
    assert set(choice.first_picks()["corners"]) == {("SW",)}
    assert choice.first_picks()["gain"].tolist() == pytest.approx([0.5] * 4)
    assert choice.worth()["score"].tolist() == pytest.approx([0.5, 0.5])


def test_each_nation_is_sent_to_its_own_corner():
    homes = dict(zip(RULES.nation_names, FOUR.board.corners, strict=True))

    def winner(lineup, block):
        home = [homes[n] == c for n, c in zip(lineup.nations, lineup.corners, strict=True)]
        return home.index(True) if sum(home) == 1 else UNFINISHED

    picks = corner_choice(decided(FOUR, winner))
    assert (picks["score"] == 0.5).all()
    assert picks.loc["Tauredar, Smaudim", "corner"].tolist() == ["NW", "NE"]


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_picking_the_best_of_pure_luck_is_worth_nothing(table):
    plan = plan_for(**table)
    choices = [CornerChoice(by_lot(plan, 6, seed)) for seed in range(40)]
    worth = [choice.worth().loc[1] for choice in choices]
    gains = np.array([row["gain"] for row in worth])
    error = np.mean([row["gain_high"] - row["gain"] for row in worth]) / 1.96
    assert abs(gains.mean()) < 3 * error / 40**0.5
    assert gains.std() == pytest.approx(error, rel=0.35)
    assert sum(choice.first_picks()["clear"].any() for choice in choices) <= 4


def test_one_block_is_too_few_to_choose_on():
    study = by_lot(FOUR, 1, 0)
    assert "at least 288 games" in words(choice_sections(study))
    with pytest.raises(TaulinorError, match="at least 288 games"):
        corner_choice(study)


def test_names_stay_text_in_charts():
    plan = Plan(DUEL.board, PLAIN)
    study = by_lot(plan, 4, 0)
    for sections in (
        comparison_sections(study, study, "the last one"),
        choice_sections(study),
    ):
        traces = [trace for section in sections for trace in section.figure.data]
        labels = " ".join(label for trace in traces for label in trace.y)
        assert {trace.type for trace in traces} == {"scatter"}
        assert "&lt;b&gt;Bees" in labels
        assert "<b>" not in labels


@pytest.mark.parametrize("experiment", [restricted_play, rulings])
def test_ctrl_c_gives_the_rows_so_far(experiment, monkeypatch, capsys):
    def stopped_after(studies):
        play = runner(studies=studies)

        def run(*arguments):
            try:
                return play(*arguments)
            except Stopped:
                raise KeyboardInterrupt from None

        target = f"{experiment.__module__}.runner_with_bar"
        monkeypatch.setattr(target, lambda *_: nullcontext(run))
        return experiment("duel", games=96, bot="learned")

    whole = stopped_after(1_000)
    assert not capsys.readouterr().err
    part = stopped_after(3)  # the first study is the one that the others are compared with
    assert len(part) == 2 and part["games"].equals(whole["games"].loc[part.index])
    assert f"stopped after 2 of {len(whole)} rows" in capsys.readouterr().err
    with pytest.raises(KeyboardInterrupt):
        stopped_after(1)
