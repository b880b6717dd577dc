"""HTML for text and controls. `Markup` is trusted, and every other string is escaped.

A control's `data-do` and `data-arg` are the command that it sends; see widgets/core/commands.js.
"""

import base64
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from markupsafe import Markup, escape

from taulinor.draw.art import CORNER_COLOURS
from taulinor.language import Message, Words

_SHEETS = sorted(Path(__file__).parent.glob("style*.css"), key=lambda sheet: sheet.stem)
STYLE_SHEET = Markup("\n".join(sheet.read_text(encoding="utf-8") for sheet in _SHEETS))

Content: TypeAlias = "Words | Iterable[Content] | None"


def html(*content: Content) -> Markup:
    """The pieces one after another, at any depth. None is left out."""
    return Markup().join(
        each() if isinstance(each, Message) else each if isinstance(each, str) else html(*each)
        for each in content
        if each is not None
    )


def element(tag: str, content: Content = None, style: str = "", **attributes: object) -> Markup:
    """`data_do="x"` becomes data-do="x"; True is a bare attribute, and False or None is none."""
    written = "".join(
        f" {name.replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for name, value in {"class": style or None, **attributes}.items()
        if value is not None and value is not False
    )
    rest = "" if tag in ("input", "img", "br") else f"{html(content)}</{tag}>"
    return Markup(f"<{tag}{written}>{rest}")


def box(*content: Content, style: str = "") -> Markup:
    """Pieces one under another."""
    return element("div", content, style)


def line(*content: Content, style: str = "") -> Markup:
    """Pieces side by side."""
    return element("div", content, f"tl-line {style}")


def paragraph(text: Content, style: str = "") -> Markup:
    """A paragraph, or nothing if there is no text."""
    return element("p", text, style) if text else Markup()


def heading(text: Words) -> Markup:
    """A small title."""
    return element("h4", text)


def words(text: Words, style: str = "") -> Markup:
    """Words within a line."""
    return element("span", text, style)


def details(label: Words, *content: Content) -> Markup:
    """Pieces that stay folded away until their label is clicked."""
    return element("details", [element("summary", label), content])


def caveat(text: Words, *remedies: Content) -> Markup:
    """A warning about a result, with the buttons that mend it."""
    return line(words(text, "tl-grow"), remedies, style="tl-caveat")


def button(
    label: Content,
    command: str,
    argument: object = "",
    *,
    style: str = "",
    tip: Words | None = None,
    enabled: bool = True,
    pressed: bool | None = None,
    repeats: bool = False,
) -> Markup:
    """With `pressed` it stays down. A double click counts twice only on one that `repeats`."""
    return element(
        "button",
        label,
        style,
        data_do=command,
        data_arg=str(argument),
        data_repeats=repeats,
        title=tip,
        disabled=not enabled,
        aria_pressed=None if pressed is None else str(pressed).lower(),
    )


def menu(
    name: str,
    label: Words,
    choices: Mapping[str, Words] | Sequence[str],
    chosen: str,
    command: str | None = None,
) -> Markup:
    """A drop-down of values and their words, which a screen reader calls by its `label`. With a
    `command`, choosing sends it."""
    offers = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    options = (
        element("option", text, value=value, selected=value == chosen)
        for value, text in offers.items()
    )
    return element("select", options, name=name, aria_label=label, data_do=command)


def option(label: Words, command: str, argument: str = "") -> Markup:
    """An entry of a `command_menu`."""
    return element("option", label, value=argument or command, data_do=command, data_arg=argument)


def command_menu(name: str, label: Words, options: Content) -> Markup:
    """A drop-down whose entries each send their own command."""
    first = element("option", label, value="", selected=True, hidden=True)
    return element("select", [first, options], "tl-commands", name=name, aria_label=label)


def text_box(name: str, value: str, command: str, *, hint: Words, focus: bool = False) -> Markup:
    """A line to type in; Enter sends the command. Typing survives redraws with the same `value`."""
    attributes = {"placeholder": hint, "aria_label": hint, "data_focus": focus}
    return element(
        "input", None, "tl-grow", type="text", name=name, value=value, data_do=command, **attributes
    )


def text_area(name: str, value: str, command: str, *, hint: Words) -> Markup:
    """Several lines, sent with their name as they are typed."""
    return element(
        "textarea", value, name=name, placeholder=hint, aria_label=hint, data_edit=command
    )


def slider(command: str, label: Words, value: int, most: int) -> Markup:
    """A slider from 0 that sends its command as it moves."""
    return element(
        "input",
        None,
        "tl-grow",
        type="range",
        aria_label=label,
        max=most,
        value=value,
        data_do=command,
    )


def named_slider(name: str, label: Words, value: int, low: int, high: int, command: str) -> Markup:
    """One of several sliders that send the same command, which reads each by its name."""
    limits = {"min": low, "max": high, "value": value}
    bar = element(
        "input",
        None,
        "tl-grow",
        type="range",
        name=name,
        aria_label=label,
        data_do=command,
        **limits,
    )
    return line(words(label, "tl-label"), bar)


def number_box(name: str, label: Words, value: int, low: int, high: int) -> Markup:
    """A whole number to type in."""
    return element(
        "input", type="number", name=name, aria_label=label, value=value, min=low, max=high
    )


def upload_button(label: Words, command: str, most_bytes: int | None = None) -> Markup:
    """A button that sends a chosen file with its command. Of a file, at most just over `most_bytes`
    are sent."""
    chooser = element("input", type="file", data_do=command, data_most=most_bytes)
    return element("label", [label, chooser], "tl-button")


def tabs(labels: Mapping[str, Words], chosen: str, command: str, style: str = "tl-tabs") -> Markup:
    """Buttons of which one is down."""
    buttons = (button(label, command, key, pressed=key == chosen) for key, label in labels.items())
    return line(buttons, style=style)


def title(name: Words, status: Words = "") -> Markup:
    """What a widget is showing, taking up the spare room of its line."""
    content = words(name, "tl-lead"), words(f" · {status}", "tl-soft") if status else None
    return element("span", content, "tl-grow tl-clip tl-title")


def corner_tag(corner: str) -> Markup:
    """A corner's letters on its colour."""
    return Markup('<span class="tl-tag" style="background:{}">{}</span>').format(
        CORNER_COLOURS[corner], corner
    )


def in_colour(colour: str, content: Content, tag: str = "div", style: str = "") -> Markup:
    """An element within which the style sheet's --nation is this colour."""
    return Markup('<{0} class="{1}" style="--nation:{2}">{3}</{0}>').format(
        tag, style, colour, html(content)
    )


def table(rows: Sequence[Sequence[object]]) -> Markup:
    """A table whose first row is its heading."""
    return element(
        "table",
        (
            element("tr", (element("td" if number else "th", str(cell)) for cell in row))
            for number, row in enumerate(rows)
        ),
    )


def image(content: bytes, media_type: str, description: str = "") -> Markup:
    """A picture that lies within the page, and takes no clicks of its own."""
    source = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
    return element("img", src=source, alt=description)
