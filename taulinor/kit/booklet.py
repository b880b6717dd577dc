"""The rules and the one-page aid, worded from the rule set, as blocks that `kit.typ` sets."""

from collections.abc import Iterable, Iterator
from typing import Any

from taulinor.draw.language import WORLD_MAKERS
from taulinor.kit import figures
from taulinor.kit.nations import nation_summary
from taulinor.kit.order import Order
from taulinor.kit.tokens import GOLD_TOKENS, SPELL_TOKENS, WOUND_TOKENS, needs_spell_tokens
from taulinor.play.notes import board_note
from taulinor.rules.parts import CARD_NUMBERS, Settings
from taulinor.words import capitalised

Block = tuple[str, Any]  # a kind that `kit.typ` knows, and what it shows
Line = tuple[str, str]  # a bold lead, and plain words


class Booklet:
    """Every sentence that depends on a setting or an ability is chosen here."""

    def __init__(self, order: Order) -> None:
        self._order, self._say, self._settings = order, order.phrase, order.rules.settings
        dealt = [card_id for card_id, card in order.rules.cards.items() if card.copies]
        self._effects = [order.rules.effect(card_id) for card_id in dealt]
        self._combines = any(len(order.rules.abilities_of(card_id)) > 1 for card_id in dealt)
        self._has_ranged = any(order.rules.cards[card_id].ranged for card_id in dealt)
        self._has_spells = any(order.rules.cards[card_id].spell for card_id in dealt)
        self._has_leaders = any(order.rules.cards[card_id].leader for card_id in dealt)
        self._nations = [nation_summary(order, nation_id) for nation_id in order.rules.nations]

    def rules(self) -> list[Block]:
        """The whole booklet."""
        name = self._order.say.name
        turns = [
            ("turn", (turn.svg, name(turn.title), [*map(name, turn.comments)]))
            for turn in self._order.turns
        ]
        lasts = ["spell.lasts"] * needs_spell_tokens(self._order.rules)
        spells = [self._text("spell.cast"), self._text(*lasts, "spell.helpless")]
        chapters: dict[str, Iterable[Block]] = {
            "goal": [self._text("goal.intro"), ("bullets", self._goals())],
            "box": [("bullets", self.box()), self._text("box.supply")],
            "board": [self._text("field.control"), ("legend", self._fields())],
            "cards": [("specimen", (figures.specimen(self._order), self._numbers()))],
            "setup": [("steps", self._setup())],
            **({"setups": self._setups()} if self._order.setups else {}),
            "turn": self._turn(),
            **({"spells": spells} if self._has_spells else {}),
            "end": [self._text("end.won"), self._text("end.helpless"), self._text("end.limit")],
            "teams": [self._text("end.teams")],
            "nations": self._abilities(),
            **({"examples": turns} if turns else {}),
            "about": self._about(),
        }
        return [
            block
            for title, blocks in chapters.items()
            for block in (("heading", self._say(f"title.{title}")), *blocks)
        ]

    def aid(self) -> dict[str, Any]:
        """What a player looks up during a game."""
        more = {
            "b": [*self._relief_card(), *self._relief_gold()],
            "c": [self._line("spell.aid")] * self._has_spells,
            "e": [self._death(), *self._ranged()],
        }
        phases = [
            (
                phase.upper(),
                self._say(f"phase.{phase}"),
                [self._line(f"aid.{phase}"), *more.get(phase, [])],
            )
            for phase in "abcde"
        ]
        return {
            "start": self._line("aid.start", *self._later())[1],
            "phases": phases,
            "last": self._line("goal.last", lead="goal.last"),
            "fields": self._fields(),
            "nations": self._nations,
            "foot": self._say("cover.provisional"),
        }

    def _line(self, *keys: str, lead: str = "") -> Line:
        return self._say(f"{lead}-lead") if lead else "", " ".join(map(self._say, keys))

    def _text(self, *keys: str, lead: str = "") -> Block:
        return "text", self._line(*keys, lead=lead)

    def _setup(self) -> list[Line]:
        in_hand = self._has_leaders and self._settings.leader_start == "hand"
        keys = ("nation", *["leaders"] * in_hand, "deal", "secret")
        return [
            *(self._line(f"setup.{key}") for key in keys),
            self._line("setup.first", *self._later()),
        ]

    def _setups(self) -> Iterator[Block]:
        say = self._order.say
        for each in self._order.setups:
            yield "text", (say(f"setups.{each.table}"), each.basis(say))
            if each.setups:
                yield "bullets", [("", line) for line in each.lines(say)]

    def _later(self) -> list[str]:
        helps = {"gold": self._settings.later_gold, "cards": self._settings.later_cards}
        return [f"setup.later-{key}" for key, amount in helps.items() if amount]

    def _if_any(self, effect: str, key: str) -> list[Line]:
        """A line that matters only if some card has this effect."""
        return [self._line(key)] * any(getattr(each, effect) for each in self._effects)

    def _goals(self) -> list[Line]:
        return [self._line(key, lead=key) for key in ("goal.power", "goal.gold", "goal.last")]

    def box(self) -> list[Line]:
        """The components."""
        rules = self._order.rules
        cards = sum(card.copies for card in rules.cards.values())
        return [
            ("", self._say("box.board", n=len(self._order.board.places))),
            ("", self._say("box.cards", n=cards, decks=len(rules.nations))),
            ("", self._say("box.nations")),
            ("", self._say("box.tokens", gold=GOLD_TOKENS, wounds=WOUND_TOKENS)),
            *[("", self._say("box.spells", n=SPELL_TOKENS))] * needs_spell_tokens(rules),
        ]

    def _fields(self) -> list[tuple[str, Line]]:
        return [
            (icon, self._line(f"field.{kind}", lead=f"field.{kind}"))
            for kind, icon in figures.field_icons(self._order).items()
        ]

    def _numbers(self) -> list[tuple[str, Line]]:
        keys = {"health": f"health-{self._settings.death}"}
        return [
            (
                figures.number_icon(self._order, number),
                (
                    self._say(f"word.{number}") + ".",
                    self._say(f"number.{keys.get(number, number)}"),
                ),
            )
            for number in CARD_NUMBERS
        ]

    def _turn(self) -> Iterator[Block]:
        def phase(letter: str) -> Block:
            return "phase", (letter.upper(), self._say(f"phase.{letter}"))

        yield from (self._text("turn.order"), phase("a"))
        yield from (self._text("turn.token"), self._text("turn.gold"), phase("b"))
        yield self._text("turn.once")
        cards = [self._line("turn.houses"), *self._relief_card(), self._line("turn.hand")]
        gold = [self._line("turn.income"), *self._if_any("income", "turn.earned")]
        yield (
            "bullets",
            [*cards, *gold, *self._relief_gold(), *self._if_any("heals", "turn.healers")],
        )
        yield from (phase("c"), self._text("turn.recruit", "turn.fresh"))
        yield from (phase("d"), self._text("turn.move"))
        if any(effect.steps > 1 for effect in self._effects):
            yield self._text("turn.steps")
        yield from (("text", line) for line in self._if_any("any_terrain", "turn.roams"))
        answer = self._if_any("strikes_back", "turn.answer")
        yield from (phase("e"), self._text("turn.attack-plain" if answer else "turn.attack"))
        yield from (("text", line) for line in answer)
        yield self._text("turn.damage", lead="turn.damage")
        yield "text", self._death("turn.grave")
        yield "aside", self._line(f"turn.example-{self._settings.death}", lead="turn.example")
        for line in self._ranged():
            yield "text", line
            yield "figure", (figures.reach(self._order), self._say("turn.reach"))

    def _relief_card(self) -> list[Line]:
        rule = self._settings.relief_card
        return [] if rule == "off" else [self._line(f"turn.relief-{rule}", lead="turn.relief")]

    def _relief_gold(self) -> list[Line]:
        line = self._line("turn.relief-gold", lead="turn.relief")
        return [line] if self._settings.relief_gold else []

    def _death(self, *more: str) -> Line:
        return self._line(f"turn.death-{self._settings.death}", *more, lead="turn.death")

    def _ranged(self) -> list[Line]:
        adjacent = f"turn.adjacent-{self._settings.ranged_adjacent}".lower()
        blocked = f"turn.blocked-{self._settings.ranged_blocked}".lower()
        line = self._line("turn.ranged", adjacent, blocked, lead="turn.ranged")
        return [line] if self._has_ranged else []

    def _abilities(self) -> Iterator[Block]:
        yield from (("nation", nation) for nation in self._nations)
        if any(effect.taunts for effect in self._effects):
            yield self._text("nation.taunts")
        if any(effect.gives_shield or effect.gives_strength for effect in self._effects):
            yield self._text("nation.auras")
        if self._has_spells:
            yield from (("text", line) for line in self._if_any("ignores_shield", "nation.ignores"))
        if self._has_leaders:
            yield self._text("nation.leaders")
        if self._combines:
            yield self._text("nation.overlap")

    def _about(self) -> Iterator[Block]:
        say = self._order.say
        board, rules = self._order.board, self._order.rules
        world = say("about.world", makers=say.listed(WORLD_MAKERS))
        designer = [f"{capitalised(each)}." for each in say.designer(rules)]
        yield "text", ("", " ".join([say("about.credit"), world, *designer]))
        for key, name, note in (
            ("about.board", board.name, board_note(board, rules)),
            ("about.rules", rules.name, rules.note),
        ):
            yield "text", (say(key, name=say.name(name)), say.name(note))
        usual = vars(Settings())
        if changed := [key for key, value in vars(self._settings).items() if value != usual[key]]:
            names = say.listed(say(f"setting.{key}") for key in changed)
            yield "text", ("", say("about.changed", settings=names))
