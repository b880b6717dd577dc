"""False findings, and the dashboard's waits: python -m benchmarks.findings (about four minutes)."""

import os
import subprocess
import sys
import tempfile

import taulinor
from benchmarks.report import begin, figure
from taulinor.experiments.findings import findings

STUDIES, GAMES = 100, 1440

# In a fresh process, as in a notebook, so that the imports count.
DASHBOARD = """
import sys, time
began = time.perf_counter()
from taulinor.widgets import Dashboard
dashboard = Dashboard(folder=sys.argv[1])
while "corners" not in dashboard._answer.markup:
    assert not dashboard._notices.error, dashboard._notices.error
    time.sleep(0.02)
verdict = time.perf_counter() - began
dashboard.wait()
print(verdict, time.perf_counter() - began, dashboard.study.games, dashboard.check.games)
"""


def false_alarms() -> tuple[int, int]:
    """The studies with a corner finding, and those with one about corner × nation."""
    kinds = [
        set(
            findings(taulinor.fairness("symmetric", games=GAMES, seed=seed, progress=False))["kind"]
        )
        for seed in range(1, STUDIES + 1)
    ]
    return sum("corner" in each for each in kinds), sum("corner × nation" in each for each in kinds)


def dashboard_waits() -> list[float]:
    """Seconds to the first verdict and to the end of the check, and the games of each."""
    environment = {key: value for key, value in os.environ.items() if key != "TAULINOR_GAMES"}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", DASHBOARD, folder]
        printed = subprocess.check_output(command, env=environment, text=True)
    return [float(word) for word in printed.split()]


def main() -> None:
    begin("Findings")
    taulinor.fairness("symmetric", games=1, progress=False)  # the compile is not what is timed
    verdict, checked, games, check_games = dashboard_waits()
    figure(f"dashboard's first verdict, {games:,.0f} duels, with imports", verdict, "s", at_most=5)
    figure(f"… and its search check, {check_games:,.0f} duels", checked, "s", at_most=180)
    corners, fits = false_alarms()
    figure(f"false corner findings in {STUDIES} studies of a symmetric board", corners, at_most=10)
    figure("… false corner × nation findings", fits, at_most=10)


if __name__ == "__main__":
    main()
