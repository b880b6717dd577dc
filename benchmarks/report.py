"""A benchmark's figures beside their targets: on the screen, and in the manual's tables."""

import platform
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from taulinor.studies.simulation import usable_cores

Result = TypeVar("Result")

MANUAL = Path(__file__).parents[1] / "docs"

_rows: list[tuple[str, ...]] = []


def begin(title: str) -> None:
    machine = f"{usable_cores()} cores, {platform.machine()}"
    print(f"{title} ({machine}, Python {platform.python_version()})")


def publish(name: str, text: str) -> None:
    """Put the text between `<!-- NAME -->` and `<!-- end -->`, wherever the manual has those."""
    place = re.compile(f"(?s)(<!-- {re.escape(name)} -->\n).*?(<!-- end -->)")
    for page in MANUAL.glob("*.md"):
        new, found = place.subn(lambda m: f"{m[1]}{text}\n{m[2]}", page.read_text("utf-8"))
        if found:
            page.write_text(new, "utf-8", newline="\n")


@contextmanager
def table(name: str, *headings: str) -> Iterator[None]:
    """Publish the rows and figures given meanwhile, unless the run is cut short."""
    headings = headings or ("measure", "figure", "target")
    _rows.clear()
    yield
    lines = [headings, ("---",) * len(headings), *_rows]
    publish(name, "\n".join(f"| {' | '.join(cells)} |" for cells in lines))


def row(*cells: str) -> None:
    _rows.append(cells)
    print(" ", " | ".join(cells), flush=True)


def figure(
    name: str,
    value: float,
    unit: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    within: str = "",
) -> None:
    """`within` says how sure it is."""
    target, is_met = "", True
    if at_least is not None:
        target, is_met = f"at least {at_least:,}", value >= at_least
    if at_most is not None:
        target, is_met = f"at most {at_most:,}", value <= at_most
    digits = 0 if abs(value) >= 100 or isinstance(value, int) else 2 if abs(value) < 2 else 1
    number = f"{value:,.{digits}f}{' ' * (unit not in '%')}{unit}{f' ({within})' * bool(within)}"
    _rows.append((name, number, target))
    verdict = f"{'meets' if is_met else 'MISSES'} the target of {target}" * bool(target)
    print(f"  {name:<62}{number:>15} {verdict}".rstrip(), flush=True)


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Seconds taken, and what the work returned."""
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result
