"""How long frames take."""

from collections import Counter, deque

_STEP_MS = 0.05


class FrameTimes:
    """Counts frames by their length, so that months of them take no more memory than a minute."""

    def __init__(self) -> None:
        self.frames = 0
        self._recent_ms: deque[float] = deque(maxlen=600)
        self._counts: Counter[int] = Counter()

    def add(self, work_ms: float) -> None:
        self.frames += 1
        self._recent_ms.append(work_ms)
        self._counts[round(work_ms / _STEP_MS)] += 1

    def percentile_ms(self, percent: float) -> float:
        """Return a percentile of every frame so far."""
        seen = 0
        for step, count in sorted(self._counts.items()):
            seen += count
            if seen >= self.frames * percent / 100:
                return round(step * _STEP_MS, 2)
        return 0.0

    def recent_percentile_ms(self, percent: float) -> float:
        ordered = sorted(self._recent_ms) or [0.0]
        return ordered[int((len(ordered) - 1) * percent / 100)]
