"""The drum, which turns keys, pads, touches and hands in the air into timed strikes."""

import math
from typing import Protocol

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.activities.round.latency import LatencyOffsets, stored_offsets
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.judging.strikes import BOTH_HANDS_MS, Source, Strike
from inkbeat.chart.notes import hit_kind
from inkbeat.hands.drumming import AirDrum, DrumHand
from inkbeat.hands.frames import SensorFrame
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.taiko.drum_view import DrumBody, DrumView
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.gamepads import PAD_KEYS
from inkbeat.ui.geometry import Box

_DRUMMING_S = 0.8


class Drum:
    """Gathers every kind of input into strikes on the song's clock, with their latency taken off.

    Pass it a scene's key and mouse events, and call `update` once a frame.
    """

    def __init__(
        self,
        context: SceneContext,
        mixer: Mixer,
        records: Records,
        *,
        calibrated: bool = True,
        player: int | None = None,
    ) -> None:
        """Unless `calibrated`, strikes come as they were seen, with no latency taken off.

        One of two players has their own keys, and one hand in the air.
        """
        self._context, self._mixer = context, mixer
        self.plays_sounds = True
        self.takes_pads = True
        """If false, the keys of gamepads are left to the buttons."""
        self.last_strike: Strike | None = None
        self.hands: list[DrumHand] = []
        hands, self._keys = context.config.hands, context.config.play.keys_of(player or 0)
        if player is not None:
            # A Leap's view is too narrow for two drums with a rim on each side.
            layout = "zones" if context.input.source.is_camera else "one_hand"
            hands = hands.model_copy(
                update={"drum": hands.drum.model_copy(update={"layout": layout})}
            )
        self.view, self._is_alone = DrumView(self._keys, hands.drum), player is None
        self._offsets = stored_offsets(records) if calibrated else LatencyOffsets()
        self._visit = context.visit.state(ChartVisit)
        self._air = AirDrum(hands, context.input.tracker.calibration)
        self._strikes: list[Strike] = []
        self._struck_s = self._air_struck_s = -math.inf
        self._is_pointing = True

    @property
    def source(self) -> Source:
        """What the visitor drums with, or else seems about to."""
        if self.last_strike:
            return self.last_strike.source
        if self.hands or (self._is_alone and self._context.input.tracker.pointers):
            return "air"
        return self._visit.drum_source

    @property
    def wants_cursor(self) -> bool:
        """Whether to show the mouse: not over sticks in the air, nor once the keys are in use."""
        return self._is_pointing and self.source != "air"

    @property
    def is_drumming(self) -> bool:
        """Whether a hand in the air has just struck. It must then press no button."""
        return self._context.now_s - self._air_struck_s < _DRUMMING_S

    @property
    def now_ms(self) -> float:
        """The song time that a strike would get now."""
        return self._song_ms(self._context.now_s, self.source)

    @property
    def shown_ms(self) -> float:
        """The song time to draw, so that the picture arrives together with the sound."""
        offset = self._offsets.of(self.source)
        return self._mixer.time_ms(self._context.now_s) - offset.audio_ms + offset.picture_ms

    def on_key(self, key: KeyEvent) -> bool:
        """Return whether the key is one of the drum's."""
        is_pad = key.name in PAD_KEYS and self.takes_pads
        names = PAD_KEYS if is_pad else self._keys
        if key.name not in names or key.ctrl or key.alt:
            return False
        if key.action == "press":
            index = names.index(key.name)
            self._strike(key.time_s, index in (0, 3), index >= 2, "pad" if is_pad else "keys")
        return True

    def on_mouse(self, mouse: MouseEvent) -> None:
        """The right button is kat. A touch or the left button plays the zone that it is over."""
        self._is_pointing = True
        if mouse.action == "press" and mouse.button in ("left", "right"):
            middle, skin = self.view.skin(self._context.area)
            kat = mouse.button == "right" or abs(mouse.x - middle) > skin
            self._strike(mouse.time_s, kat, mouse.x >= middle, "touch")

    def update(self, frames: list[SensorFrame] | None = None) -> list[Strike]:
        """Return the strikes since the last call, in time order. `frames` replace the sensor's."""
        frames = self._context.input.frames if frames is None else frames
        for strike in self._air.update(frames, self._context.now_s):
            self._air_struck_s = self._context.now_s
            self._strike(strike.time_s, strike.kat, strike.side == "right", "air")
        self.hands = self._air.hands
        if self.hands and (visit := self._context.visit).has_begun and not visit.has_mouse_or_keys:
            self._visit.drum_source = "air"
        strikes, self._strikes = sorted(self._strikes), []
        return strikes

    def body(self, painter: Painter, box: Box) -> DrumBody:
        return self.view.body(painter, box, self.source)

    def draw(self, painter: Painter, box: Box) -> None:
        """Draw what moves, over its `body` in the same box. Hands rise a little above."""
        self.view.draw(painter, self._context, box, self.source, self.hands)

    def _song_ms(self, time_s: float, source: Source) -> float:
        late_ms = self._offsets.of(source).audio_ms + self._is_alone * self._visit.late_ms
        return self._mixer.time_ms(time_s) - late_ms

    def _strike(self, time_s: float, kat: bool, right: bool, source: Source) -> None:
        last = self.last_strike
        if self.plays_sounds:
            joins = last is not None and (last.kat, last.right) == (kat, not right)
            big = joins and 1000 * abs(time_s - self._struck_s) <= BOTH_HANDS_MS
            self._context.sound(hit_kind(kat=kat, big=big).value)
        self.last_strike = Strike(self._song_ms(time_s, source), kat, right, source)
        self._strikes.append(self.last_strike)
        self._struck_s, self._visit.drum_source = time_s, source
        self._is_pointing = source == "touch"
        self.view.mark(kat, right, self._context.now_s)


class _TakesInput(Protocol):
    def on_key(self, key: KeyEvent) -> bool: ...
    def on_mouse(self, mouse: MouseEvent) -> None: ...


class DrumInput:
    """A mixin for a scene that passes its key and mouse events to its drum."""

    drum: _TakesInput

    def on_key(self, key: KeyEvent) -> bool:
        return self.drum.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.drum.on_mouse(mouse)
