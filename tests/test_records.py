"""Game records: their files, their errors, their narration and the `replay` command."""

import contextlib
import json
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from taulinor import Board, Game, Record, Restriction, TaulinorError, load_record, load_rules
from taulinor.cli import main
from taulinor.engine.events import EVENT_NAMES
from taulinor.play.game import game_at, last_step
from taulinor.records import header
from taulinor.records.file import read_record
from taulinor.records.narration import short_name
from taulinor.records.steps import INCOME, SET_UP, VICTORY, steps_along, steps_of
from taulinor.records.tree import MARKS

from .positions import MAGIC, RULES, gifted
from .strategies import CORNERS, boards, rule_sets

BOARD = Board.from_map("""
NW  NW  H   .   NE
  .   P   P   2
SW  M   P   P   SE
""")
SEATS = {"NW": "Tauredar", "SE": "Smaudim"}
DECKS = {"NW": ["tau-macil"] * 3 + ["tau-turma"] * 3, "SE": ["smau-bolga"] * 6}
TYPED = """format = 1
title = "Příliš žluťoučký kůň"
[seats]
NW = "Tauredar"
SE = "Smaudim"
[decks]
NW = ["tau-macil", "tau-macil", "tau-turma", "tau-turma", "tau-turma"]
[moves]
# Začátek
recruit tau-macil a1 !
"""
SEEDED = {"derandomize": True, "deadline": None, "suppress_health_check": list(HealthCheck)}


def read(text):
    return read_record(text, Path("typed.game"))


def contents(record):
    """All that a record holds, as plain data."""
    start = record.start
    nodes = [
        (n.action, len(n.children), n.comment, n.mark, n.arrows, n.highlights, n.position, n.events)
        for n in record.root.walk()
    ]
    players = (start.seats, start.first, start.teams, start.restrictions, record.bots)
    return record.title, start.board, start.rules, players, nodes


def test_a_position_is_restored_as_it_was_read():
    seats = dict(zip(CORNERS, RULES.nation_names, strict=True))
    game, chance = Game("standard", RULES, seats, "SE", 1, teams=True), random.Random(1)
    start = game.copy()
    for _ in range(400):
        again = game_at(start, game.position())
        assert again.legal_actions() == game.legal_actions()
        action = chance.choice(game.legal_actions())
        for each in (game, again):
            each.play(action)
        assert (again.position(), last_step(again)) == (game.position(), last_step(game))
        if game.ending:
            break


def short_game():
    game = Game(BOARD, RULES, SEATS, decks=DECKS)
    for action in ("recruit tau-macil b1", "move b1 c1", "end", "recruit smau-bolga e3"):
        game.play(action)
    return game


def play_at_random(game, chance, count):
    for _ in range(count):
        if not game.ending:
            game.play(chance.choice(game.legal_actions()))


AWKWARD = ["#", "(", ")", "[moves]", "-- x", "end", "\n", "\n\n", "\r", '"""', "\\", "<b>", " "]
WORDS = st.lists(
    st.text(max_size=6) | st.sampled_from([*AWKWARD, "\u200b", "\ufeff", "\u2028", "\xa0", "“"]),
    max_size=6,
).map("".join)


@st.composite
def records(draw):
    rules = draw(rule_sets() if draw(st.booleans()) else st.just(RULES))
    board, chance = draw(boards(4)), random.Random(draw(st.integers(0, 999)))
    corners = chance.sample(CORNERS, chance.choice([2, 3, 4, 4]))
    seats = dict(zip(corners, chance.sample(list(rules.nations), len(corners)), strict=True))
    extras = {
        "teams": len(seats) == 4 and chance.random() < 0.6,
        "restrictions": {
            corner: Restriction(
                chance.random() < 0.5,
                chance.random() < 0.5,
                chance.choice(["", *rules.deck(seats[corner])[:1]]),
            )
            for corner in corners[: chance.randrange(3)]
        },
    }
    game = Game(board, rules, seats, seed=chance.randrange(99), **extras)
    if chance.random() < 0.5:
        play_at_random(game, chance, chance.randrange(25))
        if not game.ending:
            game = Game(board, rules, seats, position=game.position(), **extras)
    play_at_random(game, chance, chance.randrange(25))
    record = Record(game, bots={corners[0]: "heuristic"})
    with contextlib.suppress(TaulinorError):  # control characters
        record = Record(game, draw(WORDS))
    for _ in range(chance.randrange(6)):
        node = chance.choice(list(record.root.walk()))
        branch = record.game_from(node.position)
        play_at_random(branch, chance, 0 if node.ending else 3)
        for action in branch.history:
            node = node.play(action)
    for text in draw(st.lists(WORDS, min_size=2, max_size=6)):
        node = chance.choice(list(record.root.walk()))
        with contextlib.suppress(TaulinorError):
            node.comment = text
        node.mark = chance.choice(["", *MARKS]) if node.action else ""
        node.toggle_arrow(*chance.sample(list(board.fields), 2))
        node.toggle_highlight(chance.choice(list(board.fields)))
    return record


