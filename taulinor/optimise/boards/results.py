"""What a search has found, and what it says about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import overload

from taulinor.board.model import Board
from taulinor.board.wording import changed_fields, describe
from taulinor.errors import TaulinorError, located
from taulinor.experiments.compare import largest_clear_change
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, cause, remove_file, require_free
from taulinor.language import tr
from taulinor.optimise.boards.reading import HEALTHY_UNFINISHED, Reading
from taulinor.studies.setups import setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import (
    ENDING_WORDS,
    corners_verdict,
    furthest,
    headline,
    nations_verdict,
    setups_verdict,
    with_doubt,
)
from taulinor.words import bot_label

MAX_SUGGESTIONS = 9


@dataclass(frozen=True, repr=False)
class Suggestion:
    """A `board`, with studies on seeds that the search never raced on. A generated board has no
    study `before`. `others` are at the other tables that count."""

    after: Study
    before: Study | None = None
    others: tuple[Study, ...] = ()

    @property
    def board(self) -> Board:
        """The suggested board."""
        return self.after.board

    @property
    def changed(self) -> list[str]:
        """The fields that differ from the designer's board."""
        return changed_fields(self.before.board, self.board) if self.before else []

    @property
    def description(self) -> str:
        """The edit in a sentence."""
        return describe(self.before.board, self.board) if self.before else f"{self.board.name}."

    @property
    def is_level(self) -> bool:
        """Whether its corners scored as evenly as the search aims for, at every table."""
        return Reading(self.after, self.others).is_level

    @property
    def effect(self) -> str:
        """The corner furthest from even before and after, the nations and the set-ups."""
        said = [tr("Still unfair.")] * any(
            each.verdict == "unfair" for each in (self.after, *self.others)
        )
        now = (
            {"now": _furthest(self.after)},
            {"now": setups_of(self.after).lopsided, "all": len(self.after.setups)},
        )
        furthest, setups = (
            tr("Furthest from even: {now}.", **now[0]),
            tr("Lopsided set-ups: {now} of {all}.", **now[1]),
        )
        if self.before:
            furthest = tr(
                "Furthest from even: {now}; before, {before}.",
                before=_furthest(self.before),
                **now[0],
            )
            setups = tr(
                "Lopsided set-ups: {now} of {all}, against {before} before.",
                before=setups_of(self.before).lopsided,
                **now[1],
            )
        others = (
            tr("In {table}: {furthest}.", table=each.plan.describe(), furthest=_furthest(each))
            for each in self.others
        )
        return " ".join([*said, furthest, *others, _nations(self.before, self.after), setups])

    @property
    def basis(self) -> str:
        """Where the figures come from."""
        return _basis(self.after)

    def __repr__(self) -> str:
        return " ".join([self.description, self.effect, *ailments(self.after), self.basis])

    def _repr_html_(self) -> str:
        return Suggestions((self,), "")._repr_html_()


@public
@dataclass(frozen=True, repr=False)
class Suggestions(Sequence[Suggestion]):
    """A list of suggestions, the best first, and the `answer` in plain words. The search took so
    many `seconds`."""

    found: tuple[Suggestion, ...]
    answer: str
    stopped: bool = False
    seconds: float = 0.0

    @overload
    def __getitem__(self, index: int) -> Suggestion: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Suggestion]: ...
    def __getitem__(self, index: int | slice) -> Suggestion | Sequence[Suggestion]:
        return self.found[index]

    def __len__(self) -> int:
        return len(self.found)

    def save(self, folder: PathLike, *, overwrite: bool = False) -> list[Path]:
        """Write the boards as 1.toml, 2.toml …. Earlier ones are replaced only on request."""
        earlier = require_room(folder, overwrite)
        paths = [
            each.board.save(user_path(folder) / f"{number}.toml", overwrite=overwrite)
            for number, each in enumerate(self, 1)
        ]
        if paths:  # an old 3.toml must not pass for the third of these
            for path in set(earlier) - set(paths):
                remove_file(path)
        return paths

    def __repr__(self) -> str:
        numbered = (f"{number}. {each!r}" for number, each in enumerate(self, 1))
        return "\n\n".join([self.answer, *numbered])

    def _repr_html_(self) -> str:
        from taulinor.draw.suggestions import suggestions_html

        return suggestions_html(self)


