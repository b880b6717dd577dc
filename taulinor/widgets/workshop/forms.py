"""Forms for a card, an ability, the nations and the settings. A control names the place that it
changes, as `rules.edits.value_at` reads it."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.card import card_or_emblem, is_crowded
from taulinor.draw.controls import box, button, element, html, in_colour, line, words
from taulinor.draw.language import Language
from taulinor.errors import TaulinorError
from taulinor.pictures.folder import MAX_PICTURE_BYTES, Artwork
from taulinor.rules.edits import value_at
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import COLOURS, EFFECTS, SPELL_NUMBERS
from taulinor.terrain import BARRIERS
from taulinor.words import counted, listed

SETTING_LABELS = {
    "start_gold": "Gold at the start",
    "start_hand": "Cards at the start",
    "later_gold": "More gold for those who do not start",
    "later_cards": "More cards for those who do not start",
    "power_needed_duel": "Power fields to win a duel",
    "power_needed": "Power fields, with 3 or 4 players",
    "gold_needed": "Gold to win",
    "relief_gold": "Relief gold",
    "hand_limit": "Hand limit",
    "army_limit": "Army limit",
    "round_limit": "Rounds before a game is unfinished",
}
_LEADER_STARTS = {"deck": "Leaders are shuffled into the deck", "hand": "Leaders begin in the hand"}
_SOURCES = {
    "stated": "The author's text gives this number.",
    "inferred": "This number follows from the author's playtests.",
    "provisional": "This number is not the author's.",
}
_CARD_HELP = (
    "The author's cards are lost. Only “stated” numbers are in his text. The rest carry a *: "
    "“inferred” ones follow from his playtests, and “provisional” ones are the suite's or yours."
)
_CROWDED = "The words on this card will be too small to read in print. Use fewer."
_DECK_BUTTONS = (
    button("Remove", "remove-card")
    + button("+ Warrior", "add-card", "warrior", tip="Add a card to this deck")
    + button("+ Leader", "add-card", "leader", tip="Add a strong warrior with a single copy")
    + button("+ Spell", "add-card", "spell", tip="Add a card that heals, strengthens or shields")
)


def source_mark(source: str) -> Markup:
    """Where a number comes from."""
    return element("span", source, f"tl-source tl-{source}", title=_SOURCES[source])


def gallery(
    rules: RuleSet,
    chosen: str,
    pictures: Mapping[str, Artwork],
    report: Callable[[TaulinorError], None],
) -> Markup:
    """The cards of the chosen card's nation, and a warning if that one's words are too many."""
    faces = (
        element(
            "button",
            Markup(card_or_emblem(rules, card_id, pictures.get(card_id), report))
            + words(counted(card.copies, "copy", "copies")),
            data_do="card",
            data_arg=card_id,
            data_drop="picture",
            data_most=MAX_PICTURE_BYTES,
            aria_current=card_id == chosen and "true",
        )
        for card_id, card in rules.cards.items()
        if card.nation == rules.cards[chosen].nation
    )
    crowded = is_crowded(rules, chosen, artwork=pictures.get(chosen))
    return html(box(faces, style="tl-gallery"), controls.paragraph(_CROWDED * crowded, "tl-caveat"))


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

    def card(self, card_id: str, picture: Markup) -> Markup:
        """A card's name, numbers, abilities and free text."""
        rules, card, place = self._rules, self._rules.cards[card_id], f"cards/{card_id}"
        gifts = [f"spell.{key}" for key in SPELL_NUMBERS] if card.spell else []
        numbers = (
            box(
                words((label := key.removeprefix("spell.")).title()),
                self._stepper(f"{place}/{key}", label),
                source_mark(card.source(key)) if key in card.numbers and not rules.own else None,
            )
            for key in (*card.numbers, *gifts, "copies")
        )
        traits = line(
            self._switch("Ranged", f"{place}/ranged"),
            self._switch("Leader", f"{place}/leader", "Rules says where leaders begin"),
            self._abilities(f"{place}/abilities", rules.nations[card.nation].abilities),
            style="tl-toggles",
        )
        text = self._box(f"{place}/text", "text", "tl-grow", "Any words to print on the card")
        return html(
            line(self._box(f"{place}/name", "name", "tl-grow"), _DECK_BUTTONS),
            box(numbers, style="tl-steppers"),
            None if card.spell else traits,
            line(text, words("only printed, not simulated", "tl-soft")),
            picture,
            None if rules.own else controls.paragraph(_CARD_HELP, "tl-soft"),
        )

    def nations(self) -> Markup:
        """Every nation, and the button for another."""
        forms = html(map(self._nation, self._rules.nations))
        return forms + line(button("+ Nation", "ask-nation", tip="It starts with 15 plain cards"))

    def settings(self) -> Markup:
        """The numbers of the rule book."""
        numbers = (
            line(words(label, "tl-grow"), self._stepper(f"settings//{key}", label))
            for key, label in SETTING_LABELS.items()
        )
        return box(numbers, self._menu("settings//leader_start", _LEADER_STARTS), style="tl-two")

    def ownership(self) -> Markup:
        """The switch that makes the numbers the designer's own, their name, and the note."""
        tip = "Takes the stars, and all words about lost cards, off screens, reports and the kit"
        return (
            controls.heading("Whose game this is")
            + line(
                self._switch("These numbers are my own", "//own", tip),
                self._box("//designer", "designer", "tl-grow", "Your name, for the credits"),
            )
            + line(self._box("//note", "note", "tl-grow", "A note to print with these rules"))
        )

    def ability(self, ability_id: str) -> Markup:
        """The abilities to choose from, and every effect of the chosen one."""
        rules, place = self._rules, f"abilities/{ability_id}"
        tabs = (
            button(label, "ability", key, pressed=key == ability_id)
            for key, label in self._ability_labels().items()
        )
        choice = line(tabs, button("+ Ability", "ask-ability"), style="tl-toggles")
        if not ability_id:
            return choice
        switches = [key for key, effect in EFFECTS.items() if effect.default is False]
        numbers = (
            line(words(effect.label, "tl-grow"), self._stepper(f"{place}/{key}", effect.label))
            for key, effect in EFFECTS.items()
            if key not in switches
        )
        parts = (*rules.nations.values(), *rules.cards.values())
        owners = listed(each.name for each in parts if ability_id in each.abilities)  # type: ignore[attr-defined]
        said = Language("en").ability(rules.abilities[ability_id], rules.settings)
        return html(
            choice,
            line(self._box(f"{place}/name", "name", "tl-grow"), button("Remove", "remove-ability")),
            controls.paragraph(said or "It does nothing yet.", "tl-lead"),
            box(numbers, style="tl-two"),
            line(
                (self._switch(EFFECTS[k].label, f"{place}/{k}") for k in switches),
                style="tl-toggles",
            ),
            controls.paragraph(
                f"Used by {owners}."
                if owners
                else "Nobody has it yet. Give it to a nation above, or to a card.",
                "tl-soft",
            ),
        )

    def _nation(self, nation_id: str) -> Markup:
        nation, place = self._rules.nations[nation_id], f"nations/{nation_id}"
        barred = (
            self._toggle(f"{terrain}s", f"{place}/may_not_enter", terrain) for terrain in BARRIERS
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
        for key, label in self._ability_labels().items():
            if key in shared and key not in value_at(rules, place):
                tip = "The whole nation has this; see Nations."
                markup += button(f"✓ {label}", "", tip=tip, enabled=False)
            else:
                markup += self._toggle(
                    label, place, key, Language("en").ability(rules.abilities[key], rules.settings)
                )
        return markup

    def _ability_labels(self) -> dict[str, str]:
        names = {key: ability.name for key, ability in self._rules.abilities.items()}
        every = list(names.values())
        return {
            key: name if every.count(name) == 1 else key.replace("-", " ").capitalize()
            for key, name in names.items()
        }

    def _switch(self, label: str, place: str, tip: str | None = None) -> Markup:
        is_on = value_at(self._rules, place)
        return button(label, "put", f"{place}={not is_on}", pressed=is_on, tip=tip)

    def _toggle(self, label: str, place: str, item: str, tip: str | None = None) -> Markup:
        pressed = item in value_at(self._rules, place)
        return button(label, "toggle", f"{place}={item}", pressed=pressed, tip=tip)

    def _menu(self, place: str, choices: Mapping[str, str]) -> Markup:
        options = {f"{place}={value}": label for value, label in choices.items()}
        return controls.menu(place, options, f"{place}={value_at(self._rules, place)}", "put")

    def _box(self, place: str, label: str, style: str, hint: str | None = None) -> Markup:
        value = value_at(self._rules, place)
        attributes = {"name": place, "value": " ".join(str(value).split()), "placeholder": hint}
        return element(
            "input", "", style, type="text", aria_label=label, data_edit="type", **attributes
        )

    def _stepper(self, place: str, label: str) -> Markup:
        can_fall = value_at(self._rules, place) > 0
        less = button("−", "step", f"{place}=-1", enabled=can_fall, repeats=True)
        more = button("+", "step", f"{place}=1", repeats=True)
        return element("span", less + self._box(place, label, "") + more, "tl-stepper")
