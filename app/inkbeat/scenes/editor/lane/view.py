"""Drawing the lane: its cached tiles, kept in step with the chart, and the marks over them."""

import math

import numpy as np
from numpy.typing import NDArray

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.chart.notes import Span
from inkbeat.scenes.editor.lane import marks
from inkbeat.scenes.editor.lane.controller import LaneController, MarkedSpan
from inkbeat.scenes.editor.lane.drawing import GROW_S, SWEEP_S, LaneDrawing
from inkbeat.scenes.editor.lane.tiles import LaneTiles
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter

_FEW_NOTES = 32


class EditorLaneView:
    """Draws the lane, and drops the tiles that an edit or a selection has changed."""

    def __init__(
        self,
        context: UiContext,
        editor: EditorActivity,
        controller: LaneController,
        envelope: NDArray[np.float32],
    ) -> None:
        self._context, self._editor, self._controller = context, editor, controller
        self._document, self._envelope = editor.document, envelope
        self._tiles = LaneTiles()
        self._revision, self._edited_s = self._document.revision, -math.inf
        self._painted_marked: MarkedSpan | None = None
        self._gap_ms, self._gap_notes = math.inf, 0

    def draw(self, painter: Painter, written: tuple[Span, ...]) -> None:
        context, editor, controller = self._context, self._editor, self._controller
        document, gap_ms = self._document, self._usual_gap_ms()
        lane = LaneDrawing(painter, context, editor, controller, self._envelope, gap_ms)
        self._invalidate_changed(lane)
        growing_s = min(lane.since_proposal_s, SWEEP_S + GROW_S)
        appearance = (lane.theme, lane.divisor, lane.size, lane.by_hand, growing_s)
        self._tiles.draw(painter, lane.viewport, appearance, lane.paint)
        marks.draw_written(lane, written)
        marks.draw_tempos(lane)
        if document.touched_ms is not None and not document.proposal:
            marks.draw_ripple(lane, document.touched_ms, context.now_s - self._edited_s)
        marks.draw_cursor(lane)
        if editor.playback.is_playing:
            marks.draw_played(lane)
        if aim := controller.hand.aim or controller.mouse.aim:
            marks.draw_aim(lane, aim, controller.hand.dwell.progress)
        if not lane.by_hand:
            marks.draw_violations(lane, editor.checker)
        marks.draw_sides(lane)

    def _usual_gap_ms(self) -> float:
        """Measured again only after many notes, so that their size does not change with each."""
        times_ms = self._document.times_ms
        if abs(len(times_ms) - self._gap_notes) > _FEW_NOTES:
            self._gap_notes, gaps_ms = len(times_ms), np.diff(times_ms)
            self._gap_ms = float(np.median(gaps_ms)) if len(gaps_ms) >= _FEW_NOTES else math.inf
        return self._gap_ms

    def _invalidate_changed(self, lane: LaneDrawing) -> None:
        for span in self._document.changed_since(self._revision):
            self._tiles.invalidate(span, lane.size)
            self._revision, self._edited_s = self._document.revision, self._context.now_s
        old, new, self._painted_marked = self._painted_marked, lane.marked, lane.marked
        if old and new and old.colour == new.colour:
            spans = [Span(*sorted(ends)) for ends in zip(old.span, new.span, strict=True)]
        else:
            spans = [each.span for each in (old, new) if each]
        for span in spans:
            if span.start_ms < span.end_ms:
                self._tiles.invalidate(span, 1)
