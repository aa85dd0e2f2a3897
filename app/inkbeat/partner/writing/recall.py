"""Which other pulses the writer is shown while it writes one."""

from typing import NamedTuple

import numpy as np

from inkbeat.partner.writing.features import BeatFeatures
from inkbeat.partner.writing.repeats import ECHOES, find_echoes

BARS_BACK = (1, 2, 4)
AHEAD_PULSES = 4
RECALLED = 1 + len(BARS_BACK) + ECHOES + 1
"""The last pulse, the same place in earlier bars, the echoes, and the next known pulse."""
CUES = ECHOES + 1


class RecalledPulses(NamedTuple):
    sources: np.ndarray
    """(pulses, RECALLED) pulse numbers; -1 for none."""
    cues: np.ndarray
    """(pulses, CUES): how alike each echo is, and how near the next known pulse."""


def recall(
    sheet: BeatFeatures, rows: range, *, known: np.ndarray, writing: np.ndarray
) -> RecalledPulses:
    """`known` pulses were there all along, whereas those `writing` are written in time order."""
    own = np.array(rows, int)
    bar = sheet.pulses.bar_pulses[own]
    cycle = np.where(np.isin(bar, (3, 5, 6, 7)), bar, 4).astype(int)
    back = [own - 1, *(own - bars * cycle for bars in BARS_BACK)]
    echoes, likeness = find_echoes(sheet.prints, sheet.pulses.place, rows, known, writing)
    later = np.append(np.flatnonzero(known), len(known) + AHEAD_PULSES + 1)
    ahead = later[np.searchsorted(later, own, side="right")]
    near = ahead - own <= AHEAD_PULSES
    sources = np.column_stack([*back, echoes, np.where(near, ahead, -1)]).clip(-1)
    return RecalledPulses(
        sources, np.column_stack([likeness, near / (ahead - own)]).astype(np.float32)
    )
