"""Passing a region of the chart to the partner, and giving it the visitor's notes to learn from."""

import logging
import math
import random
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal

import numpy as np

from inkbeat.activities.background import BackgroundThread
from inkbeat.activities.editing.open_chart import OpenChart
from inkbeat.chart.editing import proposals
from inkbeat.chart.editing.authorship import written_spans
from inkbeat.chart.editing.document import NoteProposal
from inkbeat.chart.editing.note_array import SAME_MS, masked
from inkbeat.chart.editing.spans import touches, within
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note, Span
from inkbeat.errors import InputError
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.partner.composer import Partner
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.variety import REROLL_VARIETY
from inkbeat.partner.writing.features import beat_features
from inkbeat.scalars import clamp

log = logging.getLogger(__name__)

PassOutcome = Literal["proposed", "no_notes", "failed"]

BACKGROUND = BackgroundThread("editor")
REGION_BARS = (1, 2, 4, 8, 16, 32, 64)
_TRAINING_DATA_EVERY_S = 0.25
_BUSY_S = 1.0
"""How long the partner's notes take to appear."""
_WAIT_FOR_LEARNING_S = 2.0
# The partner reads and repeats only what lies this near, and far notes would only slow it.
_BEFORE_MS, _AFTER_MS = 60_000.0, 10_000.0


@dataclass
class _Request:
    proposal: NoteProposal
    variety: float
    reroll_accepted: bool
    asked_s: float
    wants_kiai: bool
    revision: int = -1
    answer: Future[tuple[NoteProposal, list[Note]]] | None = None


