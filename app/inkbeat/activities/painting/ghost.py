"""The ghost hand, which paints a motif as a visitor must: by resting, steering and tracing."""

import math
import random
from collections.abc import Callable, Iterable, Iterator

from inkbeat.activities.painting.hand_pen import HandPen
from inkbeat.activities.painting.ink_pens import InkPens
from inkbeat.canvas import brush_motifs
from inkbeat.canvas.agents.choices import ChoiceAgent
from inkbeat.canvas.brush_motifs import BRUSH_MOTIFS, SAMPLE_S, MotifLine, traced
from inkbeat.canvas.ink_sheet import InkSheet
from inkbeat.canvas.painting import BrushPainting
from inkbeat.canvas.palettes import Palette
from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.frames import PALM_TO_TIP_MM, Hand, SensorFrame
from inkbeat.hands.pointer import Pointer
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.tracker import HandTracker
from inkbeat.hands.vectors import moved
from inkbeat.scalars import blend

HandSteps = Iterator[tuple[complex, float]]
"""A fingertip's place in units, and its depth, once in each `SAMPLE_S`."""

REACTION_S = 0.3
TREMOR_UNITS, TREMOR_HZ = 2.5, 9.0
"""Two thirds of a millimetre, at the frequency of a steady arm's tremor."""
MAX_WAIT_S = 3.0
_CALIBRATION = HandCalibration.default()


def ghost_hand(x: float, y: float, depth: float, pinch: float = 0.0) -> Hand:
    """Return a hand whose fingertip the default calibration puts at this place on the picture."""
    tip_mm = _CALIBRATION.to_sensor(x, y, depth)
    return Hand(1, "right", tip_mm, moved(tip_mm, (0, 0, PALM_TO_TIP_MM)), pinch, is_scripted=True)


def reach_s(distance: float) -> float:
    """Return how long a hand in the air takes to a target 144 units wide, by Fitts's law."""
    return 0.25 + 0.28 * math.log2(1 + distance / 144)


def minimum_jerk(share: float) -> float:
    """Return how far a reach has come after `share` of its time."""
    return share**3 * (10 - 15 * share + 6 * share**2)


class HandMotion:
    """Moves a hand at a human's speed, with tremor."""

    def __init__(self, place: complex, seed: int) -> None:
        self._rng = random.Random(seed)
        self._place, self._depth, self._time_s = place, 0.6, 0.0

    def reach(self, goal: complex, depth: float | None = None) -> HandSteps:
        start, start_depth = self._place, self._depth
        count = round(reach_s(abs(goal - start)) / SAMPLE_S)
        bow = 1j * self._rng.uniform(-0.12, 0.12)
        for step in range(count):
            share = minimum_jerk((step + 1) / count)
            place = start + (goal - start) * (share + bow * share * (1 - share))
            yield self.step(
                place, start_depth if depth is None else blend(start_depth, depth, share)
            )

    def rest(self, seconds: float) -> HandSteps:
        for _ in range(round(seconds / SAMPLE_S)):
            yield self.step(self._place, self._depth)

    def step(self, place: complex, depth: float) -> tuple[complex, float]:
        self._place, self._depth, self._time_s = place, depth, self._time_s + SAMPLE_S
        turn = math.tau * TREMOR_HZ * self._time_s
        shake = complex(math.sin(turn), math.sin(0.83 * turn + 1))
        noise = complex(self._rng.gauss(0, 0.4), self._rng.gauss(0, 0.4))
        return place + TREMOR_UNITS * (shake + noise), depth


