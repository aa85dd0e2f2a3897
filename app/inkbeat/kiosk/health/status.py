"""What the display tells the console, and what the console may ask of it."""

from dataclasses import dataclass, field
from enum import Enum

SOCKET_NAME = "display.sock"


class DisplayRequest(str, Enum):
    RESTART = "restart"
    CALIBRATE = "calibrate"
    WALL_CHANGED = "wall_changed"
    STAFF_SCREEN = "staff_screen"


@dataclass(frozen=True)
class DisplayStatus:
    scene: str = ""
    frames: int = 0
    frame_ms_p50: float = 0.0
    frame_ms_p99: float = 0.0
    audio_underruns: int = 0
    sensor: str = ""
    """This and the next two are a few words on what is in use; faults belong in `problems`."""
    sound: str = ""
    worker: str = ""
    problems: dict[str, str] = field(default_factory=dict)
    """A sentence for staff under the name of each thing that is wrong."""
