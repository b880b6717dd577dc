"""Forms for a card, an ability, the nations and the settings. A control names the place that it
changes, as `rules.edits.value_at` reads it."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.card import card_or_emblem, is_crowded
from taulinor.draw.controls import box, button, element, html, in_colour, line, words
from taulinor.draw.language import Language
from taulinor.errors import TaulinorError
from taulinor.language import Message, Words, shipped_text, tr
from taulinor.pictures.folder import MAX_PICTURE_BYTES, Artwork
from taulinor.rules.edits import value_at
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import COLOURS, EFFECTS, SPELL_NUMBERS, key_words
from taulinor.terrain import BARRIERS, TERRAINS
from taulinor.words import capitalised, listed

SETTING_LABELS = {
    "start_gold": Message("Gold at the start"),
    "start_hand": Message("Cards at the start"),
    "later_gold": Message("More gold for those who do not start"),
    "later_cards": Message("More cards for those who do not start"),
    "power_needed_duel": Message("Power fields to win a duel"),
    "power_needed": Message("Power fields, with 3 or 4 players"),
    "gold_needed": Message("Gold to win"),
    "relief_gold": Message("Relief gold"),
    "hand_limit": Message("Hand limit"),
    "army_limit": Message("Army limit"),
    "round_limit": Message("Rounds before a game is unfinished"),
}
_LEADER_STARTS = {
    "deck": Message("Leaders are shuffled into the deck"),
    "hand": Message("Leaders begin in the hand"),
}
_SOURCES = {
    "stated": Message("The author's text gives this number."),
    "inferred": Message("This number follows from the author's playtests."),
    "provisional": Message("This number is not the author's."),
}
_CARD_HELP = Message(
    "The author's cards are lost. Only “stated” numbers are in his text. The rest carry a *: "
    "“inferred” ones follow from his playtests, and “provisional” ones are the suite's or yours."
)
_CROWDED = Message("The words on this card will be too small to read in print. Use fewer.")


def source_mark(source: str) -> Markup:
    """Where a number comes from."""
    return element("span", key_words(source), f"tl-source tl-{source}", title=_SOURCES[source])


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
            + words(tr("{copies:# copy|# copies}", copies=card.copies)),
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
    return html(
        box(faces, style="tl-gallery"), controls.paragraph(_CROWDED() * crowded, "tl-caveat")
    )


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
    return line(*tabs, words(tr("a deck of {deck}", deck=len(rules.deck(chosen))), "tl-soft"))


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
                words(capitalised(label := key_words(key.removeprefix("spell.")))),
                self._stepper(f"{place}/{key}", label),
                source_mark(card.source(key)) if key in card.numbers and not rules.own else None,
            )
            for key in (*card.numbers, *gifts, "copies")
        )
        traits = line(
            self._switch(tr("Ranged"), f"{place}/ranged"),
            self._switch(tr("Leader"), f"{place}/leader", tr("Rules says where leaders begin")),
            self._abilities(f"{place}/abilities", rules.nations[card.nation].abilities),
            style="tl-toggles",
        )
        text = self._box(f"{place}/text", tr("Any words to print on the card"), "tl-grow")
        return html(
            line(self._box(f"{place}/name", tr("Name"), "tl-grow"), _deck_buttons()),
            box(numbers, style="tl-steppers"),
            None if card.spell else traits,
            line(text, words(tr("only printed, not simulated"), "tl-soft")),
            picture,
            None if rules.own else controls.paragraph(_CARD_HELP, "tl-soft"),
        )

    def nations(self) -> Markup:
        """Every nation, and the button for another."""
        forms = html(map(self._nation, self._rules.nations))
        return forms + line(
            button(tr("+ Nation"), "ask-nation", tip=tr("It starts with 15 plain cards"))
        )

    def settings(self) -> Markup:
        """The numbers of the rule book."""
        numbers = (
            line(words(label, "tl-grow"), self._stepper(f"settings//{key}", label))
            for key, label in SETTING_LABELS.items()
        )
        return box(
            numbers,
            self._menu("settings//leader_start", tr("The leader at the start"), _LEADER_STARTS),
            style="tl-two",
        )

    def ownership(self) -> Markup:
        """The switch that makes the numbers the designer's own, their name, and the note."""
        tip = tr(
            "Takes the stars, and all words about lost cards, off screens, reports and the kit"
        )
        return (
            controls.heading(tr("Whose game this is"))
            + line(
                self._switch(tr("These numbers are my own"), "//own", tip),
                self._box("//designer", tr("Your name, for the credits"), "tl-grow"),
            )
            + line(self._box("//note", tr("A note to print with these rules"), "tl-grow"))
        )

    def ability(self, ability_id: str) -> Markup:
        """The abilities to choose from, and every effect of the chosen one."""
        rules, place = self._rules, f"abilities/{ability_id}"
        tabs = (
            button(label, "ability", key, pressed=key == ability_id)
            for key, label in self._ability_labels().items()
        )
        choice = line(tabs, button(tr("+ Ability"), "ask-ability"), style="tl-toggles")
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
        said = Language().ability(rules.abilities[ability_id], rules.settings)
        return html(
            choice,
            line(
                self._box(f"{place}/name", tr("Name"), "tl-grow"),
                button(tr("Remove"), "remove-ability"),
            ),
            controls.paragraph(said or tr("It does nothing yet."), "tl-lead"),
            box(numbers, style="tl-two"),
            line(
                (self._switch(EFFECTS[k].label, f"{place}/{k}") for k in switches),
                style="tl-toggles",
            ),
            controls.paragraph(
                tr("Used by {owners}.", owners=owners)
                if owners
                else tr("Nobody has it yet. Give it to a nation above, or to a card."),
                "tl-soft",
            ),
        )

    def _nation(self, nation_id: str) -> Markup:
        nation, place = self._rules.nations[nation_id], f"nations/{nation_id}"
        barred = (
            self._toggle(TERRAINS[terrain].closed, f"{place}/may_not_enter", terrain)
            for terrain in BARRIERS
        )
        form = line(
            self._box(f"{place}/name", tr("Name"), "tl-grow"),
            self._menu(
                f"{place}/colour",
                tr("Colour"),
                {name: key_words(name) for name in (*COLOURS, nation.colour)},
            ),
            words(tr("may not enter")),
            *barred,
            button(tr("Remove"), "remove-nation", nation_id),
        ) + line(
            words(tr("All its cards:")), self._abilities(f"{place}/abilities"), style="tl-toggles"
        )
        return in_colour(nation.colour_code, form, style="tl-player")

    def _abilities(self, place: str, shared: tuple[str, ...] = ()) -> Markup:
        rules, markup = self._rules, Markup()
        for key, label in self._ability_labels().items():
            if key in shared and key not in value_at(rules, place):
                tip = tr("The whole nation has this; see Nations.")
                markup += button(f"✓ {label}", "", tip=tip, enabled=False)
            else:
                markup += self._toggle(
                    label, place, key, Language().ability(rules.abilities[key], rules.settings)
                )
        return markup

    def _ability_labels(self) -> dict[str, str]:
        names = {key: shipped_text(ability.name) for key, ability in self._rules.abilities.items()}
        every = list(names.values())
        return {
            key: name
            if every.count(name) == 1
            else shipped_text(key.replace("-", " ").capitalize())
            for key, name in names.items()
        }

    def _switch(self, label: Words, place: str, tip: str | None = None) -> Markup:
        is_on = value_at(self._rules, place)
        return button(label, "put", f"{place}={not is_on}", pressed=is_on, tip=tip)

    def _toggle(self, label: Words, place: str, item: str, tip: str | None = None) -> Markup:
        pressed = item in value_at(self._rules, place)
        return button(label, "toggle", f"{place}={item}", pressed=pressed, tip=tip)

    def _menu(self, place: str, label: Words, choices: Mapping[str, Words]) -> Markup:
        options = {f"{place}={value}": text for value, text in choices.items()}
        return controls.menu(
            place, label, options, f"{place}={value_at(self._rules, place)}", "put"
        )

    def _box(self, place: str, label: Words, style: str) -> Markup:
        value = value_at(self._rules, place)
        attributes = {
            "name": place,
            "value": " ".join(shipped_text(str(value)).split()),
            "placeholder": label,
        }
        return element(
            "input", "", style, type="text", aria_label=label, data_edit="type", **attributes
        )

    def _stepper(self, place: str, label: Words) -> Markup:
        can_fall = value_at(self._rules, place) > 0
        less = button("−", "step", f"{place}=-1", enabled=can_fall, repeats=True)
        more = button("+", "step", f"{place}=1", repeats=True)
        return element("span", less + self._box(place, label, "") + more, "tl-stepper")


def _deck_buttons() -> Markup:
    return (
        button(tr("Remove"), "remove-card")
        + button(tr("+ Warrior"), "add-card", "warrior", tip=tr("Add a card to this deck"))
        + button(
            tr("+ Leader"), "add-card", "leader", tip=tr("Add a strong warrior with a single copy")
        )
        + button(
            tr("+ Spell"),
            "add-card",
            "spell",
            tip=tr("Add a card that heals, strengthens or shields"),
        )
    )
