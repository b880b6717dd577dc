"""Causes in plain sentences."""

from dataclasses import replace

from taulinor.board.field import Field
from taulinor.board.wording import describe
from taulinor.experiments.why.subjects import Family, rows_of_subject
from taulinor.experiments.why.suspects import Suspect
from taulinor.language import Message, shipped_text, tr
from taulinor.rules.parts import key_words
from taulinor.studies.plan import Plan
from taulinor.studies.rounds import Rounds
from taulinor.studies.summary import corner_name
from taulinor.terrain import TERRAINS
from taulinor.words import capitalised, listed

_OF_ONE_FIELD = ("rich", "poor", "moved")
_LESS, _MORE = Message("{points:# point|# points} less"), Message("{points:# point|# points} more")
_OTHERWISE = {
    "held": Message("Without it {who} would win {change}."),
    "several": Message("Without them {who} would win {change}."),
    "lacking": Message("With it {who} would win {change}."),
    "terrain": Message("If that were evened out, {who} would win {change}."),
    "rich": Message("It is too rich: with {numbers} there, {who} would win {change}."),
    "poor": Message("It is too poor: with {numbers} there, {who} would win {change}."),
    "moved": Message("If it lay on {numbers}, {who} would win {change}."),
    "strokes": Message("Then {who} would win {change}."),
    "more strokes": Message("By that alone, {who} would win {change}."),
    "card": Message("With {numbers} instead, {who} would win {change}."),
    "ability": Message("Without it {who} would win {change}."),
    "spell": Message("Without it {who} would win {change}."),
    "barred": Message("If {nation} could, {who} would win {change}."),
}


def name_of(plan: Plan, family: Family, subject: str) -> str:
    """'NW', 'the NW–SE team', 'Smaudim', 'the starter'."""
    if family == "corner":
        return corner_name(plan, subject)
    return tr("the starter") if family == "first" else subject


def cause_sentence(
    rounds: Rounds, family: Family, subject: str, suspect: Suspect, effect: float, is_first: bool
) -> str:
    """What happens in the games, and what the experiment showed. The cause that `is_first` for its
    subject does not speak of what others leave."""
    if is_first and suspect.kind == "more strokes":
        suspect = replace(suspect, kind="strokes")
    who, numbers = name_of(rounds.plan, family, subject), ""
    if suspect.kind == "card":
        card = rounds.plan.rules.cards[suspect.cards[0]]
        changed = suspect.rules["cards"][suspect.cards[0]].items()
        numbers = listed(
            f"{key_words(key)} {value}" for key, value in changed if value != getattr(card, key)
        )
    if suspect.kind in _OF_ONE_FIELD:
        name, new = list(suspect.fields.items())[-1]
        is_moved = suspect.kind == "moved"
        numbers = rounds.plan.board.label(name) if is_moved else _gold(new.gold)
    several = suspect.kind == "held" and family == "corner" and len(suspect.fields) > 1
    change = (_LESS if effect > 0 else _MORE)(points=round(100 * abs(effect)))
    proof = _OTHERWISE["several" if several else suspect.kind](
        who=who, change=change, numbers=numbers, nation=suspect.nation
    )
    return f"{capitalised(_fact(rounds, family, subject, suspect))} {proof}"


def _fact(rounds: Rounds, family: Family, subject: str, suspect: Suspect) -> str:
    board, rules, names = rounds.plan.board, rounds.plan.rules, list(suspect.fields)
    if suspect.kind == "held":
        return _holding(rounds, family, subject, names)
    if suspect.kind in _OF_ONE_FIELD:
        return _holding(rounds, family, subject, names[:1])
    if suspect.kind.endswith("strokes"):
        deeds = describe(board, board.with_fields(suspect.fields))
        if suspect.kind == "more strokes":
            return tr("Some of the gap is left, and this helps with it. {deeds}", deeds=deeds)
        if len(suspect.fields) == 1:
            return tr("One stroke would help. {deeds}", deeds=deeds)
        return tr("No single field explains it, but this would help. {deeds}", deeds=deeds)
    if suspect.kind == "lacking":
        lacking = _yield(suspect.fields[names[0]])
        return tr(
            "The field {board} lacks the {lacking} that its mirror image has.",
            board=board.label(names[0]),
            lacking=lacking,
        )
    if suspect.kind == "terrain":
        ground = listed(
            tr(
                "the {terrain} on {board}",
                terrain=TERRAINS[board[name].terrain].word,
                board=board.label(name),
            )
            for name in names
        )
        return tr("The way out is uneven because of {ground}.", ground=ground)
    if suspect.kind == "barred":
        return tr(
            "{nation} cannot enter a {terrain}.",
            nation=suspect.nation,
            terrain=TERRAINS[suspect.name].word,
        )
    if not suspect.cards:
        return tr(
            "All the warriors of {nation} have {ability}.",
            nation=suspect.nation,
            ability=shipped_text(suspect.name),
        )
    card = rules.cards[suspect.cards[0]]
    if suspect.kind == "spell":
        return tr(
            "{nation} have the spell {card}, at a cost of {cost}.",
            nation=suspect.nation,
            card=card.name,
            cost=card.cost,
        )
    if suspect.kind == "ability":
        return tr("{card} has {ability}.", card=card.name, ability=shipped_text(suspect.name))
    kills = rounds.kills[rounds.kills["nation"] == suspect.nation]
    share = kills["kills"][kills["card"] == suspect.cards[0]].sum() / max(kills["kills"].sum(), 1)
    return tr(
        "{card} makes {share:.0%} of the kills of {nation}, at a cost of {cost}.",
        card=card.name,
        share=share,
        nation=suspect.nation,
        cost=card.cost,
    )


def _holding(rounds: Rounds, family: Family, subject: str, names: list[str]) -> str:
    board = rounds.plan.board
    what = tr(
        "the {prize} on {field}",
        prize=_yield(board[names[0]]),
        field=listed(map(board.label, names), last="or"),
    )
    if family == "corner":
        what = listed(
            tr("the {prize} on {field}", prize=_yield(board[name]), field=board.label(name))
            for name in names
        )
    held = rounds.held[rounds.held["field"].isin(names)]
    if held.empty:
        return tr("{what} draws the warriors' attention.", what=what)
    if family == "first":
        since = held["round"][rows_of_subject(held, family, "")].median()
        return tr(
            "The starter tends to take {what} first, in round {since:.0f}.", what=what, since=since
        )
    claims = (1 / held["round"].clip(lower=1)).groupby(held["corner"]).sum()
    # A field between two corners serves both, so the one that was asked about is named.
    holder = subject if claims.get(subject, 0) > claims.max() / 2 else claims.idxmax()
    return tr(
        "{holder} holds {what} from round {round:.0f}.",
        holder=holder,
        what=what,
        round=held["round"][held["corner"] == holder].median(),
    )


def _gold(gold: int) -> str:
    return tr("{gold} gold", gold=gold) if gold else tr("no gold")


def _yield(field: Field) -> str:
    parts = {
        tr("{gold} gold", gold=field.gold): field.gold,
        tr("house"): field.house,
        tr("power field"): field.power,
    }
    return listed(part for part in parts if parts[part])
