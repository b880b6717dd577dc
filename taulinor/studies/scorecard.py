"""A study in six figures, small enough to keep with each version of a design."""

from dataclasses import dataclass
from typing import Any

from taulinor.errors import TaulinorError, quoted
from taulinor.files.values import Checked, Text, Whole, checked, flag
from taulinor.language import Message, tr
from taulinor.studies.setups import setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import furthest

Figure = tuple[float, float]  # and its ±

# Each figure's title, and what it is.
FIGURES = {
    "corners": (Message("Corners"), Message("points from even, of the worst corner")),
    "nations": (Message("Nations"), Message("points from even, of the worst nation")),
    "setups": (Message("Set-ups"), Message("points from even, of a typical set-up")),
    "starter": (Message("Starter"), Message("points from even")),
    "length": (Message("Length"), Message("rounds in a game")),
    "endings": (Message("Endings"), Message("% of games that end in the commonest way")),
}
GAPS = ("corners", "nations", "setups", "starter")


def _figure(value: Any) -> Figure:
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    if not is_pair or not all(isinstance(n, int | float) and 0 <= n <= 10_000 for n in value):
        raise TaulinorError(tr("must be a figure and its ±, not {value}.", value=quoted(value)))
    return round(float(value[0]), 1), round(float(value[1]), 1)


@dataclass(frozen=True)
class Scorecard(Checked):
    """The `FIGURES` at one table, from so many `games` by a `bot`, which may be `final`."""

    bot: str = checked(Text(100), "")
    games: int = checked(Whole(0, 10**9), 0)
    final: bool = checked(flag, False)
    corners: tuple[float, float] = checked(_figure, (0, 0))
    nations: tuple[float, float] = checked(_figure, (0, 0))
    setups: tuple[float, float] = checked(_figure, (0, 0))
    starter: tuple[float, float] = checked(_figure, (0, 0))
    length: tuple[float, float] = checked(_figure, (0, 0))
    endings: tuple[float, float] = checked(_figure, (0, 0))

    @property
    def unevenness(self) -> float:
        """The mean of the `GAPS`, in points. Half of each ± counts too, so that a rough score does
        not win by luck."""
        return float(sum(getattr(self, key)[0] + getattr(self, key)[1] / 2 for key in GAPS) / 4)


def scorecard_of(study: Study, is_final: bool) -> Scorecard:
    """The figures, with the ± that the screens show."""

    def gap(row: Any) -> Figure:
        return 100 * abs(row["score"] - study.equal_share), 100 * row["doubt"]

    ranked, length = setups_of(study).ranked, study.length
    typical, ending = ranked[len(ranked) // 2], study.endings.sort_values("share").iloc[-1]
    return Scorecard(
        *(study.bot, study.games, is_final),
        corners=gap(furthest(study, study.corners)),
        nations=gap(furthest(study, study.nations)),
        setups=(100 * typical.gap, 100 * typical.doubt),
        starter=gap(study.turn_order.iloc[0]),
        length=(length["mean"], length["high"] - length["mean"]),
        endings=(100 * ending["share"], 100 * ending["doubt"]),
    )
