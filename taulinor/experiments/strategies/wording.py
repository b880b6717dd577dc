"""Openings, plans and the course of a game, in plain sentences."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from taulinor.engine.records import NOBODY
from taulinor.experiments.changes import title_of
from taulinor.experiments.strategies.plans import ANY
from taulinor.studies.summary import with_doubt
from taulinor.words import bot_label, listed, plus_minus

if TYPE_CHECKING:
    import pandas as pd

    from taulinor.experiments.strategies.result import Strategies
    from taulinor.studies.watching import SeenGame

PLAYING_FOR = {
    "power": "playing for the power fields",
    "gold": "playing for gold",
    "last-standing": "playing to be left standing",
}
PLAN_LABELS = {"power": "Power", "gold": "Gold", "last-standing": "Last standing"}


class BadNews(NamedTuple):
    """Bad news about a nation's plan. `kind` is "dominant" or "unstoppable"."""

    kind: str
    nation: str
    plan: str
    sentence: str


def summary(found: Strategies) -> Iterator[str]:
    """Plans, openings, the course of a game and the cards; and last what they rest on."""
    nations = found.rules.nation_names
    if found.partial:
        yield "This was stopped early, so it says nothing of plans."
    else:
        yield plans_headline(found)
        yield from (" ".join(plan_sentences(found, nation)) for nation in nations)
    yield from (" ".join(opening_sentences(found, nation)) for nation in nations)
    yield " ".join(decided_sentences(found))
    yield " ".join(card_sentences(found))
    yield " ".join(filter(None, (basis(found), openings_basis(found), plans_basis(found))))


def with_luck(row: Any, column: str = "score", bounds: str = "") -> str:
    """'51% ±4', for a share whose interval is in the columns `bounds` + "low" and "high"."""
    luck = max(row[f"{bounds}high"] - row[column], row[column] - row[f"{bounds}low"])
    return f"{row[column]:.0%} {plus_minus(luck)}"


def bad_news(found: Strategies) -> Iterator[BadNews]:
    """Each nation that nobody can stop, and each plan that is the only one for some nations."""
    if found.partial:
        return
    plans = found.plans.reset_index()
    unstoppable = plans[plans["can_answer"].map(len) == 0].sort_values("held_to")
    for nation, own in unstoppable.groupby("nation", sort=False):
        best = own.iloc[-1]
        held = f"{best['held_to']:.0%} {plus_minus(best['held_to_doubt'])}"
        sentence = (
            f"Nobody can stop {nation} {PLAYING_FOR[best['plan']]}. Even against "
            f"{best['answer']}, who come nearest, they win {held} of duels."
        )
        yield BadNews("unstoppable", str(nation), best["plan"], sentence)
    for way, own in plans[plans["verdict"] == "dominant"].groupby("plan", sort=False):
        sentence = f"Only one plan works for {listed(own['nation'])}: {PLAYING_FOR[str(way)]}."
        if len(own) == len(found.rules.nations) > 2:
            sentence = f"Only one plan works, whatever the nation: {PLAYING_FOR[str(way)]}."
        yield BadNews("dominant", own["nation"].iloc[0], str(way), sentence)


def plans_headline(found: Strategies) -> str:
    """The bad news, or that there is none."""
    if said := [each.sentence for each in bad_news(found)]:
        return " ".join(said)
    if ((found.plans["verdict"] == "viable").groupby("nation").sum() >= 2).all():
        return "No plan dominates: every nation has at least two that work."
    return "No plan is shown to dominate, but not every nation is shown to have two that work."


def plan_sentences(found: Strategies, nation: str) -> Iterator[str]:
    """What works for one nation, how it usually wins, and who can answer its best plan."""
    own: Any = found.plans.loc[nation]
    ranked = own.sort_values("score", ascending=False, kind="stable")
    working = ranked[ranked["verdict"].isin(["dominant", "viable"])]
    failing, best = ranked[ranked["verdict"] == "fails"], ranked.iloc[0]

    def scores(rows: pd.DataFrame) -> str:
        return listed(
            f"{PLAYING_FOR[str(way)]} ({with_doubt(row)})" for way, row in rows.iterrows()
        )

    if working.empty:
        yield f"No plan is shown to work for {nation}: the best wins {with_doubt(best)} of duels."
        return
    yield f"{nation} can win by {scores(working)}."
    if len(failing):
        yield f"They fall far short of that by {scores(failing)}."
    if len(unclear := ranked[ranked["verdict"] == "unclear"]):
        yield f"It is unclear whether they can do well enough by {scores(unclear)}."
    if len(working) > 1 and own["used"].max() >= 0.75:
        usual = PLAYING_FOR[own["used"].idxmax()]
        yield f"Left to choose, they take {own['used'].max():.0%} of their wins by {usual}."
    rival, held = best["answer"], f"{best['held_to']:.0%} {plus_minus(best['held_to_doubt'])}"
    if best["can_answer"] == (rival,) and len(found.rules.nations) > 2:
        yield f"Only {rival} may be able to answer their best plan, and hold it to {held}."
    elif best["can_answer"] and len(found.rules.nations) > 2:
        yield f"Their best plan does worst against {rival}, at {held}."
    if best["answer_plan"] != ANY:
        yield f"{rival} answer it best by {PLAYING_FOR[best['answer_plan']]}."


def opening_title(nation: str, corner: str, line: int) -> str:
    """'Tauredar from NW: the usual opening'."""
    return f"{nation} from {corner}: {'the usual' if line == 1 else 'another'} opening"


