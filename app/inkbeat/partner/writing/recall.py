"""Choosing the other pulses whose figures are input to the writer while it writes one."""

from typing import NamedTuple

import numpy as np

from inkbeat.partner.writing.features import BeatFeatures
from inkbeat.partner.writing.repeats import REPEATS, find_repeats

BARS_BACK = (1, 2, 4)
AHEAD_PULSES = 4
RECALLED = 1 + len(BARS_BACK) + REPEATS + 1
"""The last pulse, the same place in earlier bars, the repeats, and the next known pulse."""
CUES = REPEATS + 1


class RecalledPulses(NamedTuple):
    """For each pulse, the other pulses that the writer's `recalled` input refers to."""

    sources: np.ndarray
    """(pulses, RECALLED) pulse numbers; -1 for none."""
    cues: np.ndarray
    """(pulses, CUES): how similar each repeat is, and how near the next known pulse."""


def recall(
    features: BeatFeatures, rows: range, *, known: np.ndarray, writing: np.ndarray
) -> RecalledPulses:
    """`known` pulses may be recalled from anywhere, and those in `writing` only from later ones."""
    own = np.array(rows, int)
    place, bar = features.pulses.place, features.pulses.bar_pulses[own]
    cycle = np.where(np.isin(bar, (3, 5, 6, 7)), bar, 4).astype(int)
    back = [own - 1, *(own - bars * cycle for bars in BARS_BACK)]
    repeats, similarity = find_repeats(features.embeddings, place, rows, known, writing)
    later = np.append(np.flatnonzero(known), len(known) + AHEAD_PULSES + 1)
    ahead = later[np.searchsorted(later, own, side="right")]
    near = ahead - own <= AHEAD_PULSES
    sources = np.column_stack([*back, repeats, np.where(near, ahead, -1)]).clip(-1)
    cues = np.column_stack([similarity, near / (ahead - own)]).astype(np.float32)
    return RecalledPulses(sources, cues)
