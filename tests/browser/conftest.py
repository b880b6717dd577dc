import os
import shutil

import pytest

from .lab import Lab, chromium, find_chromium, served


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "Chromium was not found; install it, or set TAULINOR_CHROMIUM to its path"
        if os.environ.get("CI", "").lower() == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def running_lab(browser, tmp_path_factory):
    with served(tmp_path_factory.mktemp("lab"), games=2880) as place:
        yield browser, *place


@pytest.fixture
def lab(running_lab):
    tab = Lab(*running_lab)
    yield tab
    tab.close()
    shutil.rmtree(tab.folder / ".taulinor" / "drafts", ignore_errors=True)
