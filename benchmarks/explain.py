"""Whether Why names true causes: python -m benchmarks.explain [PART ...]"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import taulinor
from benchmarks.boards import random_board, sketch
from benchmarks.report import begin, figure, table
from taulinor.board.symmetry import SYMMETRIES, symmetries_of
from taulinor.bots.styles import STYLES
from taulinor.experiments.why.explain import EXPLAINING_GAMES, explanation_steps
from taulinor.experiments.why.results import Cause
from taulinor.experiments.why.subjects import Family, gaps, uneven_subjects
from taulinor.geometry.reach import steps_from
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.runner import run_quietly

BOARDS, CARD_SETS, EVEN_BOARDS, SKETCHES = 20, 10, 20, 20
_BOT = STYLES["quick-search"]  # what a design has before its practice
_LEAST_EFFECT = 0.08  # a planted change that does less is no cause, and is drawn again
_JUDGING_GAMES = 1_440
_CARD_CHANGES = ({"cost": -2}, {"strength": 2}, {"health": 3}, {"shield": 2})


def causes_of(plan: Plan, family: Family) -> tuple[list[Cause], float]:
    """A family's causes, and the seconds of processor time that they took after the study."""
    study = run_quietly(plan.played_by(_BOT), EXPLAINING_GAMES)
    began = time.process_time()
    found = next(explanation_steps(study, run_quietly, EXPLAINING_GAMES, [family]))
    return found.causes, time.process_time() - began


def is_tilted(plan: Plan, family: Family, subject: str) -> bool:
    """On other seeds than the explanation's."""
    study = run_quietly(replace(plan, seed=99).played_by(_BOT), 576)
    return bool(uneven_subjects(study, family)["gap"].get(subject, 0) > _LEAST_EFFECT)


def fresh_gaps(plan: Plan, family: Family, games: int, seed: int = 99) -> Numbers:
    """On other seeds than the explanation's."""
    return gaps(run_quietly(replace(plan, seed=seed).played_by(_BOT), games), family)


def planted_boards(chance: random.Random) -> Iterator[tuple[Plan, str]]:
    """Gold or a house beside a corner, and three changes of terrain far from every corner."""
    while True:
        board = random_board(chance)
        corner = chance.choice(list(board.corners))
        steps = {c: steps_from(board.graph, names) for c, names in board.corners.items()}
        bare = [name for name, field in board.fields.items() if field == taulinor.Field()]
        near = [name for name in bare if steps[corner][name] <= 2]
        far = [name for name in bare if min(away[name] for away in steps.values()) > 2]
        if near and len(far) >= 3:
            changes = {name: chance.choice("FM") for name in chance.sample(far, 3)}
            changes[cause := chance.choice(near)] = chance.choice(["1", "2", "3", "H1", "H2"])
            plan = Plan(board.with_fields(changes), taulinor.load_rules())
            if is_tilted(plan, "corner", corner):
                yield plan, cause


