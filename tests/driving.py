"""Driving a widget by the commands that a browser would send."""

import re
from html.parser import HTMLParser

from taulinor.widgets.core.commands import Command
from taulinor.widgets.core.surface import Surface

SEATS = {"NW": "Tauredar", "SE": "Smaudim"}
PATIENCE = 60  # seconds; only ever reached when something is broken


def do(widget, name, argument="", /, **values):
    widget.dispatch(Command(name, str(argument), values))


def shown(widget):
    if widget.layout.display == "none":
        return ""
    if isinstance(widget, Surface):
        assert not re.search("&lt;(svg|div|span|button|p)\\b", widget.markup), "escaped twice"
        return str(widget.markup) + "".join(widget.patch.values())
    return "".join(map(shown, widget.children))


def notice(widget):
    return str(widget._notices.surface.markup)


def offered(widget, command):
    """The arguments of the controls on show that send this command."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes))
    parser.feed(shown(widget))
    return [each.get("data-arg", "") for each in found if each.get("data-do") == command]


def press(widget, command):
    """The first such control on show."""
    do(widget, command, offered(widget, command)[0])


def paint(editor, field):
    do(editor, "press", field)
    do(editor, "release", field)


def start(table, nw="person", se="person", command="start"):
    nations = {f"{corner} nation": nation for corner, nation in SEATS.items()}
    do(table, command, NW=nw, SE=se, first="NW", mode="", **nations)
