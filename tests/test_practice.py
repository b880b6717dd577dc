"""Practising one design: the call, its cache and file, and all that plays by a practice."""

import dataclasses
import json
import math
import random
import shutil

import numpy as np
import pytest

import taulinor
from taulinor import Practice, TaulinorError, fairness, practise
from taulinor.bots.learned.networks import SHAPES, WEIGHTS_FILE, networks_of, read_weights
from taulinor.bots.practice import session
from taulinor.bots.practice.experience import arena_of, gather
from taulinor.bots.practice.kernel import Method
from taulinor.bots.practice.model import arrays_of, weights_of
from taulinor.bots.practice.optimiser import Optimiser, random_weights
from taulinor.bots.styles import HARDEST_BOT, STYLES
from taulinor.cli import main
from taulinor.design.tasks import LOCK
from taulinor.engine.jit.packing import pack
from taulinor.engine.layout import layout_of
from taulinor.experiments.chances import chance_at
from taulinor.experiments.findings import is_stronger
from taulinor.studies import practices, practising
from taulinor.studies.batch_player import fixtures_of
from taulinor.studies.doubt import DISTANCES, measured_like
from taulinor.studies.plan import Plan, plan_of
from taulinor.widgets import PlayTable, StudyPanel

from .driving import SEATS, do, shown, start
from .test_bots import check_that_hidden_cards_are_not_read

compiled = pytest.mark.compiled

BOARD, RULES = taulinor.load_board("duel"), taulinor.load_rules()
SHIPPED = weights_of(read_weights(WEIGHTS_FILE))
BRIEF = {"effort": 0.002, "progress": False}


def made_up(arrays, board=BOARD):
    return Practice(
        weights_of(arrays), practices.marks_of(board, RULES), "Duel", "Standard", ("duel",)
    )


def shaken(seed=1):
    """The shipped networks, changed enough to play other games."""
    luck, weights = np.random.default_rng(seed), read_weights(WEIGHTS_FILE)
    return made_up({name: w * luck.normal(1, 0.05, w.shape) for name, w in weights.items()})


@pytest.fixture
def brief(monkeypatch):
    """Every practice takes a moment, and its networks are taken without a contest."""
    monkeypatch.setattr(session, "ROUNDS", 0.1)
    monkeypatch.setattr(practising, "USUAL_EFFORT", 1)
    monkeypatch.setattr(session.Session, "contest", lambda *_: session.Contest(0.6, 100, True))


@pytest.fixture
def lengths(monkeypatch, brief):
    """The length of each practice that is really played."""
    found = []

    def counted(arenas, start, seed, length, jobs):
        found.append(length)
        return session.Session(arenas, start, seed, length, jobs)

    monkeypatch.setattr(practising, "Session", counted)
    return found


@compiled
def test_networks_that_know_nothing_learn_to_beat_themselves():
    blank = dataclasses.replace(made_up(random_weights(np.random.default_rng(1))), tables=())
    practice = practise(BOARD, start=blank, effort=0.035, progress=False)
    study = fairness(BOARD, bot=blank, challenger=practice, games=96, progress=False)
    assert study.scores("role")["low"]["challenger"] > 0.5 and practice.score > 0.5
    assert f"{practice.score:.0%}" in repr(practice)


@compiled
def test_networks_that_got_worse_are_not_returned(monkeypatch):
    def ruin(self, gradients, rate):
        self.average |= random_weights(np.random.default_rng(1))

    monkeypatch.setattr(Optimiser, "step", ruin)
    practice = practise(BOARD, **BRIEF)
    assert practice.weights == SHIPPED and "nothing better" in repr(practice)


@compiled
def test_it_depends_on_the_seed_and_on_neither_the_jobs_nor_the_cache(brief):
    first = practise(BOARD, jobs=1, progress=False)
    shutil.rmtree(practices.folder())
    assert practise(BOARD, jobs=3, progress=False) == first != practise(BOARD, seed=1)
    assert first.weights != SHIPPED


