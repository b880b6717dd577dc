"""Choosing the other board or rule set of a comparison."""

import dataclasses
from pathlib import Path

from taulinor.board.model import load_board
from taulinor.draw import controls
from taulinor.errors import TaulinorError
from taulinor.rules.file import load_rules
from taulinor.storage.catalogue import boards_on_offer, rules_on_offer
from taulinor.studies.plan import Plan


def rival_menu(folder: Path, chosen: str) -> str:
    """The boards and rule sets that are there now. Choosing one sends "rival"."""
    offer = {"": "choose…"}
    for kind, sources in (("board", boards_on_offer(folder)), ("rules", rules_on_offer(folder))):
        offer |= {f"{kind}:{source}": f"the {kind} {label}" for source, label in sources.items()}
    return controls.line(
        controls.words("Compare with", "tl-lead"),
        controls.menu("rival", offer, chosen, "rival"),
        controls.button("↻", "rival", chosen, tip="Read the saved files again"),
        controls.words("“Before” is this study; “after” is your choice." * bool(chosen), "tl-soft"),
    )


def rival_plan(plan: Plan, chosen: str) -> Plan:
    """The plan with one thing changed. It keeps its seed, so the same cards are dealt."""
    kind, _, source = chosen.partition(":")
    if kind == "board":
        rival = dataclasses.replace(plan, board=load_board(source))
    else:
        rival = dataclasses.replace(plan, rules=load_rules(source))
    if rival == plan:
        raise TaulinorError("That is what this study already uses. Choose something different.")
    return rival
