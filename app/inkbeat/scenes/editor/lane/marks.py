"""What is drawn over the lane's tiles in every frame: the cursor, the aim and the rule marks."""

import math
from bisect import bisect_left

from inkbeat.chart.editing.edits import note_near
from inkbeat.chart.editing.note_array import HIT_KINDS, SAME_MS
from inkbeat.chart.editing.rule_checker import RuleChecker
from inkbeat.chart.notes import Kind, Span
from inkbeat.scenes.editor import symbols
from inkbeat.scenes.editor.lane.drawing import GROW_S, LaneDrawing
from inkbeat.scenes.taiko.notes import KIND_CODES, draw_notes
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import BODY

_PULSE_MS = 110.0
_MARK_PITCH = 34
_TEMPO_WIDTH = 200


def draw_written(lane: LaneDrawing, written: tuple[Span, ...]) -> None:
    line = lane.layout.lane._replace(y=lane.layout.lane.bottom - 6, height=6)
    first, end = (bisect_left(written, (time_ms,)) for time_ms in lane.viewport.span)
    for span in written[max(first - 1, 0) : end]:
        lane.band(span, line, lane.theme.text)


def draw_tempos(lane: LaneDrawing) -> None:
    """Label each tempo change with its BPM, as far as the labels fit."""
    tempos, viewport = lane.state.document.header.timing.tempos, lane.viewport
    box = lane.layout.lane
    x = box.x
    while len(tempos) > 1 and (index := bisect_left(tempos, (viewport.time_ms(x),))) < len(tempos):
        x = viewport.x(tempos[index].time_ms) + 12
        if x > box.right - _TEMPO_WIDTH:
            return
        label, y = f"{round(tempos[index].bpm, 2):g} BPM", lane.layout.wave.y - 84
        lane.painter.text(label, x, y, BODY, lane.theme.muted, align="left")
        x += _TEMPO_WIDTH


def draw_ripple(lane: LaneDrawing, time_ms: float, age_s: float) -> None:
    """Mark an edit with a ring that spreads from its note."""
    box = lane.layout.lane
    if age_s < GROW_S and box.x < (x := lane.viewport.x(time_ms)) < box.right:
        spread = ease_out(age_s / GROW_S)
        place = (x, lane.layout.note_y, lane.size * (0.6 + 0.5 * spread))
        lane.painter.circle(*place, lane.theme.text, 0.4 * (1 - spread), stroke=4)


def draw_cursor(lane: LaneDrawing) -> None:
    """Paint the cursor, faintly where it crosses the notes, and the ends of what is marked."""
    painter, ink, box = lane.painter, lane.theme.text, lane.layout.lane
    top, bottom = lane.layout.note_y - 0.8 * lane.size, lane.layout.note_y + 0.8 * lane.size
    lines = [(lane.viewport.cursor_x, ink)]
    if marked := lane.marked:
        lines = [(lane.viewport.x(time_ms), marked.colour) for time_ms in marked.span] + lines
    for x, colour in lines:
        if box.x < x < box.right:
            painter.fill(Box(x - 2, box.y, 4, top - box.y), colour)
            painter.fill(Box(x - 2, top, 4, bottom - top), colour, 0.14)
            painter.fill(Box(x - 2, bottom, 4, box.bottom - bottom), colour)
    painter.circle(lane.viewport.cursor_x, box.y - 4, 9, ink)


def draw_played(lane: LaneDrawing) -> None:
    """Enlarge the note that has just been played, for a moment."""
    document, now_ms = lane.state.document, lane.state.cursor_ms + SAME_MS
    if end := int(document.times_ms.searchsorted(now_ms)):
        row, age_ms = document.array[end - 1 : end], now_ms - document.times_ms[end - 1]
        if age_ms < 3 * _PULSE_MS and row["kind"][0] < HIT_KINDS:
            lane.notes(row, 1 + 0.22 * math.exp(-age_ms / _PULSE_MS))


def draw_aim(lane: LaneDrawing, span: Span, progress: float) -> None:
    painter, theme, tool, y = lane.painter, lane.theme, lane.state.tool, lane.layout.note_y
    x, end_x = lane.viewport.x(span.start_ms), lane.viewport.x(span.end_ms)
    top = y + 0.8 * lane.size
    painter.fill(Box(x - 1.5, top, 3, lane.layout.wave.y - top), theme.muted, 0.6)
    # Over a note, a pale one would only muddy its colour.
    is_taken = x == end_x and note_near(lane.state.document, span.start_ms) is not None
    if isinstance(tool, Kind) and not is_taken:
        alpha = 0.35 + 0.55 * progress
        draw_notes(painter, theme, KIND_CODES[tool], x, y, lane.size, end_x=end_x, alpha=alpha)
    elif tool != "select":
        painter.circle(x, y, 0.8 * lane.size, theme.text, 0.6, stroke=4)


def draw_violations(lane: LaneDrawing, checker: RuleChecker) -> None:
    """Mark the first violation in each cell of a grid that scrolls with the song."""
    viewport, theme, box, found = lane.viewport, lane.theme, lane.layout.lane, checker.found
    cell_ms = _MARK_PITCH / viewport.units_per_ms
    from_ms, last_x = viewport.time_ms(box.x) // cell_ms * cell_ms, -math.inf
    while (index := bisect_left(found, (from_ms,))) < len(found):
        violation = found[index]
        if (x := viewport.x(violation.time_ms)) > box.right - 18:
            return
        if x > max(box.x + 18, last_x + 0.8 * _MARK_PITCH):
            icon = symbols.RULE if violation.bold else symbols.GUIDANCE
            colour = theme.text if violation.bold else theme.muted
            lane.painter.icon(icon, x, box.y + 36, 28, colour)
            last_x = x
        from_ms = max(violation.time_ms // cell_ms * cell_ms, from_ms) + cell_ms


def draw_sides(lane: LaneDrawing) -> None:
    """Cover what overhangs the lane, and draw its ends."""
    painter, theme, box = lane.painter, lane.theme, lane.layout.lane
    for x in (0, box.right):
        painter.fill(Box(x, box.y - 2, box.x, box.height + 4), theme.background)
    for x in (box.x, box.right - 2):
        painter.fill(box._replace(x=x, width=2), theme.outline)
