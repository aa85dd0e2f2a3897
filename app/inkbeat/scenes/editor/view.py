"""The editor's whole picture: the toolbars, the overview, the lane, the title and the hint."""

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor.lane.controller import LaneController
from inkbeat.scenes.editor.lane.drawing import NOTE_SIZES
from inkbeat.scenes.editor.lane.view import EditorLaneView
from inkbeat.scenes.editor.layout import GAP
from inkbeat.scenes.editor.overview import SongOverview
from inkbeat.scenes.editor.rating import STARS_WIDTH, draw_stars
from inkbeat.scenes.editor.toolbars import EditorToolbars
from inkbeat.scenes.editor.wording import chart_name, violation_text
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import note_atlas
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE, TARGET
from inkbeat.ui.widgets import overlays
from inkbeat.ui.widgets.heading import draw_heading, song_and_chart

_NOTES_BEFORE_PASSING = 12


class EditorView:
    """Draws the editor. With no meter, it also leaves out what the partner may learn from."""

    def __init__(
        self,
        context: SceneContext,
        editor: EditorActivity,
        lane: LaneController,
        toolbars: EditorToolbars,
        meter: LearningMeter | None,
    ) -> None:
        self._context, self._editor, self._lane = context, editor, lane
        self._toolbars, self._meter = toolbars, meter
        envelope = editor.chart.song.envelope()
        self._overview = SongOverview(editor, envelope)
        self._lane_view = EditorLaneView(context, editor, lane, envelope)

    def draw(self, painter: Painter) -> None:
        theme, lane, layout = self._context.theme, self._lane, self._lane.layout
        written = self._editor.passes.written if self._meter else ()
        for note_size in NOTE_SIZES:
            note_atlas(painter, theme, note_size)
        # What is copied comes first, because each copy waits for all that was painted before it.
        self._toolbars.draw(painter)
        self._overview.draw(painter, theme, layout.overview, has_dots=not lane.by_hand)
        self._lane_view.draw(painter, written)
        seen, marked = lane.viewport.span, lane.marked
        self._overview.draw_marks(painter, theme, layout.overview, seen, marked, written)
        self._draw_title(painter, layout.top_row)
        hint = layout.hint._replace(y=layout.hint.y - 44) if lane.by_hand else layout.hint
        size = LARGE if lane.by_hand else BODY
        painter.text(self._hint(), *hint.centre, size, theme.muted, max_width=hint.width)
        if self._editor.phase == "tempo":
            self._toolbars.draw_tempo(painter)
        if (hand := lane.hand.pointer) and (progress := lane.hand.dwell.progress):
            painter.layer()
            overlays.draw_dwell_ring(painter, hand, progress)

    def _draw_title(self, painter: Painter, row: Box) -> None:
        context, chart, side = self._context, self._editor.chart, 2 * (TARGET + GAP) + 24
        width = row.width - 2 * side - STARS_WIDTH
        name = chart_name(chart.document.header, context.words)
        title = song_and_chart(chart.song.title, name, LARGE, "Light", width)
        x, y = row.centre[0], row.y + 28 if self._meter else row.centre[1]
        draw_heading(painter, context, title, x - STARS_WIDTH / 2, y, LARGE, weight="Light")
        stars_x = x + (text_width(title, LARGE, "Light") - STARS_WIDTH) / 2
        draw_stars(
            painter, context, chart.rating.stars, stars_x, y, is_current=chart.rating.is_current
        )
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
        if not lane.by_hand and not editor.playback.is_playing:
            at_ms = lane.mouse.aim.start_ms if lane.mouse.aim else state.cursor_ms
            if violations := editor.checker.between(at_ms - SAME_MS, at_ms + SAME_MS):
                return violation_text(max(violations, key=lambda each: each.bold), words)
        if document.proposal:
            has_notes = document.count(NoteAuthor.PROPOSED)
            if has_notes and document.proposal.kiai:
                return words(
                    "editor_hints.turn_kiai" if lane.by_hand else "editor_hints.turn_kiai_key"
                )
            return words("editor_hints.turn" if has_notes else "editor_hints.no_room")
        if state.selection:
            return words("editor_hints.selection")
        if state.tool in ("erase", "select"):
            return words(f"editor_hints.{state.tool}_{way}")
        if editor.playback.is_playing:
            drum_keys = " ".join(self._context.config.play.keys)
            return "" if lane.by_hand else words("editor_hints.drum", keys=drum_keys)
        if document.edit_counts.placed < _NOTES_BEFORE_PASSING:
            return words(f"editor_hints.place_{way}")
        return "" if document.edit_counts.passes else words("editor_hints.pass")


def preload_hints(painter: Painter, context: SceneContext) -> None:
    """Paint the hints of a pass once, since they come in frames that have much else to do."""
    for size, last in ((BODY, "turn_kiai_key"), (LARGE, "turn_kiai")):
        for name in ("writing", "turn", last):
            painter.text(context.words(f"editor_hints.{name}"), 0, 0, size, context.theme.muted)
