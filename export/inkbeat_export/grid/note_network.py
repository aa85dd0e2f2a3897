"""Bar lines from notes alone, for the corpus, whose charts carry no timing.

The same network learns them from the timed charts that have no audio. Its labels are
model-labelled, and only as good as `training` reports.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note
from inkbeat.chart.timing import Timing
from inkbeat.partner.grid.beats import BeatClassifier
from inkbeat.partner.grid.features import slot_times_ms
from inkbeat.partner.grid.finder import grid_of
from inkbeat.partner.grid.network import BeatLogits, Weights, judge
from inkbeat.partner.grid.onsets import STEP_MS, moving_mean
from inkbeat.partner.grid.tempo import OnsetEnvelope
from inkbeat.partner.mel import FRAME_MS
from inkbeat_export.grid.examples import lessons
from inkbeat_export.grid.labels import chart_beats
from inkbeat_export.grid.network import fit

_LAGS = (-64, -32, -16, 16, 32, 64)
"""In quarter beats. A pattern that repeats is most often varied at the end of a bar."""
_NOTE_STRENGTH = 40.0
"""About what a drum stroke adds to the onset envelope."""
_FEWEST_NOTES_PER_S = 3.5
"""The corpus is all expert charts, so sparser ones would teach other habits."""


def is_dense(chart: Chart) -> bool:
    if len(chart.notes) < 100:
        return False
    length_s = (chart.notes[-1].time_ms - chart.notes[0].time_ms) / 1000
    return len(chart.notes) >= _FEWEST_NOTES_PER_S * length_s


def train_reader(charts: Sequence[Chart], *, seed: int, steps: int) -> Weights | None:
    """Return the reader's weights, or `None` if no chart is fit to learn from."""
    rng = np.random.default_rng(seed)
    taught = [
        lesson
        for chart in filter(is_dense, charts)
        if (beats := chart_beats(chart))
        for lesson in lessons(beats, partial(_note_cues, _table(chart.notes)), rng)
    ]
    return fit(taught, seed=seed, steps=steps, width=40, dropout=0.1) if taught else None


def read_timing(
    reader: Weights, notes: Sequence[Note], ear: BeatClassifier | None = None
) -> Timing | None:
    """Return the timing that the notes imply, or `None` if they keep no steady beat.

    `ear` is a second opinion, from the song's audio.
    """
    table = _table(notes)
    steps = np.rint(table[table[:, 0] >= 0, 0] / STEP_MS).astype(int)
    struck = _NOTE_STRENGTH * np.bincount(steps, minlength=steps.max() + 100)
    # The corpus rounds each note to its frame.
    width = int(FRAME_MS / STEP_MS)
    envelope = moving_mean(moving_mean(struck, width), width)

    def verdicts(beats_ms: np.ndarray) -> BeatLogits:
        odds = np.array(judge(reader, _note_cues(table, beats_ms)))
        return BeatLogits(*(odds + np.array(ear(beats_ms)) if ear else odds))

    found = grid_of(OnsetEnvelope(envelope), verdicts)
    return None if found.doubt else found.timing


def _table(notes: Sequence[Note]) -> np.ndarray:
    """Return a row for each note: its time, then whether it is don, kat, big or long."""
    return np.array(
        [
            (time_ms, kind.is_hit and not kind.is_kat, kind.is_kat, kind.is_big, not kind.is_hit)
            for time_ms, kind, *_ in notes
        ]
    )


def _note_cues(table: np.ndarray, beats_ms: np.ndarray) -> np.ndarray:
    edges_ms = slot_times_ms(beats_ms)
    slots = np.interp(table[:, 0], edges_ms, np.arange(len(edges_ms)), left=-1)
    inside = (slots >= 0) & (slots < len(edges_ms) - 1.5)
    nearest = np.rint(slots[inside]).astype(int)
    between = np.abs(slots[inside] - nearest) > 0.28
    cues = np.zeros((len(edges_ms) - 1, table.shape[1]), np.float32)
    cues[nearest] = 2 * np.column_stack([table[inside, 1:], between])
    colours = cues[:, :2]
    unlike = [np.abs(colours - np.roll(colours, lag, axis=0)).mean(axis=1) for lag in _LAGS]
    struck = colours.sum(axis=1)
    unlike += [np.abs(struck - np.roll(struck, lag)) / 2 for lag in _LAGS]
    return np.column_stack([cues, *unlike]).reshape(len(beats_ms), -1)
