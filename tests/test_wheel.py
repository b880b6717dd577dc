"""A wheel carries everything, and works away from the checkout."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent

SESSION = """
import json, pathlib, sys
sys.path.insert(0, "site")
import taulinor, taulinor.widgets
from taulinor.workspace.folder import set_up
set_up(pathlib.Path("designs"))
print(json.dumps([taulinor.__file__, taulinor.check("standard"), taulinor.load_rules().name]))
"""


@pytest.mark.slow
def test_the_wheel_sets_up_a_designers_folder(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    output = subprocess.check_output([sys.executable, "-c", SESSION], cwd=tmp_path)
    package, problems, rules = json.loads(output)
    assert "site" in Path(package).parts
    assert (problems, rules) == ([], "Standard")
    for pattern, folder in (("*.ipynb", "notebooks"), ("boards/*.toml", ".")):
        copied = {path.name for path in (tmp_path / "designs").glob(pattern)}
        assert copied == {path.name for path in (ROOT / folder).glob(pattern)} != set()
