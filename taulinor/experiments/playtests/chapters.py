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
from taulinor.language import Message, Words

NATIONS = TAU, SMAU, ARZ, ORON = "Tauredar", "Smaudim", "Arzahag", "Orontrim"

# How often something may happen before it is a problem.
_MAX_GAMES, _MANY_TURNS, _SOME_GAMES = (0.0, 0.5), (0.0, 0.25), (0.0, 0.1)
# The shares of wins that count as even, by the number of sides.
_EVEN = {2: (0.40, 0.60), 3: (0.25, 0.42), 4: (0.18, 0.32)}

_TUNED = Message(
    "Evenness here is no evidence for the author's claim: his cards are lost, and we tuned ours "
    "to be even under his final rules."
)
_GUESSED_BOARD = Message(
    "The supply of cards and gold depends on where the houses stand, on the prices and on the "
    "length of a game. All three are our reconstruction."
)
_TUNED_DUELS = Message(
    "Evenness here is no evidence about the author's own game: his cards are lost, and we tuned "
    "ours to be even. Unevenness, too, may be the fault of our cards."
)


@dataclass(frozen=True)
class Chapter:
    """Claims about the version of one `test`. Complaints are checked in the next version too."""

    title: Message
    test: int
    claims: tuple[Claim, ...]
    caution: Words = ""

    @property
    def next_test(self) -> int:
        """The first test after the author's change."""
        return version_of_test(self.test).tests[-1] + 1

    @property
    def is_about_nations(self) -> bool:
        """Whether some claim is about how often a nation wins."""
        outcomes = (claim.outcome for claim in self.claims)
        return any(isinstance(o, partial) and o.func is measures.nation_wins for o in outcomes)


def _duel(nation: str, rival: str, *found: str, name: Words = "") -> Claim:
    return Claim(
        name
        or (
            Message("{nation} v {rival} is even", nation=nation, rival=rival)
            if found
            else Message("{nation} v {rival}", nation=nation, rival=rival)
        ),
        Message("{nation} win {share} of their games against {rival}", nation=nation, rival=rival),
        Contestants((nation, rival)),
        _EVEN[2],
        found,
        outcome=partial(measures.nation_wins, nations=(nation,)),
    )


def _crowd(title: Message, table: Contestants) -> Chapter:
    even = _EVEN[2 if table.teams else table.players]
    # Each team with the first nation stands for its opponents too.
    sides = list(combinations(NATIONS, 2))[:3] if table.teams else [(each,) for each in NATIONS]
    claims = [
        Claim(
            name := Message("{first} and {last}", first=side[0], last=side[-1])
            if side[1:]
            else side[0],
            Message("{name} win {share} of their games against the other two", name=name)
            if table.teams
            else Message("{name} win {share} of their games", name=name),
            table,
            even,
            (),
            partial(measures.nation_wins, nations=side),
        )
        for side in sides
    ]
    claims += [
        Claim(
            Message("Going first"),
            Message("Whoever starts wins {share} of games"),
            table,
            even,
            (),
            measures.starter_wins,
        ),
        Claim(
            Message("Games without an end"),
            Message("{share} of games reach the round limit"),
            table,
            _SOME_GAMES,
            (),
            measures.unfinished,
        ),
    ]
    caution = (
        Message("{tuned_duels} The team rules are ours as well.", tuned_duels=_TUNED_DUELS)
        if table.teams
        else _TUNED_DUELS
    )
    return Chapter(title, LAST_TEST, tuple(claims), caution)


_SMAU_V_TAU, _ORON_V_ARZ = Contestants((SMAU, TAU)), Contestants((ORON, ARZ))

