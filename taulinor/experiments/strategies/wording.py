"""Openings, plans and the course of a game, in plain sentences."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from taulinor.engine.records import NOBODY
from taulinor.experiments.changes import title_of
from taulinor.experiments.strategies.plans import ANY
from taulinor.language import Message, tr
from taulinor.studies.summary import with_doubt
from taulinor.words import bot_label, listed, plus_minus, share_and_doubt

if TYPE_CHECKING:
    import pandas as pd

    from taulinor.experiments.strategies.result import Strategies
    from taulinor.studies.watching import SeenGame

_USUAL = Message("{nation} from {corner}: the usual opening")
_ANOTHER = Message("{nation} from {corner}: another opening")
PLAYING_FOR = {
    "power": Message("playing for the power fields"),
    "gold": Message("playing for gold"),
    "last-standing": Message("playing to be left standing"),
}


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
        yield tr("This was stopped early, so it says nothing of plans.")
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
    return share_and_doubt(row[column], luck)


def bad_news(found: Strategies) -> Iterator[BadNews]:
    """Each nation that nobody can stop, and each plan that is the only one for some nations."""
    if found.partial:
        return
    plans = found.plans.reset_index()
    unstoppable = plans[plans["can_answer"].map(len) == 0].sort_values("held_to")
    for nation, own in unstoppable.groupby("nation", sort=False):
        best = own.iloc[-1]
        held = share_and_doubt(best["held_to"], best["held_to_doubt"])
        sentence = tr(
            "Nobody can stop {nation} {plan}. Even against {answer}, who come nearest, "
            "they win {held} of duels.",
            nation=nation,
            plan=PLAYING_FOR[best["plan"]],
            answer=best["answer"],
            held=held,
        )
        yield BadNews("unstoppable", str(nation), best["plan"], sentence)
    for way, own in plans[plans["verdict"] == "dominant"].groupby("plan", sort=False):
        sentence = tr(
            "Only one plan works for {nation}: {plan}.",
            nation=listed(own["nation"]),
            plan=PLAYING_FOR[str(way)],
        )
        if len(own) == len(found.rules.nations) > 2:
            sentence = tr(
                "Only one plan works, whatever the nation: {plan}.",
                plan=PLAYING_FOR[str(way)],
            )
        yield BadNews("dominant", own["nation"].iloc[0], str(way), sentence)


def plans_headline(found: Strategies) -> str:
    """The bad news, or that there is none."""
    if said := [each.sentence for each in bad_news(found)]:
        return " ".join(said)
    if ((found.plans["verdict"] == "viable").groupby("nation").sum() >= 2).all():
        return tr("No plan dominates: every nation has at least two that work.")
    return tr("No plan is shown to dominate, but not every nation is shown to have two that work.")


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
        yield tr(
            "No plan is shown to work for {nation}: the best wins {score} of duels.",
            nation=nation,
            score=with_doubt(best),
        )
        return
    yield tr("{nation} can win by {scores}.", nation=nation, scores=scores(working))
    if len(failing):
        yield tr("They fall far short of that by {scores}.", scores=scores(failing))
    if len(unclear := ranked[ranked["verdict"] == "unclear"]):
        yield tr(
            "It is unclear whether they can do well enough by {scores}.", scores=scores(unclear)
        )
    if len(working) > 1 and own["used"].max() >= 0.75:
        usual = PLAYING_FOR[own["used"].idxmax()]
        yield tr(
            "Left to choose, they take {used:.0%} of their wins by {usual}.",
            used=own["used"].max(),
            usual=usual,
        )
    rival, held = best["answer"], share_and_doubt(best["held_to"], best["held_to_doubt"])
    if best["can_answer"] == (rival,) and len(found.rules.nations) > 2:
        yield tr(
            "Only {rival} may be able to answer their best plan, and hold it to {held}.",
            rival=rival,
            held=held,
        )
    elif best["can_answer"] and len(found.rules.nations) > 2:
        yield tr("Their best plan does worst against {rival}, at {held}.", rival=rival, held=held)
    if best["answer_plan"] != ANY:
        yield tr(
            "{rival} answer it best by {plan}.",
            rival=rival,
            plan=PLAYING_FOR[best["answer_plan"]],
        )


def opening_title(nation: str, corner: str, line: int) -> str:
    """'Tauredar from NW: the usual opening'."""
    return (_USUAL if line == 1 else _ANOTHER)(nation=nation, corner=corner)


def opening_line(found: Strategies, opening: Any) -> str:
    """'Against NE or SE: hold b3 and e5 after round 3, most often with Tau di Macil first.'"""
    card, rivals = found.rules.cards[opening["recruit"]].name, listed(opening["against"], last="or")
    held = listed(map(found.board.label, opening["fields"])) or tr("nothing yet")
    return tr(
        "Against {rivals}: hold {held} after round {round}, most often with {card} as the first "
        "recruit.",
        rivals=rivals,
        held=held,
        round=opening["round"],
        card=card,
    )


def opening_figures(opening: Any) -> str:
    """How often a line is played, and what it scores if that is known yet."""
    played = tr("Played in {score} of such games.", score=with_luck(opening, "share", "share_"))
    if "score" not in opening:
        return played
    return tr(
        "{played} Made to play it, they score {with_luck}; left to choose, {score:.0%}.",
        played=played,
        with_luck=with_luck(opening, "score", "score_"),
        score=opening["score"] - opening["gain"],
    )


def opening_in_full(found: Strategies, opening: Any) -> str:
    """For the start of a typical game."""
    said = (
        opening_line(found, opening),
        opening_figures(opening),
        tr("The arrows are from this game."),
    )
    return " ".join(said)


def opening_done(found: Strategies, nation: str, opening: Any, game: SeenGame) -> str:
    """For the end of the opening in a typical game."""
    said = tr("That is the opening of {nation}.", nation=nation)
    if len(game.chances) > opening["round"]:
        chance = game.chances[opening["round"], game.lineup.nations.index(nation)]
        said += tr(
            " As the next round begins, the bots give them a chance of {chance:.0%}.", chance=chance
        )
    return said


def opening_sentences(found: Strategies, nation: str) -> Iterator[str]:
    """What one nation's usual lines have in common, and any line that does better."""
    if nation not in found.openings.index.get_level_values("nation"):
        yield tr("{nation} recruit nobody in the first rounds.", nation=nation)
        return
    own: Any = found.openings.loc[nation].reset_index()
    usual, board = own[own["line"] == 1], found.board
    kinds = {"gold": tr("gold"), "house": tr("a house"), "power": tr("a power field")}
    common = [
        words
        for kind, words in kinds.items()
        if all(any(getattr(board[name], kind) for name in each) for each in usual["fields"])
    ]
    cards = listed((found.rules.cards[each].name for each in usual["recruit"].unique()), last="or")
    if common:
        yield tr(
            "From every corner, the commonest opening of {nation} takes {common} by round "
            "{round}. It most often begins with {cards}.",
            nation=nation,
            common=listed(common),
            round=usual["round"].iloc[0],
            cards=cards,
        )
    else:
        yield tr(
            "What {nation} head for depends on the corner. They most often begin with {cards}.",
            nation=nation,
            cards=cards,
        )
    if power := found.first_on_power.get(nation):
        yield tr("In half their games they stand on a power field by round {power}.", power=power)
    if "gain" in own and (best := own.loc[own["gain_low"].idxmax()])["gain_low"] > 0:
        gain = f"{100 * best['gain']:.0f} {plus_minus(best['gain_high'] - best['gain'])}"
        held = listed(map(board.label, best["fields"]))
        yield tr(
            "From {corner} they score {gain} points more if they always take {held}.",
            corner=best["corner"],
            gain=gain,
            held=held,
        )


