"""Digests of a few plans' games for each bot, filed under the version that played them.

A change that alters games must raise a number in `studies/versions.py`. Then
`python -m tests.golden` adds the new version's digests; it never rewrites an old one's.
"""

import hashlib
import json
from pathlib import Path

import taulinor
from taulinor.bots.styles import STYLES

FILE = Path(__file__).parent / "released" / "golden.json"
PLANS = {
    "duels": {"board": "duel"},
    "other rulings": {"board": "duel", "rules": "reach", "seed": 2},
    "across the standard board": {"board": "standard", "seating": "opposite", "seed": 3},
    "teams": {"board": "standard", "teams": True, "seed": 4},
}


def play(bot, plan):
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