@pytest.mark.slow
@settings(max_examples=30, **SEEDED)
@given(records())
def test_any_record_reads_back_as_it_was_and_can_be_narrated(record):
    text = record.to_text()
    again = read(text)
    assert contents(again) == contents(record)
    assert again.to_text() == text
    assert all(step.sentences() for step in steps_along(again.root.walk()))


@settings(max_examples=60, **SEEDED)
@given(WORDS)
def test_any_comment_survives_a_file(text):
    record = Record(short_game())
    with contextlib.suppress(TaulinorError):
        record.root.comment = record.main_line()[2].comment = text
    assert contents(read(record.to_text())) == contents(record)


@pytest.mark.parametrize("text", ["x" * 10_000, "x" * 5_000 + "\n\n" + "x" * 4_998], ids=len)
def test_the_longest_comment_survives_a_file(text):
    record = Record(short_game())
    record.main_line()[-1].comment = text
    assert read(record.to_text()).main_line()[-1].comment == text


def test_a_game_saved_in_mid_turn_goes_on_where_it_was(tmp_path):
    game = short_game()
    path = game.save(tmp_path / "mine.game")
    again = load_record(tmp_path / "mine").game()
    assert (again.position(), again.history) == (game.position(), game.history)
    assert again.legal_actions() == game.legal_actions()
    with pytest.raises(TaulinorError, match="already exists"):
        game.save(path)


def test_a_record_needs_no_shipped_file_and_no_seed(tmp_path, monkeypatch):
    # Named like the shipped board and rule set, and different from both.
    game = Game(BOARD.renamed("Standard"), RULES.changed(settings={"start_gold": 9}), SEATS)
    play_at_random(game, random.Random(1), 30)
    path = game.save(tmp_path / "old.game")
    monkeypatch.setattr(header, "BOARDS", tmp_path)
    monkeypatch.setattr("taulinor.rules.file.RULE_SETS", tmp_path)
    again = load_record(path).game()
    assert (again.board, again.rules) == (game.board, game.rules)
    assert (again.position(), again.events) == (game.position(), game.events)


def test_a_typed_record_may_be_loose_about_case_spaces_and_comments():
    record = read(TYPED + "  MOVE\xa0A1  b2?!  # why (not)\n(\nend\n)\n# more\nArrow a1 B2\n")
    node = record.main_line()[-1]
    assert (str(node.action), node.mark, node.arrows) == ("move a1 b2", "?!", (("a1", "b2"),))
    assert node.comment == "why (not)\nmore"
    assert [str(child.action) for child in node.parent.children] == ["move a1 b2", "end"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mvoe a1 b2", 'Did you mean "move"'),
        ("move a1", 'should look like "move a1 b2"'),
        ("move a1 z99", "no field z99"),
        ("move a1 i9", "cannot reach i9"),
        ("recruit tau-macl b1", 'Did you mean "tau-macil"'),
        ("recruit tau-macil a1", "occupied"),
        ("recruit tau-macil e5", "own corner"),
        ("attack a1 b1", "no enemy"),
        ("end !!!", "mark"),
        ("arrow a1", "an arrow looks like"),
        ("arrow a1 a1", "two different fields"),
        ("highlight z99", "z99"),
        ("(", 'has no ")"'),
        (")", "no variation is open"),
        ("(end)", "a line of its own"),
        ("# \x07", "comment"),
    ],
)
def test_a_bad_line_is_reported_with_its_number_and_the_rule(tmp_path, line, words):
    path = tmp_path / "bad.game"
    path.write_text(f"{TYPED}\n{line}\n", encoding="utf-8")
    with pytest.raises(TaulinorError) as error:
        load_record(path)
    assert "bad.game: line 12: " in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 4", "newer Taulinor"),
        ("title", "titel", 'Did you mean "title"'),
        ("[seats]", "[chairs]", "not a game record"),
        ('"Smaudim"', "Smaudim", "line 5"),
        ('"Smaudim"', '"Smaudin"', "seats"),
        ('["tau-macil"', '["smau-bolga"', "decks"),
    ],
)
def test_a_bad_header_says_what_is_wrong(old, new, words):
    with pytest.raises(TaulinorError, match=words):
        read(TYPED.replace(old, new))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
