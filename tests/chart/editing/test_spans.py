from inkbeat.chart.editing.spans import joined
from inkbeat.chart.notes import Span


def test_spans_that_overlap_nest_or_all_but_touch_are_joined():
    spans = [Span(500, 600), Span(0, 300), Span(100, 200), Span(301, 400), Span(550, 700)]
    assert joined(spans) == (Span(0, 400), Span(500, 700))
    assert joined([]) == ()
