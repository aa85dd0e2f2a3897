"""Integrated loudness after ITU-R BS.1770, measured by FFmpeg's `ebur128` filter."""

import gc
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import av

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.decoding import Samples

_SILENCE_LUFS = -70.0


class Loudness(NamedTuple):
    """A song's integrated loudness, its highest sample and its length."""

    lufs: float
    peak: float
    frames: int

    def gain_to(self, target_lufs: float) -> float:
        """Return the factor that reaches the target, or comes nearest without clipping."""
        return float(min(10 ** ((target_lufs - self.lufs) / 20), 1 / max(self.peak, 1e-9)))


def measure_loudness(blocks: Iterable[Samples]) -> Loudness:
    """Measure stereo blocks at `SAMPLE_RATE`. Silence, and under 400 ms, read as -70 LUFS."""
    peak, frames = 0.0, 0
    # The readings go through a file, as no PyAV for Python 3.10 shows a frame's metadata.
    with tempfile.NamedTemporaryFile("r") as readings:
        graph = av.filter.Graph()
        graph.link_nodes(
            graph.add_abuffer(sample_rate=SAMPLE_RATE, format="flt", layout="stereo"),
            graph.add("ebur128", metadata="1"),
            graph.add("ametadata", f"print:key=lavfi.r128.I:direct=1:file='{readings.name}'"),
            graph.add("abuffersink"),
        ).configure()
        for block in blocks:
            peak, frames = max(peak, float(block.max()), -float(block.min())), frames + len(block)
            frame = av.AudioFrame.from_ndarray(block.reshape(1, -1), "flt", "stereo")
            frame.sample_rate = SAMPLE_RATE
            graph.push(frame)
            with suppress(av.BlockingIOError):
                while True:
                    graph.pull()
        last_reading = readings.read().rpartition("=")[2]
    del graph
    gc.collect()  # The graph is in a reference cycle, and keeps the file open until it is freed.
    return Loudness(float(last_reading or _SILENCE_LUFS), peak, frames)