def test_windows_files_read_the_same(tmp_path, encoding, newline):
    text = read(TYPED).to_text()
    path = tmp_path / "windows.game"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    record = load_record(path)
    assert (record.title, record.root.comment) == ("Příliš žluťoučký kůň", "Začátek")
    assert record.to_text() == text


@pytest.mark.slow
def test_a_damaged_file_raises_nothing_but_a_taulinor_error():
    restrictions = {"NW": Restriction(banned_card="tau-quinga")}
    game = Game(BOARD, RULES, SEATS, position=short_game().position(), restrictions=restrictions)
    play_at_random(game, random.Random(2), 8)
    saved = Record(game, bots={"SE": "heuristic"}).to_text()
    saved = saved[: saved.index("[rules]")] + saved[saved.index("[board]") :]
    values = ["1", "-1", "1.5", "true", '""', '"x"', '"NW"', "[]", "[1]", "[[]]", "{}", "{a = 1}"]
    chance = random.Random(3)
    for _ in range(400):
        lines = chance.choice([saved, saved, TYPED + "(\nend\n)\narrow a1 b2\n"]).split("\n")
        number = chance.randrange(len(lines))
        line = lines[number]
        cut = chance.randrange(len(line) + 1)
        lines[number] = chance.choice(
            [
                "",
                chance.choice(lines),
                line[:cut] + chance.choice([*AWKWARD, "!", "9", "\0"]) + line[cut + 1 :],
                f"{line.partition('=')[0]}= {chance.choice(values)}",
                f"{line.strip('[]')} = {chance.choice(values)}",
            ]
        )
        with contextlib.suppress(TaulinorError):
            read("\n".join(lines)).to_text()


@pytest.mark.parametrize("key", [*header._KEYS, "board", "rules"])
def test_a_header_value_of_the_wrong_kind_raises_nothing_but_a_taulinor_error(key):
    keys = {"format": "1", "seats": '{NW = "Tauredar", SE = "Smaudim"}'}
    for value in ("1", '""', "[[]]", "{}", "{NW = 1}", "{NW = {}}", "{NW = [1]}", "{map = 1}"):
        with contextlib.suppress(TaulinorError):
            read("".join(f"{name} = {text}\n" for name, text in (keys | {key: value}).items()))


def test_replay_narrates_the_main_line_with_its_comments(tmp_path, capsys):
    path = tmp_path / "typed.game"
    path.write_text(TYPED + "(\nend ?\n)\n", encoding="utf-8")
    assert main(["replay", str(path)]) == 0
    out = capsys.readouterr().out
    for words in ("kůň", "| Začátek", "Round 1 · Tauredar (NW) · C. Recruit", "Variation: end?"):
        assert words in out
    assert "| recruit tau-macil a1 !" in out


def test_replay_gives_the_last_position_as_json(tmp_path, capsys):
    game = short_game()
    assert main(["replay", str(game.save(tmp_path / "mine.game")), "--json", "--show-hands"]) == 0
    assert json.loads(capsys.readouterr().out) == game.snapshot()


def test_replay_reports_a_bad_line_without_a_traceback(tmp_path, capsys):
    path = tmp_path / "bad.game"
    path.write_text(TYPED + "move a1 i9\n", encoding="utf-8")
    assert main(["replay", str(path)]) != 0
    out, err = capsys.readouterr()
    assert (out, "line 11" in err, "Traceback" in err) == ("", True, False)


