"""Making the built-in songs, and opening the library."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figure import Figure, median_ms
from benchmarks.inputs import VENUES, stock
from inkbeat.audio.songs import SONGS
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.library.supervisor import LibrarySupervisor


def measure(scratch: Path) -> Iterator[Figure]:
    library = Library(scratch / "home")
    yield from _first_start(library)
    song = library.songs()[0]
    yield Figure("A chosen song's files open", median_ms(lambda: _open(song)), "ms", "≤ 500")

    for venue in VENUES:
        folder = stock(scratch, venue._replace(works=venue.songs))
        opened_ms = median_ms(lambda folder=folder: Library(folder).songs())
        yield Figure(f"A library of {venue.songs} songs opens", opened_ms, "ms", "≤ 200")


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
    song.analysis()
    np.load(song.playback, mmap_mode="r")
