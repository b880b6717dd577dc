"""The set-ups that the printed rules recommend."""

from collections.abc import Iterator
from typing import NamedTuple

from taulinor.draw.language import Language
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import HasDesign, changed_parts
from taulinor.language import speaking, tr
from taulinor.studies.setups import Setup, setups_of
from taulinor.studies.study import Study
from taulinor.studies.tables import practice_table
from taulinor.words import bot_label


class PrintedSetups(NamedTuple):
    """Those of one table, with what they rest on."""

    table: str
    setups: tuple[Setup, ...]
    bot: str
    games: int

    @classmethod
    def of(cls, study: Study, design: HasDesign) -> "PrintedSetups":
        """From a study of this very design."""
        if parts := changed_parts(study, design):
            if "board" in parts:
                raise TaulinorError(
                    tr("setups: that study is of another board, so its set-ups do not apply.")
                )
            raise TaulinorError(
                tr("setups: that study is of other rules, so its set-ups do not apply.")
            )
        table = practice_table(study.plan.players, study.plan.teams)
        return cls(table, tuple(setups_of(study).recommended()), study.bot, study.games)

    def lines(self, say: Language) -> Iterator[str]:
        """One for each set-up."""
        for setup in self.setups:
            seats = [f"{say.name(nation)} ({corner})" for corner, nation in setup.seats]
            words = say.listed(seats)
            if self.table in ("duel", "teams"):
                words = say(
                    "setups.against", one=say.listed(seats[::2]), other=say.listed(seats[1::2])
                )
            figures = {"score": round(100 * setup.score), "doubt": max(round(100 * setup.doubt), 1)}
            yield say("setups.line", seats=words, corner=setup.most_uneven, **figures)

    def basis(self, say: Language) -> str:
        """The bot and the games."""
        with speaking(say.code):
            bot = bot_label(self.bot)
        return say("setups.basis" if self.setups else "setups.none", n=self.games, bot=bot)
