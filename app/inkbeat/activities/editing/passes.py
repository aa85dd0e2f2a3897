"""Working with the partner: teaching it what the visitor wrote, and passing it a region."""

import logging
import math
import random
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from inkbeat.activities.editing.open_chart import OpenChart
from inkbeat.chart.editing import proposals
from inkbeat.chart.editing.authorship import written_spans
from inkbeat.chart.editing.document import NoteProposal
from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor
from inkbeat.chart.editing.spans import within
from inkbeat.chart.notes import Note, Span
from inkbeat.errors import InputError
from inkbeat.partner.variety import REROLL_VARIETY
from inkbeat.scenes.context import SceneContext

log = logging.getLogger(__name__)

BACKGROUND = ThreadPoolExecutor(1, "editor")
REGION_BARS = (1, 2, 4, 8, 16, 32, 64)
_TEACH_EVERY_S = 0.25
_WAIT_FOR_LEARNING_S = 2.0
# Writing holds the interpreter, so it starts when the frame that asked for it has been drawn.
_REST_OF_FRAME_S = 0.012
# The partner reads and repeats only what lies this near, and far notes would only slow it.
_BEFORE_MS, _AFTER_MS = 60_000.0, 10_000.0


@dataclass
class _Request:
    turn: NoteProposal
    variety: float
    afresh: bool
    asked_s: float
    revision: int = -1
    answer: Future[list[Note]] | None = None


