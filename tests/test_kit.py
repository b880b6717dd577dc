"""The print-and-play kit, measured as a PDF."""

import itertools
import math
import re
from collections import Counter

import numpy
import pdfplumber
import pytest

import taulinor
from taulinor.board.hexes import Place
from taulinor.kit.order import Order
from taulinor.kit.printing import make_kit, print_kit

from .printed import MM, TOLERANCE, Printed, middle, shapes, text_of

RULES = taulinor.load_rules()
MARKUP = '#panic("x") *b* $a$ <i> ]\\ {n} &'
LONG = "Příliš žluťoučký kůň úpěl ďábelské ódy " * 2 + "W" * 22
# An L, which leaves some sheets of its rectangle empty.
ODD = taulinor.Board.from_map("\n".join(["NW" + " ." * 14, *["."] * 12, "SE"]), MARKUP)
NAMES = {"long": LONG, "wide": "W" * 100, "markup": MARKUP}
FIVE = RULES.changed(
    name=MARKUP,
    settings={"army_limit": 7},
    nations={"fifth": {"name": "Ďáblové " + MARKUP, "colour": "white"}},
    cards={
        card: {"copies": int(card == RULES.deck(RULES.cards[card].nation)[0])}
        for card in RULES.cards
    }
    | {
        card: {"name": name, "nation": "fifth", "copies": 1, "cost": 99, "strength": 1, "health": 1}
        for card, name in NAMES.items()
    },
)


def near(value):
    return pytest.approx(value, abs=TOLERANCE)


@pytest.fixture(scope="module")
def standard():
    return Printed(make_kit(Order(taulinor.load_board(), RULES)))


@pytest.fixture(scope="module")
def odd():
    return Printed(make_kit(Order(ODD, FIVE, "cs", "letter", 30, ink_saving=True)))


