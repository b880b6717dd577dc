"""Sweeping one number."""

import pytest

from taulinor import TaulinorError, fairness, load_rules
from taulinor.experiments.sweep import Dial, sweep
from taulinor.reports.sweep import sweep_chart
from taulinor.studies.simulation import Simulation

from .test_cluster import local_cluster

# With one kind of card, a Tauredar who cannot pay for it never has a warrior.
GIANT, NONE = {"copies": 15, "strength": 9, "health": 9}, {"copies": 0}
ONE_CARD = load_rules().changed(cards={"tau-macil": GIANT, "tau-turma": NONE, "tau-quinga": NONE})
COST = {"card": "Tau Macil", "number": "cost", "games": 96, "bot": "quick-search"}


@pytest.mark.compiled
def test_a_nation_that_cannot_pay_for_its_cards_never_wins():
    result = sweep("duel", ONE_CARD, **COST, values=[99, 1])
    cheap, dear = result.table.xs(("nation", "Tauredar"), level=["subject", "name"])["figure"]
    assert dear == 0
    assert (
        cheap
        == fairness("duel", result.studies[1].rules, games=96, bot="quick-search").nations["score"][
            "Tauredar"
        ]
    )
    assert result.summary().startswith(
        "Raising the cost of Tau di Macil from 1 to 99 takes Tauredar"
    )
    assert (
        "96 duels for each value on the board “Duel” with the rules “Standard (edited)”, by"
        in result.summary()
    )
    line = next(trace for trace in sweep_chart(result).data if trace.name == "Tauredar")
    assert (line.x, line.y) == ((1, 99), (cheap, 0))


@pytest.mark.compiled
def test_a_limit_that_is_never_reached_makes_no_difference():
    result = sweep("duel", number="hand_limit", values=[40, 50, 60], games=48)
    assert "makes no clear difference to who wins" in result.summary()
    assert result.table.loc[40].equals(result.table.loc[60])


def test_the_usual_values_stay_within_the_rules():
    rules = load_rules().changed(settings={"hand_limit": 1})
    assert Dial("hand_limit").nearby(rules) == [1, 2, 3]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"number": "cost"}, "Say whose cost"),
        ({"number": "hand limt"}, 'Did you mean "hand_limit"'),
        ({"number": "hand_limit", "values": [1, 61]}, "from 1 to 60, not 61"),
        ({"number": "hand_limit", "values": [3, 3]}, "2 to 25 different values"),
        ({"number": "gold_needed", "values": range(10**12)}, "2 to 25 different values"),
        ({"number": "gold_needed", "values": 5}, "must be a list"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(arguments, message, monkeypatch):
    monkeypatch.delattr(Simulation, "run")
    with pytest.raises(TaulinorError, match=message):
        sweep("duel", **arguments)


@pytest.mark.compiled
def test_stopping_keeps_the_values_played(monkeypatch):
    run = Simulation.run

    def stop_at_three(self, report):
        if self.plan.rules.cards["tau-macil"].cost == 3:
            raise KeyboardInterrupt
        return run(self, report)

    monkeypatch.setattr(Simulation, "run", stop_at_three)
    result = sweep("duel", **COST, values=[1, 2, 3])
    assert list(result.studies) == [1, 2]
    assert "partial result: 2 of 3 values" in result.summary()


@pytest.mark.compiled
def test_a_cluster_gives_the_same_sweep(monkeypatch):
    here = sweep("duel", **COST, values=[1, 2])
    monkeypatch.delattr(Simulation, "run")
    with local_cluster(1, processes=False) as local:
        there = sweep("duel", **COST, values=[1, 2], scheduler=local.scheduler_address)
    assert there.table.equals(here.table)
