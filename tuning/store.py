"""Writing tuned numbers where the bots read them."""

import json

from taulinor.bots.styles import TUNED_FILE
from taulinor.files.text import write_file


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(inner) for key, inner in value.items()}
    return float(f"{value:.3g}")


def store(**tables):
    """Replace these tables of the file, and keep the others."""
    tuned = json.loads(TUNED_FILE.read_text(encoding="utf-8")) | rounded(tables)
    write_file(TUNED_FILE, json.dumps(tuned, indent=1) + "\n", overwrite=True)
