"""The chart that is open in the editor, and its saving as a draft, a work and an `.osz`."""

from dataclasses import replace

from inkbeat.activities.chart_works import store_set
from inkbeat.activities.editing.earlier_drafts import other_difficulties, whole_set
from inkbeat.activities.editing.stars import LiveRating, StarRater
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.activities.round.visitor_charts import board_of, is_played_whole
from inkbeat.chart.editing.details import SetDetails
from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.draft import DraftSummary, draft_bytes
from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.notes import Span
from inkbeat.kiosk.exports.osz import ChartExport, start_export
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work

OPEN_DRAFT = "editor"


class OpenChart:
    """A chart being edited, with all that lasts while the visitor is in another scene."""

    def __init__(
        self,
        store: Store,
        song: Song,
        document: ChartDocument,
        summary: DraftSummary,
        rater: StarRater,
    ) -> None:
        self.song, self.document, self.summary = song, document, summary
        self.state = EditorState(document, song.duration_ms, summary.cursor_ms)
        self.rating = LiveRating(document, rater)
        self.work: Work | None = None
        self.is_touched = False
        """Whether the present visitor has changed it."""
        self.beat_units: float | None = None
        """The zoom, as the width of a beat, once the visitor has chosen one."""
        self.gives_training_data = False
        self.is_drummed = False
        """Whether it began as a Jam, whose drumming the partner follows more closely."""
        self._store = store
        self._export: ChartExport | None = None
        self._saved_revision = document.revision
        self.save()

    @property
    def is_saved(self) -> bool:
        return self._saved_revision == self.document.revision

    def save(self) -> None:
        if not self.is_saved:
            self._saved_revision = self.document.revision
            self._note_change()
        self.summary.cursor_ms = self.state.cursor_ms
        self._store.drafts.save(OPEN_DRAFT, draft_bytes(self.document, self.summary))

    def set_details(self, details: SetDetails) -> None:
        if details != self.summary.details:
            self.summary.details = details
            self._note_change()
            self.save()

    def others(self) -> dict[str, ChartDocument]:
        """Return the other difficulties of its set, by the names of their drafts."""
        return other_difficulties(self._store, self.document, self.summary)

    def store_work(self) -> Work:
        """Add the chart and its other difficulties to the works, unless they are there already."""
        self.save()
        chart_set = whole_set(self._store, self.song, self.document, self.summary)
        stored = self._store.works.data(self.work.id) if self.work else None
        if not self.work or (stored and set_from_json(stored) != chart_set):
            self.work, self._export = store_set(self._store, self.song, chart_set), None
            self.summary.is_stored = True
            self.save()
        return self.work

    def export(self) -> ChartExport:
        """Store the chart as a work, and start to write its `.osz` unless that has been done."""
        work, last = self.store_work(), self._export
        if not last or (last.written.done() and not last.written.result()):
            last = self._export = start_export(self._store, work, self.song.audio)
        return last

    def whole_round(self) -> RoundSetup:
        setup, work = self._round_from(float(self.document.times_ms[0])), self.work
        board = board_of(work) if work and is_played_whole(setup.chart, self.song) else None
        return replace(setup, work=work, leaderboard=board)

    def test_round(self) -> RoundSetup:
        """Return a test play from the cursor, less empty bars. After the last note, it wraps."""
        times_ms, cursor_ms = self.document.times_ms, self.state.cursor_ms
        next_ms = float(times_ms[times_ms.searchsorted(cursor_ms - SAME_MS) % len(times_ms)])
        bar_ms = self.document.tempo_map.bar_at(next_ms).start_ms
        start_ms = cursor_ms if bar_ms <= cursor_ms <= next_ms + SAME_MS else bar_ms
        return replace(self._round_from(start_ms), back_to="editor")

    def _note_change(self) -> None:
        self.is_touched = self.summary.is_edited = True
        self.summary.is_stored, self.work = False, None

    def _round_from(self, start_ms: float) -> RoundSetup:
        document = self.document
        last_bar = document.tempo_map.bar_at(float(document.array["last_ms"].max()))
        return RoundSetup(self.song, document.chart(), Span(start_ms - SAME_MS, last_bar.end_ms))
