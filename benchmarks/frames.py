"""Timing the frames of a scripted visit, at the pace of a projector."""

import os
import time
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.figure import Figure
from inkbeat.partner.adaptation.worker import WORKER_NICENESS
from inkbeat.scenes.preloading import preload
from inkbeat.simulation.harness import FRAME_S, Harness

FRAME_LIMIT = "< 16.7"


def settle(harness: Harness) -> None:
    """Bring the harness to where a kiosk is when a visitor comes. `scenes` times the start."""
    harness.screenshot()
    preload(harness.stage.painter, harness.context)
    adaptation = harness.services.adaptation
    adaptation.warm_up()
    harness.wait_outside(lambda: adaptation.state != "starting")
    if adaptation.worker_pid:
        os.setpriority(os.PRIO_PROCESS, adaptation.worker_pid, WORKER_NICENESS)


def timed_frames(
    harness: Harness,
    is_done: Callable[[int], object],
    act: Callable[[int], object] = lambda frame: None,
) -> list[float]:
    """Return each frame's milliseconds, from the input to the last pixel.

    Both functions are given the number of the coming frame.
    """
    from pyglet import gl  # Only now has the harness chosen between a display and EGL.

    frames_ms: list[float] = []
    while not is_done(len(frames_ms)):
        start_s = time.perf_counter()
        act(len(frames_ms))
        harness.step()
        harness.stage.draw()
        harness.window.flip()
        gl.glFinish()
        frame_s = time.perf_counter() - start_s
        frames_ms.append(1e3 * frame_s)
        time.sleep(max(FRAME_S - frame_s, 0))
    return frames_ms


def for_seconds(seconds: float) -> Callable[[int], bool]:
    return lambda frame: frame >= seconds / FRAME_S


def frame_figures(name: str, frames_ms: list[float]) -> Iterator[Figure]:
    others = f"median {np.median(frames_ms):.1f}, slowest {max(frames_ms):.1f}"
    yield Figure(f"{name}: p99 frame ({others})", np.percentile(frames_ms, 99), "ms", FRAME_LIMIT)
