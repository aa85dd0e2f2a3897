"""Each command as a whole process, on small and large inputs."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.figure import REAL_DATA, Figure
from benchmarks.inputs import LONG_S, SHORT_S, USUAL_S, length_of, mp3
from inkbeat.chart.formats import write_charts
from inkbeat.chart.model import ChartSet
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.files import copy_durably
from inkbeat.kiosk.exports.copying import month_folder
from inkbeat.kiosk.exports.downloads import file_name
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.store import Store
from inkbeat_export.adaptation.marked_styles import looped

_INKBEAT = "from inkbeat.commands import main; main()"
_LIBROSA = """
import sys, librosa
samples, rate = librosa.load(sys.argv[1])
librosa.feature.melspectrogram(y=samples, sr=rate)
"""
# A child inherits its parent's peak in `getrusage`, so it reports its own.
_PEAK = """
import atexit
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
"""


class Cost(NamedTuple):
    """The median wall time of a command, and what its last run printed."""

    seconds: float
    printed: str

    @property
    def peak_mib(self) -> float:
        return int(self.printed.split()[-1]) / 1024


def measure(scratch: Path) -> Iterator[Figure]:
    yield Figure("`--help`", 1000 * _cost("--help", repeats=9).seconds, "ms", "< 200")
    yield from _charting(scratch)
    yield from _chart_files(scratch)
    for venue in inputs.VENUES:
        yield from _staff_commands(scratch, venue)
    yield _timed("`report`", "report", "-o", scratch / "report")
    yield _timed("`demo`", "demo", "-o", scratch / "demo")
    if (songs := REAL_DATA / "songs").is_dir():
        recipe = ("--delta", 1024, "--rate", 0.0002, "--epochs", 5, "--batch", 4)
        yield _timed("`train`, seven songs", "train", songs, "-o", scratch / "ours.npz")
        yield _timed("`evaluate`, seven songs", "evaluate", songs)
        yield _timed("`tune`, seven songs, one recipe", "tune", songs, *recipe, "-o", scratch / "t")


def _charting(scratch: Path) -> Iterator[Figure]:
    options = ("-o", scratch / "out.osz", "--force")
    short, usual, long = (
        _cost("chart", mp3(scratch, seconds), *options, repeats=repeats)
        for seconds, repeats in ((SHORT_S, 3), (USUAL_S, 7), (LONG_S, 1))
    )
    librosa = _cost(mp3(scratch, USUAL_S), code=_LIBROSA, repeats=3)
    yield Figure("`chart`, four levels, 30 s", short.seconds, "s")
    yield Figure("`chart`, 2 minutes", usual.seconds, "s", "≤ 0.8")
    yield Figure("  over librosa's load and mel", usual.seconds / librosa.seconds, "×", "≤ 0.48")
    yield Figure("  its peak memory", usual.peak_mib, "MiB", "≤ 200")
    yield Figure("`chart`, 20 minutes, over 2 minutes", long.seconds / usual.seconds, "×", "≤ 10")
    yield Figure("  its peak memory", long.peak_mib, "MiB", "< 500")
    for seconds, charting, repeats in ((SHORT_S, short, 3), (USUAL_S, usual, 5), (LONG_S, long, 1)):
        homes = (scratch / f"home-{seconds}-{run}" for run in range(repeats))
        added = [_cost("songs", "add", mp3(scratch, seconds), home=home) for home in homes]
        added_s = statistics.median(each.seconds for each in added)
        name = f"`songs add`, {length_of(seconds)} ({added[0].peak_mib:.0f} MiB)"
        yield Figure(name, added_s, "s")
        yield Figure("  over `chart`", added_s / charting.seconds, "×", "≤ 2")

    chart = inputs.random_chart(1, Timing.steady(inputs.BPM))
    chart = replace(chart, notes=looped("ddk.....", chart.timing, Span(0, 25_000)))
    write_charts(ChartSet("Opening", "", (chart,)), opening := scratch / "opening.tja")
    for seconds in (SHORT_S, LONG_S):
        audio, length = mp3(scratch, seconds), length_of(seconds)
        name = f"`chart --continue` with retraining, {length}"
        yield _timed(name, "chart", audio, *options, "--continue", opening)


def _chart_files(scratch: Path) -> Iterator[Figure]:
    for count in (inputs.FEW_NOTES, inputs.MANY_NOTES):
        write_charts(
            ChartSet("", "", (inputs.random_chart(count),)), osu := scratch / f"{count}.osu"
        )
        for name, arguments in (
            ("inspect", ("inspect", osu)),
            ("inspect --json", ("inspect", osu, "--json")),
            ("inspect --png", ("inspect", osu, "--png", osu.with_suffix(".png"), "--force")),
            ("convert", ("convert", osu, osu.with_suffix(".tja"), "--force")),
        ):
            yield _timed(f"`{name}`, {count:,} notes", *arguments, repeats=3)


def _staff_commands(scratch: Path, venue: inputs.Venue) -> Iterator[Figure]:
    home = inputs.stock(scratch, venue)
    last_song = Library(home).songs()[-1].id
    yield _timed(f"`songs list`, {venue}", "songs", "list", home=home, repeats=3)
    yield _timed(f"`songs add` of 30 s, {venue}", "songs", "add", mp3(scratch, SHORT_S), home=home)
    yield _timed(f"`songs remove`, {venue}", "songs", "remove", last_song, home=home)
    # With no sensor, sound card or units here, it has failures to report.
    yield _timed(f"`doctor`, {venue}", "doctor", home=home, check=False)
    yield from _saving(home, venue)


def _saving(home: Path, venue: inputs.Venue) -> Iterator[Figure]:
    saved, stick = home.with_suffix(".zip"), home.with_suffix(".stick")
    os.sync()  # Or the disk is still busy with what came before.
    seconds = _cost("backup", saved, home=home).seconds
    yield Figure(f"`backup`, {venue} ({saved.stat().st_size / 1e6:.0f} MB)", seconds, "s")
    yield _timed(f"`restore`, {venue}", "restore", saved, home=home.with_suffix(".restored"))
    start_s = time.perf_counter()
    copy_durably(saved, home.with_suffix(".copy"))
    yield Figure("  a plain copy of that file", time.perf_counter() - start_s, "s")
    new = _fill_stick(home, stick)
    yield _timed(f"`works copy` of {new} new works, {venue}", "works", "copy", stick, home=home)
    yield _timed(f"`works copy` with nothing new, {venue}", "works", "copy", stick, home=home)


def _fill_stick(home: Path, stick: Path, newest: int = 50) -> int:
    """Mark all but the newest works as copied, since a large venue's first copy takes hours."""
    with Store(home, strict=True) as store:
        works = [work for work in store.works.each() if work.state != "hidden"]
    for work in works[newest:]:
        (folder := month_folder(stick, work)).mkdir(parents=True, exist_ok=True)
        for name in ("picture", "vector"):
            (folder / file_name(work, name)).touch()
    return len(works[:newest])


def _timed(name: str, *arguments: object, **options: object) -> Figure:
    return Figure(name, _cost(*arguments, **options).seconds, "s")


def _cost(
    *arguments: object,
    code: str = _INKBEAT,
    home: Path | None = None,
    repeats: int = 1,
    check: bool = True,
) -> Cost:
    command, times_s = [sys.executable, "-c", _PEAK + code, *map(str, arguments)], []
    own = {"INKBEAT_HOME": str(home), "INKBEAT_CONFIG": f"{home}/config.toml"} if home else {}
    for _ in range(repeats):
        start_s = time.perf_counter()
        ran = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
        times_s.append(time.perf_counter() - start_s)
        if check and ran.returncode:
            raise RuntimeError(f"{arguments}: {ran.stderr}")
    return Cost(statistics.median(times_s), ran.stdout)
