"""Helpers that set a position up in a line or two.

The shipped cards and boards get retuned, so rule tests use the numbers and the map below.
In the middle of that map, d4 touches d3, e3, c4, e4, d5 and e5. Two fields away from it,
c2, e2, b4, f4, c6 and e6 lie in a straight line, and d2, c3, f3, c5, f5 and d6 do not.
"""

import pytest

import taulinor

CARDS = {
    "tau-turma": {"cost": 3, "strength": 1, "health": 1, "shield": 0},
    "tau-macil": {"cost": 2, "strength": 2, "health": 1, "shield": 0},
    "tau-quinga": {"cost": 3, "strength": 1, "health": 2, "shield": 1},
    "smau-bolga": {"cost": 2, "strength": 3, "health": 2, "shield": 0},
    "smau-dnag": {"cost": 3, "strength": 2, "health": 2, "shield": 1},
    "smau-dorjar": {"cost": 4, "strength": 3, "health": 1, "shield": 0},
    "arz-dnag": {"cost": 2, "strength": 1, "health": 2, "shield": 1},
    "arz-bolga": {"cost": 2, "strength": 2, "health": 2, "shield": 0},
    "arz-dorjar": {"cost": 3, "strength": 2, "health": 1, "shield": 0},
    "oron-macil": {"cost": 2, "strength": 2, "health": 3, "shield": 0},
    "oron-quinga": {"cost": 3, "strength": 1, "health": 3, "shield": 1},
    "oron-turma": {"cost": 3, "strength": 1, "health": 2, "shield": 0},
}
RULES = taulinor.load_rules("standard").changed(cards=CARDS)
_SPELL = {"nation": "tauredar", "copies": 3, "cost": 1}
MAGIC = RULES.changed(
    cards={
        "mend": {**_SPELL, "spell": {"heal": 2}},
        "might": {**_SPELL, "spell": {"strength": 2}},
        "ward": {**_SPELL, "spell": {"shield": 2}},
        "all-three": {**_SPELL, "cost": 3, "spell": {"heal": 1, "strength": 1, "shield": 1}},
    }
)

BOARD = taulinor.Board.from_map("""
NW  NW  .   .   .   NE  NE
  NW  NW  .   .   .   NE  NE
.   .   .   .   .   .   .
  .   .   .   .   .   .   .
.   .   .   .   .   .   .
  SW  SW  .   .   .   SE  SE
SW  SW  .   .   .   SE  SE
""")
BESIDE_D4 = {"d3", "e3", "c4", "e4", "d5", "e5"}
IN_LINE_WITH_D4 = {"c2", "e2", "b4", "f4", "c6", "e6"}
OUT_OF_LINE_WITH_D4 = {"d2", "c3", "f3", "c5", "f5", "d6"}

DUEL = {"NW": "Tauredar", "SE": "Smaudim"}
THREE = {"NW": "Tauredar", "NE": "Arzahag", "SE": "Smaudim"}
FOUR = {**THREE, "SW": "Orontrim"}

PENNILESS = {"gold": 0, "hand": [], "deck": []}


def rules_with(**settings):
    return RULES.changed(settings=settings)


def gifted(card, rules=RULES, **effects):
    return rules.changed(abilities={"gift": effects}, cards={card: {"abilities": ["gift"]}})


def board_with(marks):
    """The test board with fields replaced: `"P a4 b4, FH c4, - d4"`."""
    return BOARD.with_fields({field: token for token, field in _pairs(marks)})


def set_up(
    warriors="",
    marks="",
    *,
    rules=RULES,
    seats=DUEL,
    teams=False,
    restrictions=None,
    wounds=None,
    **position,
):
    """A game whose phases A and B have just run, unless `phase` says otherwise.

    `warriors` reads `"tau-macil a4 b4, smau-dnag e4"`; each belongs to whoever plays its nation.
    A corner as a keyword, `NW={"gold": 0}`, describes that player. By default NW is to play,
    and everyone has the starting gold, no hand and the rest of a shuffled deck.
    """
    owners = {rules.nation_id(nation): corner for corner, nation in seats.items()}
    position["players"] = {corner: position.pop(corner, {}) for corner in seats}
    position["warriors"] = {
        field: {
            "owner": owners[rules.cards[card].nation],
            "card": card,
            "wounds": (wounds or {}).get(field, 0),
        }
        for card, field in _pairs(warriors)
    }
    return taulinor.Game(
        board_with(marks),
        rules,
        seats,
        seed=1,
        teams=teams,
        position=position,
        restrictions=restrictions,
    )


def skirmish(warriors, marks="", **options):
    """All four nations at the table, no income, and the first warrior's owner to play."""
    nation = RULES.nations[RULES.cards[warriors.split()[0]].nation].name
    turn = next(corner for corner in FOUR if FOUR[corner] == nation)
    return set_up(warriors, marks, seats=FOUR, turn=turn, phase="recruit", **options)


def play(game, *actions):
    for action in actions:
        game.play(action)
    return game


def pass_round(game):
    """End turns until the same player is to play again."""
    return play(game, *["end"] * len(game.seats))


def legal(game, start=""):
    """The legal actions that begin with these words, as text."""
    return {text for text in map(str, game.legal_actions()) if f"{text} ".startswith(start)}


def targets(game, start):
    """The fields that complete an action such as `"move d4"`."""
    return {text.split()[-1] for text in legal(game, f"{start} ")}


def gold(game, corner="NW"):
    return game.snapshot()["players"][corner]["gold"]


def hand(game, corner="NW"):
    return game.snapshot()["players"][corner]["hand"]


def token(game):
    return game.snapshot()["token"]


def occupied(game):
    return set(game.snapshot()["warriors"])


def wounds_on(game, field):
    return game.snapshot()["warriors"][field]["wounds"]


def result(game):
    return game.ending, game.winners


def assert_refused(game, action, reason):
    """The action is not listed, raises with a message that matches, and changes nothing."""

    def everything():
        return game.position(), game.snapshot(), game.history, game.events, game.legal_actions()

    before = everything()
    assert action not in legal(game)
    with pytest.raises(taulinor.TaulinorError, match=reason):
        game.play(action)
    assert everything() == before


def _pairs(text):
    groups = (group.split() for group in text.split(",") if group.strip())
    return [(what, field) for what, *fields in groups for field in fields]
