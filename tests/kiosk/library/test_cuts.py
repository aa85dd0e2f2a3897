import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.library import SongSection
from inkbeat.kiosk.library.bars import bar_lines_ms
from inkbeat.kiosk.library.cuts import choose_booth_cut, choose_preview


def test_sections_follow_the_music_and_the_fullest_is_the_chorus():
    from inkbeat.kiosk.library.sections import RATE, find_sections

    time_s = np.arange(16 * RATE) / RATE
    verse = 0.2 * np.sin(2 * np.pi * 220 * time_s)
    chorus = 0.2 * np.sin(2 * np.pi * 330 * time_s) + np.random.default_rng(0).normal(
        0, 0.1, len(time_s)
    )
    blocks = [part.astype(np.float32) for part in (verse, chorus, verse)]
    sections, found = find_sections(blocks, bar_lines_ms(Timing.steady(120), 48_000))
    assert sections == ((0, 16_000, "A"), (16_000, 32_000, "B"), (32_000, 48_000, "A"))
    assert found == (16_000, 32_000)


@given(
    bpm=st.floats(60, 300),
    downbeat_ms=st.floats(-2000, 5000),
    duration_ms=st.floats(90_000, 300_000),
    place=st.floats(0.05, 0.7),
)
def test_the_booth_cut_is_a_minute_between_bar_lines_around_the_chorus(
    bpm, downbeat_ms, duration_ms, place
):
    timing = Timing.steady(bpm, downbeat_ms)
    lines_ms = bar_lines_ms(timing, duration_ms)
    chorus = Span(place * duration_ms, place * duration_ms + 20_000)
    cut = choose_booth_cut(
        lines_ms, np.ones(len(lines_ms) - 1), [SongSection(*chorus, "B")], chorus
    )
    assert 52_000 <= cut.end_ms - cut.start_ms <= 68_000
    assert cut.start_ms <= chorus.start_ms + 2000 and cut.end_ms >= chorus.end_ms - 2000
    for edge_ms in cut:
        assert any(True for _ in timing.bar_lines(edge_ms - 1, edge_ms + 1))


def test_a_short_song_is_cut_only_of_its_silence():
    lines_ms = bar_lines_ms(Timing.steady(120), 10_000)
    cut = choose_booth_cut(lines_ms, np.array([0, 1, 1, 1, 0.0]), [], Span(0, 4000))
    assert cut == (2000, 8000)
    assert choose_preview(9000, 10_000) == (0, 10_000)


def test_the_cut_keeps_to_the_part_of_a_song_that_its_charts_cover():
    lines_ms = bar_lines_ms(Timing.steady(120), 200_000)
    cut = choose_booth_cut(lines_ms, np.ones(100), [], Span(150_000, 170_000), Span(4500, 89_000))
    assert 4000 <= cut.start_ms == cut.end_ms - 60_000 <= 30_000


@pytest.mark.parametrize("bpm", [0.001, 1e9])
def test_a_gimmick_tempo_gives_a_bounded_number_of_bars(bpm):
    assert 2 <= len(bar_lines_ms(Timing.steady(bpm), 60_000)) <= 121
