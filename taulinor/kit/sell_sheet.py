"""One page that offers the game to a publisher, from the design and its diary."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from taulinor.board.model import Board, load_board
from taulinor.diary.book import Diary
from taulinor.diary.entry import DiaryEntry
from taulinor.diary.timeline import versions_of
from taulinor.draw.card import sheet
from taulinor.draw.language import WORLD_MAKERS
from taulinor.files.arguments import public
from taulinor.files.text import PathLike, require_free, require_suffix, write_file
from taulinor.kit.booklet import Booklet, Line
from taulinor.kit.contents import document_data
from taulinor.kit.order import Order
from taulinor.kit.press import press
from taulinor.kit.true_board import TrueBoard
from taulinor.language import current_language, tr
from taulinor.pictures.folder import PictureSource, find_pictures
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

_CARDS_SHOWN = 4


@public
def sell_sheet(
    board: Board | PathLike,
    out: PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    diary: Diary | None = None,
    lang: str | None = None,
    paper: str = "A4",
    pictures: PictureSource = None,
    overwrite: bool = False,
) -> Path:
    """Save the sell sheet as a PDF. Its minutes and playtests come from the `diary`, and name
    nobody. The other arguments are those of `print_kit`."""
    board, rules = load_board(board), load_rules(rules)
    order = Order(
        board,
        rules,
        lang or current_language(),
        paper,
        pictures=find_pictures(rules, pictures, board),
    )
    require_suffix(out, ".pdf", tr("the sell sheet is a PDF"))
    require_free(out, overwrite)
    return write_file(
        out, make_sell_sheet(order, diary.entries if diary else ()), overwrite=overwrite
    )


def make_sell_sheet(order: Order, entries: Sequence[DiaryEntry]) -> bytes:
    """The PDF, in memory."""
    say, rules, board = order.say, order.rules, TrueBoard(order)
    most = min(len(order.board.corners), len(rules.nations))
    players = say("sell.players", least=2, most=most) if most > 2 else say("sell.two")
    data: dict[str, Any] = {
        "author": " · ".join([say("cover.author"), *say.designer(rules)]),
        "facts": [players, _minutes(order, entries), say("sell.nations", n=len(rules.nations))],
        "board": sheet(10 * board.width, 10 * board.height, board.drawing()),
        "cards": [order.face_of(card) for card in _showpieces(order)],
        "pitch": say("goal.intro"),
        "columns": [
            [(say("sell.special"), list(_special(order)))],
            [(say("sell.box"), Booklet(order).box()), (say("sell.tests"), _tests(order, entries))],
        ],
        "foot": f"{say('about.world', makers=say.listed(WORLD_MAKERS))} {say.name(rules.note)}",
    }
    with press(document_data(order) | {"sell": data}) as document:
        return document.pdf()


def _minutes(order: Order, entries: Sequence[DiaryEntry]) -> str:
    """The middle half of the games that were timed and finished."""
    times = sorted(each.minutes for each in entries if each.minutes and each.ending != "unfinished")
    if not times:
        return order.say("sell.untimed")
    least, most = times[len(times) // 4], times[-1 - len(times) // 4]
    return order.say("sell.minutes" if least < most else "sell.about", least=least, most=most)


def _showpieces(order: Order) -> list[str]:
    """A card of each nation: one with a picture, or else a leader, or else the first."""

    def appeal(card_id: str) -> tuple[bool, bool]:
        return bool(order.picture_of(card_id)), order.rules.cards[card_id].leader

    best = [max(order.rules.deck(nation), key=appeal) for nation in order.rules.nations]
    return sorted(best, key=appeal, reverse=True)[:_CARDS_SHOWN]


def _special(order: Order) -> Iterator[Line]:
    rules, say = order.rules, order.say
    yield "", say("sell.ways")
    for key, nation in rules.nations.items():
        troops = (card for card in rules.deck(key) if not rules.cards[card].leader)
        abilities = dict.fromkeys(each for card in troops for each in rules.abilities_of(card))
        words = [say.ability(each, rules.settings) for each in list(abilities)[:2]]
        names = ", ".join(dict.fromkeys(say.name(each.name) for each in list(abilities)[:2]))
        lead = f"{nation.name}: {names}." if names else f"{nation.name}."
        yield lead, " ".join(words) or say.barred(rules.barred_to(key))
    if any(card.spell and card.copies for card in rules.cards.values()):
        yield "", say("sell.spells")


def _tests(order: Order, entries: Sequence[DiaryEntry]) -> list[Line]:
    if not entries:
        return [("", order.say("sell.none"))]
    people = {name.casefold() for each in entries for name in each.humans}
    lines = [order.say("sell.played", n=len(entries), versions=len(versions_of(entries)))]
    lines += [order.say("sell.people", n=len(people))] * bool(people)
    return [("", line) for line in lines]