@compiled
def test_it_is_cached_by_the_game_and_not_by_names_and_a_damaged_one_is_made_again(lengths):
    first = practise(BOARD, progress=False)
    renamed = practise(BOARD.renamed("Other"), RULES.changed(name="Mine"), tables="across")
    assert (renamed, renamed.board, renamed.rules, len(lengths)) == (first, "Other", "Mine", 1)
    (path,) = practices.folder().iterdir()
    path.write_bytes(path.read_bytes()[:-300])
    assert practise(BOARD, progress=False) == first and len(lengths) == 2
    assert practise(BOARD, RULES.changed(settings={"army_limit": 5})) != first


@compiled
def test_going_on_is_short_after_a_few_changes_and_whole_for_another_game(lengths):
    first = practise(BOARD, progress=False)
    after = practise(BOARD.paint("b2", gold=2).paint("c3", house=True), start=first, effort=2)
    practise("standard", start=first)
    practise(BOARD, start=dataclasses.replace(first, tables=("teams",)))
    assert lengths[1] < 0.4 and [lengths[0], *lengths[2:]] == [1, 1, 1]
    assert after.positions > first.positions


@compiled
def test_every_table_that_is_named_is_played(brief, monkeypatch):
    played = set()

    def watched(networks, arena, *rest):
        played.add((arena.players, arena.teams))
        return gather(networks, arena, *rest)

    monkeypatch.setattr(session, "gather", watched)
    practice = practise("standard", tables=["four", "teams", "duel"], progress=False)
    assert played == {(2, False), (4, True), (4, False)}
    assert practice.tables == ("duel", "teams", "four")


@compiled
def test_a_contest_between_equals_is_even_at_every_table():
    plans = [Plan(taulinor.load_board(), RULES, *table) for table in ((2,), (3,), (4, True))]
    layout, weights = layout_of(plans[0].board, RULES), read_weights(WEIGHTS_FILE)
    arenas = [arena_of(layout, p.players, p.teams, fixtures_of(p, layout)) for p in plans]
    contest = session.Session(arenas, weights, 0, 0.0005, 2).contest(weights)
    assert contest.score == pytest.approx(0.5) and contest.games == 8 * (2 + 3 + 2)


@compiled
def test_a_pushed_seat_tries_what_the_networks_would_not():
    """These networks never recruit, so only a push brings a warrior onto the board."""
    idle = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    idle["policy_hidden_bias"][0], idle["policy_out"][0] = 1, -3
    plan = Plan(BOARD, RULES.changed(settings={"round_limit": 8}))
    layout = layout_of(BOARD, plan.rules)
    arena = arena_of(layout, 2, False, fixtures_of(plan, layout))
    left, pushed = (
        gather(pack(networks_of(idle)), arena, Method(0, 0, aimed, 1, 1, 0), 1, 600)
        for aimed in (0, 1)
    )
    assert pushed.army_sizes.mean() > 3 * left.army_sizes.mean()


@compiled
def test_ctrl_c_gives_what_it_has_and_caches_nothing(brief, monkeypatch):
    rounds = session.Session.run

    def interrupted(self):
        yield next(rounds(self))
        raise KeyboardInterrupt

    monkeypatch.setattr(session.Session, "run", interrupted)
    practice = practise(BOARD, progress=False)
    assert practice.partial and practice.positions > 0 and practice.weights != SHIPPED
    assert "stopped early" in repr(practice) and not practices.folder().exists()
    with pytest.raises(KeyboardInterrupt):
        fairness(BOARD, bot="practised", progress=False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"effort": 0}, "effort"),
        ({"effort": math.nan}, "effort"),
        ({"tables": []}, "tables"),
        ({"tables": ["duell"]}, 'Did you mean "duel"'),
        ({"tables": ["teams"]}, "2 corners"),
        ({"seed": -1}, "seed"),
        ({"jobs": 0}, "jobs"),
        ({"start": "nowhere.practice"}, "nowhere.practice"),
    ],
)
def test_a_bad_argument_is_refused_before_any_wait(options, words):
    with pytest.raises(TaulinorError, match=words):
        practise(BOARD, **options)


