"""A brush's preview in one call."""

from typing import Any

import pandas as pd

from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.experiments.preview.strokes import BrushTrials, strokes_of
from taulinor.experiments.preview.trials import PARTS
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.toml import known_keys
from taulinor.language import Message, tr
from taulinor.rules.model import RuleSet
from taulinor.stats.intervals import Z95
from taulinor.studies.plan import plan_of
from taulinor.studies.practising import practised
from taulinor.studies.progress import progress_bar, say
from taulinor.studies.runner import Stopped

USUAL_GAMES = 288  # for each field


@public
def preview(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int = USUAL_GAMES,
    bot: object = "practised:1",
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
    **marks: Any,
) -> pd.DataFrame:
    """What one stroke would do on each field: `preview(board, gold=1)`, with the keywords of
    `Board.paint`.

    There is a row for each field that it would change, and a column for each corner: the change in
    its score, as a share. A stroke after which the board cannot be played has NaN. Each field gets
    so many whole `games`, after some that are broken off early. `attrs["luck"]` has each change's
    ± by corner and field, and `attrs` has the `bot` and the `games` too.
    The default bot first practises this design, and then plays without searching; "learned" starts
    at once. Ctrl-C returns the estimates so far.
    """
    plan = plan_of(board, rules, players, teams, seating, bot, seed).sampled()
    if not (marks := known_keys(marks, vars(Field()))):
        raise TaulinorError(
            tr('Say what to paint, such as gold=1, house=True or terrain="forest".')
        )
    Field(**marks)  # refuses a bad mark, which would otherwise pass for a stroke that does nothing
    hexes, blocks = plan.board.hexes, plan.whole_blocks(games) // len(plan.lineups)
    strokes = strokes_of(plan.board, lambda name: {name: hexes[name].painted(**marks)})
    brush = BrushTrials(practised(plan, games, jobs, progress and bool(strokes)), strokes, jobs)
    trials, passes = brush.trials, PARTS - 1 + blocks
    try:
        with progress_bar(
            int((passes - trials.passes).sum()), progress, unit=Message("blocks", "5 of 100 …")
        ) as report:
            trials.play(passes, report=report)
    except KeyboardInterrupt:
        if not trials.games:
            raise Stopped from None
        say(tr("This result is partial: it was stopped, so its ± is wider."))
    change, error = (
        pd.DataFrame(each, brush.fields, list(plan.board.corners)).reindex(list(strokes))
        for each in brush.effects()
    )
    played = max(trials.passes.min(initial=passes) - (PARTS - 1), 0) * len(plan.lineups)
    change.attrs = {
        "bot": plan.contender.style.name,
        "games": int(played),
        "luck": (Z95 * error).to_dict(),
    }
    return change.rename_axis(index="field", columns="corner")
