"""Drawing."""

from collections.abc import Callable

from inkbeat.activities.painting.pens import Pens
from inkbeat.activities.painting.saving import PaintingSaver
from inkbeat.canvas.brush import BrushMove
from inkbeat.canvas.grid import OPACITIES
from inkbeat.canvas.prompts import next_prompt
from inkbeat.hands.pointer import Pointer
from inkbeat.scenes.canvas.captions import CanvasCaption, liked_family
from inkbeat.scenes.canvas.finish import FinishScene, StudyPauseScene
from inkbeat.scenes.canvas.ink_textures import InkTextures, ink_textures_for
from inkbeat.scenes.canvas.layout import CanvasLayout, layout_for
from inkbeat.scenes.canvas.outline import PromptOutline
from inkbeat.scenes.canvas.palette import TastePalette, draw_strengths
from inkbeat.scenes.canvas.proposals import draw_nib, draw_pen
from inkbeat.scenes.canvas.sheet_view import SheetView
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY
from inkbeat.ui.widgets.buttons import Button

DRAFT_EVERY_S = 1.0
NOTE_GAP_S = 0.045
ARMING_S = 0.6
"""For this long after a stroke leaves the sheet, the buttons ignore the hand."""


def canvas_ink_textures(context: SceneContext) -> InkTextures:
    """Return the ink at the size that a new drawing has."""
    painter, grid = context.painter, (context.config.canvas.columns, context.config.canvas.rows)
    sheet = layout_for(context.area, painter.scale, *grid).sheet
    return ink_textures_for(painter, SheetView(*grid).panel_size(sheet), context.theme.name)


