from inkbeat.chart.criteria import smallest_gap_beats, swell_hits
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind, Note


def test_the_smallest_gap_halves_by_90_bpm_and_doubles_from_240():
    gaps = [smallest_gap_beats(Level.EASY, bpm) for bpm in (45, 90, 91, 239, 240, 480)]
    assert gaps == [1 / 8, 1 / 4, 1 / 2, 1 / 2, 1, 2]


def test_a_swell_needs_its_own_hits_or_else_osus():
    swell = Note(0, Kind.SWELL, 2000)
    assert [swell_hits(swell, od) for od in (0, 5, 10)] == [9, 16, 24]
    assert swell_hits(swell._replace(hits=3), 5) == 3