def set_up(warriors="", seats=SEATS, rules=RULES, teams=False, player=None, each=(), **position):
    """The start of NW's turn. Warriors are given as "b2:tau-macil c2:smau-dnag"."""
    owners = {nation.lower()[:3]: corner for corner, nation in seats.items()}
    placed = dict(each.split(":") for each in warriors.split())
    position |= {
        "warriors": {
            f: {"owner": owners[card[:3]], "card": card, **dict(each)} for f, card in placed.items()
        },
        "players": {"NW": {"deck": RULES.deck(seats["NW"])[:2], **(player or {})}},
    }
    return Record(Game(BOARD, rules, seats, seed=1, teams=teams, position=position)).root


FOUR = "b2:tau-macil c2:tau-macil c3:tau-macil d3:tau-macil"
ONE = "b2:tau-macil"
DOUBLE = RULES.changed(abilities={"speed": {"damage_multiplier": 2}})
BRIEF = RULES.changed(settings={"round_limit": 1})
ANY = RULES.changed(settings={"relief_card": "any"})
ALL = {**SEATS, "NE": "Arzahag", "SW": "Orontrim"}
ARMED = gifted("tau-macil", MAGIC, income=2, ignores_shield=True)
THORNY = gifted("smau-bolga", MAGIC, strikes_back=2)
SPELLBOUND = {"extra_strength": 1, "extra_shield": 1, "wounds": 1}
NARRATED = [
    ("warrior-gold", {"warriors": ONE, "rules": ARMED}, "", "take 2 gold that their warriors earn"),
    (
        "cast healed strengthened warded",
        {"warriors": ONE, "rules": MAGIC, "player": {"hand": ["all-three"]}, "each": {"wounds": 1}},
        "cast all-three b2",
        "Tau di Macil on b2 is healed of 1 wound.",
    ),
    (
        "strength-spent shield-spent shield-ignored",
        {"warriors": f"{ONE} c2:smau-dnag", "rules": ARMED, "each": SPELLBOUND},
        "attack b2 c2",
        "for 3; Gift passes any shield",
    ),
    (
        "struck-back",
        {"warriors": f"{ONE} c2:smau-bolga", "rules": THORNY},
        "attack b2 c2",
        "It strikes back for 2.",
    ),
    (
        "power-counted",
        {"warriors": ONE, "token": "NW"},
        "",
        "Tauredar control 1 power field; it takes 4 for",
    ),
    (
        "power-counted",
        {"seats": ALL, "teams": True, "token": "NW"},
        "",
        "Tauredar and their partner control 0",
    ),
    ("token-taken", {"warriors": FOUR}, "", "They take the power token, and win if"),
    ("token-taken", {"warriors": FOUR, "token": "SE"}, "", "the power token from Smaudim,"),
    ("token-lost", {"token": "NW"}, "", "too few, so Tauredar lose the power token"),
    (
        "rich",
        {"warriors": ONE, "player": {"gold": 19}},
        "",
        "Tauredar have 19 gold and a power field",
    ),
    ("no-longer-rich", {"player": {"was_rich": True}}, "", "gold victory lapses"),
    ("house-cards", {"warriors": "c1:tau-macil"}, "", "Tauredar are due 1 card for their houses"),
    ("relief-card", {}, "", "With no house and at most two warriors, Tauredar are due a relief"),
    ("relief-card", {"warriors": FOUR}, "", "With no house and at most one card in hand,"),
    ("relief-card", {"warriors": "c1:tau-macil", "rules": ANY}, "", "With at most one card in"),
    ("drew", {}, "", "They draw Tau di Turma."),
    ("hand-full", {"player": {"hand": ["tau-macil"] * 5}}, "", "at its limit, so they go without"),
    ("deck-empty", {"player": {"deck": []}}, "", "deck is empty, so they go without 1 card"),
    ("field-gold", {"warriors": "d2:tau-macil"}, "", "Tauredar take 2 gold from their fields."),
    ("relief-gold", {"player": {"gold": 1}}, "", "Tauredar are topped up by 1 gold"),
    ("helpless", {"player": {"deck": []}}, "", "Tauredar have no warrior and cannot recruit"),
    ("recruited", {}, "recruit tau-turma a1", "pay 3 gold and recruit Tau di Turma on a1"),
    ("moved", {"warriors": ONE}, "move b2 c1", "Tau di Macil moves from b2 to c1."),
    (
        "struck shielded damaged taunted",
        {"warriors": f"{ONE} c2:smau-dnag c3:smau-bolga"},
        "attack b2 c2",
        "Tau di Macil (strength 2) hits Smau gyd Dnag (shield 1) for 1; Taunt allowed no other",
    ),
    ("survived", {"warriors": f"{ONE} c2:smau-dnag"}, "attack b2 c2", "1 wound against health 2"),
    (
        "multiplied died",
        {"warriors": f"{ONE} c2:smau-bolga", "rules": DOUBLE},
        "attack b2 c2",
        "for 4; Speed made it ×2. It dies on c2, of 4 wounds against health 2.",
    ),
    (
        "pierced",
        {"warriors": "b2:oron-quinga c2:smau-dnag", "seats": {**SEATS, "NW": "Orontrim"}},
        "attack b2 c2",
        "for 1; Pierce always deals at least that",
    ),
    (
        "struck",
        {"warriors": "b2:arz-dnag b1:arz-bolga c2:smau-dnag", "seats": {**SEATS, "NW": "Arzahag"}},
        "attack b2 c2",
        "Arz gyd Dnag (strength 2, 1 of it from Cooperation)",
    ),
    ("game-ended", {"warriors": FOUR, "token": "NW"}, "", "Tauredar win: they held the power"),
    (
        "game-ended",
        {"warriors": ONE, "player": {"gold": 18, "was_rich": True}},
        "",
        "Tauredar win: they had the gold",
    ),
    (
        "game-ended",
        {"warriors": "c2:smau-dnag", "player": {"deck": []}},
        "",
        "Smaudim win as the last side standing.",
    ),
    ("game-ended", {"rules": BRIEF, "first": "SE", "turn": "NW"}, "end", "ends unfinished"),
]