def test_the_cache_drops_the_longest_unused_to_stay_within_its_bound(monkeypatch):
    practice = shaken()
    paths = [practices.path_for(practice.design, number) for number in range(3)]
    for path in paths[:2]:
        practices.keep(path, practice)
    monkeypatch.setattr(practices, "MAX_BYTES", 2.5 * paths[0].stat().st_size)
    assert practices.fetch(paths[0]) == practice
    practices.keep(paths[2], practice)
    assert [path.exists() for path in paths] == [True, False, True]


def test_its_file_holds_it_whole_and_any_damage_is_told(tmp_path):
    practice = dataclasses.replace(shaken(), score=0.7, games=100, positions=5, board='A "lake"')
    path = practice.save(tmp_path / "a.practice")
    assert dataclasses.astuple(taulinor.load_practice(path)) == dataclasses.astuple(practice)
    content, luck = path.read_bytes(), random.Random(1)
    for place in (luck.randrange(1_000, len(content) - 1_000) for _ in range(5)):
        path.write_bytes(content[:place] + bytes([content[place] ^ 4]) + content[place + 1 :])
        with pytest.raises(TaulinorError, match=r"a\.practice: .*partly copied"):
            taulinor.load_bot(path)


def test_one_with_other_networks_opens_but_does_not_play(tmp_path):
    older = dataclasses.replace(shaken(), weights=b"12", version=0).save(tmp_path / "a.practice")
    assert taulinor.load_practice(older).board == "Duel"
    with pytest.raises(TaulinorError, match="Practise again"):
        taulinor.load_bot(older)


@compiled
@pytest.mark.full_search
def test_the_practised_bot_is_a_short_search_on_the_designs_practice(lengths):
    study = fairness(BOARD, bot="practised", games=1, progress=False)
    practice = practise(BOARD)
    assert study.rows.equals(fairness(BOARD, bot=practice, games=1, progress=False).rows)
    assert not study.rows.equals(fairness(BOARD, bot="search:16", games=1).rows)
    assert study.rows.equals(fairness(BOARD, bot="practised:16", games=1).rows)
    game = taulinor.Game(BOARD, RULES, SEATS, seed=1)
    by_name, given = (
        taulinor.load_bot(each, 1).plan_turn(game) for each in ("practised", practice)
    )
    assert (by_name, study.bot, len(lengths)) == (given, "practised", 1)


@compiled
def test_a_sweep_practises_once_for_all_its_values(lengths):
    options = {"values": [16, 17], "games": 1, "bot": "practised", "progress": False}
    swept = taulinor.sweep(BOARD, number="gold_needed", **options)
    assert set(swept.table["bot"]) == {"practised"} and len(lengths) == 1


@compiled
def test_two_practices_meet_at_one_table():
    blank = made_up(random_weights(np.random.default_rng(1)))
    for bot, challenger, way in ((blank, shaken(), 1), (shaken(), blank, -1)):
        study = fairness(BOARD, bot=bot, challenger=challenger, games=1, progress=False)
        assert way * (study.scores("role")["score"]["challenger"] - 0.5) > 0.3


@compiled
def test_a_saved_study_is_extended_and_replayed_with_no_practice_at_hand(tmp_path, lengths):
    path, practice = tmp_path / "a.study", shaken()
    fairness(BOARD, bot=practice, games=24, save=path, progress=False)
    saved = taulinor.load_study(path)
    assert len(saved.replay(5).history) == saved.rows["actions"][5]
    extended = fairness(BOARD, bot="practised", games=48, save=path, progress=False)
    assert extended.rows.equals(fairness(BOARD, bot=practice, games=48, progress=False).rows)
    assert lengths == []
    with pytest.raises(TaulinorError, match="other weights"):
        fairness(BOARD, bot=shaken(2), games=72, save=path, progress=False)


@compiled
def test_it_reads_no_hidden_card():
    check_that_hidden_cards_are_not_read(("Tauredar", "Arzahag"), shaken())


