"""The measures that compare corners; add to `MEASURES` for one of your own."""

from taulinor.geometry.measures import MEASURES, Measure

__all__ = ["MEASURES", "Measure"]
