"""The author's findings as claims to check, and the questions that he never asked.

Nothing here says how a check comes out."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

from taulinor.errors import located
from taulinor.experiments.playtests import measures
from taulinor.experiments.playtests.claims import ABOVE, BELOW, WITHIN, Claim, Contestants
from taulinor.experiments.playtests.versions import LAST_TEST, version_of_test
from taulinor.files.values import Choice

NATIONS = TAU, SMAU, ARZ, ORON = "Tauredar", "Smaudim", "Arzahag", "Orontrim"

# How often something may happen before it is a problem.
_MAX_GAMES, _MANY_TURNS, _SOME_GAMES = (0.0, 0.5), (0.0, 0.25), (0.0, 0.1)
# The shares of wins that count as even, by the number of sides.
_EVEN = {2: (0.40, 0.60), 3: (0.25, 0.42), 4: (0.18, 0.32)}

_TUNED = (
    "Evenness here is no evidence for the author's claim: his cards are lost, and we tuned ours "
    "to be even under his final rules."
)
_GUESSED_BOARD = (
    "The supply of cards and gold depends on where the houses stand, on the prices and on the "
    "length of a game. All three are our reconstruction."
)
_TUNED_DUELS = (
    "Evenness here is no evidence about the author's own game: his cards are lost, and we tuned "
    "ours to be even. Unevenness, too, may be the fault of our cards."
)


@dataclass(frozen=True)
class Chapter:
    """Claims about the version of one `test`. Complaints are checked in the next version too."""

    title: str
    test: int
    claims: tuple[Claim, ...]
    caution: str = ""

    @property
    def next_test(self) -> int:
        """The first test after the author's change."""
        return version_of_test(self.test).tests[-1] + 1

    @property
    def is_about_nations(self) -> bool:
        """Whether some claim is about how often a nation wins."""
        outcomes = (claim.outcome for claim in self.claims)
        return any(isinstance(o, partial) and o.func is measures.nation_wins for o in outcomes)


def _duel(nation: str, rival: str, *found: str, name: str = "") -> Claim:
    return Claim(
        name or (f"{nation} v {rival} is even" if found else f"{nation} v {rival}"),
        f"{nation} win {{}} of their games against {rival}",
        Contestants((nation, rival)),
        _EVEN[2],
        found,
        outcome=partial(measures.nation_wins, nations=(nation,)),
    )


def _crowd(title: str, table: Contestants) -> Chapter:
    even = _EVEN[2 if table.teams else table.players]
    # Each team with the first nation stands for its opponents too.
    sides = list(combinations(NATIONS, 2))[:3] if table.teams else [(each,) for each in NATIONS]
    claims = [
        Claim(
            name := " and ".join(side),
            f"{name} win {{}} of their games against the other two"
            if table.teams
            else f"{name} win {{}} of their games",
            table,
            even,
            (),
            partial(measures.nation_wins, nations=side),
        )
        for side in sides
    ]
    claims += [
        Claim(
            "Going first", "Whoever starts wins {} of games", table, even, (), measures.starter_wins
        ),
        Claim(
            "Games without an end",
            "{} of games reach the round limit",
            table,
            _SOME_GAMES,
            (),
            measures.unfinished,
        ),
    ]
    caution = f"{_TUNED_DUELS} The team rules are ours as well." if table.teams else _TUNED_DUELS
    return Chapter(title, LAST_TEST, tuple(claims), caution)


_SMAU_V_TAU, _ORON_V_ARZ = Contestants((SMAU, TAU)), Contestants((ORON, ARZ))

