"""Set the suite up in a private environment beside this file, then use it.

python run.py              open the suite in JupyterLab
python run.py app          open it as one page, with no code in sight
python run.py test         run the tests; further arguments go to pytest
python run.py fairness …   any other `taulinor` command
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOG = ENVIRONMENT / "install.log"
OLDEST_PYTHON = (3, 11)
NEWEST_ON_INTEL_MACS = (3, 13)
# All that the one-time compile imports. These go first, so that it runs beside the rest.
FOR_THE_COMPILE = ("chardet", "filelock", "networkx", "numba", "numpy", "platformdirs", "tomlkit")
START_THE_COMPILE = "from taulinor.cli.opening import prepare_simulator; prepare_simulator()"


def worded(english: str, czech: str) -> str:
    """The suite's own translations cannot be read before it is installed."""
    return czech if os.environ.get("TAULINOR_LANG", "").lower().startswith("cs") else english


def require_suitable_python() -> None:
    """Stop with advice where a library that we need does not come ready-made."""
    is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    if is_intel_mac and sys.version_info[:2] > NEWEST_ON_INTEL_MACS:
        sys.exit(
            worded(
                "On an Intel Mac the suite needs Python 3.11, 3.12 or 3.13, because its "
                "compiler, Numba, is not made for a later one. Get 3.13 from python.org, and run: "
                "python3.13 run.py",
                "Na Macu s procesorem Intel sada potřebuje Python 3.11 až 3.13. Stáhněte si 3.13 "
                "z python.org a spusťte: python3.13 run.py",
            )
        )
    # Not `platform.machine()`, which names the processor even under an x64 Python.
    if sysconfig.get_platform() in ("win-arm64", "win32"):
        sys.exit(
            worded(
                "On Windows the suite needs the x64 Python, which runs on ARM computers too: "
                'some of its libraries are made for no other. Get the "Windows installer '
                '(64-bit)" from python.org, not the ARM64 or 32-bit one. Delete the folder .venv '
                'if there is one, and start run.py with that Python ("py --list" shows those that '
                "you have).",
                "Ve Windows sada potřebuje Python pro x64, který běží i na ARM. Stáhněte "
                "si z python.org „Windows installer (64-bit)“, smažte případnou složku .venv "
                "a spusťte run.py tímto Pythonem.",
            )
        )


def install(extra: str) -> None:
    """Install the suite with this extra, unless that is already done for today's requirements."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / ("installed-" + name) for name in {"", extra}]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    require_suitable_python()
    import tomllib  # not before the version of Python has been checked

    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    print(
        worded(
            "Installing the suite. This happens once, and takes a few minutes.",
            "Sada se instaluje. Děje se to jen jednou a trvá to několik minut.",
        ),
        file=sys.stderr,
    )
    ENVIRONMENT.mkdir(exist_ok=True)
    LOG.write_bytes(b"")
    run_step(
        worded("1 of 3: a place for it", "1 ze 3: místo pro sadu"),
        [sys.executable, "-m", "venv", str(ENVIRONMENT)],
        worded(
            "On Debian or Ubuntu, install python3-venv.",
            "V Debianu a Ubuntu nainstalujte python3-venv.",
        ),
    )
    advice = worded(
        "If they speak of the connection, check it and run the same command again.",
        "Jde-li o připojení, zkontrolujte je a spusťte příkaz znovu.",
    )
    run_step(
        worded("2 of 3: the simulator", "2 ze 3: simulátor"),
        pip + [n for n in needed if n.startswith(FOR_THE_COMPILE)],
        advice,
    )
    with LOG.open("ab") as log:  # if this fails, the first study starts it
        subprocess.call([PYTHON, "-c", START_THE_COMPILE], cwd=ROOT, stdout=log, stderr=log)
    run_step(
        worded("3 of 3: everything else", "3 ze 3: vše ostatní"),
        [*pip, "-e", f".[{extra}]" if extra else "."],
        advice,
    )
    for stamp in stamps:
        stamp.write_text(wanted)


def run_step(title: str, command: "list[str]", advice: str) -> None:
    """Run a command with its output in the log, and one line of progress on the screen."""
    began, line = time.monotonic(), worded(f"  Step {title}…", f"  Krok {title}…")
    print(line, end="", file=sys.stderr, flush=True)
    with LOG.open("ab") as log:
        process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        if sys.stderr.isatty():
            print(f"\r{line} {time.monotonic() - began:.0f} s", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    if process.returncode:
        last = "\n".join(LOG.read_text("utf-8", "replace").strip().splitlines()[-6:])
        failed = worded("That step failed, with the lines above.", "Tento krok selhal, viz výše.")
        sys.exit(f"\n{last}\n\n{failed} {advice} {worded('See also', 'Viz též')} {LOG}")


def main() -> int:
    """Install if need be, and hand over to pytest or the `taulinor` command."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            worded(
                "The suite needs Python 3.11 or newer; python.org has it.",
                "Sada potřebuje Python 3.11 nebo novější; je na python.org.",
            )
        )
    arguments = sys.argv[1:]
    if not arguments or arguments[0] in ("--no-browser", "--port"):
        arguments.insert(0, "lab")
    testing = arguments[0] == "test"
    try:
        install("test" if testing else "")
    except KeyboardInterrupt:
        sys.exit(
            worded(
                "\nStopped. Run the same command again to carry on.",
                "\nZastaveno. Pokračujete spuštěním téhož příkazu.",
            )
        )
    except OSError as error:
        sys.exit(
            worded(
                f"The suite cannot be installed in {ROOT} ({error.strerror}). Copy it elsewhere.",
                f"Do {ROOT} nelze sadu nainstalovat ({error.strerror}). Zkopírujte ji jinam.",
            )
        )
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
