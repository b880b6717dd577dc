"""The print-and-play kit: choose, look, download."""

import threading
from base64 import b64encode
from collections.abc import Sequence

import ipywidgets

from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import button, element, paragraph
from taulinor.draw.language import LANGUAGES, Language
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.kit.order import FULL_TOKEN, SMALLEST_TOKEN, Order
from taulinor.kit.pictures import find_pictures
from taulinor.kit.printing import Kit, make_kit, make_poster
from taulinor.storage.catalogue import file_stem
from taulinor.widgets.core.chooser import (
    BoardChooser,
    BoardSource,
    ChoosesRules,
    RulesChooser,
    RulesSource,
)
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import Widget, row

_PICTURES = "pictures"
_TOKENS = {str(mm): f"{mm / 10:g} cm across" for mm in range(FULL_TOKEN, SMALLEST_TOKEN - 1, -5)}
# Each menu's label and choices. The first choice is the usual one.
_MENUS = {
    "lang": ("Language", LANGUAGES),
    "paper": ("Paper", {"A4": "A4", "Letter": "US Letter"}),
    "token": ("Tokens", _TOKENS),
    "ink": ("Ink", {"": "full colour", "saving": "save ink"}),
    "art": ("Card art", {"": "emblems", _PICTURES: "my own pictures"}),
}


class PrintPanel(ChoosesRules, Widget):
    """Makes the kit for a board and a rule set. Pictures for cards go in `<folder>/pictures`."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__()
        self._folder = user_path(folder).absolute()
        self._boards, self._rules = BoardChooser(board, folder), RulesChooser(rules, folder)
        self._sections += [self._boards, self._rules]
        self._choices = {name: next(iter(choices)) for name, (_, choices) in _MENUS.items()}
        self._order: Order | None = None  # what `_kit` is, or is going to be
        self._kit: Kit | None = None
        self._thread: threading.Thread | None = None
        self._download_asked, self._part = False, "cover"
        self._options, self._picture = self._surface(), self._surface("tl-board")
        self._preview = self._surface("tl-print-preview")
        side = ipywidgets.VBox([self._options, self._picture]).add_class("tl-print-options")
        self.children = [self._notice, row(side, self._preview)]
        self.dispatch(Command("look-again"))

    def wait(self) -> None:
        """Return when the kit is made."""
        if thread := self._thread:
            thread.join()

    def _on_option(self, command: Command) -> None:
        self._choices |= {name: command.values[name] for name in _MENUS if name in command.values}

    def _on_part(self, command: Command) -> None:
        self._part = command.argument

    def _on_look_again(self, command: Command) -> None:
        if not self._kit and not self._thread:
            self._order = None  # so that a failed kit is tried again

    def _on_download(self, command: Command) -> None:
        self._download_asked = True

    def _on_poster(self, command: Command) -> None:
        order = self._current_order()
        self._offer(order, make_poster(order), "poster")

    def _current_order(self) -> Order:
        chosen, rules = self._choices, self.rules
        pictures = find_pictures(rules, self._folder / _PICTURES if chosen["art"] else None)
        options = (chosen["lang"], chosen["paper"], int(chosen["token"]), bool(chosen["ink"]))
        return Order(self._boards.board, rules, *options, pictures)

    def _refresh(self) -> None:
        # The board may be in an editor, so every click checks that the kit is still the right one.
        try:
            self._follow(self._current_order())
        except Exception:
            self._order, self._kit, self._download_asked = None, None, False
            raise
        finally:
            self._draw()

    def _follow(self, order: Order) -> None:
        if order != self._order:
            self._order, self._kit = order, None
            self._on_dismiss()
            self._picture.draw(board_picture(order.board, legend=False))
            if not self._thread:
                self._thread = threading.Thread(target=self._work, name="taulinor", daemon=True)
                self._thread.start()
        if self._kit and self._download_asked:
            self._download_asked = False
            self._offer(order, self._kit.pdf, "kit")

    def _work(self) -> None:
        """Make kits until one is still wanted when it is done."""
        order: Order | None = None
        made: Kit | Exception | None = None
        while True:
            with self._lock:
                if not self._order or self._order == order:
                    self._thread = None
                    with self._reporting():
                        self._finish(made if self._order else None)
                    return
                order = self._order
            try:
                made = make_kit(order, previews=True)
            except Exception as error:  # it would otherwise vanish with the thread
                made = error

    def _finish(self, made: Kit | Exception | None) -> None:
        if isinstance(made, Exception):
            self._download_asked = False
            self._report(made)
        else:
            self._kit = made
        self._refresh()

    def _offer(self, order: Order, pdf: bytes, kind: str) -> None:
        name = f"taulinor-{file_stem(order.board.name)}-{kind}-{order.lang}.pdf"
        self._options.offer_download(name, pdf, "application/pdf")
        self.notify(f"Your browser is saving {name} among its downloads.")

    def _draw(self) -> None:
        usable = bool(self._kit or (self._order and self._thread))
        tip = "The board alone on one large page, for a copy shop"
        self._options.show(
            "{menus}{buttons}",
            menus=self._menus(),
            buttons=button("Download the kit (PDF)", "download", style="tl-main", enabled=usable)
            + button(
                "Download the board as a poster", "poster", tip=tip, enabled=bool(self._order)
            ),
        )
        if self._kit:
            self._preview.markup = _preview(self._kit, self._part)
        elif usable:
            then = " It will download when it is ready." * self._download_asked
            waiting = paragraph(f"Making the kit, which takes a few seconds…{then}", "tl-lead")
            self._preview.markup = waiting + element("progress")
        else:
            again = button("Try again", "look-again")
            self._preview.markup = paragraph("There is no kit to show.") + again

    def _menus(self) -> str:
        menus = {"Board": self._boards.markup(), "Rules": self._rules.markup()}
        for name, (label, choices) in _MENUS.items():
            menus[label] = controls.menu(name, choices, self._choices[name], "option")
        lines = "".join(controls.line(controls.words(label), menu) for label, menu in menus.items())
        hint = f"Keep them in a folder “{_PICTURES}”, beside “boards”. Press ↻ after changing one."
        return lines + paragraph(hint * bool(self._choices["art"]), "tl-soft")


def _preview(kit: Kit, part: str) -> str:
    say = Language("en")
    labels = {key: f"{say(f'part.{key}')} ({len(pages)})" for key, pages in kit.parts.items()}
    pages = "".join(_page(kit.previews, number) for number in kit.parts[part])
    return (
        paragraph(kit.summary, "tl-lead")
        + paragraph(kit.advice)
        + "".join(paragraph(warning, "tl-caveat") for warning in kit.warnings)
        + controls.tabs(labels, part, "part")
        + element("div", pages, "tl-print-pages")
    )


def _page(previews: Sequence[bytes], number: int) -> str:
    source = "data:image/png;base64," + b64encode(previews[number - 1]).decode()
    image = element("img", src=source, alt=f"Page {number}")
    return element("figure", image + element("figcaption", f"Page {number}", "tl-soft"))
