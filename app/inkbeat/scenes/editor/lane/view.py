"""The lane: keeps its painted tiles in step with the chart, and lays the marks over them."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from inkbeat.canvas.render.paper import ink_on
from inkbeat.chart.notes import Span
from inkbeat.scenes.editor.lane import marks
from inkbeat.scenes.editor.lane.tiles import LaneTiles
from inkbeat.scenes.editor.lane.timeline import (
    BLOOM_S,
    PARTNER_INK,
    SWEEP_S,
    MarkedSpan,
    Timeline,
    roomy_divisor,
)
from inkbeat.scenes.editor.layout import note_size
from inkbeat.ui.drawing.painter import Painter

if TYPE_CHECKING:
    from inkbeat.scenes.editor.editor import EditorScene

_FEW_NOTES = 32


class EditorLaneView:
    def __init__(self, scene: "EditorScene", envelope: NDArray[np.float32]) -> None:
        self._scene, self._document, self._envelope = scene, scene.desk.document, envelope
        self._strip = LaneTiles()
        self._revision, self._edited_s = self._document.revision, -math.inf
        self._painted_marked: MarkedSpan | None = None
        self._gap_ms, self._gap_notes = math.inf, 0

    @property
    def marked(self) -> MarkedSpan | None:
        scene, theme = self._scene, self._scene.context.theme
        if selection := scene.desk.selection:
            return MarkedSpan(selection, theme.muted)
        region = scene.passing.region
        return MarkedSpan(region, ink_on(theme.name, PARTNER_INK)) if region else None

    def draw(self, painter: Painter, written: tuple[Span, ...]) -> None:
        scene, document, lane = self._scene, self._document, self._timeline(painter)
        self._spoil_changed(lane)
        bloom_s = min(lane.since_proposal_s, SWEEP_S + BLOOM_S)
        look = (lane.theme, lane.divisor, lane.size, lane.by_hand, bloom_s)
        self._strip.draw(painter, scene.view, look, lane.paint)
        marks.draw_written(lane, written)
        marks.draw_tempos(lane)
        if document.touched_ms is not None and not document.turn:
            marks.draw_ripple(lane, document.touched_ms, scene.context.now_s - self._edited_s)
        marks.draw_cursor(lane)
        if scene.playback.is_playing:
            marks.draw_heard(lane)
        if aim := scene.reaching.aim or scene.clicking.aim:
            marks.draw_aim(lane, aim, scene.reaching.dwell.progress)
        if not scene.by_hand:
            marks.draw_faults(lane, scene.faults)
        marks.draw_sides(lane)

    def _timeline(self, painter: Painter) -> Timeline:
        scene, view, desk = self._scene, self._scene.view, self._scene.desk
        beat_units = self._document.frame.timing.tempo_at(view.at_ms).beat_ms * view.units_per_ms
        divisor = scene.reaching.divisor if scene.by_hand else desk.divisor
        return Timeline(
            painter,
            scene.context.theme,
            scene.layout,
            view,
            desk,
            self._envelope,
            roomy_divisor(divisor, beat_units),
            note_size(scene.beat_ms * view.units_per_ms, self._usual_gap_ms() * view.units_per_ms),
            scene.by_hand,
            self.marked,
            scene.context.now_s - scene.passing.proposed_s,
        )

    def _usual_gap_ms(self) -> float:
        """Measured again only after many notes, so that their size does not change with each."""
        times_ms = self._document.times_ms
        if abs(len(times_ms) - self._gap_notes) > _FEW_NOTES:
            self._gap_notes, gaps_ms = len(times_ms), np.diff(times_ms)
            self._gap_ms = float(np.median(gaps_ms)) if len(gaps_ms) >= _FEW_NOTES else math.inf
        return self._gap_ms

    def _spoil_changed(self, lane: Timeline) -> None:
        for span in self._document.changed_since(self._revision):
            self._strip.spoil(span, lane.size)
            self._revision, self._edited_s = self._document.revision, self._scene.context.now_s
        old, new, self._painted_marked = self._painted_marked, lane.marked, lane.marked
        if old and new and old.colour == new.colour:
            spans = [Span(*sorted(ends)) for ends in zip(old.span, new.span, strict=True)]
        else:
            spans = [each.span for each in (old, new) if each]
        for span in spans:
            if span.start_ms < span.end_ms:
                self._strip.spoil(span, 1)
