from dataclasses import replace

import numpy as np
import pytest

from inkbeat.errors import InputError
from inkbeat.partner.mel import RATE_HZ, frame_of
from inkbeat.partner.model_file import shipped_model
from inkbeat.partner.song_analysis import (
    ONSET,
    SongAnalysis,
    analyse_audio,
    analysis_version,
)
from inkbeat_export.grid.synthesis import steady_beats, synthesise

BEATS_MS = steady_beats(150, 500, 30_000)


@pytest.fixture(scope="module")
def analysis():
    return analyse_audio(np.array_split(synthesise(BEATS_MS, 1), 23))


def test_the_tempo_and_length_are_found(analysis):
    assert analysis.grid.timing.tempos[0].bpm in (75, 150, 300)
    assert analysis.duration_ms == pytest.approx(23 * len(analysis.evidence), abs=23)


def test_evidence_is_stronger_on_the_beats_than_just_after_them(analysis):
    on, off = (frame_of(BEATS_MS[:-1] + late_ms).round().astype(int) for late_ms in (0, 50))
    assert np.mean(analysis.evidence[on, ONSET] > analysis.evidence[off, ONSET]) > 0.85


def test_a_saved_analysis_loads_as_it_was(analysis, tmp_path):
    analysis.save(tmp_path / "song.npz")
    np.testing.assert_equal(vars(SongAnalysis.load(tmp_path / "song.npz")), vars(analysis))


def test_another_listener_outdates_an_analysis(analysis, tmp_path):
    replace(analysis, listener_id="retrained").save(tmp_path / "song.npz")
    assert shipped_model().listener_id in analysis_version()
    with pytest.raises(InputError, match="another model"):
        SongAnalysis.load(tmp_path / "song.npz")


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([np.zeros(5 * RATE_HZ, np.float32)], "silent"),
        ([np.ones(RATE_HZ, np.float32)], "too short"),
        ([], "too short"),
    ],
)
def test_audio_with_nothing_to_chart_is_refused(blocks, cause):
    with pytest.raises(InputError, match=cause):
        analyse_audio(blocks)
