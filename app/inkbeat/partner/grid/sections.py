"""Cutting a song into sections of one tempo each.

The whole song's steady beat is the first candidate. Wherever no candidate fits well, shorter and
shorter windows propose their own, and a Viterbi search picks one for each moment.
"""

import math
from typing import NamedTuple

import numpy as np

from inkbeat.partner.grid.onsets import STEP_MS
from inkbeat.partner.grid.tempo import (
    OnsetEnvelope,
    SteadyBeat,
    comb_share,
    divisor_of,
    find_steady_beat,
    groove,
    keeps_to,
    rough_bpm,
)
from inkbeat.partner.grid.viterbi import best_runs

_CELL_STEPS = 125
_CELL_MS = _CELL_STEPS * STEP_MS
_MAX_CELLS = 240
"""No window or comparison is wider, which keeps the work in proportion to the length."""
_MIN_WINDOW_CELLS = 14
_MIN_SECTION_CELLS = 8
_LONG_CELLS = 24
_GOOD_FIT = 0.85
"""A window proposes no beat if the fit there is this share of the best fits in the song."""
_CLEAR_FIT = 0.35
"""No beat that fits worse than this is a reason to change the tempo."""
_CHANCE_FIT = 0.95
"""A beat found in n cells of noise fits them by about this over the square root of n."""
_CHANGE_COST = 2.0
"""In cells of perfect fit."""
_MIN_CHANGE_GAIN = 1.25
"""A change of tempo must fit this many times better than keeping the tempo would."""
_MIN_LOCAL_GAIN = 1.1
_MIN_COMB_SHARE = 0.7
"""Tempos as 2 to 3 or 3 to 4 share ticks. The comb tells them apart, if it falls this low."""
_SAME_TICK_MS = 22.0
"""An instrument with a slow attack peaks this late without leaving the beat."""


class TempoSection(NamedTuple):
    """A span of a song with one steady beat."""

    start_ms: float
    end_ms: float
    steady: SteadyBeat

    @property
    def length_ms(self) -> float:
        return self.end_ms - self.start_ms


class _Cells(NamedTuple):
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def total(self, values: np.ndarray) -> float:
        return float(values[self.start : self.end].sum())


class _Candidate(NamedTuple):
    steady: SteadyBeat
    fits: np.ndarray


def find_tempo_sections(song: OnsetEnvelope) -> list[TempoSection]:
    """Return sections that cover the song, in time order."""
    scorer = _Scorer(song)
    whole = scorer.propose(_Cells(0, len(scorer.presence)))
    candidates = [whole, *_local_candidates(scorer, whole)]
    for _ in range(2 if len(candidates) > 1 else 0):
        runs = best_runs(np.stack([c.fits for c in candidates], axis=1), _CHANGE_COST)
        parts = scorer.join([_Cells(run.start, run.end) for run in runs])
        clear = [part for part in parts if scorer.fit(part) >= _CLEAR_FIT]
        candidates = [scorer.propose(part) for part in clear] or [whole]
    if len(candidates) == 1:
        return [TempoSection(song.start_ms, song.end_ms, candidates[0].steady)]
    runs = best_runs(np.stack([c.fits for c in candidates], axis=1), _CHANGE_COST / 2)
    edges_ms = [song.start_ms + run.start * _CELL_MS for run in runs] + [song.end_ms]
    return [
        TempoSection(start_ms, end_ms, candidates[run.choice].steady)
        for run, start_ms, end_ms in zip(runs, edges_ms, edges_ms[1:], strict=False)
    ]


