"""What the experiments have shown."""

from dataclasses import dataclass, field
from typing import Any

from taulinor.board.model import Board
from taulinor.experiments.changes import title_of
from taulinor.experiments.why.subjects import Family
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.studies.rounds import Rounds
from taulinor.studies.study import Study
from taulinor.studies.summary import corners_verdict, nations_verdict
from taulinor.words import bot_label


@dataclass(frozen=True, eq=False)
class Cause:
    """`subject` is a corner, a nation or "first". `effect` is the share of its games that it wins
    through this cause, or loses if it is negative; `low` and `high` bound its 95% interval.
    `board` and `rules` are without the cause, and `game` is a typical one in the study."""

    subject: str
    fields: tuple[str, ...]
    cards: tuple[str, ...]
    effect: float
    low: float
    high: float
    sentence: str
    board: Board = field(repr=False)
    rules: RuleSet = field(repr=False)
    game: int
    games: int
    bot: str

    @property
    def basis(self) -> str:
        """The effect's interval in words, with the bot and the games behind it."""
        ends = tr("{low:+.1f} to {high:+.1f}", low=100 * self.low, high=100 * self.high).replace(
            "-", "−"
        )
        return tr(
            "Its effect is {ends} points (95% interval), from {games:,} new games with it and as "
            "many without, by the {bot} bot.",
            ends=ends,
            games=self.games,
            bot=bot_label(self.bot),
        )


@dataclass(frozen=True, eq=False)
class Imbalance:
    """One uneven subject: its `score`, its causes with the largest first, and how far from even it
    stays with all of them gone (`unexplained`, within `low` and `high`)."""

    family: Family
    subject: str
    score: float
    causes: tuple[Cause, ...]
    unexplained: float
    low: float
    high: float
    sentence: str
    remainder: str


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """Why a `study` came out uneven. It is `partial` if it was stopped before the end."""

    study: Study
    rounds: Rounds
    imbalances: tuple[Imbalance, ...] = ()
    partial: bool = False

    @property
    def causes(self) -> list[Cause]:
        """Corners, then nations, then the starter; each subject's largest first."""
        return [cause for each in self.imbalances for cause in each.causes]

    def summary(self) -> str:
        """The answer in plain sentences, a subject to a line."""
        return "\n".join(self.sentences())

    def sentences(self) -> list[str]:
        """Those lines, and last what they rest on."""
        study = self.study
        lines = [
            " ".join(
                [each.sentence, *(f"{c.sentence} {c.basis}" for c in each.causes), each.remainder]
            )
            for each in self.imbalances
        ]
        if self.partial:
            lines.append(tr("This was stopped early, so more may be uneven."))
        basis = tr(
            "From {games:,} {table} on “{board}” by the {bot} bot.",
            games=study.games,
            table=study.plan.describe(),
            board=title_of(study.board),
            bot=bot_label(study.bot),
        )
        nothing = tr(
            "{corners_verdict} {nations_verdict} There is nothing to explain.",
            corners_verdict=corners_verdict(study),
            nations_verdict=nations_verdict(study),
        )
        return [*(lines or [nothing]), basis]

    def to_dict(self) -> dict[str, Any]:
        """What `taulinor explain --json` prints."""
        told = ("subject", "effect", "low", "high", "sentence", "games", "bot")
        causes = [
            {"fields": list(each.fields), "cards": list(each.cards)}
            | {key: getattr(each, key) for key in told}
            for each in self.causes
        ]
        told_too = ("subject", "score", "unexplained", "low", "high")
        uneven = [{key: getattr(each, key) for key in told_too} for each in self.imbalances]
        about = {"board": self.study.board.name, "games": self.study.games, "bot": self.study.bot}
        return {**about, "partial": self.partial, "causes": causes, "uneven": uneven}

    def __repr__(self) -> str:
        return self.summary()
