"""Why a corner, a nation or the starter is uneven: suspects, experiments, and their words."""
