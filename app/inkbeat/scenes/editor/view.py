"""The editor's picture, without its buttons."""

from typing import TYPE_CHECKING

from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor
from inkbeat.chart.notes import Span
from inkbeat.chart.summary import format_time
from inkbeat.ink import GOLD
from inkbeat.scenes.editor.lane.view import EditorLaneView
from inkbeat.scenes.editor.layout import GAP, NOTE_SIZES
from inkbeat.scenes.editor.overview import SongOverview
from inkbeat.scenes.editor.wording import chart_name, worded
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import note_atlas
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import shortened, text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE, TARGET
from inkbeat.ui.widgets import overlays

if TYPE_CHECKING:
    from inkbeat.scenes.editor.editor import EditorScene

_NOTES_BEFORE_PASSING = 12


class EditorView:
    def __init__(self, scene: "EditorScene") -> None:
        self._scene, self._context, self._desk = scene, scene.context, scene.desk
        song = scene.sitting.song
        envelope = song.envelope()
        self._overview = SongOverview(scene.desk.document, scene.faults, envelope, song.duration_ms)
        self._lane = EditorLaneView(scene, envelope)
        self.meter = LearningMeter(scene.context, scene.context.services.adaptation)

    def update(self, elapsed_s: float) -> None:
        # In a study, the meter would give the strategy away.
        if not self._scene.trial:
            self.meter.update(elapsed_s)

    def draw(self, painter: Painter) -> None:
        scene, context, layout = self._scene, self._context, self._scene.layout
        for note_size in NOTE_SIZES:
            note_atlas(painter, context.theme, note_size)
        # What is copied comes first, because each copy waits for all that was painted before it.
        scene.bars.draw(painter, layout)
        self._overview.draw(painter, context.theme, layout.overview, has_dots=not scene.by_hand)
        self._lane.draw(painter, self._written())
        self._draw_overview(painter, layout.overview)
        self._draw_head(painter, layout.head)
        hint = layout.hint if not scene.by_hand else layout.hint._replace(y=layout.hint.y - 44)
        size = LARGE if scene.by_hand else BODY
        painter.text(self._hint(), *hint.centre, size, context.theme.muted, max_width=hint.width)
        if scene.mode == "tempo":
            scene.bars.draw_tempo(painter, layout.targets)
        if (hand := scene.reaching.pointer) and (progress := scene.reaching.dwell.progress):
            painter.layer()
            overlays.draw_dwell_ring(painter, hand, progress)

    def _draw_overview(self, painter: Painter, box: Box) -> None:
        scene, desk, theme, overview = self._scene, self._desk, self._context.theme, self._overview
        painter.fill(overview.part(box, scene.view.span), theme.text, 0.09)
        if marked := self._lane.marked:
            painter.fill(overview.part(box, marked.span), marked.colour, 0.22)
        overview.underline(
            painter, box._replace(y=box.bottom, height=4), self._written(), theme.text
        )
        overview.underline(painter, box._replace(height=4), desk.document.frame.kiai, GOLD)
        cursor = box._replace(x=overview.x(box, desk.cursor_ms) - 2, width=4)
        painter.fill(cursor, theme.text)
        left, right = (box.x - GAP - TARGET / 2, box.right + GAP + TARGET / 2)
        painter.text(format_time(desk.cursor_ms), left, box.centre[1], BODY, theme.muted)
        painter.text(format_time(desk.song.end_ms), right, box.centre[1], BODY, theme.muted)

    def _draw_head(self, painter: Painter, head: Box) -> None:
        scene, theme = self._scene, self._context.theme
        side = 2 * (TARGET + GAP) + 24
        box = Box(head.x + side, head.y, head.width - 2 * side, head.height)
        name = f"· {chart_name(self._desk.document.frame, self._context.words)}"
        name = shortened(name, LARGE, "Light", box.width / 2)
        room = box.width - text_width(f" {name}", LARGE, "Light")
        title = f"{shortened(scene.sitting.song.title, LARGE, 'Light', room)} {name}"
        x, y = box.centre[0], box.centre[1] if scene.trial else box.y + 28
        painter.text(title, x, y, LARGE, theme.text, 1 - self._context.notice_alpha, weight="Light")
        if not scene.trial:
            self.meter.draw(painter, Box.around(x, box.bottom - 40, 520, 72))

    def _written(self) -> tuple[Span, ...]:
        return () if self._scene.trial else self._scene.passing.written

    def _hint(self) -> str:
        """Say the one thing that is most useful now."""
        scene, desk, words = self._scene, self._desk, self._context.words
        document, way = desk.document, "hand" if scene.by_hand else "mouse"
        if scene.mode == "tempo":
            return words("editor_hints.tempo")
        if scene.mode == "choose":
            return words(f"editor_hints.choose_{way}")
        if scene.passing.is_writing:
            return words("editor_hints.writing")
        if not scene.by_hand and not scene.playback.is_playing:
            at_ms = scene.clicking.aim.start_ms if scene.clicking.aim else desk.cursor_ms
            if faults := scene.faults.between(at_ms - SAME_MS, at_ms + SAME_MS):
                return worded(max(faults, key=lambda each: each.bold), words)
        if document.turn:
            return words(
                f"editor_hints.{'turn' if document.count(NoteAuthor.PROPOSED) else 'no_room'}"
            )
        if desk.selection:
            return words("editor_hints.selection")
        if desk.tool in ("erase", "select"):
            return words(f"editor_hints.{desk.tool}_{way}")
        if scene.playback.is_playing:
            drum = " ".join(self._context.config.play.keys)
            return "" if scene.by_hand else words("editor_hints.drum", keys=drum)
        if document.tally.placed < _NOTES_BEFORE_PASSING:
            return words(f"editor_hints.place_{way}")
        return "" if document.tally.passes else words("editor_hints.pass")
