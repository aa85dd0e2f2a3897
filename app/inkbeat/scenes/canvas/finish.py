"""The end of a drawing: its time-lapse, and then its place on the wall."""

from functools import partial

from inkbeat.canvas.painting import Painting
from inkbeat.kiosk.config.addresses import take_home_url
from inkbeat.kiosk.store import Work
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.ink_textures import ink_textures_for
from inkbeat.scenes.canvas.layout import fit_sheet, layout_for
from inkbeat.scenes.canvas.sheet_view import BLOOM_S, SheetView
from inkbeat.scenes.canvas.time_lapse import TimeLapse
from inkbeat.scenes.canvas.wall_view import WallView
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_in_out
from inkbeat.ui.theme import BODY, HEADING, LARGE, TARGET
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.widgets.qr_code import QrCode

PACE = 30.0
TIME_LAPSE_S = (3.0, 6.0)
ADMIRE_S = 1.0
FLIGHT_S = 1.1
NOTE_GAP_S = 0.12


class FinishScene(Scene):
    role = "canvas"
    heading = "finish.hung"

    def __init__(self, context: SceneContext, painting: Painting, work: Work | None) -> None:
        super().__init__(context)
        self.painting, self.work = painting, work
        self.sheet = SheetView(painting.columns, painting.rows)
        self.replay = TimeLapse(painting, context.now_s + 0.2, pace=PACE, within_s=TIME_LAPSE_S)
        self.wall = WallView(context)
        url = take_home_url(context.config.take_home, work) if work else None
        self.code = QrCode(url) if url else None
        # Finding a phone and its camera takes a while, with no hand over the sensor.
        self.idle_factor = 2.5 if self.code else 1.0
        self._note_s, self._wall_serial = context.now_s, context.store.works.staff_changes
        self._chimed = False

    @property
    def flight(self) -> float:
        """From 0 while the painting fills the picture to 1 once it hangs."""
        return clamp((self.context.now_s - self.replay.end_s - BLOOM_S - ADMIRE_S) / FLIGHT_S)

    def update(self, elapsed_s: float) -> None:
        context = self.context
        self.wall.follow_staff()
        self.wall.hang(4, but=self.work.id if self.work else None)
        if self.work and context.store.works.staff_changes != self._wall_serial:
            self._wall_serial, work = (
                context.store.works.staff_changes,
                context.store.works.get(self.work.id),
            )
            if work is None or work.state == "hidden":
                context.end_visit()
        fresh = self.replay.advance(self.sheet, context.now_s)
        if fresh and context.now_s - self._note_s >= NOTE_GAP_S:
            self._note_s = context.now_s
            context.sound(f"ink_{fresh[-1].ink}", 0.6)
        if self.flight < 1:
            context.keep_awake()
        if self.flight > 0 and not self._chimed:
            self._chimed = True
            context.sound("finish")

    def buttons(self) -> list[Button]:
        if self.flight < 1:
            return []
        context, words = self.context, self.context.words
        again, done = self._button_row(720).columns(2, 48)
        draw_again = partial(context.go, "canvas", by_button=True)
        return [
            Button("again", again, draw_again, words("finish.again"), icons.PEN),
            Button(
                "done",
                done,
                context.leave_mode,
                words("stage.done"),
                icons.CHECK,
                ("ESCAPE",),
                accent=context.theme.text,
            ),
        ]

    def draw(self, painter: Painter) -> None:
        context, theme, area = self.context, self.context.theme, self.context.area
        layout, flight = layout_for(area, painter.scale, *self.sheet.grid), ease_in_out(self.flight)
        x, y = area.centre[0], area.centre[1] - 40
        side = min(0.196 * area.width, 376)
        hung = Box.around(x, y, area.width - 2 * side - 220, 570).fit(self.sheet.aspect)
        reach, height = hung.width / 2 + 56 + side / 2, 1.2 * side + 48
        left, right = (Box.around(x + way * reach, y, side, height).rows(2, 48) for way in (-1, 1))
        # Also while they are unseen, so that their pictures are not all made in one frame.
        self.wall.draw(painter, [left[0], right[0], left[1], right[1]], flight)
        inkwell = ink_textures_for(painter, self.sheet.panel_size(layout.sheet), theme.name)
        start = layout.sheet._replace(x=x - layout.sheet.width / 2)
        start = fit_sheet(start, painter.scale, *self.sheet.grid)
        self.sheet.draw(painter, inkwell, start.toward(hung, flight), context.now_s)
        if flight < 0.3:
            text, alpha = context.words("finish.time_lapse"), 1 - flight / 0.3
            painter.text(text, x, (start.bottom + area.height) / 2, LARGE, theme.muted, alpha)
        elif (alpha := clamp(4 * flight - 3)) > 0:
            text, room = context.words(self.heading), area.width - 80
            painter.text(text, x, hung.y / 2 + 10, HEADING, theme.text, alpha, max_width=room)
            if self.code:
                # On the left, because the cursor still rests where Finish was.
                place = Box.around(x - reach, area.height - 190, 200)
                self.code.draw(painter, place, alpha)
                label = context.words("stage.take_home")
                painter.text(label, place.centre[0], place.bottom + 34, BODY, theme.muted, alpha)

    def _button_row(self, width: float) -> Box:
        area = self.context.area
        return Box.around(area.centre[0], area.height - 150, width, TARGET)


class StudyPauseScene(FinishScene):
    """Between two drawings of a study. The next one waits as a draft."""

    resumes_as = "canvas"
    heading = "study.pause"

    def __init__(self, context: SceneContext, painting: Painting, work: Work | None) -> None:
        super().__init__(context, painting, work)
        self.idle_factor = 10.0

    def buttons(self) -> list[Button]:
        if self.flight < 1:
            return []
        context, box = self.context, self._button_row(480)
        label = context.words("study.next")
        go_on = partial(context.go, "canvas", resumed=True, by_button=True)
        return [
            Button("next", box, go_on, label, icons.RIGHT, ("ENTER",), accent=context.theme.text)
        ]
