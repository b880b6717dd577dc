"""Making the kit, and saving it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from taulinor.board.model import Board, load_board
from taulinor.experiments.changes import Variant
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, require_free, require_suffix, write_file
from taulinor.kit.card_sheets import cards_to_print
from taulinor.kit.contents import Contents, changed_cards_data, poster_data
from taulinor.kit.order import FULL_TOKEN, Order
from taulinor.kit.press import press
from taulinor.kit.setups import PrintedSetups
from taulinor.kit.turns import chosen_turns
from taulinor.language import current_language, tr
from taulinor.pictures.folder import PictureSource, find_pictures
from taulinor.records.tree import Record
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.studies.study import Study, load_study
from taulinor.words import listed

_PREVIEW_PIXELS_PER_INCH = 56


@dataclass(frozen=True, repr=False)
class Kit:
    """A finished kit. `parts` gives the page numbers of each part."""

    pdf: bytes
    parts: Mapping[str, range]
    summary: str
    advice: str
    warnings: Sequence[str]
    previews: Sequence[bytes] = ()
    files: Sequence[Path] = ()

    @property
    def pages(self) -> int:
        """How long the PDF is."""
        return sum(map(len, self.parts.values()))

    def __repr__(self) -> str:
        saved = [tr("Saved {files}.", files=listed(map(str, self.files)))] if self.files else []
        return "\n".join([*saved, self.summary, self.advice, *self.warnings])


@public
def print_kit(
    board: Board | PathLike,
    out: PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    lang: str | None = None,
    paper: str = "A4",
    token: int = FULL_TOKEN,
    ink_saving: bool = False,
    pictures: PictureSource = None,
    turns: Sequence[Record | PathLike] = (),
    poster: bool = False,
    overwrite: bool = False,
    bleed: float = 0,
    backs_right: float = 0,
    backs_down: float = 0,
    since: RuleSet | PathLike | None = None,
    setups: Sequence[Study | PathLike] = (),
) -> Kit:
    """Save the print-and-play kit as a PDF: board, cards, nation boards, tokens and rules.

    `lang` is "en" or "cs", `paper` "A4" or "Letter", and `token` a token's width in millimetres.
    `pictures` is a folder of pictures named after cards or "board", or a file for each of some.
    `turns` are game records; those of their turns that are marked for it go into the rule book.
    With `poster`, the board also goes on one large page, in "<out>-poster.pdf".
    `bleed` carries each card on past its cut, and the backs can be shifted; all in millimetres.
    With `since`, an earlier rule set, only the cards that have changed are printed.
    `setups` are studies of this design, whose fairest set-ups the rule book then recommends.
    """
    board, rules = load_board(board), load_rules(rules)
    studies = (each if isinstance(each, Study) else load_study(each) for each in setups)
    order = Order(
        board,
        rules,
        lang or current_language(),
        paper,
        token,
        ink_saving,
        pictures=find_pictures(rules, pictures, board),
        turns=chosen_turns(turns),
        bleed=bleed,
        backs_right=backs_right,
        backs_down=backs_down,
        since=None if since is None else load_rules(since),
        setups=tuple(PrintedSetups.of(each, Variant(board, rules)) for each in studies),
    )
    files = _files(user_path(out), poster, overwrite)
    posters = [make_poster(order)] if poster else []
    kit = make_kit(order)
    for file, pdf in zip(files, [kit.pdf, *posters], strict=True):
        write_file(file, pdf, overwrite=overwrite)
    return replace(kit, files=files)


def make_kit(order: Order, *, previews: bool = False) -> Kit:
    """The kit, in memory."""
    if order.since:
        return _changed_cards(order, order.since, previews)
    contents = Contents(order)
    with press(contents.data()) as document:
        pdf, pages = document.pdf(), document.page_count()
        shown = document.previews(_PREVIEW_PIXELS_PER_INCH) if previews else []
    parts = contents.parts(pages)
    (width, height), cards = contents.board_size, parts["cards"].start
    summary = tr(
        "The kit has {pages} pages of {paper}. The board measures {width} × {height} cm and takes "
        "{sheets:# sheet|# sheets}.",
        pages=pages,
        paper=order.paper,
        width=width,
        height=height,
        sheets=len(parts["board"]),
    )
    advice = tr(
        "Print at 100% (actual size): pages 1 to {cards} on one side, and pages {first_double} to "
        "{pages} on both sides, flipped on the long edge.",
        cards=cards - 1,
        first_double=cards,
        pages=pages,
    )
    return Kit(pdf, parts, summary, advice, contents.warnings(), shown)


def _changed_cards(order: Order, since: RuleSet, previews: bool) -> Kit:
    data, cards = changed_cards_data(order), cards_to_print(order)
    with press(data) as document:
        pdf, shown = document.pdf(), document.previews(_PREVIEW_PIXELS_PER_INCH) if previews else []
    names = listed(order.rules.cards[card].name for card in dict.fromkeys(cards))
    summary = tr(
        "Since “{since}”, {cards:# card|# cards} to print again: {names}.",
        since=since.name,
        cards=len(cards),
        names=names,
    )
    advice = tr("Print at 100% (actual size) on both sides, flipped on the long edge.")
    return Kit(pdf, {"cards": range(1, len(data["sheets"]) + 1)}, summary, advice, (), shown)


def make_poster(order: Order) -> bytes:
    """The board on one page, for a copy shop."""
    with press(poster_data(order)) as document:
        return document.pdf()


def _files(out: Path, poster: bool, overwrite: bool) -> tuple[Path, ...]:
    """Where to save. A clash is found now, not after the wait or between the two files."""
    require_suffix(out, ".pdf", tr("the kit is a PDF"))
    files = (out, out.with_stem(f"{out.stem}-poster"))[: 1 + bool(poster)]
    for file in files:
        require_free(file, overwrite)
    return files
