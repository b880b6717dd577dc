"""Check that the suite installs with no compiler on every platform and Python that we claim.

    pip install -e ".[wheels]"
    python .ci/wheels.py

It asks pip's package index, and installs nothing. uv does the resolving, since pip's own
`--platform` still judges each "only on Windows" requirement by the computer that it runs on.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "Windows, x64": ("x86_64-pc-windows-msvc", PYTHONS),
    "macOS, Apple silicon": ("aarch64-apple-darwin", PYTHONS),
    "macOS, Intel": ("x86_64-apple-darwin", PYTHONS[:3]),
    "Linux, x64": ("x86_64-manylinux_2_28", PYTHONS),
    "Linux, ARM": ("aarch64-manylinux_2_28", PYTHONS),
}


def index_of_pip() -> dict[str, str]:
    """The environment in which uv asks the index that pip does."""
    command = [sys.executable, "-m", "pip", "config", "list"]
    settings = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = dict(re.findall(r"\.(index-url|cert)='(.*)'", settings)[::-1])  # variables come first
    names = {"index-url": "UV_DEFAULT_INDEX", "cert": "SSL_CERT_FILE"}
    return os.environ | {names[key]: value for key, value in found.items()}


def trouble(platform: str, python: str, environment: dict[str, str]) -> str:
    """Why the versions that pip would choose there do not all come as wheels; nothing if they do.

    Asking for wheels at once would step back to older versions, which `pip install` does not."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-config"]
    command += ["--no-python-downloads", "--python-platform", platform, "--python-version", python]
    chosen = ""
    for step in ([str(PROJECT)], ["-", "--no-deps", "--only-binary", ":all:"]):
        done = subprocess.run(
            command + step, input=chosen, capture_output=True, encoding="utf-8", env=environment
        )
        if done.returncode:
            return done.stderr
        chosen = done.stdout
    return ""


def main() -> int:
    """Print a line for each platform and Python, and fail if any lacks a wheel."""
    environment, failed = index_of_pip(), False
    for name, (platform, pythons) in PLATFORMS.items():
        for python in pythons:
            why = trouble(platform, python, environment)
            print(f"{name}, Python {python}: {why.strip() or 'all wheels'}", flush=True)
            failed |= bool(why)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
