"""One song of a data set."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.partner.grid import FoundGrid
from inkbeat.partner.mel import FRAME_MS
from inkbeat.partner.model_file import PartnerModel
from inkbeat.partner.song_analysis import SongAnalysis, analyse_frames


@dataclass(frozen=True, eq=False)
class DatasetSong:
    """A song's human charts and, where there is audio, its mel frames and beat grid."""

    title: str
    charts: tuple[Chart, ...]
    mel: np.ndarray | None = None
    """Log-mel frames. Without them, the song is only its charts."""
    grid: FoundGrid | None = None
    """Found from the audio or, for the corpus, fitted to the notes."""
    labels: np.ndarray | None = None
    """The corpus only: its own label for each frame."""

    @property
    def from_corpus(self) -> bool:
        return self.labels is not None

    @property
    def has_audio_and_timing(self) -> bool:
        """False for a song of the corpus, whose timing is only fitted to its notes."""
        return self.mel is not None and not self.from_corpus

    @property
    def hardest(self) -> Chart:
        return max(self.charts, key=lambda chart: len(chart.notes))

    @cached_property
    def fingerprints(self) -> tuple[str, str]:
        """Hashes of the title and of the colours played. Either one identifies a known song."""
        title = "".join(filter(str.isalnum, self.title.casefold()))
        colours = bytes(note.kind.is_kat for note in self.hardest.notes if note.kind.is_hit)
        return _digest(title.encode() or colours), _digest(colours)

    def in_training_set(self, model: PartnerModel) -> bool:
        return not set(self.fingerprints).isdisjoint(model.trained_on)

    def muted(self) -> "DatasetSong":
        assert self.mel is not None
        return replace(self, mel=np.full_like(self.mel, self.mel.min()))

    def analyse(self, model: PartnerModel) -> SongAnalysis:
        mel, grid = self.mel, self.grid
        assert mel is not None and grid is not None
        return analyse_frames(mel.astype(np.float32), lambda: grid, len(mel) * FRAME_MS, model)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
