"""What the canvas costs: its scenes' frames at 1080p, and the exports."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.figure import Figure, median_ms
from inkbeat.canvas.gallery import generated_painting
from inkbeat.canvas.render.exports import to_gif, to_png, to_svg
from inkbeat.hands.synthetic import Pose
from inkbeat.screens.rig import FRAME_S, Rig, open_rig


def measure(scratch: Path) -> Iterator[Figure]:
    with open_rig(scratch, settings={"hands.source": "none"}, scene="attract") as rig:
        yield from frames(rig, "attract", 900)
        rig.go("canvas")
        rig.press("I")
        yield from frames(
            rig, "canvas, one hand at 10 panels a second", 600, partial(scribble, 1, 1)
        )
        yield from frames(rig, "canvas, two hands at 30 each", 900, partial(scribble, 2, 3))
        rig.withdraw()
        rig.press("F")
        yield from frames(rig, "time-lapse and wall", 660)
    for export in (to_png, to_gif, to_svg):
        yield Figure(export.__name__, median_ms(partial(export, generated_painting(0)), 3), "ms")


def scribble(hands: int, speed: float, time_s: float) -> list[Pose]:
    turn = 0.75 * speed * time_s
    if hands == 1:
        return [Pose(0.49 + 0.36 * math.sin(turn), 0.46 + 0.37 * math.sin(1.37 * turn))]
    x, y = 0.15 * math.sin(2.4 * turn), 0.46 + 0.37 * math.sin(1.37 * turn)
    return [Pose(0.7 + x, y), Pose(0.28 + x, y, side="left")]


def frames(
    rig: Rig, name: str, count: int, poses: Callable[[float], list[Pose]] = lambda _: []
) -> Iterator[Figure]:
    """Python's share is this thread's CPU time, which includes the GL driver's calls."""
    from pyglet import gl  # Only now has the rig chosen between a display and EGL.

    rig.screenshot()
    python_ms, whole_ms = [], []
    for number in range(count):
        rig.hand.poses = poses(number * FRAME_S)
        start_s, start_cpu_s = time.perf_counter(), time.thread_time()
        rig.step()
        rig.stage.draw()
        python_ms.append(1000 * (time.thread_time() - start_cpu_s))
        rig.window.flip()
        gl.glFinish()
        whole_ms.append(1000 * (time.perf_counter() - start_s))
    yield Figure(f"{name}: Python, mean", float(np.mean(python_ms)), "ms", "≤ 2")
    yield Figure(f"{name}: frame, median", float(np.median(whole_ms)), "ms")
    yield Figure(f"{name}: frame, p99", float(np.percentile(whole_ms, 99)), "ms", "< 16.7")
