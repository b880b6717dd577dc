"""The playtests: the versions match the author's account, and measures and verdicts are right."""

import math
from dataclasses import replace

import numpy as np
import pytest

import taulinor
from taulinor.bots.styles import STYLES
from taulinor.experiments.playtests import claims, logbook, measures
from taulinor.experiments.playtests.chapters import CHAPTERS, chapter_named
from taulinor.experiments.playtests.chronicle import Chronicle, Outcome
from taulinor.experiments.playtests.claims import ABOVE, BELOW, WITHIN, Claim, Contestants, judge
from taulinor.experiments.playtests.trial import Run, Trial
from taulinor.experiments.playtests.versions import version_of_test
from taulinor.reports.playtests import trial_page
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.plan import Contender, Plan
from taulinor.widgets.playtests import Playtests

DUEL = {"NW": "Tauredar", "SE": "Smaudim"}
STRIP = taulinor.Board.from_map("NW NW H H P . . . . SE SE")


def facts(test):
    version = version_of_test(test)
    rules, cards, settings = version.rules, version.rules.cards, version.rules.settings
    tauredar, orontrim = rules.effect("tau-macil"), rules.effect("oron-macil")
    symmetric = taulinor.load_board("symmetric")
    return {
        "dnag": (cards["smau-dnag"].strength, cards["smau-dnag"].shield),
        "health": (cards["tau-turma"].health, cards["tau-macil"].health),
        "quinga": cards["tau-quinga"].strength,
        "tauredar": (tauredar.attacks, tauredar.steps),
        "orontrim": (orontrim.damage_multiplier, orontrim.least_damage),
        "houses": sum(field.house for field in version.board.fields.values()),
        "gold houses": {f.house for f in version.board.fields.values() if f.gold == 1},
        "swapped": sum(f.terrain != symmetric[n].terrain for n, f in version.board.fields.items()),
        "hand": min(settings.hand_limit, 15),
        "power": (settings.power_needed_duel, settings.power_needed),
        "relief": (settings.relief_card, settings.relief_gold),
        "army": min(settings.army_limit, 15),
    }


def test_the_versions_follow_the_authors_account():
    expected = {
        "dnag": (1, 2),
        "health": (2, 2),
        "quinga": 2,
        "tauredar": (2, 1),
        "orontrim": (1, 1),
        "houses": 11,
        "gold houses": {False},
        "swapped": 0,
        "hand": 15,
        "power": (3, 3),
        "relief": ("off", 0),
        "army": 15,
    }
    changes = {
        2: {"dnag": (1, 1), "health": (1, 1), "tauredar": (1, 2)},
        3: {"quinga": 1, "houses": 5, "swapped": 4},
        4: {"houses": 6, "gold houses": {True}, "dnag": (2, 1), "orontrim": (2, 0)},
        5: {"orontrim": (1, 1)},
        7: {"hand": 5, "power": (4, 3)},
        9: {"relief": ("no-house", 2)},
        11: {"army": 6},
    }
    for test in range(1, 13):
        expected |= changes.get(test, {})
        assert facts(test) == expected, test
    last, standard = version_of_test(12), taulinor.load_rules()
    assert last.rules.changed(name=standard.name, note=standard.note) == standard
    assert last.board.rows == taulinor.load_board().rows


def with_every_piece():
    rules = taulinor.load_rules("expansion").changed(settings={"later_gold": 2, "later_cards": 1})
    return Plan(taulinor.load_board(), rules, players=4)