@pytest.mark.parametrize(("kinds", "position", "action", "words"), NARRATED)
def test_an_event_is_put_into_words(kinds, position, action, words):
    node = set_up(**position)
    node = node.play(action) if action else node
    assert set(kinds.split()) <= {event.kind for event in node.events}
    assert words in " ".join(text for step in steps_of(node) for text in step.sentences())


def test_every_kind_of_event_is_covered_above():
    covered = {kind for kinds, *_ in NARRATED for kind in kinds.split()}
    assert set(EVENT_NAMES) - covered == {"turn-began"}  # which is a step's title


def test_a_hidden_player_draws_an_unnamed_card():
    assert "They draw a card." in steps_of(set_up())[-1].sentences(hidden=["NW"])


def test_a_turn_opens_with_a_check_that_is_seen_before_the_income():
    opening, check, income = steps = steps_of(
        set_up("c1:tau-macil d2:tau-macil", player={"was_rich": True})
    )
    assert [step.phase for step in steps] == [SET_UP, VICTORY, INCOME]
    assert [step.is_last for step in steps] == [False, False, True]
    assert (check.position["players"]["NW"]["gold"], check.position["players"]["NW"]["hand"]) == (
        5,
        [],
    )
    player = income.position["players"]["NW"]
    assert (player["gold"], player["hand"]) == (7, ["tau-turma"])
    assert (opening.title, income.title) == ("Set-up", "Round 1 · Tauredar (NW) · B. Income")


def test_a_check_that_changes_nothing_is_passed_over():
    opening, income = steps_of(set_up(ONE))
    assert (opening.phase, income.phase) == (SET_UP, INCOME)
    assert "power" not in " ".join(income.sentences()) and income.summary() == "Income: 1 card."


def test_the_winner_comes_first():
    step = steps_of(set_up("c2:smau-dnag", player={"deck": []}))[-1]
    assert step.sentences()[0] == step.summary() == "Smaudim win as the last side standing."


def test_a_win_at_the_check_has_no_income_step():
    assert [step.phase for step in steps_of(set_up(FOUR, token="NW"))] == [SET_UP, VICTORY]


def test_a_turn_without_income_says_so():
    node = set_up(FOUR, player={"hand": ["tau-turma"] * 2})
    assert steps_of(node)[-1].sentences() == ["Tauredar get no cards and no gold."]


def test_a_name_is_shortened_only_by_what_the_nations_cards_share():
    rules = load_rules().changed(cards={"tau-turma": {"name": "Archer of the Dark Wood"}})
    names = [short_name(rules, card) for card in ("tau-turma", "tau-macil")]
    assert names == ["Archer of the Dark Wood", "Macil"]
