"""Drawing, resting, pinching and drumming before the camera, on films with a known path."""

import math
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.camera_films import CLIPS, RATE, Placed, clip_frames, filmed, sensed, timed
from benchmarks.figure import REAL_DATA, Figure
from benchmarks.quality.reach import read_shapes
from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.drumming import AirDrum
from inkbeat.hands.dwell import Dwell
from inkbeat.hands.pointer import Pointer
from inkbeat.hands.reach import BEFORE_CAMERA
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.tracker import HandTracker

SETTINGS, DEFAULT = HandsSettings(), HandCalibration.default()
VISITORS = {"a child at 1 m": (1.0, 0.72), "an adult at 2 m": (2.0, 1.0)}
SHAPES = ("circle", "star", "pigtail", "zig-zag")


def pointed(script, seed=0) -> list[Pointer]:
    frames = sensed(timed(filmed(script, seed)))
    return HandTracker(SETTINGS, DEFAULT).update(frames, frames[-1].time_s)


def glide(start: Placed, end: Placed, seconds: float) -> list[list[Placed]]:
    steps = np.linspace(start[:3], end[:3], round(seconds * RATE))
    return [[Placed(*step, *end[3:])] for step in steps]


def stroke_error(path_mm, away_m: float, size: float, pose: str) -> float:
    """The cursor's RMS distance from the path, in picture widths; infinite if the stroke broke."""
    path = np.array(path_mm)[::2, :2]
    path -= (path.min(axis=0) + path.max(axis=0)) / 2
    hands = [Placed(*size * point + (-100, 0), away_m, pose, size) for point in path]
    raised = hands[0]._replace(x_mm=-100, y_mm=0)
    before = glide(raised, raised, 2) + glide(raised, hands[0], 0.7) + [hands[:1]] * 9
    samples = pointed(before + [[hand] for hand in hands])
    drawn = [s for s in samples if round(s.time_s * RATE) >= len(before)]
    if len(drawn) < 0.9 * len(hands) or any(s.id != drawn[0].id or not s.pen_down for s in drawn):
        return math.inf
    width_mm, height_mm = BEFORE_CAMERA.right_mm[0], BEFORE_CAMERA.down_mm[1]
    cursor_mm = np.array([(s.x * width_mm, s.y * height_mm) for s in drawn])
    misses = cursor_mm - path[[round(s.time_s * RATE) - len(before) for s in drawn]]
    return float(np.sqrt(misses.var(axis=0).sum()) / width_mm)


def trembling(hand: Placed, seconds: float) -> list[list[Placed]]:
    """2 mm either way, as the Leap's figures have it."""
    times_s = np.arange(seconds * RATE) / RATE
    return [
        [hand._replace(x_mm=hand.x_mm + 2 * np.sin(37 * t), y_mm=hand.y_mm + 2 * np.sin(23 * t))]
        for t in times_s
    ]


def dwell_s(away_m: float, size: float, pose: str) -> float:
    """From coming to rest to the choice."""
    raised, target = (Placed(x_mm, 0, away_m, pose, size) for x_mm in (-100, 0))
    before, dwell = glide(raised, raised, 2) + glide(raised, target, 0.5), Dwell(SETTINGS.dwell_s)
    for sample in pointed(before + trembling(target, 3)):
        rested_s = sample.time_s - len(before) / RATE
        if dwell.update("target" if rested_s >= 0 else None, sample, sample.time_s):
            return rested_s
    return math.inf


def pinched(away_m: float, size: float) -> tuple[float, float]:
    """The share of frames whose pen is right through two pinches, and the cursor's span."""
    poses = ["pointing"] * 2 * RATE + (["pinching"] * RATE + ["pointing"] * RATE) * 2
    samples = pointed([[Placed(-100, 0, away_m, pose, size)] for pose in poses])
    samples = [s for s in samples if s.time_s >= 2]
    right = sum(s.pen_down == (poses[round(s.time_s * RATE)] == "pointing") for s in samples)
    return right / (4 * RATE), np.ptp([(s.x, s.y * 9 / 16) for s in samples], axis=0).max()


