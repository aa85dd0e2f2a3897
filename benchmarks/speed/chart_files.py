"""The speed of reading, writing, checking and mending charts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from benchmarks.inputs import FEW_NOTES, MANY_NOTES, random_chart
from inkbeat.chart.formats import read_charts, write_charts
from inkbeat.chart.formats.limits import MAX_NOTES
from inkbeat.chart.levels import Level
from inkbeat.chart.model import ChartSet
from inkbeat.chart.rules import mend, star_rating, violations
from inkbeat.errors import InputError


def _refused(path: Path) -> None:
    with suppress(InputError):
        read_charts(path)
        raise AssertionError(f"{path} was read")


def measure(scratch: Path) -> Iterator[Figure]:
    audio = scratch / "audio.ogg"
    audio.write_bytes(bytes(2_000_000))
    for count, repeats in ((FEW_NOTES, 9), (2_000, 9), (MANY_NOTES, 3), (MAX_NOTES, 1)):
        chart = random_chart(count)
        for suffix in (".osu", ".osz", ".tja"):
            path, what = scratch / f"{count}{suffix}", f"{count:,} notes, {suffix}"
            write = partial(write_charts, ChartSet("", "", (chart,)), path, audio=audio, force=True)
            yield Figure(f"Write {what}", median_ms(write, repeats), "ms")
            read_ms = median_ms(partial(read_charts, path), repeats)
            yield Figure(f"Read {what}", read_ms, "ms", "≤ 20" if count == 2_000 else "")
        for name, work in (("Check", violations), ("Rate", star_rating)):
            yield Figure(f"{name} {count:,} notes", median_ms(partial(work, chart), repeats), "ms")
    for suffix in (".osu", ".tja"):
        path = scratch / f"over{suffix}"
        write_charts(ChartSet("", "", (random_chart(MAX_NOTES + 1),)), path)
        refusal_ms = median_ms(partial(_refused, path), 1)
        yield Figure(f"Refuse too many notes, {suffix}", refusal_ms, "ms", "≤ 1000")
    bars = random_chart(77)
    mend_ms = max(median_ms(partial(mend, bars.notes, bars.timing, level)) for level in Level)
    yield Figure("Mend eight bars, slowest level", mend_ms, "ms", "≤ 1")
