"""A song as training and evaluation see it."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.partner.frames import FRAME_MS
from inkbeat.partner.grid import FoundGrid
from inkbeat.partner.hearing import Hearing, hear_frames
from inkbeat.partner.model_file import Model


@dataclass(frozen=True, eq=False)
class Song:
    title: str
    charts: tuple[Chart, ...]
    mel: np.ndarray | None = None
    """Log-mel frames. Without them, the song is only its charts."""
    grid: FoundGrid | None = None
    """Found from the audio or, for the corpus, fitted to the notes."""
    marks: np.ndarray | None = None
    """The corpus only: its own label for each frame."""

    @property
    def from_corpus(self) -> bool:
        return self.marks is not None

    @property
    def is_whole(self) -> bool:
        """It has both its audio and its own timed charts."""
        return self.mel is not None and not self.from_corpus

    @property
    def hardest(self) -> Chart:
        return max(self.charts, key=lambda chart: len(chart.notes))

    @cached_property
    def fingerprints(self) -> tuple[str, str]:
        """Hashes of the title and of the colours played. Either one gives a known song away."""
        title = "".join(filter(str.isalnum, self.title.casefold()))
        colours = bytes(note.kind.is_kat for note in self.hardest.notes if note.kind.is_hit)
        return _digest(title.encode() or colours), _digest(colours)

    def learnt_by(self, model: Model) -> bool:
        return not set(self.fingerprints).isdisjoint(model.learnt)

    def muted(self) -> "Song":
        assert self.mel is not None
        return replace(self, mel=np.full_like(self.mel, self.mel.min()))

    def heard_by(self, model: Model) -> Hearing:
        mel, grid = self.mel, self.grid
        assert mel is not None and grid is not None
        return hear_frames(mel.astype(np.float32), lambda: grid, len(mel) * FRAME_MS, model)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
