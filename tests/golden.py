"""Digests of a few plans' games for each bot, filed under the version that played them.

A change that alters games must raise a number in `studies/versions.py`. Then
`python -m tests.golden` adds the new version's digests; it never rewrites an old one's.
"""

import hashlib
import json
import math
from pathlib import Path

import numpy as np

import taulinor
from taulinor.bots.learned.networks import SHAPES
from taulinor.bots.practice.model import weights_of
from taulinor.bots.styles import STYLES

FILE = Path(__file__).parent / "released" / "golden.json"
PLANS = {
    "duels": {"board": "duel"},
    "other rulings": {"board": "duel", "rules": "reach", "seed": 2},
    "across the standard board": {"board": "standard", "seating": "opposite", "seed": 3},
    "teams": {"board": "standard", "teams": True, "seed": 4},
}


def play(bot, plan):
    if bot == "practised":  # weights that no training changes, so that only its code is pinned
        numbers = (np.arange(math.prod(shape)) * 7919 % 201 - 100 for shape in SHAPES.values())
        arrays = {name: each / 1000 for name, each in zip(SHAPES, numbers, strict=True)}
        rules = taulinor.load_rules(PLANS[plan].get("rules", "standard"))
        short = rules.changed(settings={"round_limit": 8})
        bot = taulinor.Practice(weights_of(arrays), b"", "", "")
        return taulinor.fairness(**PLANS[plan] | {"rules": short}, bot=bot, games=1, progress=False)
    return taulinor.fairness(**PLANS[plan], bot=bot, games=1, progress=False)


def digest(study):
    return hashlib.sha256(study.csv_text().encode()).hexdigest()[:16]


def key(study):
    return f"{study.bot}: {study.version}"


def stored():
    return json.loads(FILE.read_text("utf-8"))


if __name__ == "__main__":
    digests = stored()
    for bot in STYLES:
        for plan in PLANS:
            study = play(bot, plan)
            digests.setdefault(key(study), {}).setdefault(plan, digest(study))
    FILE.write_text(json.dumps(digests, indent=1) + "\n", "utf-8")
