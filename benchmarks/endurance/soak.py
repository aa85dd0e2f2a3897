"""A thousand random visits through the real scenes, with faults thrown in."""

import gc
import os
import random
import signal
import time
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.figure import Figure
from benchmarks.monkey import fidget
from inkbeat.hands.sources import SensorStatus
from inkbeat.kiosk.library import Library
from inkbeat.scenes.preloading import preload
from inkbeat.simulation.harness import Harness, open_harness
from inkbeat.simulation.scripts import jam

VISITS = int(os.environ.get("SOAK_VISITS", 1000))
_OPENINGS = ("attract", "canvas", "canvas", "songs", "jam", "editor", "play")
_WHOLE_JAM_EVERY = 25
_WORKER_MISSED_S = 3


class InjectedFault(Exception):
    pass


class Holdings(NamedTuple):
    memory_mb: float
    private_mb: float
    """Without the pages of mapped files, which the kernel drops and reads again as it likes."""
    threads: int
    descriptors: int
    gl_objects: int


def measure(scratch: Path) -> Iterator[Figure]:
    # As in the installation, another process prepares the songs.
    with ProcessPoolExecutor(1, get_context("spawn")) as importer:
        importer.submit(_prepare_songs, scratch).result()
    songs = Library(scratch).songs()
    chance, injected = random.Random(0), Counter[str]()
    settings = {"visit.idle_s": 3, "visit.editor_idle_s": 9, "visit.countdown_s": 1}
    with open_harness(
        scratch, size_px=(1024, 768), settings=settings, songs=songs, strict=False
    ) as harness:
        preload(harness.stage.painter, harness.context)
        harness.draws_every = 120
        for number in range(VISITS):
            if number == VISITS // 5:
                warm = holdings(harness)
            if number % _WHOLE_JAM_EVERY == 0:
                harness.go("songs")
                deque(jam.visit(harness), maxlen=0)
            else:
                random_visit(harness, chance, injected)
            walk_away(harness)
        last = holdings(harness)
        yield Figure("Visits", VISITS, "")
        yield Figure("Time on the stage's clock", (harness.now_s - 1000) / 3600, "h")
        yield Figure("Faults injected", injected.total(), "")
        yield Figure(
            "Other faults in scenes", harness.stage.faults.count - injected["scene"], "", "= 0"
        )
    yield Figure("Memory at the end", last.memory_mb, "MB", "< 350")
    for name, field in (("memory", 0), ("memory without mapped files", 1)):
        growth = 100 * (last[field] / warm[field] - 1)
        yield Figure(f"Growth after the first fifth: {name}", growth, "%", "< 5")
    for name in Holdings._fields[2:]:
        growth = getattr(last, name) - getattr(warm, name)
        yield Figure(
            f"Growth after the first fifth: {name.replace('gl_', 'GL ')}", growth, "", "= 0"
        )


def random_visit(harness: Harness, chance: random.Random, injected: Counter[str]) -> None:
    harness.go(chance.choice(_OPENINGS))
    for _ in range(chance.randint(3, 25)):
        fidget(harness, chance)
        if chance.random() < 0.015:
            inject(harness, chance, injected)
    harness.hand.status = SensorStatus.STREAMING


def inject(harness: Harness, chance: random.Random, injected: Counter[str]) -> None:
    fault = chance.choice(("sensor", "sensor", "scene", "scene", "setting", "setting", "worker"))
    if fault == "sensor":
        harness.hand.status = chance.choice(list(SensorStatus))
    elif fault == "setting":
        key, values = chance.choice(
            [
                ("display.theme", ("light", "dark")),
                ("display.language", ("en", "de")),
                ("visit.mode", ("both", "both", "canvas", "chart")),
            ]
        )
        harness.services.settings.change({key: chance.choice(values)})
    elif fault == "worker":
        if pid := harness.services.adaptation.worker_pid:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    else:
        harness.wait_until(lambda: not harness.stage.is_changing)
        harness.scene.update = _fail
        harness.step()
    injected[fault] += 1


def walk_away(harness: Harness) -> None:
    harness.withdraw()
    # Editors and running songs wait longer than it is worth simulating.
    harness.wait(4.5)
    harness.context.end_visit()
    harness.step()
    harness.stage.draw()


def holdings(harness: Harness) -> Holdings:
    from pyglet import gl  # Only now has the harness chosen between a display and EGL.

    harness.services.settings.change({"display.theme": "light"})
    adaptation = harness.services.adaptation
    adaptation.wait()
    # A worker that was killed just now holds no descriptors until it is back.
    time.sleep(_WORKER_MISSED_S)
    harness.wait_outside(lambda: adaptation.state == "ready")
    harness.services.store.flush()
    walk_away(harness)
    # The attract scenes hold different pictures, so each count is taken in the same one.
    harness.go("attract_canvas")
    harness.stage.draw()
    gc.collect()
    harness.window.switch_to()
    tests = (gl.glIsTexture, gl.glIsFramebuffer, gl.glIsBuffer, gl.glIsProgram)
    objects = sum(bool(exists(name)) for exists in tests for name in range(1, 100_000))
    process = psutil.Process()
    memory = process.memory_info()
    sizes_mb = memory.rss / 1e6, (memory.rss - memory.shared) / 1e6
    return Holdings(*sizes_mb, process.num_threads(), process.num_fds(), objects)


def _prepare_songs(folder: Path) -> None:
    from inkbeat.kiosk.library.builtin import ensure_built_in

    ensure_built_in(Library(folder), None)


def _fail(elapsed_s: float) -> None:
    raise InjectedFault
