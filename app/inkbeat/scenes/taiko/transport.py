"""Running a stretch of a song for a drummer: the count-in, pausing, and carrying on."""

import math
from collections.abc import Callable

from inkbeat.audio.mixer import Cue, Mixer, Sound
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import HEADING, LARGE
from inkbeat.ui.widgets.buttons import Button

_COUNTS = 4
_SHORTEST_COUNT_MS = 380.0
_BREATH_MS = 250.0
_FADE_MS = 500.0
_TAIL_MS = 900.0
_HANDS_GONE_S = 0.8
# Strokes in the air are recognised a little after they land.
_REPORTED_WITHIN_MS = 80.0
_EARLY_MS = 250.0
_DRUM_ON_S = 0.9


class Transport:
    """A hand in the air pauses by leaving. While the music runs, no button answers to it."""

    def __init__(
        self,
        context: SceneContext,
        mixer: Mixer,
        drum: Drum,
        song: Song,
        timing: Timing,
        span: Span,
        *,
        unattended: bool = False,
    ) -> None:
        """An `unattended` one is not paused by a hand that leaves without ever having struck."""
        self.context, self.drum, self.span = context, drum, span
        self.is_paused = False
        self.settled_ms = span.start_ms - _EARLY_MS
        """No more strikes will come from before this. It waits while the hands are away."""
        self._awaits_hands = not unattended
        self._mixer, self._song, self._timing = mixer, song, timing
        self._paused_s = self._tapped_s = -math.inf
        self._hands_s: float | None = None
        self._start(span.start_ms)
        if not unattended and drum.source == "air":
            # They may have walked off already, during the lesson.
            self._hands_s = context.now_s

    @property
    def is_counting(self) -> bool:
        return not self.is_paused and self.drum.shown_ms < self._counts_ms[-1] + self._count_ms

    @property
    def is_over(self) -> bool:
        return not self.is_paused and not self._mixer.playing

    def pause(self) -> None:
        if not self.is_paused:
            self.is_paused, self._paused_s, self.drum.takes_pads = True, self.context.now_s, False
            self._mixer.pause()

    def resume(self) -> None:
        """Count in again, to where the drummer left off."""
        self._start(max(self.settled_ms, self.span.start_ms))

    def update(self, strikes: list[Strike]) -> list[Strike]:
        """Take this frame's strikes, and return those that belong to the performance."""
        drum, now_s = self.drum, self.context.now_s
        if self.is_paused:
            self._listen(strikes)
            return []
        self.context.keep_awake()
        # A strike that is reported late still counts, but not one made during a count-in.
        counted = [each for each in strikes if each.time_ms >= self._counted_from_ms]
        if drum.source != "air" and drum.struck_s > -math.inf:
            self._hands_s = None
        elif drum.hands and (self._awaits_hands or strikes or self._hands_s):
            self._hands_s = now_s
        if self._hands_s in (None, now_s):
            self.settled_ms = max(self.settled_ms, drum.now_ms - _REPORTED_WITHIN_MS)
        elif now_s - (self._hands_s or 0) > _HANDS_GONE_S and self.settled_ms < self.span.end_ms:
            self.pause()
        return counted

    def buttons(self, again: Callable[[], object], leave: Callable[[], object]) -> list[Button]:
        area, words = self.context.area, self.context.words
        if not self.is_paused:
            box = Box(area.right - 128, area.bottom - 128, 96, 96)
            keys = ("ESCAPE",)
            return [
                Button("pause", box, self.pause, "", icons.PAUSE, keys, hint="Esc", dwell=False)
            ]
        # Drumming hands hover in the middle, where the only button is the harmless one.
        x, y = area.centre
        boxes = Box.around(x - 480, y - 300, 300, 180), Box.around(x + 480, y - 300, 300, 180)
        still = not self.drum.is_drumming
        return [
            Button(
                "resume",
                Box.around(x, y + 10, 520, 240),
                self.resume,
                words("booth.resume"),
                icons.PLAY,
                accent=self.context.theme.text,
                default=True,
            ),
            Button("again", boxes[1], again, words("booth.again"), icons.AGAIN, dwell=still),
            Button(
                "leave", boxes[0], leave, words("booth.leave"), icons.BACK, ("ESCAPE",), dwell=still
            ),
        ]

    def draw(self, painter: Painter, x: float, y: float) -> None:
        """Paint the count-in at a place, or else the pause over everything."""
        context, theme = self.context, self.context.theme
        if self.is_paused:
            x, y = context.area.centre
            shown = ease_out((context.now_s - self._paused_s + 0.02) / 0.3)
            painter.layer()
            painter.fill(context.area, theme.background, 0.93 * shown)
            painter.text(context.words("booth.paused"), x, y - 300, HEADING, theme.text, shown)
            painter.text(context.words("booth.drum_on"), x, y + 210, LARGE, theme.muted, shown)
            return
        counts = (self.drum.shown_ms - self._counts_ms[0]) / self._count_ms
        if 0 <= counts < _COUNTS:
            figure, fade = str(_COUNTS - int(counts)), 1 - (counts % 1) ** 3
            painter.text(figure, x, y, HEADING + 12, theme.text, fade)

    def _start(self, at_ms: float) -> None:
        count_ms = self._timing.tempo_at(at_ms).beat_ms
        count_ms *= 2.0 ** math.ceil(math.log2(_SHORTEST_COUNT_MS / count_ms))
        beat_ms = self._timing.snap(at_ms, 1)
        beat_ms = beat_ms if abs(beat_ms - at_ms) < count_ms else at_ms
        self._count_ms = count_ms
        self._counts_ms = [beat_ms - count_ms * left for left in range(_COUNTS, 0, -1)]
        self._counted_from_ms = self.settled_ms
        self._hands_s = None
        self.is_paused, self.drum.takes_pads = False, True
        from_ms, until_ms = self._counts_ms[0] - _BREATH_MS, self.span.end_ms + _TAIL_MS
        self._mixer.play(self._song.playback, from_ms, until_ms, fade_ms=_FADE_MS)
        self._mixer.schedule(Cue(time_ms, Sound.TICK) for time_ms in self._counts_ms)

    def _listen(self, strikes: list[Strike]) -> None:
        """Carry on at two strikes in a row. A hand on its way to a button may make one."""
        now_s = self.context.now_s
        if strikes and now_s - self._paused_s > _DRUM_ON_S / 2:
            if 0.1 < now_s - self._tapped_s < _DRUM_ON_S:
                self.resume()
            self._tapped_s = now_s
