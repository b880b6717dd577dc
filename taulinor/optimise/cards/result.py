"""What Balance proposes, and what its games show of that."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, sqrt
from typing import Any

from taulinor.board.model import Board
from taulinor.board.wording import describe
from taulinor.experiments.changes import title_of
from taulinor.language import Message, tr
from taulinor.optimise.cards.aims import LIVE_ENDING
from taulinor.optimise.cards.nudges import COPIES, LATER
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import key_words
from taulinor.stats.differences import Estimate, unpaired_change
from taulinor.studies.claims import uneven
from taulinor.studies.setups import setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import furthest, nations_verdict, with_doubt
from taulinor.words import bot_label, listed

# What else may change, where the cards' numbers are too coarse.
MAY = {
    "copies": Message("trade copies"),
    "settings": Message("change a setting"),
    "stroke": Message("paint a stroke"),
}

_SETTINGS = {
    "later_gold": Message("extra gold"),
    "later_cards": Message("extra cards"),
    "power_needed_duel": Message("power needed in a duel"),
}
_CONFIRMED = Message("That is confirmed by bots that practised the changed design afresh.")
_UNCONFIRMED = Message("That is not confirmed, since no bot practised the changed design afresh.")


@dataclass(frozen=True, repr=False, eq=False)
class Balancing:
    """Proposed `rules` and `board`, with duels `before` and `after`. It is `confirmed` when the
    games `after` are by a fresh practice, which had no part in choosing the changes. It is
    `partial` until the search has ended."""

    before: Study
    after: Study
    confirmed: bool
    others: tuple[tuple[Study, Study], ...] = ()  # before and after, at each other table
    also: frozenset[str] = frozenset()  # what was asked for beside even nations
    partial: bool = False

    @property
    def rules(self) -> RuleSet:
        """The rule set with the proposed changes."""
        return self.after.rules

    @property
    def board(self) -> Board:
        """The board, with any stroke that was allowed and is proposed."""
        return self.after.board

    @property
    def changes(self) -> list[str]:
        """A sentence for each changed number, and for any stroke."""
        board = self.before.board
        stroke = [describe(board, self.board)] if board.rows != self.board.rows else []
        return [*_changed_numbers(self.before.rules, self.rules), *stroke]

    def summary(self) -> str:
        """The answer in plain sentences, one to a line."""
        return "\n".join(balancing_sentences(self))

    def __repr__(self) -> str:
        return "\n".join([self.summary(), *self.changes])


def _changed_numbers(old: RuleSet, new: RuleSet) -> Iterator[str]:
    numbers = [
        (card.name, key_words(number), getattr(card, number), getattr(new.cards[key], number))
        for key, card in old.cards.items()
        for number in (*card.numbers, COPIES)
    ]
    for key, value in vars(old.settings).items():
        subject = tr("Those who do not start") if key in LATER else tr("The rules")
        words = str(_SETTINGS.get(key) or key_words(key))
        numbers.append((subject, words, value, getattr(new.settings, key)))
    for subject, key, was, now in numbers:
        if was != now:
            yield tr(
                "{subject}: {key} {old} becomes {new}.", subject=subject, key=key, old=was, new=now
            )


def balancing_sentences(found: Balancing) -> list[str]:
    """The answer, the least even duel, and last what they rest on."""
    before, after = found.before, found.after
    old, new = (
        tr("{one} against {other}", one=row.name[0], other=row.name[1]) + f", {with_doubt(row)}"
        for row in map(_worst_matchup, (before, after))
    )
    changing = tr("Changing {count:# number|# numbers}", count=len(found.changes))
    if found.board.rows != before.board.rows:
        changing = tr("Changing {count:# thing|# things}", count=len(found.changes))
    standing = _CONFIRMED if found.confirmed else _UNCONFIRMED
    duels = tr("The least even duel was {old}; now it is {new}.", old=old, new=new)
    if not found.changes:
        duels = tr("The least even duel is {old}.", old=old)
        if not needs_changes(found):
            answer = tr(
                "{nations_verdict} No duel is shown to need a change.",
                nations_verdict=nations_verdict(before),
            )
        elif not found.partial:
            answer = tr("No small change to the unlocked numbers made the nations more even.")
        else:
            answer = tr("No change has been found yet.")
    elif found.partial:
        answer = tr("{changing} looks promising, but is not yet confirmed.", changing=changing)
    elif is_more_even(after, before) or _evens_another_table(found):
        answer = tr(
            "{changing} makes the nations more even. {standing}",
            changing=changing,
            standing=standing,
        )
    elif "starter" in found.also and _start_gap(after, "high") < _start_gap(before, "low"):
        answer = tr(
            "{changing} makes the start more even. {standing}", changing=changing, standing=standing
        )
    else:
        answer = tr(
            "{changing} did not make the nations clearly more even when checked on new games.",
            changing=changing,
        )
    basis = tr(
        "From {games:,} duels on the board “{board}”, starting from the rules “{rules}”, "
        "by the {bot} bot; each ± holds 95% of the time.",
        games=after.games,
        board=title_of(after.board),
        rules=title_of(before.rules),
        bot=bot_label(after.bot),
    )
    tables = (
        tr(
            "In {table} the least even nation was {worst}; now it is {worst_now}, "
            "in {games:,} games.",
            table=old.plan.describe(),
            worst=_worst_nation(old),
            worst_now=_worst_nation(new),
            games=new.games,
        )
        if found.changes
        else tr(
            "In {table} the least even nation is {worst}.",
            table=old.plan.describe(),
            worst=_worst_nation(old),
        )
        for old, new in found.others
    )
    was, now = (with_doubt(study.turn_order.iloc[0]) for study in (before, after))
    were, are = (setups_of(study).lopsided for study in (before, after))
    every = len(before.setups)
    asked = {
        "starter": tr("The starter wins {score}.", score=was),
        "setups": tr("{count} of the {every} set-ups are lopsided.", count=were, every=every),
    }
    if found.changes:
        asked = {
            "starter": tr("The starter won {old}; now it is {new}.", old=was, new=now),
            "setups": tr(
                "{old} of the {every} set-ups were lopsided; now {new} are.",
                old=were,
                new=are,
                every=every,
            ),
        }
    more = [asked[key] for key in asked if key in found.also]
    return [answer, duels, *more, *tables, *_next_step(found), basis]


def _next_step(found: Balancing) -> Iterator[str]:
    ways = [words for key, words in MAY.items() if key not in found.also]
    if ways and not found.partial and is_uneven(found.after):
        yield tr(
            "Whole numbers may be too coarse here. Let it also {ways}.",
            ways=listed(ways, last="or"),
        )


def needs_changes(found: Balancing) -> bool:
    """Whether something that was asked for was shown to be amiss before."""
    before = found.before
    rarest = before.endings["high"].drop("unfinished").min()
    return bool(
        is_uneven(before)
        or any(len(uneven(each, each.nations)) for each, _ in found.others)
        or ("starter" in found.also and len(uneven(before, before.turn_order.iloc[:1])))
        or ("setups" in found.also and setups_of(before).lopsided)
        or ("endings" in found.also and rarest < LIVE_ENDING)
    )


def _start_gap(study: Study, bound: str) -> float:
    """The "low" or the "high" bound of the starter's distance from even."""
    row = study.turn_order.iloc[0]
    gap, luck = abs(row["score"] - 0.5), (row["high"] - row["low"]) / 2
    return float(gap + luck if bound == "high" else gap - luck)


