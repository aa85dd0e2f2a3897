import numpy as np
import pytest
import soundfile

from inkbeat.chart.notes import Kind
from inkbeat.errors import InputError
from inkbeat.partner.model_file import shipped_model
from inkbeat_export.data.fitting import MIN_STEADY_CONFIDENCE, snapped
from inkbeat_export.data.folders import read_songs
from inkbeat_export.grid.synthesis import steady_beats, synthesise

FRAMES = 1500


def read(*folders, warn=pytest.fail):
    return read_songs(folders, shipped_model().mel_filters, warn)


def tja(title, bar="1020102210201120"):
    return f"TITLE:{title}\nWAVE:song.wav\nBPM:120\nCOURSE:Oni\n#START\n{bar},\n{bar},\n#END\n"


@pytest.fixture
def corpus(tmp_path):
    """One song at 150 BPM, whose frame n holds the number n, stored as TaikoNation stores it."""
    labels = np.zeros(FRAMES - 50, int)
    for sixteenth, label in {0: 3, 4: 2, 6: 1, 7: 1, 8: 1, 12: 2}.items():
        labels[np.round(np.arange(900 + 100 * sixteenth, 30_000, 1600) / 23).astype(int)] = label
    labels[-40:-20] = 6
    chunks = sorted(range(1, FRAMES + 1), key=lambda chunk: f"{chunk}.wav")
    for folder, name, rows in (
        ("input_songs", "12 Band - Song Input.npy", np.outer(chunks, np.ones(80, np.float16))),
        ("input_charts_nr", "12_Song_Oni.npy", np.eye(7, dtype=np.uint8)[labels]),
        ("input_charts_nr", "123_Unpaired.npy", np.eye(7)),
    ):
        (tmp_path / folder).mkdir(exist_ok=True)
        np.save(tmp_path / folder / name, rows)
    return tmp_path


def test_corpus_rows_are_put_back_in_time_order(corpus):
    (song,) = read(corpus)
    assert song.mel[:, 0].tolist() == list(range(1, FRAMES + 1))
    assert len(song.labels) == FRAMES
    assert song.hardest.notes[-1].kind is Kind.SWELL


def test_a_corpus_chart_gets_its_tempo_and_bar_lines_from_its_notes(corpus):
    (song,) = read(corpus)
    assert song.grid.confidence > MIN_STEADY_CONFIDENCE
    assert song.grid.timing.tempos[0].bpm == pytest.approx(150, abs=0.05)
    first = snapped(song.hardest).notes[0]
    assert first.time_ms == pytest.approx(next(song.grid.timing.bar_lines(0, 2000)))


def test_a_damaged_corpus_file_is_named(corpus):
    (corpus / "input_charts_nr" / "12_Song_Oni.npy").write_bytes(b"junk")
    with pytest.raises(InputError, match=r"12_Song_Oni\.npy"):
        read(corpus)


def test_a_song_counts_once_and_keeps_its_audio(tmp_path):
    for folder, text in (("a", tja("Copy")), ("b", tja("Song")), ("c", tja("Other", "11221122"))):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "chart.TJA").write_text(text)
    soundfile.write(tmp_path / "b" / "song.wav", synthesise(steady_beats(120, 0, 4000), 1), 32_000)
    assert [(song.title, song.mel is not None) for song in read(tmp_path)] == [
        ("Song", True),
        ("Other", False),
    ]


def test_a_broken_chart_is_reported_and_the_rest_are_read(tmp_path):
    (tmp_path / "good.tja").write_text(tja("Good"))
    (tmp_path / "bad.osz").write_text("junk")
    warnings = []
    assert len(read(tmp_path, warn=warnings.append)) == 1
    assert "bad.osz" in warnings[0]


def test_a_missing_or_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        read(tmp_path / "gone")
    with pytest.raises(InputError, match="no taiko charts"):
        read(tmp_path)
