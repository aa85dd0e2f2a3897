"""The partner's side of a jam: learning from the opening and writing on, off the drawing thread."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Literal, NamedTuple

from inkbeat.activities.chart_works import store_chart
from inkbeat.activities.jam import composing
from inkbeat.activities.jam.composing import DrummedOpening, SongMaterial
from inkbeat.activities.jam.draft import DRAFT_NAME, JamDraft
from inkbeat.activities.jam.opening import DrummedSpans
from inkbeat.activities.styles import OwnStyles
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note, Span
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Work
from inkbeat.partner.adaptation.messages import RetrainingStatus
from inkbeat.partner.composer import Partner
from inkbeat.scenes.context import SceneContext

JamOutcome = Literal[
    "learnt", "alike", "saved_style", "mashed", "no_better", "too_little", "failed", "off"
]
"""What the visitor is told. The first three mean that the partner has new weights."""

MAX_WAIT_S = 12.0
"""Long enough for a worker to start from cold."""
_PLAIN_GAIN = 0.08
_BACKGROUND = ThreadPoolExecutor(1, "jam")


class Continuation(NamedTuple):
    """One way to write the rest."""

    notes: tuple[Note, ...]
    likeness: float | None
    """To the opening, if that shows a style."""


class JamResult(NamedTuple):
    chart: Chart
    drummed: DrummedOpening
    rest: Span
    story: JamOutcome
    written: Continuation
    unaided: Continuation | None
    """What it would have written without the visitor. None if it learnt nothing from them."""


class JamActivity:
    def __init__(self, context: SceneContext, song: Song, sitting: JamDraft) -> None:
        self.song, self.sitting = song, sitting
        self.drummed: DrummedOpening | None = None
        self.result: JamResult | None = None
        self._context, self._adaptation = context, context.services.adaptation
        self._music = _BACKGROUND.submit(composing.read_music, song, sitting.level)
        self._writing_down: Future[DrummedOpening] | None = None
        self._writing_on: Future[JamResult] | None = None
        self._asked_s = context.now_s
        self._work: Work | None = None

    def begin(self) -> None:
        """Take the opening as complete."""
        self._writing_down = _BACKGROUND.submit(composing.write_down, self.sitting, self.song)

    def write_again(self) -> None:
        """Write the rest anew, once the retraining that is under way has ended."""
        self.result = self._writing_on = self._work = None
        self._asked_s = self._context.now_s

    def update(self) -> None:
        adaptation, now_s = self._adaptation, self._context.now_s
        if self._writing_on:
            self.result = self._writing_on.result() if self._writing_on.done() else None
        elif self.drummed:
            is_ready = adaptation.base and not adaptation.is_learning
            if is_ready or now_s - self._asked_s > MAX_WAIT_S:
                self._writing_on = self._write_on(self.drummed)
        elif self._writing_down and self._writing_down.done():
            self.drummed, self._asked_s = self._writing_down.result(), now_s
            self._teach(self.drummed)

    def keep(self) -> Work | None:
        """Store the chart once, finishing it first if need be, unless nothing was drummed."""
        if not self._work and self.sitting.strikes:
            if not self.result:
                drummed = self.drummed or composing.write_down(self.sitting, self.song)
                self.result = (self._writing_on or self._write_on(drummed)).result()
            if self.result.drummed.chart.notes:
                self._work = store_chart(self._context.store, self.song, self.result.chart)
        return self._work

    def close(self) -> None:
        try:
            self.keep()
        finally:
            # A draft that cannot be finished would otherwise fail every later jam.
            self._context.store.drafts.discard(DRAFT_NAME)

    def _teach(self, drummed: DrummedOpening) -> None:
        adaptation, visit, hearing = (
            self._adaptation,
            self._context.visit,
            self._music.result().hearing,
        )
        # Each jam starts from nothing, except for a regular who has named a style.
        if not (visit and visit.state(OwnStyles).names):
            adaptation.reset()
        spans = (drummed.span,) if drummed.is_teachable else ()
        if visit:
            opening = visit.state(DrummedSpans)
            opening.song_id, opening.spans = self.song.id, spans
        if hearing and spans:
            adaptation.set_training_data(hearing, drummed.chart, spans, drummed=True)
            if not adaptation.is_learning:
                adaptation.retrain()

    def _write_on(self, drummed: DrummedOpening) -> Future[JamResult]:
        adaptation, variety = self._adaptation, self._context.config.partner.variety
        partners, story = (adaptation.partner, adaptation.base), self._story(drummed)
        return _BACKGROUND.submit(self._compose, drummed, *partners, story, variety)

    def _story(self, drummed: DrummedOpening) -> JamOutcome:
        adaptation = self._adaptation
        if adaptation.retrainings:
            return "learnt" if drummed.is_teachable else "saved_style"
        if not drummed.is_teachable:
            return "mashed" if drummed.is_mashed else "too_little"
        if adaptation.strategy == "none":
            return "off"
        verdict = adaptation.outcome.status if adaptation.outcome else None
        stories: dict[RetrainingStatus | None, JamOutcome]
        stories = {
            RetrainingStatus.NO_BETTER: "no_better",
            RetrainingStatus.TOO_LITTLE: "too_little",
        }
        return stories.get(verdict, "failed")

    def _compose(
        self,
        drummed: DrummedOpening,
        partner: Partner | None,
        base: Partner | None,
        story: JamOutcome,
        variety: float,
    ) -> JamResult:
        music: SongMaterial = self._music.result()
        cut, opening, seed = self.song.booth_cut, drummed.chart, self.sitting.seed
        rest = composing.rest_of(drummed, cut)

        def version(writer: Partner | None, chart: Chart) -> Continuation:
            notes = composing.write_on(writer, music, chart, rest, seed=seed, variety=variety)
            likeness = composing.likeness(opening.notes, notes, opening.timing)
            return Continuation(notes, None if story == "saved_style" else likeness)

        written, unaided = version(partner, opening), None
        if not music.hearing and story in ("learnt", "saved_style"):
            story = "failed"
        elif story in ("learnt", "saved_style"):
            unaided = version(base, replace(opening, level=self.sitting.level, notes=()))
            gain = (written.likeness or 0) - (unaided.likeness or 0)
            story = "alike" if story == "learnt" and gain < _PLAIN_GAIN else story
        chart = composing.finished(drummed, written.notes, music, cut)
        return JamResult(chart, drummed, rest, story, written, unaided)
