"""Compiled code checks no index. Here it is built once with checks, and played at the limits."""

import os
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import pytest

from taulinor import Board, fairness
from taulinor.bots.styles import STYLES
from taulinor.rules import parts
from taulinor.studies.plan import Contender, Plan

from .positions import RULES
from .studies import played

SPELL = {"cost": 0, "copies": 20, "spell": {"heal": 1, "strength": 1, "shield": 1}}
EVERYTHING = {
    "steps": parts.MAX_STEPS,
    "attacks": parts.MAX_ATTACKS,
    **dict.fromkeys(("income", "heals", "strikes_back", "least_damage"), 1),
    **dict.fromkeys(("gives_strength", "gives_shield", "any_terrain", "ignores_shield"), True),
}


class FewLineups(Plan):
    """The learned bot is slow with such armies, and a whole block of its games shows no more."""

    @cached_property
    def lineups(self):
        return super().lineups[::25]


def rules_at_the_limits():
    warrior = {
        "cost": 0,
        "health": 30,
        "ranged": True,
        "abilities": ["all"],
        "leader": True,
        "copies": 20,
    }
    spells = {f"{key}-{n}": {**SPELL, "nation": key} for key in RULES.nations for n in (1, 2)}
    hands = dict.fromkeys(("start_hand", "hand_limit", "later_cards"), parts.MAX_HAND)
    settings = {"army_limit": parts.MAX_ARMY, "round_limit": 2, "leader_start": "hand"}
    return RULES.changed(
        settings=hands | settings,
        abilities={"all": EVERYTHING},
        cards=dict.fromkeys(RULES.cards, warrior) | spells,
    )


def play_at_the_limits():
    crowded = Board.from_map(
        "\n".join(["NWP " * 7 + "NEH " * 7] * 6 + ["SW9 " * 7 + "SE " * 7] * 6)
    )
    rules = rules_at_the_limits()
    assert len(rules.deck("Tauredar")) == parts.MAX_DECK
    for bot, plan in (("random", Plan), ("learned", FewLineups)):
        study = played(plan(crowded, rules, 4, True, contender=Contender(STYLES[bot])), 1)
        assert study.rows["actions"].max() > 4 * parts.MAX_ARMY
    fairness("duel", "expansion", bot="search:12", games=1, progress=False)


@pytest.mark.compiled
def test_no_index_is_out_of_bounds_at_the_limits(tmp_path):
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "TAULINOR_CACHE": str(tmp_path)}
    code = f"from {__name__} import play_at_the_limits; play_at_the_limits()"
    root = Path(__file__).parents[1]
    run = subprocess.run(
        [sys.executable, "-c", code], env=checked, cwd=root, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
