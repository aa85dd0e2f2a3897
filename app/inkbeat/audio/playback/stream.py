"""One open stream to a sound card, and the time at which each of its frames is heard."""

import os
import time
from collections import deque
from typing import Any

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.outputs import SoundOutput
from inkbeat.audio.playback.mix import Mix
from inkbeat.scalars import clamp

BLOCK_FRAMES = 240
"""Against PulseAudio, shorter blocks are asked for in bursts, which makes hits later."""
SMOOTHING_BLOCKS = 31
MAX_DRIFT = 400e-6
"""Several times a crystal's usual error. For some seconds after a start or an underrun,
PulseAudio's estimates wander much faster, by up to 6 ms, while the sound does not."""
SLIP_S = 0.002
"""Estimates that get later by this much at once tell of a gap that was not flagged."""
MAX_OFFSET_S = 0.008
"""Estimates that have drifted this far from the clock are accepted at once."""
STALL_S = 2.5
"""A sound server may take two seconds to wake an idle output."""
SETTLING_FRAMES = SAMPLE_RATE // 2
MAX_AHEAD_S = 1.0
"""ALSA's null device takes sound as fast as it is made, and would keep a core busy."""


class SampleClock:
    """Turns a stream's jittery estimates into the instant at which a frame is heard."""

    def __init__(self) -> None:
        self.frames = 0
        self._origins_s: deque[float] = deque(maxlen=SMOOTHING_BLOCKS)
        self._origin_s = self._median_s = 0.0

    def heard_s(self, frames: int, estimate_s: float, *, after_gap: bool) -> float:
        """Count a block, and return when its first frame is heard."""
        if after_gap:
            self._origins_s.clear()
        played_s = self.frames / SAMPLE_RATE
        self.frames += frames
        self._origins_s.append(estimate_s - played_s)
        median_s = sorted(self._origins_s)[len(self._origins_s) // 2]
        offset_s, step_s = median_s - self._origin_s, median_s - self._median_s
        is_new = len(self._origins_s) < SMOOTHING_BLOCKS
        if not (is_new or step_s > SLIP_S or abs(offset_s) > MAX_OFFSET_S):
            max_shift_s = MAX_DRIFT * frames / SAMPLE_RATE
            offset_s = clamp(offset_s, -max_shift_s, max_shift_s)
        self._origin_s, self._median_s = self._origin_s + offset_s, median_s
        return self._origin_s + played_s


class PlaybackStream:
    """A PortAudio output stream that plays a `Mix` and counts underruns.

    Raises sounddevice's PortAudioError, or ValueError, if the output cannot be opened.
    """

    def __init__(self, output: SoundOutput, buffer_ms: int, mix: Mix) -> None:
        import sounddevice

        self.output = output
        self.underruns = 0
        self.latency_s = buffer_ms / 1000
        self._mix = mix
        self._clock = SampleClock()
        if output.sink:
            os.environ["PULSE_SINK"] = output.sink
        self._stream = sounddevice.OutputStream(
            device=output.device,
            samplerate=SAMPLE_RATE,
            channels=2,
            dtype="float32",
            blocksize=BLOCK_FRAMES,
            latency=buffer_ms / 1000,
            callback=self._fill,
        )
        self._abort = sounddevice.CallbackAbort
        self._opened_s = self._called_s = time.monotonic()

    def start(self) -> None:
        self._stream.start()
        self._called_s = time.monotonic()

    @property
    def alive(self) -> bool:
        return bool(self._stream.active) and time.monotonic() - self._called_s < STALL_S

    @property
    def settled(self) -> bool:
        """Past the first moments, in which a sound server is still adjusting its timing."""
        return self._clock.frames > SETTLING_FRAMES

    def close(self) -> None:
        self._stream.close()

    def _fill(self, out: np.ndarray, frames: int, times: Any, flags: Any) -> None:
        now_s = self._called_s = time.monotonic()
        if self._clock.frames / SAMPLE_RATE > 1.1 * (now_s - self._opened_s) + MAX_AHEAD_S:
            raise self._abort
        gap = bool(flags.output_underflow)
        self.underruns += gap and self.settled
        estimate_s = now_s + times.outputBufferDacTime - times.currentTime
        heard_s = self._clock.heard_s(frames, estimate_s, after_gap=gap)
        self.latency_s += 0.05 * (clamp(heard_s - now_s, 0.0, 0.5) - self.latency_s)
        self._mix.fill(out, now_s, heard_s)