@compiled
def test_the_commands_make_a_practice_and_play_by_it(tmp_path, capsys, brief):
    out = str(tmp_path / "duel.practice")
    assert main(["practise", "duel", "--out", out]) == 0
    assert f"--bot {out}" in capsys.readouterr().out
    assert main(["fairness", "duel", "--bot", out, "--games", "24", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    score = result["nations"]["Tauredar"]
    luck = max(score["high"] - score["score"], score["score"] - score["low"])
    distance = DISTANCES["practised"]["duel"]["nations"] / 100
    assert (result["bot"], score["doubt"]) == (
        "practised",
        pytest.approx(math.hypot(luck, distance)),
    )
    assert main(["practise", "duel", "--out", out]) == 2


@compiled
def test_the_hardest_opponent_moves_once_it_has_practised_and_goes_on_after_a_stroke(
    tmp_path, lengths
):
    table = PlayTable(BOARD, folder=tmp_path, seed=1)
    with LOCK:  # which holds the practice up
        start(table, se=HARDEST_BOT)
        do(table, "end-turn")
        assert table.record.game().turn == "SE" and "once it has practised" in shown(table)
    table.wait()
    assert table.record.game().turn == "NW" and "practis" not in shown(table)

    do(table, "new")
    start(table, se=HARDEST_BOT)
    assert "practis" not in shown(table)
    do(table, "new")
    table.board = BOARD.paint("b2", gold=1)
    with LOCK:
        start(table, se=HARDEST_BOT)
        do(table, "end-turn")
        do(table, "unpractised")
        assert table.record.game().turn == "NW" and "as the Hard bot until" in shown(table)
    table.wait()
    assert len(lengths) == 2 and lengths[1] < lengths[0] / 5


@compiled
def test_a_study_panel_practises_and_extends_by_that_practice(tmp_path, brief):
    panel = StudyPanel(BOARD, folder=tmp_path)
    panel.run()
    panel.wait()
    do(panel, "extend")
    panel.wait()
    assert (panel.study.bot, panel.study.games) == ("practised", 2 * 24)
    assert len(panel.study.replay(30).history) == panel.study.rows["actions"][30]


def test_chances_come_from_the_designs_practice_once_it_is_there():
    weights = arrays_of(shaken())
    weights["value_out"][:] = 0  # so that every position looks even
    root = taulinor.Record(taulinor.Game(BOARD, RULES, SEATS, seed=1)).root
    for practice in (made_up(weights, BOARD.paint("b2", gold=1)), made_up(weights)):
        assert chance_at(root).share != (0.5, 0.5)
        practices.keep(practices.path_for(practice.design, 0), practice)
    assert chance_at(root).share == (0.5, 0.5)


def test_only_a_longer_search_on_a_practice_checks_the_practised_bot():
    assert is_stronger(HARDEST_BOT, "practised") and is_stronger("practised", "search")
    assert not is_stronger("search:400", "practised") and not is_stronger("practised", "practised")


def test_every_built_in_bot_has_a_measured_distance():
    assert all(DISTANCES[bot]["duel"]["nations"] > 0 for bot in STYLES)


@pytest.mark.parametrize(
    ("bot", "like"),
    [
        ("search:5", "learned"),
        ("search:20", "quick-search"),
        ("search:400", "search"),
        (HARDEST_BOT, "practised"),
        ("practised:1", "learned"),
        (lambda seed: None, None),
        (shaken(), "practised"),
        (dataclasses.replace(shaken(), effort=0.5), "quick-search"),
        (dataclasses.replace(shaken(), partial=True), "quick-search"),
        (dataclasses.replace(shaken(), tables=("teams",)), "quick-search"),
        (made_up(arrays_of(shaken()), BOARD.paint("b2", gold=1)), "quick-search"),
    ],
    ids=range(11),
)
def test_only_a_whole_practice_of_the_design_earns_the_narrowest_doubt(bot, like):
    assert measured_like(plan_of(BOARD, RULES, 2, False, bot=bot)) == like
