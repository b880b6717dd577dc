"""Balancing, on twin nations: the answer is known by symmetry."""

import pytest

from taulinor import RuleSet, TaulinorError, load_board, load_rules
from taulinor.board.symmetry import symmetries_of
from taulinor.experiments.changes import Variant
from taulinor.optimise.cards.aims import Aim
from taulinor.optimise.cards.balance import balance_steps
from taulinor.optimise.cards.character import outclassed, traits_of
from taulinor.optimise.cards.forecast import Forecast
from taulinor.optimise.cards.nudges import Nudge, nudged, number_nudges, stroke_nudges, trades
from taulinor.rules.model import build_rules
from taulinor.studies.plan import plan_of
from taulinor.studies.practices import marks_of
from taulinor.studies.practising import practiser
from taulinor.studies.runner import run_quietly
from taulinor.studies.tables import at_tables

SOLDIER = {"copies": 12, "cost": 2, "strength": 2, "health": 2}
NUMBERS = ("cost", "strength", "health", "shield")
ALL = {(card, number) for card in ("left", "right") for number in NUMBERS}


def twins(**right) -> RuleSet:
    cards = {
        "left": {**SOLDIER, "nation": "west"},
        "right": {**SOLDIER, "nation": "east", **right},
    }
    return build_rules({"nations": {"west": {}, "east": {}}, "cards": cards}, None)


def balanced(rules, locked, games=240, run=run_quietly, tables=("duel",), bot="learned", **options):
    plans = at_tables(plan_of("symmetric", rules, 2, False, bot=bot), tables)

    def judge(plan, purpose):
        return run(plan, games, purpose)

    return list(balance_steps(plans, judge, run, locked, games, **options))


@pytest.mark.compiled
def test_the_one_number_that_tells_twins_apart_is_put_back():
    plans = []

    def run(plan, games, purpose):
        plans.append(plan)
        return run_quietly(plan, games)

    *steps, last = balanced(twins(strength=3), ALL - {("right", "strength")}, run=run)
    assert last.rules == twins()
    assert last.changes == ["Right: strength 3 becomes 2."]
    assert not last.partial and all(step.partial for step in steps)
    assert not last.confirmed and "That is not confirmed" in last.summary()
    assert last.before.bot == last.after.bot == "learned"
    assert [plan.rules for plan in plans if plan.seed == 1] == [twins(strength=3), twins()]
    assert last.summary().startswith("Changing 1 number makes the nations more even.")


@pytest.mark.compiled
def test_with_more_effort_the_judge_screens_and_still_confirms_on_new_games():
    played = []

    def run(plan, games, purpose):
        played.append((plan.contender.style.name, purpose, plan.seed))
        return run_quietly(plan, games)

    last = balanced(
        twins(strength=3), ALL - {("right", "strength")}, 144, run, bot="search:11", effort=2
    )[-1]
    assert last.rules == twins()
    assert {each[0] for each in played} == {"search:1", "search:10", "search:11"}
    assert ("search:11", "Checking the best changes") in [each[:2] for each in played]
    assert [each[1] for each in played if each[2] == 1][1:] == ["Confirming the changes"]


@pytest.mark.compiled
def test_a_nation_is_put_back_for_duels_and_for_teams_together():
    nations, cards = list("abcd"), {key: {**SOLDIER, "nation": key} for key in "abcd"}
    even = build_rules({"nations": {key: {} for key in nations}, "cards": cards}, None)
    rules = even.changed(cards={"d": {"strength": 3}})
    locked = {(card, number) for card in cards for number in NUMBERS} - {("d", "strength")}
    last = balanced(rules, locked, 288, tables=("duel", "teams"))[-1]
    ((before, after),) = last.others
    assert last.rules == after.rules == even and before.plan.teams and before.rules == rules
    assert "In team games the least even nation was" in last.summary()


@pytest.mark.compiled
def test_equal_twins_are_left_alone():
    last = balanced(twins(), (), games=960)[-1]
    assert last.changes == []
    assert "No duel is shown to need a change" in last.summary()


@pytest.mark.compiled
def test_it_says_so_when_the_unlocked_numbers_cannot_help():
    last = balanced(twins(strength=3), ALL - {("right", "shield")})[-1]
    assert last.changes == []
    assert last.summary().startswith("No small change")
    assert "Let it also trade copies, change a setting or paint a stroke." in last.summary()


@pytest.mark.compiled
def test_practice_follows_the_cards_and_only_a_fresh_one_from_another_seed_confirms():
    practices, played, real = {}, [], practiser(0.002, None, lambda progress: None)

    def practise(plan, seed, share, start):
        made = real(plan, seed, share, start)
        practices[id(made)] = made, seed, start
        return made

    def run(plan, games, purpose):
        if plan.needs_practice:
            plan = plan.with_practice(practise(plan, 0, 1, None))
        style = plan.contender.style
        _, seed, start = practices[id(style.practice)]
        played.append(
            (purpose, style.practice.design == marks_of(plan.board, plan.rules), seed, start)
        )
        return run_quietly(plan, games)

    locked = ALL - {("right", "strength")}
    last = balanced(twins(strength=4), locked, 48, run, bot="practised:2", practise=practise)[-1]
    assert last.confirmed and "That is confirmed" in last.summary()
    _, *trials, confirming = played
    assert confirming == ("Confirming the changes", True, 0, None)
    assert all(seed != 0 for _, _, seed, _ in trials)
    checks = [each for each in trials if each[0] == "Checking the best changes"]
    assert checks and all(is_own and start for _, is_own, _, start in checks)


