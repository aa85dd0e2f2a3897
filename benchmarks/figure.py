"""What every benchmark reports, and how it is timed."""

import operator
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

REAL_DATA = Path(__file__).parents[2] / "shared" / "data"

_HOLDS = {"<": operator.lt, "≤": operator.le, "=": operator.eq, "≥": operator.ge, ">": operator.gt}


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: str = ""
    """Such as "< 16.7", in the same unit."""

    @property
    def measured(self) -> str:
        return f"{float(f'{self.value:.3g}'):g} {self.unit}".strip()

    @property
    def is_missed(self) -> bool:
        sign, _, limit = self.target.partition(" ")
        return bool(sign) and not _HOLDS[sign](self.value, float(limit))


def median_ms(work: Callable[[], object], repeats: int = 9) -> float:
    times_ms = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times_ms.append(1000 * (time.perf_counter() - start))
    return statistics.median(times_ms)
