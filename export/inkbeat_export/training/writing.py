"""Training the writer on charts, with their own sound where there is any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.partner.hearing import Hearing
from inkbeat.partner.writing.figures import FIGURES, UNKNOWN
from inkbeat.partner.writing.lesson import EXPERT, Lesson, lesson_on
from inkbeat.partner.writing.pulses import Pulses
from inkbeat.partner.writing.recall import AHEAD_PULSES
from inkbeat.partner.writing.repeats import ECHOES
from inkbeat.partner.writing.sheet import Sheet, sheet_of
from inkbeat_export.data.fitting import STEADY, snapped
from inkbeat_export.data.song import Song
from inkbeat_export.networks.writer import STYLE, Writer, as_batch
from inkbeat_export.training.loop import Run, Stage, fit
from inkbeat_export.training.stand_ins import Donors, stand_in_sheet, synthetic_donors

STAGE = Stage("writer", steps=4000, learning_rate=4e-3, weight_decay=0.1)
DROPOUT = 0.15

_BATCH, _PULSES = 32, 64
_REAL_WEIGHT = 2.0
_STAND_INS = 4
_WHOLE = (Span(-np.inf, np.inf),)
_BAR_SLIPS, _BAR_SLIP_ODDS = (0, 1, 2, 3), (0.84, 0.02, 0.12, 0.02)
"""How far off, in pulses, a found bar line may be; the writer learns not to trust it blindly."""
_AROUND_MS = 2000
_LONGEST_MS = 20 * 60_000
_STYLED, _STYLE_NOISE, _STYLE_COST = 0.5, 0.3, 0.004
_FORGET, _AHEAD = 0.1, 0.05


class Example(NamedTuple):
    """One chart, in several versions that differ in their borrowed sound or their bar lines."""

    lessons: list[Lesson]
    weight: float


def make_examples(songs: Sequence[Song], hearings: dict[Song, Hearing], seed: int) -> list[Example]:
    generator = np.random.default_rng(seed)
    heard = [
        (song, sheet_of(hearing, chart.timing), snapped(chart) if song.from_corpus else chart)
        for song, hearing in hearings.items()
        if not song.from_corpus or hearing.grid.confidence >= STEADY
        for chart in song.charts
    ]
    examples = [
        _example(song, chart, [sheet] * _STAND_INS, _REAL_WEIGHT, generator)
        for song, sheet, chart in heard
    ]
    if unheard := [song for song in songs if song not in hearings]:
        hardest = [(sheet, c) for song, sheet, c in heard if c.level is song.hardest.level]
        donors = Donors(hardest or synthetic_donors(generator))
        examples += [each for song in unheard for each in _without_audio(song, donors, generator)]
    return examples


def train_writer(writer: Writer, examples: Sequence[Example], stage: Stage, run: Run) -> None:
    """Train in place. Each chart learns a style of its own, which is used half the time."""
    styles = nn.Embedding(len(examples), STYLE)
    nn.init.zeros_(styles.weight)
    both = nn.ModuleList([writer, styles]).to(run.device)
    for taste in (writer.style, writer.tick_taste, writer.figure_taste):
        taste.requires_grad_(False)
    shares = np.array([example.weight * len(example.lessons[0].weight) for example in examples])

    def loss_of(generator: np.random.Generator) -> Tensor:
        picks = generator.choice(len(examples), _BATCH, p=shares / shares.sum())
        crops = [_crop(examples[pick], generator) for pick in picks]
        batch = as_batch(crops, run.device)
        style = 4 * styles(torch.as_tensor(picks, device=run.device)).unsqueeze(1)
        shown = torch.rand_like(style[..., :1]) < _STYLED
        losses = writer.losses(batch, shown * (style + _STYLE_NOISE * torch.randn_like(style)))
        total = (losses.write + losses.read + losses.ornaments / 2) * torch.as_tensor(batch.weight)
        return total.mean() + _STYLE_COST * style.square().sum(2).mean()

    fit(both, loss_of, stage, run)


def _without_audio(song: Song, donors: Donors, generator: np.random.Generator) -> Iterator[Example]:
    by_size = sorted(song.charts, key=lambda chart: -len(chart.notes))
    end_ms = min(song.hardest.notes[-1].last_ms + _AROUND_MS, _LONGEST_MS)
    for chart in song.charts:
        pulses = Pulses.of(chart.timing, max(end_ms, _AROUND_MS))
        # A chart's own repeats would give its notes away.
        sibling = next((other for other in by_size if other is not chart), replace(chart, notes=()))
        sheets = [
            stand_in_sheet(pulses, song.hardest, sibling, donors, generator)
            for _ in range(_STAND_INS)
        ]
        yield _example(song, chart, sheets, 1.0, generator)


def _example(
    song: Song, chart: Chart, sheets: list[Sheet], weight: float, generator: np.random.Generator
) -> Example:
    lessons = []
    for sheet in sheets:
        pulses, slip = sheet.pulses, generator.choice(_BAR_SLIPS, p=_BAR_SLIP_ODDS)
        slipped = replace(pulses, place=np.roll(pulses.place, slip))
        lesson = lesson_on(replace(sheet, pulses=slipped), chart, _WHOLE)
        if _is_expert(song, chart):
            lesson = lesson._replace(grade=np.full_like(lesson.grade, EXPERT))
        lessons.append(lesson)
    # Notes that no figure can hold, as in a chart with a gimmick tempo, would teach false rests.
    hits = sum(note.kind.is_hit for note in chart.notes)
    held = np.count_nonzero(FIGURES[lessons[0].figures]) / hits
    return Example(lessons, weight * max(min(1, (held - 0.75) / 0.2), 1e-3))


def _is_expert(song: Song, chart: Chart) -> bool:
    """Say whether the chart is from the corpus, or is a song's second and harder Oni."""
    onis = [len(other.notes) for other in song.charts if other.level is Level.ONI]
    return song.from_corpus or (chart.level is Level.ONI and len(chart.notes) > 1.1 * min(onis))


def _crop(example: Example, generator: np.random.Generator) -> Lesson:
    """Return a stretch with some of the notes around it forgotten, and some later ones shown."""
    lesson = example.lessons[generator.integers(len(example.lessons))]
    count = len(lesson.weight)
    first = generator.integers(-_PULSES // 4, max(count - 3 * _PULSES // 4, 1))
    rows = np.arange(_PULSES) + np.clip(first, 0, max(count - _PULSES, 0))
    crop = Lesson._make(field[rows.clip(max=count - 1)] for field in lesson)
    crop.weight[rows >= count] = 0

    forgotten = generator.random(crop.recalled.shape[1]) < _FORGET
    forgotten[0] = False
    crop.recalled[:, forgotten] = UNKNOWN
    crop.recalled[0, 0] = UNKNOWN
    crop.cues[:, :ECHOES] *= crop.recalled[:, -1 - ECHOES : -1] != UNKNOWN
    shown = np.flatnonzero(generator.random(_PULSES) < _AHEAD)
    ahead = generator.integers(1, AHEAD_PULSES + 1, len(shown))
    crop.recalled[shown, -1] = lesson.figures[(rows[shown] + ahead).clip(max=count - 1)]
    crop.cues[shown, -1] = 1 / ahead
    return crop