@pytest.mark.compiled
def test_copies_are_traded_where_only_they_tell_twins_apart():
    kinds = {"good": SOLDIER, "poor": {**SOLDIER, "cost": 30}}
    copies = {"west good": 4, "west poor": 4, "east good": 5, "east poor": 3}
    cards = {
        name.replace(" ", "-"): {**kinds[name[5:]], "nation": name[:4], "copies": count}
        for name, count in copies.items()
    }
    rules = build_rules({"nations": {"west": {}, "east": {}}, "cards": cards}, None)
    locked = {(card, number) for card in cards for number in NUMBERS if number != "shield"}
    last = balanced(rules, locked, 240, also=["copies"])[-1]
    decks = [[last.rules.cards[f"{n}-{k}"].copies for k in kinds] for n in ("west", "east")]
    assert decks[0] == decks[1] and sum(decks[0]) == 8
    assert sum("copies" in each for each in last.changes) == 2


@pytest.mark.compiled
def test_a_stroke_is_proposed_where_only_terrain_tells_twins_apart():
    rules = twins().changed(nations={"east": {"may_not_enter": ["forest"]}})
    board = load_board("symmetric")
    board = board.with_fields({n: f.painted(terrain="plain") for n, f in board.fields.items()})
    board = board.with_fields(dict.fromkeys(("b3", "h3", "b7", "h7"), "F2"))
    plans = [plan_of(board, rules, 2, False, bot="learned")]
    steps = balance_steps(
        plans, lambda p, _: run_quietly(p, 480), run_quietly, ALL, 240, also=["stroke"]
    )
    *_, last = steps
    assert last.rules == rules and len(symmetries_of(last.board)) == 3
    assert last.board["b3"].gold == 2 and last.board["b3"].terrain != "forest"
    assert last.summary().startswith("Changing 1 thing makes the nations more even.")


def test_a_trade_keeps_the_deck_whole_and_locks_keep_cards_and_fields():
    design = Variant(load_board("symmetric"), load_rules())
    every = list(trades(design.rules, {("tau-turma", number) for number in NUMBERS}))
    assert len(every) == 2 + 3 * 6
    assert all(len(nudged(design, every[:n]).rules.deck("smaudim")) == 15 for n in range(8))
    first, *_ = stroke_nudges(design.board)
    assert all(
        first.fields != each.fields for each in stroke_nudges(design.board, first.fields[:1])
    )


@pytest.mark.parametrize(
    ("locked", "message"),
    [(ALL, "Every number is locked"), ([("lefy", "cost")], "left"), ([("left", "cots")], "cost")],
)
def test_unusable_locks_are_explained(locked, message):
    with pytest.raises(TaulinorError, match=message):
        balanced(twins(), locked)


@pytest.mark.compiled
def test_the_starters_lead_is_met_with_help_for_the_other_player():
    lopsided = twins().changed(settings={"later_gold": 4, "start_gold": 2, "relief_gold": 0})
    last = balanced(lopsided, ALL, also=["starter"])[-1]
    assert last.before.turn_order["score"].iloc[0] < 0.1
    assert last.rules.cards == lopsided.cards and last.rules.settings.later_gold < 4
    assert last.summary().startswith("Changing 1 number makes the start more even.")


def test_nudges_stay_near_the_designers_numbers_and_above_nothing():
    locked = ALL - {("right", "cost"), ("right", "shield")}
    assert set(number_nudges(twins(cost=2), locked)) == {
        *(Nudge("right", "cost", value, value - 2) for value in (1, 3, 4)),
        *(Nudge("right", "shield", value, value) for value in (1, 2)),
    }


def test_the_forecast_finds_a_planted_effect_among_changes_made_together():
    nudges = [Nudge(card, "health", 3, 1) for card in ("left", "right")] + [
        Nudge("left", "cost", 1, -1)
    ]
    truth = dict(zip(nudges, (0.5, -0.2, 0.1), strict=True))
    aim = Aim(0, "matchup", ("West", "East"), 0.5, 0.5)
    forecast = Forecast(twins(), nudges, [aim])
    for changes in ([], nudges[:2], nudges[1:], nudges[::2]):
        forecast.learn(changes, {aim: (sum(map(truth.get, changes)) - 0.3, 1e-4)}, 0)
    forecast.fit()
    assert forecast.odds([nudges[:1], nudges[1:2]]).ravel() == pytest.approx([0.2, -0.5], abs=0.1)


@pytest.mark.parametrize(
    "cards",
    [{"tau-macil": {"strength": 3}}, {"oron-quinga": {"shield": 0}}, {"smau-bolga": {"cost": 3}}],
)
def test_a_change_against_the_authors_playtests_loses_a_trait(cards):
    rules = load_rules()
    assert not traits_of(rules) <= traits_of(rules.changed(cards=cards))
    assert traits_of(rules) == traits_of(rules.changed(cards={"oron-turma": {"cost": 3}}))


@pytest.mark.parametrize(
    ("macil", "settings", "worse"),
    [
        ({}, {}, set()),
        ({"cost": 4}, {}, {"tau-macil"}),  # the Turma's numbers, without its bow
        ({"cost": 4}, {"ranged_adjacent": False}, set()),  # then a bow has a drawback
        ({"cost": 4, "ranged": True}, {}, set()),  # twins
        ({"cost": 3, "ranged": True}, {}, {"tau-turma"}),
        ({"cost": 5, "shield": 1}, {}, set()),
    ],
)
def test_a_card_is_outclassed_only_if_another_is_no_worse_in_anything(macil, settings, worse):
    rules = load_rules().changed(cards={"tau-macil": macil}, settings=settings)
    assert outclassed(rules) == worse
