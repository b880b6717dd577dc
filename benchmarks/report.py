"""Printing a benchmark's figures beside their targets."""

import platform
import time
from collections.abc import Callable
from typing import TypeVar

from taulinor.studies.simulation import usable_cores

Result = TypeVar("Result")


def begin(title: str) -> None:
    machine = f"{usable_cores()} cores, {platform.machine()}"
    print(f"{title} ({machine}, Python {platform.python_version()})")


def figure(
    name: str,
    value: float,
    unit: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    verdict = ""
    if at_least is not None:
        verdict = (
            f"{'meets' if value >= at_least else 'MISSES'} the target of at least {at_least:,}"
        )
    if at_most is not None:
        verdict = f"{'meets' if value <= at_most else 'MISSES'} the target of at most {at_most:,}"
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"
    print(f"  {name:<62}{number:>11} {unit:<4} {verdict}".rstrip(), flush=True)


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Seconds taken, and what the work returned."""
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result
