"""Union, difference and clipping of time spans."""

from collections.abc import Iterable

from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.notes import Span
from inkbeat.scalars import clamp


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Return their union, as spans in order of which none touch."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start_ms <= result[-1].end_ms + SAME_MS:
            result[-1] = Span(result[-1].start_ms, max(result[-1].end_ms, span.end_ms))
        else:
            result.append(span)
    return tuple(result)


def hull(spans: Iterable[Span]) -> Span:
    """Return the shortest span that holds them all. That of none is empty, at time 0."""
    times_ms = [time_ms for span in spans for time_ms in span] or [0.0]
    return Span(min(times_ms), max(times_ms))


def without(spans: Iterable[Span], hole: Span) -> tuple[Span, ...]:
    parts = (
        part
        for start_ms, end_ms in spans
        for part in (
            Span(start_ms, min(end_ms, hole.start_ms)),
            Span(max(start_ms, hole.end_ms), end_ms),
        )
    )
    return tuple(part for part in parts if part.end_ms - part.start_ms > SAME_MS)


def within(span: Span, bounds: Span) -> Span:
    """Return the part of `span` inside `bounds`, which is empty if there is none."""
    return Span(clamp(span.start_ms, *bounds), clamp(span.end_ms, *bounds))
