"""The frame times of the canvas's scenes at 1080p, and the time that each export takes."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from benchmarks.frames import for_seconds, frame_figures, settle, timed_frames
from inkbeat.canvas.generated import generated_painting
from inkbeat.canvas.render.exports import to_gif, to_png, to_svg
from inkbeat.simulation.hands import HandPose
from inkbeat.simulation.harness import FRAME_S, Harness, open_harness


def measure(scratch: Path) -> Iterator[Figure]:
    with open_harness(scratch, settings={"hands.source": "none"}, scene="attract") as harness:
        settle(harness)
        yield from frame_figures("Attract", timed_frames(harness, for_seconds(15)))
        harness.go("canvas")
        harness.press("I")
        for name, hands, speed in (("One hand, 10 panels", 1, 1), ("Two hands, 30 panels", 2, 3)):
            frames = timed_frames(
                harness, for_seconds(12), partial(_scribble, harness, hands, speed)
            )
            yield from frame_figures(f"{name} a second", frames)
        harness.withdraw()
        harness.press("F")
        yield from frame_figures("Time-lapse and wall", timed_frames(harness, for_seconds(11)))
    for name, export in (("an A3 PNG", to_png), ("a GIF", to_gif), ("an SVG", to_svg)):
        took_ms = median_ms(partial(export, generated_painting(0)), 3)
        yield Figure(f"A painting as {name}", took_ms, "ms")


def _scribble(harness: Harness, hands: int, speed: float, frame: int) -> None:
    turn = 0.75 * speed * frame * FRAME_S
    y = 0.46 + 0.37 * math.sin(1.37 * turn)
    if hands == 1:
        harness.hand.poses = [HandPose(0.49 + 0.36 * math.sin(turn), y)]
    else:
        x = 0.15 * math.sin(2.4 * turn)
        harness.hand.poses = [HandPose(0.7 + x, y), HandPose(0.28 + x, y, side="left")]