def decided_sentences(found: Strategies) -> Iterator[str]:
    """When games are decided, how often a side comes back, and what is settled at the start."""
    if found.fortunes.empty:
        yield tr("No game had a winner.")
        return
    length = median(each.rounds for each in found.seen if each.winner != NOBODY)
    if start := found.decisive_round:
        yield tr("From round {start} the leader wins nine times in ten.", start=start)
    else:
        yield tr(
            "By round {decided} the leader still wins under nine times in ten.",
            decided=len(found.decided),
        )
    yield tr("A typical game ends in round {length:.0f}.", length=length)
    comebacks, seats, deal = (with_luck(row) for _, row in found.fortunes.iterrows())
    yield tr(
        "In {comebacks} of wins, the winner has come back from under one chance in four.",
        comebacks=comebacks,
    )
    yield tr(
        "Before anybody has moved, the nations, corners and starter tell the winner in {seats} of "
        "games, and with the hands dealt in {deal}. A coin would in 50%.",
        seats=seats,
        deal=deal,
    )


def card_sentences(found: Strategies) -> Iterator[str]:
    """The cards that are never or always bought, and those that lose to another."""
    cards = found.cards
    never, always = (list(cards["name"][cards["verdict"] == each]) for each in ("never", "always"))
    if never:
        yield tr("Good players hardly ever buy {never}, even when they can.", never=listed(never))
    elif len(cards):
        least = cards.iloc[int(cards["score"].argmin())]
        yield tr(
            "Good players buy {name} least: in {score} of their chances to.",
            name=least["name"],
            score=with_luck(least),
        )
    else:
        yield tr("Nobody could ever afford a card.")
    if always:
        yield tr("They buy {always} nearly whenever they can.", always=listed(always))
    passed = cards[(cards["passed_over_for"] != "") & (cards["verdict"] != "never")]
    pairs = zip(passed["passed_over_for"], passed["name"], strict=True)
    if choices := [
        tr("{cards} over {name}", cards=found.rules.cards[better].name, name=name)
        for better, name in pairs
    ]:
        yield tr(
            "When they buy just one of the two, they nearly always take {choices}.",
            choices=listed(choices, 5),
        )


def basis(found: Strategies) -> str:
    """The games that were watched."""
    return tr(
        "From {seen:,} {table} on “{board}” by the {bot} bot. Each ± holds 95% of the time, "
        "and allows for luck alone.",
        seen=len(found.seen),
        table=found.plan.describe(),
        board=title_of(found.board),
        bot=bot_label(found.plan.contender.style.name),
    )


def openings_basis(found: Strategies) -> str:
    """The games behind the openings' scores, if those have been played."""
    if "games" not in found.openings:
        return ""
    return tr(
        "Each opening's score is from {games:,} games by the {bot} bot, with whatever hand it was "
        "dealt.",
        games=found.openings["games"].min(),
        bot=bot_label(found.openings.attrs["bot"]),
    )


def plans_basis(found: Strategies) -> str:
    """The games behind the plans, if those have been played."""
    if not found.specialists:
        return ""
    return tr(
        "Each plan's score is from {games:,} duels by the {bot} bot, in which no other ending "
        "counted for it and the rival knew that. Its ± also allows for how practices differ.",
        games=found.plans["games"].min(),
        bot=bot_label(found.specialists.name),
    )
