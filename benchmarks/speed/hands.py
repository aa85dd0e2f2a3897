"""The steadiness, lag, accuracy and CPU cost of hand tracking and air drumming."""

import math
import random
import socket
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.figure import REAL_DATA, Figure, median_ms
from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.drumming import AirDrum, AirStrike
from inkbeat.hands.frames import SensorFrame, Side
from inkbeat.hands.pointer import Pointer
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.sources.messages import parse_message
from inkbeat.hands.sources.recording import read_recording
from inkbeat.hands.sources.selector import open_leap
from inkbeat.hands.tracker import HandTracker
from inkbeat.hands.vectors import Vector, scaled, unit
from inkbeat.simulation.hands import HandPose, drumming_frames, pointing_frames, shifted, with_noise

SETTINGS = HandsSettings(source="none")
DEFAULT = HandCalibration.default()
SMALL = HandCalibration(
    origin_mm=(-75, 240, 0), right_mm=(150, 0, 0), down_mm=(0, -87.5, 0), away_mm=(0, 0, -80)
)
"""A 15 cm reach, on which a panel is 6.25 mm."""
COLUMNS, ROWS = 24, 14
MATCH_S = 0.07
"""A detection counts for a strike of its hand and colour that is within this."""
LOW_POINTS_S: dict[Side, list[float]] = {
    "right": [0.87, 1.46, 1.98, 2.51, 3.05],
    "left": [1.14, 1.67, 2.20, 2.73],
}
"""Of the full strikes in alternating-strokes.jsonl, as published with the recording."""
SHALLOW_S = 0.6
"""Before this, that recording has only a half strike, which may fire or not."""

Tremor = Callable[[random.Random], Callable[[float], Vector]]
Pointing = Callable[[Sequence[SensorFrame], HandCalibration], list[Pointer]]


def swaying(rng: random.Random) -> Callable[[float], Vector]:
    """2 mm either way at 4 to 12 Hz, in the picture's plane."""
    hz, phase = rng.uniform(4, 12), rng.uniform(0, math.tau)
    reach_mm = scaled(unit((rng.gauss(0, 1), rng.gauss(0, 1), 0)), 2)
    return lambda time_s: scaled(reach_mm, math.sin(math.tau * hz * time_s + phase))


def jittering(rng: random.Random) -> Callable[[float], Vector]:
    """White noise of 2 mm RMS."""
    sigma_mm = 2 / math.sqrt(3)
    return lambda _: (rng.gauss(0, sigma_mm), rng.gauss(0, sigma_mm), rng.gauss(0, sigma_mm))


def tracked(frames: Sequence[SensorFrame], calibration: HandCalibration = DEFAULT) -> list[Pointer]:
    return HandTracker(SETTINGS, calibration).update(frames, frames[-1].time_s)


def unsmoothed(frames: Sequence[SensorFrame], calibration: HandCalibration) -> list[Pointer]:
    return [
        Pointer(1, *calibration.to_picture(hands[0].tip_mm), True, 0, time_s, True)
        for time_s, hands, _ in frames
    ]


def wander_panels(
    tremor: Tremor, calibration: HandCalibration, seeds: range, point: Pointing = tracked
) -> float:
    """The widest span of the cursor over ten seconds of rest, from its very first sample."""
    resting = pointing_frames([(0, HandPose(0.5, 0.5)), (10, HandPose(0.5, 0.5))], calibration)
    spans = []
    for seed in seeds:
        shake = tremor(random.Random(seed))
        frames = [SensorFrame(t, (shifted(hands[0], shake(t)),)) for t, hands, _ in resting]
        _, xs, ys, *_ = zip(*point(frames, calibration), strict=True)
        spans += [COLUMNS * (max(xs) - min(xs)), ROWS * (max(ys) - min(ys))]
    return max(spans)


def lags_ms(speed_mm_s: float) -> list[float]:
    """How far the cursor is behind at each frame of a 24 cm stroke that starts abruptly."""
    width_mm = DEFAULT.right_mm[0]
    end_s = 1 + 0.75 * width_mm / speed_mm_s
    frames = pointing_frames(
        [(0, HandPose(0.1, 0.5)), (1, HandPose(0.1, 0.5)), (end_s, HandPose(0.85, 0.5))]
    )
    return [
        1000 * (sample.time_s - 1 - (sample.x - 0.1) * width_mm / speed_mm_s)
        for sample in tracked(frames)
        if sample.time_s > 1
    ]


class DetectionScore(NamedTuple):
    """How many synthetic strikes were found, how many were false, and their timing errors."""

    recall: float
    false_share: float
    errors_ms: list[float]


