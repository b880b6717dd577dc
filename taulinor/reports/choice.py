"""The choice of corners, in sections."""

from collections.abc import Iterator

import pandas as pd

from taulinor.experiments.choice import CornerChoice, can_choose
from taulinor.reports.charts import ORDINALS, styled
from taulinor.reports.figures import Row, change, change_chart, rows_of, share
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import percent
from taulinor.words import bot_label, listed

_PICKS = "Which corner should each nation pick?"
_METHOD = "The corners were chosen on the other games, so that a lucky streak cannot flatter them."


def choice_sections(study: Study) -> Iterator[Section]:
    """What picking first is worth, and then what each nation should pick."""
    if not can_choose(study):
        games = 2 * len(study.plan.lineups)
        yield Section(_PICKS, (f"It takes a study of at least {games:,} games to tell.",))
        return
    choice = CornerChoice(study)
    scored = f"{choice.scored_games:,} of {study.games:,} games"
    basis = f"{bot_label(study.bot)} bot, {scored}, 95% intervals"
    yield _worth(study, rows_of(choice.worth()), basis)
    yield _picks(choice, basis)


def _worth(study: Study, rows: list[Row], basis: str) -> Section:
    first, answer = rows[0], "Picking first makes no clear difference"
    if first["clear"]:
        answer = f"Picking first is {'an advantage' if first['gain'] > 0 else 'a handicap'}"
    who = "the team that picks first" if study.plan.teams else "whoever picks first"
    sentences = (
        f"{answer}: {who} wins {share(first, 'score')} of games, "
        f"where even is {percent(study.equal_share)}.",
        "This supposes that everyone knows the nations and picks well, and that the starter is "
        "then drawn by lot." + (" Partners sit opposite each other." if study.plan.teams else ""),
    )
    labels = [f"Picks {ORDINALS[row['pick'] - 1]}" for row in rows]
    clear = [row["clear"] for row in rows]
    figure = change_chart(rows, "gain", labels, clear, "Games won beyond an even share")
    table = pd.DataFrame(
        {
            "Who": label,
            "Wins": share(row, "score"),
            "Beyond even": change(row, "gain"),
            "Verdict": "Clear" if row["clear"] else "Not shown",
            "Games": f"{row['games']:,}",
        }
        for label, row in zip(labels, rows, strict=True)
    )
    return Section(
        "What is picking first worth?",
        sentences,
        styled(figure, "The order of picking corners", basis),
        table=table,
        basis=f"{basis}. {_METHOD}",
    )


def _picks(choice: CornerChoice, basis: str) -> Section:
    rows = rows_of(choice.first_picks())
    sentences = [
        f"Picking first, {row['nation']} should take {_corners(row)}. "
        f"That is worth {change(row, 'gain')} against taking another corner."
        for row in rows
        if row["clear"]
    ]
    if doubtful := [row["nation"] for row in rows if not row["clear"]]:
        sentences.append(f"No first pick is clearly best for {listed(doubtful, last='or')}.")
    sentences.append(
        "The table has the picks that looked best for each order of nations. "
        "Where corners are about as good, luck decides which one it names."
    )
    labels = [f"{row['nation']}: {listed(row['corners'], last='or')}" for row in rows]
    clear = [row["clear"] for row in rows]
    figure = change_chart(rows, "gain", labels, clear, "Games won beyond another corner's")
    picks, lines = rows_of(choice.picks()), []
    players = max(row["pick"] for row in picks)
    for start in range(0, len(picks), players):
        line = {
            f"Picks {ordinal}": f"{row['nation']} take {row['corner']}, win {share(row, 'score')}"
            for ordinal, row in zip(ORDINALS, picks[start : start + players], strict=False)
        }
        lines.append(line | {"Games": f"{picks[start]['games']:,}"})
    return Section(
        _PICKS,
        tuple(sentences),
        styled(figure, "What the best first pick gains", basis),
        table=pd.DataFrame(lines),
        basis=f"{basis}. {_METHOD} The advice allows for there being {len(rows)} nations.",
    )


def _corners(row: Row) -> str:
    corners = listed(row["corners"], last="or")
    return corners + (", depending on the other nations" if len(row["corners"]) > 1 else "")
