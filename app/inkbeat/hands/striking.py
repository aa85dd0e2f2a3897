"""Finding drum strokes in the path of one palm."""

from collections import deque

from inkbeat.hands.settings import DrumSettings

SPEED_WINDOW_S = 0.024
"""Speed is measured over about three frames. The sensor's own velocity lags by two more."""
BRAKED = 0.6
"""A stroke fires when it has slowed to this share of its top speed, just before the bottom."""
REBOUND_MM = 10.0
SLOW_MM_S = 40.0
STEEPNESS = 0.8
"""A stroke drops by at least this share of its sideways travel; a wave or a clap does not."""


class Striker:
    """Fires once for each quick drop of the palm, and again only after the palm has risen."""

    def __init__(self, settings: DrumSettings) -> None:
        self._settings = settings
        self._recent: deque[tuple[float, float]] = deque()
        self._spent = False
        self._top_mm = self._top_side_mm = 0.0
        self._low_mm = self._low_s = 0.0
        self._peak_mm_s = 0.0

    @property
    def is_falling(self) -> bool:
        """A stroke is well under way and has not fired yet."""
        return (
            not self._spent
            and self._peak_mm_s >= self._settings.stroke_mm_s
            and self._top_mm - self._low_mm >= self._settings.stroke_mm / 2
        )

    def update(self, height_mm: float, side_mm: float, time_s: float) -> float | None:
        """Take one position, and return the time of a stroke if it completes one."""
        recent = self._recent
        recent.append((time_s, height_mm))
        if len(recent) == 1:
            self._begin(height_mm, side_mm, time_s)
            return None
        while time_s - recent[1][0] >= SPEED_WINDOW_S:
            recent.popleft()
        fall_mm_s = (recent[0][1] - height_mm) / (time_s - recent[0][0])
        if height_mm < self._low_mm:
            self._low_mm, self._low_s = height_mm, time_s
        has_risen = height_mm - self._low_mm > REBOUND_MM
        if self._spent:
            if has_risen:
                self._begin(height_mm, side_mm, time_s)
            return None
        self._peak_mm_s = max(self._peak_mm_s, fall_mm_s)
        drop_mm = self._top_mm - self._low_mm
        if (
            self._peak_mm_s >= self._settings.stroke_mm_s
            and drop_mm
            >= max(self._settings.stroke_mm, STEEPNESS * abs(side_mm - self._top_side_mm))
            and (fall_mm_s < BRAKED * self._peak_mm_s or has_risen)
        ):
            self._spent = True
            return self._low_s
        if height_mm >= self._top_mm or has_risen or fall_mm_s < SLOW_MM_S:
            self._begin(height_mm, side_mm, time_s)
        return None

    def _begin(self, height_mm: float, side_mm: float, time_s: float) -> None:
        self._spent, self._peak_mm_s = False, 0.0
        self._top_mm = self._low_mm = height_mm
        self._top_side_mm, self._low_s = side_mm, time_s