class HandScript(HandMotion):
    """Paints with the brush. It sees the pens as a visitor sees the wall."""

    def __init__(self, pens: Callable[[], InkPens], place: complex, seed: int) -> None:
        super().__init__(place, seed)
        self._pens = pens

    def paint(self, lines: Iterable[MotifLine]) -> HandSteps:
        """Paint lines that are laid out for `brush_motifs.WIDTH` by `HEIGHT`."""
        layout = self._pens().layout
        scale = min(layout.width / brush_motifs.WIDTH, layout.height / brush_motifs.HEIGHT)
        middle = complex(brush_motifs.WIDTH, brush_motifs.HEIGHT) / 2
        for line in lines:
            places = [
                (at - middle) * scale + complex(layout.width, layout.height) / 2
                for at in line.places
            ]
            if (pen := self._pen()) is None or pen.brush.chosen != line.ink:
                yield from self.fetch(line.ink)
            yield from self.reach(places[0], line.depth)
            yield from self.rest_until(lambda pen: pen.loaded_at is not None)
            for sample in traced(line._replace(places=places)):
                yield self.step(sample.place, sample.depth)
            yield from self.rest_until(lambda pen: pen.builder is None)

    def fetch(self, ink: int) -> HandSteps:
        """Take an ink from the palette."""
        yield from self.reach(self._pens().layout.swatch(ink))
        yield from self.rest_until(lambda pen: pen.brush.chosen == ink)

    def pick(self, liked: int) -> HandSteps:
        """Wait for the proposals, and take the one nearest to an ink."""
        yield from self.rest_until(
            lambda pen: bool(pen.ring) and pen.path.latest.time_s > pen.ring_s
        )
        if (pen := self._pen()) and pen.ring:
            slot = min(pen.ring, key=lambda slot: abs(pen.brush.offer[slot] - liked))
            evidence = pen.brush.evidence
            yield from self.reach(pen.ring[slot])
            yield from self.rest_until(lambda pen: pen.brush.evidence > evidence)

    def rest_until(self, is_seen: Callable[[HandPen], bool]) -> HandSteps:
        """Keep still until something shows, and for the time that it takes to react."""
        for _ in range(round(MAX_WAIT_S / SAMPLE_S)):
            if (pen := self._pen()) and is_seen(pen):
                break
            yield self.step(self._place, self._depth)
        yield from self.rest(REACTION_S)

    def _pen(self) -> HandPen | None:
        return next((pen for pen in self._pens().held.values() if isinstance(pen, HandPen)), None)


class GhostPainter:
    """Paints one motif on a sheet of its own, through a visitor's tracker, pens and agent."""

    def __init__(self, size: tuple[int, int], palette: Palette, seed: int, now_s: float) -> None:
        self.sheet = InkSheet(BrushPainting(*size, (), palette), [ChoiceAgent(seed)], seed, None)
        self.pens = InkPens(self.sheet)
        self.is_done = False
        self._tracker = HandTracker(HandsSettings(), _CALIBRATION)
        lines = BRUSH_MOTIFS[seed % len(BRUSH_MOTIFS)](random.Random(seed))
        script = HandScript(lambda: self.pens, complex(0.6 * size[0], 0.95 * size[1]), seed)
        self._steps, self._time_s = script.paint(lines), now_s

    @property
    def pointer(self) -> Pointer | None:
        """The fingertip, while it is there."""
        return next(iter(self._tracker.pointers), None)

    def update(self, now_s: float) -> None:
        sheet = self.sheet
        self._time_s = max(self._time_s, now_s - 0.25)  # After a stall it does not hurry.
        while self._time_s + SAMPLE_S <= now_s + 1e-6:
            self._time_s += SAMPLE_S
            hands: tuple[Hand, ...] = ()
            if step := next(self._steps, None):
                place, depth = step
                at = place.real / sheet.width, place.imag / sheet.height
                hands = (ghost_hand(*at, depth),)
            self.is_done = step is None
            for pointer in self._tracker.update([SensorFrame(self._time_s, hands)], self._time_s):
                x, y = pointer.x * sheet.width, pointer.y * sheet.height
                self.pens.on_pointer(pointer, x, y, self._time_s)
            self.pens.update(self._tracker.pointers, self._time_s)
