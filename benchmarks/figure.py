"""What every benchmark reports, and how it is timed."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

REAL_DATA = Path(__file__).parents[2] / "shared" / "data"


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: str = ""


def median_ms(work: Callable[[], object], repeats: int = 9) -> float:
    times_ms = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times_ms.append(1000 * (time.perf_counter() - start))
    return statistics.median(times_ms)
