"""Tapping along, by ear and then by eye, to measure how late the sound and the picture are."""

from typing import Literal

import numpy as np

from inkbeat.activities.round.latency import MOST_MS, LatencyOffset, store_offset, stored_offsets
from inkbeat.audio.mixer import Cue, Sound
from inkbeat.chart.judging.lateness import Lateness, errors_from_beat
from inkbeat.chart.judging.strikes import SOURCES, Source
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.ink import INKS
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.staff.tool import StaffTool
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.lane import ScrollingLane
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import Button

BEAT_MS = 500.0
TAPS = 32
_WARM_UP_TAPS = 4
_BEATS = 400
_MOST_SPREAD_MS = 55.0
_BEAT_CHART = Chart(
    "",
    Level.EASY,
    Timing.steady(60_000 / BEAT_MS),
    tuple(Note(beat * BEAT_MS, Kind.DON) for beat in range(_BEATS)),
)

Step = Literal["listen", "watch", "saved"]


class LatencyScene(StaffTool):
    """It measures whichever input is tapped on."""

    def __init__(self, context: SceneContext, back: str = "attract") -> None:
        super().__init__(context, back)
        self.drum = Drum(context, context.mixer, context.services.records, calibrated=False)
        # The drum's own sound comes late too, and people would drift to put that on the beat.
        self.drum.plays_sounds = False
        self._lane = ScrollingLane(_BEAT_CHART, Span(0, 0), speed=0.8)
        self._source: Source | None = None
        self._audio_ms: float | None = None
        self._taps_ms: list[float] = []
        self._begin("listen")

    def on_key(self, key: KeyEvent) -> bool:
        return self.drum.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.drum.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        strikes = self.drum.update()
        self.shows_cursor = not self.drum.is_drumming
        if self.step == "saved":
            return
        if not self.context.mixer.playing:
            self._begin(self.step)
            return
        for strike in strikes:
            if strike.time_ms < -BEAT_MS / 2:
                continue
            if self._source not in (None, strike.source):
                # Both halves must come from one input.
                was_watching, self._source, self._taps_ms = self.step == "watch", None, []
                if was_watching:
                    self._begin("listen")
                    return
            self._source = strike.source
            if not self._taps_ms or strike.time_ms - self._taps_ms[-1] > BEAT_MS / 3:
                self._taps_ms.append(strike.time_ms)
        if len(self._taps_ms) >= _WARM_UP_TAPS + TAPS:
            self._measure()

    def buttons(self) -> list[Button]:
        area, words = self.context.area, self.context.words
        left = Box(MARGIN, area.bottom - MARGIN - TARGET, 270, TARGET)
        right = left._replace(x=area.right - MARGIN - left.width)
        if self.step == "saved":
            again = Button(
                "again", left, lambda: self._begin("listen"), words("booth.again"), icons.AGAIN
            )
            buttons = [again, self.done_button(right)]
        else:
            buttons = [
                Button("back", left, self.go_back, words("stage.back"), icons.BACK, ("ESCAPE",))
            ]
        if self.step == "listen":
            buttons.append(Button("silent", right, self._skip_listening, words("latency.silent")))
        for button in buttons:
            button.dwell = not self.drum.is_drumming
        return buttons

    def draw(self, painter: Painter) -> None:
        context, theme, words = self.context, self.context.theme, self.context.words
        layout, x = PlayLayout.of(context.area), context.area.centre[0]
        top = layout.branch.y
        painter.text(words(f"latency.{self.step}"), x, top + 40, HEADING, theme.text)
        about = "latency.uneven" if self._was_uneven else f"latency.{self.step}_about"
        painter.paragraph(words(about), Box.around(x, top + 140, 1300, 100), BODY, theme.muted)
        if self.step == "saved":
            self._draw_table(painter, x, top + 290)
            return
        places = np.arange(TAPS)
        done = places < len(self._taps_ms) - _WARM_UP_TAPS
        colours = np.where(done[:, None], np.array(INKS)[places * len(INKS) // TAPS], theme.outline)
        size = np.where(done, 26, 12)
        painter.many(
            x + 38 * (places - (TAPS - 1) / 2), top + 260, size, size, colours, radius=size
        )
        if self.step == "watch":
            self._lane.draw(painter, theme, layout.lane, x, self.drum.shown_ms)
        else:
            painter.icon(_SPEAKER, *layout.lane.centre, 150, theme.muted)
        self.drum.draw(painter, layout.drum)

    def leave(self) -> None:
        self.context.mixer.stop()

    def _begin(self, step: Step, *, was_uneven: bool = False) -> None:
        self.step, self._was_uneven = step, was_uneven
        self._taps_ms = []
        self.drum.takes_pads = step != "saved"
        if step == "listen":
            self._source = self._audio_ms = None
        if step == "saved":
            self.context.mixer.stop()
            return
        # The pause lets a tapper notice that the task has changed.
        self.context.mixer.play(None, -4 * BEAT_MS, _BEATS * BEAT_MS)
        if step == "listen":
            self.context.mixer.schedule(Cue(note.time_ms, Sound.DON) for note in _BEAT_CHART.notes)

    def _skip_listening(self) -> None:
        self._source = None
        self._begin("watch")

    def _measure(self) -> None:
        lateness = Lateness.of(errors_from_beat(self._taps_ms[_WARM_UP_TAPS:], BEAT_MS))
        late_ms = round(clamp(lateness.median_ms, -MOST_MS, MOST_MS), 1)
        if lateness.spread_ms > _MOST_SPREAD_MS or not self._source:
            self.context.sound("refuse")
            self._begin(self.step, was_uneven=True)
        elif self.step == "listen":
            self._begin("watch")
            self._audio_ms = late_ms
        else:
            audio_ms = late_ms if self._audio_ms is None else self._audio_ms
            store_offset(
                self.context.services.records,
                self._source,
                LatencyOffset(audio_ms=audio_ms, picture_ms=late_ms),
            )
            self._begin("saved")
            self.context.sound("finish")

    def _draw_table(self, painter: Painter, x: float, y: float) -> None:
        theme, words, measured = (
            self.context.theme,
            self.context.words,
            stored_offsets(self.context.services.records).measured,
        )
        for name, right in (("sound", x + 220), ("picture", x + 500)):
            painter.text(words(f"latency.{name}"), right, y, BODY, theme.muted, align="right")
        for source in SOURCES:
            y += 92
            colour = theme.text if source == self._source else theme.muted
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
