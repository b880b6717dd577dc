"""Explanations and the summary, against causes that are planted and scores that are made up."""

import json

import pytest

import taulinor
from taulinor import Field, TaulinorError, load_board, load_rules
from taulinor.cli import main
from taulinor.engine.records import ENDINGS
from taulinor.experiments.points import points_of
from taulinor.experiments.why.explain import explanation_steps
from taulinor.experiments.why.strokes import closing_strokes
from taulinor.experiments.why.suspects import suspects
from taulinor.play.insight import standings
from taulinor.studies.plan import Plan
from taulinor.studies.rounds import rounds_of
from taulinor.studies.runner import run_quietly

from .studies import in_blocks, plan_for, played, won_by

SYMMETRIC = load_board("symmetric")


@pytest.mark.compiled
def test_rounds_agree_with_the_games_played_again():
    study = played(plan_for("duel"), 24)
    turns = study.by_round()
    for number in (0, 7, 13):
        rows = turns[turns["game"] == number].set_index(["round", "corner"])
        for node in taulinor.Record(study.replay(number)).main_line():
            if node.action and node.action.verb == "end" and not node.ending:
                now, corner = node.position, node.position["turn"]
                standing, row = standings(node.game())[corner], rows.loc[now["round"], corner]
                income = sum(
                    e.amount for e in node.events if e.kind in ("field-gold", "relief-gold")
                )
                assert row["gold"] + income == now["players"][corner]["gold"]
                assert (row["army"], row["power"]) == (len(standing.army), standing.power)
        assert set(rows.query("won").index.get_level_values(1)) == set(study.replay(number).winners)


@pytest.mark.compiled
def test_planted_gold_is_named_first_by_the_command(tmp_path, capsys):
    board = load_board("duel").with_fields({"b2": "3", "d6": "F"})
    assert main(["explain", str(board.save(tmp_path / "b.toml")), "--games", "240", "--json"]) == 0
    first = json.loads(capsys.readouterr().out)["causes"][0]
    assert (first["fields"], first["cards"]) == (["b2"], [])
    assert first["low"] < first["effect"] < first["high"] and first["low"] * first["high"] > 0
    assert first["sentence"].startswith("NW holds the 3 gold on b2 from round 1. Without it ")


@pytest.mark.compiled
def test_a_planted_card_is_named_and_its_cause_comes_without_it():
    rules = load_rules().changed(cards={"oron-macil": {"cost": 0, "strength": 6, "health": 6}})
    found = taulinor.explain("duel", rules, games=360, progress=False)
    cause = next(each for each in found.causes if each.subject == "Orontrim")
    assert (cause.cards, cause.bot) == (("oron-macil",), "practised") and cause.low > 0
    assert cause.rules.cards["oron-macil"].cost == load_rules().cards["oron-macil"].cost
    assert "Orontrim" in dict(found.study.replay(cause.game).seats).values()


@pytest.mark.compiled
def test_a_gap_that_new_games_do_not_show_gets_no_cause():
    lucky = won_by(plan_for(SYMMETRIC), lambda each: 0.7 if each.corners[0] == "NW" else 0.5, 10)
    found = next(explanation_steps(lucky, run_quietly, 576))
    (north_west,) = (each for each in found.imbalances if each.subject == "NW")
    assert found.causes == [] and "No field or card was shown" in north_west.remainder
    assert north_west.score == pytest.approx(0.7)


@pytest.mark.compiled
def test_what_a_corner_lacks_is_a_suspect():
    rounds = rounds_of(plan_for(SYMMETRIC.with_fields({"c2": "."})), 1)
    lacking = next(each for each in suspects(rounds, "corner", {"NW": -0.1}) if each.odd)
    assert (lacking.kind, lacking.fields) == ("lacking", {"c2": Field(house=True)})


def test_a_board_is_coloured_by_its_own_fields_only():
    picture = taulinor.colour_board(SYMMETRIC, {"B2": 1234, "c1": None}, "<gold>").svg
    assert ">1234<" in picture and "Symmetric: &lt;gold&gt;" in picture
    for values, words in (
        ({"z99": 1}, "no field z99"),
        ({"a1": "x"}, "not a number"),
        ([1], "Series"),
    ):
        with pytest.raises(TaulinorError, match=words):
            taulinor.colour_board(SYMMETRIC, values)


@pytest.mark.compiled
@pytest.mark.parametrize("shipped", ["standard", "even", "reach"])
def test_only_a_change_to_the_shipped_cards_is_odd_whichever_nation_has_it(shipped):
    gaps = {"Tauredar": -0.2, "Smaudim": 0.15, "Orontrim": 0.1}
    rules = load_rules(shipped)
    stronger = rules.changed(cards={"oron-macil": {"strength": 6}})
    remade = stronger.changed(cards={key: {"health": 9} for key in rules.cards})

    def odd(cards):
        rounds = rounds_of(Plan(SYMMETRIC, cards), 1)
        return [each.cards for each in suspects(rounds, "nation", gaps) if each.odd]

    assert (odd(rules), odd(stronger), odd(remade)) == ([], [("oron-macil",)], [])


@pytest.mark.compiled
@pytest.mark.parametrize("ground", ["duel", "standard"])
def test_two_fields_that_would_each_be_enough_are_named_together(ground):
    plan = Plan(load_board(ground).with_fields({"b2": "3", "b3": "3"}), load_rules())
    first = next(explanation_steps(run_quietly(plan, 576), run_quietly, 576)).causes[0]
    assert set(first.fields) == {"b2", "b3"} and "Without them " in first.sentence


def test_a_victory_that_the_board_rules_out_is_called_so():
    rules = load_rules().changed(settings={"power_needed_duel": 9})
    study = in_blocks(plan_for("duel", rules), {0: 50, 1: 50})
    study.results["ending"][:] = ENDINGS.index("gold")
    (point,) = points_of(study)
    assert point.sentence.startswith("The power victory needs 9 power fields")


@pytest.mark.compiled
def test_a_mine_that_is_too_rich_gets_a_smaller_dose():
    board = load_board("duel").with_fields({"b2": "3", "f6": "2"})
    plan = Plan(board, load_rules())
    gaps = run_quietly(plan, 960).corners["score"].to_numpy() - 0.5
    (found,) = closing_strokes(plan, gaps, 400, lambda progress: None, None)
    assert (found.kind, found.fields) in (
        ("rich", {"b2": Field(gold=2)}),
        ("poor", {"f6": Field(gold=3)}),
    )
