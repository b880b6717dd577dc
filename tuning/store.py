"""Writing tuned numbers where the bots read them."""

import json

from taulinor.bots.styles import TUNED_FILE
from taulinor.files.text import write_file


def store(**tables: dict[str, float]) -> None:
    """Replace these tables of the file, and keep the others."""
    tuned = json.loads(TUNED_FILE.read_text(encoding="utf-8"))
    for name, table in tables.items():
        tuned[name] = {key: float(f"{value:.3g}") for key, value in table.items()}
    write_file(TUNED_FILE, json.dumps(tuned, indent=1) + "\n", overwrite=True)
