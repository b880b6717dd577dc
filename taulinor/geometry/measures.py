"""Numbers that compare corners without playing a game."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.geometry.race import Race
from taulinor.geometry.reach import Walker, walkers
from taulinor.language import Message, numeral, tr
from taulinor.rules.model import RuleSet


class Start(NamedTuple):
    """A walker, its race against the same nation in every other corner, and the power it needs."""

    walker: Walker
    race: Race
    power_needed: int

    def safe(self, objective: str) -> float:
        """The board's houses, gold or power fields, each weighted by its safety for this corner."""
        walker = self.walker
        return sum(
            getattr(walker.board.fields[name], objective) * self.race.safety(name, walker.corner)
            for name in walker.nearest(objective)
        )

    def contact(self) -> int | None:
        """Moves until the nearest rival can stand alongside."""
        rivals = (rival for rival in self.race.walkers.values() if rival is not self.walker)
        return min(
            (met[0] for rival in rivals if (met := self.walker.contact(rival))), default=None
        )


class Measure(NamedTuple):
    """A column of the table that compares corners. `of` gives None for "never"."""

    title: Message
    of: Callable[[Start], float | None]


def _within(objective: str, moves: int) -> Callable[[Start], float]:
    return lambda start: start.walker.within(objective, moves)


# In the order of how well they predict simulated scores: see docs/benchmarks.md.
MEASURES = {
    "gold_within_3": Measure(Message("Gold within 3 moves"), _within("gold", 3)),
    "gold_within_2": Measure(Message("Gold within 2 moves"), _within("gold", 2)),
    "safe_gold": Measure(Message("Gold that is safely yours"), lambda s: s.safe("gold")),
    "to_gold": Measure(Message("Moves to the nearest gold"), lambda s: s.walker.moves_to("gold")),
    "gold_within_1": Measure(Message("Gold within 1 move"), _within("gold", 1)),
    "to_contact": Measure(Message("Moves to first contact"), Start.contact),
    "houses_within_2": Measure(Message("Houses within 2 moves"), _within("house", 2)),
    "to_house": Measure(
        Message("Moves to the nearest house"), lambda s: s.walker.moves_to("house")
    ),
    "houses_within_3": Measure(Message("Houses within 3 moves"), _within("house", 3)),
    "houses_within_1": Measure(Message("Houses within 1 move"), _within("house", 1)),
    "safe_houses": Measure(Message("Houses that are safely yours"), lambda s: s.safe("house")),
    "to_enough_power": Measure(
        Message("Moves to enough power fields to win"),
        lambda s: s.walker.moves_to("power", s.power_needed),
    ),
    "safe_area": Measure(
        Message("Fields in the safe area"),
        lambda s: list(s.race.safe.values()).count((s.walker.corner,)),
    ),
    "to_power": Measure(
        Message("Moves to the nearest power field"), lambda s: s.walker.moves_to("power")
    ),
    "safe_power": Measure(Message("Power fields that are safely yours"), lambda s: s.safe("power")),
}

_QUOTED = ("gold_within_3", "gold_within_2", "gold_within_1", "safe_gold")

Values = dict[str, float | None]


def measure_starts(board: Board, rules: RuleSet, players: int = 2) -> dict[str, dict[str, Values]]:
    """Every measure, by corner and nation."""
    settings, everyone = rules.settings, walkers(board, rules)
    needed = settings.power_needed_duel if players == 2 else settings.power_needed
    table: dict[str, dict[str, Values]] = {corner: {} for corner in everyone}
    for nation in rules.nation_names if everyone else ():
        race = Race([by_nation[nation] for by_nation in everyone.values()])
        for corner, walker in race.walkers.items():
            start = Start(walker, race, needed)
            table[corner][nation] = {key: measure.of(start) for key, measure in MEASURES.items()}
    return table


def measure_corners(board: Board, rules: RuleSet, players: int = 2) -> dict[str, Values]:
    """Every measure by corner, averaged over the nations; None if it is "never" for any of them."""
    return {
        corner: {key: _mean([values[key] for values in by_nation.values()]) for key in MEASURES}
        for corner, by_nation in measure_starts(board, rules, players).items()
    }


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known and len(known) == len(values) else None


def comparison_rows(corners: dict[str, Values]) -> list[list[str]]:
    """`measure_corners` for people: a heading, then a row for each measure."""
    rows = [[tr("Averaged over the nations"), *corners]]
    for key, measure in MEASURES.items():
        cells = (
            tr("never") if (v := values[key]) is None else numeral(v, ".1f")
            for values in corners.values()
        )
        rows.append([measure.title(), *cells])
    return rows


def comparison_sentence(corners: dict[str, Values]) -> str:
    """What the best predictor that tells them apart says about the corners."""
    leading = [(key, MEASURES[key]) for key in _QUOTED]
    tables = [
        {c: round(by_key[key] or 0.0, 1) for c, by_key in corners.items()} for key, _ in leading
    ]
    # Gold next door may tell corners apart that are level over a longer way.
    place = next((n for n, table in enumerate(tables) if len(set(table.values())) > 1), 0)
    measure, values = leading[place][1], tables[place]
    if len(values) < 2:
        return tr("It takes two corners to compare them.")
    best, worst = max(values, key=values.__getitem__), min(values, key=values.__getitem__)
    if values[best] == values[worst]:
        return tr(
            "By the gold near them the corners are level, though only games can tell for sure."
        )
    return tr(
        "A good guide to a corner's chances is “{measure}”: {best} has the most ({most}) and "
        "{worst} the least ({least}).",
        measure=measure.title().lower(),
        best=best,
        most=values[best],
        worst=worst,
        least=values[worst],
    )
