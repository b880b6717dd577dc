"""A position as plain data: reading it off a table, and setting it up on one with every check."""

from collections.abc import Mapping, Sequence
from typing import Any

from taulinor.board.field import CORNERS
from taulinor.board.hexes import Place
from taulinor.engine.armies import add_warrior, is_open_to, warrior_at
from taulinor.engine.combat import wounds_to_kill
from taulinor.engine.layout import Layout
from taulinor.engine.records import HAND_SLOTS, NOBODY, Player, Table, Warrior
from taulinor.engine.setup import clear_table
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.toml import entries, known_keys
from taulinor.files.values import Choice, Whole, flag
from taulinor.language import tr
from taulinor.play.actions import field_number
from taulinor.play.seating import by_corner
from taulinor.rules.parts import MAX_ARMY, MAX_DECK, MAX_NUMBER

PHASES = ("recruit", "move", "attack")
BEFORE_THE_TURN = "victory"  # phases A and B are still to come

_KEYS = ("round", "first", "turn", "phase", "token", "players", "warriors", "ending", "winners")
_PLAYER_KEYS = ("gold", "hand", "deck", "was_rich", "helpless")
FROM_SPELLS = ("extra_strength", "extra_shield")  # a warrior has these keys while they are not 0
_WARRIOR_KEYS = ("owner", "card", "wounds", "number", "has_moved", "attacks_made", *FROM_SPELLS)


def corners_of(table: Table) -> tuple[str, ...]:
    """The corner of each seat."""
    return tuple(CORNERS[table.seats[seat].corner] for seat in range(table.player_count))


def army_of(player: Player) -> list[Warrior]:
    """The player's warriors."""
    return [player.army[slot] for slot in range(player.army_size)]


def read_position(layout: Layout, table: Table) -> dict[str, Any]:
    """Everything about a game in progress, hidden cards too."""
    state, corners = table.state, corners_of(table)
    players, warriors = {}, {}
    for seat, corner in enumerate(corners):
        player = state.players[seat]
        players[corner] = {
            "gold": player.gold,
            "hand": [layout.card_ids[card] for card in player.hand[: player.hand_size]],
            "deck": [layout.card_ids[card] for card in reversed(player.deck[: player.deck_size])],
            "was_rich": player.was_rich,
            "helpless": player.helpless,
        }
        for warrior in army_of(player):
            warriors[layout.field_names[warrior.field]] = {
                "owner": corner,
                "card": layout.card_ids[warrior.card],
                "wounds": warrior.wounds,
                "number": warrior.number,
                "has_moved": warrior.has_moved,
                "attacks_made": warrior.attacks_made,
                **{key: extra for key in FROM_SPELLS if (extra := getattr(warrior, key))},
            }
    return {
        "round": state.round,
        "first": corners[state.first],
        "turn": corners[state.turn],
        "phase": PHASES[state.phase],
        "token": None if state.token == NOBODY else corners[state.token],
        "players": players,
        "warriors": warriors,
    }


def restore_position(layout: Layout, table: Table, position: Mapping[str, Any]) -> None:
    """The reverse of `read_position`, on a new table. Nothing is checked, so it is quick."""
    state, seats = table.state, {corner: seat for seat, corner in enumerate(corners_of(table))}
    clear_table(table, seats[position["first"]])
    state.round, state.turn = position["round"], seats[position["turn"]]
    state.phase, state.token = PHASES.index(position["phase"]), seats.get(position["token"], NOBODY)
    for corner, given in position["players"].items():
        player = state.players[seats[corner]]
        player.gold, player.was_rich = given["gold"], given["was_rich"]
        player.helpless, player.hand_size = given["helpless"], len(given["hand"])
        player.hand[: player.hand_size] = [layout.card_numbers[card] for card in given["hand"]]
        _set_deck(player, [layout.card_numbers[card] for card in reversed(given["deck"])])
    for name, given in position["warriors"].items():
        field = layout.field_numbers[name]
        add_warrior(table, seats[given["owner"]], layout.card_numbers[given["card"]], field)
        warrior = warrior_at(table, field)
        warrior.wounds, warrior.number = given["wounds"], given["number"]
        warrior.has_moved, warrior.attacks_made = given["has_moved"], given["attacks_made"]
        warrior.extra_strength, warrior.extra_shield = (given.get(key, 0) for key in FROM_SPELLS)


def stack_deck(layout: Layout, table: Table, seat: int, cards: object) -> None:
    """Replace a seat's deck with these card ids, top card first."""
    _set_deck(table.state.players[seat], _cards(layout, table, seat, cards, MAX_DECK)[::-1])


