import numpy as np
import pytest

from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing
from inkbeat.partner.writing.figures import DON, EMPTY, FIGURES, KAT
from inkbeat.partner.writing.pulses import Pulses

PULSES = Pulses.of(Timing.steady(125), 4800)


@pytest.mark.parametrize("bpm", [37.5, 75, 150, 300])
def test_the_octave_of_a_tempo_does_not_change_the_pulses(bpm):
    pulses = Pulses.of(Timing.steady(bpm, 100), 2000)
    np.testing.assert_allclose(pulses.start_ms, [-300, 100, 500, 900, 1300, 1700])
    assert pulses.place[1] == 0


def test_a_new_tempo_cuts_the_pulse_before_it_and_starts_a_bar():
    pulses = Pulses.of(Timing((Tempo(0, 120), Tempo(700, 200, 3))), 1900)
    np.testing.assert_allclose(pulses.end_ms, [500, 700, 1000, 1300, 1600, 1900])
    assert pulses.place.tolist() == [0, 1, 0, 1, 2, 0]


def test_straight_and_triplet_notes_become_figures():
    straight = [Note(-1, Kind.DON), Note(120, Kind.DON), Note(241, Kind.BIG_KAT)]
    encoded = PULSES.encode([*straight, Note(480, Kind.KAT), Note(800, Kind.DON)])
    assert FIGURES[encoded.figures[0]].tolist() == [DON, DON, 0, KAT, 0, 0, 0]
    assert FIGURES[encoded.figures[1]].tolist() == [KAT, 0, 0, 0, DON, 0, 0]
    assert np.argwhere(encoded.big).tolist() == [[0, 3]]


def test_notes_between_ticks_or_beyond_the_song_are_left_out():
    encoded = PULSES.encode([Note(-960, Kind.DON), Note(60, Kind.DON), Note(9600, Kind.DON)])
    assert (encoded.figures == EMPTY).all()


def test_holds_cover_their_pulses():
    encoded = PULSES.encode([Note(0, Kind.ROLL, 960), Note(1920, Kind.SWELL, 2400)])
    assert np.flatnonzero(encoded.held[:, 0]).tolist() == [0, 1, 4]
    assert np.flatnonzero(encoded.held[:, 1]).tolist() == [4]


def test_spans_survive_a_round_trip():
    spans = (Span(0, 960), Span(2400, 4800))
    assert PULSES.spans(PULSES.within(spans)) == spans
