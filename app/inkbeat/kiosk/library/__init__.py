"""The song library. What is imported here is cheap enough for the display process."""

from inkbeat.kiosk.library.catalogue import Library
from inkbeat.kiosk.library.song import ENVELOPE_STEP_MS, Song

__all__ = ["ENVELOPE_STEP_MS", "Library", "Song"]
