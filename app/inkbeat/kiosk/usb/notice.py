"""What the unit that serves a USB stick has to tell the person who plugged it in."""

import time
from contextlib import suppress
from pathlib import Path

FOLDER = Path("/run/inkbeat-stick")
# The first that holds for any partition is the one shown.
STATES = ("working", "failed", "done", "unmarked")
# A stick that is left in must not leave words on the wall all day.
SHOWN_S = 120.0


def stick_state(folder: Path = FOLDER) -> str | None:
    """Return one of `STATES` while there is something to say. It reads only memory."""
    states = set()
    for path in folder.glob("*/state"):
        with suppress(OSError):
            state = path.read_text().strip()
            if state == "working" or time.time() - path.stat().st_mtime < SHOWN_S:
                states.add(state)
    return next((state for state in STATES if state in states), None)
