"""The editor at 1080p with few and many notes: its frames, its edits, and a pass to the partner."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.frames import FRAME_LIMIT, for_seconds, frame_figures, settle, timed_frames
from benchmarks.inputs import FEW_NOTES, LONG_S, MANY_NOTES, SHORT_S, mp3, random_chart
from inkbeat.activities.editing.workspace import blank_chart
from inkbeat.chart.editing.note_array import NoteAuthor
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.library.adding import add_paths
from inkbeat.simulation.harness import Harness, open_harness
from inkbeat.ui.events import KeyEvent

_EDITS = ("F", "K", "CTRL+Z", "X", "D", "CTRL+Y", "B", "J", "DELETE", "G")


def measure(scratch: Path) -> Iterator[Figure]:
    library = Library(scratch)
    list(add_paths(library, [mp3(scratch, SHORT_S), mp3(scratch, LONG_S)]))
    short, long = sorted(library.songs(), key=lambda song: song.duration_ms)
    for song, count, divisor in ((short, FEW_NOTES, 2), (long, 5000, 12), (long, MANY_NOTES, 12)):
        with open_harness(
            scratch / str(count), songs=[song], settings={"hands.source": "none"}
        ) as harness:
            settle(harness)
            yield from _edit(harness, song, count, divisor)


def _edit(harness: Harness, song: Song, count: int, divisor: int) -> Iterator[Figure]:
    notes = random_chart(count, song.timing, divisor).notes
    chart = replace(blank_chart(song, Level.ONI), notes=notes)
    name, start_s = f"{count:,} notes", time.perf_counter()
    harness.go("editor", song=song, chart=chart)
    harness.stage.draw()
    yield Figure(f"{name}: opening", 1000 * (time.perf_counter() - start_s), "ms")
    harness.services.adaptation.wait()
    state = harness.scene.editor.state
    state.seek(state.snapped(notes[len(notes) // 4].time_ms))
    timed_frames(harness, for_seconds(1))

    def edit(frame: int) -> None:
        if frame % 6 == 0:
            _press(harness, _EDITS[frame // 6 % len(_EDITS)])

    def flip_all(frame: int) -> None:
        if frame % 30 == 0:
            state.select_all()
            _press(harness, "X")

    frames = partial(timed_frames, harness, for_seconds(7))
    yield from frame_figures(f"{name}, ten edits a second", frames(edit))
    harness.press("SPACE")
    yield from frame_figures(f"{name}, playing and editing", frames(edit))
    harness.press("SPACE")
    harness.scene.lane.zoom(-10)
    yield from frame_figures(f"{name}, zoomed right out", frames(edit))
    harness.scene.lane.zoom(6)
    yield from frame_figures(f"{name}, all flipped twice a second", frames(flip_all))
    yield from _passes(harness, f"{name}, a pass of four bars", notes[-1].time_ms)


def _passes(harness: Harness, name: str, until_ms: float) -> Iterator[Figure]:
    editor, waits_ms = harness.scene.editor, []
    frames: list[float] = []
    for tenth in range(1, 8):
        editor.state.selection = editor.document.tempo_map.bars_from(until_ms * tenth / 10, 4)
        harness.press("DELETE")
        harness.wait(0.3)
        harness.services.adaptation.wait()
        timed_frames(harness, for_seconds(0.1))
        start_s = time.perf_counter()
        frames += timed_frames(
            harness,
            lambda frame: frame and not editor.passes.is_writing,
            lambda frame: frame or _press(harness, "A"),
        )
        waits_ms.append(1000 * (time.perf_counter() - start_s))
        assert editor.document.count(NoteAuthor.PROPOSED)
        harness.press("ENTER")
    yield Figure(f"{name}: from the key to notes in view", statistics.median(waits_ms), "ms")
    yield Figure(f"{name}: slowest frame", max(frames), "ms", FRAME_LIMIT)


def _press(harness: Harness, chord: str) -> None:
    *held, name = chord.split("+")
    harness.stage.on_event(KeyEvent(name, harness.now_s, "press", ctrl="CTRL" in held))
