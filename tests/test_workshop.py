"""The card workshop, driven by the commands that a browser would send."""

import dataclasses
import threading

import pytest

from taulinor import Game, load_board, load_rules
from taulinor.optimise.cards.result import Balancing
from taulinor.storage.cards.card_sheet import sheet_bytes
from taulinor.studies.simulation import Simulation
from taulinor.widgets.core.commands import Command
from taulinor.widgets.workshop.workshop import CardWorkshop

from .driving import PATIENCE, do, notice, press, shown
from .guards import caught

STANDARD = load_rules()
SHIELD = "cards/smau-dnag/shield"
TAG = "<img src=x onerror=alert(1)>"


@pytest.fixture
def workshop(tmp_path):
    return CardWorkshop(board="duel", folder=tmp_path)


def type_in(workshop, place, text):
    do(workshop, "type", place, **{place: text})


def test_an_edit_shows_in_the_table_and_is_undone(workshop):
    type_in(workshop, SHIELD, " 9 ")
    assert "Smau gyd Dnag is unkillable" in shown(workshop)
    do(workshop, "undo")
    assert workshop.rules == STANDARD
    do(workshop, "redo")
    assert workshop.rules.cards["smau-dnag"].shield == 9


def test_a_number_is_the_authors_only_while_it_has_his_value(workshop):
    do(workshop, "card", "smau-dnag")
    assert shown(workshop).count("tl-stated") == 2
    do(workshop, "step", f"{SHIELD}=1")
    assert shown(workshop).count("tl-stated") == 1
    do(workshop, "step", f"{SHIELD}=-1")
    assert workshop.rules == STANDARD


def test_a_bad_value_is_explained_and_changes_nothing(workshop):
    type_in(workshop, SHIELD, "lots")
    assert "Smau gyd Dnag: shield must be a whole number from 0 to 99" in notice(workshop)
    type_in(workshop, "nations/smaudim/name", "Tauredar")
    assert "each nation needs its own" in notice(workshop) and caught()
    assert workshop.rules == STANDARD
    do(workshop, "put", "settings//ranged_blocked=True")
    assert (notice(workshop), workshop.rules.settings.ranged_blocked) == ("", True)


def test_a_fifth_nation_with_a_leader_can_be_played_and_removed(workshop):
    do(workshop, "add-nation", name="Skřeti")
    do(workshop, "toggle", "nations/skreti/abilities=speed")
    do(workshop, "add-card", "leader")
    rules = workshop.rules
    deck = rules.deck("Skřeti")
    assert (len(deck), deck.count("skreti-leader")) == (16, 1)
    assert rules.effect("skreti-leader").steps == 2
    game = Game(
        load_board("standard"), rules, {"NW": "Skřeti", "SE": "Smaudim"}, first="NW", seed=1
    )
    assert any(str(action).startswith("recruit skreti-") for action in game.legal_actions())
    do(workshop, "remove-card")
    assert len(workshop.rules.deck("Skřeti")) == 15
    do(workshop, "remove-nation", "skreti")
    assert workshop.rules == STANDARD


def test_names_stay_text_on_every_page(workshop):
    type_in(workshop, "cards/tau-turma/name", TAG)
    type_in(workshop, "nations/tauredar/name", TAG + "{x}")
    for page in ("cards", "nations", "balance"):
        do(workshop, "page", page)
        assert "&lt;img" in shown(workshop) and "<img" not in shown(workshop)
        assert notice(workshop) == ""


def test_unsaved_work_is_offered_back_and_a_changed_file_is_asked_about(workshop, tmp_path):
    do(workshop, "save-as", name="Mine")
    type_in(workshop, SHIELD, "7")
    path = tmp_path / "rules" / "mine.toml"
    theirs = STANDARD.renamed("Theirs")
    theirs.save(path, overwrite=True)

    workshop.close()
    later = CardWorkshop(folder=tmp_path)
    press(later, "drafts")
    assert "Smau gyd Dnag: shield 1 becomes 7." in shown(later)
    press(later, "resume")
    do(later, "save")
    assert "mine.toml has changed on disk" in notice(later)
    assert load_rules(path) == theirs
    do(later, "overwrite")
    assert load_rules(path) == workshop.rules
    assert notice(CardWorkshop(folder=tmp_path)) == ""


def test_a_typed_rule_set_keeps_its_comments_and_base_through_a_draft(tmp_path):
    STANDARD.renamed("Base").save(tmp_path / "rules" / "base.toml")
    path, typed = tmp_path / "rules" / "typed.toml", '# Mine.\nformat = 1\nbase = "base.toml"\n'
    path.write_text(typed)
    type_in(CardWorkshop(path, folder=tmp_path, reopen=True), SHIELD, "7")
    do(CardWorkshop(path, folder=tmp_path, reopen=True), "save")
    assert path.read_text().startswith(typed) and len(path.read_text().splitlines()) < 10
    assert load_rules(path).cards["smau-dnag"].shield == 7


