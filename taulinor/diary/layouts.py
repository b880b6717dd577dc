"""The games in a sheet, whether it has a row for each game or for each player, and whether the
players share a cell or have columns of their own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from taulinor.diary.cells import is_empty, is_nobody, list_text, names_in, spellings, tick
from taulinor.diary.headings import Heading, columns_of, merit
from taulinor.diary.identity import is_id
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.files.sheets import NoValue, Row
from taulinor.language import tr
from taulinor.storage.cards.card_columns import folded

_TOTALS = spellings("total totals sum average mean celkem součet průměr")
_FREE_TEXT = ("notes", "changed")
_OF_A_PLAYER = ("people", "nations", "corners", "starter", "winner", "teams")
_PLAYER_AS = re.compile(r"(.+?)(?: ?\((.+)\)|(?: as | za |: )(.+))")

Cells = dict[str, str]  # by the key of each column


@dataclass
class Written:
    """One game as the cells of a row like our own. `partners` are two nations of one team."""

    place: str
    cells: Cells
    partners: list[str] = field(default_factory=list)


def games_in(sheet: list[Row]) -> list[Written]:
    """Nothing, if the sheet has no nations."""
    header = max(sheet, key=merit, default=None)
    if not (header and merit(header)):
        return _passed_over(sheet)
    rows = [row for row in sheet if row.number > header.number and row.cells != header.cells]
    rows = [row for row in rows if not all(map(is_empty, row.cells))]
    columns = columns_of(header, rows)
    named = [n for n, each in columns.items() if each.key == "nations"]
    if not named:
        named = [n for n, each in columns.items() if each.key == "people"]
        if not any(_PLAYER_AS.match(row.text(n)[:400]) for row in rows for n in named):
            return _passed_over(sheet)
    by_player = not any(_has_several(row, named) for row in rows)
    games = []
    for row in rows:
        is_total = folded(next(filter(None, row.cells))) in _TOTALS
        is_remark = row.is_lone and not (by_player and row.text(named[0]))
        if (is_total or is_remark) and not _has_several(row, named):
            warn(tr("{place}: passed over, as it names no nations.", place=row.place()))
            continue
        with located(row.place()):
            if any(row.cells[len(header.cells) :]):
                raise TaulinorError(
                    tr(
                        "the row is longer than its header. Put quotation marks around any cell "
                        "that holds a comma."
                    )
                )
            games.append(_game_in(row, header, columns))
    return [_of_players(players) for players in _grouped(games)] if by_player else games


def _has_several(row: Row, columns: list[int]) -> bool:
    """Whether these cells hold more than one name."""
    return sum(len(names_in(row.text(n))) for n in columns if row.text(n)) > 1


def _passed_over(sheet: list[Row]) -> list[Written]:
    if sheet and sheet[0].sheet:
        warn(
            tr(
                "the sheet {sheet} has no column of nations, and was passed over.",
                sheet=quoted(sheet[0].sheet),
            )
        )
    return []


def _game_in(row: Row, header: Row, columns: Mapping[int, Heading]) -> Written:
    seats: list[Cells] = [{} for _ in range(5)]  # the first is for the whole game
    for column, (key, seat, _) in columns.items():
        text = row.text(column)
        if isinstance(text, NoValue) and text != "#N/A":
            raise TaulinorError(
                tr("{key}: the spreadsheet has no value for {text}.", key=key, text=quoted(text))
            )
        if key in _FREE_TEXT:
            if text and header.text(column).endswith("?"):
                text = f"{header.text(column)} {text}"
            seats[0][key] = "\n".join(filter(None, [seats[0].get(key), text]))
            continue
        if key in ("id", "game"):
            key, text = "id" if is_id(text.lower()) else "game", text.lower()
        seats[seat][key] = seats[seat].get(key) or ("" if is_empty(text) else text)
    for seat, cells in enumerate(seats):
        if cells.get("people") and not any("nations" in each for each in (cells, seats[0])):
            people = [cells["people"]] if seat else names_in(cells["people"])
            if all(pairs := [_PLAYER_AS.fullmatch(name[:400]) for name in people]):
                join = "".join if seat else list_text
                cells["people"] = join([each[1] for each in pairs if each])
                cells["nations"] = join([each[2] or each[3] for each in pairs if each])
    game = Written(row.place(), seats[0])
    _seat(game, [cells for cells in seats[1:] if cells.get("people") or cells.get("nations")])
    return game


def _seat(game: Written, players: list[Cells]) -> None:
    """Put each player's own cells into the game's lists."""
    for key in ("people", "nations", "corners"):
        if any(names := [cells.get(key, "") for cells in players]):
            game.cells[key] = list_text([" ".join(name.split()) for name in names])
    for key in ("starter", "winner"):
        said = [(cells.get("nations", ""), cells[key]) for cells in players if cells.get(key)]
        # A player's cell holds a tick, or else the same name as the other players' cells.
        named = [nation if tick(text) else text for nation, text in said if tick(text) is not False]
        if said:
            game.cells[key] = ", ".join(dict.fromkeys(n for n in named if not is_nobody(n)))
    teams = [cells.get("teams", "") for cells in players]
    if len(teams) == 4 and all(teams) and all(teams.count(team) == 2 for team in teams):
        game.partners = [each.get("nations", "") for each in players if each["teams"] == teams[0]]
    elif any(teams) and len(set(filter(None, teams))) == 1:
        game.cells["teams"] = max(teams)


def _grouped(players: list[Written]) -> Iterator[list[Written]]:
    """The rows of each game. Its number and date may stand in its first row only."""
    groups: dict[object, list[Written]] = {}
    group: list[Written] = []
    number = date = ""
    for player in players:
        cells = player.cells
        own = cells.get("id") or cells.get("game")
        number, date = own or number, cells.get("date") or date
        if number:
            group = groups.setdefault((folded(number), date), [])
        elif not group or any(_is_another_game(cells, each.cells) for each in group):
            group = groups[len(groups)] = []
        group.append(player)
    for key, group in groups.items():
        if not group[1:]:
            raise TaulinorError(
                tr(
                    "{place}: a game needs two to four nations, in one cell or in rows with the "
                    "same game and date.",
                    place=group[0].place,
                )
            )
        won = [each for each in group if tick(each.cells.get("winner", ""))]
        if isinstance(key, int) and won[1:] and not group[0].cells.get("teams"):
            raise TaulinorError(
                tr(
                    "{place}: this is a second winner, or another game. Number the games in a "
                    'column "game".',
                    place=won[1].place,
                )
            )
        yield group


def _is_another_game(one: Cells, other: Cells) -> bool:
    def both(*keys: str) -> list[bool]:
        return [one[key] == other[key] for key in keys if one.get(key) and other.get(key)]

    is_named = tick(one.get("winner", "")) is None and tick(other.get("winner", "")) is None
    shared = both("date", "rounds", "minutes", "ending", "winner" * is_named)
    return any(both("people", "nations", "corners")) or not all(shared)


def _of_players(players: list[Written]) -> Written:
    game = Written(players[0].place, {})
    for player in players:
        for key, text in player.cells.items():
            known = game.cells.get(key, "")
            if key in _OF_A_PLAYER or known == text:
                continue
            if key in _FREE_TEXT:
                game.cells[key] = known if text in known.split("\n") else f"{known}\n{text}".strip()
            elif known and text:
                raise TaulinorError(
                    tr(
                        "{place}: {key}: {text} differs from {known} in another row of this game.",
                        place=player.place,
                        key=key,
                        text=quoted(text),
                        known=quoted(known),
                    )
                )
            else:
                game.cells[key] = known or text
    _seat(game, [player.cells for player in players])
    return game
