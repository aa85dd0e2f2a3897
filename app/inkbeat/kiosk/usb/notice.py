"""The state of a USB stick's systemd unit, which the display and the console show."""

import time
from contextlib import suppress
from pathlib import Path

FOLDER = Path("/run/inkbeat-stick")
# The first that holds for any partition is the one shown.
STATES = ("working", "failed", "done", "unmarked")
# A stick that is left in must not keep the notice up all day.
SHOWN_S = 120.0


def stick_state(folder: Path = FOLDER) -> str | None:
    """Return one of `STATES` while a notice is due. It reads only memory, under /run."""
    states = set()
    for path in folder.glob("*/state"):
        with suppress(OSError):
            state = path.read_text().strip()
            if state == "working" or time.time() - path.stat().st_mtime < SHOWN_S:
                states.add(state)
    return next((state for state in STATES if state in states), None)


def stick_progress(folder: Path = FOLDER) -> str:
    """Return the last line that `inkbeat stick` has printed, such as "Copying works: 40%"."""
    for path in folder.glob("*/progress"):
        with suppress(OSError, IndexError):
            if path.with_name("state").read_text().strip() == "working":
                return path.read_text().splitlines()[-1]
    return ""
