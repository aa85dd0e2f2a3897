"""The lane: ticks, waveform, notes and what is marked on them."""

import math
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from inkbeat.canvas.render.sheet import ink_on, sheet_colour
from inkbeat.chart.editing.desk import DIVISORS, Desk
from inkbeat.chart.editing.rows import KINDS, SAME_MS, Author
from inkbeat.chart.notes import Kind, Span
from inkbeat.chart.rules import Violation
from inkbeat.ink import GOLD, Rgb
from inkbeat.kiosk.library.song import ENVELOPE_STEP_MS
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.editor import symbols
from inkbeat.screens.editor.layout import Layout, View, note_size
from inkbeat.screens.geometry import Box, ease_out
from inkbeat.screens.taiko.notes import CODES, draw_notes
from inkbeat.screens.theme import BODY, Theme, mix

NOTE_CODES = np.array([CODES[kind] for kind in KINDS])
PARTNER_INK = 4
_CLOSEST_TICKS = 11.0
_MOST_TICKS = 300
_FEW_NOTES, _MOST_NOTES = 32, 800
_WAVE_STEP = 6.0
_BLOOM_S, _SWEEP_S = 0.3, 0.6
# The height of a tick by the part of the beat that it falls on, and its ink: as in osu!'s editor,
# halves are red, quarters blue, triplets purple and eighths gold.
_TICK_HEIGHTS = {1: 48, 2: 36, 3: 32, 4: 26, 6: 22, 8: 18, 12: 14, 16: 12}
_TICK_INKS = {2: 9, 3: 4, 4: 0, 6: 4, 12: 4}


