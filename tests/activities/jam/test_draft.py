import pytest

from inkbeat.activities.jam.draft import opening_of
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.mel import FRAME_MS

CUT = Span(1000, 61_000)


@pytest.mark.parametrize("bpm", [60, 88, 126, 200])
@pytest.mark.parametrize("from_ms", [0, 5000, 59_000])
def test_the_opening_is_whole_bars_that_cross_the_threshold_and_leave_enough_to_write(bpm, from_ms):
    timing = Timing.steady(bpm, 1000)
    start_ms, end_ms = opening_of(timing, CUT, from_ms, 1024)
    assert int((end_ms - start_ms) / FRAME_MS) > 1024
    assert CUT.start_ms <= start_ms < end_ms <= CUT.end_ms - 18_000
    for edge_ms in (start_ms, end_ms):
        assert timing.tempos[0].bar_line_before(edge_ms) == pytest.approx(edge_ms)


@pytest.mark.parametrize(("cut", "delta"), [(Span(0, 8000), 1024), (Span(0, 60_000), 4096)])
def test_a_short_song_or_a_high_threshold_leaves_half_to_the_partner(cut, delta):
    assert opening_of(Timing.steady(120), cut, 0, delta) == (0, cut.end_ms / 2)
