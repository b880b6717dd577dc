"""The choice of corners, in sections."""

from collections.abc import Iterator

import pandas as pd

from taulinor.experiments.choice import CornerChoice, can_choose
from taulinor.language import Message, numeral, tr
from taulinor.reports.charts import styled
from taulinor.reports.figures import Row, change, change_chart, rows_of, share
from taulinor.reports.section import Section
from taulinor.studies.study import Study
from taulinor.studies.summary import percent
from taulinor.words import bot_label, listed

_PICKS = Message("Which corner should each nation pick?")
_PLACES = (
    Message("Picks first"),
    Message("Picks second"),
    Message("Picks third"),
    Message("Picks fourth"),
)
_METHOD = Message(
    "The corners were chosen on the other games, so that a lucky streak cannot flatter them."
)


def choice_sections(study: Study) -> Iterator[Section]:
    """What picking first is worth, and then what each nation should pick."""
    if not can_choose(study):
        games = 2 * len(study.plan.lineups)
        yield Section(
            _PICKS(), (tr("It takes a study of at least {games:,} games to tell.", games=games),)
        )
        return
    choice = CornerChoice(study)
    basis = tr(
        "{bot} bot, {scored:,} of {games:,} games, 95% intervals",
        bot=bot_label(study.bot),
        scored=choice.scored_games,
        games=study.games,
    )
    yield _worth(study, rows_of(choice.worth()), basis)
    yield _picks(choice, basis)


def _worth(study: Study, rows: list[Row], basis: str) -> Section:
    first, answer = rows[0], tr("Picking first makes no clear difference")
    if first["clear"]:
        answer = (
            tr("Picking first is an advantage")
            if first["gain"] > 0
            else tr("Picking first is a handicap")
        )
    who = tr("the team that picks first") if study.plan.teams else tr("whoever picks first")
    sentences = (
        tr(
            "{answer}: {who} wins {share} of games, where even is {percent}.",
            answer=answer,
            who=who,
            share=share(first, "score"),
            percent=percent(study.equal_share),
        ),
        tr(
            "This supposes that everyone knows the nations and picks well, and that the starter "
            "is then drawn by lot."
        )
        + (tr(" Partners sit opposite each other.") if study.plan.teams else ""),
    )
    labels = [_PLACES[row["pick"] - 1]() for row in rows]
    clear = [row["clear"] for row in rows]
    figure = change_chart(rows, "gain", labels, clear, tr("Games won beyond an even share"))
    table = pd.DataFrame(
        {
            tr("Who"): label,
            tr("Wins"): share(row, "score"),
            tr("Beyond even"): change(row, "gain"),
            tr("Verdict"): tr("Clear") if row["clear"] else tr("Not shown"),
            tr("Games"): numeral(row["games"]),
        }
        for label, row in zip(labels, rows, strict=True)
    )
    return Section(
        tr("What is picking first worth?"),
        sentences,
        styled(figure, tr("The order of picking corners"), basis),
        table=table,
        basis=f"{basis}. {_METHOD}",
    )


def _picks(choice: CornerChoice, basis: str) -> Section:
    rows = rows_of(choice.first_picks())
    sentences = [
        tr(
            "Picking first, {nation} should take {corners}. That is worth {change} against taking "
            "another corner.",
            nation=row["nation"],
            corners=_corners(row),
            change=change(row, "gain"),
        )
        for row in rows
        if row["clear"]
    ]
    if doubtful := [row["nation"] for row in rows if not row["clear"]]:
        sentences.append(
            tr(
                "No first pick is clearly best for {doubtful}.",
                doubtful=listed(doubtful, last="nor"),
            )
        )
    sentences.append(
        tr(
            "The table has the picks that looked best for each order of nations. Where corners "
            "are about as good, luck decides which one it names."
        )
    )
    labels = [f"{row['nation']}: {listed(row['corners'], last='or')}" for row in rows]
    clear = [row["clear"] for row in rows]
    figure = change_chart(rows, "gain", labels, clear, tr("Games won beyond another corner's"))
    picks, lines = rows_of(choice.picks()), []
    players = max(row["pick"] for row in picks)
    for start in range(0, len(picks), players):
        line = {
            ordinal(): tr(
                "{nation} take {corner}, win {share}",
                nation=row["nation"],
                corner=row["corner"],
                share=share(row, "score"),
            )
            for ordinal, row in zip(_PLACES, picks[start : start + players], strict=False)
        }
        lines.append(line | {tr("Games"): numeral(picks[start]["games"])})
    return Section(
        _PICKS(),
        tuple(sentences),
        styled(figure, tr("What the best first pick gains"), basis),
        table=pd.DataFrame(lines),
        basis=f"{basis}. {_METHOD} "
        + tr("The advice allows for there being {count} nations.", count=len(rows)),
    )


def _corners(row: Row) -> str:
    corners = listed(row["corners"], last="or")
    return (
        tr("{corners}, depending on the other nations", corners=corners)
        if len(row["corners"]) > 1
        else corners
    )
