"""Causes in plain sentences."""

from dataclasses import replace

from taulinor.board.field import Field
from taulinor.board.wording import describe
from taulinor.experiments.why.subjects import Family, rows_of_subject
from taulinor.experiments.why.suspects import Suspect
from taulinor.studies.plan import Plan
from taulinor.studies.rounds import Rounds
from taulinor.studies.summary import corner_name
from taulinor.words import counted, listed

_OF_ONE_FIELD = ("rich", "poor", "moved")
_OTHERWISE = {
    "held": "Without it {who} would win {change}.",
    "several": "Without them {who} would win {change}.",
    "lacking": "With it {who} would win {change}.",
    "terrain": "If that were evened out, {who} would win {change}.",
    "rich": "It is too rich: with {numbers} there, {who} would win {change}.",
    "poor": "It is too poor: with {numbers} there, {who} would win {change}.",
    "moved": "If it lay on {numbers}, {who} would win {change}.",
    "strokes": "Then {who} would win {change}.",
    "more strokes": "By that alone, {who} would win {change}.",
    "card": "With {numbers} instead, {who} would win {change}.",
    "ability": "Without it {who} would win {change}.",
    "spell": "Without it {who} would win {change}.",
    "barred": "If {nation} could, {who} would win {change}.",
}


def name_of(plan: Plan, family: Family, subject: str) -> str:
    """'NW', 'the NW–SE team', 'Smaudim', 'the starter'."""
    if family == "corner":
        return corner_name(plan, subject)
    return "the starter" if family == "first" else subject


def capitalised(sentence: str) -> str:
    """With a capital first letter, and the others as they are."""
    return sentence[:1].upper() + sentence[1:]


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
        numbers = listed(f"{key} {value}" for key, value in changed if value != getattr(card, key))
    if suspect.kind in _OF_ONE_FIELD:
        name, new = list(suspect.fields.items())[-1]
        is_moved = suspect.kind == "moved"
        numbers = rounds.plan.board.label(name) if is_moved else f"{new.gold or 'no'} gold"
    several = suspect.kind == "held" and family == "corner" and len(suspect.fields) > 1
    change = f"{counted(round(100 * abs(effect)), 'point')} {'less' if effect > 0 else 'more'}"
    proof = _OTHERWISE["several" if several else suspect.kind].format(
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
            return f"Some of the gap is left, and this helps with it. {deeds}"
        if len(suspect.fields) == 1:
            return f"One stroke would help. {deeds}"
        return f"No single field explains it, but this would help. {deeds}"
    if suspect.kind == "lacking":
        lacking = _yield(suspect.fields[names[0]])
        return f"The field {board.label(names[0])} lacks the {lacking} that its mirror image has."
    if suspect.kind == "terrain":
        ground = listed(f"the {board[name].terrain} on {board.label(name)}" for name in names)
        return f"The way out is uneven because of {ground}."
    if suspect.kind == "barred":
        return f"{suspect.nation} cannot enter a {suspect.name}."
    if not suspect.cards:
        return f"All the warriors of {suspect.nation} have {suspect.name}."
    card = rules.cards[suspect.cards[0]]
    if suspect.kind == "spell":
        return f"{suspect.nation} have the spell {card.name}, at a cost of {card.cost}."
    if suspect.kind == "ability":
        return f"{card.name} has {suspect.name}."
    kills = rounds.kills[rounds.kills["nation"] == suspect.nation]
    share = kills["kills"][kills["card"] == suspect.cards[0]].sum() / max(kills["kills"].sum(), 1)
    return (
        f"{card.name} makes {share:.0%} of the kills of {suspect.nation}, at a cost of {card.cost}."
    )


def _holding(rounds: Rounds, family: Family, subject: str, names: list[str]) -> str:
    board = rounds.plan.board
    what = f"the {_yield(board[names[0]])} on {listed(map(board.label, names), last='or')}"
    if family == "corner":
        what = listed(f"the {_yield(board[name])} on {board.label(name)}" for name in names)
    held = rounds.held[rounds.held["field"].isin(names)]
    if held.empty:
        return f"{what} draws the warriors' attention."
    if family == "first":
        since = held["round"][rows_of_subject(held, family, "")].median()
        return f"The starter tends to take {what} first, in round {since:.0f}."
    claims = (1 / held["round"].clip(lower=1)).groupby(held["corner"]).sum()
    # A field between two corners serves both, so the one that was asked about is named.
    holder = subject if claims.get(subject, 0) > claims.max() / 2 else claims.idxmax()
    return (
        f"{holder} holds {what} from round {held['round'][held['corner'] == holder].median():.0f}."
    )


def _yield(field: Field) -> str:
    parts = {f"{field.gold} gold": field.gold, "house": field.house, "power field": field.power}
    return listed(part for part in parts if parts[part])