def set_position(layout: Layout, table: Table, position: Mapping[str, Any]) -> str:
    """Set a position up on a cleared table whose decks are in order. Returns its phase."""
    given, state, corners = known_keys(position, _KEYS), table.state, corners_of(table)
    if given.get("ending"):
        raise TaulinorError(tr("ending: a game cannot start from a finished position."))
    with located("round"):
        state.round = Whole(1, table.rulings.round_limit)(given.get("round", 1))
    with located("first"):
        state.first = corners.index(Choice(corners)(given.get("first", corners[state.first])))
    with located("turn"):
        state.turn = corners.index(Choice(corners)(given.get("turn", corners[state.first])))
    with located("token"):
        state.token = corners.index(Choice(corners)(given["token"])) if given.get("token") else -1
    with located("phase"):
        # Only a snapshot has an "ending", and a snapshot is taken after phases A and B.
        usual = PHASES[0] if "ending" in given else BEFORE_THE_TURN
        phase = Choice((BEFORE_THE_TURN, *PHASES))(given.get("phase", usual))
        state.phase = PHASES.index(phase) if phase in PHASES else 0
    with located("warriors"):
        warriors = entries(given.get("warriors", {}), lambda name: Place.named(name).name)
        for name, warrior in warriors.items():
            with located(name):
                _set_warrior(layout, table, field_number(layout, name), warrior)
    with located("players"):
        players = by_corner(given.get("players"), corners)
        for seat, corner in enumerate(corners):
            with located(corner):
                _set_player(layout, table, seat, known_keys(players.get(corner, {}), _PLAYER_KEYS))
    return phase


def _set_warrior(layout: Layout, table: Table, field: int, data: object) -> None:
    given, corners = known_keys(data, _WARRIOR_KEYS), corners_of(table)
    if "card" not in given or "owner" not in given:
        raise TaulinorError(tr("a warrior needs an owner and a card."))
    with located("owner"):
        seat = corners.index(Choice(corners)(given["owner"]))
    (card,) = _cards(layout, table, seat, [given["card"]], 1)
    player = table.state.players[seat]
    if player.army_size >= table.rulings.army_limit:
        raise TaulinorError(
            tr(
                "{corners} is past the army limit, {army_limit}.",
                corners=corners[seat],
                army_limit=table.rulings.army_limit,
            )
        )
    if table.kinds[card].is_spell:
        raise TaulinorError(
            tr(
                "{card} is a spell, and cannot stand on the board.",
                card=layout.card_name(card),
            )
        )
    if not is_open_to(table, seat, card, field):
        raise TaulinorError(tr("{card} may not enter this field.", card=layout.card_name(card)))
    numbers_taken = [other.number for other in army_of(player)]
    add_warrior(table, seat, card, field)
    warrior = warrior_at(table, field)
    with located("wounds"):
        warrior.wounds = Whole(0, MAX_NUMBER)(given.get("wounds", 0))
        if wounds_to_kill(table, warrior) <= 0:
            raise TaulinorError(
                tr(
                    "{card} would be dead with {wounds}.",
                    card=layout.card_name(card),
                    wounds=warrior.wounds,
                )
            )
    with located("number"):
        warrior.number = Whole(1, MAX_ARMY)(given.get("number", warrior.number))
        if warrior.number in numbers_taken:
            raise TaulinorError(tr("another warrior has token {number}.", number=warrior.number))
    with located("has_moved"):
        warrior.has_moved = flag(given.get("has_moved", False))
    with located("attacks_made"):
        warrior.attacks_made = Whole(0, table.kinds[card].attacks)(given.get("attacks_made", 0))
    for key in FROM_SPELLS:
        with located(key):
            setattr(warrior, key, Whole(0, 999_999)(given.get(key, 0)))


def _set_player(layout: Layout, table: Table, seat: int, given: dict[str, Any]) -> None:
    player = table.state.players[seat]
    with located("gold"):
        player.gold = Whole(0, 999_999)(given.get("gold", player.gold))
    with located("was_rich"):
        player.was_rich = flag(given.get("was_rich", False))
    with located("helpless"):
        player.helpless = flag(given.get("helpless", False))
        if player.helpless and player.army_size:
            raise TaulinorError(tr("a player who has a warrior is not helpless."))
    with located("hand"):
        hand = _cards(layout, table, seat, given.get("hand", []), HAND_SLOTS)
    player.hand[: len(hand)], player.hand_size = hand, len(hand)
    with located("deck"):
        if isinstance(given.get("deck"), list | tuple):
            stack_deck(layout, table, seat, given["deck"])
            return
        rest = player.deck[: player.deck_size]
        for card in (*hand, *(warrior.card for warrior in army_of(player))):
            if card in rest:
                rest.remove(card)
        _set_deck(player, rest[len(rest) - Whole(0, len(rest))(given.get("deck", len(rest))) :])


def _set_deck(player: Player, bottom_first: list[int]) -> None:
    player.deck[: len(bottom_first)], player.deck_size = bottom_first, len(bottom_first)


def _cards(layout: Layout, table: Table, seat: int, ids: object, most: int) -> list[int]:
    if isinstance(ids, str) or not isinstance(ids, Sequence):
        raise TaulinorError(tr("must be a list of card ids, not {ids}.", ids=quoted(ids)))
    if len(ids) > most:
        raise TaulinorError(tr("has {ids:,} cards; the limit is {most}.", ids=len(ids), most=most))
    rules, nation_id = layout.rules, layout.nation_ids[table.seats[seat].nation]
    card_ids = [rules.card_id(card) for card in ids]
    for card_id in card_ids:
        if rules.cards[card_id].nation != nation_id:
            raise TaulinorError(
                tr(
                    "{card_id} is not a card of {nations}.",
                    card_id=card_id,
                    nations=rules.nations[nation_id].name,
                )
            )
    return [layout.card_numbers[card_id] for card_id in card_ids]
