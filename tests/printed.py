"""Measuring a printed kit, in millimetres."""

import io
import re

import pdfplumber

MM = 25.4 / 72
TOLERANCE = 0.3


class Printed:
    def __init__(self, kit):
        self.kit, self.pages = kit, pdfplumber.open(io.BytesIO(kit.pdf)).pages

    def part(self, name):
        return [self.pages[number - 1] for number in self.kit.parts[name]]

    def text(self, name):
        return " ".join(map(text_of, self.part(name)))


def text_of(page, box=None):
    """In the order of writing, so that columns stay apart."""
    chars = page.chars if box is None else [char for char in page.chars if within(char, box)]
    words = pdfplumber.utils.extract_words(chars, use_text_flow=True, x_tolerance=1)
    text = " ".join(word["text"] for word in words)
    return re.sub(r"\xad\s*", "", text).replace("\xa0", " ")


def box_of(thing):
    return tuple(thing[side] * MM for side in ("x0", "top", "x1", "bottom"))


def within(thing, box):
    left, top, right, bottom = box_of(thing)
    return box[0] <= (left + right) / 2 <= box[2] and box[1] <= (top + bottom) / 2 <= box[3]


def shapes(page, width, height):
    """The boxes of everything drawn at this size, in reading order."""
    found = {
        tuple(round(side, 2) for side in box_of(shape))
        for shape in page.rects + page.curves
        if abs(shape["width"] * MM - width) < TOLERANCE
        and abs(shape["height"] * MM - height) < TOLERANCE
    }
    return sorted(found, key=lambda box: (box[1], box[0]))


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