class CanvasScene(Scene):
    role = "canvas"
    resumes_as = "canvas"
    shows_cursor = False

    def __init__(
        self,
        context: SceneContext,
        *,
        resumed: bool = False,
        by_button: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__(context)
        self._keeping = PaintingSaver(
            context.store,
            context.services.records,
            context.config.canvas,
            resumed=resumed,
            seed=seed,
        )
        self.sitting = self._keeping.sitting
        self.easel = self.sitting.easel
        self.sheet = SheetView(self.easel.settings.columns, self.easel.settings.rows, dotted=True)
        self.pens = Pens(self.sitting, by_button=by_button)
        self.caption = CanvasCaption(context, self.sitting, communal=self._keeping.is_communal)
        self._palettes = [
            TastePalette(brush.agent.taste().tolist()) for brush in self.easel.brushes
        ]
        self._liked: list[str | None] = [None for _ in self.easel.brushes]
        self._restackings, self._wall_serial = -1, context.store.works.staff_changes
        self._unsaved, self._finished = False, False
        self._drafted_s = self._note_s = context.now_s
        self._set_prompt(self.sitting.prompt)
        if self.sitting.trial:
            # A researcher talks with the participant, who lowers their hand meanwhile.
            self.idle_factor = 10.0

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        canvas_ink_textures(context)

    @property
    def layout(self) -> CanvasLayout:
        return layout_for(self.context.area, self.context.scale, *self.sheet.grid)

    def on_pointer(self, pointer: Pointer) -> None:
        x, y = self.sheet.to_panels(self.layout.sheet, *self.context.area.at(pointer.x, pointer.y))
        self.pens.on_pointer(pointer, x, y, self.context.now_s)

    def on_key(self, key: KeyEvent) -> bool:
        return self.pens.on_key(key, self.context.now_s)

    def update(self, elapsed_s: float) -> None:
        context = self.context
        if self._finished:
            return
        if context.store.works.staff_changes != self._wall_serial:
            self._wall_serial = context.store.works.staff_changes
            self._keeping.follow_wall()
        if moves := self.pens.update(context.pointers, context.now_s):
            self._answer(moves)
        if self.easel.restackings != self._restackings:
            self._restackings = self.easel.restackings
            self.sheet.show(self.easel.visible, context.now_s)
        if self._outline:
            self._outline.trace(self.sheet.dry, context.now_s)
        if self._unsaved and context.now_s - self._drafted_s >= DRAFT_EVERY_S:
            self.save_draft()
        for palette in self._palettes:
            palette.update(elapsed_s)
        self.caption.update(elapsed_s, has_pen=bool(self.pens.held))
        if self.sitting.moves_left == 0:
            self._finish()

    def buttons(self) -> list[Button]:
        context, easel = self.context, self.easel
        idea, undo, clear, finish = self.layout.buttons
        armed = not self.pens.inked_within(ARMING_S, context.now_s)

        def button(
            name: str, box: Box, action: Callable[[], object], icon: icons.Icon, *keys: str
        ) -> Button:
            def press() -> None:
                on_buttons = filter(context.controls.is_over_button, context.pointers)
                self.pens.on_button([pointer.id for pointer in on_buttons], context.now_s)
                self._unsaved = True
                action()

            label, hint = context.words(f"canvas.{name}"), context.words(f"canvas.{name}_key")
            return Button(name, box, press, label, icon, keys, hint, dwell=armed)

        if easel.strokes or not context.config.visit.has_choice or self.sitting.trial:
            last = button("finish", finish, self._finish, icons.CHECK, "F")
            last.enabled = bool(easel.strokes)
            last.accent = context.theme.text if last.enabled else None
        else:
            last = button("back", finish, context.home, icons.BACK, "ESCAPE")
        if self.sitting.trial:
            return [last]
        shown = [
            button("idea", idea, self._next_idea, icons.SPARK, "I"),
            button("undo", undo, easel.undo, icons.UNDO, "CTRL+Z", "BACKSPACE"),
            button("clear", clear, easel.clear, icons.CROSS, "DELETE"),
        ]
        shown[1].enabled, shown[2].enabled = easel.can_undo, bool(easel.strokes)
        return [*shown[0 if easel.settings.prompts else 1 :], last]

    def draw(self, painter: Painter) -> None:
        context, layout, theme = self.context, self.layout, self.context.theme
        inkwell = ink_textures_for(painter, self.sheet.panel_size(layout.sheet), theme.name)
        self.sheet.draw(painter, inkwell, layout.sheet, context.now_s)
        if not self.sitting.trial:
            self._draw_palettes(painter, inkwell, layout)
        levels = [pen.sample.level for pen in self.pens.held.values()]
        draw_strengths(painter, theme, *layout.strengths, levels)
        for hand, pen in self.pens.held.items():
            draw_pen(context, inkwell, self.sheet, layout.sheet, self.easel.brushes[hand], pen)
        self.caption.draw(painter, layout.caption)
        drawing = [pen.pointer_id for pen in self.pens.held.values()]
        for pointer in context.pointers:
            if pointer.id in drawing and not context.controls.is_over_button(pointer):
                draw_nib(painter, theme, pointer)

    def save_draft(self) -> None:
        if not self._finished:
            self._keeping.save_draft()
        self._unsaved, self._drafted_s = False, self.context.now_s

    def leave(self) -> None:
        if not self._finished:
            self._keeping.hang()

    def _finish(self) -> None:
        if self._finished:
            return
        self._finished = True
        work = self._keeping.hang()
        scene = StudyPauseScene if self._keeping.lay_out_next_drawing() else FinishScene
        self.context.go(scene, painting=self.easel.painting(), work=work)

    def _next_idea(self) -> None:
        self._set_prompt(next_prompt(self.sitting.prompt))

    def _set_prompt(self, prompt: str | None) -> None:
        self.sitting.prompt = prompt
        self.sheet.dry.rub_out_pencil()
        self._outline = (
            PromptOutline(prompt, *self.sheet.grid, self.context.now_s) if prompt else None
        )
        self.caption.announce(self.context.words(f"prompt.{prompt}") if prompt else "")

    def _answer(self, moves: list[BrushMove]) -> None:
        context, inks = self.context, [move.ink for move in moves if move.ink is not None]
        self._unsaved = True
        for move in moves:
            if move.ink is not None and (dab := self.easel.visible.get(move.panel)):
                self.sheet.add(dab, context.now_s)
        if not self.sitting.trial:
            self._follow_tastes()
        context.services.stats["panels_inked"] += len(inks)
        if inks and context.now_s - self._note_s >= NOTE_GAP_S:
            self._note_s = context.now_s
            level = max((pen.sample.level for pen in self.pens.held.values()), default=2)
            context.sound(f"ink_{inks[-1]}", OPACITIES[level])

    def _follow_tastes(self) -> None:
        for hand, brush in enumerate(self.easel.brushes):
            self._palettes[hand].taste = taste = brush.agent.taste().tolist()
            before = self._liked[hand]
            self._liked[hand] = liked = liked_family(taste, before)
            if liked and liked != before and brush.evidence > 0:
                self.caption.announce(self.context.words(f"learned.{liked}"))
                self.context.sound("learned")

    def _draw_palettes(self, painter: Painter, inkwell: InkTextures, layout: CanvasLayout) -> None:
        context, box = self.context, layout.palette
        second = 1 in self.pens.held or any(brush.evidence for brush in self.easel.brushes[1:])
        boxes = (box.rows if box.width > box.height else box.columns)(1 + second, 0)
        for palette, place in zip(self._palettes, boxes, strict=False):
            palette.draw(painter, inkwell, place)
        painter.paragraph(
            context.words("canvas.palette"), layout.palette_label, BODY, context.theme.muted
        )
