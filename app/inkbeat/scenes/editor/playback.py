"""Playing the song in the editor with its notes and a metronome, and listening to the drum keys."""

from collections.abc import Sequence
from itertools import islice

from inkbeat.activities.editing.note_entry import NoteEntry
from inkbeat.activities.editing.open_chart import OpenChart
from inkbeat.audio.mixer import Cue, Mixer
from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.notes import Span
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.ui.events import KeyEvent

RATES = (1.0, 0.75, 0.5, 0.25)
# Cues are sent a few seconds at a time, so that an edit costs the same in a chart of any length.
_CUED_MS = 8000.0
_MAX_CUES = 400


class EditorPlayback:
    """Plays from the cursor, moves it along, and passes the drum's strikes to the note entry."""

    def __init__(
        self, context: SceneContext, mixer: Mixer, records: Records, chart: OpenChart
    ) -> None:
        self.is_playing = False
        self.rate = 1.0
        self.has_metronome = False
        self._context, self._mixer = context, mixer
        self._state, self._audio = chart.state, chart.song.playback
        self._drum = Drum(context, mixer, records)
        self._region: Span | None = None
        self._shown_ms = self._cued_from_ms = 0.0
        self._cued: object = None
        self._entry = NoteEntry(chart.state)

    @property
    def heard_ms(self) -> float:
        return self._drum.now_ms

    @property
    def drum_keys(self) -> Sequence[str]:
        return self._context.config.play.keys

    def toggle(self) -> None:
        if self.is_playing:
            self.stop()
        else:
            self.play()

    def play(self) -> None:
        """Play on from the cursor. Proposed notes are played to their end, and then rewound."""
        state, proposal = self._state, self._state.document.proposal
        span = proposal.span if proposal else None
        is_inside = span and span.start_ms - SAME_MS <= state.cursor_ms < span.end_ms
        self._region = span if is_inside else None
        if state.snapped(state.song_span.end_ms) - state.cursor_ms < SAME_MS:
            state.seek(0)
        until_ms = (self._region or state.song_span).end_ms
        # A little earlier, so that a note on the cursor is heard.
        from_ms = state.cursor_ms - SAME_MS
        self._mixer.play(self._audio, from_ms, until_ms, rate=self.rate)
        self.is_playing, self._shown_ms = True, state.cursor_ms
        self._cued, self._entry = None, NoteEntry(state)
        self._cue(from_ms)

    def stop(self) -> None:
        if self.is_playing:
            self.is_playing = False
            self._mixer.stop()
            self._state.seek(self._state.snapped(self._state.cursor_ms))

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
        state, mixer = self._state, self._mixer
        # A hand on its way down to a button is not drumming.
        self._drum.plays_sounds = False
        for strike in self._drum.update():
            if strike.source != "air":
                self._entry.enter(strike, self._context.now_s, is_playing=self.is_playing)
        if not self.is_playing:
            return
        if state.cursor_ms != self._shown_ms:
            self.play()
        elif mixer.playing:
            state.seek(self._drum.shown_ms)
            self._shown_ms = state.cursor_ms
            self._cue(mixer.time_ms(self._context.now_s))
            self._context.keep_awake()
        else:
            self.stop()
            if self._region and state.document.proposal:
                state.seek(self._region.start_ms)

    def _cue(self, now_ms: float) -> None:
        document = self._state.document
        wanted = (document.revision, self.has_metronome)
        if wanted == self._cued and now_ms < self._cued_from_ms + _CUED_MS / 2:
            return
        self._cued, self._cued_from_ms = wanted, now_ms
        first, end = document.times_ms.searchsorted([now_ms, now_ms + _CUED_MS])
        # A note that was struck early has been heard already.
        cues = [
            Cue(note.time_ms, note.kind.value if note.kind.is_hit else "don")
            for note in document.notes[first : min(end, first + _MAX_CUES)]
            if note.time_ms != self._entry.tick_ms
        ]
        if self.has_metronome:
            beats = document.header.timing.ticks(now_ms, now_ms + _CUED_MS, 1)
            cues += [
                Cue(beat.time_ms, "tick" if beat.beat_in_bar else "bar_tick")
                for beat in islice(beats, _MAX_CUES)
            ]
        self._mixer.schedule(cues)
