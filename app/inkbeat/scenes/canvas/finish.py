"""The scenes after a painting is finished: its time-lapse, and then its place on the wall."""

from functools import partial

from inkbeat.activities.painting.saving import is_removed
from inkbeat.activities.painting.wall import Wall
from inkbeat.canvas.painting import Painting
from inkbeat.kiosk.store import Store, Work
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.layout import fit_sheet, layout_for
from inkbeat.scenes.canvas.sheet_view import BLOOM_S, SheetView
from inkbeat.scenes.canvas.time_lapse import TimeLapse
from inkbeat.scenes.canvas.wall_view import WallView
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_in_out
from inkbeat.ui.theme import HEADING, LARGE, TARGET
from inkbeat.ui.widgets.buttons import Button, done_button
from inkbeat.ui.widgets.take_home import TakeHomeCode

DABS_PER_S = 30.0
TIME_LAPSE_S = (3.0, 6.0)
HOLD_S = 1.0
SHRINK_S = 1.1
SOUND_GAP_S = 0.12


class FinishScene(Scene):
    """Plays a finished painting's time-lapse, then shrinks it among the wall's others."""

    role = "canvas"
    heading = "finish.hung"

    def __init__(
        self, context: SceneContext, store: Store, painting: Painting, work: Work | None
    ) -> None:
        super().__init__(context)
        self._store, self.painting, self.work = store, painting, work
        self._view = SheetView(painting.columns, painting.rows)
        self._time_lapse = TimeLapse(
            painting, context.now_s + 0.2, dabs_per_s=DABS_PER_S, within_s=TIME_LAPSE_S
        )
        self._wall = Wall(store, context.config.works)
        self._wall_view = WallView(self._wall, 4, context.now_s)
        self._code = TakeHomeCode(context.config.take_home, work)
        if self._code:
            # Finding a phone and its camera takes a while, with no hand over the sensor.
            self.idle_factor = max(self.idle_factor, 2.5)
        self._sounded_s, self._chimed = context.now_s, False

    @property
    def shrink_progress(self) -> float:
        """From 0 while the painting fills the picture to 1 once it is in its place on the wall."""
        return clamp((self.context.now_s - self._time_lapse.end_s - BLOOM_S - HOLD_S) / SHRINK_S)

    def update(self, elapsed_s: float) -> None:
        context, work_id = self.context, self.work.id if self.work else None
        staff_acted = self._wall.follow_staff(context.config.works)
        if staff_acted and work_id and is_removed(self._store, work_id):
            context.end_visit()
        self._wall_view.update(context.now_s, without=work_id)
        fresh = self._time_lapse.advance(self._view, context.now_s)
        if fresh and context.now_s - self._sounded_s >= SOUND_GAP_S:
            self._sounded_s = context.now_s
            context.sound(f"ink_{fresh[-1].ink}", 0.6)
        if self.shrink_progress < 1:
            context.keep_awake()
        if self.shrink_progress > 0 and not self._chimed:
            self._chimed = True
            context.sound("finish")

    def buttons(self) -> list[Button]:
        if self.shrink_progress < 1:
            return []
        context, words = self.context, self.context.words
        again, done = self._button_row(720).columns(2, 48)
        draw_again = partial(context.go, "canvas", by_button=True)
        return [
            Button("again", again, draw_again, words("finish.again"), icons.PEN),
            done_button(context, done, context.leave_mode),
        ]

    def draw(self, painter: Painter) -> None:
        context, theme, area = self.context, self.context.theme, self.context.area
        layout = layout_for(area, painter.scale, *self._view.grid)
        progress = ease_in_out(self.shrink_progress)
        x, y = area.centre[0], area.centre[1] - 40
        side = min(0.196 * area.width, 376)
        end = Box.around(x, y, area.width - 2 * side - 220, 570).fit(self._view.aspect)
        reach, height = end.width / 2 + 56 + side / 2, 1.2 * side + 48
        left, right = (Box.around(x + way * reach, y, side, height).rows(2, 48) for way in (-1, 1))
        # Also while they are unseen, so that their textures are not all made in one frame.
        boxes = [left[0], right[0], left[1], right[1]]
        self._wall_view.draw(painter, theme.name, boxes, context.now_s, progress)
        textures = self._view.textures(painter, layout.sheet, theme.name)
        start = layout.sheet._replace(x=x - layout.sheet.width / 2)
        start = fit_sheet(start, painter.scale, *self._view.grid)
        self._view.draw(painter, textures, start.toward(end, progress), context.now_s)
        if progress < 0.3:
            text, alpha = context.words("finish.time_lapse"), 1 - progress / 0.3
            painter.text(text, x, (start.bottom + area.height) / 2, LARGE, theme.muted, alpha)
        elif (alpha := clamp(4 * progress - 3)) > 0:
            text, width = context.words(self.heading), area.width - 80
            painter.text(text, x, end.y / 2 + 10, HEADING, theme.text, alpha, max_width=width)
            # On the left, because the cursor still rests where Finish was.
            self._code.draw(painter, context, Box.around(x - reach, area.height - 190, 200), alpha)

    def _button_row(self, width: float) -> Box:
        area = self.context.area
        return Box.around(area.centre[0], area.height - 150, width, TARGET)


class StudyPauseScene(FinishScene):
    """The finish between two drawings of a study. The next one waits as a draft."""

    resumes_as = "canvas"
    heading = "study.pause"
    # A researcher talks with the participant, who lowers their hand meanwhile.
    idle_factor = 10.0

    def buttons(self) -> list[Button]:
        if self.shrink_progress < 1:
            return []
        context, box = self.context, self._button_row(480)
        label = context.words("study.next")
        go_on = partial(context.go, "canvas", resumed=True, by_button=True)
        return [
            Button("next", box, go_on, label, icons.RIGHT, ("ENTER",), accent=context.theme.text)
        ]
