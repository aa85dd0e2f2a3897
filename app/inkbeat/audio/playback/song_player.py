"""Reading a decoded song into output blocks, with its rate, loop, fades and cues."""

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.playback.messages import DECLICK_MS, PlainCue, PlayCommand

FRAMES_PER_MS = SAMPLE_RATE / 1000
JUMP_S = 0.004
"""When the output slips by more at once, the song skips to the clock. Less is drift."""
READ_AHEAD_FRAMES = 8 * SAMPLE_RATE
FRAMES_PER_PAGE = 1024


class MappedSong(NamedTuple):
    """A decoded song in a memory map, or an empty one with the reason why it cannot be read."""

    samples: np.ndarray
    length_ms: float
    problem: str | None = None


def open_song(path: str | None) -> MappedSong:
    """Memory-map a decoded song. No path is an endless silence, and a bad file an empty song."""
    silence = np.zeros((0, 2), np.int16)
    if path is None:
        return MappedSong(silence, math.inf)
    try:
        samples = np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError) as error:
        return MappedSong(silence, 0.0, f"the decoded song cannot be read: {error}")
    if samples.dtype != np.int16 or samples.shape[1:] != (2,):
        return MappedSong(silence, 0.0, f"the decoded song is not 16-bit stereo: {path}")
    return MappedSong(np.asarray(samples), len(samples) / FRAMES_PER_MS)


class SongPlayer:
    """Carries out one `PlayCommand`, block by block, in step with the output's sample clock."""

    def __init__(self, command: PlayCommand, song: MappedSong) -> None:
        self.command = command
        self.samples, self.length_ms, _ = song
        self.start_s = command.start_s
        self._end_ms = command.end_ms(self.length_ms)
        self._loop_ms = command.loop_ms(self.length_ms)
        self._ms_per_frame = command.rate / FRAMES_PER_MS
        self._first = self._next = 0
        """The current block and the next, in output frames since the command's `start_s`."""
        self._resumed_at: int | None = None
        """The frame at which the sound began, or went on after a skip. It fades in from there."""
        self._silent_from = self._fade_out_frames = math.inf

    @property
    def faded_out(self) -> bool:
        return self._next >= self._silent_from

    def ended(self, now_s: float) -> bool:
        time_ms = self._time_ms((now_s - self.start_s) * SAMPLE_RATE)
        return self._loop_ms == math.inf and time_ms >= self._end_ms

    def fade_out(self, fade_ms: float) -> None:
        """Fade out from the next block on."""
        self._fade_out_frames = max(fade_ms, DECLICK_MS) * FRAMES_PER_MS
        self._silent_from = self._next + (0 if self._resumed_at is None else self._fade_out_frames)

    def read_ahead(self, now_s: float) -> None:
        """Touch the pages that will be played next, so that the callback never waits for a disk."""
        from_ms = self.command.from_ms
        time_ms = self._time_ms(max(now_s - self.start_s, 0.0) * SAMPLE_RATE)
        time_ms = min(time_ms, from_ms + (time_ms - from_ms) % self._loop_ms)
        for start_ms in (time_ms, from_ms) if self._loop_ms < math.inf else (time_ms,):
            first = max(int(start_ms * FRAMES_PER_MS), 0)
            self.samples[first : first + READ_AHEAD_FRAMES : FRAMES_PER_PAGE // 2, 0].max(initial=0)

    def advance(self, frames: int, heard_s: float) -> None:
        """Move to the block whose first frame will be heard at `heard_s`."""
        start_s = heard_s - self._next / SAMPLE_RATE
        if self._resumed_at is None or abs(start_s - self.start_s) > JUMP_S:
            self._next = round((heard_s - self.start_s) * SAMPLE_RATE)
            self._resumed_at = max(self._next, 0)
        else:
            self.start_s = start_s
        self._first, self._next = self._next, self._next + frames

    def block(self) -> np.ndarray | None:
        """Return the current block as float32 (frames, 2), or None if it is silent."""
        if not len(self.samples) or self._resumed_at is None:
            return None
        command = self.command
        frame = np.arange(self._first, self._next, dtype=np.float64)
        time_ms = command.from_ms + frame * self._ms_per_frame
        if self._loop_ms < math.inf:
            time_ms -= np.maximum((time_ms - command.from_ms) // self._loop_ms, 0) * self._loop_ms
        position = time_ms * FRAMES_PER_MS

        fade_ms = max(command.fade_ms, 1 / FRAMES_PER_MS)
        gain = np.minimum(time_ms - command.from_ms, self._end_ms - time_ms) / fade_ms
        np.minimum(gain, (frame - self._resumed_at) / (DECLICK_MS * FRAMES_PER_MS), out=gain)
        if self._silent_from < math.inf:
            np.minimum(gain, (self._silent_from - frame) / self._fade_out_frames, out=gain)
        np.minimum(gain, (position >= -0.5) & (position < len(self.samples) - 0.5), out=gain)
        weight = (np.maximum(gain, 0.0) / 32768).astype(np.float32)[:, None]

        if command.rate == 1:
            return self.samples.take((position + 0.5).astype(np.intp), axis=0, mode="clip") * weight
        before = position.astype(np.intp)
        share = (position - before).astype(np.float32)[:, None]
        earlier = self.samples.take(before, axis=0, mode="clip")
        later = self.samples.take(before + 1, axis=0, mode="clip")
        return (earlier * (1 - share) + later * share) * weight

    def due_cues(self, cues: list[PlainCue]) -> list[tuple[int, str, float]]:
        """Return the cues of the current block, each with its frame in the block."""
        if not cues or self._next <= 0:
            return []
        from_ms = self.command.from_ms
        first_ms, next_ms = (self._time_ms(max(at, 0) - 0.5) for at in (self._first, self._next))
        spans = [(first_ms, min(next_ms, self._end_ms), 0.0)]
        if self._loop_ms < math.inf:
            loops = {max((at_ms - from_ms) // self._loop_ms, 0) for at_ms in (first_ms, next_ms)}
            spans = [
                (
                    max(first_ms - back_ms, from_ms) if back_ms else first_ms,
                    min(next_ms - back_ms, self._end_ms),
                    back_ms,
                )
                for back_ms in (loop * self._loop_ms for loop in loops)
            ]
        return [
            (self._frame_in_block(time_ms + back_ms), sound, gain)
            for low_ms, high_ms, back_ms in spans
            for time_ms, sound, gain in cues[
                bisect_left(cues, (low_ms,)) : bisect_left(cues, (high_ms,))
            ]
        ]

    def _time_ms(self, frame: float) -> float:
        return self.command.from_ms + frame * self._ms_per_frame

    def _frame_in_block(self, time_ms: float) -> int:
        return max(round((time_ms - self.command.from_ms) / self._ms_per_frame) - self._first, 0)