def test_an_uploaded_sheet_is_one_step_and_a_bad_one_is_none(workshop):
    workshop.dispatch(Command("upload", "karty.csv", {}, b"name;cost\nTau di Macil;x"))
    assert "karty.csv: cell B2 (cost)" in notice(workshop) and caught()
    changed = STANDARD.changed(cards={"tau-macil": {"cost": 9}})
    workshop.dispatch(Command("upload", "karty.xlsx", {}, sheet_bytes(changed, ".xlsx")))
    assert workshop.rules == STANDARD and "Tau di Macil: cost 2 becomes 9." in notice(workshop)
    press(workshop, "apply-upload")
    assert workshop.rules == changed
    do(workshop, "undo")
    assert workshop.rules == STANDARD


def test_an_upload_removes_cards_only_by_its_second_button(workshop):
    upload = Command("upload", "cards.csv", {}, b"name,cost\nTau di Macil,7")
    workshop.dispatch(upload)
    do(workshop, "apply-upload")
    assert workshop.rules == STANDARD.changed(cards={"tau-macil": {"cost": 7}})
    workshop.dispatch(upload)
    assert "Remove the 2 cards not in the sheet" in notice(workshop)
    do(workshop, "apply-upload", "remove")
    assert set(workshop.rules.deck("Tauredar")) == {"tau-macil"}


def test_an_upload_tells_what_it_passes_over_and_fits_only_the_rules_it_was_read_for(workshop):
    sheet = b"id,name,cost,Art\ntau-macil,Guard,2,sword.png"
    workshop.dispatch(Command("upload", "cards.csv", {}, sheet))
    for words in (
        "is renamed Guard",
        "kept unless you remove them: Tau di Turma",
        "cards.csv: cell D1: the column",
    ):
        assert words in notice(workshop)
    do(workshop, "put", f"{SHIELD}=9")
    do(workshop, "apply-upload")
    assert "changed since" in caught() and workshop.rules.cards["smau-dnag"].shield == 9


@pytest.mark.compiled
def test_a_sweep_offers_its_values_until_other_rules_change(workshop):
    do(workshop, "page", "balance")
    do(workshop, "dial", subject="smau-dnag", number="shield", values="", table="duel")
    do(workshop, "sweep", values="0, 9")
    workshop._wait()
    assert workshop.rules == STANDARD
    do(workshop, "put", f"{SHIELD}=9")
    assert "Set the shield of Smau gyd Dnag to" in shown(workshop)
    do(workshop, "put", "settings//death=reach")
    assert "have changed since" in shown(workshop) and "data-chart" not in shown(workshop)
    do(workshop, "undo")
    assert "data-chart" in shown(workshop)
    do(workshop, "board", "symmetric")
    assert "have changed since" in shown(workshop) and "data-chart" not in shown(workshop)


@pytest.mark.compiled
def test_a_cancelled_sweep_keeps_the_values_played(workshop, monkeypatch):
    run, reached, cancelled = Simulation.run, threading.Event(), threading.Event()

    def wait_at_three(self, report):
        if self.plan.rules.cards["tau-turma"].cost == 3:
            reached.set()
            cancelled.wait(PATIENCE)
        return run(self, report)

    monkeypatch.setattr(Simulation, "run", wait_at_three)
    do(workshop, "page", "balance")
    do(workshop, "sweep", values="1 2 3 4")
    assert reached.wait(PATIENCE) and "Trying 3 (value 3 of 4)" in shown(workshop)
    press(workshop, "stop")
    cancelled.set()
    workshop._wait()
    assert "partial result: 2 of 4 values" in shown(workshop)
    assert "<progress" not in shown(workshop)


@pytest.mark.compiled
def test_a_cluster_address_is_used(workshop, monkeypatch):
    asked = []

    def cluster(plan, games, address, earlier):
        asked.append(address)
        return Simulation(plan, games)

    monkeypatch.setattr("taulinor.studies.runner.ClusterSimulation", cluster)
    do(workshop, "sweep", values="17 18", scheduler=" my-cluster ")
    workshop._wait()
    assert asked == ["my-cluster"] * 2


@pytest.mark.compiled
def test_balancing_gets_the_locks_and_is_applied_in_one_step(workshop, monkeypatch):
    dearer, given = STANDARD.changed(cards={"tau-macil": {"cost": 9}}), []

    def propose(plans, judge, run, locked, games, **options):
        given.append(locked)
        studies = (judge(dataclasses.replace(plans[0], rules=r), "…") for r in (STANDARD, dearer))
        yield Balancing(*studies, confirmed=True)

    monkeypatch.setattr("taulinor.design.jobs.balance_steps", propose)
    do(workshop, "page", "balance")
    do(workshop, "lock", "smau-dnag/shield")
    do(workshop, "lock", "smau-dnag/cost")
    do(workshop, "balance")
    workshop._wait()
    assert {number for card, number in given[0] if card == "smau-dnag"} == {"strength", "cost"}
    assert "becomes 9." in shown(workshop) and "duels, Practised bot)" in shown(workshop)

    type_in(workshop, SHIELD, "5")
    do(workshop, "apply")  # it would lose that edit
    assert workshop.rules.cards["smau-dnag"].shield == 5
    do(workshop, "undo")
    do(workshop, "apply")
    assert workshop.rules == dearer
    do(workshop, "undo")
    assert workshop.rules == STANDARD
