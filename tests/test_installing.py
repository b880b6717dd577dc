"""What `run.py` says before it installs, on computers that we do not have."""

from types import SimpleNamespace

import pytest

import run


def on(monkeypatch, system, machine, build, version):
    monkeypatch.setattr(
        run, "sys", SimpleNamespace(platform=system, version_info=version, exit=run.sys.exit)
    )
    monkeypatch.setattr(run, "platform", SimpleNamespace(machine=lambda: machine))
    monkeypatch.setattr(run, "sysconfig", SimpleNamespace(get_platform=lambda: build))
    try:
        run.require_suitable_python()
    except SystemExit as refusal:
        return refusal.code
    return "installs"


@pytest.mark.parametrize(
    ("computer", "answer"),
    [
        (("win32", "ARM64", "win-arm64", (3, 13)), "x64 Python"),
        (("win32", "AMD64", "win32", (3, 13)), "x64 Python"),
        (("win32", "ARM64", "win-amd64", (3, 13)), "installs"),
        (("darwin", "x86_64", "macosx-10.15-universal2", (3, 14)), "python3.13 run.py"),
        (("darwin", "x86_64", "macosx-10.13-universal2", (3, 13)), "installs"),
        (("darwin", "arm64", "macosx-10.15-universal2", (3, 14)), "installs"),
    ],
)
def test_a_python_that_lacks_wheels_is_told_which_to_get(computer, answer, monkeypatch):
    assert answer in on(monkeypatch, *computer)
