"""Saved games with stand-ins for the testers' names, as a pack carries them."""

from collections.abc import Callable

from taulinor.diary.sharing import reworded_work
from taulinor.play.game import Game, opening_position
from taulinor.records.tree import MAX_COMMENT, Record


def reworded_record(record: Record, reword: Callable[[str], str]) -> str:
    """The text of a record's file, with all its free text reworded. The record is used up."""
    game = record.start
    record.start = Game(
        reworded_work(game.board, reword),
        reworded_work(game.rules, reword),
        *(game.seats, game.first, game.seed),
        teams=game.teams,
        position=opening_position(game),
        restrictions=game.restrictions,
    )
    record.title = reword(record.title)[:200]
    record.typed_remarks = tuple(map(reword, record.typed_remarks))
    for node in record.root.walk():
        node.comment = reword(node.comment)[:MAX_COMMENT]
    return record.to_text()
