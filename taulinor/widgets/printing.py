"""The print-and-play kit: choose, look, download."""

from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import button, element, html, line, paragraph
from taulinor.draw.language import LANGUAGES, Language
from taulinor.errors import warn
from taulinor.files.arguments import public
from taulinor.files.shipped import files_in
from taulinor.files.text import PathLike
from taulinor.kit.order import FULL_TOKEN, SMALLEST_TOKEN, Order
from taulinor.kit.pictures import find_pictures
from taulinor.kit.printing import Kit, make_kit, make_poster
from taulinor.kit.turns import PrintedTurn, turns_of
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem, fingerprint, shipped_of
from taulinor.storage.kinds import BOARD, RECORD, RULES
from taulinor.widgets.core.chooser import BoardSource, RulesSource
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.tasks import Task
from taulinor.widgets.core.widget import LOOK_AGAIN, Widget, WorkTrait, column, row

_PICTURES = "pictures"
_TOKENS = {str(mm): f"{mm / 10:g} cm across" for mm in range(FULL_TOKEN, SMALLEST_TOKEN - 1, -5)}
# Each menu's label and choices. The first choice is the usual one.
_MENUS = {
    "lang": ("Language", LANGUAGES),
    "paper": ("Paper", {"A4": "A4", "Letter": "US Letter"}),
    "token": ("Tokens", _TOKENS),
    "ink": ("Ink", {"": "full colour", "saving": "save ink"}),
    "art": ("Card art", {"": "emblems", _PICTURES: "my own pictures"}),
    "turns": (
        "Example turns",
        {"": "none", "lessons": "from the lessons", "mine": "those I chose"},
    ),
}


@public
class PrintPanel(Widget):
    """Makes the kit for a board and a rule set. Pictures for cards go in `<folder>/pictures`."""

    board = WorkTrait[Board]()
    rules = WorkTrait[RuleSet]()

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__(folder)
        self._boards, self._rules = self._chooser(BOARD, board), self._chooser(RULES, rules)
        self._choices = {name: next(iter(choices)) for name, (_, choices) in _MENUS.items()}
        self._order: Order | None = None
        self._making: Task[Kit] | None = None
        self._download_asked, self._part = False, "cover"
        self._options, self._picture = self._surface(), self._surface("tl-board")
        self._preview = self._surface("tl-print-preview")
        side = column("tl-print-options", self._options, self._picture)
        self._lay_out(self._notices.surface, row(side, self._preview))

    def wait(self) -> None:
        """Return when the kit is made."""
        self._wait()

    def _follow(self) -> None:
        """Make the kit again if anything in it has changed."""
        chosen, rules, order = self._choices, self._rules.current, None
        with self._notices.reporting():
            pictures = find_pictures(rules, self._folder / _PICTURES if chosen["art"] else None)
            options = (chosen["lang"], chosen["paper"], int(chosen["token"]), bool(chosen["ink"]))
            order = Order(self._boards.current, rules, *options, pictures, self._turns())
        if order != self._order:
            self._tasks.clear()
            self._order, self._making = order, None
            if wanted := order:
                purpose = "Making the kit, which takes a few seconds"
                task = Task(purpose, lambda: [make_kit(wanted, previews=True)])
                self._making = self._tasks.add(task)

    def _turns(self) -> tuple[PrintedTurn, ...]:
        """Those that are marked for the rule book, in the lessons or in the saved games."""
        files = {
            "lessons": list(shipped_of(RECORD).values()),
            "mine": files_in(self._folder / RECORD.saved, RECORD.suffix),
        }.get(self._choices["turns"], [])
        turns = tuple(turn for file in files for turn in _turns_in(file, fingerprint(file)))
        if self._choices["turns"] and not turns:
            warn("No saved game has a turn for the rule book. Choose one under Annotate, and save.")
        return turns

    def _draw(self) -> None:
        self._follow()
        order, task = self._order, self._making
        kit = task and task.result
        if order and kit and self._download_asked:
            self._offer(order, kit.pdf, "kit")
        self._download_asked &= bool(task and task.state == "queued" and not kit)
        self._picture.draw(board_picture(self._boards.current, legend=False))
        menus = (
            line(controls.words(label), controls.menu(name, choices, self._choices[name], "option"))
            for name, (label, choices) in _MENUS.items()
        )
        hint = f"Keep them in a folder “{_PICTURES}”, beside “boards”. Press ↻ after changing one."
        usable, tip = bool(task and task.state != "failed"), "One large page, for a copy shop"
        self._options.show(
            line(self._boards.menu(), LOOK_AGAIN),
            line(self._rules.menu()),
            menus,
            paragraph(hint, "tl-soft") if self._choices["art"] else None,
            button("Download the kit (PDF)", "download", style="tl-main", enabled=usable),
            button("Download the board as a poster", "poster", tip=tip, enabled=bool(order)),
        )
        self._preview.show(
            _preview(kit, self._part) if kit else progress(task, stop=None),
            paragraph("It will download when it is ready.") if self._download_asked else None,
            None if task else paragraph("There is no kit to show."),
        )

    def _offer(self, order: Order, pdf: bytes, kind: str) -> None:
        self._notices.download(
            f"taulinor-{file_stem(order.board.name)}-{kind}-{order.lang}.pdf", pdf
        )

    @on("option")
    def _on_option(self, command: Command) -> None:
        self._choices |= {name: command.values[name] for name in _MENUS if name in command.values}

    @on("part", quiet=True)
    def _on_part(self, command: Command) -> None:
        self._part = command.argument

    @on("download")
    def _on_download(self, command: Command) -> None:
        self._download_asked = True

    @on("poster")
    def _on_poster(self, command: Command) -> None:
        self._follow()
        if self._order:
            self._offer(self._order, make_poster(self._order), "poster")


@lru_cache(maxsize=256)
def _turns_in(file: Path, fingerprint: str) -> tuple[PrintedTurn, ...]:
    return turns_of(RECORD.load(file))


def _preview(kit: Kit, part: str) -> Markup:
    say = Language("en")
    labels = {key: f"{say(f'part.{key}')} ({len(pages)})" for key, pages in kit.parts.items()}
    pages = (_page(kit.previews[number - 1], f"Page {number}") for number in kit.parts[part])
    return html(
        paragraph(kit.summary, "tl-lead"),
        paragraph(kit.advice),
        (paragraph(warning, "tl-caveat") for warning in kit.warnings),
        controls.tabs(labels, part, "part"),
        element("div", pages, "tl-print-pages", data_key=part),
    )


def _page(png: bytes, label: str) -> Markup:
    return element(
        "figure", [controls.image(png, "image/png", label), element("figcaption", label, "tl-soft")]
    )
