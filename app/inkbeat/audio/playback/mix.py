"""Summing the song and the short sounds into output blocks, with no device and no timer."""

import math
from collections import deque

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.playback.messages import DECLICK_MS, PlainCue, SoundCommand, VolumeCommand
from inkbeat.audio.playback.song_player import SongPlayer
from inkbeat.audio.sounds import DRUMS, INK_NOTES

STALE_S = 0.15
"""A sound that has waited longer would be heard as an echo."""
SOUNDS_PER_BLOCK = 16
RING_FRAMES = 4 * SAMPLE_RATE
INK_DECAY_S = 0.4
CEILING = 0.97
KNEE = 0.85
RELEASE_S = 0.15

_INKS = frozenset(INK_NOTES)


class Mix:
    """The audio callback's state: the song's player, a ring buffer of short sounds, a limiter.

    Other threads set `volumes` and `cues`, append to `pending_sounds`, and call `set_player`.
    """

    def __init__(self, sounds: dict[str, np.ndarray]) -> None:
        self.volumes = VolumeCommand(0.0, 0.0, 0.0, 0.0)
        self.cues: list[PlainCue] = []
        self.pending_sounds: deque[SoundCommand] = deque(maxlen=SOUNDS_PER_BLOCK)
        self._sounds = sounds
        self._changes: deque[tuple[SongPlayer | None, float]] = deque(maxlen=8)
        self._player: SongPlayer | None = None
        self._fading: list[SongPlayer] = []
        # A sound is added whole when it starts, so a block costs the same however many ring on.
        self._ring = np.full((RING_FRAMES, 2), 0.0, np.float32)
        self._head = 0
        self._recent_inks = 0.0
        self._limiter_gain = 1.0
        self._gain: float | None = None

    def set_player(self, player: SongPlayer | None, fade_ms: float = DECLICK_MS) -> None:
        """Switch to another player, or none, while the old one fades out."""
        self._changes.append((player, fade_ms))

    def clear_tails(self) -> None:
        """Drop what was still ringing when the last stream closed. Call between streams."""
        self._apply_changes()
        self._fading.clear()
        self._ring.fill(0.0)

    def fill(self, out: np.ndarray, now_s: float, heard_s: float) -> None:
        """Write the block, float32 (frames, 2), whose first frame will be heard at `heard_s`."""
        frames = len(out)
        self._apply_changes()
        self._recent_inks *= math.exp(-frames / SAMPLE_RATE / INK_DECAY_S)
        while self.pending_sounds:
            command = self.pending_sounds.popleft()
            if now_s - command.sent_s < STALE_S:
                self._add_sound(0, command.sound, command.gain)

        out.fill(0.0)
        for player in (*self._fading, self._player):
            if player is not None:
                player.advance(frames, heard_s)
                if (song := player.block()) is not None:
                    out += song * self.volumes.song
        self._fading = [player for player in self._fading if not player.faded_out]
        if self._player is not None:
            for cue in self._player.due_cues(self.cues)[:SOUNDS_PER_BLOCK]:
                self._add_sound(*cue)

        for ringing, part in self._ring_slices(0, frames):
            out[part] += ringing
            ringing.fill(0.0)
        self._head = (self._head + frames) % RING_FRAMES
        self._apply_volume(out)

    def _apply_changes(self) -> None:
        while self._changes:
            player, fade_ms = self._changes.popleft()
            if self._player is not None:
                self._player.fade_out(fade_ms)
                self._fading = [*self._fading[-2:], self._player]
            self._player = player

    def _add_sound(self, frame: int, sound: str, gain: float) -> None:
        gain *= self.volumes.drums if sound in DRUMS else self.volumes.interface
        if sound in _INKS:
            # Ink notes get softer as they crowd, so a fast stroke is about as loud as a slow one.
            gain /= math.sqrt(1 + self._recent_inks)
            self._recent_inks += 1
        samples = self._sounds[sound]
        for ringing, part in self._ring_slices(frame, len(samples)):
            ringing += samples[part] * gain

    def _ring_slices(self, frame: int, frames: int) -> list[tuple[np.ndarray, slice]]:
        """Return the one or two ring buffer slices that hold `frames` frames from `frame` on."""
        first = (self._head + frame) % RING_FRAMES
        fitting = min(frames, RING_FRAMES - first)
        slices = [(self._ring[first : first + fitting], slice(0, fitting))]
        if fitting < frames:
            slices.append((self._ring[: frames - fitting], slice(fitting, frames)))
        return slices

    def _apply_volume(self, out: np.ndarray) -> None:
        """Apply the volume and a limiter. Looking ahead would add delay, so it has a soft knee."""
        volume = self.volumes.volume
        peak = float(np.abs(out).max())
        released = (
            self._limiter_gain + (1 - self._limiter_gain) * len(out) / SAMPLE_RATE / RELEASE_S
        )
        self._limiter_gain = min(released, CEILING / max(peak * volume, CEILING))
        gain = volume * self._limiter_gain
        before = gain if self._gain is None else self._gain
        self._gain = gain
        if abs(gain - before) < 1e-4:
            out *= gain
        else:
            out *= (before + (gain - before) / len(out) * np.arange(len(out)))[:, None]
        if peak * max(gain, before) > KNEE:
            over = out - np.clip(out, -KNEE, KNEE)
            out += (CEILING - KNEE) * np.tanh(over / (CEILING - KNEE)) - over
