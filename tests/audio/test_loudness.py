import numpy as np
import psutil
import pytest

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.loudness import measure_loudness


def sine(peak_db, seconds):
    wave = 10 ** (peak_db / 20) * np.sin(
        2 * np.pi * 1000 * np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE
    )
    return np.stack((wave, wave), axis=1).astype(np.float32)


def test_a_1_khz_sine_reads_as_its_peak_level_however_it_is_cut():
    loudness = measure_loudness(np.array_split(sine(-23, 5), 61))
    assert loudness.lufs == pytest.approx(-23, abs=0.1)
    assert loudness.frames == 5 * SAMPLE_RATE


def test_quiet_stretches_do_not_count():
    blocks = [sine(-40, 5), sine(-23, 20), np.zeros((SAMPLE_RATE, 2), np.float32)]
    assert measure_loudness(blocks).lufs == pytest.approx(-23, abs=0.1)


def test_the_gain_reaches_the_target_but_never_clips():
    quiet = sine(-36, 2)
    assert measure_loudness([quiet]).gain_to(-16) == pytest.approx(10, rel=0.02)
    quiet[100] = 0.5
    assert measure_loudness([quiet]).gain_to(-16) == pytest.approx(2)


@pytest.mark.parametrize("samples", [np.zeros((SAMPLE_RATE, 2), np.float32), sine(-23, 0.3)])
def test_silence_and_a_clip_shorter_than_one_window_read_as_the_absolute_gate(samples):
    assert measure_loudness([samples]) == (-70, samples.max(), len(samples))


def test_no_file_stays_open():
    measure_loudness([sine(-23, 1)])
    before = psutil.Process().num_fds()
    for _ in range(3):
        measure_loudness([sine(-23, 1)])
    assert psutil.Process().num_fds() <= before
