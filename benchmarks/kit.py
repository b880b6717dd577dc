"""The wait for the print-and-play kit: python -m benchmarks.kit (a few seconds)."""

import subprocess
import sys
import tempfile
from pathlib import Path

import taulinor
from benchmarks.report import begin, figure, timed
from taulinor.kit.order import Order
from taulinor.kit.printing import make_kit


def command(*arguments: object) -> tuple[float, int]:
    """Seconds taken in a fresh process, so that the imports count, and the exit code."""
    words = [sys.executable, "-m", "taulinor", "print", *map(str, arguments)]
    seconds, done = timed(lambda: subprocess.run(words, capture_output=True, check=False))
    return seconds, done.returncode


def main() -> None:
    begin("The print-and-play kit")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for lang in ("en", "cs"):
            out = folder / f"{lang}.pdf"
            seconds, code = command("standard", "--out", out, "--lang", lang)
            assert code == 0
            figure(f"the standard kit in {lang}, with imports", seconds, "s", at_most=10)
        figure("… its size", out.stat().st_size / 1e6, "MB")
        huge = taulinor.Board.from_map((". " * 44 + "\n") * 44).save(folder / "huge.toml")
        seconds, code = command(huge, "--out", folder / "huge.pdf")
        assert code == 2
        figure("refusing a board of 1,936 fields, with imports", seconds, "s")
    order = Order(taulinor.load_board(), taulinor.load_rules())
    seconds, _ = timed(lambda: make_kit(order, previews=True))
    figure("the panel's kit, with a preview of every page", seconds, "s", at_most=10)


if __name__ == "__main__":
    main()
