"""HTML for controls. Every label and value given here is escaped; `content` is markup."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from taulinor.draw.art import CORNER_COLOURS

_SHEETS = sorted(Path(__file__).parent.glob("style*.css"), key=lambda sheet: sheet.stem)
STYLE_SHEET = "\n".join(sheet.read_text(encoding="utf-8") for sheet in _SHEETS)


def element(tag: str, content: str = "", style: str = "", **attributes: object) -> str:
    """`data_do="x"` becomes data-do="x"; True is a bare attribute, and False or None is none."""
    written = "".join(
        f" {name.replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for name, value in {"class": style or None, **attributes}.items()
        if value is not None and value is not False
    )
    return f"<{tag}{written}>" + ("" if tag in ("input", "img") else f"{content}</{tag}>")


def paragraph(words: str, style: str = "") -> str:
    """Plain words."""
    return element("p", escape(words), style) if words else ""


def heading(words: str) -> str:
    """A small title."""
    return element("h4", escape(words))


def line(*content: str, style: str = "") -> str:
    """Controls side by side."""
    return element("div", "".join(content), f"tl-line {style}")


def words(text: str, style: str = "") -> str:
    """Plain words within a line."""
    return element("span", escape(text), style)


def button(
    label: str,
    command: str,
    argument: object = "",
    *,
    style: str = "",
    tip: str | None = None,
    enabled: bool = True,
    pressed: bool | None = None,
    icon: str = "",
) -> str:
    """A button; with `pressed`, one that stays down."""
    return element(
        "button",
        icon + escape(label),
        style,
        data_do=command,
        data_arg=str(argument),
        title=tip,
        disabled=not enabled,
        aria_pressed=None if pressed is None else str(pressed).lower(),
    )


def menu(
    name: str, choices: Mapping[str, str] | Sequence[str], chosen: str, command: str | None = None
) -> str:
    """A drop-down of values and their labels. With a `command`, choosing sends it."""
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    options = (
        element("option", escape(label), value=value, selected=value == chosen)
        for value, label in labels.items()
    )
    return element("select", "".join(options), name=name, aria_label=name, data_do=command)


def text_box(name: str, value: str, command: str, *, hint: str = "", focus: bool = False) -> str:
    """A line to type in; Enter sends the command. Typing survives redraws with the same `value`."""
    return element(
        "input",
        style="tl-grow",
        type="text",
        name=name,
        value=value,
        placeholder=hint,
        aria_label=hint or name,
        data_do=command,
        data_draft=value,
        data_focus=focus,
    )


def text_area(name: str, value: str, command: str, *, hint: str) -> str:
    """Several lines to type in; leaving the box sends the command."""
    attributes = {"name": name, "placeholder": hint, "aria_label": hint, "data_draft": value}
    return element("textarea", escape(value), "", data_do=command, **attributes)


def slider(command: str, value: int, most: int) -> str:
    """A slider from 0 that sends its command as it moves."""
    return element(
        "input", type="range", aria_label=command, value=value, max=most, data_do=command
    )


def title(name: str, status: str) -> str:
    """What a widget is showing, taking up the spare room of its line."""
    content = words(name, "tl-lead") + words(f" · {status}" * bool(status), "tl-soft")
    return element("span", content, "tl-grow tl-clip tl-title")


def resetting(control: str, uses: int) -> str:
    """A menu of commands. Its markup differs after each use, so it is drawn afresh at its top."""
    return f"<!--{uses}-->{control}"


def number_box(name: str, value: int, low: int, high: int) -> str:
    """A whole number to type in."""
    return element(
        "input",
        type="number",
        name=name,
        aria_label=name,
        value=value,
        min=low,
        max=high,
        data_draft="",
    )


def upload_button(label: str, command: str) -> str:
    """A button that sends a chosen file with its command."""
    return element(
        "label", escape(label) + element("input", type="file", data_do=command), "tl-button"
    )


def tabs(labels: Mapping[str, str], chosen: str, command: str) -> str:
    """Buttons of which one is down."""
    buttons = (button(label, command, key, pressed=key == chosen) for key, label in labels.items())
    return line(*buttons, style="tl-tabs")


def corner_tag(corner: str) -> str:
    """A corner's letters on its colour."""
    return f'<span class="tl-tag" style="background:{CORNER_COLOURS[corner]}">{corner}</span>'


def table(rows: Sequence[Sequence[object]]) -> str:
    """A table whose first row is its heading."""
    return element(
        "table",
        "".join(
            element("tr", "".join(element("td" if n else "th", escape(str(cell))) for cell in row))
            for n, row in enumerate(rows)
        ),
    )
