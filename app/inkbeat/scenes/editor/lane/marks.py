"""What lies over the lane and may change in any frame: the cursor, the aim and the rule marks."""

import math
from bisect import bisect_left

from inkbeat.chart.editing.edits import note_near
from inkbeat.chart.editing.note_array import HIT_KINDS, SAME_MS
from inkbeat.chart.editing.rule_checker import RuleChecker
from inkbeat.chart.notes import Kind, Span
from inkbeat.scenes.editor import symbols
from inkbeat.scenes.editor.lane.timeline import BLOOM_S, Timeline
from inkbeat.scenes.taiko.notes import KIND_CODES, draw_notes
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import BODY

_SWELL_MS = 110.0
_FAULT_PITCH = 34
_TEMPO_ROOM = 200


def draw_written(lane: Timeline, written: tuple[Span, ...]) -> None:
    line, seen = lane.layout.lane._replace(y=lane.layout.lane.bottom - 6, height=6), lane.view.span
    first, end = (bisect_left(written, (time_ms,)) for time_ms in seen)
    for span in written[max(first - 1, 0) : end]:
        lane.band(span, line, lane.theme.text)


def draw_tempos(lane: Timeline) -> None:
    """Name the tempo where it changes, as far as the names fit."""
    tempos, view, box = lane.desk.document.frame.timing.tempos, lane.view, lane.layout.lane
    x = box.x
    while len(tempos) > 1 and (index := bisect_left(tempos, (view.time_ms(x),))) < len(tempos):
        x = view.x(tempos[index].time_ms) + 12
        if x > box.right - _TEMPO_ROOM:
            return
        label, y = f"{round(tempos[index].bpm, 2):g} BPM", lane.layout.wave.y - 84
        lane.painter.text(label, x, y, BODY, lane.theme.muted, align="left")
        x += _TEMPO_ROOM


def draw_ripple(lane: Timeline, time_ms: float, age_s: float) -> None:
    """Answer an edit with a ring that spreads from its note."""
    if (
        age_s < BLOOM_S
        and lane.layout.lane.x < (x := lane.view.x(time_ms)) < lane.layout.lane.right
    ):
        spread = ease_out(age_s / BLOOM_S)
        place = (x, lane.layout.note_y, lane.size * (0.6 + 0.5 * spread))
        lane.painter.circle(*place, lane.theme.text, 0.4 * (1 - spread), stroke=4)


def draw_cursor(lane: Timeline) -> None:
    """Paint the cursor, faintly where it crosses the notes, and the ends of what is marked."""
    painter, ink, box = lane.painter, lane.theme.text, lane.layout.lane
    top, bottom = lane.layout.note_y - 0.8 * lane.size, lane.layout.note_y + 0.8 * lane.size
    lines = [(lane.view.cursor_x, ink)]
    if marked := lane.marked:
        lines = [(lane.view.x(time_ms), marked.colour) for time_ms in marked.span] + lines
    for x, colour in lines:
        if box.x < x < box.right:
            painter.fill(Box(x - 2, box.y, 4, top - box.y), colour)
            painter.fill(Box(x - 2, top, 4, bottom - top), colour, 0.14)
            painter.fill(Box(x - 2, bottom, 4, box.bottom - bottom), colour)
    painter.circle(lane.view.cursor_x, box.y - 4, 9, ink)


def draw_heard(lane: Timeline) -> None:
    """The note that has just been heard swells."""
    document, now_ms = lane.desk.document, lane.desk.cursor_ms + SAME_MS
    if end := int(document.times_ms.searchsorted(now_ms)):
        row, age_ms = document.rows[end - 1 : end], now_ms - document.times_ms[end - 1]
        if age_ms < 3 * _SWELL_MS and row["kind"][0] < HIT_KINDS:
            lane.notes(row, 1 + 0.22 * math.exp(-age_ms / _SWELL_MS))


def draw_aim(lane: Timeline, span: Span, progress: float) -> None:
    painter, theme, tool, y = lane.painter, lane.theme, lane.desk.tool, lane.layout.note_y
    x, end_x = lane.view.x(span.start_ms), lane.view.x(span.end_ms)
    top = y + 0.8 * lane.size
    painter.fill(Box(x - 1.5, top, 3, lane.layout.wave.y - top), theme.muted, 0.6)
    # Over a note, a pale one would only muddy its colour.
    is_taken = x == end_x and note_near(lane.desk.document, span.start_ms) is not None
    if isinstance(tool, Kind) and not is_taken:
        alpha = 0.35 + 0.55 * progress
        draw_notes(painter, theme, KIND_CODES[tool], x, y, lane.size, end_x=end_x, alpha=alpha)
    elif tool != "select":
        painter.circle(x, y, 0.8 * lane.size, theme.text, 0.6, stroke=4)


def draw_faults(lane: Timeline, faults: RuleChecker) -> None:
    """Mark the first fault in each cell of a grid that scrolls with the song."""
    view, theme, box, found = lane.view, lane.theme, lane.layout.lane, faults.found
    cell_ms = _FAULT_PITCH / view.units_per_ms
    from_ms, last_x = view.time_ms(box.x) // cell_ms * cell_ms, -math.inf
    while (index := bisect_left(found, (from_ms,))) < len(found):
        fault = found[index]
        if (x := view.x(fault.time_ms)) > box.right - 18:
            return
        if x > max(box.x + 18, last_x + 0.8 * _FAULT_PITCH):
            icon = symbols.RULE if fault.bold else symbols.GUIDANCE
            lane.painter.icon(icon, x, box.y + 36, 28, theme.text if fault.bold else theme.muted)
            last_x = x
        from_ms = max(fault.time_ms // cell_ms * cell_ms, from_ms) + cell_ms


def draw_sides(lane: Timeline) -> None:
    """Trim what overhangs the lane."""
    painter, theme, box = lane.painter, lane.theme, lane.layout.lane
    for x in (0, box.right):
        painter.fill(Box(x, box.y - 2, box.x, box.height + 4), theme.background)
    for x in (box.x, box.right - 2):
        painter.fill(box._replace(x=x, width=2), theme.outline)