class PartnerPasses:
    """Chooses a region, has the partner write it in the background, and keeps or rejects that."""

    def __init__(
        self, chart: OpenChart, adaptation: Adaptation, clock: Callable[[], float]
    ) -> None:
        self.bars: int | None = None
        """The length of the region while the visitor chooses one."""
        self.zooms_to_region = True
        """Whether the lane zooms to fit the region. It does until the visitor zooms."""
        self.written: tuple[Span, ...] = ()
        """The spans that the partner may learn from."""
        self.proposed_s = -math.inf
        self._chart, self._state, self._document = chart, chart.state, chart.document
        self._adaptation, self._clock = adaptation, clock
        self._analysis = BACKGROUND.submit(self._read_analysis)
        self._request: _Request | None = None
        self._data_revision, self._data_s = -1, -math.inf

    @property
    def is_writing(self) -> bool:
        return self._request is not None

    @property
    def is_busy(self) -> bool:
        """Whether a pass or the training data has had work in this frame."""
        now_s = self._clock()
        return self.is_writing or now_s - self.proposed_s < _BUSY_S or now_s == self._data_s

    @property
    def is_data_current(self) -> bool:
        """Whether the partner's training data has caught up with the last edit."""
        return self._data_revision == self._document.revision

    @property
    def region(self) -> Span | None:
        """The span that is being chosen, written or reviewed."""
        if self.bars:
            bars = self._document.tempo_map.bars_from(self._state.cursor_ms, self.bars)
            return within(bars, self._state.song_span)
        proposal = self._request.proposal if self._request else self._document.proposal
        return proposal.span if proposal else None

    def begin(self) -> None:
        """Pass the selection, or else offer the bars that follow the notes in view."""
        state, tempo_map = self._state, self._document.tempo_map
        if state.selection:
            self.ask()
            return
        times_ms = self._document.times_ms
        here = tempo_map.bars_from(state.cursor_ms, 2)
        last = int(times_ms.searchsorted(here.end_ms - SAME_MS)) - 1
        is_last = last == len(times_ms) - 1 >= 0
        if is_last and times_ms[last] + SAME_MS >= here.start_ms:
            last_tick_ms = state.snapped(state.song_span.end_ms)
            state.seek(min(tempo_map.bar_at(times_ms[last]).end_ms, last_tick_ms))
        state.seek(tempo_map.bar_at(state.cursor_ms).start_ms)
        self.bars, self.zooms_to_region = 4, True

    def resize(self, direction: int) -> None:
        index = REGION_BARS.index(self.bars or 4) + direction
        self.bars = REGION_BARS[clamp(index, 0, len(REGION_BARS) - 1)]

    def cancel(self) -> None:
        self.bars = self._request = None

    def ask(self) -> None:
        """Have the partner write the selection, or else the region."""
        if span := self._state.selection or self.region:
            self._ask(NoteProposal(within(span, self._state.song_span)))

    def reroll(self) -> None:
        """Rewrite the proposal, or with none the partner's accepted notes in the selection."""
        if proposal := self._document.proposal:
            self._ask(proposal, REROLL_VARIETY)
        elif span := self._state.selection:
            proposal = NoteProposal(within(span, self._state.song_span))
            self._ask(proposal, REROLL_VARIETY, reroll_accepted=True)

    def next_density(self, direction: int) -> float | None:
        """Return the density one step from the proposal's, if there is one."""
        proposal = self._document.proposal
        index = proposals.DENSITIES.index(proposal.density) + direction if proposal else -1
        return proposals.DENSITIES[index] if 0 <= index < len(proposals.DENSITIES) else None

    def change_density(self, direction: int) -> None:
        if (proposal := self._document.proposal) and (density := self.next_density(direction)):
            self._ask(proposal._replace(density=density))

    def accept(self) -> None:
        self._request = None
        if proposal := self._document.proposal:
            proposals.accept(self._document)
            self._state.seek(self._state.snapped(proposal.span.end_ms))

    def reject(self) -> None:
        self._request = None
        proposals.reject(self._document)

    def update(self) -> PassOutcome | None:
        """Return how a pass ended, if one has ended in this call."""
        if not self._analysis.done():
            return None
        try:
            self._update_training_data()
            return self._advance(self._request) if self._request else None
        except (InputError, OSError) as error:
            if not self._request:
                return None
            log.warning("The partner cannot write on this song: %s", error)
            self._request = None
            return "failed"

    def _read_analysis(self) -> SongAnalysis:
        analysis = self._chart.song.analysis()
        beat_features(analysis, self._document.header.timing)  # Fills their cache for a first pass.
        return analysis

    def _ask(
        self, proposal: NoteProposal, min_variety: float = 0.0, *, reroll_accepted: bool = False
    ) -> None:
        if self._analysis.done() and self._analysis.exception():
            # After an upgrade, a song is unusable until the importer has analysed it again.
            self._analysis = BACKGROUND.submit(self._read_analysis)
            self._data_revision = -1
        self.bars = self._state.selection = None
        self.zooms_to_region = True
        self._state.seek(proposal.span.start_ms)
        variety = max(self._adaptation.settings.variety, min_variety)
        # A second try keeps the first one's kiai, or its lack, which may be the visitor's choice.
        last = self._document.proposal
        is_first = not (reroll_accepted or (last and last.span == proposal.span))
        self._request = _Request(proposal, variety, reroll_accepted, self._clock(), is_first)

    def _update_training_data(self) -> None:
        chart, document = self._chart, self._document
        is_due = self._request or self._clock() - self._data_s >= _TRAINING_DATA_EVERY_S
        if self.is_data_current or not is_due:
            return
        self._data_revision, self._data_s = document.revision, self._clock()
        self.written = tuple(
            within(span, chart.state.song_span) for span in written_spans(document)
        )
        # An untouched chart must not displace the training data of a Jam on the same song.
        chart.gives_training_data |= bool(self.written)
        if chart.gives_training_data:
            edges_ms = np.ravel(self.written) - SAME_MS
            rows = masked(
                document.array, edges_ms.searchsorted(document.times_ms, "right") % 2 == 1
            )
            self._adaptation.set_training_data(
                self._analysis.result(),
                document.header,
                self.written,
                drummed=chart.is_drummed,
                rows=rows,
            )

    def _advance(self, request: _Request) -> PassOutcome | None:
        """Start the writing, again if the chart has changed meanwhile, or collect its notes."""
        document, partner, span = self._document, self._adaptation.partner, request.proposal.span
        if request.revision != document.revision:
            # Writing holds the GIL, so it starts after this frame, which the visitor's input slows.
            request.revision, request.answer = document.revision, None
        elif not request.answer:
            is_early = self._clock() - request.asked_s < _WAIT_FOR_LEARNING_S
            if partner is None or (self._adaptation.is_learning and is_early):
                return None
            near = Span(span.start_ms - _BEFORE_MS, span.end_ms + _AFTER_MS)
            chart = proposals.chart_to_fill(document, span, near, request.reroll_accepted)
            seed, analysis = random.getrandbits(32), self._analysis.result()
            request.answer = BACKGROUND.submit(_write, partner, analysis, chart, request, seed)
        elif request.answer.done():
            proposal, notes = request.answer.result()
            count = proposals.propose(document, proposal, notes, request.reroll_accepted)
            self._request, self.proposed_s = None, self._clock()
            return "proposed" if count else "no_notes"
        return None


def _write(
    partner: Partner, analysis: SongAnalysis, chart: Chart, request: _Request, seed: int
) -> tuple[NoteProposal, list[Note]]:
    """Return the proposal with its kiai, and its notes. A region with kiai is given no more."""
    proposal, span = request.proposal, request.proposal.span
    if request.wants_kiai and not any(touches(each, span) for each in chart.kiai):
        proposal = proposal._replace(kiai=partner.kiai(analysis, chart.timing, span))
    notes = partner.fill(
        analysis,
        chart,
        span,
        seed=seed,
        variety=request.variety,
        density=proposal.density,
        holds=True,
    )
    return proposal, notes