def detection_score(
    per_s: float, hands: int, seeds: range, *, dropouts_per_s: float = 0.5
) -> DetectionScore:
    """Play 100 uneven strikes a seed, of 50 to 90 mm, with 1.6 mm of noise and dropouts."""
    errors_ms, fired = [], 0
    sides: tuple[Side, Side] = ("right", "left")
    for seed in seeds:
        rng = random.Random(seed)
        played = [
            AirStrike((n + rng.uniform(-0.05, 0.05)) / per_s, rng.random() < 0.4, sides[n % hands])
            for n in range(100)
        ]
        clean = drumming_frames(played, travel_mm=rng.uniform(50, 90))
        frames = with_noise(clean, seed=seed, noise_mm=1.6, dropouts_per_s=dropouts_per_s)
        for found in AirDrum(SETTINGS, DEFAULT).update(frames):
            fired += 1
            for strike in played:
                if strike[1:3] == found[1:3] and abs(found.time_s - strike.time_s) < MATCH_S:
                    errors_ms.append(1000 * (found.time_s - strike.time_s))
                    played.remove(strike)
                    break
    return DetectionScore(
        len(errors_ms) / (100 * len(seeds)), 1 - len(errors_ms) / fired, errors_ms
    )


def firing_times_s(frames: Sequence[SensorFrame]) -> dict[Side, list[float]]:
    """The times of the frames on which each hand's strikes were reported."""
    drum = AirDrum(SETTINGS, DEFAULT)
    times_s: dict[Side, list[float]] = {"right": [], "left": []}
    for frame in frames:
        for strike in drum.update([frame]):
            times_s[strike.side].append(frame.time_s)
    return times_s


def measure(scratch: Path) -> Iterator[Figure]:
    yield from _pointing()
    yield from _drumming()
    yield from _cost()
    if (REAL_DATA / "hands").is_dir():
        yield from _recordings(REAL_DATA / "hands")


def _pointing() -> Iterator[Figure]:
    seeds = range(1000, 1030)
    for name, calibration in (("32 cm", DEFAULT), ("15 cm", SMALL)):
        for tremor in (swaying, jittering):
            label = f"Wander at rest, {tremor.__name__} 2 mm, {name} reach"
            yield Figure(label, wander_panels(tremor, calibration, seeds), "panels", "< 0.3")
            control = wander_panels(tremor, calibration, seeds, unsmoothed)
            yield Figure(f"{label}, unsmoothed", control, "panels")
    for speed_mm_s in (100, 300, 1000):
        lags = lags_ms(speed_mm_s)
        target = "≤ 20" if speed_mm_s == 300 else ""
        yield Figure(f"Lag at {speed_mm_s} mm/s, worst", max(lags), "ms", target)
        yield Figure(f"Lag at {speed_mm_s} mm/s, median", statistics.median(lags), "ms")


def _drumming() -> Iterator[Figure]:
    for per_s, hands in ((2, 2), (4, 2), (6, 2), (4, 1), (6, 1)):
        recall, false_share, errors_ms = detection_score(per_s, hands, range(1000, 1020))
        label = f"{per_s} strikes a second, {hands} hand{'s' * (hands - 1)}"
        yield Figure(f"{label}: recall", 100 * recall, "%", "≥ 98")
        yield Figure(f"{label}: false detections", 100 * false_share, "%", "< 1")
        yield Figure(f"{label}: mean error", statistics.mean(errors_ms), "ms")
        yield Figure(f"{label}: spread", statistics.stdev(errors_ms), "ms")


def _cost() -> Iterator[Figure]:
    strikes = [AirStrike(n / 4, False, "left" if n % 2 else "right") for n in range(32)]
    frames = list(with_noise(drumming_frames(strikes)))
    work: dict[str, Callable[[], object]] = {
        "Tracker": lambda: tracked(frames),
        "Air drum": lambda: AirDrum(SETTINGS, DEFAULT).update(frames),
    }
    for name, run in work.items():
        yield Figure(
            f"{name}, a two-handed sensor frame", 1000 * median_ms(run) / len(frames), "µs"
        )
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{unanswered.getsockname()[1]}/v6.json"
        source = open_leap(HandsSettings(source="websocket", websocket_url=url))
        time.sleep(1.5)
        start_s = time.process_time()
        time.sleep(5)
        yield Figure("Looking for an absent sensor", 20 * (time.process_time() - start_s), "% CPU")
        source.close()


def _recordings(folder: Path) -> Iterator[Figure]:
    path = folder / "alternating-strokes.jsonl"
    lines = path.read_bytes().splitlines()
    parse_ms = median_ms(lambda: [parse_message(line) for line in lines])
    yield Figure("Parsing a two-handed WebSocket frame", 1000 * parse_ms / len(lines), "µs")
    yield Figure("Opening a 1.5 MB recording", median_ms(lambda: read_recording(path)), "ms")
    fired_s = firing_times_s(read_recording(path))
    leads_ms = [
        1000 * (low_s - fire_s)
        for side, lows_s in LOW_POINTS_S.items()
        for low_s, fire_s in zip(lows_s, [t for t in fired_s[side] if t > SHALLOW_S], strict=True)
    ]
    yield Figure(
        "Recorded strikes fire before the low point by at least", min(leads_ms), "ms", "≥ 0"
    )
    yield Figure("Recorded strikes fire before the low point by at most", max(leads_ms), "ms")
