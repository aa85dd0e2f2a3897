"""Decoding, adding songs, and opening the library."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.figure import Figure, median_ms
from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.decoding import decode
from inkbeat.audio.songs import SONGS
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.library.supervisor import LibrarySupervisor

LONG = True

# A child inherits its parent's peak in `getrusage`, so it reports its own.
_ADD = """
import atexit, re, pathlib
status = pathlib.Path("/proc/self/status")
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]))
from inkbeat.cli import main
main()
"""


def measure(scratch: Path) -> Iterator[Figure]:
    library = Library(scratch / "home")
    yield from _first_start(library)
    song = library.songs()[0]
    yield Figure("A chosen song's files open", median_ms(lambda: _open(song)), "ms", "≤ 500")

    music = SONGS[-1].render()
    mp3 = _write(scratch / "two.mp3", music, 2)
    decode_ms = median_ms(lambda: decode(mp3, rate=32_000, channels=1), 5)
    yield Figure("Decode a two-minute MP3", decode_ms, "ms")
    yield from _add("The first `songs add`, two minutes, compiling librosa", library, mp3)
    for minutes in (3, 30):
        flac = _write(scratch / "song.flac", music, minutes)
        yield from _add(f"`songs add`, {minutes} minutes", library, flac)

    for number in range(500 - len(library.songs())):
        copy = library.files_of(f"{number:016x}")
        shutil.copytree(song.folder, copy.folder, copy_function=os.link)
        shutil.copytree(song.cache, copy.cache, copy_function=os.link)
    opened_ms = median_ms(lambda: Library(library.data_folder).songs())
    yield Figure(f"A library of {len(library.songs())} songs opens", opened_ms, "ms", "≤ 200")


def _first_start(library: Library) -> Iterator[Figure]:
    start_s = time.perf_counter()
    supervisor = LibrarySupervisor(library)
    try:
        for name, count in (("the first song", 1), ("every built-in song", len(SONGS))):
            while len(supervisor.songs) < count:
                if time.perf_counter() - start_s > 600:
                    raise TimeoutError("the built-in songs were not installed")
                supervisor.poll()
                time.sleep(0.02)
            yield Figure(f"First start, until {name}", time.perf_counter() - start_s, "s")
    finally:
        supervisor.close()


def _open(song: Song) -> None:
    song.chart(Level.ONI)
    song.hearing()
    np.load(song.playback, mmap_mode="r")


def _write(path: Path, music: np.ndarray, minutes: int) -> Path:
    with soundfile.SoundFile(path, "w", SAMPLE_RATE, 2) as file:
        for second in range(60 * minutes):
            start = second % (len(music) // SAMPLE_RATE) * SAMPLE_RATE
            file.write(music[start : start + SAMPLE_RATE])
    return path


def _add(name: str, library: Library, audio: Path) -> Iterator[Figure]:
    start_s = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", _ADD, "songs", "add", audio],
        env=os.environ | {"INKBEAT_HOME": str(library.data_folder)},
    )
    yield Figure(name, time.perf_counter() - start_s, "s")
    yield Figure(f"{name}: peak memory", int(output.split()[-1]) / 1024, "MiB")
