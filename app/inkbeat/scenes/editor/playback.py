"""Hearing the song with its notes and a metronome, and entering notes on the drum keys."""

import math
from itertools import islice
from pathlib import Path

from inkbeat.audio.mixer import Cue
from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import Span, hit_kind
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.ui.events import KeyEvent

RATES = (1.0, 0.75, 0.5, 0.25)
# Cues are sent a stretch at a time, so that an edit costs the same in a chart of any length.
_CUED_MS = 8000.0
_MOST_CUES = 400
_BOTH_HANDS_S = 0.04


class EditorPlayback:
    def __init__(self, context: SceneContext, desk: EditorState, audio: Path) -> None:
        self.is_playing = False
        self.rate = 1.0
        self.has_metronome = False
        self._context, self._desk, self._audio = context, desk, audio
        self._drum = Drum(context, context.mixer, context.services.records)
        self._region: Span | None = None
        self._shown_ms = self._cued_from_ms = 0.0
        self._cued: object = None
        self._entered: tuple[float, Strike, float] | None = None

    @property
    def heard_ms(self) -> float:
        return self._drum.now_ms

    def toggle(self) -> None:
        if self.is_playing:
            self.stop()
        else:
            self.play()

    def play(self) -> None:
        """Play on from the cursor. Proposed notes are played to their end, and then rewound."""
        desk, turn = self._desk, self._desk.document.turn
        is_inside = turn and turn.span.start_ms - SAME_MS <= desk.cursor_ms < turn.span.end_ms
        self._region = turn.span if turn and is_inside else None
        if desk.snapped(desk.song.end_ms) - desk.cursor_ms < SAME_MS:
            desk.seek(0)
        until_ms = (self._region or desk.song).end_ms
        # A little earlier, so that a note on the cursor is heard.
        from_ms = desk.cursor_ms - SAME_MS
        self._context.mixer.play(self._audio, from_ms, until_ms, rate=self.rate)
        self.is_playing, self._shown_ms = True, desk.cursor_ms
        self._cued = self._entered = None
        self._cue(from_ms)

    def stop(self) -> None:
        if self.is_playing:
            self.is_playing = False
            self._context.mixer.stop()
            self._desk.seek(self._desk.snapped(self._desk.cursor_ms))

    def next_rate(self) -> None:
        self.rate = RATES[(RATES.index(self.rate) + 1) % len(RATES)]
        if self.is_playing:
            self.play()

    def toggle_metronome(self) -> None:
        self.has_metronome = not self.has_metronome

    def on_key(self, key: KeyEvent) -> bool:
        self._drum.plays_sounds = True
        return self._drum.on_key(key)

    def update(self) -> None:
        desk, mixer = self._desk, self._context.mixer
        # A hand on its way down to a button is not drumming.
        self._drum.plays_sounds = False
        for strike in self._drum.update():
            if strike.source != "air":
                self._enter(strike)
        if not self.is_playing:
            return
        if desk.cursor_ms != self._shown_ms:
            self.play()
        elif mixer.playing:
            desk.seek(self._drum.shown_ms)
            self._shown_ms = desk.cursor_ms
            self._cue(mixer.time_ms(self._context.now_s))
            self._context.keep_awake()
        else:
            self.stop()
            if self._region and desk.document.turn:
                desk.seek(self._region.start_ms)

    def _enter(self, strike: Strike) -> None:
        """Place a note where it is heard, or when paused at the cursor, which then steps on."""
        desk, now_s = self._desk, self._context.now_s
        if self._entered:
            then_s, other, tick_ms = self._entered
            is_pair = (other.kat, other.right) == (strike.kat, not strike.right)
            if is_pair and now_s - then_s <= _BOTH_HANDS_S:
                desk.place(hit_kind(kat=strike.kat, big=True), tick_ms)
                return
        tick_ms = desk.snapped(strike.time_ms if self.is_playing else desk.cursor_ms)
        desk.place(hit_kind(kat=strike.kat, big=False), tick_ms)
        self._entered = (now_s, strike, tick_ms)
        if not self.is_playing:
            desk.seek(tick_ms)
            desk.step(1)

    def _cue(self, now_ms: float) -> None:
        document = self._desk.document
        state = (document.revision, self.has_metronome)
        if state == self._cued and now_ms < self._cued_from_ms + _CUED_MS / 2:
            return
        self._cued, self._cued_from_ms = state, now_ms
        first, end = document.times_ms.searchsorted([now_ms, now_ms + _CUED_MS])
        # A note that was struck early has been heard already.
        struck_ms = self._entered[2] if self._entered else -math.inf
        cues = [
            Cue(note.time_ms, note.kind.value if note.kind.is_hit else "don")
            for note in document.notes[first : min(end, first + _MOST_CUES)]
            if note.time_ms != struck_ms
        ]
        if self.has_metronome:
            beats = document.frame.timing.ticks(now_ms, now_ms + _CUED_MS, 1)
            cues += [
                Cue(beat.time_ms, "tick" if beat.beat_in_bar else "bar_tick")
                for beat in islice(beats, _MOST_CUES)
            ]
        self._context.mixer.schedule(cues)
