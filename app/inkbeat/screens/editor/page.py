"""The editor's picture, without its buttons."""

import math
from bisect import bisect_left
from typing import TYPE_CHECKING

from inkbeat.canvas.render.sheet import ink_on
from inkbeat.chart.editing.rows import SAME_MS, Author
from inkbeat.chart.notes import Span
from inkbeat.chart.rules import Violation
from inkbeat.chart.summary import clock
from inkbeat.ink import GOLD
from inkbeat.screens import overlays
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.editor.backdrop import Backdrop
from inkbeat.screens.editor.layout import GAP, NOTE_SIZES
from inkbeat.screens.editor.overview import Overview
from inkbeat.screens.editor.rule_words import worded
from inkbeat.screens.editor.timeline import PARTNER_INK, Timeline
from inkbeat.screens.geometry import Box
from inkbeat.screens.partnering.meter import LearningMeter
from inkbeat.screens.taiko.notes import note_atlas
from inkbeat.screens.theme import BODY, LARGE, TARGET

if TYPE_CHECKING:
    from inkbeat.screens.editor.editor import EditorScene

_NOTES_BEFORE_PASSING = 12


class Page:
    def __init__(self, scene: "EditorScene") -> None:
        self._scene, self._stage, self._desk = scene, scene.stage, scene.desk
        song = scene.sitting.song
        self._envelope = song.envelope()
        self._overview = Overview(scene.desk.document, self._envelope, song.duration_ms)
        self._backdrops = (Backdrop(), Backdrop())
        self.meter = LearningMeter(scene.stage)
        self._revision, self._edited_s = scene.desk.document.revision, -math.inf

    def update(self, elapsed_s: float) -> None:
        # In a study, the meter would give the strategy away.
        if not self._scene.trial:
            self.meter.update(elapsed_s)
        if self._revision != self._desk.document.revision:
            self._revision, self._edited_s = self._desk.document.revision, self._stage.now_s

    def draw(self, painter: Painter) -> None:
        scene, stage, layout = self._scene, self._stage, self._scene.layout
        self._draw_backdrops(painter)
        self._draw_lane(painter)
        self._draw_overview(painter, layout.overview)
        self._draw_head(painter, layout.head)
        hint = layout.hint if not scene.by_hand else layout.hint._replace(y=layout.hint.y - 44)
        size = LARGE if scene.by_hand else BODY
        painter.text(self._hint(), *hint.centre, size, stage.theme.muted, most_width=hint.width)
        if scene.mode == "tempo":
            scene.bars.draw_tempo(painter, layout.targets)
        if (hand := scene.reaching.pointer) and (progress := scene.reaching.dwell.progress):
            painter.layer()
            overlays.draw_dwell_ring(painter, stage.theme, hand, progress)

    def _draw_backdrops(self, painter: Painter) -> None:
        layout, theme = self._scene.layout, self._stage.theme
        for size in NOTE_SIZES:
            note_atlas(painter, theme, size)
        patches = self._scene.bars.patches + self._overview.patches(theme, layout.overview)
        bands = ((layout.head, layout.overview), (layout.tools, layout.targets))
        for backdrop, (first, last) in zip(self._backdrops, bands, strict=True):
            backdrop.draw(painter, first.y - 4, last.bottom + 4, theme.ground, patches)

    def _draw_lane(self, painter: Painter) -> None:
        scene, desk, now_s = self._scene, self._desk, self._stage.now_s
        timeline = Timeline(painter, self._stage.theme, scene.layout, scene.view, desk)
        timeline.ground(scene.passing.region, self._written())
        timeline.wave(self._envelope)
        timeline.ticks(scene.reaching.divisor if scene.by_hand else desk.divisor)
        if (touched_ms := desk.document.touched_ms) is not None and not desk.document.turn:
            timeline.ripple(touched_ms, now_s - self._edited_s)
        timeline.cursor(scene.passing.region)
        timeline.notes(now_s - scene.passing.proposed_s, scene.playback.is_playing)
        if aim := scene.reaching.aim or scene.clicking.aim:
            timeline.aim(aim, scene.reaching.dwell.progress)
        if not scene.by_hand:
            timeline.faults(self._faults(*scene.view.span))
        timeline.finish()

    def _draw_overview(self, painter: Painter, box: Box) -> None:
        scene, desk, theme, overview = self._scene, self._desk, self._stage.theme, self._overview
        painter.fill(overview.part(box, scene.view.span), theme.text, 0.09)
        if span := desk.selection or scene.passing.region:
            colour = theme.muted if desk.selection else ink_on(theme.name, PARTNER_INK)
            painter.fill(overview.part(box, span), colour, 0.22)
        overview.underline(
            painter, box._replace(y=box.bottom, height=4), self._written(), theme.text
        )
        overview.underline(painter, box._replace(height=4), desk.document.frame.kiai, GOLD)
        if not scene.by_hand:
            broken_ms = [fault.time_ms for fault in scene.faults.found if fault.bold]
            overview.dots(painter, box, broken_ms, theme.text)
        painter.many([overview.x(box, desk.cursor_ms)], box.centre[1], 4, box.height, theme.text)
        left, right = (box.x - GAP - TARGET / 2, box.right + GAP + TARGET / 2)
        painter.text(clock(desk.cursor_ms), left, box.centre[1], BODY, theme.muted)
        painter.text(clock(desk.song.end_ms), right, box.centre[1], BODY, theme.muted)

    def _draw_head(self, painter: Painter, head: Box) -> None:
        scene, theme = self._scene, self._stage.theme
        side = 2 * (TARGET + GAP) + 24
        box = Box(head.x + side, head.y, head.width - 2 * side, head.height)
        title = f"{scene.sitting.song.title} · {self._desk.document.frame.name}"
        x, y = box.centre[0], box.centre[1] if scene.trial else box.y + 28
        painter.text(title, x, y, LARGE, theme.text, weight="Light", most_width=box.width)
        if not scene.trial:
            self.meter.draw(painter, Box.around(x, box.bottom - 40, 520, 72))

    def _written(self) -> tuple[Span, ...]:
        return () if self._scene.trial else self._scene.passing.written

    def _faults(self, start_ms: float, end_ms: float) -> list[Violation]:
        found = self._scene.faults.found
        return found[bisect_left(found, (start_ms,)) : bisect_left(found, (end_ms,))]

    def _hint(self) -> str:
        """Say the one thing that is most useful now."""
        scene, desk, words = self._scene, self._desk, self._stage.words
        document, way = desk.document, "hand" if scene.by_hand else "mouse"
        if scene.mode == "tempo":
            return words("editor_hints.tempo")
        if scene.mode == "choose":
            return words(f"editor_hints.choose_{way}")
        if scene.passing.is_writing:
            return words("editor_hints.writing")
        if not scene.by_hand and not scene.playback.is_playing:
            at_ms = scene.clicking.aim.start_ms if scene.clicking.aim else desk.cursor_ms
            if faults := self._faults(at_ms - SAME_MS, at_ms + SAME_MS):
                return worded(max(faults, key=lambda each: each.bold), words)
        if document.turn:
            return words(f"editor_hints.{'turn' if document.count(Author.PROPOSED) else 'no_room'}")
        if desk.selection:
            return words("editor_hints.selection")
        if desk.tool in ("erase", "select"):
            return words(f"editor_hints.{desk.tool}_{way}")
        if scene.playback.is_playing:
            drum = " ".join(self._stage.config.play.keys)
            return "" if scene.by_hand else words("editor_hints.drum", keys=drum)
        if document.tally.placed < _NOTES_BEFORE_PASSING:
            return words(f"editor_hints.place_{way}")
        return "" if document.tally.passes else words("editor_hints.pass")