@pytest.mark.parametrize("is_expansion", [False, True])
def test_a_chronicle_agrees_with_the_game_turn_by_turn(is_expansion):
    version = version_of_test(9)
    plan = with_every_piece() if is_expansion else Plan(version.board, version.rules, players=3)
    wanted = {"cast", "warrior-gold", "struck-back"} if is_expansion else set()
    games = (play_in_python(plan, number) for number in range(444, 480))
    played = next(game for game in games if wanted <= {event.kind for event in game.events})
    game = taulinor.Game(plan.board, plan.rules, played.seats, played.first, played.seed)
    seen, largest = [game.snapshot()], 0
    for action in played.history:
        game.play(action)
        owners = [each["owner"] for each in game.snapshot()["warriors"].values()]
        largest = max(largest, *map(owners.count, game.seats))
        if action.verb == "end" and game.ending in (None, "last-standing"):
            seen.append(game.snapshot())
    chronicle = Chronicle.of(played)
    assert chronicle.largest_army == largest
    for turn, snapshot in zip(chronicle.turns, seen, strict=True):
        player = snapshot["players"][snapshot["turn"]]
        owners = [each["owner"] for each in snapshot["warriors"].values()]
        assert (turn.round, turn.corner) == (snapshot["round"], snapshot["turn"])
        assert (turn.gold, turn.deck) == (player["gold"], player["deck"])
        assert sorted(turn.prices) == sorted(game.rules.cards[c].cost for c in player["hand"])
        assert (turn.army, turn.army + turn.rival_army) == (owners.count(turn.corner), len(owners))


@pytest.mark.compiled
@pytest.mark.parametrize("room", [logbook.MAX_EVENTS, 0], ids=["log", "log too short"])
def test_the_logbook_tells_the_same_games_as_python(monkeypatch, room):
    monkeypatch.setattr(logbook, "MAX_EVENTS", room)
    version = version_of_test(1)
    plan = Plan(version.board, version.rules, players=4, teams=True)
    book = logbook.Logbook(plan)
    for number in (0, 101):
        quick, checked = book.chronicle(number), Chronicle.of(play_in_python(plan, number))
        assert (quick.turns, quick.met, quick.hurt) == (checked.turns, checked.met, checked.hurt)
        assert list(quick.outcome.winners) == list(checked.outcome.winners)


def scripted(tauredar=(), smaudim=(), macil=None, dnag=None, rounds=6, **settings):
    """A game on the strip, with decks of Macil and of Dnag alone. Each side's script is its turns,
    after which it passes."""
    cards = {
        card: {"copies": 0} for card in ("tau-turma", "tau-quinga", "smau-bolga", "smau-dorjar")
    }
    plain = {"copies": 10, "cost": 1, "strength": 2, "health": 1, "shield": 0}
    cards |= {"tau-macil": plain | (macil or {}), "smau-dnag": plain | (dnag or {})}
    usual = {"relief_card": "off", "relief_gold": 0, "hand_limit": 60, "army_limit": 40}
    rules = taulinor.load_rules().changed(
        cards=cards, settings=usual | {"round_limit": rounds} | settings
    )
    game, scripts = (
        taulinor.Game(STRIP, rules, DUEL, "NW", 1),
        {"NW": [*tauredar], "SE": [*smaudim]},
    )
    while not game.ending:
        turn = scripts[game.turn].pop(0) if scripts[game.turn] else ""
        for action in [*filter(None, turn.split(", ")), "end"]:
            game.play(action)
    return Chronicle.of(game)


MARCH = ["recruit tau-macil b1, move b1 d1", "move d1 f1", "move f1 h1"]
CHARGE = [*MARCH, "move h1 i1, attack i1 j1"]
GUARD = ["recruit smau-dnag j1"]


def test_a_card_is_unhurt_only_where_somebody_got_to_it():
    assert measures.never_wounded(scripted(CHARGE, GUARD, dnag={"shield": 2}), "smau-dnag") == 1
    wounded = scripted(CHARGE, GUARD, dnag={"shield": 1})
    assert measures.never_wounded(wounded, "smau-dnag") == 0
    assert math.isnan(measures.never_wounded(wounded, "smau-dnag", attacker="tau-turma"))
    assert measures.never_wounded(wounded, "tau-macil") == 1  # the Dnag stood by, and never struck
    assert math.isnan(measures.never_wounded(scripted(MARCH, GUARD), "smau-dnag"))


def test_decks_are_drawn_when_both_are_empty():
    # A house gives the last two cards in rounds 2 and 3; the other deck was dealt whole.
    def game(rounds, dnags=4):
        return scripted(MARCH[:1], GUARD, {"copies": 6}, {"copies": dnags}, rounds)

    assert [measures.decks_drawn(game(rounds), 0.5) for rounds in (4, 5)] == [0, 1]
    assert [measures.decks_drawn(game(rounds), 1) for rounds in (2, 3)] == [0, 1]
    assert measures.decks_drawn(game(9, dnags=5), 1) == 0