def fit_of(song: OnsetEnvelope, sections: list[TempoSection]) -> float:
    """Return the correlation, less that of chance, between the onsets and the sections' grooves."""
    scorer = _Scorer(song)
    total = 0.0
    for section in sections:
        cells = _Cells(*(int((time_ms - song.start_ms) // _CELL_MS) for time_ms in section[:2]))
        if cells.length:
            total += cells.total(scorer.fits(section.steady, cells, reach=0))
    return float(total / max(scorer.presence.sum(), 1e-9))


def _local_candidates(scorer: "_Scorer", whole: _Candidate) -> list[_Candidate]:
    found = []
    best = whole.fits
    width = min(len(best) // 2, _MAX_CELLS)
    while width >= _MIN_WINDOW_CELLS:
        good = _GOOD_FIT * max(np.quantile(best, 0.75), _CLEAR_FIT / _GOOD_FIT)
        for start in range(0, len(best) - width // 2 - 1, width // 2):
            window = _Cells(start, min(start + width, len(best)))
            present = window.total(scorer.presence)
            if present < _MIN_SECTION_CELLS or window.total(best) >= good * present:
                continue
            needed = max(_MIN_LOCAL_GAIN * window.total(best), _CLEAR_FIT * present)
            if scorer.rough_fit(window, whole.steady) > 0.9 * needed:
                local = scorer.propose(window)
                if window.total(local.fits) > needed:
                    found.append(local)
                    leads = np.convolve(local.fits - best, np.ones(9), "same") > 0
                    best = np.where(leads, local.fits, best)
        width //= 2
    return found


def _same_tempo(first_bpm: float, second_bpm: float) -> bool:
    return abs(math.remainder(math.log2(first_bpm / second_bpm), 1)) < 0.01


class _Scorer:
    """Scores steady beats against a song, half a second (a cell) at a time."""

    def __init__(self, song: OnsetEnvelope) -> None:
        self._song = song
        count = len(song.strength) // _CELL_STEPS
        by_cell = song.strength[: count * _CELL_STEPS].reshape(count, _CELL_STEPS)
        deviations = by_cell.std(axis=1)
        floor = 0.5 * np.sqrt(np.mean(deviations**2)) + 1e-9
        scale = _CELL_STEPS * np.maximum(deviations, floor)
        self._centred = (by_cell - by_cell.mean(axis=1, keepdims=True)) / scale[:, None]
        self.presence = np.minimum(deviations / floor, 1)
        """How much each cell counts: 0 in silence, 1 where the onsets are of ordinary strength."""
        self._proposed: dict[_Cells, _Candidate] = {}

    def propose(self, cells: _Cells) -> _Candidate:
        if cells not in self._proposed:
            steady = find_steady_beat(self._part(cells))
            self._proposed[cells] = _Candidate(steady, self.fits(steady, cells, reach=cells.length))
        return self._proposed[cells]

    def rough_fit(self, cells: _Cells, known: SteadyBeat) -> float:
        """Return about the total fit that `propose` would reach, or 0 if it would find `known`."""
        envelope = self._part(cells)
        bpm = rough_bpm(envelope)
        if _same_tempo(bpm, known.bpm) and keeps_to(envelope, known):
            return 0
        return cells.total(self.fits(SteadyBeat(bpm, 0), cells, reach=0))

    def fit(self, cells: _Cells) -> float:
        return cells.total(self.propose(cells).fits) / max(cells.total(self.presence), 1)

    def fits(self, steady: SteadyBeat, cells: _Cells, *, reach: int) -> np.ndarray:
        """Return each cell's correlation with the groove of `cells`; 0 beyond `reach` of them."""
        template = groove(self._part(cells), steady)
        template /= template.std() + 1e-9
        near = _Cells(max(cells.start - reach, 0), min(cells.end + reach, len(self.presence)))
        expected = template[steady.groove_indices(self._part(near))].reshape(-1, _CELL_STEPS)
        fits = np.zeros(len(self.presence))
        fits[slice(*near)] = np.einsum("cs,cs->c", expected, self._centred[slice(*near)])
        by_chance = _CHANCE_FIT**2 * cells.total(self.presence) / max(cells.total(fits), 1e-9) ** 2
        fits[slice(*cells)] *= np.sqrt(max(1 - by_chance, 0))
        return fits

    def join(self, parts: list[_Cells]) -> list[_Cells]:
        """Join the neighbours that one beat fits about as well as their own beats do."""
        joined: list[_Cells] = []
        for part in parts:
            while joined and self._can_join(joined[-1], part):
                part = _Cells(joined.pop().start, part.end)
            joined.append(part)
        return joined

    def _can_join(self, first: _Cells, second: _Cells) -> bool:
        if min(first.length, second.length) < _MIN_SECTION_CELLS:
            return True
        first = first._replace(start=max(first.start, first.end - _MAX_CELLS))
        second = second._replace(end=min(second.end, second.start + _MAX_CELLS))
        both = _Cells(first.start, second.end)
        return self._fits_part(both, first) and self._fits_part(both, second)

    def _fits_part(self, both: _Cells, part: _Cells) -> bool:
        if self.fit(part) < _CLEAR_FIT:
            return True
        own, shared = self.propose(part), self.propose(both)
        fits = shared.fits
        if _same_tempo(own.steady.bpm, shared.steady.bpm):
            # The same tempo may carry another rhythm here, as long as it keeps to the ticks.
            divisor = divisor_of(self._part(both), shared.steady)
            if abs(shared.steady.miss_ms(own.steady.phase_ms, divisor)) < _SAME_TICK_MS:
                fits = self.fits(shared.steady, part, reach=0)
        elif (
            part.length >= _LONG_CELLS
            and comb_share(self._part(part), shared.steady.bpm) < _MIN_COMB_SHARE
        ):
            return False
        return part.total(own.fits) <= _MIN_CHANGE_GAIN * part.total(fits) + _CHANGE_COST / 2

    def _part(self, cells: _Cells) -> OnsetEnvelope:
        return self._song.part(*(self._song.start_ms + cell * _CELL_MS for cell in cells))
