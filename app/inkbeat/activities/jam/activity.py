"""The state, rules and saving of one jam, from the first strike to the stored chart."""

from concurrent.futures import Future

from inkbeat.activities.background import BackgroundThread
from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.activities.chart_works import store_chart
from inkbeat.activities.jam.composing import JamComposer, JamOutcome, JamResult
from inkbeat.activities.jam.draft import DRAFT_NAME, JamDraft
from inkbeat.activities.jam.opening import DrummedOpening, transcribe_opening
from inkbeat.activities.visit import VisitState
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.store import Store, Work
from inkbeat.partner.adaptation.messages import RetrainingStatus
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.scalars import clamp

MAX_WAIT_S = 12.0
"""For the retraining. Long enough for a worker to start from cold."""
_SAVE_EVERY_S = 0.5
_LATE_STRIKE_MS = 120.0
_HESITATION_MS = 3500.0
_BACKGROUND = BackgroundThread("jam")


class JamActivity:
    """One jam. Transcribing and composing run on a background thread, which `update` polls."""

    def __init__(
        self, song: Song, draft: JamDraft, store: Store, adaptation: Adaptation, visit: VisitState
    ) -> None:
        self.song, self.draft = song, draft
        self.opening = draft.opening(song)
        """The bars to be drummed. They move along with the music until the first strike."""
        self.drummed: DrummedOpening | None = None
        self.result: JamResult | None = None
        self._store, self._adaptation, self._visit = store, adaptation, visit.state(ChartVisit)
        self._composer = _BACKGROUND.submit(JamComposer, song, draft.level, draft.seed)
        self._transcribing: Future[DrummedOpening] | None = None
        self._composing: Future[JamResult] | None = None
        self._saved_s = self._asked_s = 0.0
        self._work: Work | None = None
        self._is_abandoned = False

    @property
    def is_drumming(self) -> bool:
        return not self._transcribing

    @property
    def has_all_strikes(self) -> bool:
        """Whether the opening has passed, and with it the time for a late last strike."""
        return self.draft.reached_ms >= self.opening.end_ms + _LATE_STRIKE_MS

    @property
    def progress(self) -> float:
        """From 0 to 1 through the opening. It stays at 0 until the first strike."""
        start_ms, end_ms = self.opening
        drummed_ms = self.draft.reached_ms - start_ms if self.draft.strikes else 0.0
        return clamp(drummed_ms / (end_ms - start_ms))

    @property
    def training_progress(self) -> float:
        """The progress toward retraining, which is none if learning is off."""
        return self.progress * (self._adaptation.policy.strategy != "none")

    @property
    def is_hesitating(self) -> bool:
        """Whether the music has run for some seconds without a strike."""
        strikes = self.draft.strikes
        last_ms = strikes[-1].time_ms if strikes else self.song.booth_cut.start_ms
        return self.draft.reached_ms - last_ms > _HESITATION_MS

    @property
    def has_timed_out(self) -> bool:
        """Whether the rest has been written although the worker never answered."""
        return self.result is not None and self._adaptation.is_learning

    def add_strikes(
        self, strikes: list[Strike], reached_ms: float, now_s: float, *, is_paused: bool = False
    ) -> None:
        """Take a frame's strikes and place in the song, and save the draft twice a second."""
        draft, is_waiting = self.draft, not self.draft.strikes
        draft.reached_ms = max(draft.reached_ms, reached_ms)
        draft.strikes += strikes
        if is_waiting:
            self.opening = draft.opening(self.song)
        if now_s - self._saved_s > _SAVE_EVERY_S and not is_paused:
            self._saved_s = now_s
            self.save_draft()

    def end_drumming(self) -> None:
        """Take the opening as complete, and begin to transcribe it."""
        self.draft.reached_ms = max(self.draft.reached_ms, self.opening.end_ms)
        self.opening = self.draft.opening(self.song)
        self.save_draft()
        self._transcribing = _BACKGROUND.submit(transcribe_opening, self.draft, self.song)

    def update(self, now_s: float) -> None:
        """Go on from transcribing to retraining, and from that to composing, as each ends."""
        if self._composing:
            self.result = self._composing.result() if self._composing.done() else None
        elif self.drummed:
            is_ready = self._adaptation.base and not self._adaptation.is_learning
            if is_ready or now_s - self._asked_s > MAX_WAIT_S:
                self._composing = self._compose(self.drummed)
        elif self._transcribing and self._transcribing.done():
            self.drummed, self._asked_s = self._transcribing.result(), now_s
            self._retrain(self.drummed)

    def compose_again(self, now_s: float) -> None:
        """Write the rest anew, once the retraining that is under way has ended."""
        self.result = self._composing = self._work = None
        self._asked_s = now_s

    def save_draft(self) -> None:
        if not self._is_abandoned:
            self.draft.save(self._store)

    def save_work(self) -> Work | None:
        """Store the chart once, finishing it first if need be, unless nothing was drummed."""
        if not self._work and self.draft.strikes and not self._is_abandoned:
            if not self.result:
                drummed = self.drummed or transcribe_opening(self.draft, self.song)
                self.result = (self._composing or self._compose(drummed)).result()
            if self.result.drummed.chart.notes:
                self._work = store_chart(self._store, self.song, self.result.chart)
        return self._work

    def abandon(self) -> None:
        """Drop an opening that the visitor has turned down. Nothing of it is saved after this."""
        self._is_abandoned = True
        self.close()

    def close(self) -> None:
        """Store the chart and discard the draft."""
        try:
            self.save_work()
        finally:
            # A draft that cannot be finished would otherwise fail every later jam.
            self._store.drafts.discard(DRAFT_NAME)

    def _retrain(self, drummed: DrummedOpening) -> None:
        adaptation, analysis = self._adaptation, self._composer.result().analysis
        # Each jam starts from the base model, unless the visitor has saved or loaded a style.
        if not self._visit.style_names:
            adaptation.reset()
        spans = (drummed.span,) if drummed.is_learnable else ()
        self._visit.drummed_spans = {self.song.id: spans}
        if analysis and spans:
            adaptation.set_training_data(analysis, drummed.chart, spans, drummed=True)
            if not adaptation.is_learning:
                adaptation.retrain()

    def _compose(self, drummed: DrummedOpening) -> Future[JamResult]:
        adaptation, outcome = self._adaptation, self._outcome(drummed)
        partner, base, variety = adaptation.partner, adaptation.base, adaptation.settings.variety
        return _BACKGROUND.submit(
            lambda: self._composer.result().compose(drummed, partner, base, outcome, variety)
        )

    def _outcome(self, drummed: DrummedOpening) -> JamOutcome:
        adaptation = self._adaptation
        if adaptation.retrainings:
            return "learnt" if drummed.is_learnable else "saved_style"
        if not drummed.is_learnable:
            return "mashed" if drummed.is_mashed else "too_little"
        if adaptation.policy.strategy == "none":
            return "off"
        status = adaptation.outcome.status if adaptation.outcome else None
        if status is RetrainingStatus.NO_BETTER:
            return "no_better"
        return "too_little" if status is RetrainingStatus.TOO_LITTLE else "failed"


def open_jam(
    store: Store,
    library: Library,
    adaptation: Adaptation,
    visit: VisitState,
    song: Song | None,
    level: Level,
    *,
    resumed: bool = False,
) -> JamActivity | None:
    """Return the interrupted jam if `resumed`, or else a new one on `song`, if there is one."""
    jam = None
    if (draft := JamDraft.load(store)) and (found := library.find(draft.song_id)):
        jam = JamActivity(found, draft, store, adaptation, visit)
        if not resumed:
            # Its visitor has gone without the visit ending, so it is finished for them.
            jam.close()
            jam = None
    if not jam and song:
        start_ms, delta = song.booth_cut.start_ms, adaptation.settings.delta
        draft = JamDraft(song_id=song.id, level=level, delta=delta, reached_ms=start_ms)
        jam = JamActivity(song, draft, store, adaptation, visit)
    if jam and jam.draft.reached_ms >= jam.opening.end_ms:
        jam.end_drumming()
    elif jam:
        jam.save_draft()
    return jam
