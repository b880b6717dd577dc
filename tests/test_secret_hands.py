"""What leaves an unfinished game tells nothing that the table keeps face down."""

import json

import pytest

from taulinor import Game, Record, load_record
from taulinor.cli import main
from taulinor.draw.export import record_page
from taulinor.widgets import PlayTable, Stepper

from .driving import SEATS, do, notice, offered

DEALT = {"NW": "tau-turma", "SE": "smau-dorjar"}


def unfinished(bots, **cards):
    """Both players have drawn, and each holds one kind of card."""
    decks = {corner: [card] * 9 for corner, card in (DEALT | cards).items()}
    game = Game("duel", "standard", SEATS, "NW", decks=decks, seed=1)
    game.play("end")
    game.play("end")
    return Record(game, bots=bots)


def replayed(record, folder, capsys, *options):
    """The narration, the JSON and the page."""
    path, page = record.save(folder / "a.game", overwrite=True), folder / "a.html"
    said = []
    for way in ([], ["--json"], ["--html", str(page), "--overwrite"]):
        assert main(["replay", str(path), *way, *options]) == 0
        said.append(capsys.readouterr().out)
    return [*said[:2], page.read_text("utf-8")]


def exported(view, monkeypatch, choice=""):
    pages = []
    monkeypatch.setattr(view._notices.surface, "offer_download", lambda _, page: pages.append(page))
    do(view, "export", choice)
    return pages[0]


@pytest.mark.parametrize(
    ("bots", "other_cards"),
    [({}, {"NW": "tau-macil", "SE": "smau-dnag"}), ({"SE": "basic"}, {"SE": "smau-dnag"})],
)
def test_replay_is_the_same_whatever_the_secret_cards_are(bots, other_cards, tmp_path, capsys):
    games = unfinished(bots), unfinished(bots, **other_cards)
    one, other = (replayed(game, tmp_path, capsys) for game in games)
    assert one == other
    assert ("Turma" in one[2]) == bool(bots)
    held = games[0].game().snapshot()["players"]["SE"]["hand"]
    assert json.loads(one[1])["players"]["SE"]["hand"] == [None] * len(held)
    for output in replayed(games[0], tmp_path, capsys, "--show-hands"):
        assert "dorjar" in output.lower()


def test_the_table_exports_no_hand_of_two_people(tmp_path, monkeypatch):
    table = PlayTable(folder=tmp_path)
    table.record = unfinished({})
    do(table, "hand-over")
    page = exported(table, monkeypatch)
    assert "Turma" not in page and "Dorjar" not in page
    assert "hands of Tauredar and Smaudim" in notice(table)


def test_the_stepper_exports_hands_only_on_request_and_as_it_shows_them(tmp_path, monkeypatch):
    stepper = Stepper(unfinished({}), folder=tmp_path)
    assert "Turma" not in exported(stepper, monkeypatch)
    do(stepper, "view", "NW")
    assert "as-shown" in offered(stepper, "export")
    page = exported(stepper, monkeypatch, "as-shown")
    assert "Turma" in page and "Dorjar" not in page


def test_lessons_puzzles_and_the_games_of_bots_are_open(tmp_path, monkeypatch, capsys):
    assert "Dorjar" in record_page(unfinished(dict.fromkeys(SEATS, "basic")))
    assert load_record("06-taunt").secret_hands() == []
    assert "tl-printed" in exported(Stepper(folder=tmp_path), monkeypatch).partition("pool")[2]
    assert main(["replay", "01-first-turn"]) == 0
    assert "draw a card" not in capsys.readouterr().out
