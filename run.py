"""Set the suite up in a private environment beside this file, then use it.

python run.py              open the suite in JupyterLab
python run.py app          open it as one page, with no code in sight
python run.py test         run the tests; further arguments go to pytest
python run.py fairness …   any other `taulinor` command
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra: str) -> None:
    """Install the suite with this extra, unless that is already done for today's requirements."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / ("installed-" + name) for name in {"", extra}]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing the suite. This happens once, and takes a few minutes.", file=sys.stderr)
    print("Many technical lines follow; none of them needs an answer.\n", file=sys.stderr)
    project = f".[{extra}]" if extra else "."
    steps = {
        "Python could not make an environment. On Debian or Ubuntu, install python3-venv.": [
            *(sys.executable, "-m", "venv", str(ENVIRONMENT))
        ],
        "The installation failed; the reason is above. Check the connection and try again.": [
            *(str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", project)
        ],
    }
    for failure, command in steps.items():
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit(failure)
    for stamp in stamps:
        stamp.write_text(wanted)


def main() -> int:
    """Install if need be, and hand over to pytest or the `taulinor` command."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The suite needs Python 3.11 or newer; python.org has it.")
    arguments = sys.argv[1:]
    if not arguments or arguments[0] in ("--no-browser", "--port"):
        arguments.insert(0, "lab")
    testing = arguments[0] == "test"
    try:
        install("test" if testing else "")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to carry on.")
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    if testing:
        os.chdir(ROOT)
    command = [
        str(PYTHON),
        "-m",
        *(["pytest", "-n", "2", *arguments[1:]] if testing else ["taulinor", *arguments]),
    ]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
