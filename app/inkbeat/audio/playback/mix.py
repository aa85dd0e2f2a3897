"""Sums the song and the short sounds into blocks. It knows no device and no timer."""

import math
from collections import deque

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.playback.messages import DECLICK_MS, PlainCue, SoundCommand, VolumeCommand
from inkbeat.audio.playback.song_player import SongPlayer
from inkbeat.audio.sounds import DRUMS, INK_NOTES

STALE_S = 0.15
"""A hit that has waited longer would be heard as an echo."""
SOUNDS_PER_BLOCK = 16
RING_FRAMES = 4 * SAMPLE_RATE
CROWD_S = 0.4
CEILING = 0.97
KNEE = 0.85
RELEASE_S = 0.15

_INKS = frozenset(INK_NOTES)


class Mix:
    """Other threads set `levels` and `cues`, append to `hits`, and call `change`."""

    def __init__(self, sounds: dict[str, np.ndarray]) -> None:
        self.levels = VolumeCommand(0.0, 0.0, 0.0, 0.0)
        self.cues: list[PlainCue] = []
        self.hits: deque[SoundCommand] = deque(maxlen=SOUNDS_PER_BLOCK)
        self._sounds = sounds
        self._changes: deque[tuple[SongPlayer | None, float]] = deque(maxlen=8)
        self._deck: SongPlayer | None = None
        self._leaving: list[SongPlayer] = []
        # A sound is added whole when it starts, so a block costs the same however many ring on.
        self._ring = np.full((RING_FRAMES, 2), 0.0, np.float32)
        self._head = 0
        self._crowd = 0.0
        self._limit = 1.0
        self._gain: float | None = None

    def change(self, deck: SongPlayer | None, fade_ms: float = DECLICK_MS) -> None:
        """Put on another deck, or none, while the old one fades out."""
        self._changes.append((deck, fade_ms))

    def forget_tails(self) -> None:
        """Drop what was still ringing when the last stream closed. Call between streams."""
        self._take_changes()
        self._leaving.clear()
        self._ring.fill(0.0)

    def fill(self, out: np.ndarray, now_s: float, heard_s: float) -> None:
        """Write the block, float32 (frames, 2), whose first frame will be heard at `heard_s`."""
        frames = len(out)
        self._take_changes()
        self._crowd *= math.exp(-frames / SAMPLE_RATE / CROWD_S)
        while self.hits:
            hit = self.hits.popleft()
            if now_s - hit.sent_s < STALE_S:
                self._strike(0, hit.sound, hit.gain)

        out.fill(0.0)
        for deck in (*self._leaving, self._deck):
            if deck is not None:
                deck.advance(frames, heard_s)
                if (song := deck.song()) is not None:
                    out += song * self.levels.song
        self._leaving = [deck for deck in self._leaving if not deck.gone]
        if self._deck is not None:
            for cue in self._deck.due(self.cues)[:SOUNDS_PER_BLOCK]:
                self._strike(*cue)

        for ringing, part in self._stretches(0, frames):
            out[part] += ringing
            ringing.fill(0.0)
        self._head = (self._head + frames) % RING_FRAMES
        self._master(out)

    def _take_changes(self) -> None:
        while self._changes:
            deck, fade_ms = self._changes.popleft()
            if self._deck is not None:
                self._deck.leave(fade_ms)
                self._leaving = [*self._leaving[-2:], self._deck]
            self._deck = deck

    def _strike(self, frame: int, sound: str, gain: float) -> None:
        gain *= self.levels.drums if sound in DRUMS else self.levels.interface
        if sound in _INKS:
            # A fast stroke becomes a shimmer that is about as loud as a slow one.
            gain /= math.sqrt(1 + self._crowd)
            self._crowd += 1
        samples = self._sounds[sound]
        for ringing, part in self._stretches(frame, len(samples)):
            ringing += samples[part] * gain

    def _stretches(self, frame: int, frames: int) -> list[tuple[np.ndarray, slice]]:
        """Return the one or two stretches of the ring that hold `frames` frames from `frame` on."""
        first = (self._head + frame) % RING_FRAMES
        fitting = min(frames, RING_FRAMES - first)
        stretches = [(self._ring[first : first + fitting], slice(0, fitting))]
        if fitting < frames:
            stretches.append((self._ring[: frames - fitting], slice(fitting, frames)))
        return stretches

    def _master(self, out: np.ndarray) -> None:
        """Apply the volume and a limiter. Looking ahead would delay hits, so a knee helps it."""
        volume = self.levels.volume
        peak = float(np.abs(out).max())
        released = self._limit + (1 - self._limit) * len(out) / SAMPLE_RATE / RELEASE_S
        self._limit = min(released, CEILING / max(peak * volume, CEILING))
        gain = volume * self._limit
        before = gain if self._gain is None else self._gain
        self._gain = gain
        if abs(gain - before) < 1e-4:
            out *= gain
        else:
            out *= (before + (gain - before) / len(out) * np.arange(len(out)))[:, None]
        if peak * max(gain, before) > KNEE:
            over = out - np.clip(out, -KNEE, KNEE)
            out += (CEILING - KNEE) * np.tanh(over / (CEILING - KNEE)) - over