def opening_line(found: Strategies, opening: Any) -> str:
    """'Against NE or SE: hold b3 and e5 after round 3, most often with Tau di Macil first.'"""
    card, rivals = found.rules.cards[opening["recruit"]].name, listed(opening["against"], last="or")
    held = listed(map(found.board.label, opening["fields"])) or "nothing yet"
    return (
        f"Against {rivals}: hold {held} after round {opening['round']}, most often with {card} as "
        "the first recruit."
    )


def opening_figures(opening: Any) -> str:
    """How often a line is played, and what it scores if that is known yet."""
    played = f"Played in {with_luck(opening, 'share', 'share_')} of such games."
    if "score" not in opening:
        return played
    return (
        f"{played} Made to play it, they score {with_luck(opening, 'score', 'score_')}; left to "
        f"choose, {opening['score'] - opening['gain']:.0%}."
    )


def opening_in_full(found: Strategies, opening: Any) -> str:
    """For the start of a typical game."""
    said = opening_line(found, opening), opening_figures(opening), "The arrows are from this game."
    return " ".join(said)


def opening_done(found: Strategies, nation: str, opening: Any, game: SeenGame) -> str:
    """For the end of the opening in a typical game."""
    said = f"That is the opening of {nation}."
    if len(game.chances) > opening["round"]:
        chance = game.chances[opening["round"], game.lineup.nations.index(nation)]
        said += f" As the next round begins, the bots give them a chance of {chance:.0%}."
    return said


def opening_sentences(found: Strategies, nation: str) -> Iterator[str]:
    """What one nation's usual lines have in common, and any line that does better."""
    if nation not in found.openings.index.get_level_values("nation"):
        yield f"{nation} recruit nobody in the first rounds."
        return
    own: Any = found.openings.loc[nation].reset_index()
    usual, board = own[own["line"] == 1], found.board
    kinds = {"gold": "gold", "house": "a house", "power": "a power field"}
    common = [
        words
        for kind, words in kinds.items()
        if all(any(getattr(board[name], kind) for name in each) for each in usual["fields"])
    ]
    cards = listed((found.rules.cards[each].name for each in usual["recruit"].unique()), last="or")
    if common:
        yield (
            f"From every corner, the commonest opening of {nation} takes {listed(common)} by round "
            f"{usual['round'].iloc[0]}. It most often begins with {cards}."
        )
    else:
        yield f"What {nation} head for depends on the corner. They most often begin with {cards}."
    if power := found.first_on_power.get(nation):
        yield f"In half their games they stand on a power field by round {power}."
    if "gain" in own and (best := own.loc[own["gain_low"].idxmax()])["gain_low"] > 0:
        gain = f"{100 * best['gain']:.0f} {plus_minus(best['gain_high'] - best['gain'])}"
        held = listed(map(board.label, best["fields"]))
        yield f"From {best['corner']} they score {gain} points more if they always take {held}."


def decided_sentences(found: Strategies) -> Iterator[str]:
    """When games are decided, how often a side comes back, and what is settled at the start."""
    if found.fortunes.empty:
        yield "No game had a winner."
        return
    length = median(each.rounds for each in found.seen if each.winner != NOBODY)
    if start := found.decisive_round:
        yield f"From round {start} the leader wins nine times in ten."
    else:
        yield f"By round {len(found.decided)} the leader still wins under nine times in ten."
    yield f"A typical game ends in round {length:.0f}."
    comebacks, seats, deal = (with_luck(row) for _, row in found.fortunes.iterrows())
    yield f"In {comebacks} of wins, the winner has come back from under one chance in four."
    yield (
        f"Before anybody has moved, the nations, corners and starter tell the winner in {seats} of "
        f"games, and with the hands dealt in {deal}. A coin would in 50%."
    )


def card_sentences(found: Strategies) -> Iterator[str]:
    """The cards that are never or always bought, and those that lose to another."""
    cards = found.cards
    never, always = (list(cards["name"][cards["verdict"] == each]) for each in ("never", "always"))
    if never:
        yield f"Good players hardly ever buy {listed(never)}, even when they can."
    elif len(cards):
        least = cards.iloc[int(cards["score"].argmin())]
        yield f"Good players buy {least['name']} least: in {with_luck(least)} of their chances to."
    else:
        yield "Nobody could ever afford a card."
    if always:
        yield f"They buy {listed(always)} nearly whenever they can."
    passed = cards[(cards["passed_over_for"] != "") & (cards["verdict"] != "never")]
    pairs = zip(passed["passed_over_for"], passed["name"], strict=True)
    if choices := [f"{found.rules.cards[better].name} over {name}" for better, name in pairs]:
        yield f"When they buy just one of the two, they nearly always take {listed(choices, 5)}."


def basis(found: Strategies) -> str:
    """The games that were watched."""
    return (
        f"From {len(found.seen):,} {found.plan.describe()} on “{title_of(found.board)}” by the "
        f"{bot_label(found.plan.contender.style.name)} bot. Each ± holds 95% of the time, and "
        "allows for luck alone."
    )


def openings_basis(found: Strategies) -> str:
    """The games behind the openings' scores, if those have been played."""
    if "games" not in found.openings:
        return ""
    return (
        f"Each opening's score is from {found.openings['games'].min():,} games by the "
        f"{bot_label(found.openings.attrs['bot'])} bot, with whatever hand it was dealt."
    )


def plans_basis(found: Strategies) -> str:
    """The games behind the plans, if those have been played."""
    if not found.specialists:
        return ""
    return (
        f"Each plan's score is from {found.plans['games'].min():,} duels by the "
        f"{bot_label(found.specialists.name)} bot, in which no other ending counted for it and the "
        "rival knew that. Its ± also allows for how practices differ."
    )