_FIRST = (
    Claim(
        Message("Nothing hurts the Dnag"),
        Message("Every Dnag stays unhurt in {share} of the games in which Tauredar get to one"),
        _SMAU_V_TAU,
        _MAX_GAMES,
        story=partial(measures.never_wounded, target="smau-dnag"),
    ),
    _duel(SMAU, TAU, ABOVE, name=Message("Smaudim win too easily")),
)
_SECOND = tuple(
    Claim(
        name,
        wording,
        _SMAU_V_TAU,
        _SOME_GAMES,
        story=partial(measures.decks_drawn, by=by),
    )
    for name, wording, by in (
        (
            Message("Both decks are gone by mid-game"),
            Message("Both players have drawn their whole deck by mid-game in {share} of games"),
            0.5,
        ),
        (
            Message("Both decks are gone by the end"),
            Message("Both players have drawn their whole deck by the end in {share} of games"),
            1.0,
        ),
    )
)
_THIRD = (
    Claim(
        Message("Too few cards"),
        Message("The hand is empty after the draw in {share} of turns"),
        _SMAU_V_TAU,
        _MANY_TURNS,
        story=measures.turns_without_cards,
    ),
    Claim(
        Message("Too much gold"),
        Message(
            "A player could buy the whole hand and keep {spare_gold} gold in {share} of turns",
            spare_gold=measures.SPARE_GOLD,
        ),
        _SMAU_V_TAU,
        _MANY_TURNS,
        story=measures.turns_with_spare_gold,
    ),
    Claim(
        Message("Dnag cannot cope with Quinga"),
        Message("Dnag fails to wound any Quinga in {share} of the games in which it gets to one"),
        _SMAU_V_TAU,
        _MAX_GAMES,
        story=partial(measures.never_wounded, target="tau-quinga", attacker="smau-dnag"),
    ),
)
_FOURTH = (
    _duel(ORON, ARZ, BELOW, ABOVE, name=Message("Double damage is uneven")),
    Claim(
        Message("Double damage fails against a shield"),
        Message(
            "Every Arz gyd Dnag stays unhurt in {share} of the games in which Orontrim get to one"
        ),
        _ORON_V_ARZ,
        _MAX_GAMES,
        story=partial(measures.never_wounded, target="arz-dnag"),
    ),
)
_FIFTH = (
    Claim(
        Message("An early lead in cards wins"),
        Message(
            "Whoever has drawn more by round {early_rounds} wins {share} of games",
            early_rounds=measures.EARLY_ROUNDS,
        ),
        _ORON_V_ARZ,
        _EVEN[2],
        story=measures.early_drawer_wins,
    ),
    Claim(
        Message("Going for cards decides games"),
        Message(
            "A bot that is keen on houses wins {share} of games against one that cares little for "
            "them"
        ),
        _ORON_V_ARZ._replace(grabber=True),
        _EVEN[2],
        outcome=measures.challenger_wins,
    ),
    _duel(ORON, ARZ, WITHIN),
)
_SEVENTH = tuple(
    Claim(
        name,
        wording,
        _SMAU_V_TAU,
        _SOME_GAMES,
        story=measure,
    )
    for name, wording, measure in (
        (
            Message("A cornered player cannot draw"),
            Message(
                "A cornered player has a deck but no card in hand for two turns running, or loses "
                "by it, in {share} of games"
            ),
            measures.cut_off_from_deck,
        ),
        (
            Message("A cornered player runs out of cards"),
            Message(
                "A cornered player has no card, with or without a deck, for two turns running, or "
                "loses by it, in {share} of games"
            ),
            measures.starved_of_cards,
        ),
        (
            Message("A cornered player runs out of gold"),
            Message(
                "A cornered player can pay for no card in hand for two turns running, or loses by "
                "it, in {share} of games"
            ),
            measures.starved_of_gold,
        ),
    )
)
_NINTH = (
    Claim(
        Message("Armies pass six warriors"),
        Message("An army passes six warriors in {share} of games"),
        Contestants((ORON, TAU)),
        _SOME_GAMES,
        story=measures.large_army,
    ),
    _duel(ORON, TAU, WITHIN),
)
_TESTED_DUELS = ((SMAU, ARZ), (SMAU, TAU), (ORON, ARZ), (ORON, TAU))

CHAPTERS: dict[int | str, Chapter] = {
    1: Chapter(Message("Playtest 1"), 1, _FIRST, _TUNED),
    2: Chapter(Message("Playtest 2"), 2, _SECOND, _GUESSED_BOARD),
    3: Chapter(Message("Playtest 3"), 3, _THIRD, _GUESSED_BOARD),
    4: Chapter(
        Message("Playtest 4"),
        4,
        _FOURTH,
        Message(
            "The author gives no reason for dropping double damage, so both findings are our "
            "guesses, and both follow largely from our reading of “weak” as strength 1. {tuned}",
            tuned=_TUNED,
        ),
    ),
    5: Chapter(Message("Playtests 5 and 6"), 5, _FIFTH, _TUNED),
    7: Chapter(
        Message("Playtests 7 and 8"),
        7,
        _SEVENTH,
        Message(
            "Cornered means having lost a warrior, and being outnumbered with two at most. The "
            "relief card is meant for just such a player, so the first cure can hardly fail."
        ),
    ),
    9: Chapter(
        Message("Playtests 9 and 10"),
        9,
        _NINTH,
        Message(
            "The army limit forbids a seventh warrior, so that cure cannot fail. {tuned}",
            tuned=_TUNED,
        ),
    ),
    11: Chapter(
        Message("Playtests 11 and 12"),
        11,
        tuple(_duel(*pair, WITHIN) for pair in _TESTED_DUELS),
        _TUNED,
    ),
    "matchups": Chapter(
        Message("The missing matchups"),
        LAST_TEST,
        (_duel(TAU, ARZ), _duel(SMAU, ORON)),
        _TUNED_DUELS,
    ),
    "three": _crowd(Message("Three players"), Contestants(players=3)),
    "four": _crowd(Message("Four players"), Contestants(players=4)),
    "teams": _crowd(Message("Teams"), Contestants(players=4, teams=True)),
}


def chapter_named(name: object) -> Chapter:
    """By a test's number, or "matchups", "three", "four" or "teams"."""
    if isinstance(name, str) and not name.strip().isdigit():
        with located("playtest"):
            return CHAPTERS[Choice(tuple(key for key in CHAPTERS if isinstance(key, str)))(name)]
    return CHAPTERS[version_of_test(name).tests[0]]
