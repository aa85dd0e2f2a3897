"""Finding the songs in folders of TaikoNation data, of songs with charts, or of charts alone."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from inkbeat.audio.decoding import stream
from inkbeat.chart.formats import CHART_SUFFIXES, MissingAudioError, chart_audio, read_charts
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.errors import InputError
from inkbeat.partner.mel import RATE_HZ
from inkbeat.partner.song_analysis import extract_features
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.data.taikonation import SONGS_FOLDER, read_corpus

_MIN_HITS = 8


def read_songs(
    folders: Sequence[Path], mel_filters: np.ndarray, warn: Callable[[str], object]
) -> list[DatasetSong]:
    """Return each song once, with its audio if any copy has it. Unusable files go to `warn`.

    Raises `InputError` for a folder that is missing or holds nothing usable.
    """
    songs = []
    for folder in folders:
        if not folder.is_dir():
            raise InputError(f"{folder}: there is no such folder")
        corpora = [path.parent for path in sorted(folder.rglob(SONGS_FOLDER))]
        found = [song for corpus in corpora for song in read_corpus(corpus)]
        found = [song for song in found if _usable(song.hardest)]
        found += _charted_songs(folder, mel_filters, warn)
        if not found:
            raise InputError(f"{folder}: no TaikoNation data and no taiko charts were found")
        songs += found

    kept: dict[str, DatasetSong] = {}
    for song in sorted(songs, key=lambda song: song.mel is None):
        kept.setdefault(song.fingerprints[1], song)
    return list(kept.values())


def _charted_songs(
    folder: Path, mel_filters: np.ndarray, warn: Callable[[str], object]
) -> Iterator[DatasetSong]:
    # The difficulties of an unpacked osu! set lie side by side in files of their own.
    sets: dict[tuple[Path, str], tuple[Path, ChartSet, list[Chart]]] = {}
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in CHART_SUFFIXES and not path.name.startswith("."):
            try:
                parts = read_charts(path).by_audio()
            except InputError as error:
                warn(f"Skipped {error}")
                continue
            for part in parts:
                home = path.parent if path.suffix.lower() == ".osu" else path
                _, _, charts = sets.setdefault((home, part.audio_name), (path, part, []))
                charts += filter(_usable, part.charts)

    for path, chart_set, charts in sets.values():
        if not charts:
            continue
        title = chart_set.title or path.stem
        try:
            with chart_audio(path, chart_set.audio_name) as audio:
                blocks = stream(audio, rate=RATE_HZ, channels=1)
                spectrogram, finder = extract_features(blocks, mel_filters)
        except InputError as error:
            if not isinstance(error, MissingAudioError):
                warn(f"Used the charts without their audio: {error}")
            yield DatasetSong(title, tuple(charts))
        else:
            mel = spectrogram.finish()
            yield DatasetSong(title, tuple(charts), mel, finder.finish(mel))


def _usable(chart: Chart) -> bool:
    return sum(note.kind.is_hit for note in chart.notes) >= _MIN_HITS