def pushed_depth(away_m: float, size: float) -> float:
    """How far the pointer's depth changes in a push of 25 cm, less for a child."""
    raised = Placed(-100, 0, away_m, size=size)
    pushed = raised._replace(away_m=away_m - 0.25 * size)
    samples = pointed(glide(raised, raised, 2) + glide(raised, pushed, 1) + [[pushed]] * RATE)
    return samples[-1].depth - samples[0].depth


def drum_errors_ms(per_s: float, strikes: int = 24) -> tuple[np.ndarray, np.ndarray]:
    """Two hands take turns. Return each found strike's error, and that of its lowest frame."""
    times_s = np.arange((strikes / per_s + 3.3) * RATE) / RATE
    due_s = 3 + np.arange(strikes) / per_s

    def height_mm(time_s: float, own_s: np.ndarray) -> float:
        share = min(np.abs(own_s - time_s).min() / min(0.2, 1 / per_s), 1)
        return 40 * (1 - math.cos(math.pi * share)) - 80

    script = [
        [Placed(x_mm, height_mm(t, due_s[hand::2])) for hand, x_mm in enumerate((-90, 90))]
        for t in times_s
    ]
    frames = sensed(timed(filmed(script)))

    def errors_ms() -> np.ndarray:
        found = AirDrum(SETTINGS, DEFAULT).update(frames)
        return np.array([1000 * min(each.time_s - due_s, key=abs) for each in found])

    with mock.patch("inkbeat.hands.strike_detection.SPARSE_S", math.inf):
        by_frame_ms = errors_ms()
    return errors_ms(), by_frame_ms


def measure(scratch: Path) -> Iterator[Figure]:
    shapes = [read_shapes(REAL_DATA / "air-drawings" / f"person-{n}.csv") for n in (6, 7, 8)]
    for who, (away_m, size) in VISITORS.items():
        errors = [
            stroke_error(own[name], away_m, size, pose)
            for own in shapes
            for name, pose in zip(SHAPES, ("pointing", "open") * 2, strict=True)
        ]
        yield Figure(f"Shapes that are one stroke, {who}", 100 * np.isfinite(errors).mean(), "%")
        yield Figure(f"Their median RMS error, {who}", 100 * np.median(errors), "% of the width")
        slowest_s = max(dwell_s(away_m, size, pose) for pose in ("pointing", "open"))
        yield Figure(f"A dwell of 1.1 s takes, {who}", slowest_s, "s", "< 1.5")
        right, span = pinched(away_m, size)
        yield Figure(f"Frames with the right pen through two pinches, {who}", 100 * right, "%")
        yield Figure(f"The cursor's span meanwhile, {who}", 100 * span, "% of the width")
        yield Figure(f"Depth gained by a push, {who}", pushed_depth(away_m, size), "")
    for per_s in (2.1, 4.3):
        errors_ms, by_frame_ms = drum_errors_ms(per_s)
        is_true = np.abs(errors_ms) < 70
        yield Figure(f"Strikes found, {per_s} a second", is_true.sum(), "of 24")
        yield Figure("  false ones", (~is_true).sum(), "")
        for label, each_ms in (("timed between frames", errors_ms), ("by frame", by_frame_ms)):
            yield Figure(f"  RMS error, {label}", np.sqrt(np.mean(each_ms[is_true] ** 2)), "ms")
    clips = [sensed(clip_frames(clip)) for clip in sorted(CLIPS.glob("*.mkv"))]
    counted = [any(f.hands for f in frames) for frames in clips]
    answered = [any(f.hands or f.unready_at for f in frames) for frames in clips]
    yield Figure("Signing clips with a visitor's hand", sum(counted), f"of {len(clips)}")
    yield Figure("  or else a hint to open it", sum(answered), f"of {len(clips)}")
    frames = sensed(clip_frames(CLIPS / "passers-by.mp4"))
    yield Figure("Frames with a hint among passers-by", sum(bool(f.unready_at) for f in frames), "")
    yield Figure(
        "Frames with a visitor among passers-by", sum(bool(f.hands) for f in frames), "", "= 0"
    )
