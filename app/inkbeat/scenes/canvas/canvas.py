"""The scene in which a visitor paints, in either style."""

from collections import Counter
from itertools import product

from inkbeat.activities.painting.activity import PaintingActivity, PaintingEvents
from inkbeat.activities.painting.ink_pens import InkPens
from inkbeat.activities.painting.panel_pens import PanelPens
from inkbeat.canvas.ink_sheet import InkSheet
from inkbeat.canvas.palettes import shown_colour
from inkbeat.canvas.panel_sheet import PanelSheet
from inkbeat.canvas.render.fibres import bristles
from inkbeat.canvas.render.ink_image import blank_paper
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.canvas.captions import CanvasCaption
from inkbeat.scenes.canvas.controls import ICONS, CanvasButtons
from inkbeat.scenes.canvas.finish import FinishScene, StudyPauseScene
from inkbeat.scenes.canvas.ink_cursors import DROP_SIZE, draw_drop
from inkbeat.scenes.canvas.ink_marks import CIRCLE, DROPS, icon_mark
from inkbeat.scenes.canvas.ink_surface import InkSurface
from inkbeat.scenes.canvas.ink_view import ink_scale
from inkbeat.scenes.canvas.panels.ink_textures import canvas_ink_textures
from inkbeat.scenes.canvas.panels.surface import PanelSurface
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import ARROWS, KeyEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.widgets.buttons import Button

SOUND_GAP_S = 0.045


class CanvasScene(Scene):
    """Passes input to a `PaintingActivity`, and draws its sheet, its caption and its buttons."""

    role = "canvas"
    resumes_as = "canvas"
    shows_cursor = False

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        records: Records,
        stats: Counter[str],
        *,
        resumed: bool = False,
        by_button: bool = False,
        reopened: PaintingActivity | None = None,
        seed: int | None = None,
    ) -> None:
        """`reopened` is a finished painting to go on with."""
        super().__init__(context)
        settings, now_s = context.config.canvas, context.now_s
        # With a choice of modes, any hand that is here has just chosen this one.
        is_parked = by_button or reopened or context.config.visit.has_choice
        parked = [pointer.id for pointer in context.pointers if is_parked]
        size = round(context.area.width), round(context.area.height)
        self.activity = activity = reopened or PaintingActivity(
            store, records, settings, now_s, resumed=resumed, parked=parked, size=size, seed=seed
        )
        if reopened:
            reopened.reopen(parked, now_s)
        self.sheet, self.surface = activity.sheet, _surface_for(context, activity)
        self._caption = CanvasCaption(context, activity)
        actions = {
            "idea": self._next_prompt,
            "finish": self._finish,
            "back": context.home,
            "fresh": self._start_fresh,
        }
        self._buttons = CanvasButtons(context, activity, actions)
        self._stats, self._sounded_s = stats, now_s
        self._counted_strokes = len(self.sheet.strokes) if reopened else 0
        self._show_prompt()
        if activity.state.trial:
            self.idle_factor = StudyPauseScene.idle_factor

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        settings = context.config.canvas
        if settings.style == "panels" or settings.study.enabled:
            canvas_ink_textures(painter, settings, context.theme.name)
        bristles()
        blank_paper(ink_scale(painter), context.theme.name)
        for colour, size in product(settings.inks("brush"), (64, DROP_SIZE)):
            draw_drop(painter, context.theme, 0j, size, shown_colour(colour, context.theme.name))
        for mark in (CIRCLE, *DROPS, *map(icon_mark, ICONS.values())):
            mark.draw(painter, Box(0, 0, 64, 64), context.theme.text)

    def on_pointer(self, pointer: Pointer) -> None:
        self.activity.pens.on_pointer(pointer, *self.surface.place_of(pointer), self.context.now_s)

    def on_key(self, key: KeyEvent) -> bool:
        """Arrows draw, and Shift lifts the pen. Digits set the ink, or on panels its strength."""
        pens, now_s = self.activity.pens, self.context.now_s
        if key.name in ARROWS:
            pens.on_arrow_key(ARROWS[key.name], key.action, now_s, lift=key.shift)
        elif key.name.isdecimal() and key.action == "press":
            pens.on_digit_key(int(key.name), now_s)
        return key.name in ARROWS or key.name.isdecimal()

    def update(self, elapsed_s: float) -> None:
        context, activity = self.context, self.activity
        events = activity.update(context.pointers, context.now_s)
        self._show_events(events)
        for pointer in context.pointers:
            if activity.pens.is_busy(pointer.id, context.now_s):
                context.input.tracker.hold(pointer.id)
        self.surface.update(elapsed_s)
        self._buttons.update(self.surface.button_boxes, elapsed_s)
        self._caption.update(elapsed_s)
        if activity.finished:
            self._finish()

    def buttons(self) -> list[Button]:
        return self._buttons.listed(self.surface.button_boxes)

    def draw(self, painter: Painter) -> None:
        self.surface.draw(painter)
        self._caption.draw(painter, self.surface.caption_box)

    def save_draft(self) -> None:
        self.activity.save_draft(self.context.now_s)
        self._count()

    def leave(self) -> None:
        self.activity.leave()
        self._count()

    def _finish(self) -> None:
        if self.sheet.has_ink or self.activity.state.trial:
            study_continues = self.activity.finish().study_continues
            scene = StudyPauseScene if study_continues else FinishScene
            drawn = self.surface.view if isinstance(self.surface, InkSurface) else None
            self.context.go(scene, activity=self.activity, drawn=drawn)
        elif self.context.config.visit.has_choice:
            self.context.home()  # The only ink was the way to Leave, which it turned into Finish.

    def _start_fresh(self) -> None:
        self.activity.hand_over()
        self.context.end_visit()
        self.context.go("canvas", by_button=True)

    def _next_prompt(self) -> None:
        self.activity.next_prompt()
        self._show_prompt()

    def _show_prompt(self) -> None:
        prompt = self.activity.state.prompt
        self.surface.show_prompt(prompt)
        self._caption.announce(self.context.words(f"prompt.{prompt}") if prompt else "")

    def _show_events(self, events: PaintingEvents) -> None:
        context = self.context
        glows = context.theme.name == "dark" and isinstance(self.sheet, InkSheet)
        for name in events.tastes_named:
            if glows and name == "black":
                name = "grey"  # On dark paper black ink shines as silver.
            self._caption.announce(context.words(f"learned.{name}"))
            context.sound("learned")
            self._stats["tastes_named"] += 1
        if events.notes and context.now_s - self._sounded_s >= SOUND_GAP_S:
            self._sounded_s = context.now_s
            context.sound(f"ink_{events.notes[-1].ink}", events.notes[-1].gain)

    def _count(self) -> None:
        """`panels_inked` is of the last sheet used. `strokes` is of all, less those taken back."""
        painting = self.sheet.own_painting()
        if painting.strokes or self._counted_strokes:
            self._stats["panels_inked"] = len(painting.inked_panels())
        self._stats["strokes"] += len(painting.strokes) - self._counted_strokes
        self._counted_strokes = len(painting.strokes)


def _surface_for(context: SceneContext, activity: PaintingActivity) -> InkSurface | PanelSurface:
    sheet, pens = activity.sheet, activity.pens
    if isinstance(sheet, InkSheet) and isinstance(pens, InkPens):
        return InkSurface(context, activity, sheet, pens)
    assert isinstance(sheet, PanelSheet)
    assert isinstance(pens, PanelPens)
    return PanelSurface(context, activity, sheet, pens)
