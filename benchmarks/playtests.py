"""The verdicts on the author's playtests: python -m benchmarks.playtests (a few minutes)."""

from benchmarks.report import publish
from taulinor.widgets import Playtests

if __name__ == "__main__":
    print(summary := str(Playtests().summary()))
    publish("benchmarks.playtests", summary)
