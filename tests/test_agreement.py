"""After any run of commands, every view of the app gives the same answer."""

import html
import re
import tempfile

import pytest
from hypothesis import HealthCheck, example, given, settings, strategies as st

from taulinor.design.tasks import LOCK
from taulinor.studies.summary import corners_verdict, nations_verdict, with_doubt
from taulinor.widgets.app import App

from .driving import do, offered, paint, shown

STEPS = {
    "gold": lambda app: paint(tab(app, "edit"), "b2"),
    "more gold": lambda app: paint(tab(app, "edit"), "b3"),
    "undo": lambda app: do(tab(app, "edit"), "undo"),
    "rename": lambda app: do(tab(app, "edit"), "rename", name="Mine"),
    "reopen": lambda app: do(app, "board", "duel"),
    "rules": lambda app: do(app, "rules", "reach"),
    "card": lambda app: do(tab(app, "cards"), "put", "cards/oron-macil/strength=9"),
    "table": lambda app: do(tab(app, "cards"), "table", "across"),
    "why": lambda app: do(tab(app, "edit"), "why", f"{app.design.tables[0]} corner"),
    "mend": lambda app: [
        do(page, "mend") for page in [tab(app, "fairness")] if offered(page, "mend")
    ],
    "wait": lambda app: app.design.wait(),
}


def tab(app, name):
    do(app, "app-tab", name)
    return app._pages[name]


def scores_on(markup):
    """Each label's figure as a designer reads it, wherever it has a scale."""
    rows = re.findall(r'data-label="([^"]+)".*?<b>(\d+%)</b><span[^>]*> (±\d+)', markup)
    return {(label, f"{score} {doubt}") for label, score, doubt in rows}


def check_agreement(app):
    edit, cards, fairness = (
        html.unescape(shown(tab(app, n))) for n in ("edit", "cards", "fairness")
    )
    if not (study := app._pages["fairness"].study):
        assert not scores_on(edit + cards + fairness)
        return
    assert (study.board, study.rules) == (app.board, app.rules)
    report = html.unescape(app._pages["fairness"].report().split("<h2", 1)[1])
    true = {
        (name, with_doubt(row))
        for t in (study.corners, study.nations)
        for name, row in t.iterrows()
    }
    assert scores_on(edit + cards) == true
    for page in (fairness, report):
        assert {pair for pair in scores_on(page) if pair[0] in dict(true)} <= true
    assert all(corners_verdict(study) in page for page in (edit, fairness, report, study.summary()))
    assert all(nations_verdict(study) in page for page in (cards, report, study.summary()))
    assert app.board.name in report


@pytest.mark.compiled
@settings(derandomize=True, deadline=None, max_examples=2, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(list(STEPS)), min_size=3, max_size=6))
@example(["gold", "why", "wait", "rename", "wait", "mend"])
def test_all_views_agree_after_any_commands(steps):
    with tempfile.TemporaryDirectory() as folder:
        with LOCK:  # so that no game of the standard board is played
            app = App(folder=folder)
            do(app, "board", "duel")
        try:
            for step in (*steps, "wait"):
                STEPS[step](app)
                with LOCK:  # no news may come between two views
                    check_agreement(app)
            assert app.design.assessment.final
        finally:
            app.close()
