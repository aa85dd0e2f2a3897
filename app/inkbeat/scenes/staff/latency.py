"""The staff's scene for calibrating timing: tapping along by ear, and then by eye."""

from functools import partial

import numpy as np

from inkbeat.activities.round.latency import (
    BEAT_MS,
    TAPS,
    LatencyMeasurement,
    LatencyStep,
    stored_offsets,
)
from inkbeat.audio.mixer import Cue, Mixer, Sound
from inkbeat.chart.judging.strikes import SOURCES
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.staff.tool import StaffTool, in_one_language
from inkbeat.scenes.taiko.drum import Drum, DrumInput
from inkbeat.scenes.taiko.lane import ScrollingLane
from inkbeat.scenes.taiko.sprites import ink_ramp
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import Button, back_button

_BEATS = 400
_BEAT_CHART = Chart(
    "",
    Level.EASY,
    Timing.steady(60_000 / BEAT_MS),
    tuple(Note(beat * BEAT_MS, Kind.DON) for beat in range(_BEATS)),
)


class LatencyScene(DrumInput, StaffTool):
    """Plays or shows the beat for a `LatencyMeasurement`, and lists the stored offsets."""

    drum: Drum

    def __init__(
        self, context: SceneContext, mixer: Mixer, records: Records, back: str = "attract"
    ) -> None:
        super().__init__(context, back)
        self._mixer, self._records = mixer, records
        self.measurement = LatencyMeasurement(records)
        self.drum = Drum(context, mixer, records, calibrated=False)
        # The drum's own sound comes late too, and people would drift to put that on the beat.
        self.drum.plays_sounds = False
        self._lane = ScrollingLane(_BEAT_CHART, Span(0, 0), speed=0.8)
        self._start_beat()

    def update(self, elapsed_s: float) -> None:
        measurement, strikes = self.measurement, self.drum.update()
        self.shows_cursor = not self.drum.is_drumming
        if measurement.step == "saved":
            return
        if not self._mixer.playing:
            self._begin(measurement.step)
        elif measurement.tap(strikes):
            self._start_beat()

    def buttons(self) -> list[Button]:
        area, words, step = self.context.area, self.context.words, self.measurement.step
        left = Box(MARGIN, area.bottom - MARGIN - TARGET, 270, TARGET)
        right = left._replace(x=area.right - MARGIN - left.width)
        if step == "saved":
            again, label = partial(self._begin, "listen"), words("booth.again")
            buttons = [Button("again", left, again, label, icons.AGAIN), self.done_button(right)]
        else:
            back = back_button(left, self.go_back, words("stage.back"))
            buttons = [back]
        if step == "listen":
            buttons.append(Button("silent", right, self._skip_listening, words("latency.silent")))
        for button in buttons:
            button.dwell = not self.drum.is_drumming
        return in_one_language(buttons)

    def draw(self, painter: Painter) -> None:
        context, theme, words = self.context, self.context.theme, self.context.words
        layout, x = PlayLayout.of(context.area), context.area.centre[0]
        top, step = layout.lane.y - 370, self.measurement.step
        painter.text(words(f"latency.{step}"), x, top + 40, HEADING, theme.text)
        about = "latency.uneven" if self.measurement.was_uneven else f"latency.{step}_about"
        painter.paragraph(words(about), Box.around(x, top + 140, 1000, 100), BODY, theme.muted)
        if step == "saved":
            self._draw_table(painter, x, top + 290)
            return
        taps = np.arange(TAPS)
        done = taps < self.measurement.taps_counted
        colours = np.where(done[:, None], ink_ramp(TAPS), theme.outline)
        size = np.where(done, 26, 12)
        painter.many(x + 38 * (taps - (TAPS - 1) / 2), top + 260, size, size, colours, radius=size)
        if step == "watch":
            self._lane.draw(painter, layout.lane, x, self.drum.shown_ms)
        else:
            painter.icon(_SPEAKER, *layout.lane.centre, 150, theme.muted)
        self.drum.body(painter, layout.drum).draw(painter)
        self.drum.draw(painter, layout.drum)

    def leave(self) -> None:
        self._mixer.stop()

    def _begin(self, step: LatencyStep) -> None:
        self.measurement.begin(step)
        self._start_beat()

    def _skip_listening(self) -> None:
        self.measurement.skip_listening()
        self._start_beat()

    def _start_beat(self) -> None:
        """Make the sound follow the step that has just begun."""
        step = self.measurement.step
        self.drum.takes_pads = step != "saved"
        if step == "saved":
            self._mixer.stop()
            self.context.sound("finish")
            return
        if self.measurement.was_uneven:
            self.context.sound("refuse")
        # The pause lets a tapper notice that the task has changed.
        self._mixer.play(None, -4 * BEAT_MS, _BEATS * BEAT_MS)
        if step == "listen":
            self._mixer.schedule(Cue(note.time_ms, Sound.DON) for note in _BEAT_CHART.notes)

    def _draw_table(self, painter: Painter, x: float, y: float) -> None:
        theme, words = self.context.theme, self.context.words
        measured = stored_offsets(self._records).measured
        for name, right in (("sound", x + 220), ("picture", x + 500)):
            painter.text(words(f"latency.{name}"), right, y, BODY, theme.muted, align="right")
        for source in SOURCES:
            y += 92
            colour = theme.text if source == self.measurement.source else theme.muted
            painter.fill(Box(x - 500, y - 46, 1000, 2), theme.outline)
            painter.text(words(f"latency.{source}"), x - 500, y, LARGE, colour, align="left")
            offset = measured.get(source)
            cells = (
                [f"{ms:.0f} ms" for ms in (offset.audio_ms, offset.picture_ms)] if offset else "––"
            )
            for cell, right in zip(cells, (x + 220, x + 500), strict=True):
                painter.text(cell, right, y, LARGE, colour, align="right")


_SPEAKER = icons.Icon(
    (icons.curve(0, 0, 0.45, 0.14, 0.36), icons.curve(0, 0, 0.8, 0.12, 0.38)),
    (((-0.8, -0.22), (-0.5, -0.22), (-0.1, -0.55), (-0.1, 0.55), (-0.5, 0.22), (-0.8, 0.22)),),
)