@pytest.fixture(params=["standard", "odd"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.slow
def test_pages_are_of_the_chosen_paper_and_as_many_as_told(standard, odd):
    for printed, paper in ((standard, [210, 297]), (odd, [215.9, 279.4])):
        assert len(printed.pages) == printed.kit.pages
        for page in printed.pages:
            assert sorted([page.width * MM, page.height * MM]) == near(paper)
        for pages in printed.kit.parts.values():
            if len(pages) > 1:
                assert f"{pages[0]}–{pages[-1]}" in text_of(printed.pages[0])


@pytest.mark.slow
def test_every_card_is_there_at_63_by_88_between_cut_marks(standard):
    found = Counter()
    for page in standard.part("cards")[::2]:
        marks = {round(x * MM, 1) for line in page.lines for point in line["pts"] for x in point}
        for box in shapes(page, 63, 88):
            text = text_of(page, box)
            found.update(card.name for card in RULES.cards.values() if card.name in text)
            assert {round(side, 1) for side in box} <= marks
    assert found == {card.name: card.copies for card in RULES.cards.values()}
    assert found.total() == 60


def test_each_back_lies_behind_its_own_front(odd, standard):
    assert odd.kit.parts["cards"][0] % 2 == standard.kit.parts["cards"][0] % 2 == 1
    front, back = odd.part("cards")
    width, backs = front.width * MM, shapes(back, 56, 81)
    assert len(backs) == 7
    for box, nation in zip(
        shapes(front, 63, 88), [*RULES.nation_names, *["Ďáblové"] * 3], strict=True
    ):
        x, y = middle(box)
        [behind] = [other for other in backs if middle(other) == near((width - x, y))]
        assert nation in text_of(front, box) and nation in text_of(back, behind)


@pytest.mark.slow
def test_long_names_stay_whole_and_inside_their_cards(odd):
    page = odd.part("cards")[0]
    for name, (left, top, right, _) in zip(NAMES.values(), shapes(page, 63, 88)[4:], strict=True):
        title = (left + 15, top + 2.6, right - 2.6, top + 15.2)
        assert text_of(page, title).replace(" ", "") == name.replace(" ", "")
    for page in odd.part("aid") + odd.part("rules"):
        assert max(char["x1"] for char in page.chars) * MM < 215.9 - 13


@pytest.mark.slow
def test_markup_in_names_stays_text(odd):
    for part in ("cover", "nations", "aid", "cards", "rules"):
        assert MARKUP.replace(" ", "") in odd.text(part).replace(" ", ""), part


def test_czech_letters_are_printed_in_the_embedded_font(odd):
    assert "Příliš žluťoučký kůň úpěl ďábelské ódy" in odd.text("cards")
    assert "Přehled pravidel" in odd.text("aid") and "7 bojovníků" in odd.text("rules")
    fonts = {char["fontname"] for part in ("cards", "rules") for char in odd.part(part)[0].chars}
    assert all("Libertinus" in font for font in fonts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "board", "token"), [("standard", "standard", 50), ("odd", ODD, 30)]
)
def test_the_tiles_join_up_into_the_whole_board(request, name, board, token):
    across = token + 2
    tall = across * 2 / math.sqrt(3)
    board, windows = taulinor.load_board(board), []

    def true_place(field):
        place = Place.named(field)
        return place.across * across / 2, place.row * tall * 0.75

    for page in request.getfixturevalue(name).part("board"):
        origins = []
        for box in shapes(page, across, tall):
            x, y = middle(box)
            label = text_of(page, (x - across / 4, y + tall / 4, x + across / 4, y + tall / 2))
            for field in re.findall(r"[a-z]\d+", label)[:1]:
                origins.append((x - true_place(field)[0], y - true_place(field)[1]))
        # Every field on a sheet agrees on where a1 is, so the scale is true.
        assert origins and all(origin == near(origins[0]) for origin in origins)
        (x, y), right, bottom = origins[0], page.width * MM - 10, page.height * MM - 16
        marks = [middle(box) for box in shapes(page, 5, 5)]
        windows.append(
            ((10 - x, 10 - y, right - x, bottom - y), [(a - x, b - y) for a, b in marks])
        )

    for field, turn in itertools.product(board.fields, range(6)):
        x, y = true_place(field)
        x, y = (
            x + tall / 2 * math.sin(turn * math.pi / 3),
            y + tall / 2 * math.cos(turn * math.pi / 3),
        )
        assert any(w[0] <= x <= w[2] and w[1] <= y <= w[3] for w, _ in windows), field
    (first, first_marks), (second, second_marks) = windows[:2]
    assert first[2] - second[0] == near(10)
    assert sum(a == near(b) for a in first_marks for b in second_marks) == 2


@pytest.mark.slow
def test_tokens_and_slots_are_counted_and_true_to_size(standard, odd):
    def count(printed, part, *size):
        return sum(len(shapes(page, *size)) for page in printed.part(part))

    assert count(standard, "tokens", 50, 50) == 4 * 6 + 1
    assert count(standard, "tokens", 18, 18) == 50 + 20
    assert count(odd, "tokens", 30, 30) == 5 * 7 + 1
    assert count(odd, "nations", 63, 88) == 5 * 7
    for page, nation in zip(standard.part("nations"), RULES.nation_names, strict=True):
        assert [text_of(page, box) for box in shapes(page, 63, 88)] == list("123456")
        assert nation in text_of(page)


def test_the_ruler_is_ten_centimetres(either):
    for part in ("cover", "board", "nations", "tokens"):
        lengths = [line["width"] * MM for line in either.part(part)[0].lines]
        assert near(100) in lengths, part


@pytest.mark.slow
def test_the_author_is_credited_and_provisional_numbers_are_marked(standard):
    for part in ("cover", "aid", "rules"):
        assert "Viktor Salvátor Komárek" in standard.text(part)
        assert "provisional" in standard.text(part)
    assert "the author's board" in standard.text("board")


def test_ink_saving_leaves_large_areas_white(standard, odd):
    def darkest(printed, part):
        page = printed.part(part)[0]
        large = [
            s
            for s in page.rects + page.curves
            if s["fill"] and s["width"] * s["height"] * MM**2 > 900
        ]
        return min(numpy.min(shape["non_stroking_color"]) for shape in large)

    for part in ("cards", "nations", "board"):
        assert darkest(odd, part) > 0.93 > darkest(standard, part), part


def test_the_poster_is_one_page_in_its_own_file(tmp_path):
    board = taulinor.Board.from_map("NW" + " ." * 8 + " SE")
    kit = print_kit(board, tmp_path / "má hra.pdf", FIVE, poster=True)
    assert [file.name for file in kit.files] == ["má hra.pdf", "má hra-poster.pdf"]
    with pdfplumber.open(kit.files[1]) as poster:
        [page] = poster.pages
        fields = shapes(page, 52, 60.04)
        assert len(fields) == 10 and fields[-1][2] - fields[0][0] == near(520)
        assert fields[0][0] > 0 and fields[-1][2] < page.width * MM