def test_shortage_and_spare_gold_are_shares_of_turns():
    # Smaudim play their one card in the first of four rounds, and have 6 gold left.
    game = scripted([], GUARD, {"cost": 3}, {"cost": 1}, 4, start_hand=1, start_gold=7)
    assert measures.turns_without_cards(game) == 3 / 8
    assert measures.turns_with_spare_gold(game) == 4 / 8
    spent = scripted([], GUARD, dnag={"copies": 1}, rounds=4, start_hand=1)
    assert measures.turns_without_cards(spent) == 0  # no house could help an empty deck


def test_the_early_drawer_is_the_one_on_a_house():
    game = scripted(MARCH[:1], GUARD)
    for winners, points in ((["NW"], 1), (["SE"], 0), ([], 0.5)):
        game.outcome = replace(game.outcome, winners=winners)
        assert measures.early_drawer_wins(game) == points
    assert math.isnan(measures.early_drawer_wins(scripted([], GUARD)))
    assert math.isnan(measures.early_drawer_wins(scripted(MARCH[:1], GUARD, rounds=4)))


@pytest.mark.parametrize(
    ("dnag", "settings", "expected"),
    [
        ({}, {"start_hand": 1}, (1, 1, 0)),
        ({"copies": 1}, {"start_hand": 1}, (0, 1, 0)),
        ({"cost": 5}, {}, (0, 0, 1)),
        ({}, {}, (0, 0, 0)),
        ({}, {"start_hand": 1, "relief_card": "no-house"}, (0, 0, 0)),
        ({"shield": 2}, {"start_hand": 1}, (0, 0, 0)),  # no cards, but not cornered
    ],
)
def test_starving_needs_a_cornered_player(dnag, settings, expected):
    game = scripted(CHARGE, GUARD, dnag=dnag, **settings)
    wants = measures.cut_off_from_deck, measures.starved_of_cards, measures.starved_of_gold
    assert tuple(want(game) for want in wants) == expected


def test_an_army_is_large_from_the_seventh_warrior():
    game = scripted()
    for size, large in ((6, 0), (7, 1)):
        game.largest_army = size
        assert measures.large_army(game) == large


def test_wins_count_for_a_nation_or_for_partners():
    seats = {"NW": "A", "NE": "B", "SE": "C", "SW": "D"}
    won = Outcome(seats, "NE", ["NW", "SE"], "power", challenger="SE")
    assert [measures.nation_wins(won, side) for side in (("A", "C"), ("D", "B"))] == [1, 0]
    assert math.isnan(measures.nation_wins(won, ("A", "B")))
    assert (measures.starter_wins(won), measures.challenger_wins(won)) == (0, 1)
    stalled = Outcome(seats, "NE", [], "unfinished", sides=4)
    assert measures.nation_wins(stalled, ("B",)) == 0.25
    assert (measures.unfinished(stalled), measures.unfinished(won)) == (1, 0)


def games(percent):
    return (np.arange(1000) < 10 * percent).astype(float)


@pytest.mark.parametrize(
    ("before", "after", "finding", "cure"),
    [
        (90, 50, claims.REPRODUCES, claims.CURED),
        (90, 70, claims.REPRODUCES, claims.EASED),
        (90, 59, claims.REPRODUCES, claims.PERHAPS_CURED),
        (90, 90, claims.REPRODUCES, claims.NOT_CURED),
        (70, 90, claims.REPRODUCES, claims.WORSE),
        (90, 10, claims.REPRODUCES, claims.OVERSHOT),
        (90, 39, claims.REPRODUCES, claims.PERHAPS_CURED),
        (10, 61, claims.ABSENT, claims.PERHAPS_CURED),
        (50, 10, claims.ABSENT, claims.OVERSHOT),
        (50, 45, claims.ABSENT, claims.NOTHING_TO_CURE),
        (10, 50, claims.ABSENT, claims.NOTHING_TO_CURE),
        (61, 50, claims.UNCLEAR, claims.FINE_AFTER),
        (61, 61, claims.UNCLEAR, claims.UNCLEAR),
    ],
)
def test_verdicts_follow_from_the_intervals(before, after, finding, cure):
    claim = Claim("Too strong", "{}", Contestants(), (0.4, 0.6), (ABOVE,))
    verdict = judge(claim, games(before), games(after))
    assert (verdict.finding, verdict.cure) == (finding, cure)


