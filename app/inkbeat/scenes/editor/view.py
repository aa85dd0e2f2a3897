"""The editor's whole picture: the toolbars, the overview, the lane, the title and the hint."""

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor
from inkbeat.chart.notes import Span
from inkbeat.chart.summary import format_time
from inkbeat.ink import GOLD
from inkbeat.scenes.editor.lane.controller import LaneController
from inkbeat.scenes.editor.lane.view import NOTE_SIZES, EditorLaneView
from inkbeat.scenes.editor.layout import GAP
from inkbeat.scenes.editor.overview import SongOverview
from inkbeat.scenes.editor.playback import EditorPlayback
from inkbeat.scenes.editor.toolbars import EditorToolbars
from inkbeat.scenes.editor.wording import chart_name, violation_text
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import note_atlas
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE, TARGET
from inkbeat.ui.widgets import overlays
from inkbeat.ui.widgets.heading import draw_heading, song_and_chart

_NOTES_BEFORE_PASSING = 12


class EditorView:
    """Draws the editor. With no meter, it also leaves out what the partner may learn from."""

    def __init__(
        self,
        context: UiContext,
        editor: EditorActivity,
        lane: LaneController,
        playback: EditorPlayback,
        toolbars: EditorToolbars,
        meter: LearningMeter | None,
    ) -> None:
        self._context, self._editor, self._lane = context, editor, lane
        self._playback, self._toolbars, self._meter = playback, toolbars, meter
        song = editor.chart.song
        envelope = song.envelope()
        self._overview = SongOverview(editor.document, editor.checker, envelope, song.duration_ms)
        self._lane_view = EditorLaneView(context, editor, lane, envelope)

    def draw(self, painter: Painter) -> None:
        theme, lane, layout = self._context.theme, self._lane, self._lane.layout
        written = self._editor.passes.written if self._meter else ()
        for note_size in NOTE_SIZES:
            note_atlas(painter, theme, note_size)
        # What is copied comes first, because each copy waits for all that was painted before it.
        self._toolbars.draw(painter)
        self._overview.draw(painter, theme, layout.overview, has_dots=not lane.by_hand)
        self._lane_view.draw(painter, written, is_playing=self._playback.is_playing)
        self._draw_overview_marks(painter, layout.overview, written)
        self._draw_title(painter, layout.top_row)
        hint = layout.hint._replace(y=layout.hint.y - 44) if lane.by_hand else layout.hint
        size = LARGE if lane.by_hand else BODY
        painter.text(self._hint(), *hint.centre, size, theme.muted, max_width=hint.width)
        if self._editor.phase == "tempo":
            self._toolbars.draw_tempo(painter)
        if (hand := lane.hand.pointer) and (progress := lane.hand.dwell.progress):
            painter.layer()
            overlays.draw_dwell_ring(painter, hand, progress)

    def _draw_overview_marks(self, painter: Painter, box: Box, written: tuple[Span, ...]) -> None:
        state, theme, overview = self._editor.state, self._context.theme, self._overview
        painter.fill(overview.part(box, self._lane.viewport.span), theme.text, 0.09)
        if marked := self._lane_view.marked:
            painter.fill(overview.part(box, marked.span), marked.colour, 0.22)
        overview.underline(painter, box._replace(y=box.bottom, height=4), written, theme.text)
        overview.underline(painter, box._replace(height=4), state.document.header.kiai, GOLD)
        painter.fill(box._replace(x=overview.x(box, state.cursor_ms) - 2, width=4), theme.text)
        left, right = (box.x - GAP - TARGET / 2, box.right + GAP + TARGET / 2)
        painter.text(format_time(state.cursor_ms), left, box.centre[1], BODY, theme.muted)
        painter.text(format_time(state.song_span.end_ms), right, box.centre[1], BODY, theme.muted)

    def _draw_title(self, painter: Painter, row: Box) -> None:
        context, chart, side = self._context, self._editor.chart, 2 * (TARGET + GAP) + 24
        name = chart_name(chart.document.header, context.words)
        title = song_and_chart(chart.song.title, name, LARGE, "Light", row.width - 2 * side)
        x, y = row.centre[0], row.y + 28 if self._meter else row.centre[1]
        draw_heading(painter, context, title, x, y, LARGE, weight="Light")
        if self._meter:
            self._meter.draw(painter, Box.around(x, row.bottom - 40, 520, 72))

    def _hint(self) -> str:
        """Return the one hint that is most useful now."""
        editor, lane, words = self._editor, self._lane, self._context.words
        state, document, way = editor.state, editor.document, "hand" if lane.by_hand else "mouse"
        if editor.phase == "tempo":
            return words("editor_hints.tempo")
        if editor.phase == "choose":
            return words(f"editor_hints.choose_{way}")
        if editor.passes.is_writing:
            return words("editor_hints.writing")
        if not lane.by_hand and not self._playback.is_playing:
            at_ms = lane.mouse.aim.start_ms if lane.mouse.aim else state.cursor_ms
            if violations := editor.checker.between(at_ms - SAME_MS, at_ms + SAME_MS):
                return violation_text(max(violations, key=lambda each: each.bold), words)
        if document.proposal:
            has_notes = document.count(NoteAuthor.PROPOSED)
            return words("editor_hints.turn" if has_notes else "editor_hints.no_room")
        if state.selection:
            return words("editor_hints.selection")
        if state.tool in ("erase", "select"):
            return words(f"editor_hints.{state.tool}_{way}")
        if self._playback.is_playing:
            drum_keys = " ".join(self._playback.drum_keys)
            return "" if lane.by_hand else words("editor_hints.drum", keys=drum_keys)
        if document.edit_counts.placed < _NOTES_BEFORE_PASSING:
            return words(f"editor_hints.place_{way}")
        return "" if document.edit_counts.passes else words("editor_hints.pass")
