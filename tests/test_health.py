"""Each measure of health, on a game so constrained that its answer is known."""

import dataclasses

import numpy as np
import pytest

import taulinor
from taulinor.bots.learned.networks import WEIGHTS_FILE, networks_of, read_weights
from taulinor.bots.observer import Tally, take_lead, watch_end
from taulinor.engine.jit.dual import blank
from taulinor.engine.jit.packing import pack
from taulinor.engine.records import NOBODY, Table
from taulinor.experiments.health import Health
from taulinor.reports.health import health_section
from taulinor.stats.intervals import ratio_of_batches
from taulinor.studies.plan import Plan


@pytest.fixture
def eager(monkeypatch):
    """A policy that recruits and attacks whenever it can, even where there is nothing to win."""
    weights = read_weights(WEIGHTS_FILE)
    for name in weights:
        if name.startswith("policy"):
            weights[name][:] = name in ("policy_hidden_bias", "policy_out")
    packed = pack(networks_of(weights))
    monkeypatch.setattr("taulinor.bots.compiled.packed_networks", lambda *styles: packed)


def watched(tokens, numbers=None, cards=None, **settings):
    """Every card alike, and no income: all that can happen is forced."""
    rules = taulinor.load_rules()
    alike = {"cost": 1, "strength": 1, "health": 1, "shield": 0, "ranged": False, "abilities": []}
    rules = rules.changed(
        cards={card: alike | (numbers or {}) | (cards or {}).get(card, {}) for card in rules.cards},
        nations={nation: {"abilities": []} for nation in rules.nations},
        settings={"start_gold": 1, "relief_gold": 0, "round_limit": 5} | settings,
    )
    return Health(Plan(taulinor.Board.from_map(tokens), rules), 1)


@pytest.mark.compiled
def test_two_warriors_who_cannot_meet(eager):
    health = watched("NW - - SE - .", start_gold=26, army_limit=1)
    values = health.measures["value"]
    assert (values["locked_hands"], values["short_of_wounds"], values["lead_changes"]) == (0, 0, 0)
    assert np.isnan(values["comebacks"])  # nobody ever wins
    assert (health.most_gold, values["short_of_gold"]) == (52, 1)
    # Of ten turns, the starter's field is held at the start of nine and the other of eight.
    assert list(health.fields["occupied"]) == pytest.approx([0.85, 0.85, 0])
    assert health.fields["blows"].sum() == 0
    assert health.cards["played"].sum() == pytest.approx(4)  # one warrior for each nation
    assert set(health.cards["survival"]) == {1}


@pytest.mark.compiled
def test_a_hand_is_locked_without_gold():
    assert watched("NW - - SE", start_gold=0).measures["value"]["locked_hands"] == 1


@pytest.mark.compiled
def test_an_exchange_of_blows(eager):
    # The second player strikes first: 11, 11, and then a killing 11.
    health = watched("NW - SE", {"strength": 11, "health": 20, "ranged": True})
    assert health.fields["blows"].sum() == pytest.approx(3)
    assert (health.most_wounds, health.measures["value"]["short_of_wounds"]) == (22, 1)
    cards = health.cards
    assert np.average(cards["damage"], weights=cards["played"]) == pytest.approx(16.5)
    assert np.average(cards["survival"], weights=cards["played"]) == pytest.approx(0.5)
    assert np.average(cards["kills"], weights=cards["played"]) == pytest.approx(0.5)


@pytest.mark.compiled
def test_whom_a_card_cannot_hurt():
    cards = {"smau-dnag": {"shield": 1}, "oron-macil": {"abilities": ["pierce"]}}
    immune = watched("NW SE", cards=cards).cards["cannot_hurt"]
    assert immune["tau-macil"] == ("smau-dnag",)
    assert immune["oron-macil"] == immune["smau-bolga"] == ()


def test_lead_changes_and_comebacks():
    tally, table = blank(Tally, leader=NOBODY), blank(Table)
    for side in (0, 0, 1, 1):
        take_lead(tally, side)
    tally.fell_behind[0], table.state.winning_side = True, 0
    watch_end(table, tally)
    assert (tally.lead_changes, tally.comebacks) == (2, 1)


@pytest.mark.compiled
def test_a_lopsided_game_has_few_comebacks_and_an_even_one_has_more():
    even = Plan(taulinor.load_board("duel"), taulinor.load_rules())
    lopsided = dataclasses.replace(even, board=even.board.paint("b2", gold=9))
    few, more = (Health(plan, 1).measures.loc["comebacks"] for plan in (lopsided, even))
    assert few["high"] < more["low"]


def test_batch_intervals_cover_the_truth():
    draws = np.random.default_rng(1).poisson(30, (1000, 5))
    bounds = np.array([ratio_of_batches(counts, [10] * 5) for counts in draws])
    assert 0.92 < ((bounds[:, 1] < 3) & (bounds[:, 2] > 3)).mean() < 0.98


@pytest.mark.compiled
def test_every_section_says_what_it_rests_on():
    plan = Plan(taulinor.load_board("duel"), taulinor.load_rules())
    sections = [health_section(Health(plan, 24), part) for part in ("cards", "board")]
    assert all(section.sentences and "95% intervals" in section.basis for section in sections)
    assert [len(section.pictures) for section in sections] == [0, 2]
