import os
import shutil

import pytest

from tests.compiled import KERNELS, start_compiling

from .lab import Lab, chromium, find_chromium, served


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "Chromium was not found; install it, or set TAULINOR_CHROMIUM to its path"
        if os.environ.get("CI", "").lower() == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    start_compiling()
    for kernel in KERNELS:  # so that no test's patience is spent on the compile
        kernel.load()
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def running_lab(browser, tmp_path_factory):
    """One tab serves all the tests, since Lab is slow to load."""
    with served(tmp_path_factory.mktemp("lab"), games=144) as place:
        yield Lab(browser, *place)


@pytest.fixture
def lab(running_lab):
    yield running_lab
    running_lab.close_notebooks()
    for name in ("drafts", "unsaved-games", "bookmarks", "choices"):
        shutil.rmtree(running_lab.folder / ".taulinor" / name, ignore_errors=True)
