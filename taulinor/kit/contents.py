"""The kit's pages in order, as the data that `kit.typ` reads."""

from dataclasses import asdict
from typing import Any

from taulinor.draw.card import Livery, is_crowded, sheet
from taulinor.draw.emblems import nation_emblem
from taulinor.errors import TaulinorError, quoted
from taulinor.experiments.changes import is_edited
from taulinor.geometry.problems import lack_of_power, unplayable_problems
from taulinor.kit.booklet import Booklet
from taulinor.kit.card_sheets import card_sheets
from taulinor.kit.nation_boards import nation_sheets
from taulinor.kit.order import Order
from taulinor.kit.sheets import icon
from taulinor.kit.tiles import OVERLAP, poster_sheet, tiling_of
from taulinor.kit.tokens import token_sheets
from taulinor.language import tr
from taulinor.pictures.folder import BOARD
from taulinor.words import listed

MAX_PAGES = 200  # before the booklet, whose length only typesetting tells


class Contents:
    """One-sided pages come first, so that the kit prints in two runs."""

    def __init__(self, order: Order) -> None:
        self._order, self._tiling = order, tiling_of(order)
        self._one_sided = {
            "board": self._tiling.sheets(),
            "nations": nation_sheets(order),
            "tokens": token_sheets(order),
        }
        self._cards = card_sheets(order)
        lengths = {"cover": 2} | {part: len(sheets) for part, sheets in self._one_sided.items()}
        lengths["feedback"] = 1
        # Card fronts must fall on odd pages. A second aid is more use than a blank page.
        lengths |= {"aid": 2 - sum(lengths.values()) % 2, "cards": len(self._cards)}
        self._pages, first = {}, 1
        for part, length in lengths.items():
            self._pages[part], first = range(first, first + length), first + length
        if first > MAX_PAGES:
            raise TaulinorError(
                tr(
                    "This kit would have over {first:,} pages; the limit is {limit}. Print "
                    "fewer cards, smaller armies or smaller tokens.",
                    first=first,
                    limit=MAX_PAGES,
                )
            )

    @property
    def board_size(self) -> tuple[float, float]:
        """The glued board's width and height in centimetres."""
        return round(self._tiling.board.width / 10), round(self._tiling.board.height / 10)

    def parts(self, pages: int) -> dict[str, range]:
        """The page numbers of each part of a kit that came out so long."""
        return self._pages | {"rules": range(self._pages["cards"].stop, pages + 1)}

    def warnings(self) -> list[str]:
        """What the designer should know before spending paper."""
        order = self._order
        problems = unplayable_problems(order.board, order.rules, 2)
        found = [
            tr("This board cannot be played yet. {message}", message=problem.message)
            for problem in problems
        ]
        found += filter(None, [lack_of_power(order.board, order.rules)])
        pictured = {picture.subject for picture in order.pictures} - {BOARD}
        bare = [
            f"{card.name} ({key})"
            for key, card in order.rules.cards.items()
            if card.copies and key not in pictured
        ]
        if pictured and bare:
            found.append(
                tr(
                    "There is no picture for {bare}; an emblem is printed instead.",
                    bare=listed(bare, 3),
                )
            )
        if crowded := [
            card.name
            for key, card in order.rules.cards.items()
            if card.copies and is_crowded(order.rules, key, order.lang, order.picture_of(key))
        ]:
            found.append(
                tr(
                    "The words on {crowded} are too small to read. Use fewer.",
                    crowded=listed(crowded, 3),
                )
            )
        if others := {
            turn.title: 1 for turn in order.turns if turn.cards != tuple(order.rules.cards.items())
        }:
            found.append(
                tr(
                    "These example turns were played with other cards: {others}.",
                    others=listed(others),
                )
            )
        return found

    def data(self) -> dict[str, Any]:
        """Everything in the kit."""
        order, say, booklet = self._order, self._order.say, Booklet(self._order)
        return document_data(order) | {
            "cover": self._cover(),
            "assembly": self._assembly(),
            "one-sided": [asdict(one) for sheets in self._one_sided.values() for one in sheets],
            "feedback": self._feedback(),
            "aid": booklet.aid() | {"title": say("part.aid"), "copies": len(self._pages["aid"])},
            "cards": [asdict(one) for one in self._cards],
            "rules": {
                "title": say("title.rules"),
                "blocks": booklet.rules(),
                "foot": say("about.marks"),
            },
        }

    def _cover(self) -> dict[str, Any]:
        order, say, board = self._order, self._order.say, self._tiling.board
        works: dict[str, Any] = {"board": order.board, "rules": order.rules}
        names = {
            key: say("word.edited", name=say.name(work.name))
            if is_edited(work)
            else say.name(work.name)
            for key, work in works.items()
        }
        ends = {part: (pages[0], pages[-1]) for part, pages in self._pages.items()}
        return {
            "tagline": say("cover.tagline"),
            "author": " · ".join([say("cover.author"), *say.designer(order.rules)]),
            "edition": say("cover.edition", **names),
            "emblems": [
                icon(nation_emblem(order.rules, key, Livery.of(nation).deep), 100)
                for key, nation in order.rules.nations.items()
            ],
            "board": sheet(10 * board.width, 10 * board.height, board.drawing()),
            "head": [say(f"cover.{key}") for key in ("pages", "part", "how")],
            "parts": [
                (pages, say(f"part.{part}"), say(f"cover.how-{part}"))
                for part, pages in (ends | {"rules": (self._pages["cards"].stop, None)}).items()
            ],
            "scale": (say("cover.scale-lead", paper=order.paper), say("cover.scale")),
            "provisional": say("cover.provisional"),
        }

    def _feedback(self) -> dict[str, Any]:
        say, order = self._order.say, self._order

        def each(keys: str) -> list[str]:
            return [say(f"feedback.{key}") for key in keys.split()]

        names = {"board": say.name(order.board.name), "rules": say.name(order.rules.name)}
        return {
            "title": say("part.feedback"),
            "edition": say("feedback.edition", **names),
            "facts": each("date rounds minutes"),
            "players": each("name nation corner started won"),
            "endings": each("ending power gold last unfinished"),
            "scales": each("fun clear fair again"),
            "ends": each("no yes"),
            "questions": each("best worst unclear change"),
        }

    def _assembly(self) -> dict[str, Any]:
        say, sheets = self._order.say, len(self._tiling.numbers)
        width, height = self.board_size
        steps = ("lay", "cut", "glue", "trim") if sheets > 1 else ("single",)
        facts = {"width": width, "height": height, "sheets": sheets, "token": self._order.token}
        return {
            "title": say("assembly.title"),
            "size": say("assembly.size", **facts),
            "steps": [say(f"assembly.{step}", overlap=OVERLAP) for step in steps],
            "map": self._tiling.map_svg(),
        }


def poster_data(order: Order) -> dict[str, Any]:
    """The board alone, on one page."""
    return document_data(order) | {"sheets": [asdict(poster_sheet(order))]}


def changed_cards_data(order: Order) -> dict[str, Any]:
    """Only the cards that have changed."""
    if not (sheets := card_sheets(order)) and order.since:
        raise TaulinorError(
            tr("No card has changed since {since}.", since=quoted(order.since.name))
        )
    return document_data(order) | {"sheets": [asdict(one) for one in sheets]}


def document_data(order: Order) -> dict[str, Any]:
    """What every document needs."""
    return {
        "title": f"Taulinor: {order.say.name(order.board.name)}",
        "credit": order.say.credit(order.rules),
        "lang": order.lang,
        "size": order.page_size(),
        "ink-saving": order.ink_saving,
    }
