"""The papers' pattern score, which sees a chart as a row of frames that are struck or not."""

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.partner.mel import FRAME_MS

_PATTERN_FRAMES = 8


def struck_frames(chart: Chart, duration_ms: float) -> np.ndarray:
    struck = np.zeros(max(int(duration_ms / FRAME_MS), _PATTERN_FRAMES), int)
    times_ms = np.array([note.time_ms for note in chart.notes if note.kind.is_hit])
    frames = (times_ms // FRAME_MS).astype(int)
    struck[frames[(frames >= 0) & (frames < len(struck))]] = 1
    return struck


def pattern_score(chart: Chart, duration_ms: float) -> float:
    """Return the papers' share of the 256 patterns of eight frames that the chart uses."""
    struck = struck_frames(chart, duration_ms)
    codes = np.convolve(struck, 2 ** np.arange(_PATTERN_FRAMES), "valid")
    return len(np.unique(codes)) / 2**_PATTERN_FRAMES
