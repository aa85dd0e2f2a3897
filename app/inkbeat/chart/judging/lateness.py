"""Estimating a player's constant timing offset from the errors of their strikes."""

import cmath
import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

_MIN_HITS = 30
_NOTICEABLE_MS = 12.0
_MIN_STANDARD_ERRORS = 3.0
# People anticipate a beat by far less than equipment can delay it.
_EARLIEST_SHARE = 0.3


class Lateness(NamedTuple):
    """The median and spread of a set of timing errors. Positive is late."""

    median_ms: float
    spread_ms: float
    """A robust standard deviation, from the median absolute deviation."""
    hits: int

    @classmethod
    def of(cls, errors_ms: Sequence[float]) -> "Lateness":
        middle_ms = median(errors_ms or [0.0])
        deviation_ms = median([abs(error_ms - middle_ms) for error_ms in errors_ms] or [0.0])
        return cls(middle_ms, 1.4826 * deviation_ms, len(errors_ms))

    @property
    def is_off_centre(self) -> bool:
        """Whether the median is large enough to notice, and statistically significant."""
        if self.hits < _MIN_HITS:
            return False
        standard_error_ms = 1.2533 * self.spread_ms / math.sqrt(self.hits)
        return abs(self.median_ms) >= max(_NOTICEABLE_MS, _MIN_STANDARD_ERRORS * standard_error_ms)


def errors_from_beat(taps_ms: Sequence[float], beat_ms: float) -> list[float]:
    """Return how late each tap is after a beat that started at 0.

    Errors are unwrapped around their circular mean, so taps half a beat late are not split in two.
    """
    turn = sum(cmath.exp(1j * math.tau * tap_ms / beat_ms) for tap_ms in taps_ms)
    share = (cmath.phase(turn) / math.tau + _EARLIEST_SHARE) % 1 - _EARLIEST_SHARE
    earliest_ms = (share - 0.5) * beat_ms
    return [earliest_ms + (tap_ms - earliest_ms) % beat_ms for tap_ms in taps_ms]
