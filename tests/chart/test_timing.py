from inkbeat.chart.timing import Tempo, Timing

TIMING = Timing((Tempo(100, 120), Tempo(2900, 60, 3)))


def test_the_first_tempo_reaches_back_and_the_next_starts_on_time():
    assert [TIMING.tempo_at(time_ms).bpm for time_ms in (-999, 2899, 2900)] == [120, 120, 60]


def test_a_new_tempo_starts_a_new_bar():
    assert list(TIMING.bar_lines(-2000, 6000)) == [-1900, 100, 2100, 2900, 5900]
    assert TIMING.tempos[0].bar_line_before(99) == -1900


def test_ticks_include_their_start_and_not_their_end():
    ticks = [(tick.time_ms, tick.beat_in_bar) for tick in TIMING.ticks(2600, 3900, 2)]
    assert ticks == [(2600, 1), (2850, 1.5), (2900, 0), (3400, 0.5)]


def test_snapping_takes_the_nearest_tick_or_tempo_change():
    assert [TIMING.snap(time_ms, 1) for time_ms in (-300, 340, 2800, 3500)] == [
        -400,
        100,
        2900,
        3900,
    ]