def require_room(folder: PathLike, overwrite: bool) -> list[Path]:
    """The earlier suggestions in a folder, which are refused unless they may be replaced."""
    path = user_path(folder)
    with located(path):
        try:
            if not next(
                each for each in (path, *path.absolute().parents) if each.exists()
            ).is_dir():
                raise TaulinorError(tr("a file is in the way, where a folder is needed."))
            numbered = (path / f"{number}.toml" for number in range(1, MAX_SUGGESTIONS + 1))
            earlier = [each for each in numbered if each.exists()]
        except (OSError, ValueError, StopIteration) as error:
            raise TaulinorError(tr("cannot be used ({cause}).", cause=cause(error))) from None
    for each in earlier:
        require_free(each, overwrite)
    return earlier


def _furthest(study: Study) -> str:
    corner = furthest(study, study.corners)
    return f"{corner.name} {with_doubt(corner)}"


def _nations(before: Study | None, after: Study) -> str:
    if before is None:
        return nations_verdict(after)
    if name := largest_clear_change(before.nations, after.nations):
        old, new = (with_doubt(study.nations.loc[name]) for study in (before, after))
        return tr(
            "Of the nations, it changes {name} most: from {old} to {new}.",
            name=name,
            old=old,
            new=new,
        )
    return tr("No nation's score clearly changes.")


def _basis(study: Study) -> str:
    return tr(
        "From {games:,} fresh {table} by the {bot} bot; each ± holds 95% of the time.",
        games=study.games,
        table=study.plan.describe(),
        bot=bot_label(study.bot),
    )


def ailments(study: Study) -> Iterator[str]:
    """What is wrong with a board beside its corners' averages."""
    reading = Reading(study)
    if reading.has_misfit and study.verdict != "unfair":
        row, column = divmod(int(abs(reading.gaps).argmax()), reading.gaps.shape[1])
        corner, nation = list(study.board.corners)[row], study.rules.nation_names[column]
        yield tr(
            "{nation} score {score} from {corner}, against {overall:.0%} from all corners.",
            nation=nation,
            score=with_doubt(study.corner_nations.loc[corner, nation]),
            corner=corner,
            overall=study.nations["score"][nation],
        )
    for ending in reading.rare_endings:
        share = study.endings.loc[ending]
        if share["share"] < 0.0005:  # which would be shown as 0.0%
            yield tr("Next to no games end {ending}.", ending=ENDING_WORDS[ending])
        else:
            yield tr(
                "Only {score} of games end {ending}.",
                score=with_doubt(share, "share"),
                ending=ENDING_WORDS[ending],
            )
    if reading.unfinished > HEALTHY_UNFINISHED:
        yield tr(
            "{score} of games are unfinished.",
            score=with_doubt(study.endings.loc["unfinished"], "share"),
        )


def answer(reading: Reading, found: Sequence[Suggestion], tried: int, starts_alike: bool) -> str:
    """What came of a search for edits."""
    before, fair = reading.study, sum(each.is_level for each in found)
    none = tr("Of {edits:# edit|# edits} played, none was shown to help.", edits=tried)
    none = none if tried else tr("No edit could be tried.")
    if reading.is_level:
        wrong = [*([tr("Some starts are alike.")] if starts_alike else []), *ailments(before)]
        wrong += [setups_verdict(before)] * reading.aims_at_setups
        outcome = none if tried or starts_alike else tr("No edit is suggested.")
        outcome = (
            tr("Found {edits:# edit that helps|# edits that help} with that.", edits=len(found))
            if found
            else f"{outcome} {_basis(before)}"
        )
        return " ".join([corners_verdict(before), *wrong, outcome])
    if fair:
        return tr("Found {even:# edit that evens|# edits that even} out the corners.", even=fair)
    advice = tr("Allow more time or more changes, or lift a limit.")
    if found:
        return tr(
            "Found {edits:# edit that helps|# edits that help}, but none that evens out the "
            "corners. {advice}",
            edits=len(found),
            advice=advice,
        )
    return f"{none} {advice} {headline(before)} {_basis(before)}"
