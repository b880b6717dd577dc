"""How quickly the widgets answer in Chromium: python -m benchmarks.browser."""

import itertools
import json
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

import taulinor
from benchmarks.report import begin, figure, table
from tests.browser.lab import Lab, chromium, served

# Milliseconds from the next press until each condition first holds and a frame has been drawn.
STOPWATCH = """conditions => {
  const once = {once: true, capture: true};
  window.laps = new Promise(started => addEventListener("pointerdown", started, once))
    .then(async ({timeStamp}) => {
      const laps = [];
      for (const condition of conditions) {
        const holds = new Function("find", "return " + condition);
        do {
          await new Promise(requestAnimationFrame);
          if (performance.now() - timeStamp > 6e4) throw new Error("Never true: " + condition);
        } while (!holds(s => document.querySelector(s)));
        await new Promise(drawn => setTimeout(drawn));
        laps.push(performance.now() - timeStamp);
      }
      return laps;
    });
}"""
SHOWS_GOLD = """find('[data-field={}]').getAttribute('aria-label').includes('2 gold')"""
SCORED = "document.querySelector('[data-games]')"


def laps(lab: Lab, action: Callable[[], object], *conditions: str) -> list[float]:
    lab.page.evaluate(STOPWATCH, conditions)
    action()
    return list(lab.page.evaluate("window.laps"))


def plains(board: taulinor.Board) -> list[str]:
    return [name for name, field in board.fields.items() if field == taulinor.Field()]


def repaint(lab: Lab, names: list[str]) -> tuple[float, float]:
    """The median repaint, each stroke landing in the study that the one before it started."""
    times = []
    for name in names:
        times += laps(lab, partial(lab.click, name), SHOWS_GOLD.format(name))
        lab.page.wait_for_timeout(400)
    return statistics.median(times), max(times)


def editor(lab: Lab) -> None:
    free = plains(taulinor.load_board())
    lab.open_code("from taulinor.widgets import Editor\nEditor()").page.wait_for_function(SCORED)
    first = [laps(lab, partial(lab.click, name), f"!{SCORED}", SCORED)[1] for name in free[:3]]
    figure("first scores after a stroke, slowest of 3", max(first), "ms", at_most=1000)
    marks = "find('.tl-next-stroke').textContent.includes('Trying')"
    brushes = [partial(lab.press, "brush", name) for name in ("house", "forest", "mountain")]
    pictures = [laps(lab, each, marks, f"!{marks}")[1] for each in brushes]
    figure("the first picture of a brush, slowest of 3", max(pictures), "ms", at_most=1000)
    lab.press("brush", "gold")
    median, slowest = repaint(lab, free[5:25])
    figure(
        "stroke to repaint while the preview and studies run, median of 20",
        median,
        "ms",
        at_most=100,
    )
    figure("… slowest", slowest, "ms")

    (kernel,) = (p for p in psutil.Process().children(True) if "ipykernel_launcher" in p.cmdline())
    session = lab.page.context.new_cdp_session(lab.page)
    sizes: list[tuple[int, int]] = []
    spots = [lab.middle(name) for name in free[:31]]
    for strokes in (300, 1000):  # the first batch fills the undo history and the caches
        for stroke in range(strokes):
            lab.page.mouse.click(*spots[stroke % len(spots)])
            lab.settle()
        lab.page.wait_for_function(SCORED)
        session.send("HeapProfiler.collectGarbage")
        sizes.append((kernel.memory_info().rss, session.send("Runtime.getHeapUsage")["usedSize"]))
    figure("kernel memory after 1,000 more strokes", sizes[1][0] / sizes[0][0], "×", at_most=1.1)
    figure("page memory after 1,000 more strokes", sizes[1][1] / sizes[0][1], "×", at_most=1.1)


def large_editor(lab: Lab) -> None:
    board = taulinor.new_board("rectangle", 33, 31)
    board = board.with_fields(dict.fromkeys(plains(board)[::23], "HP1"))
    board.save(lab.folder / "large.toml")
    lab.open_code("from taulinor.widgets import Editor\nEditor('large.toml')")
    lab.page.wait_for_selector("[data-games]")
    median, slowest = repaint(lab, plains(board)[100:120])
    figure(
        f"stroke to repaint at {len(board.fields):,} fields, median of 20",
        median,
        "ms",
        at_most=200,
    )
    figure("… slowest", slowest, "ms")


def stepper(lab: Lab) -> None:
    # Random bots seldom finish, so the game runs to the round limit.
    seats = dict(zip(("NW", "NE", "SE", "SW"), taulinor.load_rules().nation_names, strict=True))
    for seed in itertools.count():
        game, bot = (
            taulinor.Game("standard", "standard", seats, seed=seed),
            taulinor.load_bot("random", seed),
        )
        while not game.ending:
            for action in bot.plan_turn(game):
                game.play(action)
        if game.ending == "unfinished":
            break
    game.save(lab.folder / "long.game")
    lab.open_code("from taulinor.widgets import Stepper\nStepper('long.game')")
    lab.page.wait_for_selector(".tl-chances")
    lab.page.evaluate("window.picture = document.querySelector('.tl-board svg')")

    def repaint_after(action: Callable[[], object]) -> float:
        before = json.dumps(lab.find(".tl-caption").text_content())
        return laps(lab, action, f"find('.tl-caption').textContent !== {before}")[0]

    steps = [repaint_after(lambda: lab.press("step", "action 1")) for _ in range(20)]
    figure("a step, median of 20", statistics.median(steps), "ms", at_most=100)
    graph = lab.find(".tl-chances svg")
    width = graph.bounding_box()["width"]
    spots = ({"x": width * (0.03 + 0.94 * (n * 0.618 % 1)), "y": 30} for n in range(1, 21))
    jumps = [repaint_after(partial(graph.click, position=spot)) for spot in spots]
    name = f"a jump in a 60-round game of {len(game.history):,} actions, median of 20"
    figure(name, statistics.median(jumps), "ms", at_most=100)
    figure("… slowest", max(jumps), "ms")
    redrawn = lab.page.evaluate("!window.picture.isConnected")
    figure("whole-board redraws, which would flicker", int(redrawn), at_most=0)


def main() -> None:
    begin("Browser")
    taulinor.fairness(
        "duel", games=1, bot="learned"
    )  # the one-time compile is the engine benchmark's subject
    with (
        tempfile.TemporaryDirectory() as home,
        served(Path(home), 14_400) as place,
        chromium() as browser,
    ):
        for benchmark in (editor, large_editor, stepper):
            lab = Lab(browser, *place)
            benchmark(lab)
            lab.leave()


if __name__ == "__main__":
    with table("benchmarks.browser"):
        main()
