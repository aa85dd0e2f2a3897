"""The speed of reading, writing, checking and mending charts."""

import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from inkbeat.chart.formats import read_charts, write_charts
from inkbeat.chart.formats.limits import MAX_NOTES
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.rules import mend, star_rating, violations
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError

_TIMING = Timing.steady(240, 500)


def _chart(count: int) -> Chart:
    """Return random hits on three fifths of the quarter beats."""
    chance = random.Random(count)
    ticks = sorted(chance.sample(range(count * 5 // 3), count))
    kinds = chance.choices(list(Kind)[:4], [10, 10, 1, 1], k=count)
    notes = (Note(500 + tick * 62.5, kind) for tick, kind in zip(ticks, kinds, strict=True))
    return Chart("Oni", Level.ONI, _TIMING, tuple(notes))


def _refused(path: Path) -> None:
    with suppress(InputError):
        read_charts(path)
        raise AssertionError(f"{path} was read")


def measure(scratch: Path) -> Iterator[Figure]:
    audio = scratch / "audio.ogg"
    audio.write_bytes(bytes(2_000_000))
    for count, repeats in ((2_000, 9), (MAX_NOTES, 1)):
        chart = _chart(count)
        for suffix in (".osu", ".osz", ".tja"):
            path, what = scratch / f"{count}{suffix}", f"{count:,} notes, {suffix}"
            write = partial(write_charts, ChartSet("", "", (chart,)), path, audio=audio, force=True)
            yield Figure(f"Write {what}", median_ms(write, repeats), "ms")
            read_ms = median_ms(partial(read_charts, path), repeats)
            yield Figure(f"Read {what}", read_ms, "ms", "20" if count == 2_000 else "")
        for name, work in (("Check", violations), ("Rate", star_rating)):
            yield Figure(f"{name} {count:,} notes", median_ms(partial(work, chart), repeats), "ms")
    for suffix in (".osu", ".tja"):
        path = scratch / f"over{suffix}"
        write_charts(ChartSet("", "", (_chart(MAX_NOTES + 1),)), path)
        refusal_ms = median_ms(partial(_refused, path), 1)
        yield Figure(f"Refuse too many notes, {suffix}", refusal_ms, "ms", "1000")
    bars = _chart(77).notes
    mend_ms = max(median_ms(partial(mend, bars, _TIMING, level)) for level in Level)
    yield Figure("Mend eight bars, slowest level", mend_ms, "ms", "1")
    command = [sys.executable, "-m", "inkbeat", "inspect", str(scratch / "2000.osz")]
    inspect = partial(subprocess.run, command, check=True, capture_output=True)
    yield Figure("inkbeat inspect, 2,000 notes", median_ms(inspect, 3), "ms")
