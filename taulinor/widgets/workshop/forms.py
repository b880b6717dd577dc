"""Forms for a card, the nations and the settings. A control names the place that it changes, as
`rules.edits.value_at` reads it."""

from collections.abc import Mapping

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.card import card_svg
from taulinor.draw.controls import box, button, element, html, in_colour, line, words
from taulinor.draw.language import Language
from taulinor.experiments.rulings import READINGS
from taulinor.rules.edits import value_at
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, COLOURS
from taulinor.words import counted

SETTING_LABELS = {
    "start_gold": "Gold at the start",
    "start_hand": "Cards at the start",
    "power_needed_duel": "Power fields to win a duel",
    "power_needed": "Power fields, with 3 or 4 players",
    "gold_needed": "Gold to win",
    "relief_gold": "Relief gold",
    "hand_limit": "Hand limit",
    "army_limit": "Army limit",
    "round_limit": "Rounds before a game is unfinished",
}
_SOURCES = {
    "stated": "The author's text gives this number.",
    "inferred": "This number follows from the author's playtests.",
    "provisional": "This number is not the author's.",
}
_CARD_HELP = (
    "The author's cards are lost. Only “stated” numbers are in his text. The rest carry a *: "
    "“inferred” ones follow from his playtests, and “provisional” ones are the suite's or yours."
)
_DECK_BUTTONS = (
    button("Remove", "remove-card")
    + button("+ Warrior", "add-warrior", tip="Add a card to this deck")
    + button("+ Leader", "add-leader", tip="Add a strong card with a single copy")
)


def source_mark(source: str) -> Markup:
    """Where a number comes from."""
    return element("span", source, f"tl-source tl-{source}", title=_SOURCES[source])


def gallery(rules: RuleSet, chosen: str) -> Markup:
    """The cards of the chosen card's nation."""
    faces = (
        element(
            "button",
            Markup(card_svg(rules, card_id)) + words(counted(card.copies, "copy", "copies")),
            data_do="card",
            data_arg=card_id,
            aria_current=card_id == chosen and "true",
        )
        for card_id, card in rules.cards.items()
        if card.nation == rules.cards[chosen].nation
    )
    return box(faces, style="tl-gallery")


def nation_tabs(rules: RuleSet, chosen: str) -> Markup:
    """A button for each nation."""
    tabs = (
        button(
            [in_colour(each.colour_code, None, "i", "tl-dot"), each.name],
            "nation",
            key,
            pressed=key == chosen,
        )
        for key, each in rules.nations.items()
    )
    return line(*tabs, words(f"a deck of {len(rules.deck(chosen))}", "tl-soft"))


class Forms:
    """The forms for the rules as they are."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules

    def card(self, card_id: str) -> Markup:
        """A card's name, numbers and abilities."""
        card, place = self._rules.cards[card_id], f"cards/{card_id}"
        marks = {number: source_mark(card.source(number)) for number in CARD_NUMBERS}
        numbers = (
            element("div", words(key.title()) + self._stepper(f"{place}/{key}", key) + mark)
            for key, mark in (marks | {"copies": Markup()}).items()
        )
        shared = self._rules.nations[card.nation].abilities
        ranged = f"{place}/ranged={not card.ranged}"
        return (
            line(self._box(f"{place}/name", "name", "tl-grow"), _DECK_BUTTONS)
            + box(numbers, style="tl-steppers")
            + line(
                button("Ranged", "put", ranged, pressed=card.ranged),
                self._abilities(f"{place}/abilities", shared),
                style="tl-toggles",
            )
            + controls.paragraph(_CARD_HELP, "tl-soft")
        )

    def nations(self) -> Markup:
        """Every nation, and the button for another."""
        forms = html(map(self._nation, self._rules.nations))
        return forms + line(button("+ Nation", "ask-nation", tip="It starts with 15 plain cards"))

    def settings(self) -> Markup:
        """The numbers of the rule book, and the readings of its unclear sentences."""
        numbers = (
            line(words(label, "tl-grow"), self._stepper(f"settings//{key}", label))
            for key, label in SETTING_LABELS.items()
        )
        readings = (
            self._menu(f"settings//{key}", {str(value): text for value, text in choices.items()})
            for key, choices in READINGS.items()
            if key not in SETTING_LABELS
        )
        return (
            box(numbers, style="tl-two")
            + controls.heading("Where the rule book can be read in several ways")
            + box(readings, style="tl-readings")
        )

    def _nation(self, nation_id: str) -> Markup:
        nation, place = self._rules.nations[nation_id], f"nations/{nation_id}"
        barred = (
            self._toggle(f"{terrain}s", f"{place}/may_not_enter", terrain)
            for terrain in ("forest", "mountain")
        )
        form = line(
            self._box(f"{place}/name", "name", "tl-grow"),
            self._menu(f"{place}/colour", {name: name for name in (*COLOURS, nation.colour)}),
            words("may not enter"),
            *barred,
            button("Remove", "remove-nation", nation_id),
        ) + line(words("All its cards:"), self._abilities(f"{place}/abilities"), style="tl-toggles")
        return in_colour(nation.colour_code, form, style="tl-player")

    def _abilities(self, place: str, shared: tuple[str, ...] = ()) -> Markup:
        rules, markup = self._rules, Markup()
        names = [ability.name for ability in rules.abilities.values()]
        for key, ability in rules.abilities.items():
            unique = names.count(ability.name) == 1
            label = ability.name if unique else key.replace("-", " ").capitalize()
            if key in shared and key not in value_at(rules, place):
                tip = "The whole nation has this; see Nations."
                markup += button(f"✓ {label}", "", tip=tip, enabled=False)
            else:
                markup += self._toggle(
                    label, place, key, Language("en").ability(ability, rules.settings)
                )
        return markup

    def _toggle(self, label: str, place: str, item: str, tip: str | None = None) -> Markup:
        pressed = item in value_at(self._rules, place)
        return button(label, "toggle", f"{place}={item}", pressed=pressed, tip=tip)

    def _menu(self, place: str, choices: Mapping[str, str]) -> Markup:
        options = {f"{place}={value}": label for value, label in choices.items()}
        return controls.menu(place, options, f"{place}={value_at(self._rules, place)}", "put")

    def _box(self, place: str, label: str, style: str) -> Markup:
        value = value_at(self._rules, place)
        attributes = {"name": place, "value": str(value)}
        return element(
            "input", "", style, type="text", aria_label=label, data_edit="type", **attributes
        )

    def _stepper(self, place: str, label: str) -> Markup:
        can_fall = value_at(self._rules, place) > 0
        less = button("−", "step", f"{place}=-1", enabled=can_fall, repeats=True)
        more = button("+", "step", f"{place}=1", repeats=True)
        return element("span", less + self._box(place, label, "") + more, "tl-stepper")
