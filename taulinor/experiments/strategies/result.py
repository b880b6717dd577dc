"""How a design is played, as far as that has been found out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from taulinor.board.model import Board
from taulinor.bots.styles import Style
from taulinor.errors import TaulinorError, quoted
from taulinor.experiments.strategies import wording
from taulinor.experiments.strategies.decided import decisive_round, fortunes_of, leaders_by_round
from taulinor.experiments.strategies.openings import first_on_power
from taulinor.experiments.strategies.plans import plans_of
from taulinor.experiments.strategies.purchases import purchases_of
from taulinor.language import tr
from taulinor.records.tree import Record
from taulinor.rules.model import RuleSet
from taulinor.studies.batch_player import play_in_python
from taulinor.studies.plan import Plan
from taulinor.studies.watching import SeenGame


@dataclass(frozen=True, eq=False, repr=False)
class Strategies:
    """How the bots of a `plan` play its duels. Shares have 95% intervals, `low` to `high`.

    `openings` has a row for each nation, corner and line; line 1 is the usual one. A line is to
    hold some `fields` at the end of a `round`. `share` is how often that was done, with the rival
    in a corner that it is played `against`, and `recruit` is the card that most often came first.
    `score` is from `games` in which the bot had to play the line whatever its hand, and `gain` is
    its lead over free play with the same hands. `moves` are those of a typical `game`.

    `contests` has the share of duels that each nation wins by each plan, against each rival's
    `answer`: a plan of their own, or "any". It is empty, as `plans` is, while this is `partial`.
    """

    plan: Plan
    seen: Sequence[SeenGame]
    openings: pd.DataFrame
    contests: pd.DataFrame = field(default_factory=pd.DataFrame)
    specialists: Style | None = None  # the bot of the contests

    @property
    def board(self) -> Board:
        """The board that was played."""
        return self.plan.board

    @property
    def rules(self) -> RuleSet:
        """The rules that were played."""
        return self.plan.rules

    @property
    def partial(self) -> bool:
        """Whether it was stopped before the specialists had played."""
        return self.contests.empty

    @cached_property
    def plans(self) -> pd.DataFrame:
        """For each nation and way of winning: the `score` of a specialist for whom nothing else
        counts, against each rival's best answer; its `doubt`; and the share of the nation's
        wins that `used` this way in ordinary games.

        The `verdict` is "dominant", "viable", "unclear" or "fails". `answer` is the rival by whom
        it is `held_to` least, best with the `answer_plan`. `can_answer` lacks each rival whom it
        clearly beats, whatever they do."""
        return pd.DataFrame() if self.partial else plans_of(self.plan, self.contests, self.seen)

    @cached_property
    def first_on_power(self) -> dict[str, int]:
        """By nation, the round by which it has stood on a power field in half its games."""
        return first_on_power(self.plan, self.seen)

    @cached_property
    def decided(self) -> pd.DataFrame:
        """For each round: the share of games (`score`) that are won by whoever leads as it begins,
        or has won by then; and the share that are still `playing`. Unfinished games are left out.
        """
        return leaders_by_round(self.seen)

    @cached_property
    def decisive_round(self) -> int | None:
        """The round from which the leader wins nine times in ten, if there is one."""
        return decisive_round(self.decided)

    @cached_property
    def fortunes(self) -> pd.DataFrame:
        """The share of wins that are "comebacks", from under one chance in four. And the shares
        that can be called before any move: from the "seats", and from the whole "deal"."""
        return fortunes_of(self.seen)

    @cached_property
    def cards(self) -> pd.DataFrame:
        """For each card: the share of turns (`score`) in which it is played if it is in the hand
        and affordable; the `verdict` "never", "sometimes" or "always"; and any card that it is
        nearly always `passed_over_for`."""
        return purchases_of(self.plan, self.seen)

    def summary(self) -> str:
        """The answer in plain sentences, one to a line."""
        return "\n".join(wording.summary(self))

    def typical_game(self, nation: str, corner: str, line: int = 1) -> Record:
        """A game with one of the `openings`, annotated."""
        key = self.rules.nation(nation).name, corner, line
        if key not in self.openings.index:
            raise TaulinorError(
                tr(
                    "{key} have no line {line} from {corner}.",
                    key=key[0],
                    line=quoted(line),
                    corner=quoted(corner),
                )
            )
        opening: Any = self.openings.xs(key)
        game = next(each for each in self.seen if each.number == opening["game"])
        played = play_in_python(self.plan, game.number)
        bots = dict.fromkeys(played.seats, self.plan.contender.style.name)
        record = Record(played, wording.opening_title(*key)[:200], bots)
        record.root.comment = wording.opening_in_full(self, opening)
        record.root.arrows = tuple(dict.fromkeys(opening["moves"]))
        record.root.highlights = opening["fields"]
        ends = [each for each in record.main_line() if each.action and each.opens_turn]
        for turn, end in zip(game.turns, ends, strict=False):
            if (game.lineup.corners[turn.seat], turn.round) == (corner, opening["round"]):
                last = end.parent if end.parent and end.parent.action else end
                last.comment = wording.opening_done(self, key[0], opening, game)
                last.highlights = opening["fields"]
        return record

    def to_dict(self) -> dict[str, Any]:
        """What `taulinor strategies --json` prints."""
        names = "openings", "plans", "contests", "decided", "fortunes", "cards"
        tables = {
            name: json.loads(getattr(self, name).reset_index().to_json(orient="records"))
            for name in names
        }
        bot = self.plan.contender.style.name
        about = {"board": self.board.name, "games": len(self.seen), "bot": bot}
        return {**about, "partial": self.partial, "decisive_round": self.decisive_round, **tables}

    def __repr__(self) -> str:
        return self.summary()
