"""The pytest plugin of every test and notebook.

An error that a widget catches fails the test, unless the test claims it with `caught`. A test
without the marker `compiled` finds the simulator for ever unbuilt.
"""

import os
import runpy
import tempfile
import threading
import uuid
from functools import partial
from pathlib import Path

import pytest

from taulinor.bots.styles import STYLES

TESTS = Path(__file__).parent
TIERS = ("compiled", "browser", "slow")

_FULL_SEARCH = STYLES["practised"]  # before startup.py shortens it
_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
_LOG = Path(_folder.name, "errors.log")


def caught():
    """The errors that widgets have caught since this was last asked, here or in a kernel."""
    with _LOG.open("a+", encoding="utf-8") as log:
        log.seek(0)
        text = log.read()
        log.truncate(0)
    return text


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests without a marker")


def pytest_configure(config):
    # Kernels inherit this environment.
    os.environ.setdefault("TAULINOR_GAMES", "144")
    os.environ.pop("TAULINOR_LANG", None)
    os.environ |= {"TAULINOR_TEST_LOG": str(_LOG), "PYTHONSTARTUP": str(TESTS / "startup.py")}
    runpy.run_path(os.environ["PYTHONSTARTUP"])
    if config.getoption("quick"):
        config.option.markexpr = f"not ({' or '.join(TIERS)})"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(TESTS / "browser"):
            item.add_marker("browser")
        if item.path.suffix == ".ipynb" or item.get_closest_marker("browser"):
            item.add_marker("compiled")
        if item.path.suffix == ".ipynb":
            item.compare_outputs = partial(_shows_the_same, item)


def _shows_the_same(cell, now, saved):
    """nbval's comparison, of what a reader sees rather than of every byte."""
    from tests.notebooks import REMAKE, shown

    now, saved = shown(now), shown(saved)
    cell.comparison_traceback = ["Saved:", *saved, "Now:", *now, REMAKE]
    return now == saved


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        result = yield
    finally:
        errors = caught()
        print(errors, end="")
    if errors:
        pytest.fail(f"A widget caught an error:\n{errors}", pytrace=False)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Around the fixtures too, whatever their scope."""
    from taulinor.engine.jit.compiler import Kernel

    with pytest.MonkeyPatch.context() as patch:
        if item.get_closest_marker("full_search"):
            patch.setitem(STYLES, "practised", _FULL_SEARCH)
        if not item.get_closest_marker("previews"):
            patch.setattr("taulinor.design.previewing._STAGES", ())
        if not item.get_closest_marker("compiled"):
            patch.setattr(Kernel, "is_built", False)
            patch.setattr(Kernel, "build_in_background", lambda kernel: None)
            patch.setattr(Kernel, "load", _never_built)
        return (yield)


def _never_built(kernel, waiting=lambda: None):
    if threading.current_thread() is threading.main_thread():
        pytest.fail("This test needs the marker `compiled`.")
    while True:  # a widget's task, until the widget closes
        waiting()
        threading.Event().wait(0.01)


@pytest.fixture(autouse=True)
def _own_practices(monkeypatch, tmp_path_factory):
    """Each test starts with no practice in the cache, and the default bot's takes a moment."""
    monkeypatch.setattr("taulinor.studies.practising.USUAL_EFFORT", 0.002)
    folder = tmp_path_factory.getbasetemp() / f"practices-{uuid.uuid4().hex}"
    monkeypatch.setattr("taulinor.studies.practices.folder", lambda: folder)


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    """A language that one test sets does not reach the next."""
    monkeypatch.setattr("taulinor.language._chosen", "")


@pytest.fixture(autouse=True)
def _widgets_close(monkeypatch):
    """No widget's work runs on into the next test, nor past this one's patches."""
    yield
    from ipywidgets.widgets.widget import _instances

    for widget in list(_instances.values()):
        widget.close()
