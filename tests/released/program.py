"""A program written from the releases' manuals. Only an upgrade step of CHANGELOG.md changes it."""

import contextlib
import dataclasses
import io
import json

import taulinor
from taulinor import widgets
from taulinor.bots.styles import STYLES, scaled
from taulinor.cli import main
from taulinor.geometry.measures import MEASURES, Measure


def boards_rules_and_games(folder):
    board = taulinor.load_board("duel").with_fields({"c3": taulinor.Field(gold=3)}).renamed("Mine")
    assert taulinor.load_board(board.save(folder / "mine.toml"))["c3"].gold == 3
    assert taulinor.new_board("rectangle", 5, 5).graph.number_of_nodes() > 20
    assert [p for p in taulinor.check(board, "standard", 4) if p.unplayable]
    rules = taulinor.load_rules("standard").changed(cards={"smau-dnag": {"cost": 5}})
    sheet = taulinor.write_cards(rules, folder / "cards.csv", lang="cs")
    assert taulinor.read_cards(sheet, "standard").cards["smau-dnag"].cost == 5
    assert taulinor.load_rules(rules.save(folder / "rules.toml")) == rules

    game = taulinor.Game(board, rules, {"NW": "Tauredar", "SE": "Smaudim"}, "NW", 1)
    for action in taulinor.load_bot("heuristic", seed=1).plan_turn(game):
        game.play(action)
    game.play(taulinor.Action("end"))
    assert (game.turn, game.snapshot()["round"]) == ("NW", 2)
    record = taulinor.Record(game, "Two turns")
    record.main_line()[1].comment = "First."
    again = taulinor.load_record(record.save(folder / "two.game"))
    assert again.main_line()[1].comment == "First."
    assert again.game().snapshot() == game.snapshot()

    assert all(isinstance(measure, Measure) for measure in MEASURES.values())
    assert set(MEASURES) <= set(taulinor.reach(board).corners.columns)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main(["check", "duel", "--rules", "reach", "--players", "2", "--json"]) == 0
    assert json.loads(printed.getvalue())["reach"]["NW"]["Tauredar"]["a1"] == 0


def studies(folder):
    usual = STYLES["heuristic"]
    greedy = dataclasses.replace(usual, name="greedy", weights=scaled(usual.weights, {"gold": 2}))
    options = {"games": 48, "bot": "heuristic", "seed": 3, "jobs": 1, "progress": False}
    study = taulinor.fairness("duel", save=folder / "a.study", **options)
    assert taulinor.load_study(folder / "a.study").to_dict() == study.to_dict()
    assert study.replay(5).ending == study.rows["ending"][5]
    other = taulinor.fairness("duel", "reach", **options)
    assert taulinor.compare(study, other)["paired"].all()
    contest = taulinor.fairness("duel", challenger=greedy, **options)
    assert contest.scores("role")["games"]["challenger"] == 48
    usual, check = (taulinor.fairness("duel", games=24, **bot) for bot in ({}, {"bot": "search"}))
    assert "finding" in taulinor.findings(usual, check).columns
    assert taulinor.chart(study, "corners").data
    assert taulinor.write_report(study, folder / "report.html").stat().st_size


def notebook(folder):
    editor = widgets.Editor("duel", "standard", folder=folder)
    editor.board = editor.board.with_fields({"c3": taulinor.Field(gold=3)})
    workshop = widgets.CardWorkshop("reach", editor, folder=folder)
    editor.rules = workshop
    workshop.rules = workshop.rules.changed(settings={"gold_needed": 12})
    assert editor.rules.settings.gold_needed == 12
    explorer = widgets.ReachExplorer(editor, workshop, folder=folder)
    assert explorer.board == editor.board

    panel = widgets.StudyPanel(editor, workshop, folder=folder)
    assert panel.study is None
    study = panel.run()
    assert study is panel.study
    assert study.board["c3"].gold == 3
    dashboard = widgets.Dashboard(editor, folder=folder)
    dashboard.study = study
    assert dashboard.study.games == study.games

    stepper = widgets.Stepper("06-taunt", folder=folder)
    assert stepper.record.main_line()[-1].action
    stepper.record = taulinor.Record(study.replay(0))
    assert stepper.record.game().ending
    table = widgets.PlayTable(editor, workshop, folder=folder, seed=1)
    assert widgets.Playtests(seed=1).rules(1).cards
    for widget in (table, stepper, dashboard, panel, explorer, workshop, editor):
        widget.close()