_FIRST = (
    Claim(
        "Nothing hurts the Dnag",
        "Every Dnag stays unhurt in {} of the games in which Tauredar get to one",
        _SMAU_V_TAU,
        _MAX_GAMES,
        story=partial(measures.never_wounded, target="smau-dnag"),
    ),
    _duel(SMAU, TAU, ABOVE, name="Smaudim win too easily"),
)
_SECOND = tuple(
    Claim(
        f"Both decks are gone {when}",
        f"Both players have drawn their whole deck {when} in {{}} of games",
        _SMAU_V_TAU,
        _SOME_GAMES,
        story=partial(measures.decks_drawn, by=by),
    )
    for when, by in (("by mid-game", 0.5), ("by the end", 1.0))
)
_THIRD = (
    Claim(
        "Too few cards",
        "The hand is empty after the draw in {} of turns",
        _SMAU_V_TAU,
        _MANY_TURNS,
        story=measures.turns_without_cards,
    ),
    Claim(
        "Too much gold",
        f"A player could buy the whole hand and keep {measures.SPARE_GOLD} gold in {{}} of turns",
        _SMAU_V_TAU,
        _MANY_TURNS,
        story=measures.turns_with_spare_gold,
    ),
    Claim(
        "Dnag cannot cope with Quinga",
        "Dnag fails to wound any Quinga in {} of the games in which it gets to one",
        _SMAU_V_TAU,
        _MAX_GAMES,
        story=partial(measures.never_wounded, target="tau-quinga", attacker="smau-dnag"),
    ),
)
_FOURTH = (
    _duel(ORON, ARZ, BELOW, ABOVE, name="Double damage is uneven"),
    Claim(
        "Double damage fails against a shield",
        "Every Arz gyd Dnag stays unhurt in {} of the games in which Orontrim get to one",
        _ORON_V_ARZ,
        _MAX_GAMES,
        story=partial(measures.never_wounded, target="arz-dnag"),
    ),
)
_FIFTH = (
    Claim(
        "An early lead in cards wins",
        f"Whoever has drawn more by round {measures.EARLY_ROUNDS} wins {{}} of games",
        _ORON_V_ARZ,
        _EVEN[2],
        story=measures.early_drawer_wins,
    ),
    Claim(
        "Going for cards decides games",
        "A bot that is keen on houses wins {} of games against one that cares little for them",
        _ORON_V_ARZ._replace(grabber=True),
        _EVEN[2],
        outcome=measures.challenger_wins,
    ),
    _duel(ORON, ARZ, WITHIN),
)
_SEVENTH = tuple(
    Claim(
        f"A cornered player {what}",
        f"A cornered player {want} for two turns running, or loses by it, in {{}} of games",
        _SMAU_V_TAU,
        _SOME_GAMES,
        story=measure,
    )
    for what, want, measure in (
        ("cannot draw", "has a deck but no card in hand", measures.cut_off_from_deck),
        ("runs out of cards", "has no card, with or without a deck,", measures.starved_of_cards),
        ("runs out of gold", "can pay for no card in hand", measures.starved_of_gold),
    )
)
_NINTH = (
    Claim(
        "Armies pass six warriors",
        "An army passes six warriors in {} of games",
        Contestants((ORON, TAU)),
        _SOME_GAMES,
        story=measures.large_army,
    ),
    _duel(ORON, TAU, WITHIN),
)
_TESTED_DUELS = ((SMAU, ARZ), (SMAU, TAU), (ORON, ARZ), (ORON, TAU))

CHAPTERS: dict[int | str, Chapter] = {
    1: Chapter("Playtest 1", 1, _FIRST, _TUNED),
    2: Chapter("Playtest 2", 2, _SECOND, _GUESSED_BOARD),
    3: Chapter("Playtest 3", 3, _THIRD, _GUESSED_BOARD),
    4: Chapter(
        "Playtest 4",
        4,
        _FOURTH,
        "The author gives no reason for dropping double damage, so both findings are our guesses, "
        f"and both follow largely from our reading of “weak” as strength 1. {_TUNED}",
    ),
    5: Chapter("Playtests 5 and 6", 5, _FIFTH, _TUNED),
    7: Chapter(
        "Playtests 7 and 8",
        7,
        _SEVENTH,
        "Cornered means having lost a warrior, and being outnumbered with two at most. "
        "The relief card is meant for just such a player, so the first cure can hardly fail.",
    ),
    9: Chapter(
        "Playtests 9 and 10",
        9,
        _NINTH,
        f"The army limit forbids a seventh warrior, so that cure cannot fail. {_TUNED}",
    ),
    11: Chapter(
        "Playtests 11 and 12", 11, tuple(_duel(*pair, WITHIN) for pair in _TESTED_DUELS), _TUNED
    ),
    "matchups": Chapter(
        "The missing matchups", LAST_TEST, (_duel(TAU, ARZ), _duel(SMAU, ORON)), _TUNED_DUELS
    ),
    "three": _crowd("Three players", Contestants(players=3)),
    "four": _crowd("Four players", Contestants(players=4)),
    "teams": _crowd("Teams", Contestants(players=4, teams=True)),
}


def chapter_named(name: object) -> Chapter:
    """By a test's number, or "matchups", "three", "four" or "teams"."""
    if isinstance(name, str) and not name.strip().isdigit():
        with located("playtest"):
            return CHAPTERS[Choice(tuple(key for key in CHAPTERS if isinstance(key, str)))(name)]
    return CHAPTERS[version_of_test(name).tests[0]]
