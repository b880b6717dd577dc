"""The experiments of docs/experiments.md, as sections for the dashboard and the report."""

from taulinor.draw.experiments.choice import choice_sections
from taulinor.draw.experiments.comparison import comparison_sections
from taulinor.draw.experiments.restricted import restricted_sections
from taulinor.draw.experiments.rulings import rulings_sections

__all__ = ["choice_sections", "comparison_sections", "restricted_sections", "rulings_sections"]
