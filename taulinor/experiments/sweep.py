"""One number tried at several values, and what each does to the game."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import pandas as pd

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT
from taulinor.errors import TaulinorError, located
from taulinor.experiments.changes import title_of
from taulinor.experiments.compare import LENGTH, shared_figures
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Whole
from taulinor.language import filled, tr
from taulinor.rules.edits import difference_at, value_at
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, SPELL_NUMBERS, Settings, key_words
from taulinor.stats.differences import Estimate, paired_change
from taulinor.studies.claims import stalls
from taulinor.studies.plan import Plan, plan_of
from taulinor.studies.practising import practised
from taulinor.studies.runner import GAMES_EACH, Runner, last_step, runner_with_bar
from taulinor.studies.study import Study
from taulinor.studies.summary import ENDING_WORDS, with_doubt
from taulinor.words import bot_label

MAX_VALUES = 25
CARD_DIALS = (*CARD_NUMBERS, "copies")
SPELL_DIALS = ("cost", *SPELL_NUMBERS, "copies")
SETTING_DIALS = tuple(field.name for field in dataclasses.fields(Settings) if field.type is int)


def dials_of(rules: RuleSet, card_id: str | None) -> tuple[str, ...]:
    """The numbers of a card, or else of the settings."""
    if card_id is None:
        return SETTING_DIALS
    return SPELL_DIALS if rules.cards[card_id].spell else CARD_DIALS


@dataclass(frozen=True)
class Dial:
    """A card's number, or a setting if there is no `card`."""

    number: str
    card: str | None = None

    @classmethod
    def of(cls, rules: RuleSet, number: str, card: str | None) -> "Dial":
        """The dial that a user means."""
        if card is None and number in CARD_DIALS:
            raise TaulinorError(
                tr(
                    'Say whose {number} it is: card="{card}".',
                    number=number,
                    card=next(iter(rules.cards)),
                )
            )
        card_id = None if card is None else rules.card_id(card)
        with located("number"):
            return cls(Choice(dials_of(rules, card_id))(number), card_id)

    def place(self, rules: RuleSet) -> str:
        """Where it is, as `rules.edits` names it."""
        if self.card and rules.cards[self.card].spell and self.number in SPELL_NUMBERS:
            return f"cards/{self.card}/spell.{self.number}"
        return f"cards/{self.card}/{self.number}" if self.card else f"settings//{self.number}"

    def value(self, rules: RuleSet) -> int:
        """Where it stands in these rules."""
        return int(value_at(rules, self.place(rules)))

    def turned(self, rules: RuleSet, value: object) -> RuleSet:
        """The rules with another value."""
        return rules.changed(**difference_at(self.place(rules), value))

    def label(self, rules: RuleSet) -> str:
        """'the cost of Smau gyd Dnag'."""
        if self.card:
            number = {"copies": tr("number of copies"), "heal": tr("healing")}.get(
                self.number, key_words(self.number)
            )
            return tr("the {number} of {cards}", number=number, cards=rules.cards[self.card].name)
        return tr("the setting “{number}”", number=key_words(self.number))

    def nearby(self, rules: RuleSet) -> list[int]:
        """Up to five allowed values around the present one."""
        now, allowed = self.value(rules), []
        for steps in range(-2, 3):
            value = now + steps * max(1, now // 6)
            try:
                self.turned(rules, value)
            except TaulinorError:
                continue
            allowed.append(value)
        return allowed


@dataclass(frozen=True, repr=False, eq=False)
class Sweep:
    """`studies` holds a study for each value, all dealt with the same luck. There are fewer than
    `wanted` if the sweep was stopped."""

    rules: RuleSet
    dial: Dial
    studies: dict[int, Study]
    wanted: int

    @cached_property
    def table(self) -> pd.DataFrame:
        """For each value: the nations' scores, the endings' shares and the rounds in a game."""
        rows = {}
        for value, study in self.studies.items():
            endings = study.endings.rename(columns={"share": "score"})
            length = {**study.length, "score": study.length["mean"], "games": study.games}
            length["doubt"] = length["high"] - length["mean"]
            rounds = pd.DataFrame([{**length, "bot": study.bot}], ["rounds"])[endings.columns]
            rows[value] = pd.concat({"nation": study.nations, "ending": endings, "length": rounds})
        table = pd.concat(rows, names=["value", "subject", "name"])
        return table.rename(columns={"score": "figure"})

    def summary(self) -> str:
        """The answer in plain sentences, one to a line."""
        return "\n".join(sweep_sentences(self))

    def _effects(self) -> Iterator[str]:
        (low, before), *others = self.studies.items()
        changes = {
            (key, value): paired_change(*figures)
            for value, after in others
            for key, figures in shared_figures(before, after).items()
            if key[0] in ("nation", "ending", "length")
        }
        clear = {key: each for key, each in changes.items() if each.is_clear(len(changes))}
        label = self.dial.label(self.rules)
        if others and not (largest := _largest(clear, "nation")):
            yield tr(
                "From {low} to {others}, {label} makes no clear difference to who wins.",
                low=low,
                others=others[-1][0],
                label=label,
            )
        elif others and largest:
            name, value = largest
            old, new = (with_doubt(self.studies[v].nations.loc[name]) for v in (low, value))
            yield tr(
                "Raising {label} from {low} to {value} takes {name} from {old} of wins to {new}.",
                label=label,
                low=low,
                value=value,
                name=name,
                old=old,
                new=new,
            )
            gaps = {
                v: (s.nations["score"] - s.equal_share).abs().max() for v, s in self.studies.items()
            }
            yield tr(
                "In these games the nations were closest at {gaps}.",
                gaps=min(gaps, key=gaps.__getitem__),
            )
        if largest := _largest(clear, "ending"):
            name, value = largest
            old, new = (
                with_doubt(self.studies[v].endings.loc[name], "share") for v in (low, value)
            )
            yield tr(
                "Games end {ending} in {old} at {low}, and in {new} at {value}.",
                ending=ENDING_WORDS[name],
                old=old,
                low=low,
                new=new,
                value=value,
            )
        if largest := _largest(clear, LENGTH[0]):
            old, new = (self.rounds(value) for value in (low, largest[1]))
            yield tr(
                "They last {old} rounds at {low}, and {new} at {largest}.",
                old=old,
                low=low,
                new=new,
                largest=largest[1],
            )
        for value, study in self.studies.items():
            if stalls(study):
                yield tr(
                    "At {value}, too many games are unfinished for the scores to be trusted.",
                    value=value,
                )

    def rounds(self, value: int) -> str:
        """The mean length of a game at one value, with its interval."""
        return filled("{mean:.1f} ({low:.1f}–{high:.1f})", **self.studies[value].length)

    def __repr__(self) -> str:
        return self.summary()


def sweep_sentences(sweep: Sweep) -> list[str]:
    """The effects, the most important first, and last what they rest on."""
    first, sentences = next(iter(sweep.studies.values())), list(sweep._effects())
    if len(sweep.studies) < sweep.wanted:
        sentences.append(
            tr(
                "This is a partial result: {studies} of {wanted} values.",
                studies=len(sweep.studies),
                wanted=sweep.wanted,
            )
        )
    basis = tr(
        "From {games:,} {table} for each value on the board “{board}” with the rules "
        "“{rules}”, by the {bot} bot. Each ± allows for luck and for stronger play.",
        games=first.games,
        table=first.plan.describe(),
        board=title_of(first.board),
        rules=title_of(sweep.rules),
        bot=bot_label(first.bot),
    )
    return [*sentences, basis]


def _largest(
    changes: dict[tuple[tuple[str, str], int], Estimate], subject: str
) -> tuple[str, int] | None:
    sizes = {
        (key[1], at): abs(each.value) for (key, at), each in changes.items() if key[0] == subject
    }
    return max(sizes, key=sizes.__getitem__, default=None)


def plans_along(plan: Plan, dial: Dial, values: Iterable[object]) -> dict[int, Plan]:
    """A plan for each value, in rising order. All are checked before any is played."""
    with located("values"):
        given = [Whole(0, 99_999)(value) for value in islice(values, MAX_VALUES + 1)]
    if len(given) > MAX_VALUES or len(set(given)) < 2:
        raise TaulinorError(
            tr("A sweep needs from 2 to {limit} different values.", limit=MAX_VALUES)
        )
    return {v: dataclasses.replace(plan, rules=dial.turned(plan.rules, v)) for v in sorted(given)}


def sweep_steps(
    rules: RuleSet, dial: Dial, plans: dict[int, Plan], games: int, run: Runner
) -> Iterator[Sweep]:
    """The sweep so far, after each value."""
    studies: dict[int, Study] = {}
    for number, (value, plan) in enumerate(plans.items(), 1):
        studies[value] = run(
            plan,
            games,
            tr(
                "Trying {value} (value {number} of {plans})",
                value=value,
                number=number,
                plans=len(plans),
            ),
        )
        yield Sweep(rules, dial, dict(studies), len(plans))


@public
def sweep(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    number: str,
    card: str | None = None,
    values: Iterable[int] | None = None,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int = GAMES_EACH,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
    scheduler: str | None = None,
) -> Sweep:
    """Play `games` for each of the `values` of a setting, or of a `card`'s number; by default
    for five around the present one. The other arguments are those of `fairness`.
    Ctrl-C returns the values played so far."""
    plan = plan_of(board, rules, players, teams, seating, bot, seed)
    dial = Dial.of(plan.rules, number, card)
    plans = plans_along(plan, dial, dial.nearby(plan.rules) if values is None else values)
    if practice := practised(plan, games, jobs, progress).contender.style.practice:
        plans = {value: each.with_practice(practice) for value, each in plans.items()}
    total = len(plans) * plan.whole_blocks(games)
    with runner_with_bar(total, jobs, progress, scheduler) as run:
        return last_step(sweep_steps(plan.rules, dial, plans, games, run))
