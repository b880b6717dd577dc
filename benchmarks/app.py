"""How quickly the app opens in Chromium: python -m benchmarks.app."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.report import begin, figure, table, timed
from taulinor.bots.kernel import PLAY_GAMES
from taulinor.studies.plan import USUAL_GAMES
from tests.browser.lab import AppPage, chromium, started

# What shows that a tab is ready.
TABS = {
    "cards": ".tl-gallery svg",
    "examples": ".tl-caption",
    "play": '[data-do="start"]',
    "print": ".tl-print-pages",
    "fairness": ".tl-summary-tab .tl-lead",
}


def open_tab(app: AppPage, tab: str) -> None:
    app.turn_to(tab)
    app.find(TABS[tab]).first.wait_for()


def main() -> None:
    begin("The app")
    PLAY_GAMES.load()
    with (
        tempfile.TemporaryDirectory() as home,
        started("app", Path(home), USUAL_GAMES) as (_, address, folder),
        chromium() as browser,
    ):
        for locale, name in (("cs-CZ", "Czech"), ("en-GB", "English")):
            waits = []
            for _ in range(3):  # each with an empty browser cache and a new kernel
                app = AppPage(browser, address, folder, locale)
                waits.append(timed(app.open)[0])
                app.find("[data-score]").first.wait_for()
                app.leave()
            figure(
                f"from opening the page to the board in {name}, slowest of 3",
                max(waits),
                "s",
                at_most=3,
            )
        app.open()
        for tab in TABS:
            figure(f"first opening of {tab}", timed(partial(open_tab, app, tab))[0], "s")


if __name__ == "__main__":
    with table("benchmarks.app"):
        main()