class Timeline:
    """Paints one frame of the lane, from the back to the front."""

    def __init__(self, painter: Painter, theme: Theme, layout: Layout, view: View, desk: Desk):
        self._painter, self._theme, self._layout = painter, theme, layout
        self._view, self._desk, self._lane = view, desk, layout.lane
        self._span, self._paper = view.span, sheet_colour(theme.name)
        beat_ms = desk.document.frame.timing.tempo_at(view.at_ms).beat_ms
        self._beat_units = beat_ms * view.units_per_ms
        gaps_ms = np.diff(desk.document.rows["time_ms"])
        gap_ms = float(np.median(gaps_ms)) if len(gaps_ms) > _FEW_NOTES else math.inf
        self._size = note_size(self._beat_units, gap_ms * view.units_per_ms)

    def ground(self, region: Span | None, written: tuple[Span, ...]) -> None:
        theme, desk, lane, paper = self._theme, self._desk, self._lane, self._paper
        self._band(desk.song, lane, paper)
        for span in desk.document.frame.kiai:
            self._band(span, lane, mix(paper, GOLD, 0.05 if theme.name == "dark" else 0.11))
        if marked := desk.selection or region:
            self._band(marked, lane, mix(paper, self._mark_colour(), 0.13))
        for y in (lane.y, self._layout.wave.y, lane.bottom - 2):
            self._painter.fill(lane._replace(y=y, height=2), theme.rule)
        for span in desk.document.frame.kiai:
            self._band(span, lane._replace(height=6), GOLD)
        for span in written:
            self._band(span, lane._replace(y=lane.bottom - 6, height=6), theme.text)

    def wave(self, envelope: NDArray[np.float32]) -> None:
        """Each bar stands for a fixed stretch of the song, so that none shimmers in scrolling."""
        view, box = self._view, self._layout.wave
        steps = max(round(_WAVE_STEP / view.units_per_ms / ENVELOPE_STEP_MS), 1)
        first = max(int(self._span.start_ms / ENVELOPE_STEP_MS / steps), 0)
        end = min(int(self._span.end_ms / ENVELOPE_STEP_MS / steps) + 1, len(envelope) // steps)
        if end > first:
            peaks = envelope[first * steps : end * steps].reshape(-1, steps).max(axis=1)
            x = view.x((np.arange(first, end) + 0.5) * steps * ENVELOPE_STEP_MS)
            colour = mix(self._paper, self._theme.text, 0.3)
            self._painter.many(x, box.centre[1] - 1, 3, 2 + (box.height - 22) * peaks, colour)

    def ticks(self, divisor: int) -> None:
        painter, theme, view, layout = self._painter, self._theme, self._view, self._layout
        timing = self._desk.document.frame.timing
        roomy = [
            each
            for each in DIVISORS
            if divisor % each == 0 and self._beat_units / each >= _CLOSEST_TICKS
        ]
        divisor = max(roomy, default=1)
        from_ms, to_ms = max(self._span.start_ms, 0), min(self._span.end_ms, self._desk.song.end_ms)
        ticks = list(islice(timing.ticks(from_ms, to_ms, divisor), _MOST_TICKS))
        if not ticks:
            return
        x = view.x(np.array([tick.time_ms for tick in ticks]))
        parts = [
            divisor // math.gcd(round(tick.beat_in_bar * divisor) % divisor, divisor)
            for tick in ticks
        ]
        colours = {part: ink_on(theme.name, ink) for part, ink in _TICK_INKS.items()}
        colours |= {1: theme.text, 8: GOLD, 16: theme.muted}
        heights = np.array([_TICK_HEIGHTS[part] for part in parts])
        bars = list(islice(timing.bar_lines(from_ms, to_ms), _MOST_TICKS // 4))
        for bar_ms in bars:
            line = Box(view.x(bar_ms) - 1.5, self._lane.y, 3, layout.notes.height)
            painter.fill(line, theme.rule)
        widths = np.where(heights == _TICK_HEIGHTS[1], 5, 4)
        painter.many(x, layout.wave.y - heights / 2, widths, heights, [colours[p] for p in parts])
        painter.many(view.x(np.array(bars)), layout.wave.y - 36, 7, 72, theme.text)
        dots = np.minimum(heights, self._size) / 4
        painter.many(x, layout.note_y, dots, dots, theme.rule, radius=20)
        first = np.searchsorted([each.time_ms for each in timing.tempos], from_ms)
        for tempo in timing.tempos[first : first + 4]:
            if (at := view.x(tempo.time_ms)) < self._lane.right - 190 and len(timing.tempos) > 1:
                label = f"{round(tempo.bpm, 2):g} BPM"
                painter.text(label, at + 12, self._lane.y + 32, BODY, theme.muted, align="left")

    def notes(self, since_proposal_s: float, is_playing: bool) -> None:
        """Proposed notes bloom from left to right, and each note swells as it is heard."""
        rows, view, size = self._desk.document.rows, self._view, self._size
        margin_ms = size / view.units_per_ms
        end = rows["time_ms"].searchsorted(self._span.end_ms + margin_ms)
        shown = np.flatnonzero(rows["last_ms"][:end] >= self._span.start_ms - margin_ms)
        rows = rows.take(shown[:_MOST_NOTES])
        x, proposed = view.x(rows["time_ms"]), rows["author"] == Author.PROPOSED
        age_s = since_proposal_s - _SWEEP_S * (x - self._lane.x) / self._lane.width
        bloom = np.where(proposed, 1 - (1 - np.clip(age_s / _BLOOM_S, 0, 1)) ** 3, 1.0)
        heard_ms = self._desk.cursor_ms - rows["time_ms"] + SAME_MS
        swell = 0.22 * is_playing * (heard_ms >= 0) * np.exp(-np.abs(heard_ms) / 110)
        draw_notes(
            self._painter,
            self._theme,
            NOTE_CODES[rows["kind"]],
            x,
            self._layout.note_y,
            size * (0.4 + 0.6 * bloom + swell),
            end_x=view.x(rows["last_ms"]),
            alpha=bloom,
            proposed=proposed,
            seeds=rows["time_ms"],
        )

    def ripple(self, time_ms: float, age_s: float) -> None:
        """Answer an edit with a ring that spreads from its note."""
        if age_s < _BLOOM_S and self._span.start_ms < time_ms < self._span.end_ms:
            spread = ease_out(age_s / _BLOOM_S)
            place = (self._view.x(time_ms), self._layout.note_y, self._size * (0.6 + 0.5 * spread))
            self._painter.circle(*place, self._theme.text, 0.4 * (1 - spread), stroke=4)

    def aim(self, span: Span, progress: float) -> None:
        painter, tool, y = self._painter, self._desk.tool, self._layout.note_y
        x, end_x = self._view.x(span.start_ms), self._view.x(span.end_ms)
        painter.many([x], y + 84, 3, 168, self._theme.muted, 0.6)
        if isinstance(tool, Kind):
            alpha = 0.35 + 0.55 * progress
            draw_notes(
                painter, self._theme, CODES[tool], x, y, self._size, end_x=end_x, alpha=alpha
            )
        elif tool == "erase":
            painter.circle(x, y, 0.8 * self._size, self._theme.text, 0.6, stroke=4)

    def faults(self, faults: list[Violation]) -> None:
        theme, last_x = self._theme, -math.inf
        for fault in faults:
            x = self._view.x(fault.time_ms)
            if max(self._lane.x + 18, last_x + 30) < x < self._lane.right - 18:
                colour, last_x = theme.text if fault.bold else theme.muted, x
                icon = symbols.RULE if fault.bold else symbols.GUIDANCE
                self._painter.icon(icon, x, self._lane.y + 42, 34, colour)

    def finish(self) -> None:
        """Trim what overhangs the lane."""
        painter, theme, lane = self._painter, self._theme, self._lane
        for x in (0, lane.right):
            painter.fill(Box(x, lane.y, lane.x, lane.height), theme.ground)
        for x in (lane.x, lane.right - 2):
            painter.fill(lane._replace(x=x, width=2), theme.rule)

    def cursor(self, region: Span | None) -> None:
        """Paint the cursor, and the two ends of the selection or the region."""
        painter, theme, lane = self._painter, self._theme, self._lane
        for x in map(self._view.x, self._desk.selection or region or ()):
            if lane.x < x < lane.right:
                painter.fill(lane._replace(x=x - 2, width=4), self._mark_colour())
        x = self._view.x(self._view.at_ms)
        painter.many([x], lane.centre[1], 4, lane.height + 16, theme.text, radius=2)
        painter.circle(x, lane.y - 6, 9, theme.text)

    def _mark_colour(self) -> Rgb:
        return self._theme.muted if self._desk.selection else ink_on(self._theme.name, PARTNER_INK)

    def _band(self, span: Span, box: Box, colour: Rgb) -> None:
        if span.start_ms < self._span.end_ms and span.end_ms > self._span.start_ms:
            left = max(self._view.x(span.start_ms), box.x)
            right = min(self._view.x(span.end_ms), box.right)
            self._painter.fill(Box(left, box.y, right - left, box.height), colour)