class PartnerPasses:
    def __init__(self, context: SceneContext, sitting: OpenChart) -> None:
        self.bars: int | None = None
        """The length of the region while the visitor chooses one."""
        self.is_framed = True
        """Whether the lane zooms to fit the region. It does until the visitor zooms."""
        self.written: tuple[Span, ...] = ()
        self.proposed_s = -math.inf
        self._context, self._desk, self._document = context, sitting.desk, sitting.document
        self._sitting = sitting
        self._adaptation = context.services.adaptation
        self._hearing = BACKGROUND.submit(sitting.song.hearing)
        self._request: _Request | None = None
        self._taught_revision, self._taught_s = -1, -math.inf

    @property
    def is_writing(self) -> bool:
        return self._request is not None

    @property
    def is_taught(self) -> bool:
        return self._taught_revision == self._document.revision

    @property
    def region(self) -> Span | None:
        """What is being chosen, written or decided on."""
        if self.bars:
            bars = self._document.ruler.bars_from(self._desk.cursor_ms, self.bars)
            return within(bars, self._desk.song)
        turn = self._request.turn if self._request else self._document.turn
        return turn.span if turn else None

    def begin(self) -> None:
        """Pass the selection, or else offer the bars that follow the notes in view."""
        desk, ruler = self._desk, self._document.ruler
        if desk.selection:
            self.ask(desk.selection)
            return
        times_ms = self._document.times_ms
        here = ruler.bars_from(desk.cursor_ms, 2)
        last = int(times_ms.searchsorted(here.end_ms - SAME_MS)) - 1
        is_last = last == len(times_ms) - 1 >= 0
        if is_last and times_ms[last] + SAME_MS >= here.start_ms:
            desk.seek(min(ruler.bar_at(times_ms[last]).end_ms, desk.snapped(desk.song.end_ms)))
        desk.seek(ruler.bar_at(desk.cursor_ms).start_ms)
        self.bars, self.is_framed = 4, True

    def resize(self, direction: int) -> None:
        index = REGION_BARS.index(self.bars or 4) + direction
        self.bars = REGION_BARS[min(max(index, 0), len(REGION_BARS) - 1)]

    def cancel(self) -> None:
        self.bars = self._request = None

    def ask(self, span: Span) -> None:
        self._ask(NoteProposal(within(span, self._desk.song)), self._context.config.partner.variety)

    def again(self) -> None:
        """Reroll the proposal, or with none the partner's accepted notes in the selection."""
        variety = max(REROLL_VARIETY, self._context.config.partner.variety)
        if turn := self._document.turn:
            self._ask(turn, variety)
        elif span := self._desk.selection:
            self._ask(NoteProposal(within(span, self._desk.song)), variety, afresh=True)

    def denser(self, direction: int) -> float | None:
        """Return the density one step on, if there is one."""
        turn = self._document.turn
        index = proposals.DENSITIES.index(turn.density) + direction if turn else -1
        return proposals.DENSITIES[index] if 0 <= index < len(proposals.DENSITIES) else None

    def change_density(self, direction: int) -> None:
        if (turn := self._document.turn) and (density := self.denser(direction)):
            self._ask(turn._replace(density=density), self._context.config.partner.variety)

    def accept(self) -> None:
        self._request = None
        if turn := self._document.turn:
            proposals.accept(self._document)
            self._desk.seek(self._desk.snapped(turn.span.end_ms))

    def reject(self) -> None:
        self._request = None
        proposals.reject(self._document)

    def update(self) -> None:
        if not self._hearing.done():
            return
        try:
            self._teach()
            if self._request:
                self._follow(self._request)
        except (InputError, OSError) as error:
            self._taught_revision = self._document.revision
            if self._request:
                log.warning("The partner cannot write on this song: %s", error)
                self._context.notify(self._context.words("editor.no_partner"))
                self._request = None

    def _ask(self, turn: NoteProposal, variety: float, *, afresh: bool = False) -> None:
        if self._hearing.done() and self._hearing.exception():
            # After an upgrade, a song is unusable until the keeper has heard it again.
            self._hearing = BACKGROUND.submit(self._sitting.song.hearing)
            self._taught_revision = -1
        self.bars = self._desk.selection = None
        self.is_framed = True
        self._desk.seek(turn.span.start_ms)
        self._request = _Request(turn, variety, afresh, self._context.now_s)

    def _teach(self) -> None:
        document, now_s = self._document, self._context.now_s
        is_due = self._request or now_s - self._taught_s >= _TEACH_EVERY_S
        if is_due and not self.is_taught:
            self._taught_revision, self._taught_s = document.revision, now_s
            self.written = tuple(within(span, self._desk.song) for span in written_spans(document))
            # An untouched chart must not displace what a Jam has taught on the same song.
            self._sitting.has_taught |= bool(self.written)
            if not self._sitting.has_taught:
                return
            bounds = document.times_ms.searchsorted(
                [[start_ms - SAME_MS, end_ms - SAME_MS] for start_ms, end_ms in self.written]
            )
            notes = tuple(note for first, end in bounds for note in document.notes[first:end])
            chart = replace(document.frame, notes=notes)
            hearing, drummed = self._hearing.result(), self._sitting.is_drummed
            self._adaptation.set_training_data(hearing, chart, self.written, drummed=drummed)

    def _follow(self, request: _Request) -> None:
        document, context, partner = self._document, self._context, self._adaptation.partner
        if request.revision != document.revision:
            is_early = context.now_s - request.asked_s < _WAIT_FOR_LEARNING_S
            if partner is None or (self._adaptation.is_learning and is_early):
                return
            span = request.turn.span
            near = Span(span.start_ms - _BEFORE_MS, span.end_ms + _AFTER_MS)
            request.revision = document.revision
            BACKGROUND.submit(time.sleep, _REST_OF_FRAME_S)
            request.answer = BACKGROUND.submit(
                partner.fill,
                self._hearing.result(),
                proposals.chart_to_fill(document, span, near, afresh=request.afresh),
                span,
                seed=random.getrandbits(32),
                variety=request.variety,
                density=request.turn.density,
            )
        elif request.answer and request.answer.done():
            proposals.propose(
                document, request.turn, request.answer.result(), afresh=request.afresh
            )
            self._request, self.proposed_s = None, context.now_s
            context.sound("finish" if document.count(NoteAuthor.PROPOSED) else "refuse", 0.6)
