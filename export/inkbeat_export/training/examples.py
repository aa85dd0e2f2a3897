"""Charts as examples for the writer, with their own sound where there is any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.writing.example import EXPERT, Example, example_from_features
from inkbeat.partner.writing.features import BeatFeatures, beat_features
from inkbeat.partner.writing.figures import FIGURES, UNKNOWN
from inkbeat.partner.writing.recall import AHEAD_PULSES, RECALLED
from inkbeat.partner.writing.repeats import ECHOES
from inkbeat_export.data.fitting import MIN_STEADY_CONFIDENCE, snapped
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.training.imputation import DonorPulses, stand_in_sheets, synthetic_donors

_PULSES = 64
_REAL_WEIGHT = 4.0
_EXPERT_NOTES_PER_S = 7
_VERSIONS = 6
_WHOLE = (Span(-np.inf, np.inf),)
_BAR_SLIPS, _BAR_SLIP_ODDS = (0, 1, 2, 3), (0.84, 0.02, 0.12, 0.02)
"""How far off, in pulses, a found bar line may be; the writer learns not to trust it blindly."""
_HELD_SHARES = (0.75, 0.95)
_FORGET, _AHEAD = 0.1, 0.05


class AugmentedChart(NamedTuple):
    """One chart, in several versions that differ in their borrowed sound or their bar lines."""

    song: DatasetSong
    lessons: list[Example]
    share: float
    """How often to draw it, in proportion to the others."""


def make_examples(
    songs: Sequence[DatasetSong], hearings: dict[DatasetSong, SongAnalysis], seed: int
) -> list[AugmentedChart]:
    generator = np.random.default_rng(seed)
    heard = [
        (song, beat_features(hearing, chart.timing), snapped(chart) if song.from_corpus else chart)
        for song, hearing in hearings.items()
        if not song.from_corpus or hearing.grid.confidence >= MIN_STEADY_CONFIDENCE
        for chart in song.charts
    ]
    examples = [
        _example(song, chart, [sheet] * _VERSIONS, _REAL_WEIGHT, generator)
        for song, sheet, chart in heard
    ]
    if unheard := [song for song in songs if song not in hearings]:
        experts = [(sheet, chart) for song, sheet, chart in heard if song.from_corpus]
        donors = DonorPulses(experts or synthetic_donors(generator))
        examples += [each for song in unheard for each in _without_audio(song, donors, generator)]
    return examples


def _without_audio(
    song: DatasetSong, donors: DonorPulses, generator: np.random.Generator
) -> Iterator[AugmentedChart]:
    for chart in song.charts:
        sheets = list(islice(stand_in_sheets(song, chart, donors, generator), _VERSIONS))
        yield _example(song, chart, sheets, 1.0, generator)


def _example(
    song: DatasetSong,
    chart: Chart,
    sheets: list[BeatFeatures],
    weight: float,
    generator: np.random.Generator,
) -> AugmentedChart:
    lessons = []
    for sheet in sheets:
        pulses, slip = sheet.pulses, generator.choice(_BAR_SLIPS, p=_BAR_SLIP_ODDS)
        slipped = replace(pulses, place=np.roll(pulses.place, slip))
        lesson = example_from_features(replace(sheet, pulses=slipped), chart, _WHOLE)
        if _is_expert(song, chart):
            lesson = lesson._replace(grade=np.full_like(lesson.grade, EXPERT))
        lessons.append(lesson)
    # Notes that no figure can hold, as in a chart with a gimmick tempo, would teach false rests.
    hits = sum(note.kind.is_hit for note in chart.notes)
    held = np.count_nonzero(FIGURES[lessons[0].figures]) / hits
    trust = float(np.interp(held, _HELD_SHARES, (1e-3, 1)))
    return AugmentedChart(song, lessons, weight * trust * len(lessons[0].weight))


def _is_expert(song: DatasetSong, chart: Chart) -> bool:
    """Say whether the chart is a dense one of the corpus, or a song's second and harder Oni."""
    if song.from_corpus:
        return chart.notes_per_second >= _EXPERT_NOTES_PER_S
    onis = [len(other.notes) for other in song.charts if other.level is Level.ONI]
    return chart.level is Level.ONI and len(chart.notes) > 1.1 * min(onis)


def crop_of(example: AugmentedChart, generator: np.random.Generator) -> Example:
    """Return a stretch with some of the notes around it forgotten, and some later ones shown."""
    lesson = example.lessons[generator.integers(len(example.lessons))]
    count = len(lesson.weight)
    first = generator.integers(-_PULSES // 4, max(count - 3 * _PULSES // 4, 1))
    rows = np.arange(_PULSES) + np.clip(first, 0, max(count - _PULSES, 0))
    crop = Example._make(field[rows.clip(max=count - 1)] for field in lesson)
    crop.weight[rows >= count] = 0

    forgotten = 1 + np.flatnonzero(generator.random(RECALLED - 1) < _FORGET)
    crop.recalled[:, forgotten] = UNKNOWN
    crop.recalled[0, 0] = UNKNOWN
    crop.cues[:, :ECHOES] *= crop.recalled[:, -1 - ECHOES : -1] != UNKNOWN
    shown = np.flatnonzero(generator.random(_PULSES) < _AHEAD)
    ahead = generator.integers(1, AHEAD_PULSES + 1, len(shown))
    crop.recalled[shown, -1] = lesson.figures[(rows[shown] + ahead).clip(max=count - 1)]
    crop.cues[shown, -1] = 1 / ahead
    return crop
