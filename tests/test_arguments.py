"""Whatever a beginner passes to a public call, they get a result or a `TaulinorError`."""

import inspect
import typing
import warnings
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import taulinor
from taulinor import Game, Record, TaulinorError, widgets
from taulinor.design.tasks import TaskQueue
from taulinor.optimise.boards.clock import Clock
from taulinor.studies.batch_player import BatchPlayer

from .studies import in_blocks, plan_for

BOARD, RULES = taulinor.load_board("duel"), taulinor.load_rules()
SEATS = {"NW": "Tauredar", "SE": "Smaudim"}
STUDY = in_blocks(plan_for("duel"), {0: 1, 1: 1})
# The other classes are results, which only the suite builds.
BUILT = ("Field", "Game", "Reach", "Record", "Restriction")


def game():
    return Game(BOARD, RULES, SEATS, seed=1)


def sound():
    """A good value for each argument that has no default."""
    return {
        **dict.fromkeys(("study", "before", "after"), STUDY),
        "board": BOARD,
        "rules": RULES,
        "seats": SEATS,
        "game": game(),
        "players": 2,
        "path": "out.csv",
        "out": "out.pdf",
        "folder": "out",
        "source": "06-taunt",
        "name": "a1",
        "corner": "NW",
        "nation": "Tauredar",
        "card_id": "tau-turma",
        "field": "a1",
        "origin": "a1",
        "target": "b1",
        "action": "end",
        "text": "NW SE",
        "number": "start_gold",
        "changes": {},
        "table": {"map": "."},
        "position": {},
    }


ODD = [
    *(None, True, 0, -1, 2.5, float("nan"), 10**30, "", "no", "3", "b2", "standard", "a\0b", b"x"),
    *([], ["smau-dnag"], [("smau-dnag",)], [1, 2], {}, {"b2": 0}, {"NW": 3}, {1: None}, {"a"}),
    *(Path(), Path("x.toml"), np.int64(2), np.array([1, 2]), BOARD, RULES, STUDY, print, object()),
]


@cache
def calls():
    found = {
        name: getattr(taulinor, name)
        for name in taulinor.__all__
        if name.islower() or name in BUILT
    }
    found |= {name: getattr(widgets, name) for name in widgets.__all__}
    record = Record(game())
    for each in (
        *(BOARD, RULES, STUDY, game(), record, record.root, taulinor.Field()),
        *(taulinor.reach(BOARD), taulinor.load_bot("random", 1), taulinor.Suggestions((), "")),
    ):
        for name in (name for name in dir(type(each)) if name in vars(type(each))):
            if not name.startswith("_") and inspect.isroutine(getattr(each, name)):
                found[f"{type(each).__name__}.{name}"] = getattr(each, name)
    return found


class Accepted(BaseException):
    """The arguments have passed, and the long work would begin."""


@pytest.fixture(autouse=True)
def no_long_work(monkeypatch, tmp_path):
    def stop(*_, **__):
        raise Accepted

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(BatchPlayer, "__init__", stop)
    monkeypatch.setattr(Clock, "start", stop)
    monkeypatch.setattr("taulinor.studies.practising.Session", stop)
    monkeypatch.setattr("taulinor.studies.cluster._connected", stop)
    monkeypatch.setattr("taulinor.kit.printing.make_kit", stop)
    monkeypatch.setattr("taulinor.kit.printing.make_poster", stop)
    monkeypatch.setattr("taulinor.reports.report.report_page", stop)
    monkeypatch.setattr(TaskQueue, "add", lambda queue, task, **_: task)


def attempt(name, odd):
    call = calls()[name]
    known = sound()
    parameters = inspect.signature(call).parameters.values()
    needed = {p.name: known.get(p.name) for p in parameters if p.default is p.empty and p.kind < 2}
    needed |= {"number": known["number"]} if name == "sweep" else {}
    try:
        with warnings.catch_warnings(action="ignore"):
            call(**needed | odd)
    except (TaulinorError, Accepted):
        pass


def names_of(call):
    names = [name for name in inspect.signature(calls()[call]).parameters if name[0] != "_"]
    return [*names, "gold", "settings", "cards"]


@pytest.mark.slow
@pytest.mark.parametrize("call", calls())
@settings(derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_odd_arguments_never_raise_anything_else(call, data):
    odd = st.dictionaries(st.sampled_from(names_of(call)), st.sampled_from(ODD), max_size=2)
    attempt(call, data.draw(odd))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: taulinor.write_cards("cards.csv", RULES),
            r"path: .*RuleSet.*\(rules, path",
        ),
        (lambda: taulinor.print_kit(BOARD, RULES), r"out: must be text or a path, not a RuleSet"),
        (lambda: taulinor.balance(BOARD, locked=["smau-dnag"]), "locked: .* a pair of text"),
        (lambda: Record("06-taunt"), 'game: must be a Game, not "06-taunt"'),
        (lambda: BOARD.save(None), "path: must be text or a path, not None"),
        (lambda: BOARD.save(""), "this is a folder"),
        (lambda: BOARD.with_fields({"b2": 0}), "changes: .* a Field, text or None"),
        (lambda: taulinor.fairness(BOARD, game=100), 'Did you mean "games"'),
        (lambda: taulinor.fairness(), "missing a required argument: 'board'"),
    ],
)
def test_the_message_names_the_argument(call, message):
    with pytest.raises(TaulinorError, match=message):
        call()


def test_only_a_clear_yes_overwrites():
    Path("a.toml").write_text("mine")
    for no in ("no", "False", 0, None, np.False_, [False], 2):
        with pytest.raises(TaulinorError):
            BOARD.save("a.toml", overwrite=no)
    assert Path("a.toml").read_text() == "mine"
    for yes in (True, 1, np.True_):
        assert taulinor.load_board(BOARD.save("a.toml", overwrite=yes)) == BOARD


def test_the_types_that_calls_return_are_exported():
    for name in taulinor.__all__:
        if inspect.isfunction(call := getattr(taulinor, name)):
            result = typing.get_type_hints(call)["return"]
            for kind in typing.get_args(result) or [result]:
                assert kind.__name__ in taulinor.__all__ or "taulinor" not in kind.__module__
