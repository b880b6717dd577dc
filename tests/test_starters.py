"""The files that start the app by a double click."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.skipif(os.name == "nt", reason="a shell script")
@pytest.mark.parametrize("has_python", [True, False])
def test_the_mac_starter_runs_the_app_or_says_where_to_get_python(tmp_path, has_python):
    folder, programs = tmp_path / "Mé hry", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    starter = shutil.copy(ROOT / "Start Taulinor.command", folder)
    (folder / "run.py").write_text("import sys; print('run', *sys.argv[1:])")
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    (programs / "python3").symlink_to(sys.executable if has_python else shutil.which("false"))
    ran = subprocess.run([starter], env={"PATH": str(programs)}, input=b"\n", capture_output=True)
    assert (ran.returncode == 0, ran.stdout == b"run app\n") == (has_python, has_python)
    assert (b"python.org" in ran.stdout) != has_python


def test_the_windows_starter_has_the_line_ends_that_its_labels_need():
    content = (ROOT / "Start Taulinor.bat").read_bytes()
    assert content.count(b"\n") == content.count(b"\r\n") and b"run.py app" in content