def _worst_nation(study: Study) -> str:
    row = furthest(study, study.nations)
    return f"{row.name}, {with_doubt(row)}"


def _worst_matchup(study: Study) -> Any:
    return study.matchups.iloc[study.matchups["score"].argmax()]


def _is_beyond_luck(gap: float, *studies: Study) -> bool:
    """Luck helps to pick the least even of many duels, and blurs it at most as it does a coin."""
    error = sqrt(sum(0.25 / _worst_matchup(study)["games"] for study in studies))
    return gap > 0 and Estimate(gap, error).is_clear(comb(len(studies[0].rules.nations), 2))


def is_uneven(study: Study) -> bool:
    """Whether some nation or some duel is shown to be uneven."""
    return any(len(uneven(study, scores)) for scores in (study.nations, study.matchups))


def is_more_even(after: Study, before: Study) -> bool:
    """Whether the least even duel has clearly come nearer to even."""
    gain = _worst_matchup(before)["score"] - _worst_matchup(after)["score"]
    return bool(_is_beyond_luck(gain, before, after))


def _evens_another_table(found: Balancing) -> bool:
    """Whether some uneven nation is clearly nearer to even there, and the duels are no worse."""
    gains = (
        Estimate(
            abs(row["gap"]) - (new.nations["score"] - new.equal_share).abs().max(),
            unpaired_change(row, new.nations.loc[str(row.name)]).error,
        )
        for old, new in found.others
        for _, row in uneven(old, old.nations).head(1).iterrows()
    )
    helps = any(gain.value > 0 and gain.is_clear(len(found.rules.nations)) for gain in gains)
    return helps and not is_more_even(found.before, found.after)
