"""Writing the rest of a jam's chart, and the version without the visitor to compare it with."""

import logging
from dataclasses import replace
from typing import Literal, NamedTuple

from inkbeat.activities.jam.opening import DrummedOpening
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note, Span
from inkbeat.chart.rules import mend
from inkbeat.chart.similarity import bar_similarity
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.partner.composer import Partner
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.writing.features import beat_features

log = logging.getLogger(__name__)

JamOutcome = Literal[
    "learnt", "alike", "unlike", "saved_style", "mashed", "no_better", "too_little", "failed", "off"
]
"""What the visitor is told. The first four mean that the partner has new weights."""

_MIN_SIMILARITY_GAIN = 0.08
"""With less than this over the baseline, the two versions are "alike"."""


def learning_outcome(similarity: float, baseline: float) -> JamOutcome:
    """Claim no more than the two percentages on the cards show."""
    if round(100 * similarity) <= round(100 * baseline):
        return "unlike"
    return "alike" if similarity - baseline < _MIN_SIMILARITY_GAIN else "learnt"


class Continuation(NamedTuple):
    """One version of the notes after the opening."""

    notes: tuple[Note, ...]
    similarity: float | None
    """To the opening, from 0 to 1. None if it was written in a saved style instead."""


class JamResult(NamedTuple):
    """A jam's finished chart, its two parts, and what the partner learnt."""

    chart: Chart
    drummed: DrummedOpening
    written_span: Span
    """What was left to the partner: the whole cut, if the visitor hardly drummed."""
    outcome: JamOutcome
    written: Continuation
    baseline: Continuation | None
    """What it would have written without the visitor. None if it learnt nothing from them."""

    @property
    def span(self) -> Span:
        """The part of the song that the chart covers."""
        start_ms, end_ms = self.written_span
        return Span(min(self.drummed.span.start_ms, start_ms), end_ms)


class JamComposer:
    """Finishes a jam on one song. It reads the disk and runs the model, so keep it off a frame."""

    def __init__(self, song: Song, level: Level, seed: int) -> None:
        self.analysis: SongAnalysis | None = None
        """This and the library's chart may be missing while the library is renewed."""
        self._library_chart: Chart | None = None
        self._cut, self._level, self._seed = song.booth_cut, level, seed
        try:
            self._library_chart = song.chart(level)
            analysis = song.analysis()
            beat_features(analysis, song.timing)  # Fills their cache while the visitor drums.
            self.analysis = analysis
        except (InputError, OSError) as error:
            log.warning("The partner cannot jam on %s: %s", song.title, error)

    def compose(
        self,
        drummed: DrummedOpening,
        partner: Partner | None,
        base: Partner | None,
        outcome: JamOutcome,
        variety: float,
    ) -> JamResult:
        """`outcome` is that of the retraining. The result's also says how the writing went."""
        opening, cut = drummed.chart, self._cut
        span = Span(drummed.span.end_ms if drummed.shows_style else cut.start_ms, cut.end_ms)

        def continuation(model: Partner | None, chart: Chart) -> Continuation:
            notes = self._fill(model, chart, span, variety)
            similarity = bar_similarity(opening.notes, notes, opening.timing)
            return Continuation(notes, None if outcome == "saved_style" else similarity)

        written, baseline = continuation(partner, opening), None
        has_new_weights = outcome in ("learnt", "saved_style")
        if has_new_weights and not self.analysis:
            outcome = "failed"
        elif has_new_weights:
            baseline = continuation(base, replace(opening, level=self._level, notes=()))
            if outcome == "learnt":
                outcome = learning_outcome(written.similarity or 0, baseline.similarity or 0)
        notes = sorted([*opening.notes, *written.notes], key=lambda note: note.time_ms)
        chart = replace(opening, notes=tuple(notes), kiai=self._kiai())
        return JamResult(chart, drummed, span, outcome, written, baseline)

    def _fill(
        self, partner: Partner | None, chart: Chart, span: Span, variety: float
    ) -> tuple[Note, ...]:
        """Return the partner's notes for `span`, or failing that the library's."""
        if partner and self.analysis:
            return tuple(
                partner.fill(
                    self.analysis, chart, span, seed=self._seed, variety=variety, holds=True
                )
            )
        notes = self._library_chart.notes if self._library_chart else ()
        inside = (
            n for n in notes if span.start_ms - 1 <= n.time_ms and n.last_ms < span.end_ms - 1
        )
        return mend(inside, chart.timing, chart.level, fixed=chart.notes)

    def _kiai(self) -> tuple[Span, ...]:
        """Return the library chart's kiai, cropped to the cut."""
        return tuple(
            Span(max(start_ms, self._cut.start_ms), min(end_ms, self._cut.end_ms))
            for start_ms, end_ms in (self._library_chart.kiai if self._library_chart else ())
            if start_ms < self._cut.end_ms and end_ms > self._cut.start_ms
        )
