"""Entering notes in the editor by striking the drum."""

import math

from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import hit_kind

_BOTH_HANDS_S = 0.04


class NoteEntry:
    """Turns strikes into notes. One with each hand, at once, makes a big note."""

    def __init__(self, state: EditorState) -> None:
        self.tick_ms = -math.inf
        """Where the last note went."""
        self._state = state
        self._last: Strike | None = None
        self._last_s = -math.inf

    def enter(self, strike: Strike, now_s: float, *, is_playing: bool) -> None:
        """Place a note where it is heard, or when paused at the cursor, which then steps on."""
        state, last = self._state, self._last
        is_pair = last and (last.kat, last.right) == (strike.kat, not strike.right)
        if is_pair and now_s - self._last_s <= _BOTH_HANDS_S:
            state.place(hit_kind(kat=strike.kat, big=True), self.tick_ms)
            return
        self.tick_ms = state.snapped(strike.time_ms if is_playing else state.cursor_ms)
        state.place(hit_kind(kat=strike.kat, big=False), self.tick_ms)
        self._last, self._last_s = strike, now_s
        if not is_playing:
            state.seek(self.tick_ms)
            state.step(1)
