"""One chart on the desk, from its opening until it is put away, and its drafts in the store."""

import logging
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from inkbeat.activities.chart_works import store_chart
from inkbeat.activities.jam.opening import DrummedSpans
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.draft import DraftSummary, draft_bytes, read_draft, read_summary
from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor, starting_in, to_array
from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.chart.rules import CRITERIA
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work
from inkbeat.partner.composer import CHARTER
from inkbeat.scenes.context import SceneContext

log = logging.getLogger(__name__)

EARLIER_DRAFTS = 24
"""So many can be reopened. Each is also among the stored works, which outlast it."""
_RECENT_S = 300.0
_OPEN = "editor"
_EARLIER = "editor/"


class EarlierDraft(NamedTuple):
    name: str
    label: DraftSummary
    saved_s: float


class OpenChart:
    def __init__(
        self, store: Store, song: Song, document: ChartDocument, label: DraftSummary
    ) -> None:
        self.song, self.document, self.label = song, document, label
        self.desk = EditorState(document, song.duration_ms, label.cursor_ms)
        self.work: Work | None = None
        self.exported: tuple[Path, Future[bool]] | None = None
        self.beat_units: float | None = None
        """The zoom, once the visitor has chosen one."""
        self.has_taught = False
        self.is_drummed = False
        """Whether it began as a Jam, whose drumming the partner follows more closely."""
        self._store = store
        self._saved_revision = document.revision
        self.save()

    @property
    def is_saved(self) -> bool:
        return self._saved_revision == self.document.revision

    def save(self) -> None:
        if not self.is_saved:
            self._saved_revision = self.document.revision
            self.label.is_edited, self.label.is_stored, self.work = True, False, None
        self.label.cursor_ms = self.desk.cursor_ms
        self._store.drafts.save(_OPEN, draft_bytes(self.document, self.label))

    def take(self, start_ms: float, *, is_test: bool = False) -> RoundSetup:
        """Return a round to the end of the last note's bar. A test leads back to the editor."""
        document = self.document
        end_ms = document.ruler.bar_at(float(document.rows["last_ms"].max())).end_ms
        take = RoundSetup(self.song, document.chart(), Span(start_ms - SAME_MS, end_ms))
        return replace(take, back_to="editor") if is_test else replace(take, work=self.work)

    def store_work(self) -> Work:
        """Add the chart to the finished works, once for each state of it."""
        self.save()
        if not self.work:
            self.work = store_chart(self._store, self.song, self.document.chart())
            self.label.is_stored = True
            self.save()
        return self.work


@dataclass
class ChartWorkspace:
    """Holds a visit's open chart while the visitor is in other scenes."""

    context: SceneContext
    sitting: OpenChart | None = None

    def begin(self, song: Song, chart: Chart, own: Sequence[Span] = ()) -> OpenChart:
        """The notes in the spans `own` are the visitor's drumming."""
        self.put_away()
        rows = to_array(chart.notes, NoteAuthor.GIVEN)
        for span in own:
            rows["author"][starting_in(rows, span)] = NoteAuthor.VISITOR
        document = ChartDocument(replace(chart, audio_name=""), rows)
        start_ms = chart.notes[0].time_ms if chart.notes else song.booth_cut.start_ms
        bar = document.ruler.bar_at(start_ms)
        cursor_ms = max(bar.start_ms if bar.start_ms >= 0 or chart.notes else bar.end_ms, 0.0)
        sitting = self._seat(song, document, DraftSummary(song.id, song.title, cursor_ms))
        sitting.is_drummed = bool(own)
        return sitting

    def take_up(self, song: Song, level: Level, chart: Chart | None) -> OpenChart:
        """Open a chart, or else carry on with this visit's of that song and level, or a blank."""
        sitting = self.sitting
        if (
            sitting
            and not chart
            and (sitting.song.id, sitting.document.frame.level) == (song.id, level)
        ):
            return sitting
        drummed = (
            self.context.visit.state(DrummedSpans).of(song.id)
            if chart and self.context.visit
            else ()
        )
        return self.begin(song, chart or blank_chart(song, level), drummed)

    def has_recent(self, song: Song) -> bool:
        """Say whether the last chart put away was for this song, and only minutes ago."""
        last = next(self.earlier(), None)
        return bool(
            last and last.label.song_id == song.id and time.time() - last.saved_s < _RECENT_S
        )

    def resume(self) -> OpenChart | None:
        """Return the open chart, which after a kill is the one in the store."""
        if not self.sitting and (found := self._read(_OPEN)):
            self._seat(*found)
        return self.sitting

    def reopen(self, name: str) -> OpenChart | None:
        if found := self._read(name):
            self.put_away()
            self._seat(*found)
            self.context.store.drafts.discard(name)
        return self.sitting if found else None

    def put_away(self) -> None:
        """Store the open chart as a work, and keep its draft among the earlier ones."""
        store, sitting, self.sitting = self.context.store, self.sitting, None
        if sitting:
            sitting.save()
        if not (saved := store.drafts.load(_OPEN)):
            return
        try:
            document, label = (
                (sitting.document, sitting.label) if sitting else read_draft(saved.data)
            )
        except InputError as error:
            log.warning("The editor's last chart was set aside, because %s.", error)
            store.drafts.save("editor-unreadable", saved.data)
        else:
            if label.is_edited and len(document.rows):
                song = sitting.song if sitting else self._song(label.song_id)
                if song and not label.is_stored:
                    store_chart(store, song, document.chart())
                    label.is_stored = True
                store.drafts.save(_EARLIER + uuid.uuid4().hex, draft_bytes(document, label))
        store.drafts.discard(_OPEN)
        for name in _earlier_names(store)[EARLIER_DRAFTS:]:
            store.drafts.discard(name)

    def earlier(self) -> Iterator[EarlierDraft]:
        """Yield the charts that were put away and whose songs are still there, latest first."""
        store = self.context.store
        for name in _earlier_names(store):
            if saved := store.drafts.load(name):
                try:
                    label = read_summary(saved.data)
                except InputError:
                    continue
                if self._song(label.song_id):
                    yield EarlierDraft(name, label, saved.saved_s)

    def _seat(self, song: Song, document: ChartDocument, label: DraftSummary) -> OpenChart:
        self.sitting = OpenChart(self.context.store, song, document, label)
        return self.sitting

    def _read(self, name: str) -> tuple[Song, ChartDocument, DraftSummary] | None:
        saved = self.context.store.drafts.load(name)
        try:
            document, label = read_draft(saved.data if saved else b"")
        except InputError:
            return None
        song = self._song(label.song_id)
        return (song, document, label) if song else None

    def _song(self, song_id: str) -> Song | None:
        return self.context.services.songs.find(song_id)


def workspace_of(context: SceneContext) -> ChartWorkspace:
    assert context.visit

    def make() -> ChartWorkspace:
        assert context.visit
        bench = ChartWorkspace(context)
        context.visit.at_end.append(bench.put_away)
        return bench

    return context.visit.state(ChartWorkspace, make)


def blank_chart(song: Song, level: Level) -> Chart:
    return Chart(CRITERIA[level].name, level, song.timing, charter=CHARTER)


def _earlier_names(store: Store) -> list[str]:
    return [name for name in store.drafts.names() if name.startswith(_EARLIER)]
