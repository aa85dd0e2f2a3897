import numpy as np
import pytest

RATE_HZ = 32_000


@pytest.fixture
def beats_of():
    """Beat times from (bpm, count) pairs, played one after another."""

    def beats(*parts, start_ms=500.0):
        gaps_ms = np.concatenate([np.full(count, 60_000 / bpm) for bpm, count in parts])
        return start_ms + np.concatenate([[0], np.cumsum(gaps_ms)])

    return beats


@pytest.fixture
def clicks():
    def play(times_ms):
        samples = np.zeros(int(times_ms[-1] * RATE_HZ / 1000) + RATE_HZ, np.float32)
        steps = np.arange(1600)
        for time_ms in times_ms:
            samples[round(time_ms * RATE_HZ / 1000) :][:1600] += np.sin(steps / 5) * 0.997**steps
        return samples

    return play
