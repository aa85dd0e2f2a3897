"""One song of the library, and the paths of its files."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from inkbeat.chart.formats.stored import chart_from_json
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.library.record import ImportedChart, SongRecord, SongSection

if TYPE_CHECKING:
    from inkbeat.partner.song_analysis import SongAnalysis

ENVELOPE_STEP_MS = 5


@dataclass(frozen=True)
class SongFiles:
    """The paths of a song's files. `folder` must be kept, and `cache` can be rebuilt."""

    id: str
    folder: Path
    cache: Path

    @property
    def record_file(self) -> Path:
        return self.folder / "song.json"

    @property
    def playback(self) -> Path:
        """A `.npy` file of int16, shape (frames, 2), at 48 kHz and the library's loudness."""
        return self.cache / "playback.npy"

    @property
    def envelope_file(self) -> Path:
        return self.cache / "envelope.npy"

    @property
    def analysis_file(self) -> Path:
        """The cached `SongAnalysis`, under the name that existing data folders have."""
        return self.cache / "hearing.npz"

    def imported_chart(self, imported: ImportedChart) -> Chart:
        return _read_chart(self.folder / imported.file)

    def written_chart_file(self, level: Level) -> Path:
        return self.folder / f"{level.value}.json"

    def is_cached(self) -> bool:
        return all(map(Path.exists, (self.playback, self.envelope_file, self.analysis_file)))


@dataclass(frozen=True)
class Song(SongFiles):
    """A song of the library, with its timing, excerpts and charts.

    Properties cost nothing. Methods read a file, and raise `OSError` once it is removed.
    """

    record: SongRecord

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def artist(self) -> str:
        return self.record.artist

    @property
    def audio(self) -> Path:
        return self.folder / self.record.audio

    @property
    def built_in(self) -> bool:
        return self.record.built_in is not None

    @property
    def free_to_share(self) -> bool:
        return self.record.free_to_share

    @property
    def duration_ms(self) -> float:
        return self.record.analysis.duration_ms

    @cached_property
    def timing(self) -> Timing:
        return Timing(self.record.analysis.tempos)

    @property
    def confidence(self) -> float:
        """How sure the timing is, from 0 to 1."""
        return self.record.analysis.confidence

    @property
    def doubt(self) -> str:
        """One line on why the timing may be wrong, or nothing."""
        return self.record.analysis.doubt

    @property
    def sections(self) -> tuple[SongSection, ...]:
        return self.record.analysis.sections

    @property
    def chorus(self) -> Span:
        return self.record.analysis.chorus

    @property
    def preview(self) -> Span:
        return self.record.analysis.preview

    @property
    def booth_cut(self) -> Span:
        return self.record.analysis.booth_cut

    def is_current(self, model: str | None = None) -> bool:
        """Whether the caches exist and the analysis follows every correction, and `model`."""
        analysis = self.record.analysis
        follows = analysis.basis == self.record.basis and model in (None, analysis.model)
        return follows and self.is_cached()

    def chart(self, level: Level) -> Chart:
        """Return the first imported chart of a level, or else the partner's."""
        return _read_chart(self._chart_file(level))

    def charts(self) -> tuple[Chart, ...]:
        """Return a chart for each level, from Easy to Oni, and then the other imported ones."""
        files = [self._chart_file(level) for level in Level]
        files += [self.folder / each.file for each in self.record.imported]
        return tuple(map(_read_chart, dict.fromkeys(files)))

    def envelope(self) -> np.ndarray:
        """Return the waveform's height, from 0 to 1, for every `ENVELOPE_STEP_MS`."""
        return np.load(self.envelope_file).astype(np.float32)

    def analysis(self) -> "SongAnalysis":
        """Return the partner's analysis of the audio."""
        from inkbeat.partner.song_analysis import SongAnalysis

        return SongAnalysis.load(self.analysis_file)

    def _chart_file(self, level: Level) -> Path:
        imported = (self.folder / each.file for each in self.record.imported if each.level == level)
        return next(imported, self.written_chart_file(level))


def _read_chart(path: Path) -> Chart:
    return chart_from_json(path.read_text(encoding="utf-8"))
