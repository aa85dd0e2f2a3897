"""Recordings of Leap frames, one JSON frame a line, played by the caller's clock."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

from inkbeat.errors import InputError
from inkbeat.files import decode_text
from inkbeat.hands.frames import SensorFrame
from inkbeat.hands.sources.live import SensorReading
from inkbeat.hands.sources.messages import parse_message
from inkbeat.hands.status import SensorStatus
from inkbeat.hands.tracks import LOOP_GAP_S

MAX_MB = 100
VIDEO_SUFFIXES = (".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".mts", ".ogv", ".ts", ".webm")
CATCH_UP_S = 10.0
"""Frames older than this are skipped when the clock leaps."""


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def read_recording(path: Path) -> list[SensorFrame]:
    """Return the frames, timed from zero. Raises `InputError` with the file and the line."""
    try:
        if path.stat().st_size > MAX_MB * 1e6:
            raise InputError(f"{path}: a recording may be at most {MAX_MB} MB")
        text = decode_text(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    readings: list[SensorReading] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            reading = parse_message(line) if line.strip() else None
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        if isinstance(reading, SensorReading):
            if readings and reading.timestamp_us < readings[-1].timestamp_us:
                raise InputError(f"{path}, line {number}: the timestamp runs backwards")
            readings.append(reading)
    if not readings:
        raise InputError(f"{path}: there are no Leap frames in this file")
    start_us = readings[0].timestamp_us
    return [SensorFrame((stamp_us - start_us) / 1e6, hands) for stamp_us, hands in readings]


class RecordingSource:
    """A `HandSource` that loops recorded frames. Their time zero is the first `poll`."""

    status = SensorStatus.STREAMING
    is_starting = is_camera = False

    def __init__(self, frames: Sequence[SensorFrame], detail: str) -> None:
        self.detail = detail
        self._frames = frames
        self._times_s = [frame.time_s for frame in frames]
        self._period_s = frames[-1].time_s + LOOP_GAP_S
        self._start_s: float | None = None
        self._served = 0

    def poll(self, now_s: float) -> list[SensorFrame]:
        if self._start_s is None:
            self._start_s = now_s
        elapsed_s = now_s - self._start_s
        first = max(self._served, self._count_until(elapsed_s - CATCH_UP_S))
        self._served = max(first, self._count_until(elapsed_s))
        frames = []
        for number in range(first, self._served):
            loop, index = divmod(number, len(self._frames))
            frame, loop_s = self._frames[index], self._start_s + loop * self._period_s
            frames.append(frame._replace(time_s=loop_s + frame.time_s))
        return frames

    def close(self) -> None:
        pass

    def _count_until(self, elapsed_s: float) -> int:
        loops, within_s = divmod(elapsed_s, self._period_s)
        return int(loops) * len(self._frames) + bisect_right(self._times_s, within_s)