def planted_cards(chance: random.Random) -> Iterator[tuple[Plan, str]]:
    """One card much better, and one point more health on a card of its own nation and another.
    One point is often far from harmless, so only the half of the cards on which it does least get
    one."""
    board, rules = taulinor.load_board(), taulinor.load_rules()
    sturdier = {key: {"health": card.health + 1} for key, card in rules.cards.items()}

    def effect(cards: dict[str, dict[str, int]]) -> float:
        pair = (Plan(board, each) for each in (rules, rules.changed(cards=cards)))
        usual, changed = (gaps(run_quietly(each, 1_440), "nation") for each in pair)
        return float(abs(changed - usual).max())

    harmless = sorted(sturdier, key=lambda key: effect({key: sturdier[key]}))[: len(sturdier) // 2]
    while True:
        card = rules.cards[cause := chance.choice(list(rules.cards))]
        others = [key for key in harmless if key != cause]
        mates = [key for key in others if rules.cards[key].nation == card.nation]
        decoys = *chance.sample(mates, min(len(mates), 1)), chance.choice(others)
        changes = {key: sturdier[key] for key in decoys}
        change = chance.choice(_CARD_CHANGES)
        planted = {cause: {key: max(getattr(card, key) + by, 0) for key, by in change.items()}}
        plan, nation = Plan(board, rules.changed(cards=changes | planted)), card.nation
        if effect(changes) < _LEAST_EFFECT < effect(planted) and is_tilted(
            plan, "nation", rules.nations[nation].name
        ):
            yield plan, cause


def planted(cases: Iterator[tuple[Plan, str]], family: Family, count: int, target: int) -> None:
    """How often the largest of the subjects' first causes has the planted one, and how soon."""
    named, times = 0, []
    for _ in range(count):
        plan, cause = next(cases)
        causes, seconds = causes_of(plan, family)
        leading = {each.subject: each for each in reversed(causes)}.values()
        first = max(leading, key=lambda each: abs(each.effect), default=None)
        named += bool(first and cause in (*first.fields, *first.cards))
        times.append(seconds / 2)
        print(f"    {cause}: {first.sentence if first else 'no cause'}", file=sys.stderr)
    what = "boards" if family == "corner" else "card sets"
    figure(f"planted cause named first, of {count} {what}", named, at_least=target)
    figure("… median time, as processor time over two cores", statistics.median(times), "s")
    figure("… slowest", max(times), "s", at_most=20)


def blamed_on_even_boards(chance: random.Random, count: int) -> int:
    """The boards with both mirrors on which some corner is given a cause."""
    blamed = 0
    while count:
        board = random_board(chance)
        if len(symmetries_of(board)) == len(SYMMETRIES):
            study = run_quietly(Plan(board, taulinor.load_rules(), seed=count), EXPLAINING_GAMES)
            steps = explanation_steps(study, run_quietly, families=["corner"])
            blamed += bool(next(steps).causes)
            count -= 1
    return blamed


def boards() -> None:
    planted(planted_boards(random.Random(15)), "corner", BOARDS, 18)


def cards() -> None:
    planted(planted_cards(random.Random(13)), "nation", CARD_SETS, 9)


def symmetric() -> None:
    blamed = blamed_on_even_boards(random.Random(14), EVEN_BOARDS)
    figure(f"a corner blamed, of {EVEN_BOARDS} symmetric boards", blamed, at_most=1)


def sketches(seed: int = 16, count: int = SKETCHES) -> None:
    """On boards with no symmetry: all that is named for the worst corner is mended at once."""
    chance, closed, evener, sizes = random.Random(seed), 0, 0, []
    times: list[float] = []
    while len(times) < count:
        plan = Plan(sketch(chance), taulinor.load_rules())
        if abs(before := fresh_gaps(plan, "corner", _JUDGING_GAMES)).max() < _LEAST_EFFECT:
            continue
        worst = int(abs(before).argmax())
        causes, seconds = causes_of(plan, "corner")
        own = [each for each in causes if each.subject == list(plan.board.corners)[worst]]
        changes = {name: each.board[name] for each in own for name in each.fields}
        mended = replace(plan, board=plan.board.with_fields(changes))
        after = fresh_gaps(mended, "corner", _JUDGING_GAMES, seed=98)
        closed += abs(after[worst]) <= abs(before[worst]) / 2
        evener += abs(after).max() <= abs(before[worst]) / 2
        sizes.append(len(changes))
        times.append(seconds / 2)
        said = " ".join(each.sentence for each in own) or "no cause"
        print(f"    {(100 * before).round()} → {(100 * after).round()}: {said}", file=sys.stderr)
    figure(f"half the worst corner's gap closed, of {count} sketches", int(closed), at_least=17)
    figure("… and no corner left further off than that half", int(evener))
    figure("… fields named, median", statistics.median(sizes))
    figure("… median time, as processor time over two cores", statistics.median(times), "s")


PARTS: dict[str, Callable[[], None]] = {p.__name__: p for p in (boards, cards, symmetric, sketches)}

if __name__ == "__main__":
    begin("Why")
    taulinor.fairness("duel", games=1, bot="learned", progress=False)  # the compile is not timed
    for part in sys.argv[1:] or PARTS:
        with table(f"benchmarks.explain {part}"):
            PARTS[part]()