def test_evenness_and_open_questions_need_the_whole_interval():
    def findings(*found):
        claim = Claim("", "{}", Contestants(), (0.4, 0.6), found)
        return [
            judge(claim, values).finding
            for values in (*map(games, (50, 59, 20)), games(0) * np.nan)
        ]

    unclear = claims.UNCLEAR
    assert findings(WITHIN) == [claims.REPRODUCES, unclear, claims.ABSENT, unclear]
    assert findings(BELOW, ABOVE) == [claims.ABSENT, unclear, claims.REPRODUCES, unclear]
    assert findings() == [claims.FINE, unclear, claims.AMISS, unclear]


@pytest.mark.compiled
def test_a_run_scores_a_matchup_as_a_fairness_study_does():
    version, claim = version_of_test(12), CHAPTERS["matchups"].claims[0]
    plan = Plan(version.board, version.rules, contender=Contender(STYLES["heuristic"]))
    run = Run(plan, claim.table, [claim], 48)
    run.play(lambda preparing: None)
    study = taulinor.fairness(
        version.board, version.rules, games=288, bot="heuristic", progress=False
    )
    assert run.values(claim).mean() == pytest.approx(study.matchups["score"][claim.table.nations])


@pytest.mark.compiled
def test_the_page_follows_the_games():
    def page(**settings):
        trial = Trial(chapter_named(10), STYLES["heuristic"], 48, 1, settings)
        trial.play()
        return repr(trial_page(trial))

    rich = page(start_hand=15, start_gold=99, gold_needed=999)
    assert "Armies pass six warriors: reproduces." in rich
    assert "His change cures it: the figure is then 0%" in rich
    assert "His change cures the problem." in rich.splitlines()[0]
    assert "48 games" in rich and "Rule-of-thumb bot" in rich and "no evidence" in rich
    assert "Armies pass six warriors: does not reproduce." in page(army_limit=6)


@pytest.mark.compiled
def test_an_interrupted_check_carries_on_to_the_same_answer(monkeypatch):
    whole, playtests = repr(Playtests().check(1, "learned", 24)), Playtests()
    measure, calls = Run._measure, []

    def interrupted(run, book, number):
        calls.append(number)
        if len(calls) == 31:
            raise KeyboardInterrupt
        return measure(run, book, number)

    monkeypatch.setattr(Run, "_measure", interrupted)
    with pytest.raises(KeyboardInterrupt) as stop:
        playtests.check(1, "learned", 24)
    assert stop.value._render_traceback_()[0].startswith("Stopped after 30 of 48 games")
    assert repr(playtests.check(1, "learned", 24)) == whole
    assert len(calls) == 49


def test_a_version_is_saved_without_losing_an_edit(tmp_path):
    playtests = Playtests()
    board, rules = playtests.save(6, tmp_path)
    assert taulinor.load_board(board) == playtests.board(5)
    assert taulinor.load_rules(rules) == playtests.rules(5)
    assert playtests.save(5, tmp_path) == [board, rules]
    rules.write_text("mine")
    board.unlink()
    with pytest.raises(taulinor.TaulinorError, match="already exists"):
        playtests.save(5, tmp_path)
    assert (rules.read_text(), board.exists()) == ("mine", False)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Playtests().check(13), "from 1 to 12"),
        (lambda: Playtests().check("team"), 'Did you mean "teams"'),
        (lambda: Playtests().check(1, games=0), "games: "),
        (lambda: Playtests().check(5, bot="random"), "keen on houses"),
        (lambda: Playtests(settings={"deth": "reach"}), 'Did you mean "death"'),
    ],
)
def test_bad_requests_are_explained(call, message):
    with pytest.raises(taulinor.TaulinorError, match=message):
        call()
