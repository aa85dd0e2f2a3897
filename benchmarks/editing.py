"""The editor at 1080p with 5,000 notes: its frames, its edits, and a pass to the partner."""

import gc
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from benchmarks.figure import Figure
from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.songs import SONGS
from inkbeat.chart.editing.rows import Author
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind, Note
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.library.adding import add_paths
from inkbeat.screens.editor.sitting import blank_chart
from inkbeat.screens.events import Key
from inkbeat.screens.rig import FRAME_S, Rig, open_rig

NOTES = 5000
_XVFB = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24")
_MINUTES = 6
_FRAMES = 420
_EDITS = ("F", "K", "CTRL+Z", "X", "D", "CTRL+Y", "B", "J", "DELETE", "G")
_KINDS = (Kind.DON, Kind.DON, Kind.KAT, Kind.DON, Kind.KAT, Kind.KAT, Kind.BIG_DON)


class Times(NamedTuple):
    whole_ms: float
    cpu_ms: float


def measure(scratch: Path) -> Iterator[Figure]:
    """Run on an X server, as the kiosk does. Without one, EGL copies pictures far more slowly."""
    command = [*_XVFB, sys.executable, "-m", __name__, str(scratch)]
    for line in subprocess.check_output(command, text=True).splitlines():
        yield Figure(*json.loads(line))


def _measure(scratch: Path) -> Iterator[Figure]:
    song = _long_song(scratch)
    ticks = islice(song.timing.ticks(0, song.duration_ms, 8), NOTES)
    notes = tuple(map(Note, (tick.time_ms for tick in ticks), cycle(_KINDS)))
    chart = replace(blank_chart(song, Level.ONI), notes=notes)
    with open_rig(scratch, songs=[song], settings={"hands.source": "none"}) as rig:
        rig.go("editor", song=song, chart=chart)
        rig.services.adaptation.wait()
        gc.freeze()  # As the display does once it has started.
        desk = rig.scene.desk
        desk.seek(desk.snapped(60_000))
        _frames(rig, lambda frame: None, 60)
        count = f"{len(desk.document.notes):,} notes"

        def edit(frame: int) -> None:
            if frame % 6 == 0:
                _strike(rig, _EDITS[frame // 6 % len(_EDITS)])

        def flip_all(frame: int) -> None:
            if frame % 30 == 0:
                desk.select_all()
                _strike(rig, "X")

        yield from _figures(f"editor, {count}, ten edits a second", _frames(rig, edit))
        rig.press("SPACE")
        yield from _figures(f"editor, {count}, playing and editing", _frames(rig, edit))
        rig.press("SPACE")
        rig.scene.zoom(-10)
        yield from _figures(f"editor, {count}, zoomed right out", _frames(rig, edit))
        rig.scene.zoom(6)
        yield from _figures(f"editor, {count}, all flipped twice a second", _frames(rig, flip_all))
        yield from _passes(rig, count)


def _passes(rig: Rig, count: str) -> Iterator[Figure]:
    scene, waits_ms, frames_ms = rig.scene, [], []
    desk = scene.desk
    for bar in range(10, 100, 10):
        desk.selection = desk.document.ruler.bars_from(2000 * bar, 4)
        rig.press("DELETE")
        rig.wait(0.3)
        rig.services.adaptation.wait()
        start_s = time.perf_counter()
        _strike(rig, "A")
        while scene.passing.is_writing:
            frames_ms += _frames(rig, lambda frame: None, 1)
        waits_ms.append(1000 * (time.perf_counter() - start_s))
        assert desk.document.count(Author.PROPOSED)
        rig.press("ENTER")
    name = f"editor, {count}, pass of four bars"
    yield Figure(f"{name}: key to notes in view", float(np.median(waits_ms)), "ms")
    yield Figure(f"{name}: slowest frame", max(frames_ms).whole_ms, "ms", "under 16.7")


def _frames(rig: Rig, act: Callable[[int], None], count: int = _FRAMES) -> list[Times]:
    """Time input, update and drawing through to the last pixel, at the pace of a projector."""
    from pyglet import gl  # Only now has the rig chosen between a display and EGL.

    times_ms = []
    for frame in range(count):
        start_s, start_cpu_s = time.perf_counter(), time.thread_time()
        act(frame)
        rig.step()
        rig.stage.draw()
        gl.glFinish()
        rig.window.flip()
        spent_s = time.perf_counter() - start_s
        times_ms.append(Times(1000 * spent_s, 1000 * (time.thread_time() - start_cpu_s)))
        time.sleep(max(FRAME_S - spent_s, 0))
    return times_ms


def _strike(rig: Rig, chord: str) -> None:
    *held, name = chord.split("+")
    rig.stage.on_event(Key(name, rig.now_s, "press", ctrl="CTRL" in held))


def _figures(name: str, frames: list[Times]) -> Iterator[Figure]:
    whole_ms, cpu_ms = np.array(frames).T
    yield Figure(f"{name}: median frame", float(np.median(whole_ms)), "ms")
    yield Figure(f"{name}: p99 frame", float(np.percentile(whole_ms, 99)), "ms", "under 16.7")
    yield Figure(f"{name}: p99 CPU of the drawing thread", float(np.percentile(cpu_ms, 99)), "ms")


def _long_song(scratch: Path) -> Song:
    """Loop whole bars of a built-in song until 5,000 notes fit."""
    source = SONGS[0]
    first, end = (round(ms * SAMPLE_RATE / 1000) for ms in source.chorus[1:])
    looped = np.resize(source.render()[first:end].mean(axis=1), _MINUTES * 60 * SAMPLE_RATE)
    soundfile.write(path := scratch / "long.wav", looped, SAMPLE_RATE)
    library = Library(scratch)
    list(add_paths(library, [path]))
    return library.songs()[0]


if __name__ == "__main__":
    for figure in _measure(Path(sys.argv[1])):
        print(json.dumps(figure))
