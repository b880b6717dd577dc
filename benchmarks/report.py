"""Printing a benchmark's figures beside their targets."""

import platform
import time

from taulinor.studies.simulation import usable_cores


def begin(title):
    machine = f"{usable_cores()} cores, {platform.machine()}"
    print(f"{title} ({machine}, Python {platform.python_version()})")


def figure(name, value, unit="", *, at_least=None, at_most=None):
    verdict = ""
    if at_least is not None:
        verdict = (
            f"{'meets' if value >= at_least else 'MISSES'} the target of at least {at_least:,}"
        )
    if at_most is not None:
        verdict = f"{'meets' if value <= at_most else 'MISSES'} the target of at most {at_most:,}"
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"
    print(f"  {name:<62}{number:>11} {unit:<4} {verdict}".rstrip(), flush=True)


def timed(work):
    """Seconds taken, and what the work returned."""
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result
