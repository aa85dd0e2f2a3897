"""Finding a song's choruses: its fullest and busiest phrases, which become kiai."""

import numpy as np

from inkbeat.partner.writing.pulses import Pulses

_CHORUS_SHARE = 0.36
"""How much of a song is above the intensity threshold for a chorus."""
_PHRASE_PULSES = 16
_PHRASES = range(2, 9)
_EDGE_COST = 2.0
"""What a chorus must gain, in pulses at one standard deviation, to be worth starting."""
_BUSY_WEIGHT = 0.5


def find_chorus(pulses: Pulses, fullness: np.ndarray, busyness: np.ndarray) -> np.ndarray:
    """Return which pulses are in a chorus: two to eight whole phrases from a bar line."""
    intensity = _robust_z_score(fullness) + _BUSY_WEIGHT * _robust_z_score(busyness)
    if len(pulses) < _PHRASE_PULSES * _PHRASES[0]:
        return np.zeros(len(pulses), bool)
    smooth = np.convolve(intensity, np.ones(_PHRASE_PULSES) / _PHRASE_PULSES, "same")
    threshold = np.quantile(smooth, 1 - _CHORUS_SHARE)
    total = np.concatenate([[0], np.cumsum(intensity - threshold)]).tolist()
    bar_line = (pulses.place == 0).tolist()

    # For the first `end` pulses: the greatest gain, and where a chorus that ends there starts.
    gain, starts = [0.0] * len(total), {}
    for end in range(1, len(total)):
        gain[end] = gain[end - 1]
        for phrases in _PHRASES:
            start = end - phrases * _PHRASE_PULSES
            if start >= 0 and bar_line[start]:
                before = gain[max(start - _PHRASE_PULSES, 0)]
                if (with_it := before + total[end] - total[start] - _EDGE_COST) > gain[end]:
                    gain[end], starts[end] = with_it, start

    chorus, end = np.zeros(len(pulses), bool), len(pulses)
    while end > 0:
        if end in starts:
            chorus[starts[end] : end] = True
            end = starts[end] - _PHRASE_PULSES
        else:
            end -= 1
    return chorus


def _robust_z_score(values: np.ndarray) -> np.ndarray:
    low, middle, high = np.quantile(values, [0.16, 0.5, 0.84])
    return (2 * (values - middle) / (high - low + 1e-6)).clip(-2, 2)
